// The target's conventions, and what goes into an ELF object.

def : Target {
  let Comments = ["//"];
  let ElfMachine = 164;
  let ElfFlagsMask = 0x3ff;
  let CodePadding = 0x7f00c000;  // { nop }
  let CodePaddingLead = [0x7f004000, 0x7f004000, 0x7f004000];  // Up to three more nops in its packet.
  let ShiftKeepsSign = true;
  let DirectSuffixes = ["@PCREL", "@GOTREL"];
  let ThreadLocalSuffixes = ["@TPREL", "@IE", "@IEGOT", "@GDGOT", "@LDGOT", "@GDPLT", "@LDPLT"];
}

def : DataDirective<".word", 4>;
def : DataDirective<".half", 2>;
def : DataDirective<".hword", 2>;
def : HintDirective<".falign">;       // Asks that a packet be fetched at once. llvm-mc adds no nops for it either.
def : SectionFlag<"s", 0x10000000>;   // Small data, which is reached from gp.
def : AttributeDirective<".attribute", "hexagon", ".hexagon.attributes", 0x70000003>;

def : Dwarf {
  let CodeAlignment = 4;
  let ReturnAddress = 31;
  let FrameRegister = 30;
  let RelativeFrames = false;
}
def : DwarfRegisters<0,   "r", 32>;
def : DwarfRegisters<63,  "p", 4>;
def : DwarfRegisters<67,  "c", 20>;
def : DwarfRegisters<99,  "v", 32>;
def : DwarfRegisters<131, "q", 4>;
def : DwarfNames<29, ["sp", "fp", "lr"]>;
def : DwarfNames<67, ["sa0", "lc0", "sa1", "lc1", "p3:0", "", "m0", "m1", "usr", "pc", "ugp", "gp", "cs0", "cs1"]>;
foreach low = !range(0, 32, 2) in
  def : DwarfNames<!add(32, low), ["r" # !add(low, 1) # ":" # low]>;

def R_HEX_32        : DataRelocation<4, 6>;
def R_HEX_16        : DataRelocation<2, 7>;
def R_HEX_8         : DataRelocation<1, 8>;
def R_HEX_32_PCREL  : RelativeDataRelocation<4, 31>;
def R_HEX_GOTREL_32 : DataRelocation<4, 39, "@GOTREL">;
def R_HEX_GOT_32    : DataRelocation<4, 42, "@GOT">;
def R_HEX_DTPREL_32 : DataRelocation<4, 47, "@DTPREL">;
def R_HEX_TPREL_32  : DataRelocation<4, 63, "@TPREL">;

// The relocations of an operand written `symbol<suffix>`. Zero is none.
class Fixup<string suffix, int alone, int extender, int extended, bit relative = false> : Trait {
  string Suffix = suffix;
  int Alone = alone;        // With no extender.
  int Extender = extender;  // With one: for its word,
  int Extended = extended;  // and for the instruction's.
  bit Relative = relative;  // Whether it counts from the start of the packet.
  bit StaysShort = false;   // Whether only ## gives it an extender.
}
class Fixups<list<Fixup> fixups> : Trait { list<Fixup> Fixups = fixups; }

// Picks from pairs of a field's width and a relocation.
class ByWidth<int width, list<list<int>> pairs> {
  int type = !foldl(0, pairs, found, pair, !if(!eq(pair[0], width), pair[1], found));
}

class BranchFixups<int width> : Fixups<[
  // R_HEX_B22_PCREL and the like; R_HEX_B32_PCREL_X; R_HEX_B22_PCREL_X and the like
  Fixup<"", ByWidth<width, [[22, 1], [15, 2], [13, 14], [9, 15], [7, 3]]>.type, 16,
            ByWidth<width, [[22, 18], [15, 19], [13, 20], [9, 21], [7, 22]]>.type, true>]
  # !if(!ne(width, 22), []<Fixup>, [
  Fixup<"@PLT",   36, 0,  0,  true>,
  Fixup<"@GDPLT", 49, 96, 95, true>,
  Fixup<"@LDPLT", 86, 98, 97, true>])>;

// These have one relocation for the fields of loads and stores, and one for the rest.
class TableFixup<string suffix, int extender, int wide, int narrow, bit isWide>
    : Fixup<suffix, 0, extender, !if(isWide, wide, narrow)>;

// An offset among a thread's variables is usually small.
class ThreadFixup<string suffix, int alone, int extender, int wide, int narrow, int width>
    : TableFixup<suffix, extender, wide, narrow, !or(!ge(width, 12), !eq(width, 6))> {
  let Alone = alone;
  let StaysShort = true;
}

class DataFixups<int width, bit signed> : Fixups<[
  // R_HEX_32_6_X; R_HEX_16_X to R_HEX_6_X
  Fixup<"", 0, 17, ByWidth<width, [[16, 23], [12, 24], [11, 25], [10, 26], [9, 27], [8, 28], [7, 28], [6, 30]]>.type>,
  Fixup<"@PCREL", 0, 16, ByWidth<width, [[6, 65]]>.type, true>]
  # !if(!or(!eq(width, 9), !eq(width, 10)), []<Fixup>, [
  TableFixup<"@GOT",    69, 70, 71, !or(!ge(width, 12), !and(signed, !lt(width, 9), !gt(width, 6)))>,
  TableFixup<"@GOTREL", 66, 67, 68, !ge(width, 12)>,
  TableFixup<"@IE",     78, 79, 0,  !or(!ge(width, 12), !eq(width, 6))>,
  TableFixup<"@IEGOT",  80, 81, 82, !ge(width, 12)>,
  TableFixup<"@LDGOT",  91, 92, 93, !ge(width, 12)>,
  TableFixup<"@GDGOT",  75, 76, 77, !or(!ge(width, 12), !eq(width, 6))>,
  ThreadFixup<"@DTPREL", ByWidth<width, [[16, 48]]>.type,           72, 73, 74, width>,
  ThreadFixup<"@TPREL",  ByWidth<width, [[16, 64], [11, 85]]>.type, 83, 84, 85, width>])>;

class GpFixups<int shift> : Fixups<[Fixup<"", !add(9, shift), 0, 0>]>;  // R_HEX_GPREL16_0 to _3
def LowFixups  : Fixups<[Fixup<"", 4, 0, 0>]>;                          // R_HEX_LO16
def HighFixups : Fixups<[Fixup<"", 5, 0, 0>]>;                          // R_HEX_HI16
