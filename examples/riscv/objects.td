// What goes into an ELF file besides instructions.

def : DataDirective<".half", 2>;
def : DataDirective<".word", 4>;
def : DataDirective<".dword", 8>;
def : AttributeDirective<".attribute", "riscv", ".riscv.attributes", 0x70000003>;

def : DataRelocation<4, 1>;
def : RelativeDataRelocation<4, 57>;

def : RelocationNames<"R_RISCV_", !listflatten([
  ["NONE", "32"], !listsplat("", 14),
  ["BRANCH", "JAL", "CALL", "CALL_PLT", "GOT_HI20", "TLS_GOT_HI20", "TLS_GD_HI20", "PCREL_HI20", "PCREL_LO12_I",
   "PCREL_LO12_S", "HI20", "LO12_I", "LO12_S", "TPREL_HI20", "TPREL_LO12_I", "TPREL_LO12_S", "TPREL_ADD"],
  !listsplat("", 11), ["RVC_BRANCH", "RVC_JUMP"], !listsplat("", 5), ["RELAX"], !listsplat("", 5), ["32_PCREL"]])>;
