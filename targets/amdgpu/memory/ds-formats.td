// The layout and operands of data share instructions.

class DataShareFormat<Column column> : MemoryFormat<"DS", 64, column> {
  bits<16> offset;  // Or two offsets of eight bits.
  bit gds;          // The global data share, not the local one.
  bits<8> addr;  bits<8> data0;  bits<8> data1;  bits<8> vdst;

  let Inst<15-0>  = offset;
  let Inst<25-16> = !if(!or(!eq(column, Column8), !eq(column, Column9)), {acc, opcode, gds}, {opcode, gds, 0});
  let Inst<31-26> = 0x36;
  let Inst<63-32> = {vdst, data1, data0, addr};
  let Defaults = !con(NoPolicy, (ins 0:$offset, 0:$gds, 0:$addr, 0:$data0, 0:$data1, 0:$vdst));
  let FormatEffects = [UsesExec, OnlyIf<(equal $gds, 1), [UsesM0]>];
}
foreach column = AllColumns in def DS # column.Suffix : DataShareFormat<column>;
defvar DataShareFormats = [DS_gfx6, DS_gfx8, DS_gfx9, DS_gfx10, DS_gfx11, DS_gfx12];

def Gds : Switch<"gds">, Except<[GFX90A, GFX12]>;
def ShareOffset : Modifier<"offset:", U16>;
def TwoOffsets : Compound<"$offset0$offset1", (ins Modifier<"offset0:", U8>:$offset0,
                                               Modifier<"offset1:", U8>:$offset1)> {
  bits<8> offset0;  bits<8> offset1;
  let Value<15-0> = {offset1, offset0};
  let Separators = [" ", ","];
}
def ShareOffsets : Optional<TwoOffsets>;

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

// The words of the result, of the address and of each piece of data. Zero leaves one out.
class ShareOperands<int result, int address, list<int> data, dag modifiers, string ending = "">
    : MemorySignature<!if(result, (outs Data<result>.Run:$vdst), (outs)),
                      !con(!if(address, (ins VReg32:$addr), (ins)),
                           !dag(ins, !foreach(words, data, Data<words>.Run), !foreach(i, !range(data), "data" # i))),
                      !con(modifiers, (ins Acc:$acc)), ending>;

class Share<int result, list<int> data>       : ShareOperands<result, 1, data, (ins ShareOffset:$offset, Gds:$gds)>;
class ShareTwice<int result, list<int> data>  : ShareOperands<result, 1, data, (ins ShareOffsets:$offset, Gds:$gds)>;
class ShareByLane<int result, list<int> data> : ShareOperands<result, 0, data, (ins ShareOffset:$offset, Gds:$gds)>;
class Local<int result, list<int> data>       : ShareOperands<result, 1, data, (ins ShareOffset:$offset)>;
class Global<int result, int address, list<int> data>
    : ShareOperands<result, address, data, (ins ShareOffset:$offset, 1:$gds), " gds">;
def Swizzled : ShareOperands<1, 1, [], (ins Swizzle:$offset, Gds:$gds)>;

// The loads that transpose 6-bit numbers may start their three registers at an odd number.
def AnyThree : Choice<Lookup<(ins 1:$acc)>, [RunsOf<VGPR, 3, 1, Always>, RunsOf<AGPR, 3, 1, Always>]>;
def ShareOddThree : MemorySignature<(outs OddThree:$vdst), (ins VReg32:$addr), (ins ShareOffset:$offset)>;
def ShareAnyThree : MemorySignature<(outs AnyThree:$vdst), (ins VReg32:$addr), (ins ShareOffset:$offset, Acc:$acc)>;

// Wave synchronisation keeps its count where the address would be. The compute line wants an even register.
def WaveCountRegister : Choice<Lookup<(ins 1:$acc)>, [
    OneOf<[RunsOf<VGPR, 1, 1, Before<GFX90A>>, RunsOf<VGPR, 1, 2, From<GFX90A>>]>, RunsOf<AGPR, 1, 2, Always>]>;
def WaveCount : MemorySignature<(outs), (ins WaveCountRegister:$addr), (ins ShareOffset:$offset, 1:$gds, Acc:$acc),
                                " gds">;

// Up to GFX8, m0 has the size of the local data share.
def WithinLimit  : WhereItIs<UpTo<GFX8>, [UsesM0]>;
def ReadsShare   : EffectSet<[ReadsMemory, WithinLimit]>;
def WritesShare  : EffectSet<[WritesMemory, WithinLimit]>;
def UpdatesShare : EffectSet<[ReadsShare, WritesShare]>;

class DS<Signature signature, list<int> opcodes, Requires where = Always>
    : MemoryRow<MemoryVariant<signature, DataShareFormats>, [], opcodes, where> {
  let AsmAliases = WithComma<AsmString, " gds">.Texts;
}
