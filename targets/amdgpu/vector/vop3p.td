// VOP3P: arithmetic on pairs of numbers, dot products, and arithmetic in mixed precision.

// For a pair, neg_lo and neg_hi negate its halves. In mixed precision the same bits are each source's sign modifiers.
class PackedWords<bit mixed, string extension, int width, string suffix, Column column>
    : VectorFormat<"VOP3P" # extension, width, suffix, column> {
  bits<3> op_sel;  bits<3> op_sel_hi;  bits<3> neg_lo;  bits<3> neg_hi;  bit clamp;

  let Inst<7-0>   = vdst<7-0>;
  let Inst<10-8>  = !if(mixed, {src2<AbsBit>, src1<AbsBit>, src0<AbsBit>}, neg_hi);
  let Inst<13-11> = op_sel;
  let Inst<14>    = op_sel_hi<2>;
  let Inst<15>    = clamp;
  let Inst<22-16> = opcode<6-0>;
  let Inst<31-23> = !if(!eq(column, Column9), 0x1a7, 0x198);
  let Inst<58-41> = {src2<8-0>, src1<8-0>};
  let Inst<60-59> = op_sel_hi<1-0>;
  let Inst<63-61> = !if(mixed, {src2<NegBit>, src1<NegBit>, src0<NegBit>}, neg_lo);
  let Defaults = (ins 0:$src1, 0:$src2, 0:$op_sel, 7:$op_sel_hi, 0:$neg_lo, 0:$neg_hi, 0:$clamp);
}
class VOP3PFormat<bit mixed, Column column> : PackedWords<mixed, "", 64, "_e64", column> {
  let Inst<40-32> = src0<8-0>;
}
class VOP3PDPPFormat<bit mixed, Column column> : PackedWords<mixed, "_DPP", 96, "_e64_dpp", column>, DppFields {
  let Inst<40-32> = DppCode;
  let Inst<95-64> = {Masks, 0b0000, Pattern, src0<7-0>};
}
class VOP3PDPP8Format<bit mixed, Column column> : PackedWords<mixed, "_DPP8", 96, "_e64_dpp", column>, Dpp8Fields {
  let Inst<40-32> = Code;
  let Inst<95-64> = {lanes, src0<7-0>};
}
class PackedFormats<bit mixed> {
  list<Format> Plain = !foreach(column, [Column9, Column10, Column11, Column12], VOP3PFormat<mixed, column>);
  list<Format> Dpp   = !foreach(column, [Column11, Column12], VOP3PDPPFormat<mixed, column>);
  list<Format> Dpp8  = !foreach(column, [Column11, Column12], VOP3PDPP8Format<mixed, column>);
}

class Selections<int count, Requires where = Always, bits<4> high = 7> {
  dag List = (ins OpSel<EachSource<count>.Items, where>:$op_sel,
                  Bits<"op_sel_hi", EachSource<count>.Items, where, high>:$op_sel_hi);
}
class Negations<int count> {
  dag List = (ins Bits<"neg_lo", EachSource<count>.Items>:$neg_lo, Bits<"neg_hi", EachSource<count>.Items>:$neg_hi);
}
class SomeNegated<string name, list<string> items> : Bits<name, items, Always, 0, ["a", "b", "c"]>;
defvar AddendSigns = (ins SomeNegated<"neg_lo", ["c"]>:$neg_lo, SomeNegated<"neg_hi", ["c"]>:$neg_hi);

// `moved` are the sources in DPP, if it has any.
class Packed<Operand result, list<Operand> kinds, dag modifiers, list<Operand> moved = [], bit mixed = false,
             list<Rule> more = []> {
  defvar names = !foreach(i, !range(kinds), "src" # i);
  defvar formats = PackedFormats<mixed>;
  defvar rules = !if(!eq(!size(kinds), 1), []<Rule>,
                     Bus<!foreach(name, names, ReadField<name>)>.Rules # [LdsDirectFirst<!tail(names)>]);
  defvar movedRules = [NoLiteral<["src1", "src2"]>];

  list<Effect> Effects = [];
  Variant Plain = Encoding<"", (outs result:$vdst), !dag(ins, kinds, names), modifiers, formats.Plain, rules # more>;
  list<Variant> Variants = !if(!empty(moved), []<Variant>, [
    Encoding<"_e64_dpp", (outs result:$vdst), !dag(ins, moved, names),
             !con(modifiers, DppModifiers<LanePattern>.Operands), formats.Dpp, movedRules, Always, Before32,
             effects = [KeepsOtherLanes]>,
    Encoding<"_e64_dpp", (outs result:$vdst), !dag(ins, moved, names),
             !con(modifiers, Dpp8Modifiers), formats.Dpp8, movedRules, Always, After32>]);
}

multiclass VOP3P<Packed packed, list<int> opcodes, Requires where = Always> {
  def "" : VectorRow<NAME, packed.Plain, opcodes, where, packed.Variants, packed.Effects>;
}

class OnFloats { list<Effect> Effects = [UsesMode]; }

class Pairs<Operand result, Operand source, int count, list<Rule> rules = []>
    : Packed<result, !listsplat(source, count),
             !con(Selections<count>.List, Negations<count>.List, (ins Clamp:$clamp)), more = rules>;
def ScalarPair : RegisterClass<(add SGPR_GFX10, VCC, EXEC, Apertures, Conditions), 2, 2>;
class LowScalars<int count>
    : RuleFor<From<GFX12_5>, "only the first of two scalar registers is read, so its op_sel and op_sel_hi must be 0",
              !dag(all_of, !foreach(i, !range(count), (any_of
                (not (distinct ScalarPair, Piece<"src" # i>.Term)),
                (not (any_of (slice $op_sel, i, i), (slice $op_sel_hi, i, i))))), ?)>;
def PairOfSingles  : Source<VRead64, [Inline32, When<From<GFX10>, [Literals32]>]>;
def ThreeUnnegated : Packed<VReg32, !listsplat(B32_plain, 3), !con(Selections<3>.List, (ins Clamp:$clamp))>;
def TwoPairsBF16   : Pairs<VReg32, PkBF16_plain, 2>, OnFloats;
def ThreePairsBF16 : Pairs<VReg32, PkBF16_plain, 3>, OnFloats;
def TwoPairsB16    : Pairs<VReg32, B32_plain, 2>;
def ThreePairsB16  : Pairs<VReg32, B32_plain, 3>;
def TwoPairsF16    : Pairs<VReg32, PkF16_plain, 2>, OnFloats;
def ThreePairsF16  : Pairs<VReg32, PkF16_plain, 3>, OnFloats;
def TwoPairsF32    : Pairs<VReg64, PairOfSingles, 2, [LowScalars<2>]>, OnFloats;
def TwoPairsB32    : Pairs<VReg64, PairOfSingles, 2>;
def ThreePairsF32  : Pairs<VReg64, PairOfSingles, 3, [LowScalars<3>]>, OnFloats;

class Dot<Operand source, dag modifiers, list<Operand> moved = []>
    : Packed<VReg32, [source, source, B32_plain], modifiers, moved>;
defvar DotModifiers = !con(Negations<3>.List, (ins Clamp:$clamp));
defvar Dot2Modifiers = !con(Selections<3, Before<GFX942>>.List, DotModifiers);
class Dot2<Operand source> : Dot<source, Dot2Modifiers, [VSrc32, ChangedAt<GFX12, VSrc32, source>, B32_plain]>;
def Dot2F16    : Dot2<PkF16_plain>, OnFloats;
def Dot2BF16   : Dot2<PkBF16_plain>, OnFloats;
def Dot2B16    : Dot<B32_plain, Dot2Modifiers>;
def DotInteger : Dot<B32_plain, DotModifiers>;
def DotFloat8  : Dot<B32_plain, AddendSigns, [VSrc32, VSrc32, VSrc32]>, OnFloats;

class MixedWith<Type type>
    : Packed<VReg32, !listsplat(type.Long, 3), !con(Selections<3, Always, 0>.List, (ins Clamp:$clamp)),
             [type.LongMoved, type.LongMoved, type.Long], true>, OnFloats;
def Mixed     : MixedWith<Mix>;
def MixedBF16 : MixedWith<MixBF>;
def DotsOfFloats : AllOf<[DotProducts, Not<GFX12_5>]>;
def DotsOfBFloats : AllOf<[GFX950OrRDNA, Not<GFX12_5>]>;

// gfx908 cannot write an accumulator from a scalar register.
def AccInput : Source<OneOf<[VSrc32, When<From<GFX90A>, [SRead32]>]>, [Inline32]> {
  let Description = "a register or a number";
}
def AccRead  : Packed<VReg32, [ASrc32], (ins)>;
def AccWrite : Packed<AReg32, [AccInput], (ins)>;

// Pairs.
//                                              GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_PK_MAD_I16      : VOP3P<ThreePairsB16,  [____, ____, 0x00, 0x00, 0x00, 0x00]>;
defm V_PK_MAD_U16      : VOP3P<ThreePairsB16,  [____, ____, 0x09, 0x09, 0x09, 0x09]>;
defm V_PK_MUL_LO_U16   : VOP3P<TwoPairsB16,    [____, ____, 0x01, 0x01, 0x01, 0x01]>;
defm V_PK_ADD_I16      : VOP3P<TwoPairsB16,    [____, ____, 0x02, 0x02, 0x02, 0x02]>;
defm V_PK_SUB_I16      : VOP3P<TwoPairsB16,    [____, ____, 0x03, 0x03, 0x03, 0x03]>;
defm V_PK_ADD_U16      : VOP3P<TwoPairsB16,    [____, ____, 0x0a, 0x0a, 0x0a, 0x0a]>;
defm V_PK_SUB_U16      : VOP3P<TwoPairsB16,    [____, ____, 0x0b, 0x0b, 0x0b, 0x0b]>;
defm V_PK_MIN_I16      : VOP3P<TwoPairsB16,    [____, ____, 0x08, 0x08, 0x08, 0x08]>;
defm V_PK_MAX_I16      : VOP3P<TwoPairsB16,    [____, ____, 0x07, 0x07, 0x07, 0x07]>;
defm V_PK_MIN_U16      : VOP3P<TwoPairsB16,    [____, ____, 0x0d, 0x0d, 0x0d, 0x0d]>;
defm V_PK_MAX_U16      : VOP3P<TwoPairsB16,    [____, ____, 0x0c, 0x0c, 0x0c, 0x0c]>;
defm V_PK_MIN3_I16     : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x31], From<GFX12_5>>;
defm V_PK_MAX3_I16     : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x2f], From<GFX12_5>>;
defm V_PK_MIN3_U16     : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x32], From<GFX12_5>>;
defm V_PK_MAX3_U16     : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x30], From<GFX12_5>>;
defm V_PK_ADD_MIN_I16  : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x2d], From<GFX12_5>>;
defm V_PK_ADD_MAX_I16  : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x14], From<GFX12_5>>;
defm V_PK_ADD_MIN_U16  : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x2e], From<GFX12_5>>;
defm V_PK_ADD_MAX_U16  : VOP3P<ThreeUnnegated, [____, ____, ____, ____, ____, 0x15], From<GFX12_5>>;
defm V_PK_LSHLREV_B16  : VOP3P<TwoPairsB16,    [____, ____, 0x04, 0x04, 0x04, 0x04]>;
defm V_PK_LSHRREV_B16  : VOP3P<TwoPairsB16,    [____, ____, 0x05, 0x05, 0x05, 0x05]>;
defm V_PK_ASHRREV_I16  : VOP3P<TwoPairsB16,    [____, ____, 0x06, 0x06, 0x06, 0x06]>;
defm V_PK_FMA_F16      : VOP3P<ThreePairsF16,  [____, ____, 0x0e, 0x0e, 0x0e, 0x0e]>;
defm V_PK_ADD_F16      : VOP3P<TwoPairsF16,    [____, ____, 0x0f, 0x0f, 0x0f, 0x0f]>;
defm V_PK_MUL_F16      : VOP3P<TwoPairsF16,    [____, ____, 0x10, 0x10, 0x10, 0x10]>;
defm V_PK_MIN_F16      : VOP3P<TwoPairsF16,    [____, ____, 0x11, 0x11, 0x11, 0x1b]>;
defm V_PK_MAX_F16      : VOP3P<TwoPairsF16,    [____, ____, 0x12, 0x12, 0x12, 0x1c]>;
defm V_PK_MINIMUM_F16  : VOP3P<TwoPairsF16,    [____, ____, ____, ____, ____, 0x1d]>;
defm V_PK_MAXIMUM_F16  : VOP3P<TwoPairsF16,    [____, ____, ____, ____, ____, 0x1e]>;
defm V_PK_MIN3_NUM_F16 : VOP3P<ThreePairsF16,  [____, ____, ____, ____, ____, 0x38], From<GFX12_5>>;
defm V_PK_MAX3_NUM_F16 : VOP3P<ThreePairsF16,  [____, ____, ____, ____, ____, 0x39], From<GFX12_5>>;
defm V_PK_MINIMUM3_F16 : VOP3P<ThreePairsF16,  [____, ____, 0x1b, ____, ____, 0x36], From<GFX950Or12_5>>;
defm V_PK_MAXIMUM3_F16 : VOP3P<ThreePairsF16,  [____, ____, 0x1c, ____, ____, 0x37], From<GFX950Or12_5>>;
defm V_PK_FMA_BF16     : VOP3P<ThreePairsBF16, [____, ____, ____, ____, ____, 0x11], From<GFX12_5>>;
defm V_PK_ADD_BF16     : VOP3P<TwoPairsBF16,   [____, ____, ____, ____, ____, 0x23], From<GFX12_5>>;
defm V_PK_MUL_BF16     : VOP3P<TwoPairsBF16,   [____, ____, ____, ____, ____, 0x2a], From<GFX12_5>>;
defm V_PK_MIN_NUM_BF16 : VOP3P<TwoPairsBF16,   [____, ____, ____, ____, ____, 0x2b], From<GFX12_5>>;
defm V_PK_MAX_NUM_BF16 : VOP3P<TwoPairsBF16,   [____, ____, ____, ____, ____, 0x2c], From<GFX12_5>>;
defm V_PK_FMA_F32      : VOP3P<ThreePairsF32,  [____, ____, 0x30, ____, ____, 0x1f], From<GFX90AOr12_5>>;
defm V_PK_ADD_F32      : VOP3P<TwoPairsF32,    [____, ____, 0x32, ____, ____, 0x29], From<GFX90AOr12_5>>;
defm V_PK_MUL_F32      : VOP3P<TwoPairsF32,    [____, ____, 0x31, ____, ____, 0x28], From<GFX90AOr12_5>>;
defm V_PK_MOV_B32      : VOP3P<TwoPairsB32,    [____, ____, 0x33, ____, ____, ____], From<GFX90A>>;

// Dot products. In the _iu ones, neg_lo says which sources are signed.
//                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_DOT2_F32_F16     : VOP3P<Dot2F16,    [____, ____, 0x23, 0x13, 0x13, 0x13], From<DotsOfFloats>>;
defm V_DOT2_F32_BF16    : VOP3P<Dot2BF16,   [____, ____, 0x1a, ____, 0x1a, 0x1a], From<DotsOfBFloats>>;
defm V_DOT2_I32_I16     : VOP3P<Dot2B16,    [____, ____, 0x26, 0x14, ____, ____], From<DotProducts>>;
defm V_DOT2_U32_U16     : VOP3P<Dot2B16,    [____, ____, 0x27, 0x15, ____, ____], From<DotProducts>>;
defm V_DOT4_I32_I8      : VOP3P<DotInteger, [____, ____, 0x28, 0x16, ____, ____], From<DotProducts>>;
defm V_DOT4_I32_IU8     : VOP3P<DotInteger, [____, ____, ____, ____, 0x16, 0x16]>;
defm V_DOT4_U32_U8      : VOP3P<DotInteger, [____, ____, 0x29, 0x17, 0x17, 0x17], From<DotProducts>>;
defm V_DOT8_I32_I4      : VOP3P<DotInteger, [____, ____, 0x2a, 0x18, ____, ____], From<DotProducts>>;
defm V_DOT8_I32_IU4     : VOP3P<DotInteger, [____, ____, ____, ____, 0x18, 0x18]>;
defm V_DOT8_U32_U4      : VOP3P<DotInteger, [____, ____, 0x2b, 0x19, 0x19, 0x19], From<DotProducts>>;
defm V_DOT4_F32_FP8_FP8 : VOP3P<DotFloat8,  [____, ____, ____, ____, ____, 0x26], From<DotsOfFloats>>;
defm V_DOT4_F32_FP8_BF8 : VOP3P<DotFloat8,  [____, ____, ____, ____, ____, 0x24], From<DotsOfFloats>>;
defm V_DOT4_F32_BF8_FP8 : VOP3P<DotFloat8,  [____, ____, ____, ____, ____, 0x25], From<DotsOfFloats>>;
defm V_DOT4_F32_BF8_BF8 : VOP3P<DotFloat8,  [____, ____, ____, ____, ____, 0x27], From<DotsOfFloats>>;

// Mixed precision, and the accumulators.
//                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_MAD_MIX_F32       : VOP3P<Mixed,     [____, ____, 0x20, ____, ____, ____], From<MadMix>>;
defm V_MAD_MIXLO_F16     : VOP3P<Mixed,     [____, ____, 0x21, ____, ____, ____], From<MadMix>>, Does<[UsesVdst]>;
defm V_MAD_MIXHI_F16     : VOP3P<Mixed,     [____, ____, 0x22, ____, ____, ____], From<MadMix>>, Does<[UsesVdst]>;
defm V_FMA_MIX_F32       : VOP3P<Mixed,     [____, ____, 0x20, 0x20, 0x20, 0x20], From<FmaMix>>;
defm V_FMA_MIXLO_F16     : VOP3P<Mixed,     [____, ____, 0x21, 0x21, 0x21, 0x21], From<FmaMix>>, Does<[UsesVdst]>;
defm V_FMA_MIXHI_F16     : VOP3P<Mixed,     [____, ____, 0x22, 0x22, 0x22, 0x22], From<FmaMix>>, Does<[UsesVdst]>;
defm V_FMA_MIX_F32_BF16  : VOP3P<MixedBF16, [____, ____, ____, ____, ____, 0x3d], From<GFX12_5>>;
defm V_FMA_MIXLO_BF16    : VOP3P<MixedBF16, [____, ____, ____, ____, ____, 0x3e], From<GFX12_5>>, Does<[UsesVdst]>;
defm V_FMA_MIXHI_BF16    : VOP3P<MixedBF16, [____, ____, ____, ____, ____, 0x3f], From<GFX12_5>>, Does<[UsesVdst]>;
defm V_ACCVGPR_READ_B32  : VOP3P<AccRead,   [____, ____, 0x58, ____, ____, ____], From<GFX908>>;
defm V_ACCVGPR_WRITE_B32 : VOP3P<AccWrite,  [____, ____, 0x59, ____, ____, ____], From<GFX908>>;

let Predicates = [GFX12] in {
  def : Renamed<"v_pk_min_f16", "v_pk_min_num_f16">;
  def : Renamed<"v_pk_max_f16", "v_pk_max_num_f16">;
}
def : MnemonicAlias<"v_accvgpr_read",  "v_accvgpr_read_b32">;
def : MnemonicAlias<"v_accvgpr_write", "v_accvgpr_write_b32">;
def : MnemonicAlias<"v_dot4_i32_i8",   "v_dot4_i32_iu8">;
def : MnemonicAlias<"v_dot8_i32_i4",   "v_dot8_i32_iu4">;
