// An operand says how the value of a bit field, of up to 32 bits, is written as text.

def ins;
def outs;

class Operand {
  string Description = "";  // Completes "expected ..." in the assembler's errors.
  list<Relocation> Relocations = [];  // For an Immediate, a Label, a Literal or a hook that can hold an address.
  list<Predicate> Predicates = [];
}

// The field holds (number - Bias) / Scale. A number that it cannot hold exactly is refused.
class Immediate<int width, bit signed> : Operand {
  int Width = width;
  bit Signed = signed;
  bit EitherSign = false;  // Also read the other sign's spelling of the same bits, such as -1 for 0xffff.
  int Scale = 1;
  int Bias = 0;
  int Min = ?;             // Bounds on the number, where they are tighter than the field's.
  int Max = ?;
  bit Hex = false;
  string HexPrefix = "0x";  // Or one of the Target's HexPrefixes.
  int HexDigits = 1;        // At least this many are printed.
  int DecimalUpTo = -1;    // Numbers from 0 to this are printed in decimal even so.
}
class Unsigned<int width> : Immediate<width, false>;
class Signed<int width> : Immediate<width, true>;

// A branch target: a label, held as a signed count of units from `origin` bytes past the instruction's start.
// A plain number is read and printed as `offset`.
class Label<Immediate offset, int unit = 1, int origin = 0> : Operand {
  Immediate Offset = offset;
  int Unit = unit;
  int Origin = origin;
}

class Name<string text, int value> {
  string AsmName = text;
  int HWEncoding = value;
  list<string> AltNames = [];  // Read, but never printed.
  // Which registers it stands for, where its text does not show that as r4, r5:4 and r[4:5] do.
  string InFile = ?;
  int IndexInFile = 0;
  int RegisterCount = ?;
  list<Predicate> Predicates = [];
}

// Values with names. Where several names have one value, the first is printed.
class Names<list<Name> names> : Operand {
  list<Name> Members = names;
  bit NamesRegisters = false;  // The names are those of registers, in a numbering of this operand's own.
}

// Names for 0, 1, 2 and so on. An empty name leaves its value out.
class Enum<list<string> names>
    : Names<!foreach(i, !filter(i, !range(names), !not(!empty(names[i]))), Name<names[i], i>)>;

// The first alternative that fits is used, for reading and for printing. Those that the processor lacks drop out.
class OneOf<list<Operand> alternatives> : Operand { list<Operand> Alternatives = alternatives; }

// An operand made of operands. It lays out `Value` as a format lays out `Inst`, and bits left unset are zero:
//   def Pair : Compound<"pair($a, $b)", (ins U4:$a, U4:$b)> { bits<4> a; bits<4> b; let Value<3-0> = a; ... }
class Compound<string asm, dag operands = (ins)> : Operand {
  string AsmString = asm;
  dag InOperandList = operands;
  field bits<32> Value;
  bit Printed = true;               // False for a spelling that is only read.
  list<string> Separators = [" "];  // What may stand between its optional operands. The first is printed.
  bit AllIfNone = false;            // Where all its optional operands have their defaults, all are printed.
  string MeaningTag = ?;            // Among alternatives, its meaning has this flag. Unset, it is the text's words.
}

// Text around one operand, which the text calls $value.
class Wrapped<string asm, Operand inner> : Compound<asm, (ins inner:$value)> {
  bits<32> value;
  let Value = value;
}

// An operand that may be left out, and then has the default value. Neighbouring ones may come in any order.
// It is printed after a space, unless it has its default. On a processor that lacks it, it drops out of the text.
class Optional<Operand inner, int default = 0> : Operand {
  Operand Inner = inner;
  int Default = default;
  bit AlwaysPrinted = false;
  bit Mandatory = false;  // It takes any place among its neighbours, but must be there.
}
class Flag<string word> : Optional<Names<[Name<word, 1>]>>;
class Modifier<string prefix, Operand inner, int default = 0> : Optional<Wrapped<prefix # "$value", inner>, default>;

// An operand written in TypeScript: an export of type `Operand`, from a module relative to the file that names it.
class OperandHook<string module, string export, int width> : Operand {
  string Module = module;
  string Export = export;
  int Width = width;
}
