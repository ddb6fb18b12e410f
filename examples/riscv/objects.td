// Directives, sections and relocations.

def : LoadAddress<0>;
def : MappingSymbols<"$x", "$d">;

// Gaps in code hold nops, after a c.nop if two bytes are over.
def : CodeAlignment<4, [0x0013, 0x0000], 0x0001>, Requires<[Not<C>]>;
def : CodeAlignment<2, [0x0013, 0x0000], 0x0001>, Requires<[C]>;

class Option<string word> : OptionWord<".option", word>;

def : Option<"push">    { let Saves = true; }
def : Option<"pop">     { let Restores = true; }
def : Option<"norvc">   { let Compresses = false; }
def : Option<"rvc">, Requires<[C]> { let Compresses = true; }
def : Option<"exact">   { let Compresses = false; let Relaxes = false; }
def : Option<"noexact"> { let Compresses = true;  let Relaxes = true; }
// These change nothing: the linker is never asked to relax, and `la` never goes through the GOT.
foreach word = ["relax", "norelax", "nopic"] in def : Option<word>;

def : DataDirective<".half", 2>;
def : DataDirective<".word", 4>;
def : DataDirective<".dword", 8>;
def : AttributeDirective<".attribute", "riscv", ".riscv.attributes", 0x70000003>;

def : DataRelocation<4, 1>;
def : DifferenceRelocation<1, 33, 37>;
def : DifferenceRelocation<2, 34, 38>;
def : DifferenceRelocation<4, 35, 39>;
def : RelativeDataRelocation<4, 57>;

// An address is made of 20 high bits and 12 low ones. Those are signed, so the high ones are rounded.
defvar High = "((x + 0x800) >> 12) & 0xfffff";
defvar Low  = "((x & 0xfff) ^ 0x800) - 0x800";

def Hi       : OperandFunction<"%hi", High>;
def Lo       : OperandFunction<"%lo", Low>;
def PcrelHi  : RelativeFunction<"%pcrel_hi", High>;
def PcrelLo  : PairedFunction<"%pcrel_lo", Low>;
def GotHi    : RelativeFunction<"%got_pcrel_hi">;
def TprelHi  : OperandFunction<"%tprel_hi">;
def TprelLo  : OperandFunction<"%tprel_lo">;
def TprelAdd : OperandFunction<"%tprel_add">;

def : RelocationNames<"R_RISCV_", [
  /*  0 */ "NONE", "32"] # !listsplat("", 14) # [
  /* 16 */ "BRANCH", "JAL", "CALL", "CALL_PLT", "GOT_HI20", "TLS_GOT_HI20", "TLS_GD_HI20",
  /* 23 */ "PCREL_HI20", "PCREL_LO12_I", "PCREL_LO12_S", "HI20", "LO12_I", "LO12_S",
  /* 29 */ "TPREL_HI20", "TPREL_LO12_I", "TPREL_LO12_S", "TPREL_ADD",
  /* 33 */ "ADD8", "ADD16", "ADD32", "ADD64", "SUB8", "SUB16", "SUB32", "SUB64",
  /* 41 */ "GOT32_PCREL", "", "ALIGN", "RVC_BRANCH", "RVC_JUMP", "", "", "", "", "",
  /* 51 */ "RELAX", "", "", "", "", "", "32_PCREL"]>;
