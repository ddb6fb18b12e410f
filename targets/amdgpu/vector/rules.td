// What a vector instruction's operands must have in common, or must not.

class RuleFor<Requires where, string message, dag condition> : Rule<message, condition> { let Predicates = where.Predicates; }

// The source field of an operand, without its modifiers, and some of its bits.
class Piece<string operand, int high = 8, int low = 0> {
  dag Term = !setdagname((slice ?, high, low), 0, operand);
}

// Scalar registers and literals reach the lanes over the constant bus. It carries one value, and from GFX10 two.
defvar LiteralCode = 255;
def OnBus : OneOf<[ScalarRegisters<1, (add (sub SRead32, Null))>, Names<[Name<"literal", LiteralCode>]>]>;
def OnBusBesideM0 : ChangedAt<GFX10, ScalarRegisters<1, (add (sub SRead32, M0))>, OnBus>;  // As v_writelane_b32 counts.
def PartOnBus : Marked<"$value", OnBus, 8>;

// `unnamed` are the codes of what the instruction reads with no field to say so.
class Bus<list<string> sources, list<int> unnamed, bit narrow = false, Operand counted = OnBus> {
  defvar count = !add(!size(sources), !size(unnamed));
  defvar load = !con((distinct counted), !dag(distinct, !foreach(name, sources, Piece<name>.Term), ?),
                     !dag(distinct, unnamed, ?));
  defvar one = RuleFor<!if(narrow, Always, UpTo<GFX9>),
                       "the constant bus carries one scalar register or literal, and this reads more",
                       (at_most load, 1)>;
  defvar two = RuleFor<From<GFX10>, "the constant bus carries two scalar registers or literals, and this reads more",
                       (at_most load, 2)>;
  list<Rule> Rules = !if(!gt(count, 1), [one], []<Rule>) # !if(!and(!gt(count, 2), !not(narrow)), [two], []<Rule>);
}

class NotCode<list<string> sources, int value> {
  dag Term = !dag(all_of, !foreach(name, sources, (not (equal Piece<name>.Term, value))), ?);
}
class LdsDirectFirst<list<string> others>
    : RuleFor<UpTo<GFX10>, "only the first source can be lds_direct", NotCode<others, LDS_DIRECT.HWEncoding>.Term>;
class NoLiteral<list<string> sources> : Rule<"DPP has no room for a literal", NotCode<sources, LiteralCode>.Term>;
def MovedSecondIsVector
    : RuleFor<Only<GFX11>, "with DPP, the second source must be a vector register", (slice $src1, 8, 8)>;

// A half is written twice, as .l or .h and in op_sel. `halves` has op_sel's bit set for each operand that is one.
class SameHalf<string source, int index> {
  dag Term = (any_of (not Piece<source, 8, 8>.Term),
                     (equal Piece<source, HighBit, HighBit>.Term, (slice $op_sel, index, index)));
}
class HalvesAgree<bits<4> halves> : RuleFor<True16, "op_sel must agree with the operands' .l and .h", (any_of
  (equal $op_sel, 0),
  !con(!dag(all_of, !foreach(i, !filter(i, [0, 1, 2], !and(!srl(halves, i), 1)), SameHalf<"src" # i, i>.Term), ?),
       !if(halves<3>, (all_of (equal (slice $vdst, 8, 8), (slice $op_sel, 3, 3))), (all_of))))>;

// Two runs of vector registers with none in common. Each is given by its first register's number and its length.
class Apart<dag a, int aLength, dag b, int bLength> {
  dag Term = (any_of (at_most (sum a, aLength), b), (at_most (sum b, bLength), a));
}
