// What `disasm` needs to know about code that is no instruction of the description, and about other tools' objects.

// Bits `high` to `low` of an instruction have this value. Bit 0 is the lowest bit of its first word.
class BitsAre<int high, int low, int value> {
  int High = high;
  int Low = low;
  int Value = value;
}

// An instruction that passes all the tests takes `size` bytes, even if it is unknown, and is then shown as data as a
// whole. Of the rules that fit, the longest counts. Where none does, an unknown instruction is one word.
class InstructionLength<int size, list<BitsAre> tests> {
  int Size = size;
  list<BitsAre> Tests = tests;
  list<Predicate> Predicates = [];
}

// In these formats, an instruction that has no operand for one of these fields runs the same whatever the field holds.
class IgnoredFields<list<string> formats, list<string> fields> {
  list<string> Formats = formats;
  list<string> Fields = fields;
  list<Predicate> Predicates = [];
}

// Where an object says which variant of its processor the code is for.
class FeatureSource<SubtargetFeature feature, int value> {
  SubtargetFeature Feature = feature;
  int Value = value;
  list<Predicate> Predicates = [];
}
// Function `f` is for the feature if the data at the symbol `f<suffix>` has `value` in this bit.
class FeatureInSymbol<SubtargetFeature feature, string suffix, int position, int value> : FeatureSource<feature, value> {
  string Suffix = suffix;
  int Position = position;
}
// Failing that, the whole object is if a MessagePack note has this key and value.
class FeatureInNote<SubtargetFeature feature, string key, int value> : FeatureSource<feature, value> { string Key = key; }

// Bits `high` to `low` of a bank switch's operand are the bank of the registers in these fields.
class BankBits<int high, int low, list<string> fields, list<string> formats = [], string after = ""> {
  int High = high;
  int Low = low;
  list<string> Fields = fields;
  list<string> Formats = formats;  // If there are any, only in these formats.
  string After = after;            // If it is set, only where the text has this operand just before the field's.
}

// An instruction whose first operand adds a multiple of `size` to the later instructions' registers that start with
// `prefix`. A listing shows their real numbers in comments, up to the next symbol, jump, return or halt.
// For each field, the first of `banks` that fits counts.
class BankSwitch<Instruction setter, string prefix, int size, list<BankBits> banks> {
  Instruction Setter = setter;
  string Prefix = prefix;
  int Size = size;
  list<BankBits> Banks = banks;
  list<Predicate> Predicates = [];
}

// The relocations' names, less their prefix, by type. "" is a type that has none.
class RelocationNames<string prefix, list<string> names> {
  string Prefix = prefix;
  list<string> Names = names;
}

// How code makes addresses. A linker leaves only numbers, and these turn them back into symbols, so that the text can
// be edited. Instructions are named by mnemonic or by record. A suffix is a relocation's, such as "@rel32@lo".

// An instruction whose constant is a distance, less its lowest `shift` bits. With `slotSuffix` in place of `suffix`,
// it is the distance to the symbol's slot in the global offset table.
class DistancePart<list<string> instructions, int shift, string suffix, string slotSuffix = ""> {
  list<string> Instructions = instructions;
  int Shift = shift;
  string Suffix = suffix;
  string SlotSuffix = slotSuffix;
}

// One of `starts` puts the address of the next instruction in registers, and each part, in turn, adds to those.
// A start that fits no sequence is reported.
class AddressSequence<list<string> starts, list<DistancePart> parts> {
  list<string> Starts = starts;
  list<DistancePart> Parts = parts;
}

// The constant of these instructions is a distance from their own start, or from that of their bundle.
// With no suffix, only a distance within the section can be written.
class RelativeConstant<list<string> instructions, string suffix = ""> {
  list<string> Instructions = instructions;
  string Suffix = suffix;
  bit FromEnd = false;  // Whether it counts from the instruction's end instead.
}

// What else a linked file holds. `loadType` is the dynamic relocation that adds the load address to its addend, and
// `slotTypes` are those that put a symbol's address in the global offset table.
class LinkedAddresses<int loadType, list<int> slotTypes> {
  int LoadType = loadType;
  list<int> SlotTypes = slotTypes;
  string SlotOffsetSuffix = "";   // If a long constant may be the distance from _GLOBAL_OFFSET_TABLE_ to a slot.
  bit AbsoluteConstants = false;  // Whether, in an executable, a long constant or a word of data may be an address.
  bit RelativeJumpTables = false; // Whether a jump table may hold the distances from its start to its targets.
}
