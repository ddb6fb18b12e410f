// For instructions that come in many encodings. A family is one record, where `EncodingOf` needs one for each.

// Makes a format one that families share. It places a field called `opcode`, which holds the number in one column of
// a family's opcodes, plus `offset`.
class SharedFormat<int column, int offset = 0> {
  int OpcodeColumn = column;
  int OpcodeOffset = offset;
}

// Gives a format a suffix, such as ".w", that asks for it. Its mnemonics are read with the suffix or without, however
// they are printed. Without, the shortest encoding that fits is used.
class Suffixed<string suffix> { string MnemonicSuffix = suffix; }

// More encodings for a family, with their own operands. The text starts with *, for the mnemonic less any suffix.
class Variant<string asm, dag outputs, dag inputs, list<Format> formats> : Instruction<asm, outputs, inputs> {
  list<Format> Formats = formats;
  string RecordSuffix = "";  // Tells its instructions from the family's others, by which a program knows them.
}

// Encodes an instruction in each of these shared formats, and in its variants'. A negative opcode leaves a column out.
class Family<list<int> opcodes, list<Format> formats, list<Variant> variants = []> {
  list<int> Opcodes = opcodes;
  list<Format> Formats = formats;
  list<Variant> Variants = variants;
}
