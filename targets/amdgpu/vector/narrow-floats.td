// GFX12.5's conversions to and from floats of 16, 8, 6 and 4 bits, and the few plain ones that gfx950 has.

multiclass VOP3_12_5<Profile p, int opcode> : VOP3<p, OnGFX12<opcode>.Opcodes, From<GFX12_5>>;

// Pairs and single numbers. "SR" is stochastic rounding, whose last source is the random bits.
def HalfAndResultByte : SharedSelection<OpSel<["a", "b"], Always, ["a", "b", "d"]>, ByteNumber> {
  let Value<3-0> = {b<1-0>, a<1-0>};
}
def RoundTwo       : Profile<PkF16, [F32, F32]>;
def RoundOneRandom : Profile<F16, [F32, B32]>, Unmodified, Selects;
def RoundTwoRandom : Profile<PkF16, [F32, F32, B32]>;
def HalvesToFloat8 : Profile<B16, [PkF16]>, Selects;
def HalfToFloat8   : Profile<B32, [F16, B32]>, Unmodified, Selects, SelectsBy<Optional<HalfAndResultByte>> {
  let SelectionBits = 0b0011;
}

//                                             GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_CVT_PK_F16_F32  : VOP3<RoundTwo,       [_____, _____, 0x267, _____, _____, 0x36f], From<GFX950Or12_5>>;
defm V_CVT_PK_BF16_F32 : VOP3<RoundTwo,       [_____, _____, 0x268, _____, _____, 0x36d], From<GFX950Or12_5>>;
defm V_CVT_SR_F16_F32  : VOP3<RoundOneRandom, [_____, _____, 0x2a6, _____, _____, _____], From<GFX950>>;
defm V_CVT_SR_BF16_F32 : VOP3<RoundOneRandom, [_____, _____, 0x2a7, _____, _____, _____], From<GFX950>>;

defm V_CVT_SR_PK_F16_F32  : VOP3_12_5<RoundTwoRandom, 0x370>;
defm V_CVT_SR_PK_BF16_F32 : VOP3_12_5<RoundTwoRandom, 0x36e>;
defm V_CVT_PK_FP8_F16     : VOP3_12_5<HalvesToFloat8, 0x372>;
defm V_CVT_PK_BF8_F16     : VOP3_12_5<HalvesToFloat8, 0x373>;
defm V_CVT_SR_FP8_F16     : VOP3_12_5<HalfToFloat8,   0x374>, Does<[UsesVdst]>;
defm V_CVT_SR_BF8_F16     : VOP3_12_5<HalfToFloat8,   0x375>, Does<[UsesVdst]>;

// Blocks of 8 or 16 numbers that share a scale. A profile is given how many registers its result and its source take.
class OfBlock<int result, int source, list<Type> others> : Profile<Run<result>, [Run<source>] # others>, Unextended {
  let FollowsMode = true;
}
class Unpack<int result, int source> : OfBlock<result, source, [B32]>, SelectsBy<Modifier<"scale_sel:", U4>>;
class Shrink<int result, int source> : OfBlock<result, source, [B32]>;
class ShrinkRandom<int result, int source> : OfBlock<result, source, [B32, B32]>;

// A row has an opcode for each type of the wide numbers: half, brain float and single.
multiclass FromBlock<string narrow, int count, int width, list<int> opcodes> {
  foreach i = !range(3) in
    defm NAME # "_PK" # count # "_" # ["F16", "BF16", "F32"][i] # "_" # narrow
        : VOP3_12_5<Unpack<!div(count, !if(!lt(i, 2), 2, 1)), !div(!mul(count, width), 32)>, opcodes[i]>;
}
multiclass ToBlock<string narrow, int count, int width, list<int> opcodes, list<int> random> {
  foreach i = !range(3) in {
    defvar ending = "_PK" # count # "_" # narrow # "_" # ["F16", "BF16", "F32"][i];
    defvar result = !div(!mul(count, width), 32);
    defvar source = !div(count, !if(!lt(i, 2), 2, 1));
    defm NAME # ending         : VOP3_12_5<Shrink<result, source>, opcodes[i]>;
    defm NAME # "_SR" # ending : VOP3_12_5<ShrinkRandom<result, source>, random[i]>;
  }
}

//                                  count bits F16    BF16   F32
defm V_CVT_SCALE    : FromBlock<"FP8",  8, 8, [0x2a8, 0x2a9, 0x2aa]>;
defm V_CVT_SCALE    : FromBlock<"BF8",  8, 8, [0x2ab, 0x2ac, 0x2ad]>;
defm V_CVT_SCALE    : FromBlock<"FP6", 16, 6, [0x2c7, 0x2c8, 0x2c9]>;
defm V_CVT_SCALE    : FromBlock<"BF6", 16, 6, [0x2ca, 0x2cb, 0x2cc]>;
defm V_CVT_SCALE    : FromBlock<"FP4",  8, 4, [0x29f, 0x2a0, 0x2a1]>;

//                                count bits F16    BF16   F32      and with SR
defm V_CVT_SCALEF32 : ToBlock<"FP8",  8, 8, [0x2c4, 0x2b4, 0x2c3], [0x2bf, 0x2c0, 0x298]>;
defm V_CVT_SCALEF32 : ToBlock<"BF8",  8, 8, [0x2c6, 0x2b5, 0x2c5], [0x2c1, 0x2c2, 0x299]>;
defm V_CVT_SCALEF32 : ToBlock<"FP6", 16, 6, [0x2cf, 0x2d1, 0x2cd], [0x2d5, 0x2d7, 0x2d3]>;
defm V_CVT_SCALEF32 : ToBlock<"BF6", 16, 6, [0x2d0, 0x2d2, 0x2ce], [0x2d6, 0x2d8, 0x2d4]>;
defm V_CVT_SCALEF32 : ToBlock<"FP4",  8, 4, [0x2b3, 0x2b8, 0x2b0], [0x2b9, 0x2bc, 0x297]>;

// Sixteen 4-bit indices, in the last source, pick from a table in the first two.
def TwoWords : Fixed<Source<VRead64, [Inline32, Literals32]>> { let Length = 2; }
class Lookups<int result, Type first, Type second> : Profile<Run<result>, [first, second, TwoWords]>, Unextended;

defm V_PERM_PK16_B4_U4 : VOP3_12_5<Lookups<2, B32, B32>, 0x23f>;
defm V_PERM_PK16_B6_U4 : VOP3_12_5<Lookups<3, B32, B64>, 0x242>;
defm V_PERM_PK16_B8_U4 : VOP3_12_5<Lookups<4, B64, B64>, 0x243>;
