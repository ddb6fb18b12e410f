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

// The relocations' names, less their prefix, by type. "" is a type that has none.
class RelocationNames<string prefix, list<string> names> {
  string Prefix = prefix;
  list<string> Names = names;
}
