// VOPD: two instructions issued at once, X and Y, in wave32. A row is an X, and has a variant for each Y.

class VOPDFormat<int opY, Column column> : VectorFormat<"VOPD", 64, "", column>, Overlaid {
  bits<8> vdstY;  bits<9> src0Y;  bits<9> src1Y;

  let Inst<8-0>   = src0<8-0>;
  let Inst<16-9>  = src1<7-0>;
  let Inst<21-17> = opY;
  let Inst<25-22> = opcode<3-0>;
  let Inst<31-26> = 0x32;
  let Inst<40-32> = src0Y;
  let Inst<48-41> = src1Y<7-0>;
  let Inst<55-49> = vdstY<7-1>;
  let Inst<63-56> = vdst<7-0>;
  let Overlay<56> = vdstY<0>;
  let Defaults = (ins 0:$src1, 0:$src1Y);
}

// One result is even and the other odd, and one bit encodes both. So Y's value is its number with the low bit flipped.
def ResultY : Names<!foreach(n, !range(256), Name<"v" # n, !xor(n, 1)>)> {
  let Description = VReg32.Description;
  let NamesRegisters = true;
}

// The sources of X or of Y, in the order of the text.
class DualHalf<Operand first, list<string> order, bit accumulates = false, list<Read> unnamed = []> {
  Operand First = first;
  list<string> Order = order;
  bit Accumulates = accumulates;
  list<Read> Unnamed = unnamed # !if(Among<"k", order>.Found, [ReadLiteral], []<Read>);
}
def DualMove    : DualHalf<B32_short, ["src0"]>;
def DualBinary  : DualHalf<B32_short, ["src0", "src1"]>;
def DualChoice  : DualHalf<B32_short, ["src0", "src1"], false, [Read<(sum VCC.HWEncoding), 2, [UsesVcc]>]>;
def DualMac     : DualHalf<B32_short, ["src0", "src1"], true>;
def DualDotF16  : DualHalf<PkF16_short, ["src0", "src1"], true>;
def DualDotBF16 : DualHalf<PkBF16_short, ["src0", "src1"], true>;
def DualPlusK   : DualHalf<B32_short, ["src0", "src1", "k"]>;
def DualTimesK  : DualHalf<B32_short, ["src0", "k", "src1"]>;

// The same as operands. `y` ends their names: nothing for X, and "Y" for Y.
class HalfOperands<DualHalf half, string y> {
  defvar kinds = !foreach(name, half.Order, !cond(!eq(name, "src0"): half.First, !eq(name, "k"): K32, true: VSrc32));
  dag List = !dag(ins, kinds, !foreach(name, half.Order, name # y));
  string Text = "$vdst" # y # ", " # !interleave(NamesOf<List>.Text, ", ");
  // The register file has a port for each source. A third source is read from one of two banks, others from four.
  bit Second = !and(!gt(!size(half.Order), 1), !ne(half, DualTimesK));
  bit Third = !or(half.Accumulates, !eq(half, DualTimesK));
  // The number of the register that the third port reads, without its low bit, and that bit.
  dag ThirdPair = Piece<!if(!eq(half, DualTimesK), "src1", "vdst") # y, 7, 1>.Term;
  dag ThirdBank = !cond(!eq(half, DualTimesK): Piece<"src1" # y, 0, 0>.Term,
                        !empty(y): (slice $vdst, 0, 0),
                        true: (not (slice $vdstY, 0, 0)));
}

def ResultsDiffer : Rule<"one result must be an even register, and the other odd",
                         (equal (slice $vdst, 0, 0), (slice $vdstY, 0, 0))>;

// Two reads that are of one bank `clash`. GFX12.5 allows that if they are of the `same` register.
class BankRules<string message, dag clash, dag same> {
  list<Rule> List = [RuleFor<Before<GFX12_5>, message, (not clash)>,
                     RuleFor<From<GFX12_5>, message, (any_of (not clash), same)>];
}
class OneBank<string x, string y, int low = 0> { dag Term = (equal Piece<x, 1, low>.Term, Piece<y, 1, low>.Term); }
class OneRegister<string x, string y> { dag Term = (equal Piece<x, 7>.Term, Piece<y, 7>.Term); }
class BanksDiffer<string which> {
  string Message = "the " # which # " sources must be in different banks: their numbers must differ modulo 4";
}
defvar FirstAreVectors = (all_of (slice $src0, 8, 8), (slice $src0Y, 8, 8));
defvar FirstClash = !con(FirstAreVectors, (all_of OneBank<"src0", "src0Y">.Term));
def FirstBanks  : BankRules<BanksDiffer<"first">.Message, FirstClash, OneRegister<"src0", "src0Y">.Term>;
def SecondBanks : BankRules<BanksDiffer<"second">.Message, OneBank<"src1", "src1Y">.Term,
                            OneRegister<"src1", "src1Y">.Term>;
class ThirdBanks<HalfOperands x, HalfOperands y>
    : BankRules<"one addend must be an even register, and the other odd", (equal x.ThirdBank, y.ThirdBank),
                (equal x.ThirdPair, y.ThirdPair)>;
// GFX12 has another port for a second move.
def TwoMovesRule : RuleFor<Only<GFX11>, BanksDiffer<"first">.Message, (not FirstClash)>;

class DualOperation<string name, DualHalf half, int opcode, list<Column> columns = [Column11, Column12],
                    Requires where = Always> {
  Requires Where = where;
  string Name = "v_dual_" # name;
  DualHalf Half = half;
  int Opcode = opcode;
  list<Column> Columns = columns;
  list<Effect> Effects = !if(!ge(!find(name, "_f32"), 0), [UsesMode], []<Effect>);
}
defvar DualOperations = [
  DualOperation<"fmac_f32",         DualMac,     0x00>,
  DualOperation<"fmaak_f32",        DualPlusK,   0x01>,
  DualOperation<"fmamk_f32",        DualTimesK,  0x02>,
  DualOperation<"mul_f32",          DualBinary,  0x03>,
  DualOperation<"add_f32",          DualBinary,  0x04>,
  DualOperation<"sub_f32",          DualBinary,  0x05>,
  DualOperation<"subrev_f32",       DualBinary,  0x06>,
  DualOperation<"mul_dx9_zero_f32", DualBinary,  0x07>,
  DualOperation<"mov_b32",          DualMove,    0x08>,
  DualOperation<"cndmask_b32",      DualChoice,  0x09>,
  DualOperation<"max_f32",          DualBinary,  0x0a, [Column11]>,
  DualOperation<"min_f32",          DualBinary,  0x0b, [Column11]>,
  DualOperation<"max_num_f32",      DualBinary,  0x0a, [Column12]>,
  DualOperation<"min_num_f32",      DualBinary,  0x0b, [Column12]>,
  DualOperation<"dot2acc_f32_f16",  DualDotF16,  0x0c>,
  DualOperation<"dot2acc_f32_bf16", DualDotBF16, 0x0d>,
  // X's opcode has four bits, so these can only be Y.
  DualOperation<"add_nc_u32",       DualBinary,  0x10>,
  DualOperation<"lshlrev_b32",      DualBinary,  0x11>,
  DualOperation<"and_b32",          DualBinary,  0x12, where = Before<GFX12_5>>,
  DualOperation<"sub_nc_u32",       DualBinary,  0x14, [Column12], From<GFX12_5>>,
  DualOperation<"lshrrev_b32",      DualBinary,  0x15, [Column12], From<GFX12_5>>,
  DualOperation<"ashrrev_i32",      DualBinary,  0x16, [Column12], From<GFX12_5>>,
  DualOperation<"max_i32",          DualBinary,  0x17, [Column12], From<GFX12_5>>,
  DualOperation<"min_i32",          DualBinary,  0x18, [Column12], From<GFX12_5>>];

class DualPair<DualHalf half, DualOperation other>
    : Variant<"* " # HalfOperands<half, "">.Text # " :: " # other.Name # " " # HalfOperands<other.Half, "Y">.Text,
              (outs VReg32:$vdst, ResultY:$vdstY),
              !con(HalfOperands<half, "">.List, HalfOperands<other.Half, "Y">.List),
              !foreach(column, other.Columns, VOPDFormat<other.Opcode, column>)> {
  let RecordSuffix = "_" # !toupper(other.Name);
  let Predicates = other.Where.Predicates;
  defvar x = HalfOperands<half, "">;
  defvar y = HalfOperands<other.Half, "Y">;
  let Effects = !listflatten(!foreach(read, half.Unnamed # other.Half.Unnamed, read.Effects))
                # !if(half.Accumulates, [UsesVdst], []<Effect>)
                # !if(other.Half.Accumulates, [Reads<(ins $vdstY)>], []<Effect>) # other.Effects;
  let Rules = [ResultsDiffer] # !if(!and(!eq(half, DualMove), !eq(other.Half, DualMove)), [TwoMovesRule], FirstBanks.List)
              # !if(!and(x.Second, y.Second), SecondBanks.List, []<Rule>)
              # !if(!and(x.Third, y.Third), ThirdBanks<x, y>.List, []<Rule>)
              # Bus<[ReadField<"src0">, ReadField<"src0Y">] # half.Unnamed # other.Half.Unnamed>.Rules;
}

foreach x = DualOperations in
  if !lt(x.Opcode, 16) then
    def !toupper(x.Name) : Instruction<x.Name>, Family<
        !foreach(column, AllColumns, !if(!empty(!filter(own, x.Columns, !eq(own, column))), ____, x.Opcode)), [],
        !foreach(y, DualOperations, DualPair<x.Half, y>)>, From<Wave32>, Does<x.Effects>;
