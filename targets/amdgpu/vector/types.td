// A type says what an operand is in each encoding. Names in this folder use four words for the encodings:
//   short   the 32-bit ones: VOP1, VOP2 and VOPC
//   long    VOP3
//   part    SDWA, which takes a part of each register
//   moved   DPP, which moves a source between lanes

def Unused : OneOf<[]>;

class Type {
  bit Float = false;
  int Length = 1;                  // In registers.
  bit Halved = false;              // It is half of a register.
  bit Scalar = true;               // As a source, it may be a scalar.
  Operand Result = Unused;         // The result of a 32-bit encoding, and of its DPP and DPP8.
  Operand First = Unused;          // The first source of a 32-bit encoding.
  Operand Other = Unused;          // Its other sources, and all of DPP8's.
  Operand LongResult = Result;     // The result of VOP3.
  Operand Long = First;            // A source of VOP3.
  Operand Whole = Long;            // The same, where a half is written as its whole register.
  Operand Moved = Other;           // A source of a 32-bit encoding with DPP.
  Operand LongMoved = Other;       // The first source of VOP3 with DPP.
  Operand WholeMoved = LongMoved;  // The same, where a half is written as its whole register.
  Operand PartResult = Result;     // The result of SDWA.
  Operand Part = Other;            // A source of SDWA.
}

// The registers that hold a type.
class Width<Operand result, Operand vector, Operand any> {
  Operand Result = result;  Operand ShortResult = result;
  Operand Vector = vector;  Operand ShortVector = vector;
  Operand Any = any;        Operand ShortAny = any;
}
def Width32 : Width<VReg32, VSrc32, VRead32>;
def Width64 : Width<VReg64, VSrc64, VRead64>;
def Width16 : Width<VReg16, VSrc16, VRead16> {
  let ShortResult = VReg16Short;
  let ShortVector = VSrc16Short;
  let ShortAny = VRead16Short;
}

// The type NAME, and its sources: NAME_short, NAME_long and so on. VOP3 has had room for a literal since GFX10.
multiclass Number<Width width, Operand inline, Operand literals, bit float = false, Operand shortLiterals = literals> {
  defvar halved = !eq(width, Width16);
  defvar constants = [inline, When<From<GFX10>, [literals]>];
  // op_sel can ask for the high half of a scalar too, which the operand's own text does not show.
  defvar highScalars = !if(halved, [When<True16, [Marked<"$value", OneOf<[SRead32] # constants>, HighBit>]>],
                           []<Operand>);
  defvar signed = !if(halved, OneOf<[width.Any, When<True16, [Marked<"$value", SRead32, HighBit>]>]>, width.Any);
  defvar long = Source<width.Any, constants # highScalars>;
  defvar whole = Source<VRead32, constants>;
  defvar part = Source<PartRegister, [PartScalar<inline>]>;

  def _short : Source<width.ShortAny, [inline, shortLiterals]>;
  def _plain : OneOf<[long]>;
  def _long  : OneOf<[!if(float, WithSign<signed, long>, long)]>;
  def _part  : OneOf<[!if(float, WithSign<PartRegister, part>, Extendable<part>)]>;
  def "" : Type {
    let Float = float;
    let Halved = halved;
    let Length = !if(!eq(width, Width64), 2, 1);
    let Result = width.ShortResult;
    let First = !cast<Operand>(NAME # "_short");
    let Other = width.ShortVector;
    let LongResult = width.Result;
    let Long = !cast<Operand>(NAME # "_long");
    let Whole = !cond(!not(halved): !cast<Operand>(NAME # "_long"), float: WithSign<VRead32, whole>, true: whole);
    let Moved = !if(float, WithSign<width.ShortVector>, width.ShortVector);
    let LongMoved = !if(float, WithSign<width.Vector>, width.Vector);
    let WholeMoved = !cond(!not(halved): LongMoved, float: WithSign<VSrc32>, true: VSrc32);
    let Part = !cast<Operand>(NAME # "_part");
  }
}
defm B16    : Number<Width16, Inline16,     Literals16>;
defm B32    : Number<Width32, Inline32,     Literals32>;
defm B64    : Number<Width64, Inline64,     Literals64,     false, WholeLiterals64>;
defm F16    : Number<Width16, InlineF16,    LiteralsF16,    true>;
defm BF16   : Number<Width16, InlineBF16,   LiteralsBF16,   true>;
defm F32    : Number<Width32, Inline32,     Literals32,     true>;
defm F64    : Number<Width64, InlineF64,    LiteralsF64,    true,  WholeLiteralsF64>;
defm PkF16  : Number<Width32, InlinePkF16,  LiteralsPkF16,  true>;
defm PkBF16 : Number<Width32, InlinePkBF16, LiteralsPkBF16, true>;
defm Exp16  : Number<Width16, InlineF16,    LiteralsF16>;           // An integer that LLVM spells as it does a half.
defm Mix    : Number<Width32, InlineF16,    LiteralsF16,    true>;  // A half or a single, as op_sel_hi says.
defm MixBF  : Number<Width32, InlineBF16,   LiteralsBF16,   true>;

// A type that is the same in every encoding.
class Fixed<Operand source, Operand result = Unused> : Type {
  let Result = result;
  let First = source;
  let Other = source;
}
class VectorOnly<Operand source, Operand result = Unused> : Fixed<source, result> { let Scalar = false; }
class Run<int length> : VectorOnly<VectorRun<length>.Source, VectorRun<length>.Result> { let Length = length; }

def NoResult   : Type;
def Vector16   : VectorOnly<VSrc16Short>;
def Vector32   : VectorOnly<VSrc32> { let Part = Extendable<VReg32>; }
def Vector128  : VectorOnly<VSrc128, VReg128>;
def FromLane   : VectorOnly<OneOf<[VSrc32, RegisterClass<(add LDS_DIRECT)>]>>;
def Acc32      : VectorOnly<ASrc32, AReg32>;
def Constant16 : Fixed<K16>;
def Constant32 : Fixed<K32>;
def Constant64 : Fixed<K64>;
def F64BesideK : Fixed<VSrc64, VReg64> { let First = BesideK64; let Float = true; let Length = 2; }

// Scalar operands.
def LaneNumber      : Source<SRead32, [Inline32]>;
def ScalarNumber    : Source<SRead32, [Inline32, When<From<GFX10>, [Literals32]>]>;
def ScalarF16Number : Source<SRead32, [InlineF16, LiteralsF16]>;
def NotExec         : ScalarRegisters<1, (add SData32, M0)>;
def Lane            : Fixed<LaneNumber>;
def Scalar32        : Fixed<ScalarNumber, SReg32> { let First = SSrc32; let Long = ScalarNumber; }
def ScalarF16       : Fixed<WithSign<SRead32, ScalarF16Number>, NotExec> { let Float = true; }
def ScalarF32       : Fixed<WithSign<SRead32, ScalarNumber>, NotExec> { let Float = true; }
def ScalarResult    : Fixed<Unused, ScalarRegisters<1, (add SData32, EXEC_LO, EXEC_HI)>>;

def Mask : Fixed<Vcc, Vcc> {
  let Length = MaskLength;
  let LongResult = MaskResult;
  let Long = MaskSource;
  let PartResult = PartMask;
}

// Beside a scalar result, VOP3 has no room to take a magnitude.
def NegF32 : Fixed<Negatable<VRead32, F32_plain>>;
def NegF64 : Fixed<Negatable<VRead64, F64_plain>> { let Length = 2; let LongMoved = Negatable<VSrc64, VSrc64>; }

// v_cndmask_b16 chooses between any 16 bits, but can change their signs.
def Chosen16 : Fixed<WithSign<VRead16, B16_plain>> { let Halved = true; let LongMoved = F16.LongMoved; }

// From GFX11, v_pk_fmac_f16 puts an inline float in both halves.
def InlineTwice : InlineConstants<PackedHalf, InlineIntegers # [
  Name<"0x38003800", 240>, Name<"0xb800b800", 241>, Name<"0x3c003c00", 242>, Name<"0xbc00bc00", 243>,
  Name<"0x40004000", 244>, Name<"0xc000c000", 245>, Name<"0x44004400", 246>, Name<"0xc400c400", 247>,
  Name<"0x31183118", 248>]>;
def RepeatedF16 : Fixed<VSrc32> {
  let First = ChangedAt<GFX11, PkF16_short, Source<VRead32, [InlineTwice, Literals<PackedHalf, [InlineTwice]>]>>;
  let Moved = PkF16.Moved;
}

// A count of bits or bytes, which GFX11 takes from half a register.
def Count : Fixed<ChangedAt<GFX11, B32_long, B16_long>> { let Halved = true; let Whole = B32_long; }

// Two 8-bit floats, which LLVM spells as a half on GFX12.
def TwoFloat8 : Fixed<VSrc32> {
  let First = ChangedAt<GFX12, B32_short, F16_short>;
  let Halved = true;
  let Other = VSrc16Short;
  let Long = ChangedAt<GFX12, B32_long, Exp16_long>;
  let Whole = Exp16.Whole;
  let LongMoved = VSrc16;
  let WholeMoved = VSrc32;
  let Part = B32_part;
}

// The classes that v_cmp_class_f16 looks for. LLVM reads them as an integer, and from GFX11 as a half.
def Classes16 : Fixed<VSrc16Short> {
  let Halved = true;
  let Long = ChangedAt<GFX11, B32_long, F16_long>;
  let Moved = F16.Moved;
  let Part = B32_part;
}
