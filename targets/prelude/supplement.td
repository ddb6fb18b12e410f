// What an LLVM target's disassembler knows only in C++, and a codec cannot do without.

// The operands that have this DecoderMethod take only these values.
class Restriction<string method, list<int> values> {
  string Method = method;
  list<int> Values = values;
}

// Decoder namespaces that are used only on processors with one of these features.
class Gate<list<string> namespaces, list<string> features> {
  list<string> Namespaces = namespaces;
  list<string> Features = features;
}

// For the `Target` record of this name.
class Supplement<string target> {
  string TargetName = target;
  bit BigEndian = false;
  list<list<int>> ByteOrders = [];    // For any other order: the byte of Inst at each address. One list per size.
  list<string> Overlapping = [];      // Decoder namespaces that overlap each other, or the default one, on purpose.
  list<string> DecoderOrder = [];     // Decoder namespaces that are tried first, in this order.
  list<string> Skipped = [];          // Decoder namespaces that hold no whole instructions of the main stream.
  list<Gate> Gates = [];
  list<Restriction> Restrictions = [];
  list<string> RawOperands = [];      // Operand records that look plain, and that C++ numbers in its own way.
  string RegisterPrefix = ?;          // Where the printer's is not the first AsmParserVariant's.
  list<list<string>> ChooseOne = [];  // A processor that has none of a list's features gets the first.

  // The bits of Inst that C++ fills in, and the names of operands that it encodes. `check` does not ask for them.
  list<int> EncoderBits = [];
  list<string> EncoderOperands = [];

  // The names of operands that, where they have no field, follow the instruction: a byte each, padded to four.
  list<string> TrailingOperands = [];

  // When an operand whose OperandType starts with `LiteralType` holds the marker, four more bytes follow,
  // unless the instruction has an operand of `LiteralHolderType` for them.
  string LiteralType = "";
  string LiteralHolderType = "";
  int LiteralMarker = 0;
}
