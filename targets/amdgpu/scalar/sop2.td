// SOP2: scalar arithmetic and logic with two sources.

class SOP2Format<bits<7> op> : Format<"SOP2", 32>, Suffixed<"_e32"> {
  bits<8> src0;  bits<8> src1;  bits<7> sdst;

  let Inst<7-0>   = src0;
  let Inst<15-8>  = src1;
  let Inst<22-16> = sdst;
  let Inst<29-23> = op;
  let Inst<31-30> = 0b10;
  let Defaults = (ins 0:$sdst);
}

multiclass SOP2<Signature signature, list<int> opcodes, Requires where = Always> {
  def "" : TableRow<NAME, signature, where>;
  foreach column = Filled<opcodes>.Columns in
    def NAME # column.Suffix : SOP2Format<opcodes[column.Index]>, Cell<NAME, column>;
}

class Binary<Operand result, Operand first, Operand second>
    : Signature<" $sdst, $src0, $src1", (outs result:$sdst), (ins first:$src0, second:$src1)>;
class TwoSources<Operand first, Operand second> : Signature<" $src0, $src1", (outs), (ins first:$src0, second:$src1)>;

def Binary32  : Binary<SReg32, SSrc32, SSrc32>;
def Binary64  : Binary<SReg64, SSrc64, SSrc64>;
def BinaryF16 : Binary<SReg32, SSrcF16, SSrcF16>;
def Shift64   : Binary<SReg64, SSrc64, SSrc32>;
def Mask64    : Binary<SReg64, SSrc32, SSrc32>;
def Fork      : TwoSources<SInline64, SInline64>;
def Restore   : TwoSources<SSrc64, SSrc32>;
def AddK      : Signature<" $sdst, $src0, $src1, $k", (outs SReg32:$sdst), (ins SSrc32:$src0, SSrc32:$src1, K32:$k)>;
def MultiplyK : Signature<" $sdst, $src0, $k, $src1", (outs SReg32:$sdst), (ins SSrc32:$src0, K32:$k, SSrc32:$src1)>;

def Forks : EffectSet<[MayJump, UsesExec, SetsExec]>;

// Integer arithmetic.
//                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_ADD_U32       : SOP2<Binary32, [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>, Does<[SetsScc]>;
defm S_SUB_U32       : SOP2<Binary32, [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>, Does<[SetsScc]>;
defm S_ADD_I32       : SOP2<Binary32, [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>, Does<[SetsScc]>;
defm S_SUB_I32       : SOP2<Binary32, [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>, Does<[SetsScc]>;
defm S_ADDC_U32      : SOP2<Binary32, [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>, Does<[UsesScc, SetsScc]>;
defm S_SUBB_U32      : SOP2<Binary32, [0x05, 0x05, 0x05, 0x05, 0x05, 0x05]>, Does<[UsesScc, SetsScc]>;
defm S_ABSDIFF_I32   : SOP2<Binary32, [0x2c, 0x2a, 0x2a, 0x2c, 0x06, 0x06]>, Does<[SetsScc]>;
defm S_MIN_I32       : SOP2<Binary32, [0x06, 0x06, 0x06, 0x06, 0x12, 0x12]>, Does<[SetsScc]>;
defm S_MIN_U32       : SOP2<Binary32, [0x07, 0x07, 0x07, 0x07, 0x13, 0x13]>, Does<[SetsScc]>;
defm S_MAX_I32       : SOP2<Binary32, [0x08, 0x08, 0x08, 0x08, 0x14, 0x14]>, Does<[SetsScc]>;
defm S_MAX_U32       : SOP2<Binary32, [0x09, 0x09, 0x09, 0x09, 0x15, 0x15]>, Does<[SetsScc]>;
defm S_MUL_I32       : SOP2<Binary32, [0x26, 0x24, 0x24, 0x26, 0x2c, 0x2c]>;
defm S_MUL_HI_U32    : SOP2<Binary32, [____, ____, 0x2c, 0x35, 0x2d, 0x2d]>;
defm S_MUL_HI_I32    : SOP2<Binary32, [____, ____, 0x2d, 0x36, 0x2e, 0x2e]>;
defm S_LSHL1_ADD_U32 : SOP2<Binary32, [____, ____, 0x2e, 0x2e, 0x0e, 0x0e]>, Does<[SetsScc]>;
defm S_LSHL2_ADD_U32 : SOP2<Binary32, [____, ____, 0x2f, 0x2f, 0x0f, 0x0f]>, Does<[SetsScc]>;
defm S_LSHL3_ADD_U32 : SOP2<Binary32, [____, ____, 0x30, 0x30, 0x10, 0x10]>, Does<[SetsScc]>;
defm S_LSHL4_ADD_U32 : SOP2<Binary32, [____, ____, 0x31, 0x31, 0x11, 0x11]>, Does<[SetsScc]>;
defm S_ADD_U64       : SOP2<Binary64, [____, ____, ____, ____, ____, 0x53]>;
defm S_SUB_U64       : SOP2<Binary64, [____, ____, ____, ____, ____, 0x54]>;
defm S_MUL_U64       : SOP2<Binary64, [____, ____, ____, ____, ____, 0x55]>;

// Selection and logic.
//                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_CSELECT_B32 : SOP2<Binary32, [0x0a, 0x0a, 0x0a, 0x0a, 0x30, 0x30]>, Does<[UsesScc]>;
defm S_CSELECT_B64 : SOP2<Binary64, [0x0b, 0x0b, 0x0b, 0x0b, 0x31, 0x31]>, Does<[UsesScc]>;
defm S_AND_B32     : SOP2<Binary32, [0x0e, 0x0c, 0x0c, 0x0e, 0x16, 0x16]>, Does<[SetsScc]>;
defm S_AND_B64     : SOP2<Binary64, [0x0f, 0x0d, 0x0d, 0x0f, 0x17, 0x17]>, Does<[SetsScc]>;
defm S_OR_B32      : SOP2<Binary32, [0x10, 0x0e, 0x0e, 0x10, 0x18, 0x18]>, Does<[SetsScc]>;
defm S_OR_B64      : SOP2<Binary64, [0x11, 0x0f, 0x0f, 0x11, 0x19, 0x19]>, Does<[SetsScc]>;
defm S_XOR_B32     : SOP2<Binary32, [0x12, 0x10, 0x10, 0x12, 0x1a, 0x1a]>, Does<[SetsScc]>;
defm S_XOR_B64     : SOP2<Binary64, [0x13, 0x11, 0x11, 0x13, 0x1b, 0x1b]>, Does<[SetsScc]>;
defm S_ANDN2_B32   : SOP2<Binary32, [0x14, 0x12, 0x12, 0x14, 0x22, 0x22]>, Does<[SetsScc]>;
defm S_ANDN2_B64   : SOP2<Binary64, [0x15, 0x13, 0x13, 0x15, 0x23, 0x23]>, Does<[SetsScc]>;
defm S_ORN2_B32    : SOP2<Binary32, [0x16, 0x14, 0x14, 0x16, 0x24, 0x24]>, Does<[SetsScc]>;
defm S_ORN2_B64    : SOP2<Binary64, [0x17, 0x15, 0x15, 0x17, 0x25, 0x25]>, Does<[SetsScc]>;
defm S_NAND_B32    : SOP2<Binary32, [0x18, 0x16, 0x16, 0x18, 0x1c, 0x1c]>, Does<[SetsScc]>;
defm S_NAND_B64    : SOP2<Binary64, [0x19, 0x17, 0x17, 0x19, 0x1d, 0x1d]>, Does<[SetsScc]>;
defm S_NOR_B32     : SOP2<Binary32, [0x1a, 0x18, 0x18, 0x1a, 0x1e, 0x1e]>, Does<[SetsScc]>;
defm S_NOR_B64     : SOP2<Binary64, [0x1b, 0x19, 0x19, 0x1b, 0x1f, 0x1f]>, Does<[SetsScc]>;
defm S_XNOR_B32    : SOP2<Binary32, [0x1c, 0x1a, 0x1a, 0x1c, 0x20, 0x20]>, Does<[SetsScc]>;
defm S_XNOR_B64    : SOP2<Binary64, [0x1d, 0x1b, 0x1b, 0x1d, 0x21, 0x21]>, Does<[SetsScc]>;

// Shifts and bit fields.
//                                       GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_LSHL_B32        : SOP2<Binary32, [0x1e, 0x1c, 0x1c, 0x1e, 0x08, 0x08]>, Does<[SetsScc]>;
defm S_LSHL_B64        : SOP2<Shift64,  [0x1f, 0x1d, 0x1d, 0x1f, 0x09, 0x09]>, Does<[SetsScc]>;
defm S_LSHR_B32        : SOP2<Binary32, [0x20, 0x1e, 0x1e, 0x20, 0x0a, 0x0a]>, Does<[SetsScc]>;
defm S_LSHR_B64        : SOP2<Shift64,  [0x21, 0x1f, 0x1f, 0x21, 0x0b, 0x0b]>, Does<[SetsScc]>;
defm S_ASHR_I32        : SOP2<Binary32, [0x22, 0x20, 0x20, 0x22, 0x0c, 0x0c]>, Does<[SetsScc]>;
defm S_ASHR_I64        : SOP2<Shift64,  [0x23, 0x21, 0x21, 0x23, 0x0d, 0x0d]>, Does<[SetsScc]>;
defm S_BFM_B32         : SOP2<Binary32, [0x24, 0x22, 0x22, 0x24, 0x2a, 0x2a]>;
defm S_BFM_B64         : SOP2<Mask64,   [0x25, 0x23, 0x23, 0x25, 0x2b, 0x2b]>;
defm S_BFE_U32         : SOP2<Binary32, [0x27, 0x25, 0x25, 0x27, 0x26, 0x26]>, Does<[SetsScc]>;
defm S_BFE_I32         : SOP2<Binary32, [0x28, 0x26, 0x26, 0x28, 0x27, 0x27]>, Does<[SetsScc]>;
defm S_BFE_U64         : SOP2<Shift64,  [0x29, 0x27, 0x27, 0x29, 0x28, 0x28]>, Does<[SetsScc]>;
defm S_BFE_I64         : SOP2<Shift64,  [0x2a, 0x28, 0x28, 0x2a, 0x29, 0x29]>, Does<[SetsScc]>;
defm S_PACK_LL_B32_B16 : SOP2<Binary32, [____, ____, 0x32, 0x32, 0x32, 0x32]>;
defm S_PACK_LH_B32_B16 : SOP2<Binary32, [____, ____, 0x33, 0x33, 0x33, 0x33]>;
defm S_PACK_HH_B32_B16 : SOP2<Binary32, [____, ____, 0x34, 0x34, 0x34, 0x34]>;
defm S_PACK_HL_B32_B16 : SOP2<Binary32, [____, ____, ____, ____, 0x35, 0x35]>;

// Control flow.
//                                      GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_CBRANCH_G_FORK  : SOP2<Fork,    [0x2b, 0x29, 0x29, ____, ____, ____]>, Does<[Forks]>;
defm S_RFE_RESTORE_B64 : SOP2<Restore, [____, 0x2b, 0x2b, ____, ____, ____]>, Does<[Returns]>;

// Floating point.
//                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_ADD_F32            : SOP2<Binary32,  [____, ____, ____, ____, 0x40, 0x40], From<GFX11_5>>, Does<[UsesMode]>;
defm S_SUB_F32            : SOP2<Binary32,  [____, ____, ____, ____, 0x41, 0x41], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MIN_F32            : SOP2<Binary32,  [____, ____, ____, ____, 0x42, 0x42], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MAX_F32            : SOP2<Binary32,  [____, ____, ____, ____, 0x43, 0x43], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MUL_F32            : SOP2<Binary32,  [____, ____, ____, ____, 0x44, 0x44], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FMAAK_F32          : SOP2<AddK,      [____, ____, ____, ____, 0x45, 0x45], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FMAMK_F32          : SOP2<MultiplyK, [____, ____, ____, ____, 0x46, 0x46], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FMAC_F32           : SOP2<Binary32,  [____, ____, ____, ____, 0x47, 0x47], From<GFX11_5>>, Does<[UsesMode, UsesSdst]>;
defm S_CVT_PK_RTZ_F16_F32 : SOP2<Binary32,  [____, ____, ____, ____, 0x48, 0x48], From<GFX11_5>>, Does<[UsesMode]>;
defm S_ADD_F16            : SOP2<BinaryF16, [____, ____, ____, ____, 0x49, 0x49], From<GFX11_5>>, Does<[UsesMode]>;
defm S_SUB_F16            : SOP2<BinaryF16, [____, ____, ____, ____, 0x4a, 0x4a], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MIN_F16            : SOP2<BinaryF16, [____, ____, ____, ____, 0x4b, 0x4b], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MAX_F16            : SOP2<BinaryF16, [____, ____, ____, ____, 0x4c, 0x4c], From<GFX11_5>>, Does<[UsesMode]>;
defm S_MUL_F16            : SOP2<BinaryF16, [____, ____, ____, ____, 0x4d, 0x4d], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FMAC_F16           : SOP2<BinaryF16, [____, ____, ____, ____, 0x4e, 0x4e], From<GFX11_5>>, Does<[UsesMode, UsesSdst]>;
defm S_MINIMUM_F32        : SOP2<Binary32,  [____, ____, ____, ____, ____, 0x4f]>, Does<[UsesMode]>;
defm S_MAXIMUM_F32        : SOP2<Binary32,  [____, ____, ____, ____, ____, 0x50]>, Does<[UsesMode]>;
defm S_MINIMUM_F16        : SOP2<BinaryF16, [____, ____, ____, ____, ____, 0x51]>, Does<[UsesMode]>;
defm S_MAXIMUM_F16        : SOP2<BinaryF16, [____, ____, ____, ____, ____, 0x52]>, Does<[UsesMode]>;

let Predicates = [GFX11] in {
  def : Renamed<"s_andn2_b32", "s_and_not1_b32">;
  def : Renamed<"s_andn2_b64", "s_and_not1_b64">;
  def : Renamed<"s_orn2_b32",  "s_or_not1_b32">;
  def : Renamed<"s_orn2_b64",  "s_or_not1_b64">;
}
let Predicates = [GFX12] in {
  def : Renamed<"s_add_u32",  "s_add_co_u32">;
  def : Renamed<"s_sub_u32",  "s_sub_co_u32">;
  def : Renamed<"s_add_i32",  "s_add_co_i32">;
  def : Renamed<"s_sub_i32",  "s_sub_co_i32">;
  def : Renamed<"s_addc_u32", "s_add_co_ci_u32">;
  def : Renamed<"s_subb_u32", "s_sub_co_ci_u32">;
  def : Renamed<"s_add_u64",  "s_add_nc_u64">;
  def : Renamed<"s_sub_u64",  "s_sub_nc_u64">;
  def : Renamed<"s_min_f32",  "s_min_num_f32">;
  def : Renamed<"s_max_f32",  "s_max_num_f32">;
  def : Renamed<"s_min_f16",  "s_min_num_f16">;
  def : Renamed<"s_max_f16",  "s_max_num_f16">;
}
