// ds_swizzle_b32's offset says which lane each lane reads. Below 0x8000 that is ((lane & and) | or) ^ xor.

class SwizzleMode<string text, dag operands> : Compound<"swizzle(" # text # ")", operands>;
def QuadPermute : SwizzleMode<"QUAD_PERM,$a,$b,$c,$d", (ins U2:$a, U2:$b, U2:$c, U2:$d)> {
  bits<2> a;  bits<2> b;  bits<2> c;  bits<2> d;
  let Value<15-0> = {0b10000000, d, c, b, a};
}
class XorSwizzle<string name, list<int> sizes, int less>
    : SwizzleMode<name # ",$xor", (ins Names<!foreach(n, sizes, Name<!cast<string>(n), !sub(n, less)>)>:$xor)> {
  bits<5> xor;
  let Value<14-0> = {xor, 0b00000, 0b11111};
}
class BroadcastSwizzle<int size>
    : SwizzleMode<"BROADCAST," # size # ",$lane", (ins Within<5, 0, !sub(size, 1)>:$lane)> {
  bits<5> lane;
  let Value<4-0> = !sub(32, size);
  let Value<9-5> = lane;
}
// A letter for each bit of the lane's number, highest first: cleared, set, preserved or inverted.
class Lettered<int digits> : Name<"", 0> {
  defvar each = !foreach(i, [4, 3, 2, 1, 0], !and(!srl(digits, !mul(i, 2)), 3));
  let AsmName = "\"" # !interleave(!foreach(digit, each, !substr("01pi", digit, 1)), "") # "\"";
  let HWEncoding = !foldl(0, each, masks, digit, !or(!shl(masks, 1), [0, 0x20, 0x1, 0x401][digit]));
}
def LaneLetters : Names<!foreach(n, !range(1024), Lettered<n>)> {
  let Description = "five of 0, 1, p and i, in quotes";
}
def RotateSwizzle : SwizzleMode<"ROTATE,$right,$count", (ins Unsigned<1>:$right, U5:$count)>, From<GFX9> {
  bit right;  bits<5> count;
  let Value<15-5> = {0b11000, right, count};
}
def FftSwizzle : SwizzleMode<"FFT,$mask", (ins U5:$mask)>, From<GFX9> {
  bits<5> mask;
  let Value<4-0> = mask;
  let Value<15-13> = 0b111;
}
def Swizzle : Modifier<"offset:", OneOf<
    [QuadPermute, XorSwizzle<"SWAP", [1, 2, 4, 8, 16], 0>, XorSwizzle<"REVERSE", [2, 4, 8, 16, 32], 1>]
    # !foreach(size, [2, 4, 8, 16, 32], BroadcastSwizzle<size>)
    # [Wrapped<"swizzle(BITMASK_PERM,$value)", LaneLetters>, RotateSwizzle, FftSwizzle, U16]>>;
