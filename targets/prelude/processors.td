// A target, its processors, and the conditions that say which of them has what.

// What all of a target's processors share. A description has one.
class Target {
  int WordSize = 4;                     // In bytes. Data that is no instruction is shown in words.
  bit BigEndian = false;
  list<string> Comments = ["//", ";"];  // Each starts a comment, and the first is printed. Any other ; ends a statement.
  bit IgnoreCase = true;                // In operands. Case never matters in a mnemonic.
  bit CommasAreOptional = false;        // Whether blanks will do between an instruction's operands.
  list<string> HexPrefixes = [];        // Besides 0x, such as "$".
  list<string> BinaryPrefixes = [];     // Besides 0b, such as "%".
  int ElfMachine = 0;                   // e_machine
  int ElfFlagsMask = 0;                 // The bits of e_flags that name the processor.
  int ElfClass = 32;                    // The size of an address in bits: 32 or 64.
  int ElfOsAbi = 0;
  int ElfAbiVersion = 0;
  int CodePadding = 0;                  // The word that fills the gaps which alignment leaves in code.
  list<int> CodePaddingLead = [];       // Words that come before each CodePadding, as far as the gap has room.
  bit ShiftKeepsSign = false;           // Whether >> in assembly is an arithmetic shift.
  bit AlignIsExponent = false;          // Whether `.align 3` means 8 bytes.
  bit ListsAddressFirst = false;        // Whether a line of an object's listing starts with its address and bytes.
  bit CommonAlignmentIsExponent = false;  // Whether `.comm name, size, 3` means 8 bytes.
  list<string> DirectSuffixes = [];     // Relocations' suffixes that need only a symbol's address, and not its name.
  list<string> ThreadLocalSuffixes = [];  // Those that make their symbol thread-local.
  bit OmitsFileSymbols = false;         // Whether `.file "name"` leaves no symbol.
}

def all_of;
def any_of;
def not;

class Predicate { dag AssemblerCondDag = ?; }
class AllOf<list<Predicate> each> : Predicate { let AssemblerCondDag = !dag(all_of, each, ?); }
class AnyOf<list<Predicate> some> : Predicate { let AssemblerCondDag = !dag(any_of, some, ?); }
class Not<Predicate other> : Predicate { let AssemblerCondDag = (not other); }

// As a predicate, a feature holds on the processors that list it, or list a feature that implies it.
class SubtargetFeature<string name, list<SubtargetFeature> implies = []> : Predicate {
  string Name = name;
  list<SubtargetFeature> Implies = implies;
}

// Several processors may share a name. The first is the default, and --mattr picks another by its features.
class Processor<string name, list<SubtargetFeature> features = []> {
  string Name = name;
  list<SubtargetFeature> Features = features;
  int ElfFlags = 0;
  list<string> OtherNames = [];  // --mcpu takes these too.
}

// A record exists on the processors where all its `Predicates` hold. Put this last among its parents to set them.
class Requires<list<Predicate> predicates> { list<Predicate> Predicates = predicates; }

// Formats that the hardware has and the description does not cover. `diff` names them and does not compare them.
class Undescribed<list<string> formats> {
  list<string> Formats = formats;
  list<Predicate> Predicates = [];
}
