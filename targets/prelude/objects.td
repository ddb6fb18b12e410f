// What `asm --format elf` needs to know beyond the Target's ELF fields.

// How the linker completes an address. An operand lists those that it can take in `Relocations`, and one written
// `symbol<suffix>+addend` gets each that has its suffix, such as "@rel32@lo". Its own bits are left zero.
class Relocation<int type, string suffix = ""> {
  int Type = type;
  string Suffix = suffix;
  int Offset = 0;  // Where it applies, in bytes from the start of the instruction, or for a Literal of the literal.
  // If not 0, it is the distance from its own place, in this many bytes, and the assembler fills it in for a label nearby.
  int DistanceSize = 0;
  bit AfterMinus = false;  // Whether `symbol - number` gets it, in place of the others that have its suffix.
}

// The same for an address in a data directive of `size` bytes. A relative one is written `symbol - label`.
class DataRelocation<int size, int type, string suffix = ""> : Relocation<type, suffix> {
  int Size = size;
  bit Relative = false;
}
class RelativeDataRelocation<int size, int type> : DataRelocation<size, type> { let Relative = true; }

// Directives that a target adds to the common ones.
class Directive<string name> { string AsmName = name; }

// A list of integers of `size` bytes, as .long is.
class DataDirective<string name, int size> : Directive<name> { int Size = size; }

// A hint for other assemblers, which makes no bytes here. It may be given a number.
class HintDirective<string name> : Directive<name>;

// A letter that `.section` takes among its flags.
class SectionFlag<string letter, int value> {
  string Letter = letter;
  int Value = value;
}

// Takes a string, which must be `prefix` and the processor's name.
class ProcessorDirective<string name, string prefix> : Directive<name> {
  string Prefix = prefix;
  list<string> OtherPrefixes = [];
}

// Takes a number from `first` to `last`. The ELF header's ABI version is that number plus `bias`.
class AbiVersionDirective<string name, int first, int last, int bias> : Directive<name> {
  int First = first;
  int Last = last;
  int Bias = bias;
}

// Takes a tag and a number or a string, and adds them to a section of build attributes.
class AttributeDirective<string name, string vendor, string section, int sectionType> : Directive<name> {
  string Vendor = vendor;
  string Section = section;
  int SectionType = sectionType;
}

// Defines a symbol that the linker allocates, as .comm does, but among those of a special section index.
class CommonDirective<string name, int sectionIndex, int alignment> : Directive<name> {
  int SectionIndex = sectionIndex;
  int Alignment = alignment;  // In bytes, if the directive gives none.
}

// May follow the name in a ProcessorDirective, if the processor's ElfFlags have a bit of `mask`. Those become `flags`.
// --mcpu takes one that starts with a colon, and --mattr takes its `setting`, such as "+ecc".
class ProcessorOption<string text, int mask, int flags, string setting = ""> {
  string Text = text;
  string FeatureSetting = setting;
  int Mask = mask;
  int Flags = flags;
}
