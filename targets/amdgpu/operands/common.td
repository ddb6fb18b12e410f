// Classes that make an operand out of others. Registers and every kind of instruction use them.

// An operand that only some processors have.
class When<Requires where, list<Operand> alternatives> : OneOf<alternatives> { let Predicates = where.Predicates; }
class ChangedAt<Predicate change, Operand old, Operand new>
    : OneOf<[When<Before<change>, [old]>, When<From<change>, [new]>]>;

// A spelling that is read but never printed.
class Unprinted<Operand inner> : Wrapped<"$value", inner> { let Printed = false; }

// Text around an operand, and a second text that is only read. Both mean the operand alone.
class Spelling<string asm, Operand inner, bit printed> : Wrapped<asm, inner> { let Printed = printed; let MeaningTag = ""; }
class AlsoSpelt<string asm, string other, Operand inner> : OneOf<[Spelling<asm, inner, true>, Spelling<other, inner, false>]>;

// A modifier that is printed even when it has its default.
class Shown<string prefix, Operand inner, int default> : Modifier<prefix, inner, default> { let AlwaysPrinted = true; }

// A modifier that must be there. Like those that may be left out, it may follow a comma.
class AfterAnyComma<Operand inner> : OneOf<[inner, Unprinted<Wrapped<", $value", inner>>]> {
  let Description = inner.Description;
}

// An operand written `name(value)` that may be left out.
class Call<string name, Operand inner, int default = 0> : Optional<Wrapped<name # "($value)", inner>, default>;

// A flag that `no` before its name leaves clear.
class SwitchWords<string word> : Names<[Name<word, 1>, Name<"no" # word, 0>]> { let Description = "'" # word # "'"; }
class Switch<string word> : Optional<SwitchWords<word>>;
