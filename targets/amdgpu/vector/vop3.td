// The instructions that only VOP3 has. See also the opcodes of three digits in vop2.td.

def ClampFromGFX9 : Switch<"clamp">, From<GFX9>;
def AddendAndResult : OpSel<["c", "d"], Always, ["a", "b", "c", "d"]>;

class AtDoubleRate { Requires DppWhere = From<DoubleDpp>; Operand Pattern = WideLanePattern; }
def Multiply32     : Profile<B32, [B32, B32]>, AtDoubleRate;
def PlainAdd32     : Profile<B32, [B32, B32, B32]>, AtDoubleRate;
def UncarriedAdd   : Profile<B64, [B32, B32, B64]>, Clamps;
def Logic16        : Profile<B16, [B16, B16, B16]>, Selects, WithTruthTable;
def Logic32        : Profile<B32, [B32, B32, B32]>, WithTruthTable;
def ShiftAndPack   : Profile<B32, [B32, B32, B32]>, Selects;
def MultiplyAdd16  : Profile<B16, [B16, B16, B16]>, Clamps, Selects;
def MultiplyAdd32  : Profile<B32, [B32, B32, B32]>, Clamps;
def WideningAdd16  : Profile<B32, [B16, B16, B32]>, Clamps, Selects;
def WideningAdd32  : Profile<B64, [B32, B32, B64]>, Clamps, Carries;
def Signed16       : Profile<B16, [B16, B16]>, Clamps, Selects;
def Align          : Profile<B32, [B32, B32, Count]>, Clamps<ClampFromGFX9>, Selects;
def Differences64  : Profile<B64, [B64, B32, B64]>, Clamps, Unextended;
def Differences128 : Profile<Vector128, [B64, B32, Vector128]>, Clamps, Unextended;
def Choice16       : Profile<B16, [Chosen16, Chosen16, Mask]>, Unmodified, Selects<Never>;
def ShiftOf64      : Profile<B64, [B64, B32]>;
def TwoHalves      : Profile<F16, [F16, F16]>, Selects;
def ThreeHalves    : Profile<F16, [F16, F16, F16]>, Selects;
def PackHalves     : Profile<B32, [F16, F16]>, Selects;
def ThreeUnmoved   : Profile<F32, [F32, F32, F32]>, Unextended;
def DotF16         : Profile<F16, [PkF16, PkF16, F16]>, Unmodified, SelectsBy<AddendAndResult>;
def DotBF16        : Profile<BF16, [PkBF16, PkBF16, BF16]>, Unmodified, SelectsBy<AddendAndResult>;
def Reduction      : Profile<F64, [F64, B32]>, Unextended;
def ScalarOfF16    : Profile<ScalarF16, [ScalarF16]>, Unextended;
def ScalarOfF32    : Profile<ScalarF32, [ScalarF32]>, Unextended;

// GFX9 renumbers these to give them op_sel, and keeps GFX8's opcodes as _legacy instructions without it.
def LegacyB16 : Profile<B16, [B16, B16, B16]>, Clamps;
def LegacyF16 : Profile<F16, [F16, F16, F16]>;

// Division: v_div_scale leaves in vcc what v_div_fmas reads.
def DivideScale32 : Profile<F32, [NegF32, NegF32, NegF32]>, Clamps, Carries, Unextended;
def DivideScale64 : Profile<F64, [NegF64, NegF64, NegF64]>, Clamps, Carries;
def DivideAdd32   : Profile<F32, [F32, F32, F32]>, AlsoReads<ReadVcc>, Unextended;
def DivideAdd64   : Profile<F64, [F64, F64, F64]>, AlsoReads<ReadVcc>;

// Here op_sel's first two bits are DPP's fi and bound_ctrl.
class Permutation<list<Type> lanes> : Profile<B32, [Vector32] # lanes>, Unextended, SelectsBy<OpSel<["a", "b"]>>;
def PermuteByScalar : Permutation<[Scalar32, Scalar32]>;
def PermuteByVector : Permutation<[Vector32]>;
def LanesByScalar   : Profile<B32, [Vector32, Scalar32]>, Unextended;
def LanesByScalars  : Profile<B32, [Vector32, Scalar32, Scalar32]>, Unextended;

// Which part of the result is written.
def ResultByte : Optional<OneOf<[When<From<GFX12>, [ByteSel<true>]>,
                                 When<UpTo<GFX9>, [BitList<"op_sel", ["a", "b", "c", "d"]>]>]>>;
def ClampToE5M3 : Switch<"clamp">, From<GFX12_5>;  // It picks that format.
def ToTwoFloat8 : Profile<B16, [F32, F32]>, Unmodified, Selects;
def ToTwoFP8    : Profile<B16, [F32, F32]>, Unmodified, Selects, Clamps<ClampToE5M3>;
def ToOneFP8    : Profile<B32, [F32, B32]>, Unmodified, SelectsBy<ResultByte>, Clamps<ClampToE5M3>;
def ToOneFloat8 : Profile<B32, [F32, B32]>, Unmodified, SelectsBy<ResultByte>;

// On gfx950, op_sel picks the half that v_ashr_pk writes.
def KeepsOtherHalf : WhereItIs<UpTo<GFX9>, [UsesVdst]>;

// Integer arithmetic. The first two go by GFX10's names, as GFX9's v_add_i32 is not the v_add_i32 of GFX6.
//                                              GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_ADD_NC_I32      : VOP3<Saturating32,    [_____, _____, 0x29c, 0x37f, 0x326, 0x326]>;
defm V_SUB_NC_I32      : VOP3<Saturating32,    [_____, _____, 0x29d, 0x376, 0x325, 0x325]>;
defm V_ADD_I16         : VOP3<Signed16,        [_____, _____, 0x29e, 0x30d, 0x30d, 0x30d]>;
defm V_SUB_I16         : VOP3<Signed16,        [_____, _____, 0x29f, 0x30e, 0x30e, 0x30e]>;
defm V_ADD3_U32        : VOP3<B32_B32_B32_B32, [_____, _____, 0x1ff, 0x36d, 0x255, 0x255]>;
defm V_XAD_U32         : VOP3<B32_B32_B32_B32, [_____, _____, 0x1f3, 0x345, 0x245, 0x245]>;
defm V_LSHL_ADD_U32    : VOP3<B32_B32_B32_B32, [_____, _____, 0x1fd, 0x346, 0x246, 0x246]>;
defm V_ADD_LSHL_U32    : VOP3<B32_B32_B32_B32, [_____, _____, 0x1fe, 0x347, 0x247, 0x247]>;
defm V_LSHL_ADD_U64    : VOP3<B64_B64_B32_B64, [_____, _____, 0x208, _____, _____, 0x252], From<GFX942Or12_5>>;
defm V_MUL_LO_U32      : VOP3<Multiply32,      [0x169, 0x285, 0x285, 0x169, 0x32c, 0x32c]>;
defm V_MUL_LO_I32      : VOP3<Multiply32,      [0x16b, _____, _____, 0x16b, _____, _____], Before<GFX10_3>>;
defm V_MUL_HI_U32      : VOP3<Multiply32,      [0x16a, 0x286, 0x286, 0x16a, 0x32d, 0x32d]>;
defm V_MUL_HI_I32      : VOP3<Multiply32,      [0x16c, 0x287, 0x287, 0x16c, 0x32e, 0x32e]>;
defm V_MAD_U16         : VOP3<MultiplyAdd16,   [_____, 0x1eb, 0x204, 0x340, 0x241, 0x241]>;
defm V_MAD_I16         : VOP3<MultiplyAdd16,   [_____, 0x1ec, 0x205, 0x35e, 0x253, 0x253]>;
defm V_MAD_LEGACY_U16  : VOP3<LegacyB16,       [_____, _____, 0x1eb, _____, _____, _____]>;
defm V_MAD_LEGACY_I16  : VOP3<LegacyB16,       [_____, _____, 0x1ec, _____, _____, _____]>;
defm V_MAD_U32_U16     : VOP3<WideningAdd16,   [_____, _____, 0x1f1, 0x373, 0x259, 0x259]>;
defm V_MAD_I32_I16     : VOP3<WideningAdd16,   [_____, _____, 0x1f2, 0x375, 0x25a, 0x25a]>;
defm V_MAD_U32_U24     : VOP3<MultiplyAdd32,   [0x143, 0x1c3, 0x1c3, 0x143, 0x20b, 0x20b]>;
defm V_MAD_I32_I24     : VOP3<MultiplyAdd32,   [0x142, 0x1c2, 0x1c2, 0x142, 0x20a, 0x20a]>;
defm V_MAD_U64_U32     : VOP3<WideningAdd32,   [0x176, 0x1e8, 0x1e8, 0x176, 0x2fe, 0x2fe], From<GFX7>>;
defm V_MAD_I64_I32     : VOP3<WideningAdd32,   [0x177, 0x1e9, 0x1e9, 0x177, 0x2ff, 0x2ff], From<GFX7>>;
defm V_MAD_U32         : VOP3<PlainAdd32,      [_____, _____, _____, _____, _____, 0x235], From<GFX12_5>>;
defm V_MAD_NC_U64_U32  : VOP3<UncarriedAdd,    [_____, _____, _____, _____, _____, 0x2fa], From<GFX12_5>>;
defm V_MAD_NC_I64_I32  : VOP3<UncarriedAdd,    [_____, _____, _____, _____, _____, 0x2fb], From<GFX12_5>>;
defm V_LERP_U8         : VOP3<B32_B32_B32_B32, [0x14d, 0x1cd, 0x1cd, 0x14d, 0x215, 0x215]>;
defm V_SAD_U8          : VOP3<MultiplyAdd32,   [0x15a, 0x1d9, 0x1d9, 0x15a, 0x222, 0x222]>;
defm V_SAD_HI_U8       : VOP3<MultiplyAdd32,   [0x15b, 0x1da, 0x1da, 0x15b, 0x223, 0x223]>;
defm V_SAD_U16         : VOP3<MultiplyAdd32,   [0x15c, 0x1db, 0x1db, 0x15c, 0x224, 0x224]>;
defm V_SAD_U32         : VOP3<MultiplyAdd32,   [0x15d, 0x1dc, 0x1dc, 0x15d, 0x225, 0x225]>;
defm V_MSAD_U8         : VOP3<MultiplyAdd32,   [0x171, 0x1e4, 0x1e4, 0x171, 0x239, 0x239]>;
defm V_QSAD_PK_U16_U8  : VOP3<Differences64,   [0x172, 0x1e5, 0x1e5, 0x172, 0x23a, 0x23a], From<GFX7>>;
defm V_MQSAD_PK_U16_U8 : VOP3<Differences64,   [0x173, 0x1e6, 0x1e6, 0x173, 0x23b, 0x23b]>;
defm V_MQSAD_U32_U8    : VOP3<Differences128,  [0x175, 0x1e7, 0x1e7, 0x175, 0x23d, 0x23d], From<GFX7>>;

// The least, greatest and middle of integers.
//                                          GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_MIN3_I16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1f5, 0x352, 0x24a, 0x24a]>;
defm V_MIN3_U16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1f6, 0x353, 0x24b, 0x24b]>;
defm V_MAX3_I16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1f8, 0x355, 0x24d, 0x24d]>;
defm V_MAX3_U16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1f9, 0x356, 0x24e, 0x24e]>;
defm V_MED3_I16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1fb, 0x358, 0x250, 0x250]>;
defm V_MED3_U16    : VOP3<MultiplyAdd16,   [_____, _____, 0x1fc, 0x359, 0x251, 0x251]>;
defm V_MIN3_I32    : VOP3<B32_B32_B32_B32, [0x152, 0x1d1, 0x1d1, 0x152, 0x21a, 0x21a]>;
defm V_MIN3_U32    : VOP3<B32_B32_B32_B32, [0x153, 0x1d2, 0x1d2, 0x153, 0x21b, 0x21b]>;
defm V_MAX3_I32    : VOP3<B32_B32_B32_B32, [0x155, 0x1d4, 0x1d4, 0x155, 0x21d, 0x21d]>;
defm V_MAX3_U32    : VOP3<B32_B32_B32_B32, [0x156, 0x1d5, 0x1d5, 0x156, 0x21e, 0x21e]>;
defm V_MED3_I32    : VOP3<B32_B32_B32_B32, [0x158, 0x1d7, 0x1d7, 0x158, 0x220, 0x220]>;
defm V_MED3_U32    : VOP3<B32_B32_B32_B32, [0x159, 0x1d8, 0x1d8, 0x159, 0x221, 0x221]>;
defm V_MINMAX_I32  : VOP3<B32_B32_B32_B32, [_____, _____, _____, _____, 0x265, 0x265]>;
defm V_MINMAX_U32  : VOP3<B32_B32_B32_B32, [_____, _____, _____, _____, 0x263, 0x263]>;
defm V_MAXMIN_I32  : VOP3<B32_B32_B32_B32, [_____, _____, _____, _____, 0x264, 0x264]>;
defm V_MAXMIN_U32  : VOP3<B32_B32_B32_B32, [_____, _____, _____, _____, 0x262, 0x262]>;
defm V_ADD_MIN_I32 : VOP3<MultiplyAdd32,   [_____, _____, _____, _____, _____, 0x260], From<GFX12_5>>;
defm V_ADD_MIN_U32 : VOP3<MultiplyAdd32,   [_____, _____, _____, _____, _____, 0x261], From<GFX12_5>>;
defm V_ADD_MAX_I32 : VOP3<MultiplyAdd32,   [_____, _____, _____, _____, _____, 0x25e], From<GFX12_5>>;
defm V_ADD_MAX_U32 : VOP3<MultiplyAdd32,   [_____, _____, _____, _____, _____, 0x25f], From<GFX12_5>>;
defm V_MIN_I64     : VOP3<B64_B64_B64,     [_____, _____, _____, _____, _____, 0x31a], From<GFX12_5>>;
defm V_MIN_U64     : VOP3<B64_B64_B64,     [_____, _____, _____, _____, _____, 0x318], From<GFX12_5>>;
defm V_MAX_I64     : VOP3<B64_B64_B64,     [_____, _____, _____, _____, _____, 0x31b], From<GFX12_5>>;
defm V_MAX_U64     : VOP3<B64_B64_B64,     [_____, _____, _____, _____, _____, 0x319], From<GFX12_5>>;

// Selection, logic and shifts.
//                                                   GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_CNDMASK_B16          : VOP3<Choice16,        [_____, _____, _____, _____, 0x25d, 0x25d]>;
defm V_AND_B16              : VOP3<B16_B16_B16,     [_____, _____, _____, _____, 0x362, 0x362]>;
defm V_OR_B16               : VOP3<B16_B16_B16,     [_____, _____, _____, _____, 0x363, 0x363]>;
defm V_XOR_B16              : VOP3<B16_B16_B16,     [_____, _____, _____, _____, 0x364, 0x364]>;
defm V_AND_OR_B32           : VOP3<B32_B32_B32_B32, [_____, _____, 0x201, 0x371, 0x257, 0x257]>;
defm V_OR3_B32              : VOP3<B32_B32_B32_B32, [_____, _____, 0x202, 0x372, 0x258, 0x258]>;
defm V_XOR3_B32             : VOP3<B32_B32_B32_B32, [_____, _____, _____, 0x178, 0x240, 0x240]>;
defm V_BITOP3_B16           : VOP3<Logic16,         [_____, _____, 0x233, _____, _____, 0x233], From<GFX950Or12_5>>;
defm V_BITOP3_B32           : VOP3<Logic32,         [_____, _____, 0x234, _____, _____, 0x234], From<GFX950Or12_5>>;
defm V_LSHL_OR_B32          : VOP3<B32_B32_B32_B32, [_____, _____, 0x200, 0x36f, 0x256, 0x256]>;
defm V_BFE_U32              : VOP3<B32_B32_B32_B32, [0x148, 0x1c8, 0x1c8, 0x148, 0x210, 0x210]>;
defm V_BFE_I32              : VOP3<B32_B32_B32_B32, [0x149, 0x1c9, 0x1c9, 0x149, 0x211, 0x211]>;
defm V_BFI_B32              : VOP3<B32_B32_B32_B32, [0x14a, 0x1ca, 0x1ca, 0x14a, 0x212, 0x212]>;
defm V_PERM_B32             : VOP3<B32_B32_B32_B32, [_____, 0x1ed, 0x1ed, 0x344, 0x244, 0x244]>;
defm V_ALIGNBIT_B32         : VOP3<Align,           [0x14e, 0x1ce, 0x1ce, 0x14e, 0x216, 0x216]>;
defm V_ALIGNBYTE_B32        : VOP3<Align,           [0x14f, 0x1cf, 0x1cf, 0x14f, 0x217, 0x217]>;
defm V_LSHL_B64             : VOP3<ShiftOf64,       [0x161, _____, _____, _____, _____, _____]>;
defm V_LSHR_B64             : VOP3<ShiftOf64,       [0x162, _____, _____, _____, _____, _____]>;
defm V_ASHR_I64             : VOP3<ShiftOf64,       [0x163, _____, _____, _____, _____, _____]>;
defm V_LSHRREV_B64          : VOP3<ShiftBy64,       [_____, 0x290, 0x290, 0x300, 0x33d, 0x33d]>;
defm V_ASHRREV_I64          : VOP3<ShiftBy64,       [_____, 0x291, 0x291, 0x301, 0x33e, 0x33e]>;
defm V_ASHR_PK_I8_I32       : VOP3<ShiftAndPack,    [_____, _____, 0x265, _____, _____, 0x290], From<GFX950Or12_5>>, Does<[KeepsOtherHalf]>;
defm V_ASHR_PK_U8_I32       : VOP3<ShiftAndPack,    [_____, _____, 0x266, _____, _____, 0x291], From<GFX950Or12_5>>, Does<[KeepsOtherHalf]>;
defm V_PERMLANE16_B32       : VOP3<PermuteByScalar, [_____, _____, _____, 0x377, 0x25b, 0x25b]>, Does<[UsesVdst]>;
defm V_PERMLANEX16_B32      : VOP3<PermuteByScalar, [_____, _____, _____, 0x378, 0x25c, 0x25c]>, Does<[UsesVdst]>;
defm V_PERMLANE16_VAR_B32   : VOP3<PermuteByVector, [_____, _____, _____, _____, _____, 0x30f]>, Does<[UsesVdst]>;
defm V_PERMLANEX16_VAR_B32  : VOP3<PermuteByVector, [_____, _____, _____, _____, _____, 0x310]>, Does<[UsesVdst]>;
defm V_PERMLANE_BCAST_B32   : VOP3<LanesByScalars,  [_____, _____, _____, _____, _____, 0x270], From<GFX12_5>>;
defm V_PERMLANE_UP_B32      : VOP3<LanesByScalars,  [_____, _____, _____, _____, _____, 0x271], From<GFX12_5>>;
defm V_PERMLANE_DOWN_B32    : VOP3<LanesByScalars,  [_____, _____, _____, _____, _____, 0x272], From<GFX12_5>>;
defm V_PERMLANE_XOR_B32     : VOP3<LanesByScalars,  [_____, _____, _____, _____, _____, 0x273], From<GFX12_5>>;
defm V_PERMLANE_IDX_GEN_B32 : VOP3<LanesByScalar,   [_____, _____, _____, _____, _____, 0x314], From<GFX12_5>>;

// Half precision.
//                                               GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_MAD_F16              : VOP3<ThreeHalves, [_____, 0x1ea, 0x203, _____, _____, _____]>;
defm V_FMA_F16              : VOP3<ThreeHalves, [_____, 0x1ee, 0x206, 0x34b, 0x248, 0x248]>;
defm V_DIV_FIXUP_F16        : VOP3<ThreeHalves, [_____, 0x1ef, 0x207, 0x35f, 0x254, 0x254]>;
defm V_MAD_LEGACY_F16       : VOP3<LegacyF16,   [_____, _____, 0x1ea, _____, _____, _____]>;
defm V_FMA_LEGACY_F16       : VOP3<LegacyF16,   [_____, _____, 0x1ee, _____, _____, _____]>;
defm V_DIV_FIXUP_LEGACY_F16 : VOP3<LegacyF16,   [_____, _____, 0x1ef, _____, _____, _____]>;
defm V_MIN3_F16             : VOP3<ThreeHalves, [_____, _____, 0x1f4, 0x351, 0x249, 0x22b]>;
defm V_MAX3_F16             : VOP3<ThreeHalves, [_____, _____, 0x1f7, 0x354, 0x24c, 0x22c]>;
defm V_MED3_F16             : VOP3<ThreeHalves, [_____, _____, 0x1fa, 0x357, 0x24f, 0x232]>;
defm V_MINMAX_F16           : VOP3<ThreeHalves, [_____, _____, _____, _____, 0x261, 0x26a]>;
defm V_MAXMIN_F16           : VOP3<ThreeHalves, [_____, _____, _____, _____, 0x260, 0x26b]>;
defm V_MINIMUM3_F16         : VOP3<ThreeHalves, [_____, _____, _____, _____, _____, 0x22f]>;
defm V_MAXIMUM3_F16         : VOP3<ThreeHalves, [_____, _____, _____, _____, _____, 0x230]>;
defm V_MINIMUMMAXIMUM_F16   : VOP3<ThreeHalves, [_____, _____, _____, _____, _____, 0x26e]>;
defm V_MAXIMUMMINIMUM_F16   : VOP3<ThreeHalves, [_____, _____, _____, _____, _____, 0x26f]>;
defm V_MINIMUM_F16          : VOP3<TwoHalves,   [_____, _____, _____, _____, _____, 0x367]>;
defm V_MAXIMUM_F16          : VOP3<TwoHalves,   [_____, _____, _____, _____, _____, 0x368]>;
defm V_DOT2_F16_F16         : VOP3<DotF16,      [_____, _____, _____, _____, 0x266, 0x266], Before<GFX12_5>>;
defm V_DOT2_BF16_BF16       : VOP3<DotBF16,     [_____, _____, _____, _____, 0x267, 0x267], Before<GFX12_5>>;

// Single precision.
//                                                 GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_MUL_LEGACY_F32     : VOP3<F32_F32_F32,     [_____, _____, 0x2a1, _____, _____, _____], From<GFX90A>>;
defm V_MAD_F32            : VOP3<F32_F32_F32_F32, [0x141, 0x1c1, 0x1c1, 0x141, _____, _____], From<Unfused>>;
defm V_MAD_LEGACY_F32     : VOP3<F32_F32_F32_F32, [0x140, 0x1c0, 0x1c0, 0x140, _____, _____], From<Unfused>>;
defm V_FMA_F32            : VOP3<F32_F32_F32_F32, [0x14b, 0x1cb, 0x1cb, 0x14b, 0x213, 0x213]>;
defm V_FMA_LEGACY_F32     : VOP3<ThreeUnmoved,    [_____, _____, _____, 0x140, 0x209, 0x209], From<GFX10_3>>;
defm V_MULLIT_F32         : VOP3<F32_F32_F32_F32, [0x150, _____, _____, 0x150, 0x218, 0x218]>;
defm V_DIV_SCALE_F32      : VOP3<DivideScale32,   [0x16d, 0x1e0, 0x1e0, 0x16d, 0x2fc, 0x2fc]>;
defm V_DIV_FMAS_F32       : VOP3<DivideAdd32,     [0x16f, 0x1e2, 0x1e2, 0x16f, 0x237, 0x237]>;
defm V_DIV_FIXUP_F32      : VOP3<ThreeUnmoved,    [0x15f, 0x1de, 0x1de, 0x15f, 0x227, 0x227]>;
defm V_CUBEID_F32         : VOP3<F32_F32_F32_F32, [0x144, 0x1c4, 0x1c4, 0x144, 0x20c, 0x20c]>;
defm V_CUBESC_F32         : VOP3<F32_F32_F32_F32, [0x145, 0x1c5, 0x1c5, 0x145, 0x20d, 0x20d]>;
defm V_CUBETC_F32         : VOP3<F32_F32_F32_F32, [0x146, 0x1c6, 0x1c6, 0x146, 0x20e, 0x20e]>;
defm V_CUBEMA_F32         : VOP3<F32_F32_F32_F32, [0x147, 0x1c7, 0x1c7, 0x147, 0x20f, 0x20f]>;
defm V_MIN3_F32           : VOP3<F32_F32_F32_F32, [0x151, 0x1d0, 0x1d0, 0x151, 0x219, 0x229]>;
defm V_MAX3_F32           : VOP3<F32_F32_F32_F32, [0x154, 0x1d3, 0x1d3, 0x154, 0x21c, 0x22a]>;
defm V_MED3_F32           : VOP3<F32_F32_F32_F32, [0x157, 0x1d6, 0x1d6, 0x157, 0x21f, 0x231]>;
defm V_MINMAX_F32         : VOP3<F32_F32_F32_F32, [_____, _____, _____, _____, 0x25f, 0x268]>;
defm V_MAXMIN_F32         : VOP3<F32_F32_F32_F32, [_____, _____, _____, _____, 0x25e, 0x269]>;
defm V_MINIMUM3_F32       : VOP3<F32_F32_F32_F32, [_____, _____, 0x2a8, _____, _____, 0x22d], From<GFX950OrRDNA>>;
defm V_MAXIMUM3_F32       : VOP3<F32_F32_F32_F32, [_____, _____, 0x2a9, _____, _____, 0x22e], From<GFX950OrRDNA>>;
defm V_MINIMUMMAXIMUM_F32 : VOP3<F32_F32_F32_F32, [_____, _____, _____, _____, _____, 0x26c]>;
defm V_MAXIMUMMINIMUM_F32 : VOP3<F32_F32_F32_F32, [_____, _____, _____, _____, _____, 0x26d]>;
defm V_MINIMUM_F32        : VOP3<F32_F32_F32,     [_____, _____, _____, _____, _____, 0x365]>;
defm V_MAXIMUM_F32        : VOP3<F32_F32_F32,     [_____, _____, _____, _____, _____, 0x366]>;

// Double precision.
//                                             GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_FMA_F64        : VOP3<F64_F64_F64_F64, [0x14c, 0x1cc, 0x1cc, 0x14c, 0x214, 0x214]>;
defm V_DIV_SCALE_F64  : VOP3<DivideScale64,   [0x16e, 0x1e1, 0x1e1, 0x16e, 0x2fd, 0x2fd]>;
defm V_DIV_FMAS_F64   : VOP3<DivideAdd64,     [0x170, 0x1e3, 0x1e3, 0x170, 0x238, 0x238]>;
defm V_DIV_FIXUP_F64  : VOP3<F64_F64_F64_F64, [0x160, 0x1df, 0x1df, 0x160, 0x228, 0x228]>;
defm V_LDEXP_F64      : VOP3<F64_F64_B32,     [0x168, 0x284, 0x284, 0x168, 0x32b, 0x32b]>;
defm V_TRIG_PREOP_F64 : VOP3<Reduction,       [0x174, 0x292, 0x292, 0x174, 0x32f, 0x32f]>;
defm V_MINIMUM_F64    : VOP3<F64_F64_F64,     [_____, _____, _____, _____, _____, 0x341]>;
defm V_MAXIMUM_F64    : VOP3<F64_F64_F64,     [_____, _____, _____, _____, _____, 0x342]>;

// Packing.
//                                                 GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_PACK_B32_F16       : VOP3<PackHalves,      [_____, _____, 0x2a0, 0x311, 0x311, 0x311]>;
defm V_CVT_PKNORM_I16_F16 : VOP3<PackHalves,      [_____, _____, 0x299, 0x312, 0x312, 0x312]>;
defm V_CVT_PKNORM_U16_F16 : VOP3<PackHalves,      [_____, _____, 0x29a, 0x313, 0x313, 0x313]>;
defm V_CVT_PK_I16_F32     : VOP3<B32_F32_F32,     [_____, _____, _____, _____, 0x306, 0x306]>;
defm V_CVT_PK_U16_F32     : VOP3<B32_F32_F32,     [_____, _____, _____, _____, 0x307, 0x307]>;
defm V_CVT_PK_U8_F32      : VOP3<B32_F32_B32_B32, [0x15e, 0x1dd, 0x1dd, 0x15e, 0x226, 0x226]>;
defm V_CVT_PK_FP8_F32     : VOP3<ToTwoFP8,        [_____, _____, 0x2a2, _____, _____, 0x369], From<Float8>>, Does<[UsesVdst]>;
defm V_CVT_PK_BF8_F32     : VOP3<ToTwoFloat8,     [_____, _____, 0x2a3, _____, _____, 0x36a], From<Float8>>, Does<[UsesVdst]>;
defm V_CVT_SR_FP8_F32     : VOP3<ToOneFP8,        [_____, _____, 0x2a4, _____, _____, 0x36b], From<Float8>>, Does<[UsesVdst]>;
defm V_CVT_SR_BF8_F32     : VOP3<ToOneFloat8,     [_____, _____, 0x2a5, _____, _____, 0x36c], From<Float8>>, Does<[UsesVdst]>;

// Functions of a scalar.
//                                     GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_S_EXP_F16  : VOP3<ScalarOfF16, [_____, _____, _____, _____, _____, 0x281]>;
defm V_S_LOG_F16  : VOP3<ScalarOfF16, [_____, _____, _____, _____, _____, 0x283]>;
defm V_S_RCP_F16  : VOP3<ScalarOfF16, [_____, _____, _____, _____, _____, 0x285]>;
defm V_S_RSQ_F16  : VOP3<ScalarOfF16, [_____, _____, _____, _____, _____, 0x287]>;
defm V_S_SQRT_F16 : VOP3<ScalarOfF16, [_____, _____, _____, _____, _____, 0x289]>;
defm V_S_EXP_F32  : VOP3<ScalarOfF32, [_____, _____, _____, _____, _____, 0x280]>;
defm V_S_LOG_F32  : VOP3<ScalarOfF32, [_____, _____, _____, _____, _____, 0x282]>;
defm V_S_RCP_F32  : VOP3<ScalarOfF32, [_____, _____, _____, _____, _____, 0x284]>;
defm V_S_RSQ_F32  : VOP3<ScalarOfF32, [_____, _____, _____, _____, _____, 0x286]>;
defm V_S_SQRT_F32 : VOP3<ScalarOfF32, [_____, _____, _____, _____, _____, 0x288]>;

let Predicates = Only<GFX9>.Predicates in {
  def : Renamed<"v_add_nc_i32", "v_add_i32">;
  def : Renamed<"v_sub_nc_i32", "v_sub_i32">;
}
let Predicates = [GFX10] in {
  def : Renamed<"v_add_i16", "v_add_nc_i16">;
  def : Renamed<"v_sub_i16", "v_sub_nc_i16">;
}
let Predicates = [GFX11] in {
  def : Renamed<"v_fma_legacy_f32",     "v_fma_dx9_zero_f32">;
  def : Renamed<"v_cvt_pknorm_i16_f16", "v_cvt_pk_norm_i16_f16">;
  def : Renamed<"v_cvt_pknorm_u16_f16", "v_cvt_pk_norm_u16_f16">;
}
let Predicates = [GFX12] in {
  def : Renamed<"v_mad_u64_u32", "v_mad_co_u64_u32">;
  def : Renamed<"v_mad_i64_i32", "v_mad_co_i64_i32">;
  def : Renamed<"v_min3_f16",    "v_min3_num_f16">;
  def : Renamed<"v_max3_f16",    "v_max3_num_f16">;
  def : Renamed<"v_med3_f16",    "v_med3_num_f16">;
  def : Renamed<"v_minmax_f16",  "v_minmax_num_f16">;
  def : Renamed<"v_maxmin_f16",  "v_maxmin_num_f16">;
  def : Renamed<"v_min3_f32",    "v_min3_num_f32">;
  def : Renamed<"v_max3_f32",    "v_max3_num_f32">;
  def : Renamed<"v_med3_f32",    "v_med3_num_f32">;
  def : Renamed<"v_minmax_f32",  "v_minmax_num_f32">;
  def : Renamed<"v_maxmin_f32",  "v_maxmin_num_f32">;
}
def : MnemonicAlias<"v_mul_lo_i32", "v_mul_lo_u32">, Between<GFX8, GFX9>;
def : MnemonicAlias<"v_add_i32",    "v_add_nc_i32">, From<GFX11>;
def : MnemonicAlias<"v_sub_i32",    "v_sub_nc_i32">, From<GFX11>;
def : MnemonicAlias<"v_add3_nc_u32", "v_add3_u32">,  From<GFX11>;
def : MnemonicAlias<"v_xor_add_u32", "v_xad_u32">,   From<GFX11>;
