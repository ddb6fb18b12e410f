// What may follow a vector instruction's operands.

def NoModifier : Optional<U2>, Requires<Never.Predicates>;

def Clamp         : Switch<"clamp">;
def ClampFromGFX8 : Switch<"clamp">, From<GFX8>;

def Factors : Names<[Name<"mul:2", 1>, Name<"mul:4", 2>, Name<"div:2", 3>, Name<"mul:1", 0>, Name<"div:1", 0>]>;
def Omod    : Optional<Factors>;

// A bit for each operand, as in op_sel:[0,1,0]. `items` picks from a, b and c for the sources and d for the result.
// Others that are `shown` must be 0, and the remaining bits are as in `rest`.
def Bit : Unsigned<1>;
def Clear : Within<1, 0, 0>;
class Among<string word, list<string> words> { bit Found = !not(!empty(!filter(each, words, !eq(each, word)))); }
class BitList<string name, list<string> items, bits<4> rest = 0, list<string> shown = items, string more = "">
    : Compound<name # ":[" # !interleave(!foreach(item, shown, "$" # item), ",") # more # "]"> {
  bit a;  bit b;  bit c;  bit d;
  defvar all = ["a", "b", "c", "d"];
  let InOperandList = !foldl((ins), !range(4), listed, i, !con(listed,
      !cond(Among<all[i], items>.Found: !dag(ins, [Bit], [all[i]]),
            Among<all[i], shown>.Found: !dag(ins, [Clear], [all[i]]),
            true:                       !dag(ins, [!and(!srl(rest, i), 1)], [all[i]]))));
  let Value<3-0> = {d, c, b, a};
}

// A list may stop early, and the bits that it leaves out are then 0. It may also go on to four, with bits of no operand.
class OtherLengths<string name, list<string> items, bits<4> rest, list<string> shown> {
  defvar unlisted = !foldl(!cast<int>(rest), shown, left, item, !and(left, !xor(15, !shl(1, !find("abcd", item)))));
  defvar shorter = !foreach(n, !range(1, !size(shown)), !foreach(i, !range(n), shown[i]));
  defvar more = !cond(!ge(!size(shown), 4): []<string>, !eq(!size(shown), 3): [",0"],
                      !eq(unlisted, 0): [",0", ",0,0"], true: [",0", ",1"]);
  list<Operand> Lists =
      !foreach(some, shorter, BitList<name, !filter(item, items, Among<item, some>.Found), unlisted, some>)
    # !foreach(text, more, BitList<name, items, rest, shown, text>);
}
class Bits<string name, list<string> items, Requires where = Always, bits<4> default = 0, list<string> shown = items>
    : Optional<OneOf<[BitList<name, items, default, shown>,
                      Unprinted<OneOf<OtherLengths<name, items, default, shown>.Lists>>]>, default> {
  let Predicates = where.Predicates;
}
class OpSel<list<string> items, Requires where = Always, list<string> shown = items>
    : Bits<"op_sel", items, where, 0, shown>;
class EachSource<int count> { list<string> Items = !foreach(i, !range(count), ["a", "b", "c"][i]); }

// GFX12 has another name for two of op_sel's bits where they pick a byte.
class ByteSel<bit ofResult> : Compound<"byte_sel:$byte", (ins U2:$byte)> {
  bits<2> byte;
  let Value<3-0> = !if(ofResult, {byte, 0b00}, {0b00, byte<0>, byte<1>});
}

// Two modifiers that share op_sel's bits. Each subclass says which bits are whose.
class SharedSelection<Operand first, Operand second> : Compound<"$a$b", (ins first:$a, second:$b)> {
  bits<4> a;  bits<4> b;
  let Separators = [" ", ","];
}
def ByteNumber : Modifier<"byte_sel:", U2>;

// The result of v_bitop3 for each value of its sources' bits.
def TruthBits  : Hex<8> { let DecimalUpTo = 10; }
def TruthTable : Modifier<"bitop3:", TruthBits>;

// SDWA.
def Parts            : OrNumber<Enum<["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]>, 0, 6>;
def DstSel           : Shown<"dst_sel:", Parts, 6>;
def DstWhole         : Shown<"dst_sel:", Names<[Name<"DWORD", 6>]>, 6>;
def DstUnused        : Shown<"dst_unused:", OrNumber<Enum<["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"]>, 0, 2>, 2>;
def Src0Sel          : Shown<"src0_sel:", Parts, 6>;
def Src1Sel          : Shown<"src1_sel:", Parts, 6>;
def PartOmod         : Optional<Factors>, From<GFX9>;
def PartCompareClamp : Switch<"clamp">, Only<GFX8>;

// DPP: which lane each lane reads.
def QuadPerm : Compound<"quad_perm:[$a,$b,$c,$d]", (ins U2:$a, U2:$b, U2:$c, U2:$d)> {
  bits<2> a;  bits<2> b;  bits<2> c;  bits<2> d;
  let Value<7-0> = {d, c, b, a};
}
class RowMove<string name, bits<5> value, Operand count> : Compound<name # ":$n", (ins count:$n)> {
  bits<4> n;
  let Value<8-0> = {value, n};
}
def RowDistance : Within<4, 1, 15>;
def RowBroadcast : RowMove<"row_newbcast", 0x15, U4>, From<GFX90A>;
def WaveMoves : Names<[Name<"wave_shl:1", 0x130>, Name<"wave_rol:1", 0x134>, Name<"wave_shr:1", 0x138>,
                       Name<"wave_ror:1", 0x13c>, Name<"row_bcast:15", 0x142>, Name<"row_bcast:31", 0x143>]>,
                UpTo<GFX9>;
let Description = "a lane pattern, such as quad_perm:[0,1,2,3] or row_shl:1" in
def LanePattern : OneOf<[
  QuadPerm, RowMove<"row_shl", 0x10, RowDistance>, RowMove<"row_shr", 0x11, RowDistance>,
  RowMove<"row_ror", 0x12, RowDistance>, Names<[Name<"row_mirror", 0x140>, Name<"row_half_mirror", 0x141>]>, WaveMoves,
  RowBroadcast, When<From<GFX10>, [RowMove<"row_share", 0x15, U4>, RowMove<"row_xmask", 0x16, U4>]>]>;
def WideLanePattern : OneOf<[RowBroadcast, When<Requires<[Not<GFX90A>, Not<GFX10>]>, [LanePattern]>,
                             When<From<GFX10>, [RowMove<"row_share", 0x15, U4>]>]>;

def RowMask   : Shown<"row_mask:", Hex<4>, 0xf>;
def BankMask  : Shown<"bank_mask:", Hex<4>, 0xf>;
def BoundCtrl : Optional<ChangedAt<GFX11, Names<[Name<"bound_ctrl:1", 1>, Name<"bound_ctrl:0", 1>]>,  // Both set it.
                                          Wrapped<"bound_ctrl:$value", Bit>>>;
def FetchInactive : Modifier<"fi:", Bit>, From<GFX10>;

def EightLanes : Compound<"dpp8:[$a,$b,$c,$d,$e,$f,$g,$h]",
                          (ins U3:$a, U3:$b, U3:$c, U3:$d, U3:$e, U3:$f, U3:$g, U3:$h)> {
  bits<3> a;  bits<3> b;  bits<3> c;  bits<3> d;  bits<3> e;  bits<3> f;  bits<3> g;  bits<3> h;
  let Value<23-0> = {h, g, f, e, d, c, b, a};
}
def FetchInactive8 : Modifier<"fi:", Enum<["", "0", "1"]>, 1>;  // The low bits of the code that announces DPP8.

class DppModifiers<Operand pattern> {
  dag Operands = (ins AfterAnyComma<pattern>:$lanes, RowMask:$row_mask, BankMask:$bank_mask, BoundCtrl:$bound_ctrl,
                      FetchInactive:$fi);
}
defvar Dpp8Modifiers = (ins AfterAnyComma<EightLanes>:$lanes, FetchInactive8:$fi);
