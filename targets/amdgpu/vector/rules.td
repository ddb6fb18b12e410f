// What a vector instruction's operands must have in common, or must not.

class RuleFor<Requires where, string message, dag condition> : Rule<message, condition> {
  let Predicates = where.Predicates;
}

// The source field of an operand, without its modifiers, and some of its bits.
class Piece<string operand, int high = 8, int low = 0> {
  dag Term = !setdagname((slice ?, high, low), 0, operand);
}

// Scalar registers and literals reach the lanes over the constant bus. It carries one value, and from GFX10 two.
// A pair of registers is another value than its first register, so bit 9 is added to its code.
defvar LiteralCode = 255;
class AnyWidth<Operand codes> : OneOf<[codes, Marked<"$value", codes, 9>]>;
def AnyLiteral    : Names<[Name<"literal", LiteralCode>]>;
def BusCodes      : OneOf<[ScalarRegisters<1, (add (sub SRead32, Null))>, AnyLiteral]>;
def OnBus         : AnyWidth<BusCodes>;
def PartOnBus     : AnyWidth<Marked<"$value", BusCodes, 8>>;
def OnBusBesideM0 : ChangedAt<GFX10, OneOf<[ScalarRegisters<1, (add (sub SRead32, M0))>, AnyLiteral]>, OnBus>;

// A register that can only be read, such as src_scc, is the same value at any width.
def ReadOnlyOnBus : ScalarRegisters<1, (add)> { let MemberList = (add Apertures, Conditions); }
def SizedOnBus    : AnyWidth<OneOf<[ScalarRegisters<1, (add (sub SReg32, Null))>, AnyLiteral]>>;

// What an instruction reads, by its code and its number of registers, which for a mask depends on the wave.
defvar MaskLength = 0;
class Read<dag term, int length = 1, list<Effect> effects = []> {
  list<Effect> Effects = effects;
  dag Code = term;
  dag Wave32 = !if(!ge(length, 2), (sum term, 512), term);
  dag Wave64 = !if(!ne(length, 1), (sum term, 512), term);
}
class ReadField<string name, int length = 1> : Read<Piece<name>.Term, length>;
def ReadVcc     : Read<(sum VCC.HWEncoding), MaskLength, [UsesVcc]>;
def ReadPartVcc : Read<(sum VCC.HWEncoding, 256), MaskLength>;
def ReadM0      : Read<(sum M0_GFX6.HWEncoding), 1, [UsesM0]>;
def ReadLiteral : Read<(sum LiteralCode)>;

// How many values the bus carries, given each read's code and the same with its width.
class BusLoad<Operand counted, list<dag> codes, list<dag> sized> {
  defvar wide = !size(!filter(i, !range(codes), !ne(!repr(codes[i]), !repr(sized[i]))));
  defvar terms = !dag(distinct, sized, ?);
  dag Term = !if(!and(!eq(counted, OnBus), !gt(wide, 0), !lt(wide, !size(codes))),
                 (sum !con((distinct SizedOnBus), terms), !con((distinct ReadOnlyOnBus), !dag(distinct, codes, ?))),
                 !con((distinct counted), terms));
}

class Bus<list<Read> reads, bit narrow = false, Operand counted = OnBus> {
  defvar codes = !foreach(read, reads, read.Code);
  defvar load32 = BusLoad<counted, codes, !foreach(read, reads, read.Wave32)>.Term;
  defvar load64 = BusLoad<counted, codes, !foreach(read, reads, read.Wave64)>.Term;
  defvar one = "the constant bus carries one scalar register or literal, and this reads more";
  defvar two = "the constant bus carries two scalar registers or literals, and this reads more";
  defvar byWave = !ne(!repr(load32), !repr(load64));
  list<Rule> Rules = !listconcat(
    !if(!le(!size(reads), 1), []<Rule>, [RuleFor<!if(narrow, Always, UpTo<GFX9>), one, (at_most load64, 1)>]),
    !cond(!or(narrow, !le(!size(reads), 2)): []<Rule>,
          !not(byWave): [RuleFor<From<GFX10>, two, (at_most load32, 2)>],
          true: [RuleFor<Requires<[GFX10, Wave32]>, two, (at_most load32, 2)>,
                 RuleFor<Requires<[GFX10, Wave64]>, two, (at_most load64, 2)>]));
}

class NotCode<list<string> sources, int value> {
  dag Term = !dag(all_of, !foreach(name, sources, (not (equal Piece<name>.Term, value))), ?);
}
class LdsDirectFirst<list<string> others>
    : RuleFor<UpTo<GFX10>, "only the first source can be lds_direct", NotCode<others, LDS_DIRECT.HWEncoding>.Term>;
class NoLiteral<list<string> sources> : Rule<"DPP has no room for a literal", NotCode<sources, LiteralCode>.Term>;
def MovedSecondIsVector
    : RuleFor<FromUntil<GFX11, GFX11_5>, "with DPP, the second source must be a vector register", (slice $src1, 8, 8)>;

// A half is written twice, as .l or .h and in op_sel. `halves` has op_sel's bit set for each operand that is one.
class SameHalf<string source, int index> {
  dag Term = (any_of (not Piece<source, 8, 8>.Term),
                     (equal Piece<source, HighBit, HighBit>.Term, (slice $op_sel, index, index)));
}
class HalvesAgree<bits<4> halves, bits<4> written = 0xf>
    : RuleFor<True16, "op_sel must agree with the operands' .l and .h", (any_of
  !if(!eq(written, 0xf), (equal $op_sel, 0),
      !dag(all_of, !foreach(i, !filter(i, !range(4), !and(!srl(written, i), 1)), (not (slice $op_sel, i, i))), ?)),
  !con(!dag(all_of, !foreach(i, !filter(i, [0, 1, 2], !and(!srl(halves, i), 1)), SameHalf<"src" # i, i>.Term), ?),
       !if(halves<3>, (all_of (equal (slice $vdst, 8, 8), (slice $op_sel, 3, 3))), (all_of))))>;

// Two runs of vector registers with none in common. Each is given by its first register's number and its length.
class Apart<dag a, int aLength, dag b, int bLength> {
  dag Term = (any_of (at_most (sum a, aLength), b), (at_most (sum b, bLength), a));
}
