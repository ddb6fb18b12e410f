// gfx950's conversions to and from floats of 8, 6 and 4 bits. The last source is the scale. Where the name has _sr_,
// the source before that is a seed for stochastic rounding.

def SignedPair : VectorOnly<WithSign<VSrc64>> { let Length = 2; }

// op_sel picks the part of the source that is read, or the part of the result that is written.
class Widens<Type result> : Profile<result, [B32, F32]>, Unmodified, Unextended, Selects;
class Narrows<list<Type> sources> : Profile<B32, sources # [F32]>, Unmodified, Unextended, Selects {
  let Accumulates = true;
}
class NarrowsToByte<Type source> : Narrows<[source]> { let Selected = ["a", "b", "c", "d"]; }

// 32 numbers at once: 6-bit floats fill 6 registers, 16-bit ones 16, and singles 32.
class Converts32<int result, list<Type> sources> : Profile<Run<result>, sources # [B32]>, Unextended {
  let FollowsMode = true;
}

multiclass Scaled<Profile p, int opcode> : VOP3<p, OnGFX9<opcode>.Opcodes, From<GFX950>>;

// 8 bits.
defm V_CVT_SCALEF32_F16_FP8     : Scaled<Widens<F16>,          0x24a>;
defm V_CVT_SCALEF32_F16_BF8     : Scaled<Widens<F16>,          0x24b>;
defm V_CVT_SCALEF32_F32_FP8     : Scaled<Widens<F32>,          0x23b>;
defm V_CVT_SCALEF32_F32_BF8     : Scaled<Widens<F32>,          0x23c>;
defm V_CVT_SCALEF32_PK_F16_FP8  : Scaled<Widens<PkF16>,        0x248>;
defm V_CVT_SCALEF32_PK_F16_BF8  : Scaled<Widens<PkF16>,        0x249>;
defm V_CVT_SCALEF32_PK_BF16_FP8 : Scaled<Widens<PkBF16>,       0x269>;
defm V_CVT_SCALEF32_PK_BF16_BF8 : Scaled<Widens<PkBF16>,       0x26a>;
defm V_CVT_SCALEF32_PK_F32_FP8  : Scaled<Widens<B64>,          0x239>;
defm V_CVT_SCALEF32_PK_F32_BF8  : Scaled<Widens<B64>,          0x23a>;
defm V_CVT_SCALEF32_PK_FP8_F16  : Scaled<Narrows<[PkF16]>,     0x240>;
defm V_CVT_SCALEF32_PK_BF8_F16  : Scaled<Narrows<[PkF16]>,     0x241>;
defm V_CVT_SCALEF32_PK_FP8_BF16 : Scaled<Narrows<[PkBF16]>,    0x244>;
defm V_CVT_SCALEF32_PK_BF8_BF16 : Scaled<Narrows<[PkBF16]>,    0x245>;
defm V_CVT_SCALEF32_PK_FP8_F32  : Scaled<Narrows<[F32, F32]>,  0x235>;
defm V_CVT_SCALEF32_PK_BF8_F32  : Scaled<Narrows<[F32, F32]>,  0x236>;
defm V_CVT_SCALEF32_SR_FP8_F16  : Scaled<Narrows<[F16, B32]>,  0x242>;
defm V_CVT_SCALEF32_SR_BF8_F16  : Scaled<Narrows<[F16, B32]>,  0x243>;
defm V_CVT_SCALEF32_SR_FP8_BF16 : Scaled<Narrows<[BF16, B32]>, 0x246>;
defm V_CVT_SCALEF32_SR_BF8_BF16 : Scaled<Narrows<[BF16, B32]>, 0x247>;
defm V_CVT_SCALEF32_SR_FP8_F32  : Scaled<Narrows<[F32, B32]>,  0x237>;
defm V_CVT_SCALEF32_SR_BF8_F32  : Scaled<Narrows<[F32, B32]>,  0x238>;

// 6 bits.
defm V_CVT_SCALEF32_PK32_F16_FP6     : Scaled<Converts32<16, [Run<6>]>,          0x260>;
defm V_CVT_SCALEF32_PK32_F16_BF6     : Scaled<Converts32<16, [Run<6>]>,          0x262>;
defm V_CVT_SCALEF32_PK32_BF16_FP6    : Scaled<Converts32<16, [Run<6>]>,          0x261>;
defm V_CVT_SCALEF32_PK32_BF16_BF6    : Scaled<Converts32<16, [Run<6>]>,          0x263>;
defm V_CVT_SCALEF32_PK32_F32_FP6     : Scaled<Converts32<32, [Run<6>]>,          0x256>;
defm V_CVT_SCALEF32_PK32_F32_BF6     : Scaled<Converts32<32, [Run<6>]>,          0x257>;
defm V_CVT_SCALEF32_PK32_FP6_F16     : Scaled<Converts32<6, [Run<16>]>,          0x258>;
defm V_CVT_SCALEF32_PK32_BF6_F16     : Scaled<Converts32<6, [Run<16>]>,          0x25a>;
defm V_CVT_SCALEF32_PK32_FP6_BF16    : Scaled<Converts32<6, [Run<16>]>,          0x259>;
defm V_CVT_SCALEF32_PK32_BF6_BF16    : Scaled<Converts32<6, [Run<16>]>,          0x25b>;
defm V_CVT_SCALEF32_2XPK16_FP6_F32   : Scaled<Converts32<6, [Run<16>, Run<16>]>, 0x252>;
defm V_CVT_SCALEF32_2XPK16_BF6_F32   : Scaled<Converts32<6, [Run<16>, Run<16>]>, 0x253>;
defm V_CVT_SCALEF32_SR_PK32_FP6_F16  : Scaled<Converts32<6, [Run<16>, B32]>,     0x25c>;
defm V_CVT_SCALEF32_SR_PK32_BF6_F16  : Scaled<Converts32<6, [Run<16>, B32]>,     0x25e>;
defm V_CVT_SCALEF32_SR_PK32_FP6_BF16 : Scaled<Converts32<6, [Run<16>, B32]>,     0x25d>;
defm V_CVT_SCALEF32_SR_PK32_BF6_BF16 : Scaled<Converts32<6, [Run<16>, B32]>,     0x25f>;
defm V_CVT_SCALEF32_SR_PK32_FP6_F32  : Scaled<Converts32<6, [Run<32>, B32]>,     0x254>;
defm V_CVT_SCALEF32_SR_PK32_BF6_F32  : Scaled<Converts32<6, [Run<32>, B32]>,     0x255>;

// 4 bits.
defm V_CVT_SCALEF32_PK_F16_FP4     : Scaled<Widens<PkF16>,              0x250>;
defm V_CVT_SCALEF32_PK_BF16_FP4    : Scaled<Widens<PkBF16>,             0x251>;
defm V_CVT_SCALEF32_PK_F32_FP4     : Scaled<Widens<B64>,                0x23f>;
defm V_CVT_SCALEF32_PK_FP4_F16     : Scaled<NarrowsToByte<PkF16>,       0x24c>;
defm V_CVT_SCALEF32_PK_FP4_BF16    : Scaled<NarrowsToByte<PkBF16>,      0x24d>;
defm V_CVT_SCALEF32_PK_FP4_F32     : Scaled<Narrows<[F32, F32]>,        0x23d>;
defm V_CVT_SCALEF32_SR_PK_FP4_F16  : Scaled<Narrows<[PkF16, B32]>,      0x24e>;
defm V_CVT_SCALEF32_SR_PK_FP4_BF16 : Scaled<Narrows<[PkBF16, B32]>,     0x24f>;
defm V_CVT_SCALEF32_SR_PK_FP4_F32  : Scaled<Narrows<[SignedPair, B32]>, 0x23e>;
