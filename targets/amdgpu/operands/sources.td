// A source field holds a register, a constant with a code of its own, or 255 for a literal after the instruction.

defvar InlineIntegers = !listconcat(!foreach(n, !range(0, 65), Name<!cast<string>(n), !add(128, n)>),
                                    !foreach(n, !range(1, 17), Name<"-" # n, !add(192, n)>));
defvar InlineFractions = [Name<"0.5", 240>, Name<"-0.5", 241>, Name<"1.0", 242>, Name<"-1.0", 243>,
                          Name<"2.0", 244>, Name<"-2.0", 245>, Name<"4.0", 246>, Name<"-4.0", 247>];
def InverseTwoPi   : Name<"0.15915494", 248>, From<GFX8>;
def InverseTwoPi64 : Name<"0.15915494309189532", 248>, From<GFX8>;

// LLVM's spelling of a 16-bit operand that it does not treat as a float: as 32 bits, but an integer must fit in 16.
def Short : NumberType<32, 8, 23> { let IntegerWidth = 16; }

class Inline<NumberType type, Name last> : InlineConstants<type, InlineIntegers # InlineFractions # [last]>;
def Inline16  : Inline<Short,  InverseTwoPi>;
def InlineF16 : Inline<Half,   InverseTwoPi>;
def Inline32  : Inline<Single, InverseTwoPi>;
def Inline64  : Inline<Double, InverseTwoPi64>;

// A literal is a plain number, unless that would be read as an inline constant. Then it is written lit(0x1).
class UnlessInline<NumberType type, list<Constant> inline> : Literal<type, 255> { let Unless = inline; }
class PlainLiteral<NumberType type, Constant inline> : UnlessInline<type, [inline]>;
class Lit<Literal literal> : Wrapped<"lit($value)", literal>;

def LiteralF16 : PlainLiteral<Half, InlineF16>;
def Literal32  : PlainLiteral<Single, Inline32> { let Relocations = WordRelocations; }
def LitF16     : Lit<Literal<Half, 255>>;
def Lit32      : Lit<Literal<Single, 255>>;

// In these, the bits of a 32-bit float would stand for another number.
let Fractions = false in {
  def Literal16      : PlainLiteral<Short, Inline32>;
  def AnyShort       : Literal<Short, 255>;
  def LiteralLowHalf : PlainLiteral<Single, Inline32>;
  def Literal64      : PlainLiteral<Double, Inline64>, Before<GFX12_5>;
  def AnyWord64      : Literal<Double, 255>;

  // GFX12.5 keeps the 32-bit literal for numbers with no sign to extend, and has a 64-bit one at 254.
  def Literal64Low : PlainLiteral<Double, Inline64>, From<GFX12_5> { let Min = 0; let Max = 0x7fffffff; }
  def OneWord      : Literal<Double, 254, 8> { let Min = 0; let Max = 0xffffffff; }
  def Literal64Two : Literal<Double, 254, 8>, From<GFX12_5> {
    let Unless = [Inline64, OneWord];
    let Relocations = TwoWordRelocations;
  }
  def AnyTwoWords  : Literal<Double, 254, 8>;
}
def Lit16      : Lit<AnyShort>;
def Lit64      : Lit<AnyWord64>;
def Lit64Two   : Wrapped<"lit64($value)", AnyTwoWords>, From<GFX12_5>;

class Source<Operand registers, list<Operand> constants> : OneOf<[registers] # constants> {
  let Description = registers.Description # " or a number";
}
def SSrc16      : Source<SRead32, [Inline16, Literal16, Lit16]>;
def SSrcF16     : Source<SRead32, [InlineF16, LiteralF16, LitF16]>;
def SSrcLowHalf : Source<SRead32, [Inline32, LiteralLowHalf, Lit32]>;
def SSrc32      : Source<SRead32, [Inline32, Literal32, Lit32]>;
def SSrc64      : Source<SRead64, [Inline64, Literal64, Literal64Low, Lit64, Literal64Two, Lit64Two]>;
def SInline64   : Source<SRead64, [Inline64]>;

// A literal that the instruction always has, so that no field marks it. Its sources may share it.
def AlwaysLiteral32 : Literal<Single, 0>;
def K32 : OneOf<[AlwaysLiteral32, Unprinted<Lit<AlwaysLiteral32>>]>;
