// Operands that depend on other fields of their instruction, as the length of a run of registers may on a mask.

// A number worked out from fields. `keys` gives each one's width, as in (ins 4:$mask, 1:$wide). Their values side by
// side, the first lowest, are the index into `table`, which may be left empty to stand for the index itself.
class Lookup<dag keys, list<int> table = []> {
  dag Keys = keys;
  list<int> Table = table;
}

// The alternative that a lookup picks. Text that has another is refused. So is every text, and bytes are not decoded,
// where the lookup's number is negative, is past the last alternative, or picks one that the processor lacks.
class Choice<Lookup lookup, list<Operand> alternatives> : Operand {
  Lookup ChosenBy = lookup;
  list<Operand> Alternatives = alternatives;
}

// As an alternative of a choice: no text, and a field of zeros.
def Omitted : Operand;

// A key that the text leaves out: it has the lowest value that suits the choices. Where a processor lacks it, it is 0.
class Inferred<int width> : Unsigned<width> { assert !le(width, 4), "an inferred field has at most four bits"; }
