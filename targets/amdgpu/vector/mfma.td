// MFMA: the compute line's matrix multiplication, D = A * B + C, in VOP3P's opcode space.

// Bit 9 of A and of B says that it is in the accumulators. One bit says so for C and D together.
class ProductWords<string name, int width> : VectorFormat<name, width, "_e64", Column9> {
  bits<3> cbsz;  bits<4> abid;  bit accumulators;  bits<3> blgp;
  field bits<64> Words;

  let Words<7-0>   = vdst<7-0>;
  let Words<10-8>  = cbsz;
  let Words<14-11> = abid;
  let Words<15>    = accumulators;
  let Words<22-16> = opcode<6-0>;
  let Words<31-23> = 0b110100111;
  let Words<58-32> = {src2<8-0>, src1<8-0>, src0<8-0>};
  let Words<60-59> = {src1<9>, src0<9>};
  let Words<63-61> = blgp;
}
def MFMAFormat : ProductWords<"MFMA", 64> { let Inst<63-0> = Words; }
class Factor<int length> : OneOf<[VectorRun<length>.Source, Marked<"$value", AccRun<length>.Source, 9>]>;
class Addend<Operand registers, Operand inline> : OneOf<[registers, When<From<GFX90A>, [inline]>]>;

def Cbsz : Modifier<"cbsz:", U3>;
def Abid : Modifier<"abid:", U4>;
def Blgp : Modifier<"blgp:", U3>;
def BlgpOrNeg : Optional<ChangedAt<GFX942, Wrapped<"blgp:$value", U3>, BitList<"neg", ["a", "b", "c"]>>>;

class SameOrApart<int length> : Rule<"the addend must be the result's registers, or have none of them", (any_of
  (not (slice $src2, 8, 8)), (equal (sum $vdst, 256), $src2),
  Apart<(sum $vdst, 256), length, (sum $src2), length>.Term)>;

// The registers that D, A and B take. A sparse instruction adds to D, and has the indices of A in C's place.
class Product<int d, int a, int b = a, bit double = false, bit sparse = false> {
  defvar inline = !if(double, InlineF64, Inline32);
  defvar factors = (ins Factor<a>:$src0, Factor<b>:$src1);
  defvar inVectors = !con(factors, (ins !if(sparse, VSrc32, Addend<VectorRun<d>.Source, inline>):$src2));
  defvar inAccumulators = !con(factors, (ins !if(sparse, VSrc32, Addend<AccRun<d>.Source, inline>):$src2));
  defvar modifiers = (ins Cbsz:$cbsz, Abid:$abid, !cond(sparse: NoModifier, double: BlgpOrNeg, true: Blgp):$blgp);
  defvar rules = !if(!and(!gt(d, 4), !not(sparse)), [SameOrApart<d>], []<Rule>);

  list<Effect> Effects = [UsesMode] # !if(sparse, [UsesVdst], []<Effect>);

  // gfx908 has C and D in the accumulators alone, and leaves the bit clear.
  list<Variant> Variants = [
    Encoding<"", (outs AccRun<d>.Result:$vdst), inAccumulators, !con(modifiers, (ins 0:$accumulators)), [MFMAFormat],
             rules, Before<GFX90A>>,
    Encoding<"", (outs AccRun<d>.Result:$vdst), inAccumulators, !con(modifiers, (ins 1:$accumulators)), [MFMAFormat],
             rules, From<GFX90A>>,
    Encoding<"", (outs VectorRun<d>.Result:$vdst), inVectors, !con(modifiers, (ins 0:$accumulators)), [MFMAFormat],
             rules, From<GFX90A>>];
}
class DoubleProduct<int d> : Product<d, 2, 2, true>;
class SparseProduct<int d, int a = 2> : Product<d, a, !mul(a, 2), false, true>;

// Only the compute line has these, so a row has one opcode.
class MFMA<Product product, int opcode, Requires where = From<GFX908>>
    : Instruction<!tolower(NAME)>, Family<OnGFX9<opcode>.Opcodes, [], product.Variants>,
      Requires<where.Predicates>, Does<product.Effects>;

// From gfx908 and gfx90a. Product<32, 1> has 32 registers for C and for D, and one each for A and B.
def V_MFMA_F32_32X32X1F32      : MFMA<Product<32, 1>,   0x40>;
def V_MFMA_F32_16X16X1F32      : MFMA<Product<16, 1>,   0x41>;
def V_MFMA_F32_4X4X1F32        : MFMA<Product<4, 1>,    0x42>;
def V_MFMA_F32_32X32X2F32      : MFMA<Product<16, 1>,   0x44>;
def V_MFMA_F32_16X16X4F32      : MFMA<Product<4, 1>,    0x45>;
def V_MFMA_F32_32X32X4F16      : MFMA<Product<32, 2>,   0x48>;
def V_MFMA_F32_16X16X4F16      : MFMA<Product<16, 2>,   0x49>;
def V_MFMA_F32_4X4X4F16        : MFMA<Product<4, 2>,    0x4a>;
def V_MFMA_F32_32X32X8F16      : MFMA<Product<16, 2>,   0x4c>;
def V_MFMA_F32_16X16X16F16     : MFMA<Product<4, 2>,    0x4d>;
def V_MFMA_I32_32X32X4I8       : MFMA<Product<32, 1>,   0x50>;
def V_MFMA_I32_16X16X4I8       : MFMA<Product<16, 1>,   0x51>;
def V_MFMA_I32_4X4X4I8         : MFMA<Product<4, 1>,    0x52>;
def V_MFMA_I32_32X32X8I8       : MFMA<Product<16, 1>,   0x54, FromUntil<GFX908, GFX942>>;
def V_MFMA_I32_16X16X16I8      : MFMA<Product<4, 1>,    0x55, FromUntil<GFX908, GFX942>>;
def V_MFMA_F32_32X32X4BF16_1K  : MFMA<Product<32, 2>,   0x63, FromUntil<GFX90A, GFX942>>;
def V_MFMA_F32_16X16X4BF16_1K  : MFMA<Product<16, 2>,   0x64, FromUntil<GFX90A, GFX942>>;
def V_MFMA_F32_4X4X4BF16_1K    : MFMA<Product<4, 2>,    0x65, FromUntil<GFX90A, GFX942>>;
def V_MFMA_F32_32X32X8BF16_1K  : MFMA<Product<16, 2>,   0x66, FromUntil<GFX90A, GFX942>>;
def V_MFMA_F32_16X16X16BF16_1K : MFMA<Product<4, 2>,    0x67, FromUntil<GFX90A, GFX942>>;
def V_MFMA_F32_32X32X2BF16     : MFMA<Product<32, 1>,   0x68, FromUntil<GFX908, GFX942>>;
def V_MFMA_F32_16X16X2BF16     : MFMA<Product<16, 1>,   0x69, FromUntil<GFX908, GFX942>>;
def V_MFMA_F32_4X4X2BF16       : MFMA<Product<4, 1>,    0x6b, FromUntil<GFX908, GFX942>>;
def V_MFMA_F32_32X32X4BF16     : MFMA<Product<16, 1>,   0x6c, FromUntil<GFX908, GFX942>>;
def V_MFMA_F32_16X16X8BF16     : MFMA<Product<4, 1>,    0x6d, FromUntil<GFX908, GFX942>>;
def V_MFMA_F64_16X16X4F64      : MFMA<DoubleProduct<8>, 0x6e, From<GFX90A>>;
def V_MFMA_F64_4X4X4F64        : MFMA<DoubleProduct<2>, 0x6f, From<GFX90A>>;

// From gfx942. v_smfmac is sparse, and its B takes twice the registers of its A.
def V_MFMA_F32_16X16X8_XF32       : MFMA<Product<4, 2>,     0x3e, From<XF32>>;
def V_MFMA_F32_32X32X4_XF32       : MFMA<Product<16, 2>,    0x3f, From<XF32>>;
def V_MFMA_I32_32X32X16_I8        : MFMA<Product<16, 2>,    0x56, From<GFX942>>;
def V_MFMA_I32_16X16X32_I8        : MFMA<Product<4, 2>,     0x57, From<GFX942>>;
def V_MFMA_F32_32X32X4_2B_BF16    : MFMA<Product<32, 2>,    0x5d, From<GFX942>>;
def V_MFMA_F32_16X16X4_4B_BF16    : MFMA<Product<16, 2>,    0x5e, From<GFX942>>;
def V_MFMA_F32_4X4X4_16B_BF16     : MFMA<Product<4, 2>,     0x5f, From<GFX942>>;
def V_MFMA_F32_32X32X8_BF16       : MFMA<Product<16, 2>,    0x60, From<GFX942>>;
def V_MFMA_F32_16X16X16_BF16      : MFMA<Product<4, 2>,     0x61, From<GFX942>>;
def V_SMFMAC_F32_16X16X32_F16     : MFMA<SparseProduct<4>,  0x62, From<GFX942>>;
def V_SMFMAC_F32_32X32X16_F16     : MFMA<SparseProduct<16>, 0x64, From<GFX942>>;
def V_SMFMAC_F32_16X16X32_BF16    : MFMA<SparseProduct<4>,  0x66, From<GFX942>>;
def V_SMFMAC_F32_32X32X16_BF16    : MFMA<SparseProduct<16>, 0x68, From<GFX942>>;
def V_SMFMAC_I32_16X16X64_I8      : MFMA<SparseProduct<4>,  0x6a, From<GFX942>>;
def V_SMFMAC_I32_32X32X32_I8      : MFMA<SparseProduct<16>, 0x6c, From<GFX942>>;
def V_MFMA_F32_16X16X32_BF8_BF8   : MFMA<Product<4, 2>,     0x70, From<Float8>>;
def V_MFMA_F32_16X16X32_BF8_FP8   : MFMA<Product<4, 2>,     0x71, From<Float8>>;
def V_MFMA_F32_16X16X32_FP8_BF8   : MFMA<Product<4, 2>,     0x72, From<Float8>>;
def V_MFMA_F32_16X16X32_FP8_FP8   : MFMA<Product<4, 2>,     0x73, From<Float8>>;
def V_MFMA_F32_32X32X16_BF8_BF8   : MFMA<Product<16, 2>,    0x74, From<Float8>>;
def V_MFMA_F32_32X32X16_BF8_FP8   : MFMA<Product<16, 2>,    0x75, From<Float8>>;
def V_MFMA_F32_32X32X16_FP8_BF8   : MFMA<Product<16, 2>,    0x76, From<Float8>>;
def V_MFMA_F32_32X32X16_FP8_FP8   : MFMA<Product<16, 2>,    0x77, From<Float8>>;
def V_SMFMAC_F32_16X16X64_BF8_BF8 : MFMA<SparseProduct<4>,  0x78, From<Float8>>;
def V_SMFMAC_F32_16X16X64_BF8_FP8 : MFMA<SparseProduct<4>,  0x79, From<Float8>>;
def V_SMFMAC_F32_16X16X64_FP8_BF8 : MFMA<SparseProduct<4>,  0x7a, From<Float8>>;
def V_SMFMAC_F32_16X16X64_FP8_FP8 : MFMA<SparseProduct<4>,  0x7b, From<Float8>>;
def V_SMFMAC_F32_32X32X32_BF8_BF8 : MFMA<SparseProduct<16>, 0x7c, From<Float8>>;
def V_SMFMAC_F32_32X32X32_BF8_FP8 : MFMA<SparseProduct<16>, 0x7d, From<Float8>>;
def V_SMFMAC_F32_32X32X32_FP8_BF8 : MFMA<SparseProduct<16>, 0x7e, From<Float8>>;
def V_SMFMAC_F32_32X32X32_FP8_FP8 : MFMA<SparseProduct<16>, 0x7f, From<Float8>>;

// From gfx950.
def V_MFMA_F32_16X16X32_F16        : MFMA<Product<4, 4>,        0x54, From<GFX950>>;
def V_MFMA_F32_32X32X16_F16        : MFMA<Product<16, 4>,       0x55, From<GFX950>>;
def V_MFMA_F32_16X16X32_BF16       : MFMA<Product<4, 4>,        0x35, From<GFX950>>;
def V_MFMA_F32_32X32X16_BF16       : MFMA<Product<16, 4>,       0x37, From<GFX950>>;
def V_MFMA_I32_16X16X64_I8         : MFMA<Product<4, 4>,        0x36, From<GFX950>>;
def V_MFMA_I32_32X32X32_I8         : MFMA<Product<16, 4>,       0x38, From<GFX950>>;
def V_SMFMAC_F32_16X16X64_F16      : MFMA<SparseProduct<4, 4>,  0x5a, From<GFX950>>;
def V_SMFMAC_F32_32X32X32_F16      : MFMA<SparseProduct<16, 4>, 0x5b, From<GFX950>>;
def V_SMFMAC_F32_16X16X64_BF16     : MFMA<SparseProduct<4, 4>,  0x39, From<GFX950>>;
def V_SMFMAC_F32_32X32X32_BF16     : MFMA<SparseProduct<16, 4>, 0x46, From<GFX950>>;
def V_SMFMAC_I32_16X16X128_I8      : MFMA<SparseProduct<4, 4>,  0x3a, From<GFX950>>;
def V_SMFMAC_I32_32X32X64_I8       : MFMA<SparseProduct<16, 4>, 0x47, From<GFX950>>;
def V_SMFMAC_F32_16X16X128_BF8_BF8 : MFMA<SparseProduct<4, 4>,  0x3b, From<GFX950>>;
def V_SMFMAC_F32_16X16X128_BF8_FP8 : MFMA<SparseProduct<4, 4>,  0x3c, From<GFX950>>;
def V_SMFMAC_F32_16X16X128_FP8_BF8 : MFMA<SparseProduct<4, 4>,  0x3d, From<GFX950>>;
def V_SMFMAC_F32_16X16X128_FP8_FP8 : MFMA<SparseProduct<4, 4>,  0x43, From<GFX950>>;
def V_SMFMAC_F32_32X32X64_BF8_BF8  : MFMA<SparseProduct<16, 4>, 0x4b, From<GFX950>>;
def V_SMFMAC_F32_32X32X64_BF8_FP8  : MFMA<SparseProduct<16, 4>, 0x4e, From<GFX950>>;
def V_SMFMAC_F32_32X32X64_FP8_BF8  : MFMA<SparseProduct<16, 4>, 0x4f, From<GFX950>>;
def V_SMFMAC_F32_32X32X64_FP8_FP8  : MFMA<SparseProduct<16, 4>, 0x53, From<GFX950>>;

let Predicates = [GFX942] in {
  def : Renamed<"v_mfma_f32_32x32x1f32",    "v_mfma_f32_32x32x1_2b_f32">;
  def : Renamed<"v_mfma_f32_16x16x1f32",    "v_mfma_f32_16x16x1_4b_f32">;
  def : Renamed<"v_mfma_f32_4x4x1f32",      "v_mfma_f32_4x4x1_16b_f32">;
  def : Renamed<"v_mfma_f32_32x32x2f32",    "v_mfma_f32_32x32x2_f32">;
  def : Renamed<"v_mfma_f32_16x16x4f32",    "v_mfma_f32_16x16x4_f32">;
  def : Renamed<"v_mfma_f32_32x32x4f16",    "v_mfma_f32_32x32x4_2b_f16">;
  def : Renamed<"v_mfma_f32_16x16x4f16",    "v_mfma_f32_16x16x4_4b_f16">;
  def : Renamed<"v_mfma_f32_4x4x4f16",      "v_mfma_f32_4x4x4_16b_f16">;
  def : Renamed<"v_mfma_f32_32x32x8f16",    "v_mfma_f32_32x32x8_f16">;
  def : Renamed<"v_mfma_f32_16x16x16f16",   "v_mfma_f32_16x16x16_f16">;
  def : Renamed<"v_mfma_i32_32x32x4i8",     "v_mfma_i32_32x32x4_2b_i8">;
  def : Renamed<"v_mfma_i32_16x16x4i8",     "v_mfma_i32_16x16x4_4b_i8">;
  def : Renamed<"v_mfma_i32_4x4x4i8",       "v_mfma_i32_4x4x4_16b_i8">;
  def : Renamed<"v_mfma_f64_16x16x4f64",    "v_mfma_f64_16x16x4_f64">;
  def : Renamed<"v_mfma_f64_4x4x4f64",      "v_mfma_f64_4x4x4_4b_f64">;

  // Names in gfx90a's style, for what gfx942 has added or renumbered.
  foreach blocks = [["32x32x4", "_2b"], ["16x16x4", "_4b"], ["4x4x4", "_16b"], ["32x32x8", ""], ["16x16x16", ""]] in
    foreach ending = ["bf16", "bf16_1k"] in
      def : MnemonicAlias<"v_mfma_f32_" # blocks[0] # ending, "v_mfma_f32_" # blocks[0] # blocks[1] # "_bf16">;
}

// Most of the others from gfx942 on are also read with no underscores in or before their sources' types, as in
// v_smfmac_f32_16x16x64bf8fp8.
class RunTogether<string mnemonic, int shapeEnd = !find(mnemonic, "_", !find(mnemonic, "x"))>
    : MnemonicAlias<!substr(mnemonic, 0, shapeEnd) # !subst("_", "", !substr(mnemonic, shapeEnd)), mnemonic>;
foreach row = !instances<MFMA>("^V_SMFMAC|_XF32$|_I8$|_F16$|(16X16X32|32X32X16)_BF16$") in
  def : RunTogether<row.AsmString>, Requires<row.Predicates>;
