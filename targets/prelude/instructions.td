// An instruction is its text and operands. A format is its bits. A record may be both.

// In `asm`, $name or ${name} stands for the operand of that name, whose value goes to the format's field of that name.
// A number in place of an operand, as in (ins 1:$wide), fixes the field. For a plain $, write \\$.
class Instruction<string asm, dag outputs = (outs), dag inputs = (ins)> {
  string AsmString = asm;
  dag OutOperandList = outputs;
  dag InOperandList = inputs;
  list<string> AsmAliases = [];  // Other spellings, read but never printed. Operands that they leave out are zero.
  int Priority = 0;              // Lets instructions match the same word: the highest is decoded, and is tried first.
  list<Rule> Rules = [];
  list<Effect> Effects = [];
  list<Predicate> Predicates = [];
}

// Subclasses declare fields, and place them and constants in `Inst`. Bits set to ? are reserved: written as zero.
class Format<string name, int width> {
  string FormatName = name;
  int Size = !div(width, 8);
  field bits<160> Inst;
  dag Defaults = (ins);  // For fields that an instruction has no operand for, as in (ins 0:$dst).
  list<Effect> FormatEffects = [];
  list<Predicate> Predicates = [];
  assert !eq(!mul(Size, 8), width), "a format is a whole number of bytes wide, and " # name # " is not";
}

// Makes a format record one of an instruction's encodings, for the processors that both allow.
class EncodingOf<Instruction instruction> { Instruction AliasOf = instruction; }

// Where it applies, the instruction called `from` is printed as `to`, and both names are read. Renames chain.
class Renamed<string from, string to> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  list<Predicate> Predicates = [];
}

// Another name to read for a mnemonic.
class MnemonicAlias<string from, string to> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  list<Predicate> Predicates = [];
}

// What to write where a processor has no instruction called `from`. The first record is used whose instructions the
// processor all has. `caveat` completes "which ...", as in Successor<"mad", ["fma"], "rounds once">.
class Successor<string from, list<string> to, string caveat = ""> {
  string FromMnemonic = from;
  list<string> ToMnemonics = to;
  string Caveat = caveat;
}
