// VOP2: two sources. An opcode of three digits is VOP3's, where a generation has no 32-bit encoding.

def ClampOnGFX10  : Switch<"clamp">, Only<GFX10>;
def Saturating32  : Profile<B32, [B32, B32]>, Clamps;
def Saturating16  : Profile<B16, [B16, B16]>, Clamps, Selects<From<GFX10>>;
def Saturating64  : Profile<B64, [B64, B64]>, Clamps;
def Multiply64    : Profile<B64, [B64, B64]>, Unextended;
def GFX10OrTrue16 : AnyOf<[AllOf<[GFX10, Not<GFX11>]>, RealTrue16]>;
def Integer16     : Profile<B16, [B16, B16]>, Clamps<ClampOnGFX10>, Selects<From<GFX10OrTrue16>>;
def CarryOut      : Profile<B32, [B32, B32]>, Clamps, Carries;
def CarryThrough  : Profile<B32, [B32, B32, Mask]>, Clamps, Carries;
def Choice32      : Profile<B32, [F32, F32, Mask]>, Unmodified, IgnoresMode;
def ShiftBy64     : Profile<B64, [B32, B64]> { let NarrowBus = true; }
def Scale16       : Profile<F16, [F16, Exp16]>;
def ReadLane      : Profile<ScalarResult, [FromLane, Lane]>, OneEncoding;
def WriteLane     : Profile<B32, [Scalar32, Lane]>, OneEncoding { let Counted = OnBusBesideM0; }

// The result is also the addend.
class Accumulating<Type result, Type source> : Profile<result, [source, source]>, WithSdwa<Only<GFX8>> {
  let Accumulates = true;
  let PartResult = (ins DstWhole:$dst_sel, DstUnused:$dst_unused);
}
def MacF16    : Accumulating<F16, F16> { let Selected = ["a", "b", "d", "d"]; }
def MacF32    : Accumulating<F32, F32>;
def MacF64    : Accumulating<F64, F64>;
def MacLegacy : Accumulating<F32, F32>, Unextended;

// The compute line gives these a VOP3 encoding, and the graphics line does not.
def MacDotF16      : Accumulating<F32, PkF16>;
def MacDotBF16     : Accumulating<F32, PkBF16>;
def MacDotInteger  : Accumulating<B32, B32>, Clamps;
def MacPacked      : Profile<PkF16, [PkF16, PkF16]> { let Accumulates = true; }
def MacDotF16Short : Accumulating<F32, PkF16>, Unpromoted;
def MacDotShort    : Accumulating<B32, B32>, Unpromoted;
def MacPackedShort : Accumulating<PkF16, RepeatedF16>, Unpromoted, WithDpp<Only<GFX10>>;

// One of three sources is a literal.
class TimesLiteral<Type type, Type k> : Profile<type, [type, k, type]>, OneEncoding {
  let Names = ["src0", "k", "src1"];
}
class PlusLiteral<Type type, Type k> : Profile<type, [type, type, k]>, OneEncoding {
  let Names = ["src0", "src1", "k"];
}
def TimesK16 : TimesLiteral<F16, Constant16>;
def TimesK32 : TimesLiteral<F32, Constant32>;
def TimesK64 : TimesLiteral<F64BesideK, Constant64>;
def PlusK16  : PlusLiteral<F16, Constant16>;
def PlusK32  : PlusLiteral<F32, Constant32>;
def PlusK64  : PlusLiteral<F64BesideK, Constant64>;

// Integer arithmetic. The first six go by GFX10's names, as v_add_u32 has a carry on GFX8 and none on GFX9.
//                                          GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_ADD_CO_U32     : VOP2<CarryOut,     [ 0x25,  0x19,  0x19, 0x30f, 0x300, 0x300]>;
defm V_SUB_CO_U32     : VOP2<CarryOut,     [ 0x26,  0x1a,  0x1a, 0x310, 0x301, 0x301]>;
defm V_SUBREV_CO_U32  : VOP2<CarryOut,     [ 0x27,  0x1b,  0x1b, 0x319, 0x302, 0x302]>;
defm V_ADD_NC_U32     : VOP2<Saturating32, [_____, _____,  0x34,  0x25,  0x25,  0x25]>;
defm V_SUB_NC_U32     : VOP2<Saturating32, [_____, _____,  0x35,  0x26,  0x26,  0x26]>;
defm V_SUBREV_NC_U32  : VOP2<Saturating32, [_____, _____,  0x36,  0x27,  0x27,  0x27]>;
defm V_ADDC_U32       : VOP2<CarryThrough, [ 0x28,  0x1c,  0x1c,  0x28,  0x20,  0x20]>;
defm V_SUBB_U32       : VOP2<CarryThrough, [ 0x29,  0x1d,  0x1d,  0x29,  0x21,  0x21]>;
defm V_SUBBREV_U32    : VOP2<CarryThrough, [ 0x2a,  0x1e,  0x1e,  0x2a,  0x22,  0x22]>;
defm V_MUL_I32_I24    : VOP2<Saturating32, [ 0x09,  0x06,  0x06,  0x09,  0x09,  0x09]>;
defm V_MUL_U32_U24    : VOP2<Saturating32, [ 0x0b,  0x08,  0x08,  0x0b,  0x0b,  0x0b]>;
defm V_MUL_HI_I32_I24 : VOP2<B32_B32_B32,  [ 0x0a,  0x07,  0x07,  0x0a,  0x0a,  0x0a]>;
defm V_MUL_HI_U32_U24 : VOP2<B32_B32_B32,  [ 0x0c,  0x09,  0x09,  0x0c,  0x0c,  0x0c]>;
defm V_MIN_I32        : VOP2<B32_B32_B32,  [ 0x11,  0x0c,  0x0c,  0x11,  0x11,  0x11]>;
defm V_MAX_I32        : VOP2<B32_B32_B32,  [ 0x12,  0x0d,  0x0d,  0x12,  0x12,  0x12]>;
defm V_MIN_U32        : VOP2<B32_B32_B32,  [ 0x13,  0x0e,  0x0e,  0x13,  0x13,  0x13]>;
defm V_MAX_U32        : VOP2<B32_B32_B32,  [ 0x14,  0x0f,  0x0f,  0x14,  0x14,  0x14]>;
defm V_ADD_U16        : VOP2<Saturating16, [_____,  0x26,  0x26, 0x303, 0x303, 0x303]>;
defm V_SUB_U16        : VOP2<Saturating16, [_____,  0x27,  0x27, 0x304, 0x304, 0x304]>;
defm V_SUBREV_U16     : VOP2<Saturating16, [_____,  0x28,  0x28, _____, _____, _____]>;
defm V_MUL_LO_U16     : VOP2<Integer16,    [_____,  0x29,  0x29, 0x305, 0x305, 0x305]>;
defm V_MIN_I16        : VOP2<Integer16,    [_____,  0x32,  0x32, 0x30c, 0x30c, 0x30c]>;
defm V_MAX_I16        : VOP2<Integer16,    [_____,  0x30,  0x30, 0x30a, 0x30a, 0x30a]>;
defm V_MIN_U16        : VOP2<Integer16,    [_____,  0x31,  0x31, 0x30b, 0x30b, 0x30b]>;
defm V_MAX_U16        : VOP2<Integer16,    [_____,  0x2f,  0x2f, 0x309, 0x309, 0x309]>;
defm V_ADD_NC_U64     : VOP2<Saturating64, [_____, _____, _____, _____, _____,  0x28], From<GFX12_5>>;
defm V_SUB_NC_U64     : VOP2<Saturating64, [_____, _____, _____, _____, _____,  0x29], From<GFX12_5>>;
defm V_MUL_U64        : VOP2<Multiply64,   [_____, _____, _____, _____, _____,  0x2a], From<GFX12_5>>;

// Selection, logic and shifts.
//                                           GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_CNDMASK_B32      : VOP2<Choice32,    [ 0x00,  0x00,  0x00,  0x01,  0x01,  0x01]>;
defm V_READLANE_B32     : VOP2<ReadLane,    [ 0x01, 0x289, 0x289, 0x360, 0x360, 0x360]>;
defm V_WRITELANE_B32    : VOP2<WriteLane,   [ 0x02, 0x28a, 0x28a, 0x361, 0x361, 0x361]>, Does<[UsesVdst]>;
defm V_AND_B32          : VOP2<B32_B32_B32, [ 0x1b,  0x13,  0x13,  0x1b,  0x1b,  0x1b]>;
defm V_OR_B32           : VOP2<B32_B32_B32, [ 0x1c,  0x14,  0x14,  0x1c,  0x1c,  0x1c]>;
defm V_XOR_B32          : VOP2<B32_B32_B32, [ 0x1d,  0x15,  0x15,  0x1d,  0x1d,  0x1d]>;
defm V_XNOR_B32         : VOP2<B32_B32_B32, [_____, _____,  0x3d,  0x1e,  0x1e,  0x1e], From<Fused>>;
defm V_BFM_B32          : VOP2<B32_B32_B32, [ 0x1e, 0x293, 0x293, 0x363, 0x31d, 0x31d]>;
defm V_BCNT_U32_B32     : VOP2<B32_B32_B32, [ 0x22, 0x28b, 0x28b, 0x364, 0x31e, 0x31e]>;
defm V_MBCNT_LO_U32_B32 : VOP2<B32_B32_B32, [ 0x23, 0x28c, 0x28c, 0x365, 0x31f, 0x31f]>;
defm V_MBCNT_HI_U32_B32 : VOP2<B32_B32_B32, [ 0x24, 0x28d, 0x28d, 0x366, 0x320, 0x320]>;
defm V_LSHL_B32         : VOP2<B32_B32_B32, [ 0x19, _____, _____, _____, _____, _____]>;
defm V_LSHR_B32         : VOP2<B32_B32_B32, [ 0x15, _____, _____, _____, _____, _____]>;
defm V_ASHR_I32         : VOP2<B32_B32_B32, [ 0x17, _____, _____, _____, _____, _____]>;
defm V_LSHLREV_B32      : VOP2<B32_B32_B32, [ 0x1a,  0x12,  0x12,  0x1a,  0x18,  0x18]>;
defm V_LSHRREV_B32      : VOP2<B32_B32_B32, [ 0x16,  0x10,  0x10,  0x16,  0x19,  0x19]>;
defm V_ASHRREV_I32      : VOP2<B32_B32_B32, [ 0x18,  0x11,  0x11,  0x18,  0x1a,  0x1a]>;
defm V_LSHLREV_B16      : VOP2<Integer16,   [_____,  0x2a,  0x2a, 0x314, 0x338, 0x338]>;
defm V_LSHRREV_B16      : VOP2<Integer16,   [_____,  0x2b,  0x2b, 0x307, 0x339, 0x339]>;
defm V_ASHRREV_I16      : VOP2<Integer16,   [_____,  0x2c,  0x2c, 0x308, 0x33a, 0x33a]>;
defm V_LSHLREV_B64      : VOP2<ShiftBy64,   [_____, 0x28f, 0x28f, 0x2ff, 0x33c,  0x1f]>;

// Half precision.
//                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_ADD_F16    : VOP2<F16_F16_F16, [____, 0x1f, 0x1f, 0x32, 0x32, 0x32]>;
defm V_SUB_F16    : VOP2<F16_F16_F16, [____, 0x20, 0x20, 0x33, 0x33, 0x33]>;
defm V_SUBREV_F16 : VOP2<F16_F16_F16, [____, 0x21, 0x21, 0x34, 0x34, 0x34]>;
defm V_MUL_F16    : VOP2<F16_F16_F16, [____, 0x22, 0x22, 0x35, 0x35, 0x35]>;
defm V_MIN_F16    : VOP2<F16_F16_F16, [____, 0x2e, 0x2e, 0x3a, 0x3a, 0x30]>;
defm V_MAX_F16    : VOP2<F16_F16_F16, [____, 0x2d, 0x2d, 0x39, 0x39, 0x31]>;
defm V_LDEXP_F16  : VOP2<Scale16,     [____, 0x33, 0x33, 0x3b, 0x3b, 0x3b]>;
defm V_MAC_F16    : VOP2<MacF16,      [____, 0x23, 0x23, ____, ____, ____]>;
defm V_MADMK_F16  : VOP2<TimesK16,    [____, 0x24, 0x24, ____, ____, ____]>;
defm V_MADAK_F16  : VOP2<PlusK16,     [____, 0x25, 0x25, ____, ____, ____]>;
defm V_FMAC_F16   : VOP2<MacF16,      [____, ____, ____, 0x36, 0x36, 0x36]>;
defm V_FMAMK_F16  : VOP2<TimesK16,    [____, ____, ____, 0x37, 0x37, 0x37]>;
defm V_FMAAK_F16  : VOP2<PlusK16,     [____, ____, ____, 0x38, 0x38, 0x38]>;

// Single precision.
//                                          GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_ADD_F32         : VOP2<F32_F32_F32, [ 0x03,  0x01,  0x01,  0x03,  0x03,  0x03]>;
defm V_SUB_F32         : VOP2<F32_F32_F32, [ 0x04,  0x02,  0x02,  0x04,  0x04,  0x04]>;
defm V_SUBREV_F32      : VOP2<F32_F32_F32, [ 0x05,  0x03,  0x03,  0x05,  0x05,  0x05]>;
defm V_MUL_F32         : VOP2<F32_F32_F32, [ 0x08,  0x05,  0x05,  0x08,  0x08,  0x08]>;
defm V_MIN_F32         : VOP2<F32_F32_F32, [ 0x0f,  0x0a,  0x0a,  0x0f,  0x0f,  0x15]>;
defm V_MAX_F32         : VOP2<F32_F32_F32, [ 0x10,  0x0b,  0x0b,  0x10,  0x10,  0x16]>;
defm V_MIN_LEGACY_F32  : VOP2<F32_F32_F32, [ 0x0d, _____, _____, _____, _____, _____]>;
defm V_MAX_LEGACY_F32  : VOP2<F32_F32_F32, [ 0x0e, _____, _____, _____, _____, _____]>;
defm V_MUL_LEGACY_F32  : VOP2<F32_F32_F32, [ 0x07,  0x04,  0x04,  0x07,  0x07,  0x07], Before<GFX90A>>;
defm V_LDEXP_F32       : VOP2<F32_F32_B32, [ 0x2b, 0x288, 0x288, 0x362, 0x31c, 0x31c]>;
defm V_MAC_F32         : VOP2<MacF32,      [ 0x1f,  0x16,  0x16,  0x1f, _____, _____], From<Unfused>>;
defm V_MAC_LEGACY_F32  : VOP2<MacLegacy,   [ 0x06, _____, _____,  0x06, _____, _____], Before<GFX10_3>>;
defm V_MADMK_F32       : VOP2<TimesK32,    [ 0x20,  0x17,  0x17,  0x20, _____, _____], From<Unfused>>;
defm V_MADAK_F32       : VOP2<PlusK32,     [ 0x21,  0x18,  0x18,  0x21, _____, _____], From<Unfused>>;
defm V_FMAC_F32        : VOP2<MacF32,      [_____, _____,  0x3b,  0x2b,  0x2b,  0x2b], From<Fused>>;
defm V_FMAC_LEGACY_F32 : VOP2<MacLegacy,   [_____, _____, _____,  0x06,  0x06, _____], From<GFX10_3>>;
defm V_FMAMK_F32       : VOP2<TimesK32,    [_____, _____,  0x17,  0x2c,  0x2c,  0x2c], From<GFX942OrRDNA>>;
defm V_FMAAK_F32       : VOP2<PlusK32,     [_____, _____,  0x18,  0x2d,  0x2d,  0x2d], From<GFX942OrRDNA>>;

// Double precision.
//                                    GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_ADD_F64   : VOP2<F64_F64_F64, [0x164, 0x280, 0x280, 0x164, 0x327,  0x02]>;
defm V_MUL_F64   : VOP2<F64_F64_F64, [0x165, 0x281, 0x281, 0x165, 0x328,  0x06]>;
defm V_MIN_F64   : VOP2<F64_F64_F64, [0x166, 0x282, 0x282, 0x166, 0x329,  0x0d]>;
defm V_MAX_F64   : VOP2<F64_F64_F64, [0x167, 0x283, 0x283, 0x167, 0x32a,  0x0e]>;
defm V_FMAC_F64  : VOP2<MacF64,      [_____, _____,  0x04, _____, _____,  0x17], From<GFX90AOr12_5>>;
defm V_FMAMK_F64 : VOP2<TimesK64,    [_____, _____, _____, _____, _____,  0x23], From<GFX12_5>>;
defm V_FMAAK_F64 : VOP2<PlusK64,     [_____, _____, _____, _____, _____,  0x24], From<GFX12_5>>;

// Packing.
//                                             GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_CVT_PK_U16_U32     : VOP2<B32_B32_B32, [ 0x30, 0x297, 0x297, 0x36a, 0x323, 0x323]>;
defm V_CVT_PK_I16_I32     : VOP2<B32_B32_B32, [ 0x31, 0x298, 0x298, 0x36b, 0x324, 0x324]>;
defm V_CVT_PKACCUM_U8_F32 : VOP2<B32_F32_B32, [ 0x2c, 0x1f0, 0x1f0, _____, _____, _____]>, Does<[UsesVdst]>;
defm V_CVT_PKNORM_I16_F32 : VOP2<B32_F32_F32, [ 0x2d, 0x294, 0x294, 0x368, 0x321, 0x321]>;
defm V_CVT_PKNORM_U16_F32 : VOP2<B32_F32_F32, [ 0x2e, 0x295, 0x295, 0x369, 0x322, 0x322]>;
defm V_CVT_PKRTZ_F16_F32  : VOP2<F32_F32_F32, [ 0x2f, 0x296, 0x296,  0x2f,  0x2f,  0x2f]>;

// Packed sources. Only the compute line has VOP3 for these, so a name in both lines has a row for each.
//                                            GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_DOT2C_F32_F16  : VOP2<MacDotF16,      [____, ____, 0x37, ____, ____, ____], From<GFX908>>;
defm V_DOT2C_F32_F16  : VOP2<MacDotF16Short, [____, ____, ____, 0x02, 0x02, ____], From<DotProducts>>;
defm V_DOT2C_F32_BF16 : VOP2<MacDotBF16,     [____, ____, 0x16, ____, ____, ____], From<GFX950>>;
defm V_DOT2C_I32_I16  : VOP2<MacDotInteger,  [____, ____, 0x38, ____, ____, ____], From<GFX908>>;
defm V_DOT4C_I32_I8   : VOP2<MacDotInteger,  [____, ____, 0x39, ____, ____, ____], From<GFX908>>;
defm V_DOT4C_I32_I8   : VOP2<MacDotShort,    [____, ____, ____, 0x0d, ____, ____], From<DotProducts>>;
defm V_DOT8C_I32_I4   : VOP2<MacDotInteger,  [____, ____, 0x3a, ____, ____, ____], From<GFX908>>;
defm V_PK_FMAC_F16    : VOP2<MacPacked,      [____, ____, 0x3c, ____, ____, ____], From<GFX908>>;
defm V_PK_FMAC_F16    : VOP2<MacPackedShort, [____, ____, ____, 0x3c, 0x3c, 0x3c]>;

// A word of zeros raises an exception.
def Illegal : Profile<NoResult, []>, OneEncoding;
defm V_ILLEGAL : VOP2<Illegal, [____, ____, ____, 0x00, 0x00, 0x00]>;

let Predicates = UpTo<GFX7>.Predicates in {
  def : Renamed<"v_add_co_u32",    "v_add_i32">;
  def : Renamed<"v_sub_co_u32",    "v_sub_i32">;
  def : Renamed<"v_subrev_co_u32", "v_subrev_i32">;
}
let Predicates = Only<GFX8>.Predicates in {
  def : Renamed<"v_add_co_u32",    "v_add_u32">;
  def : Renamed<"v_sub_co_u32",    "v_sub_u32">;
  def : Renamed<"v_subrev_co_u32", "v_subrev_u32">;
}
let Predicates = Only<GFX9>.Predicates in {
  def : Renamed<"v_add_nc_u32",    "v_add_u32">;
  def : Renamed<"v_sub_nc_u32",    "v_sub_u32">;
  def : Renamed<"v_subrev_nc_u32", "v_subrev_u32">;
}
let Predicates = [GFX9] in {
  def : Renamed<"v_addc_u32",    "v_addc_co_u32">;
  def : Renamed<"v_subb_u32",    "v_subb_co_u32">;
  def : Renamed<"v_subbrev_u32", "v_subbrev_co_u32">;
}
let Predicates = [GFX10] in {
  def : Renamed<"v_addc_co_u32",    "v_add_co_ci_u32">;
  def : Renamed<"v_subb_co_u32",    "v_sub_co_ci_u32">;
  def : Renamed<"v_subbrev_co_u32", "v_subrev_co_ci_u32">;
  def : Renamed<"v_add_u16",        "v_add_nc_u16">;
  def : Renamed<"v_sub_u16",        "v_sub_nc_u16">;
}
let Predicates = [GFX11] in {
  def : Renamed<"v_mul_legacy_f32",     "v_mul_dx9_zero_f32">;
  def : Renamed<"v_fmac_legacy_f32",    "v_fmac_dx9_zero_f32">;
  def : Renamed<"v_dot2c_f32_f16",      "v_dot2acc_f32_f16">;
  def : Renamed<"v_cvt_pkrtz_f16_f32",  "v_cvt_pk_rtz_f16_f32">;
  def : Renamed<"v_cvt_pknorm_i16_f32", "v_cvt_pk_norm_i16_f32">;
  def : Renamed<"v_cvt_pknorm_u16_f32", "v_cvt_pk_norm_u16_f32">;
}
let Predicates = [GFX12] in {
  def : Renamed<"v_min_f16", "v_min_num_f16">;
  def : Renamed<"v_max_f16", "v_max_num_f16">;
  def : Renamed<"v_min_f32", "v_min_num_f32">;
  def : Renamed<"v_max_f32", "v_max_num_f32">;
  def : Renamed<"v_min_f64", "v_min_num_f64">;
  def : Renamed<"v_max_f64", "v_max_num_f64">;
}
let Predicates = [GFX11] in {
  def : MnemonicAlias<"v_add_u32",    "v_add_nc_u32">;
  def : MnemonicAlias<"v_sub_u32",    "v_sub_nc_u32">;
  def : MnemonicAlias<"v_subrev_u32", "v_subrev_nc_u32">;
}
