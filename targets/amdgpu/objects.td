// Relocations and directives of HSA code objects.

def R_AMDGPU_ABS32_LO      : Relocation<1,  "@abs32@lo">;
def R_AMDGPU_ABS32_HI      : Relocation<2,  "@abs32@hi">;
def R_AMDGPU_ABS64         : Relocation<3,  "@abs64">;
def R_AMDGPU_REL32         : Relocation<4> { let DistanceSize = 4; }
def R_AMDGPU_REL64         : Relocation<5,  "@rel64">;
def R_AMDGPU_ABS32         : Relocation<6> { let AfterMinus = true; }
def R_AMDGPU_GOTPCREL      : Relocation<7,  "@gotpcrel">;
def R_AMDGPU_GOTPCREL32_LO : Relocation<8,  "@gotpcrel32@lo">;
def R_AMDGPU_GOTPCREL32_HI : Relocation<9,  "@gotpcrel32@hi">;
def R_AMDGPU_REL32_LO      : Relocation<10, "@rel32@lo">;
def R_AMDGPU_REL32_HI      : Relocation<11, "@rel32@hi">;
def R_AMDGPU_REL16         : Relocation<14>;

defvar WordRelocations = [R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI, R_AMDGPU_REL32_LO, R_AMDGPU_REL32_HI,
                          R_AMDGPU_GOTPCREL, R_AMDGPU_GOTPCREL32_LO, R_AMDGPU_GOTPCREL32_HI, R_AMDGPU_REL32, R_AMDGPU_ABS32];
defvar TwoWordRelocations = [R_AMDGPU_ABS64, R_AMDGPU_REL64, R_AMDGPU_GOTPCREL];

def : DataRelocation<4, 6>;
def : DataRelocation<8, 3>;
def : DataRelocation<8, 5, "@rel64">;
def : RelativeDataRelocation<4, 4>;
def : RelativeDataRelocation<8, 5>;

def : ProcessorDirective<".amdgcn_target", "amdgcn-amd-amdhsa--"> {
  let OtherPrefixes = ["amdgcn-unknown-amdhsa--", "amdgcn-amd-amdhsa-unknown-", "amdgcn-amd-amdhsa-opencl-"];
}
def : ProcessorOption<":sramecc-", 0xc00, 0x800, "-sramecc">;
def : ProcessorOption<":sramecc+", 0xc00, 0xc00, "+sramecc">;
def : ProcessorOption<":xnack-",   0x300, 0x200, "-xnack">;
def : ProcessorOption<":xnack+",   0x300, 0x300, "+xnack">;

def : CommonDirective<".amdgpu_lds", 0xff00, 4>;
def : AbiVersionDirective<".amdhsa_code_object_version", 4, 6, -2>;

def : Dwarf {
  let CodeAlignment = 4;
  let DataAlignment = 4;
  let ReturnAddress = 16;
}
def : DwarfNames<1, ["exec_lo"]>;
def : DwarfNames<16, ["pc", "exec"]>;
def : DwarfRegisters<32,   "s", 64>;
def : DwarfRegisters<1088, "s", 42, 64>;
def : DwarfRegisters<2560, "v", 256>;
def : DwarfRegisters<3072, "a", 256>;

// GFX10.1 gets a branch wrong if its offset field is 0x3f. A nop after it makes that 0x40.
def : PaddedBranch<["s_branch", "s_cbranch_"], !add(4, !mul(0x3f, 4))>, FromUntil<GFX10, GFX10_3>;

// Symbols that every source has.
def : RegisterCounter<".amdgcn.next_free_vgpr", "v">;
def : RegisterCounter<".amdgcn.next_free_sgpr", "s">;

// What s_version takes: a number, and bits that may be added to it.
defvar VersionNames = [Name<"UC_VERSION_GFX7", 0>, Name<"UC_VERSION_GFX10", 4>, Name<"UC_VERSION_GFX11", 6>,
                       Name<"UC_VERSION_GFX12", 9>];
foreach version = VersionNames in def : AsmConstant<version.AsmName, version.HWEncoding>;
def : AsmConstant<"UC_VERSION_W64_BIT", 0x2000>;
def : AsmConstant<"UC_VERSION_W32_BIT", 0x4000>;
def : AsmConstant<"UC_VERSION_MDP_BIT", 0x8000>;

// A name such as gfx90a is the generation, then a hex digit each for the minor version and the stepping.
class HexDigit<string text, int at> { int value = !find("0123456789abcdef", !substr(text, at, 1)); }
multiclass Version<string processor, string name = processor> {
  defvar end = !size(name);
  defvar tens = !if(!eq(end, 7), HexDigit<name, 3>.value, 0);
  def : AsmConstant<".amdgcn.gfx_generation_number", !add(!mul(tens, 10), HexDigit<name, !sub(end, 3)>.value), processor>;
  def : AsmConstant<".amdgcn.gfx_generation_minor", HexDigit<name, !sub(end, 2)>.value, processor>;
  def : AsmConstant<".amdgcn.gfx_generation_stepping", HexDigit<name, !sub(end, 1)>.value, processor>;
}
foreach processor = !instances<Processor>("^gfx[0-9a-f]+$") in
  defm : Version<processor.Name>;
defm : Version<"gfx9-generic",    "gfx900">;
defm : Version<"gfx9-4-generic",  "gfx940">;
defm : Version<"gfx10-1-generic", "gfx1010">;
defm : Version<"gfx10-3-generic", "gfx1030">;
defm : Version<"gfx11-generic",   "gfx1103">;
defm : Version<"gfx12-generic",   "gfx1200">;
