// Instructions as a manual's table shows them: a line of syntax and a line of bits, with no format to declare.
//   include "prelude/rows.td"
//   def ADD : Row<"ALU", "Rd = add(Rs,Rt)", "0001 dddd ssss tttt">;
#ifndef TDGEN_ROWS
#define TDGEN_ROWS

// Facts for a bundle hook: every field that a subclass adds. Of several traits with one field, the last counts.
class Trait {
  list<Effect> Effects = [];  // Added to those of each row that has the trait. The hook does not get them.
  list<Predicate> Predicates = [];
}

// Wherever `text` is a word of a row's syntax, it stands for `operand`, whose `width` bits are the row's `letter`s.
class Placeholder<string text, Operand operand, string letter, int width, list<Trait> traits = []> {
  string Text = text;
  string OperandName = text;
  Operand Kind = operand;
  string Letter = letter;
  int Width = width;
  bit IsOutput = false;
  bit IsInput = !not(IsOutput);
  bit IsTarget = false;  // A number that the bundle hook gives to programs as a branch target.
  int LiteralBits = 0;   // The bundle hook finds room for any number of so many bits, so selection may give it one.
  list<Trait> Traits = traits;
}

// `pattern` has up to 32 bits, highest first: 0, 1, a placeholder's letter, or - for a reserved bit. Spaces are free.
// In `syntax`, a part in [brackets] is printed, and may be left out when reading. Its operands are then zero.
class Row<string format, string syntax, string pattern, list<Trait> traits = []> : Instruction<syntax> {
  string FormatName = format;
  string BitPattern = pattern;
  string Mnemonic = "";  // Unless this is set, it is the word of the syntax that names the operation.
  dag Defaults = (ins);  // Values for letters that have no placeholder, as in (ins 3:$P).
  bit IsPart = false;    // A part stands only inside a bundle, where the hook finds it.
  list<Trait> Traits = traits;
}

// Another syntax for a row, read but never printed. Its own pattern may fix operands, swap them or repeat them.
class Spelling<Row row, string syntax, string pattern = row.BitPattern>
    : Row<row.FormatName, syntax, pattern, row.Traits> {
  Row Spells = row;
  let Defaults = row.Defaults;
  let Effects = row.Effects;
  let Predicates = row.Predicates;
}

// Something that the text says of a whole bundle, and what the bundle then does besides its instructions.
class BundleMark<string text, list<Effect> effects> {
  string Text = text;
  list<Effect> Effects = effects;
}

// Hands whole bundles of rows to TypeScript: an export of type `BundleHook`, from a module relative to the file that names it.
class Bundles<string module, string export, list<Trait> parameters = []> {
  string Module = module;
  string Export = export;
  list<Trait> Traits = parameters;
  list<BundleMark> Marks = [];
  // The bits of each word that belong to the bundle and not to the instruction. Diagrams label them.
  int BundleBits = 0;
}

#endif
