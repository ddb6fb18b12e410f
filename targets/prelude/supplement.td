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

// What an operand is. A key is its record's name or its C++ method: the PrintMethod, or else the DecoderMethod, or else
// the EncoderMethod. One that names none has "printOperand". In a key, * stands for any text.
class OperandMeaning<list<string> keys> {
  list<string> Keys = keys;
  string Before = "";  // Text that the printer puts around it.
  string After = "";
  int Omitted = ?;     // With this in its field, the operand and that text are left out.
}

// The text is field * scale + bias.
class AsNumber<list<string> keys, bit signed = false, int scale = 1, int bias = 0> : OperandMeaning<keys> {
  bit Signed = signed;
  int Scale = scale;
  int Bias = bias;
  bit Hex = false;
  bit NonZero = false;
  int WrapsAt = 0;   // A negative number is written as an unsigned one of this many bits.
  int RawAbove = ?;  // For an unsigned one: a greater field means something else, and is shown as it is.
}

// A branch target, as a signed count of units from the instruction.
class AsLabel<list<string> keys, int unit> : AsNumber<keys, true, unit>;

// Words for 0, 1, 2 and so on. An empty one leaves its value out. An operand with one word needs no field.
class AsWords<list<string> keys, list<string> words> : OperandMeaning<keys> { list<string> Words = words; }

// A record that has this bit set is no name on a processor with this feature.
class NameExclusion<string bit_name, string feature> {
  string Bit = bit_name;
  string Feature = feature;
}

// The `Name` of the record of this class whose `Encoding` is in the field, or else a number.
class AsRecordNames<list<string> keys, string class_name> : OperandMeaning<keys> {
  string Class = class_name;
  list<string> OnlyReadIf = [];  // Bits of those records. With one set, another name of the same encoding is printed.
  string FeaturesIn = "";        // Their field that lists the features a name needs, as C++ such as `{RISCV::FeatureX}`.
  list<NameExclusion> Exclusions = [];
  bit Hex = false;
}

// A register of its class, by the name that this RegAltNameIndex gives it, if not the usual one.
class AsRegister<list<string> keys, string index = ""> : OperandMeaning<keys> { string NameIndex = index; }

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

  // The text. In a description's own supplement, those left unset stay as shipped, and its meanings come first.
  list<OperandMeaning> Meanings = [];
  string RegisterNameIndex = ?;       // The RegAltNameIndex whose names are printed. "" is for the registers' own.
  list<string> Comments = ?;          // What starts a comment, besides //.
  list<string> CompressionWords = ?;  // After .option, they switch CompressPat off and on: "nocompress", "compress".
  bit ListsAddressFirst = ?;          // A listing has the address and the bytes before the text,
  bit ListsOffsets = ?;               // and there a branch keeps its offset.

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
