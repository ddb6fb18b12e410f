// VOPD3: GFX12.5's longer pair of instructions. It has third sources, signs and any two results, but no literal.

class VOPD3Format<int opY> : VectorFormat<"VOPD3", 96, "", Column12> {
  bits<8> vdstY;  bits<12> src0Y;  bits<12> src1Y;  bits<12> src2Y;

  let Inst<8-0>   = src0<8-0>;
  let Inst<11-9>  = 0;
  let Inst<17-12> = opY;
  let Inst<23-18> = opcode<5-0>;
  let Inst<31-24> = 0xcf;
  let Inst<40-32> = src0Y<8-0>;
  let Inst<47-41> = {0, src2Y<NegBit>, src1Y<NegBit>, src0Y<NegBit>, src2<NegBit>, src1<NegBit>, src0<NegBit>};
  let Inst<71-48> = {vdst<7-0>, src2<7-0>, src1<7-0>};
  let Inst<95-72> = {vdstY, src2Y<7-0>, src1Y<7-0>};
  let Defaults = (ins 0:$src1, 0:$src2, 0:$src1Y, 0:$src2Y);
}

// One half's operands. `third` names the vector register that the third port reads, if there is one.
class LongHalf<list<Operand> sources, string third = "", int length = 1> {
  list<Operand> Sources = sources;
  string Third = third;
  int Length = length;
}

// The first source may be a scalar or an inline constant. The second is a vector register.
class Unliteral<Operand inline> : Source<VRead32, [inline]>;
def FirstSingle  : Negatable<VRead32, Unliteral<Inline32>>;
def FirstDouble  : Negatable<VRead64, Source<VRead64, [InlineF64]>>;
def OtherSingle  : Negatable<VSrc32, VSrc32>;
def OtherDouble  : Negatable<VSrc64, VSrc64>;
def LongMove     : LongHalf<[Unliteral<Inline32>]>;
def LongIntegers : LongHalf<[Unliteral<Inline32>, VSrc32]>;
def LongLogic    : LongHalf<[Unliteral<Inline32>, VSrc32, TruthTable]>;
def LongChoice   : LongHalf<[FirstSingle, OtherSingle, SRead32]>;
def LongSingles  : LongHalf<[FirstSingle, OtherSingle]>;
def LongMac      : LongHalf<[FirstSingle, OtherSingle], "vdst">;
def LongDotF16   : LongHalf<[Negatable<VRead32, Unliteral<InlinePkF16>>, OtherSingle], "vdst">;
def LongDotBF16  : LongHalf<[Negatable<VRead32, Unliteral<InlinePkBF16>>, OtherSingle], "vdst">;
def LongFma      : LongHalf<[FirstSingle, OtherSingle, OtherSingle], "src2">;
def LongDoubles  : LongHalf<[FirstDouble, OtherDouble], "", 2>;
def LongFmaF64   : LongHalf<[FirstDouble, OtherDouble, OtherDouble], "src2", 2>;

class LongOperands<LongHalf half, string y> {
  dag List = !dag(ins, half.Sources, !foreach(i, !range(half.Sources), "src" # i # y));
  string Text = "$vdst" # y # ", " # !if(!eq(half, LongLogic), "$src0Y, $src1Y $src2Y",
                                        !interleave(NamesOf<List>.Text, ", "));
  list<Read> OnBus = [ReadField<"src0" # y, half.Length>] # !if(!eq(half, LongChoice), [ReadField<"src2" # y>], []<Read>);
  list<Effect> Effects = !if(!eq(half.Third, "vdst"), [!if(!empty(y), UsesVdst, Reads<(ins $vdstY)>)], []<Effect>);
}

// Each port reads from four banks, and a double takes two. Only X can be a double.
class PortRule<string which, string x, string y, int length, dag vectors = (all_of)> : Rule<BanksDiffer<which>.Message,
  !con((any_of (not !con(vectors, (all_of OneBank<x, y, !sub(length, 1)>.Term)))),
       !if(!eq(length, 1), (any_of OneRegister<x, y>.Term), (any_of)))>;
class ResultsApart<int length>
    : Rule<"the two results must be in different registers", Apart<(sum $vdst), length, (sum $vdstY), 1>.Term>;
class LongRules<LongHalf x, LongHalf y> {
  list<Rule> List = [ResultsApart<x.Length>]
      # !if(!and(!eq(x, LongMove), !eq(y, LongMove)), []<Rule>,
            [PortRule<"first", "src0", "src0Y", x.Length, FirstAreVectors>])
      # !if(!or(!eq(x, LongMove), !eq(y, LongMove)), []<Rule>, [PortRule<"second", "src1", "src1Y", x.Length>])
      # !if(!or(!empty(x.Third), !empty(y.Third)), []<Rule>, [PortRule<"third", x.Third, y.Third # "Y", x.Length>])
      # Bus<LongOperands<x, "">.OnBus # LongOperands<y, "Y">.OnBus>.Rules;
}

// `places` says whether it can be the first of a pair (X), the second (Y) or either.
class LongOperation<string name, LongHalf half, int opcode, string places = "XY"> {
  string Name = "v_dual_" # name;
  LongHalf Half = half;
  int Opcode = opcode;
  string Places = places;
  list<Effect> Effects = !if(!ge(!find(name, "_f"), 0), [UsesMode], []<Effect>);
}
defvar LongOperations = [
  LongOperation<"fmac_f32",         LongMac,      0x00>,
  LongOperation<"mul_f32",          LongSingles,  0x03>,
  LongOperation<"add_f32",          LongSingles,  0x04>,
  LongOperation<"sub_f32",          LongSingles,  0x05>,
  LongOperation<"subrev_f32",       LongSingles,  0x06>,
  LongOperation<"mul_dx9_zero_f32", LongSingles,  0x07>,
  LongOperation<"mov_b32",          LongMove,     0x08>,
  LongOperation<"cndmask_b32",      LongChoice,   0x09>,
  LongOperation<"max_num_f32",      LongSingles,  0x0a>,
  LongOperation<"min_num_f32",      LongSingles,  0x0b>,
  LongOperation<"dot2acc_f32_f16",  LongDotF16,   0x0c>,
  LongOperation<"dot2acc_f32_bf16", LongDotBF16,  0x0d>,
  LongOperation<"add_nc_u32",       LongIntegers, 0x10>,
  LongOperation<"lshlrev_b32",      LongIntegers, 0x11>,
  LongOperation<"bitop2_b32",       LongLogic,    0x12, "Y">,
  LongOperation<"fma_f32",          LongFma,      0x13>,
  LongOperation<"sub_nc_u32",       LongIntegers, 0x14>,
  LongOperation<"lshrrev_b32",      LongIntegers, 0x15>,
  LongOperation<"ashrrev_i32",      LongIntegers, 0x16>,
  LongOperation<"max_i32",          LongIntegers, 0x17, "Y">,
  LongOperation<"min_i32",          LongIntegers, 0x18, "Y">,
  LongOperation<"fma_f64",          LongFmaF64,   0x20, "X">,
  LongOperation<"add_f64",          LongDoubles,  0x21, "X">,
  LongOperation<"mul_f64",          LongDoubles,  0x22, "X">,
  LongOperation<"max_num_f64",      LongDoubles,  0x23, "X">,
  LongOperation<"min_num_f64",      LongDoubles,  0x24, "X">];

class LongPair<LongHalf half, LongOperation other>
    : Variant<"* " # LongOperands<half, "">.Text # " :: " # other.Name # " " # LongOperands<other.Half, "Y">.Text,
              (outs VectorRun<half.Length>.Result:$vdst, VReg32:$vdstY),
              !con(LongOperands<half, "">.List, LongOperands<other.Half, "Y">.List), [VOPD3Format<other.Opcode>]> {
  let RecordSuffix = "_" # !toupper(other.Name);
  let Effects = LongOperands<half, "">.Effects # LongOperands<other.Half, "Y">.Effects # other.Effects;
  let Rules = LongRules<half, other.Half>.List;
}

foreach x = !filter(x, LongOperations, !ne(x.Places, "Y")) in
  def !toupper(x.Name) # "_e96" : Instruction<x.Name>, Family<OnGFX12<x.Opcode>.Opcodes, [],
      !foreach(y, !filter(y, LongOperations, !ne(y.Places, "X")), LongPair<x.Half, y>)>, From<GFX12_5>, Does<x.Effects>;
