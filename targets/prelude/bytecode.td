// Byte codes: instructions of any length, whose operands are records, choices and lists of other operands.

// The operators of a record's `Inst`, which lists its fields from the first bit on:
//   0x29                    a byte             0b101             as many bits as it has digits
//   (fixed 0, 16)           a wider constant   Kind:$name        an operand
//   (first $name)           the tag or count that $name starts with, set apart from the rest, which comes later
//   (when $flag, Kind:$x)   an operand that is there only if an earlier one is not zero
def ascend;
def fixed;
def first;
def when;

// Gives an ordinary operand, such as an `Enum`, a width. An `Immediate` has its own.
class Sized<int width> { int FieldWidth = width; }

// TypeScript that a record or a byte code calls: an export of a module relative to the file that names it.
class ByteHook<string module, string export> {
  string Module = module;
  string Export = export;
}

class ByteOperand : Operand;

// Text and fields that share operands by name, in any order. Blanks in the text are printed, and optional to read.
class ByteRecord<string asm, dag inst> : ByteOperand {
  string AsmString = asm;
  dag Inst = inst;
  list<string> AsmAliases = [];  // Other spellings, read but never printed. Numbers that they leave out are zero.
  list<Rule> Rules = [];         // They can name its own operands that are one number.
  dag TextOperands = (ins);      // Operands with no field, which `Check` turns into fields and back.
  bit IsIndirect = false;        // Whether its variables only say where a value is, and so are read even in a result.
  ByteHook Check = ?;            // A `RecordCheck`: sees each value that is read, and may complete or refuse it.
}

// The first alternative that fits is used. When text is read, those that have none come last.
class ByteChoice<list<ByteOperand> alternatives> : ByteOperand { list<ByteOperand> Alternatives = alternatives; }

// A record that may be left out, and then is `width` zero bits.
class Maybe<ByteOperand record, int width> : ByteChoice<[ByteRecord<"", (ascend (fixed 0, width))>, record]>;

// A count of `width` bits, and then that many items.
class Counted<Operand item, int width, string separator, int min, int max> : ByteOperand {
  Operand Item = item;
  int Width = width;
  string Separator = separator;
  int Min = min;
  int Max = max;
}

// A number of up to 64 bits, printed in hex.
class ByteConstant<NumberType type, bit fractions = false> : ByteOperand {
  NumberType Type = type;
  bit Fractions = fractions;  // Whether a number with a point is read.
}

// A name in the text, and in the bytes its index among the container's names of one kind.
class Reference<string kind, int width> : ByteOperand {
  string Kind = kind;
  int Width = width;
  string Punctuation = "";  // What a name may hold besides letters, digits and _, without needing quotes.
  bit Quoted = false;       // Whether it is always printed in quotes.
  bit IsVariable = false;   // Whether it holds a value, as a register does. Any other is the target of a jump or call.
  list<string> Only = [];   // If not empty, the names that are allowed.
}

// Outside a container's file, a name of this kind is the prefix and its index, as in V33. The default prefix is _.
class NamePrefix<string kind, string prefix> {
  string Kind = kind;
  string Prefix = prefix;
}

// Its `Inst` starts with the opcode. Its text starts with the mnemonic, or with the byte code's `Prefix` and then that.
class ByteInstruction<string asm, dag inst> : ByteRecord<asm, inst> {
  string Family = "Instructions";  // The heading that `diff` lists it under.
  int Priority = 0;                // Where two match the same bytes or text, the highest is used.
  list<Effect> Effects = [];
}

// An opcode that the description leaves out on purpose. Its mnemonics and its byte are refused with the reason.
class LeftOut<int opcode, list<string> mnemonics, string reason> {
  int Opcode = opcode;
  list<string> Mnemonics = mnemonics;
  string Reason = reason;
}

// Takes the place of `Target`. Without a container, a file is its instructions and nothing else.
class ByteCode : Target {
  ByteOperand Prefix = ?;  // What may stand before a mnemonic, such as a predicate.
  ByteHook Container = ?;  // A function from `ContainerParts` to a `Container`, which reads and writes whole files.
  string Magic = "";       // What the container's files start with.
  dag Parts = (ins);       // Operands that the container uses, such as declarations.
}

// A row of one of the container's tables. It gets the fields that a subclass adds, under names in lower camel case.
class ContainerFact<string table> {
  string Table = table;
  list<Predicate> Predicates = [];
}
