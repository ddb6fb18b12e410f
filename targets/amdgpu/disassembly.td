// What the disassembler needs beyond the instructions.

def : RelocationNames<"R_AMDGPU_", [
  /*  0 */ "NONE", "ABS32_LO", "ABS32_HI", "ABS64", "REL32",
  /*  5 */ "REL64", "ABS32", "GOTPCREL", "GOTPCREL32_LO", "GOTPCREL32_HI",
  /* 10 */ "REL32_LO", "REL32_HI", "", "RELATIVE64", "REL16"]>;

// Addresses are counted from the program counter, in two halves or, on GFX12.5, at once.
defvar GetPc = ["s_getpc_b64", "s_get_pc_i64"];
def : AddressSequence<GetPc, [DistancePart<["s_add_u32", "s_add_co_u32"],     0,  "@rel32@lo", "@gotpcrel32@lo">,
                              DistancePart<["s_addc_u32", "s_add_co_ci_u32"], 32, "@rel32@hi", "@gotpcrel32@hi">]>;
def : AddressSequence<GetPc, [DistancePart<["s_add_nc_u64"], 0, "@rel64", "@gotpcrel">]>;
def : RelativeConstant<["s_add_pc_i64"]> { let FromEnd = true; }
def : LinkedAddresses</* RELATIVE64 */ 13, [/* ABS64 */ 3]>;

// The wave size is in each kernel's descriptor, and in the metadata.
defvar Wave32Bit = !add(!mul(56, 8), 10);
let Predicates = [GFX10, Not<GFX12_5>] in {
  def : FeatureInSymbol<Wave32, ".kd", Wave32Bit, 1>;
  def : FeatureInSymbol<Wave64, ".kd", Wave32Bit, 0>;
  def : FeatureInNote<Wave32, ".wavefront_size", 32>;
  def : FeatureInNote<Wave64, ".wavefront_size", 64>;
}

// Fields that compilers fill differently where an instruction does not use them.
def : IgnoredFields<["VOP3", "VOP3_DPP", "VOP3_DPP8"], ["vdst", "src1", "src2"]>;
def : IgnoredFields<["VOP3P", "VOP3P_DPP", "VOP3P_DPP8"], ["src2"]>;
def : IgnoredFields<["MUBUF"], ["format", "vaddr"]>;
def : IgnoredFields<["MTBUF"], ["vaddr"]>;
def : IgnoredFields<["DS"], ["vdst", "addr", "data0", "data1"]>;
def : IgnoredFields<["FLAT", "GLOBAL", "SCRATCH"], ["vdst", "vdata"]>;

// Lengths. An instruction's highest bits give its format, and codes in its source fields add words to it.
class Starts<int width, int prefix> : BitsAre<31, !sub(32, width), prefix>;
class FormatLength<int size, int prefix> : InstructionLength<size, [Starts<6, prefix>]>;

// Scalar ALU: a literal follows if a source's code is 255, or on GFX12.5 a long one if it is 254.
multiclass ScalarLiteral<int size, int marker> {
  defvar first = BitsAre<7, 0, marker>;
  defvar second = BitsAre<15, 8, marker>;
  foreach format = [Starts<3, 0b100>, Starts<4, 0b1010>, Starts<9, 0b101111110>] in  // SOP2 and SOPC
    foreach source = [first, second] in def : InstructionLength<size, [format, source]>;
  def : InstructionLength<size, [Starts<9, 0b101111101>, first]>;                    // SOP1
}
defm : ScalarLiteral<8, 255>;
defm : ScalarLiteral<12, 254>, From<GFX12_5>;

// VOP1, VOP2 and VOPC: the first source may announce a literal, SDWA, DPP or DPP8.
class ShortVector<int size, int marker> : InstructionLength<size, [Starts<1, 0>, BitsAre<8, 0, marker>]>;
def : ShortVector<8, 0xff>;
def : ShortVector<8, 0xf9>, Between<GFX8, GFX10>;
def : ShortVector<8, 0xfa>, From<GFX8>;
foreach marker = [0xe9, 0xea] in def : ShortVector<8, marker>, From<GFX10>;
def : ShortVector<12, 0xfe>, From<GFX12_5>;

// VOP3 and VOP3P: from GFX10 any source may be a literal, and from GFX11 the first may announce DPP.
def : FormatLength<8, 0x34>, UpTo<GFX9>;
foreach format = [Starts<6, 0x35>, Starts<8, 0xcc>] in {
  def : InstructionLength<8, [format]>, From<GFX10>;
  foreach low = [32, 41, 50] in def : InstructionLength<12, [format, BitsAre<!add(low, 8), low, 0xff>]>, From<GFX10>;
  foreach marker = [0xe9, 0xea, 0xfa] in def : InstructionLength<12, [format, BitsAre<40, 32, marker>]>, From<GFX11>;
}

// VOPD, whose halves share a literal, GFX12.5's wider VOPD, and VINTERP.
def : FormatLength<8, 0x32>, From<GFX11>;
foreach low = [0, 32] in def : InstructionLength<12, [Starts<6, 0x32>, BitsAre<!add(low, 8), low, 0xff>]>, From<GFX11>;
def : InstructionLength<12, [Starts<8, 0xcf>]>, From<GFX12_5>;
def : InstructionLength<8, [Starts<8, 0xcd>]>, From<GFX11>;

// Scalar memory, DS and EXP
def : InstructionLength<8, [Starts<5, 0x18>, BitsAre<8, 0, 0xff>]>, Only<GFX7>;
def : FormatLength<8, 0x30>, Between<GFX8, GFX9>;
def : FormatLength<8, 0x3d>, From<GFX10>;
def : FormatLength<8, 0x36>;
def : FormatLength<8, 0x31>, Between<GFX8, GFX9>;
def : FormatLength<8, 0x3e>, Requires<[AnyOf<[Not<GFX8>, GFX10]>]>;

// Flat, buffer and image instructions. On GFX10 and GFX11, an image's addresses may take more words.
def : FormatLength<8, 0x37>, Between<GFX7, GFX11>;
foreach prefix = [0x38, 0x3a, 0x3c] in def : FormatLength<8, prefix>, UpTo<GFX11>;
foreach words = [1, 2, 3] in
  def : InstructionLength<!add(8, !mul(4, words)), [Starts<6, 0x3c>, BitsAre<2, 1, words>]>, Only<GFX10>;
def : InstructionLength<12, [Starts<6, 0x3c>, BitsAre<0, 0, 1>]>, Only<GFX11>;
foreach prefix = [0x31, 0x34, 0x39, 0x3b] in def : FormatLength<12, prefix>, From<GFX12>;
