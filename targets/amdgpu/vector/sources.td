// A vector instruction's source is the nine bits of a source field, in which vector registers start at 256, and its
// modifiers above them. Each format puts the modifiers where it has room.
defvar NegBit = 9;
defvar AbsBit = 10;
defvar HighBit = 11;  // The high half of a register. In SDWA, this bit extends the sign instead.

// Text around an operand, which sets one bit of its value.
class Marked<string asm, Operand inner, int mark, string tag = ""> : Wrapped<asm, inner> {
  let MeaningTag = tag;
  let Value<11-7> = {!if(!eq(mark, 11), 1, value<11>), !if(!eq(mark, 10), 1, value<10>), !if(!eq(mark, 9), 1, value<9>),
                     !if(!eq(mark, 8), 1, value<8>), !if(!eq(mark, 7), 1, value<7>)};
}

foreach length = [1, 2, 3, 4, 6, 8, 12, 16, 32] in {
  def VSrc # !mul(length, 32) : VectorRegisters<VGPR_SOURCE, length, "vector register">;
  def ASrc # !mul(length, 32) : AccumulatorRegisters<AGPR_SOURCE, length>;
}

// `length` registers, as a result and as a source.
class VectorRun<int length> { Operand Result = Vectors<length>.Run;
                              Operand Source = !cast<Operand>("VSrc" # !mul(length, 32)); }
class AccRun<int length> { Operand Result = Accumulators<length>.Run;
                           Operand Source = !cast<Operand>("ASrc" # !mul(length, 32)); }

def VRead32 : OneOf<[VSrc32, SRead32, RegisterClass<(add LDS_DIRECT)>]> { let Description = "a register"; }
def VRead64 : OneOf<[VSrc64, SRead64]> { let Description = "2 registers"; }

// From GFX11 a 16-bit operand is half of a register, and a 32-bit encoding spends the top bit of a register's number
// on saying which. With +real-true16 the halves are written, as in v1.l and v1.h. Without, v1 is v1.l.
def True16 : From<RealTrue16>;
class LowHalf<Operand registers> : Wrapped<"$value.l", registers> { let MeaningTag = ""; }
class UnprintedLow<Operand registers> : LowHalf<registers> { let Printed = false; }
class Halves<Operand registers, int high>
    : OneOf<[When<True16, [LowHalf<registers>, Marked<"$value.h", registers, high, "high">]>,
             When<FromUntil<GFX11, RealTrue16>, [UnprintedLow<registers>]>, registers]> {
  let Description = registers.Description;
}
class ShortHalves<RegisterFile first128, Operand whole>
    : ChangedAt<GFX11, whole, Halves<VectorRegisters<first128, 1, "vector register">, 7>> {
  let Description = whole.Description;
}
def VReg16Short : ShortHalves<VGPR_LOW, VReg32>;
def VSrc16Short : ShortHalves<VGPR_LOW_SOURCE, VSrc32>;
def VReg16      : Halves<VReg32, 8>;
def VSrc16      : Halves<VSrc32, HighBit>;
let Description = "a register" in {
  def VRead16Short : OneOf<[VSrc16Short, SRead32, RegisterClass<(add LDS_DIRECT)>]>;
  def VRead16      : OneOf<[VSrc16, SRead32, RegisterClass<(add LDS_DIRECT)>]>;
}

// A bit for each lane, in one scalar register or two.
class ByWave<Operand wave32, Operand wave64> : OneOf<[When<From<Wave32>, [wave32]>, When<From<Wave64>, [wave64]>]>;
def MaskResult : ByWave<SReg32, SReg64>;
def MaskSource : ByWave<SRead32, SRead64>;
class VccName<string text, int count> : Name<text, 0> { let InFile = "vcc"; let RegisterCount = count; }
let NamesRegisters = true in {
  def VccOfWave32 : Names<[VccName<"vcc_lo", 1>]> { let Description = "'vcc_lo' (the wave size is 32)"; }
  def VccOfWave64 : Names<[VccName<"vcc", 2>]>;
}
def Vcc : ByWave<VccOfWave32, VccOfWave64>;  // Written, though it has no field.

// The constants that the scalar instructions have no use for. A packed pair is one 32-bit number, and a float in its
// place is the low half. A double's literal is its high half.
def PackedHalf     : NumberType<32, 5, 10>;
def PackedBFloat   : NumberType<32, 8, 7>;
def HighHalf       : NumberType<32, 11, 20> { let Rounds = false; }
def InlinePkF16    : Inline<PackedHalf, InverseTwoPi>;
def InlineHighHalf : InlineConstants<HighHalf, InlineFractions>;
def InlineF64      : OneOf<[Inline64, InlineHighHalf]>;

// As a bfloat, 1/(2 pi) is cut short and not rounded. So only its exact text stands for it, and its bits.
def CutInverseTwoPi   : Name<"0x3e22", InverseTwoPi.HWEncoding>;
def ExactInverseTwoPi : InlineConstants<Double, [InverseTwoPi]>;
def InlineBitsBF16    : Inline<BFloat, CutInverseTwoPi>;
def InlineBitsPkBF16  : Inline<PackedBFloat, CutInverseTwoPi>;
def InlineBF16        : OneOf<[ExactInverseTwoPi, InlineBitsBF16]>;
def InlinePkBF16      : OneOf<[ExactInverseTwoPi, InlineBitsPkBF16]>;

class Literals<NumberType type, list<Constant> inline> : OneOf<[UnlessInline<type, inline>, Lit<Literal<type, 255>>]>;
def Literals16     : OneOf<[Literal16, Lit16]>;
def LiteralsF16    : OneOf<[LiteralF16, LitF16]>;
def Literals32     : OneOf<[Literal32, Lit32]>;
def Word64         : PlainLiteral<Double, Inline64> { let Fractions = false; }
def Literals64     : OneOf<[Word64, Lit64]>;
def LiteralsBF16   : Literals<BFloat, [InlineBitsBF16]>;
def LiteralsPkF16  : Literals<PackedHalf, [InlinePkF16]>;
def LiteralsPkBF16 : Literals<PackedBFloat, [InlineBitsPkBF16]>;
def LiteralsF64    : Literals<HighHalf, [Inline64, InlineHighHalf]>;

// On GFX12.5, a 32-bit encoding may have a 64-bit literal instead. A number that 32 bits can hold still takes those.
class ByHighHalf<int marker, int size, list<Constant> unless = []> : Literal<Double, marker, size> {
  let HighHalf = true;
  let Unless = unless;
}
class Lit64Of<int marker> : Wrapped<"lit64($value)", Literal<Double, marker, 8>>;
def ShortDouble : ByHighHalf<255, 4>;
def WholeLiterals64  : OneOf<[Literal64, Literal64Low, Lit64, Literal64Two, Lit64Two]>;
def WholeLiteralsF64
    : OneOf<[LiteralsF64, When<From<GFX12_5>, [ShortDouble, ByHighHalf<254, 8, [Inline64, ShortDouble]>, Lit64Of<254>]>]>;
def K64       : OneOf<[ByHighHalf<0, 8>, Lit64Of<0>, Unprinted<Lit<ByHighHalf<0, 8>>>]>;
def BesideK64 : Source<VRead64, [InlineF64, ByHighHalf<254, 8, [Inline64]>, Lit64Of<254>]>;

def ExtendedHalf : NumberType<32, 5, 10> { let IntegerWidth = 16; }
def AlwaysLiteralF16 : Literal<ExtendedHalf, 0>;
def K16 : OneOf<[AlwaysLiteralF16, Unprinted<Lit<AlwaysLiteralF16>>]>;

// A float may be negated, and its magnitude taken. A minus before a number is the number's own, so that is neg(1.0).
class Magnitude<Operand inner>
    : OneOf<[Marked<"|$value|", inner, AbsBit, "abs">, Marked<"abs($value)", inner, AbsBit, "abs">]>;
class Negatable<Operand registers, Operand plain, list<Operand> magnitudes = []>
    : OneOf<[Marked<"-$value", OneOf<[registers] # magnitudes>, NegBit, "neg">, plain] # magnitudes
            # [Marked<"neg($value)", OneOf<[plain] # magnitudes>, NegBit, "neg">]> {
  let Description = plain.Description;
}
class WithSign<Operand registers, Operand plain = registers> : Negatable<registers, plain, [Magnitude<plain>]>;

// SDWA has eight bits for a source, and from GFX9 a ninth that makes it a scalar or a constant.
class PartScalar<Operand inner> : When<From<GFX9>, [Marked<"$value", inner, 8>]>;
def PartRegister : OneOf<[VReg32, PartScalar<SRead32>]> { let Description = "a register"; }
class Extendable<Operand plain> : OneOf<[plain, Marked<"sext($value)", plain, HighBit, "sext">]> {
  let Description = plain.Description;
}

// The mask that an SDWA comparison writes is vcc, or from GFX9 the register in bits 6-0 if bit 7 is set.
def PartMask : OneOf<[Vcc, When<From<GFX9>, [Marked<"$value", MaskResult, 7>]>]>;
