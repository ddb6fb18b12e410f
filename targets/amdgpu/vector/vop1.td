// VOP1: one source. VOP3 has each of these too, unless its profile says otherwise.

def ClampUpToGFX9 : Switch<"clamp">, UpTo<GFX9>;
def OmodUpToGFX9  : Optional<Factors>, UpTo<GFX9>;

def Nothing      : Profile<NoResult, []>, Unextended { let Printed = false; }
def NothingMoved : Profile<NoResult, []>, WithDpp<UpTo<GFX10>> { let Printed = false; }
def ToInteger16  : Profile<B16, [F16]>, Scales;
def ToInteger32  : Profile<B32, [F32]>, Scales;
def FromDouble   : Profile<B32, [F64]>, Scales;
def WidensMoved  : AnyOf<[Not<GFX10>, DoubleDpp]>;
def WidenB32     : Profile<F64, [B32]>, WithDpp<From<WidensMoved>>;
def WidenF32     : Profile<F64, [F32]>, WithDpp<From<WidensMoved>>;
def WidenBF16    : Profile<F32, [BF16]>, Clamps<ClampUpToGFX9>, Selects<From<GFX10>> { let Scaling = OmodUpToGFX9; }
def BF16_BF16    : Profile<BF16, [BF16]>, Unmodified;
def SlowF64      : Profile<F64, [F64]>, WithDpp<FromUntil<GFX90A, GFX10>>;
def FirstLane    : Profile<ScalarResult, [FromLane]>, OneEncoding;
def Exchange32   : Profile<B32, [Vector32]>, OneEncoding;
def Exchange16   : Profile<B16, [Vector16]>, OneEncoding;
def AccToAcc     : Profile<Acc32, [Acc32]>, OneEncoding;

// m0 is added to a register's number.
class Indexed<Type source> : Profile<B32, [source]>, WithSdwa<From<GFX10>>, WithDpp<From<GFX10>>, AlsoReads<ReadM0>;
def IndexedResult : Indexed<B32>;
def IndexedSource : Indexed<Vector32>;

// An 8-bit float is picked from its register by SDWA on gfx942, and by op_sel's bits on GFX12.
def SourceByte : Optional<ByteSel<false>>, From<GFX12>;
class FromFloat8<Type result, Type source> : Profile<result, [source]>, Clamps<ClampUpToGFX9>, WithSdwa<Always> {
  let Scaling = OmodUpToGFX9;
  let PartResult = (ins 6:$dst_sel);
}
def FromOneFloat8 : FromFloat8<F32, B32>, SelectsBy<SourceByte>;
def ClampAsE5M3   : Switch<"clamp">, From<AnyOf<[Not<GFX10>, GFX12_5]>>;  // On GFX12.5 it picks that format.
def FromOneFP8    : FromFloat8<F32, B32>, SelectsBy<SourceByte> { let Clamping = ClampAsE5M3; }
def FromTwoFloat8 : FromFloat8<F64, TwoFloat8>, SelectsBy<OpSel<["a", "d"], From<GFX12>>>, WithDpp<UpTo<GFX9>>;

def HalfAndSourceByte : SharedSelection<OpSel<["d"], Always, ["a", "d"]>, ByteNumber> {
  let Value<3-0> = {a<3>, 0, b<0>, b<1>};
}
def Float8ToHalf : Profile<F16, [B32]>, Unmodified, Selects, SelectsBy<Optional<HalfAndSourceByte>> {
  let SelectionBits = 0b1000;
}
def Float8ToHalves : Profile<PkF16, [B16]>, Unmodified, Selects { let Printed = false; let LongPrinted = false; }

// Here op_sel's first two bits are DPP's fi and bound_ctrl.
def LaneControls : SharedSelection<BoundCtrl, Modifier<"fi:", Bit>> { let Value<1-0> = {a<0>, b<0>}; }
def ExchangeRows : Profile<B32, [Vector32]>, Unextended, SelectsBy<Optional<LaneControls>>;

def Swaps : EffectSet<[UsesVdst, Writes<(outs $src0)>]>;

// Moves.
//                                                GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_NOP                 : VOP1<NothingMoved,  [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
defm V_CLREXCP             : VOP1<Nothing,       [0x41, 0x35, 0x35, 0x41, ____, ____]>;
defm V_PIPEFLUSH           : VOP1<Nothing,       [____, ____, ____, 0x1b, 0x1b, 0x1b]>;
defm V_MOV_B16             : VOP1<B16_B16,       [____, ____, ____, ____, 0x1c, 0x1c], True16>;
defm V_MOV_B32             : VOP1<B32_B32,       [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>;
defm V_MOV_B64             : VOP1<B64_B64,       [____, ____, 0x38, ____, ____, 0x1d], From<GFX942Or12_5>>;
defm V_ACCVGPR_MOV_B32     : VOP1<AccToAcc,      [____, ____, 0x52, ____, ____, ____], From<GFX90A>>;
defm V_READFIRSTLANE_B32   : VOP1<FirstLane,     [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>;
defm V_MOVRELD_B32         : VOP1<IndexedResult, [0x42, 0x36, ____, 0x42, 0x42, 0x42]>;
defm V_MOVRELS_B32         : VOP1<IndexedSource, [0x43, 0x37, ____, 0x43, 0x43, 0x43]>;
defm V_MOVRELSD_B32        : VOP1<IndexedSource, [0x44, 0x38, ____, 0x44, 0x44, 0x44]>;
defm V_MOVRELSD_2_B32      : VOP1<IndexedSource, [____, ____, ____, 0x48, 0x48, 0x48]>;
defm V_SWAP_B16            : VOP1<Exchange16,    [____, ____, ____, ____, 0x66, 0x66], True16>, Does<[Swaps]>;
defm V_SWAP_B32            : VOP1<Exchange32,    [____, ____, 0x51, 0x65, 0x65, 0x65]>, Does<[Swaps]>;
defm V_SWAPREL_B32         : VOP1<Exchange32,    [____, ____, ____, 0x68, 0x68, 0x68]>, Does<[Swaps, UsesM0]>;
defm V_PERMLANE64_B32      : VOP1<Exchange32,    [____, ____, ____, ____, 0x67, 0x67]>;
defm V_PERMLANE16_SWAP_B32 : VOP1<ExchangeRows,  [____, ____, 0x59, ____, ____, 0x49], From<GFX950Or12_5>>, Does<[Swaps]>;
defm V_PERMLANE32_SWAP_B32 : VOP1<ExchangeRows,  [____, ____, 0x5a, ____, ____, ____], From<GFX950>>, Does<[Swaps]>;

// Bits.
//                                               GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_NOT_B16                  : VOP1<B16_B16, [____, ____, ____, ____, 0x69, 0x69]>;
defm V_NOT_B32                  : VOP1<B32_B32, [0x37, 0x2b, 0x2b, 0x37, 0x37, 0x37]>;
defm V_BFREV_B32                : VOP1<B32_B32, [0x38, 0x2c, 0x2c, 0x38, 0x38, 0x38]>;
defm V_FFBH_U32                 : VOP1<B32_B32, [0x39, 0x2d, 0x2d, 0x39, 0x39, 0x39]>;
defm V_FFBL_B32                 : VOP1<B32_B32, [0x3a, 0x2e, 0x2e, 0x3a, 0x3a, 0x3a]>;
defm V_FFBH_I32                 : VOP1<B32_B32, [0x3b, 0x2f, 0x2f, 0x3b, 0x3b, 0x3b]>;
defm V_SCREEN_PARTITION_4SE_B32 : VOP1<B32_B32, [____, ____, 0x37, ____, ____, ____]>;
defm V_SAT_PK_U8_I16            : VOP1<B16_B32, [____, ____, 0x4f, 0x62, 0x62, 0x62]>;
defm V_SAT_PK4_I4_I8            : VOP1<B16_B32, [____, ____, ____, ____, ____, 0x73], From<GFX12_5>>;
defm V_SAT_PK4_U4_U8            : VOP1<B16_B32, [____, ____, ____, ____, ____, 0x74], From<GFX12_5>>;
defm V_PRNG_B32                 : VOP1<B32_B32, [____, ____, 0x58, ____, ____, 0x4b], From<GFX950Or12_5>>;

// Conversions.
//                                              GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_CVT_I32_I16      : VOP1<B32_B16,        [____, ____, ____, ____, 0x6a, 0x6a]>;
defm V_CVT_U32_U16      : VOP1<B32_B16,        [____, ____, ____, ____, 0x6b, 0x6b]>;
defm V_CVT_F16_U16      : VOP1<F16_B16,        [____, 0x39, 0x39, 0x50, 0x50, 0x50]>;
defm V_CVT_F16_I16      : VOP1<F16_B16,        [____, 0x3a, 0x3a, 0x51, 0x51, 0x51]>;
defm V_CVT_F32_I32      : VOP1<F32_B32,        [0x05, 0x05, 0x05, 0x05, 0x05, 0x05]>;
defm V_CVT_F32_U32      : VOP1<F32_B32,        [0x06, 0x06, 0x06, 0x06, 0x06, 0x06]>;
defm V_CVT_OFF_F32_I4   : VOP1<F32_B32,        [0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>;
defm V_CVT_F32_UBYTE0   : VOP1<F32_B32,        [0x11, 0x11, 0x11, 0x11, 0x11, 0x11]>;
defm V_CVT_F32_UBYTE1   : VOP1<F32_B32,        [0x12, 0x12, 0x12, 0x12, 0x12, 0x12]>;
defm V_CVT_F32_UBYTE2   : VOP1<F32_B32,        [0x13, 0x13, 0x13, 0x13, 0x13, 0x13]>;
defm V_CVT_F32_UBYTE3   : VOP1<F32_B32,        [0x14, 0x14, 0x14, 0x14, 0x14, 0x14]>;
defm V_CVT_F64_I32      : VOP1<WidenB32,       [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>;
defm V_CVT_F64_U32      : VOP1<WidenB32,       [0x16, 0x16, 0x16, 0x16, 0x16, 0x16]>;
defm V_CVT_U16_F16      : VOP1<ToInteger16,    [____, 0x3b, 0x3b, 0x52, 0x52, 0x52]>;
defm V_CVT_I16_F16      : VOP1<ToInteger16,    [____, 0x3c, 0x3c, 0x53, 0x53, 0x53]>;
defm V_CVT_NORM_I16_F16 : VOP1<ToInteger16,    [____, ____, 0x4d, 0x63, 0x63, 0x63]>;
defm V_CVT_NORM_U16_F16 : VOP1<ToInteger16,    [____, ____, 0x4e, 0x64, 0x64, 0x64]>;
defm V_CVT_U32_F32      : VOP1<ToInteger32,    [0x07, 0x07, 0x07, 0x07, 0x07, 0x07]>;
defm V_CVT_I32_F32      : VOP1<ToInteger32,    [0x08, 0x08, 0x08, 0x08, 0x08, 0x08]>;
defm V_CVT_RPI_I32_F32  : VOP1<B32_F32,        [0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>;
defm V_CVT_FLR_I32_F32  : VOP1<B32_F32,        [0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>;
defm V_CVT_I32_F64      : VOP1<FromDouble,     [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>;
defm V_CVT_U32_F64      : VOP1<FromDouble,     [0x15, 0x15, 0x15, 0x15, 0x15, 0x15]>;
defm V_CVT_F16_F32      : VOP1<F16_F32,        [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>;
defm V_CVT_F32_F16      : VOP1<F32_F16,        [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>;
defm V_CVT_F32_F64      : VOP1<F32_F64,        [0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>;
defm V_CVT_F64_F32      : VOP1<WidenF32,       [0x10, 0x10, 0x10, 0x10, 0x10, 0x10]>;
defm V_CVT_F32_FP8      : VOP1<FromOneFP8,     [____, ____, 0x54, ____, ____, 0x6c], From<Float8>>;
defm V_CVT_F32_BF8      : VOP1<FromOneFloat8,  [____, ____, 0x55, ____, ____, 0x6d], From<Float8>>;
defm V_CVT_PK_F32_FP8   : VOP1<FromTwoFloat8,  [____, ____, 0x56, ____, ____, 0x6e], From<Float8>>;
defm V_CVT_PK_F32_BF8   : VOP1<FromTwoFloat8,  [____, ____, 0x57, ____, ____, 0x6f], From<Float8>>;
defm V_CVT_F32_BF16     : VOP1<WidenBF16,      [____, ____, 0x5b, ____, ____, 0x72], From<GFX950Or12_5>>;
defm V_CVT_F16_FP8      : VOP1<Float8ToHalf,   [____, ____, ____, ____, ____, 0x77], From<GFX12_5>>;
defm V_CVT_F16_BF8      : VOP1<Float8ToHalf,   [____, ____, ____, ____, ____, 0x78], From<GFX12_5>>;
defm V_CVT_PK_F16_FP8   : VOP1<Float8ToHalves, [____, ____, ____, ____, ____, 0x75], From<GFX12_5>>;
defm V_CVT_PK_F16_BF8   : VOP1<Float8ToHalves, [____, ____, ____, ____, ____, 0x76], From<GFX12_5>>;

// Half precision.
//                                            GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_FRACT_F16         : VOP1<F16_F16,     [____, 0x48, 0x48, 0x5f, 0x5f, 0x5f]>;
defm V_TRUNC_F16         : VOP1<F16_F16,     [____, 0x46, 0x46, 0x5d, 0x5d, 0x5d]>;
defm V_CEIL_F16          : VOP1<F16_F16,     [____, 0x45, 0x45, 0x5c, 0x5c, 0x5c]>;
defm V_RNDNE_F16         : VOP1<F16_F16,     [____, 0x47, 0x47, 0x5e, 0x5e, 0x5e]>;
defm V_FLOOR_F16         : VOP1<F16_F16,     [____, 0x44, 0x44, 0x5b, 0x5b, 0x5b]>;
defm V_EXP_F16           : VOP1<F16_F16,     [____, 0x41, 0x41, 0x58, 0x58, 0x58]>;
defm V_LOG_F16           : VOP1<F16_F16,     [____, 0x40, 0x40, 0x57, 0x57, 0x57]>;
defm V_RCP_F16           : VOP1<F16_F16,     [____, 0x3d, 0x3d, 0x54, 0x54, 0x54]>;
defm V_RSQ_F16           : VOP1<F16_F16,     [____, 0x3f, 0x3f, 0x56, 0x56, 0x56]>;
defm V_SQRT_F16          : VOP1<F16_F16,     [____, 0x3e, 0x3e, 0x55, 0x55, 0x55]>;
defm V_SIN_F16           : VOP1<F16_F16,     [____, 0x49, 0x49, 0x60, 0x60, 0x60]>;
defm V_COS_F16           : VOP1<F16_F16,     [____, 0x4a, 0x4a, 0x61, 0x61, 0x61]>;
defm V_TANH_F16          : VOP1<F16_F16,     [____, ____, ____, ____, ____, 0x1f], From<GFX12_5>>;
defm V_FREXP_MANT_F16    : VOP1<F16_F16,     [____, 0x42, 0x42, 0x59, 0x59, 0x59]>;
defm V_FREXP_EXP_I16_F16 : VOP1<ToInteger16, [____, 0x43, 0x43, 0x5a, 0x5a, 0x5a]>;

// Brain floats.
//                                  GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_EXP_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7d], From<GFX12_5>>;
defm V_LOG_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7c], From<GFX12_5>>;
defm V_RCP_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x79], From<GFX12_5>>;
defm V_RSQ_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7b], From<GFX12_5>>;
defm V_SQRT_BF16 : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7a], From<GFX12_5>>;
defm V_SIN_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7e], From<GFX12_5>>;
defm V_COS_BF16  : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x7f], From<GFX12_5>>;
defm V_TANH_BF16 : VOP1<BF16_BF16, [____, ____, ____, ____, ____, 0x4a], From<GFX12_5>>;

// Single precision.
//                                        GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_FRACT_F32         : VOP1<F32_F32, [0x20, 0x1b, 0x1b, 0x20, 0x20, 0x20]>;
defm V_TRUNC_F32         : VOP1<F32_F32, [0x21, 0x1c, 0x1c, 0x21, 0x21, 0x21]>;
defm V_CEIL_F32          : VOP1<F32_F32, [0x22, 0x1d, 0x1d, 0x22, 0x22, 0x22]>;
defm V_RNDNE_F32         : VOP1<F32_F32, [0x23, 0x1e, 0x1e, 0x23, 0x23, 0x23]>;
defm V_FLOOR_F32         : VOP1<F32_F32, [0x24, 0x1f, 0x1f, 0x24, 0x24, 0x24]>;
defm V_EXP_F32           : VOP1<F32_F32, [0x25, 0x20, 0x20, 0x25, 0x25, 0x25]>;
defm V_EXP_LEGACY_F32    : VOP1<F32_F32, [0x46, 0x4b, 0x4b, ____, ____, ____], From<GFX7>>;
defm V_LOG_F32           : VOP1<F32_F32, [0x27, 0x21, 0x21, 0x27, 0x27, 0x27]>;
defm V_LOG_CLAMP_F32     : VOP1<F32_F32, [0x26, ____, ____, ____, ____, ____]>;
defm V_LOG_LEGACY_F32    : VOP1<F32_F32, [0x45, 0x4c, 0x4c, ____, ____, ____], From<GFX7>>;
defm V_RCP_F32           : VOP1<F32_F32, [0x2a, 0x22, 0x22, 0x2a, 0x2a, 0x2a]>;
defm V_RCP_CLAMP_F32     : VOP1<F32_F32, [0x28, ____, ____, ____, ____, ____]>;
defm V_RCP_LEGACY_F32    : VOP1<F32_F32, [0x29, ____, ____, ____, ____, ____]>;
defm V_RCP_IFLAG_F32     : VOP1<F32_F32, [0x2b, 0x23, 0x23, 0x2b, 0x2b, 0x2b]>;
defm V_RSQ_F32           : VOP1<F32_F32, [0x2e, 0x24, 0x24, 0x2e, 0x2e, 0x2e]>;
defm V_RSQ_CLAMP_F32     : VOP1<F32_F32, [0x2c, ____, ____, ____, ____, ____]>;
defm V_RSQ_LEGACY_F32    : VOP1<F32_F32, [0x2d, ____, ____, ____, ____, ____]>;
defm V_SQRT_F32          : VOP1<F32_F32, [0x33, 0x27, 0x27, 0x33, 0x33, 0x33]>;
defm V_SIN_F32           : VOP1<F32_F32, [0x35, 0x29, 0x29, 0x35, 0x35, 0x35]>;
defm V_COS_F32           : VOP1<F32_F32, [0x36, 0x2a, 0x2a, 0x36, 0x36, 0x36]>;
defm V_TANH_F32          : VOP1<F32_F32, [____, ____, ____, ____, ____, 0x1e], From<GFX12_5>>;
defm V_FREXP_MANT_F32    : VOP1<F32_F32, [0x40, 0x34, 0x34, 0x40, 0x40, 0x40]>;
defm V_FREXP_EXP_I32_F32 : VOP1<B32_F32, [0x3f, 0x33, 0x33, 0x3f, 0x3f, 0x3f]>;

// Double precision.
//                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_FRACT_F64         : VOP1<F64_F64,    [0x3e, 0x32, 0x32, 0x3e, 0x3e, 0x3e]>;
defm V_TRUNC_F64         : VOP1<F64_F64,    [0x17, 0x17, 0x17, 0x17, 0x17, 0x17], From<GFX7>>;
defm V_CEIL_F64          : VOP1<F64_F64,    [0x18, 0x18, 0x18, 0x18, 0x18, 0x18], From<GFX7>>;
defm V_RNDNE_F64         : VOP1<F64_F64,    [0x19, 0x19, 0x19, 0x19, 0x19, 0x19], From<GFX7>>;
defm V_FLOOR_F64         : VOP1<F64_F64,    [0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x1a], From<GFX7>>;
defm V_RCP_F64           : VOP1<SlowF64,    [0x2f, 0x25, 0x25, 0x2f, 0x2f, 0x2f]>;
defm V_RCP_CLAMP_F64     : VOP1<F64_F64,    [0x30, ____, ____, ____, ____, ____]>;
defm V_RSQ_F64           : VOP1<SlowF64,    [0x31, 0x26, 0x26, 0x31, 0x31, 0x31]>;
defm V_RSQ_CLAMP_F64     : VOP1<F64_F64,    [0x32, ____, ____, ____, ____, ____]>;
defm V_SQRT_F64          : VOP1<SlowF64,    [0x34, 0x28, 0x28, 0x34, 0x34, 0x34]>;
defm V_FREXP_MANT_F64    : VOP1<F64_F64,    [0x3d, 0x31, 0x31, 0x3d, 0x3d, 0x3d]>;
defm V_FREXP_EXP_I32_F64 : VOP1<FromDouble, [0x3c, 0x30, 0x30, 0x3c, 0x3c, 0x3c]>;

let Predicates = [GFX11] in {
  def : Renamed<"v_ffbh_u32",        "v_clz_i32_u32">;
  def : Renamed<"v_ffbl_b32",        "v_ctz_i32_b32">;
  def : Renamed<"v_ffbh_i32",        "v_cls_i32">;
  def : Renamed<"v_cvt_rpi_i32_f32", "v_cvt_nearest_i32_f32">;
  def : Renamed<"v_cvt_flr_i32_f32", "v_cvt_floor_i32_f32">;
}
