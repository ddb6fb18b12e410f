// What the disassembler needs beyond the instructions.

def : RelocationNames<"R_HEX_", [
  /*  0 */ "NONE", "B22_PCREL", "B15_PCREL", "B7_PCREL",
  /*  4 */ "LO16", "HI16", "32", "16",
  /*  8 */ "8", "GPREL16_0", "GPREL16_1", "GPREL16_2",
  /* 12 */ "GPREL16_3", "HL16", "B13_PCREL", "B9_PCREL",
  /* 16 */ "B32_PCREL_X", "32_6_X", "B22_PCREL_X", "B15_PCREL_X",
  /* 20 */ "B13_PCREL_X", "B9_PCREL_X", "B7_PCREL_X", "16_X",
  /* 24 */ "12_X", "11_X", "10_X", "9_X",
  /* 28 */ "8_X", "7_X", "6_X", "32_PCREL",
  /* 32 */ "COPY", "GLOB_DAT", "JMP_SLOT", "RELATIVE",
  /* 36 */ "PLT_B22_PCREL", "GOTREL_LO16", "GOTREL_HI16", "GOTREL_32",
  /* 40 */ "GOT_LO16", "GOT_HI16", "GOT_32", "GOT_16",
  /* 44 */ "DTPMOD_32", "DTPREL_LO16", "DTPREL_HI16", "DTPREL_32",
  /* 48 */ "DTPREL_16", "GD_PLT_B22_PCREL", "GD_GOT_LO16", "GD_GOT_HI16",
  /* 52 */ "GD_GOT_32", "GD_GOT_16", "IE_LO16", "IE_HI16",
  /* 56 */ "IE_32", "IE_GOT_LO16", "IE_GOT_HI16", "IE_GOT_32",
  /* 60 */ "IE_GOT_16", "TPREL_LO16", "TPREL_HI16", "TPREL_32",
  /* 64 */ "TPREL_16", "6_PCREL_X", "GOTREL_32_6_X", "GOTREL_16_X",
  /* 68 */ "GOTREL_11_X", "GOT_32_6_X", "GOT_16_X", "GOT_11_X",
  /* 72 */ "DTPREL_32_6_X", "DTPREL_16_X", "DTPREL_11_X", "GD_GOT_32_6_X",
  /* 76 */ "GD_GOT_16_X", "GD_GOT_11_X", "IE_32_6_X", "IE_16_X",
  /* 80 */ "IE_GOT_32_6_X", "IE_GOT_16_X", "IE_GOT_11_X", "TPREL_32_6_X",
  /* 84 */ "TPREL_16_X", "TPREL_11_X", "LD_PLT_B22_PCREL", "LD_GOT_LO16",
  /* 88 */ "LD_GOT_HI16", "LD_GOT_32", "LD_GOT_16", "LD_GOT_32_6_X",
  /* 92 */ "LD_GOT_16_X", "LD_GOT_11_X", "23_REG", "GD_PLT_B22_PCREL_X",
  /* 96 */ "GD_PLT_B32_PCREL_X", "LD_PLT_B22_PCREL_X", "LD_PLT_B32_PCREL_X", "27_REG"]>;

def : RelativeConstant<["C4_addipc"], "@PCREL">;
def : LinkedAddresses</* RELATIVE */ 35, [/* GLOB_DAT */ 33, /* JMP_SLOT */ 34]> {
  let SlotOffsetSuffix = "@GOT";
  let AbsoluteConstants = true;
  let RelativeJumpTables = true;
}
