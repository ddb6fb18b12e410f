// Directives that run from `.name` to `.end_name`, functions, symbols and padded branches. Each record here may have Predicates.
// A formula is an expression as assembly has them, which may also use `if(condition, then, otherwise)`.

// A function that expressions may call, as in AsmFunction<"double", ["x"], "2 * x">.
class AsmFunction<string name, list<string> parameters, string formula> {
  string Name = name;
  list<string> Parameters = parameters;
  string Formula = formula;
}

// A symbol that every source starts with and cannot change. With `processor`, only that one has it.
class AsmConstant<string name, int value, string processor = ""> {
  string Name = name;
  int Value = value;
  string OnlyOn = processor;
}

// A variable that starts at 0. Each instruction raises it above the registers that it names with `prefix`.
class RegisterCounter<string name, string prefix> {
  string Name = name;
  string Prefix = prefix;
}

// A branch must not go to a label `distance` bytes past its own start. Where it would, or where only the linker can
// tell, a word of CodePadding follows it. This holds for the mnemonics that start with one of `prefixes`.
class PaddedBranch<list<string> prefixes, int distance> {
  list<string> Prefixes = prefixes;
  int Distance = distance;
}

// `.name symbol`, and then a line for each setting: `prefix`, its name and a value. It makes a record of `size` bytes
// that describes the symbol. The record is named by the symbol and `suffix`, and is as visible as the symbol.
class RecordDirective<string name, int size, string prefix, string suffix> {
  string AsmName = name;
  int Size = size;
  string Prefix = prefix;
  string Suffix = suffix;
  bit ProtectsSymbol = false;  // Whether a symbol of default visibility becomes protected.
}

// A value that a record's formulas can name. They can also name `elf_flags`. A field's own formula sees only the fields
// before it, and one that the processor lacks counts as 0.
class RecordField<RecordDirective record, string name, string formula> {
  RecordDirective Record = record;
  string Name = name;
  string Formula = formula;
  int Width = 32;
}
// The text gives this one. `otherwise` is its value if it is left out, and with "" it must not be.
class RecordSetting<RecordDirective record, string name, string otherwise = "0"> : RecordField<record, name, otherwise>;

// Gives a field a place: some bits of the integer that starts at a byte, counted in the target's byte order.
class RecordBits<int byte, int size, int high, int low = high> {
  int Byte = byte;
  int Size = size;
  int High = high;
  int Low = low;
}

// A setting must be from `least` to `most`, which are formulas or "". The reason ends the error message.
class RecordLimit<RecordDirective record, string setting, string least, string most, string reason = ""> {
  RecordDirective Record = record;
  string Name = setting;
  string Least = least;
  string Most = most;
  string Reason = reason;
  int Step = 1;  // It must also be a multiple of this.
}

// Has the linker put the distance from the record to its symbol at a byte. The relocation must be a relative one.
class RecordLink<RecordDirective record, int byte, Relocation relocation> {
  RecordDirective Record = record;
  int Byte = byte;
  Relocation Kind = relocation;
}

// What a YAML document must look like. A map may also have keys that are not listed.
class DocumentShape<string kind> { string Kind = kind; }
def AnInteger : DocumentShape<"integer">;
def ABoolean  : DocumentShape<"boolean">;
class AString<list<string> choices = []> : DocumentShape<"string"> { list<string> Choices = choices; }
class AList<DocumentShape item, int length = -1> : DocumentShape<"list"> {
  DocumentShape Item = item;
  int Length = length;
}
class Keys<list<string> names, DocumentShape shape> {
  list<string> Names = names;
  DocumentShape Shape = shape;
}
class AMap<list<Keys> required, list<Keys> optional = []> : DocumentShape<"map"> {
  list<Keys> Required = required;
  list<Keys> Optional = optional;
}

// Holds a YAML document, which becomes MessagePack in an ELF note.
class NoteDirective<string name, string owner, int type, DocumentShape shape> {
  string AsmName = name;
  string Owner = owner;
  int Type = type;
  DocumentShape Shape = shape;
}
