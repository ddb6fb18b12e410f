// Interpolation of a pixel's attributes. Until GFX10 it reads them from LDS. From GFX11, one instruction loads them
// and another interpolates.

// The channel is above the attribute's six bits.
def Attribute : Names<!listflatten(!foreach(n, !range(33), !foreach(channel, !range(4),
    Name<"attr" # n # "." # !substr("xyzw", channel, 1), !add(n, !shl(channel, 6))>)))> {
  let Description = "an attribute, from attr0.x to attr32.w";
}
def Parameter : Enum<["p10", "p20", "p0"]>;

// VINTRP, and its VOP3 encoding, in which the attribute takes the place of the first source.
class VINTRPFormat<Column column> : VectorFormat<"VINTRP", 32, "_e32", column> {
  bits<8> attribute;

  let Inst<7-0>   = src1<7-0>;
  let Inst<9-8>   = attribute<7-6>;
  let Inst<15-10> = attribute<5-0>;
  let Inst<17-16> = opcode<1-0>;
  let Inst<25-18> = vdst<7-0>;
  let Inst<31-26> = !if(!or(!eq(column, Column8), !eq(column, Column9)), 0x35, 0x32);
}
class LongInterpolationFormat<Column column, int offset>
    : LongWords<LongUse<!listsplat(offset, 6), false, 0>, "", 64, "_e64", column> {
  bits<8> attribute;  bit high;
  let Inst<40-32> = {high, attribute};
  let Defaults = (ins 0:$src0, 0:$src2, 0:$high, 0:$op_sel, 0:$omod);
}
class LongInterpolation<string suffix, dag sources, dag modifiers, list<int> offsets = [0, 0, 0]>
    : Encoding<suffix, (outs VReg32:$vdst), sources, modifiers,
               !foreach(i, [0, 1, 2], LongInterpolationFormat<[Column8, Column9, Column10][i], offsets[i]>)>;

defvar FromAttribute = [UsesM0, UsesMode, ReadsMemory];
multiclass VINTRP<Operand short, Operand long, list<int> opcodes> {
  defvar sources = (ins short:$src1, Attribute:$attribute);
  def _e32 : VectorRow<NAME, Encoding<"_e32", (outs VReg32:$vdst), sources, (ins),
                                      !foreach(column, [Column8, Column9, Column10], VINTRPFormat<column>)>,
                       opcodes, Before<GFX90A>,
                       [Encoding<"", (outs VReg32:$vdst), sources, (ins), [VINTRPFormat<Column6>]>], FromAttribute>;
  def _e64 : VectorRow<NAME, LongInterpolation<"_e64", (ins long:$src1, Attribute:$attribute),
                                               (ins Clamp:$clamp, Omod:$omod), [0x270, 0x270, 0x200]>,
                       opcodes, Before<GFX90A>, [], FromAttribute>;
}
multiclass VOP3Interpolation<Variant encoding, list<int> opcodes> {
  def "" : VectorRow<NAME, encoding, opcodes, Before<GFX90A>, [], FromAttribute>;
}

def Coordinate : WithSign<VSrc32>;
def NotAttribute : OpSel<["a", "c", "d"], Only<GFX9>, ["a", "b", "c", "d"]>;
def High : Flag<"high">;
defvar OneCoordinate = (ins Coordinate:$src1, Attribute:$attribute);
defvar TwoCoordinates = (ins Coordinate:$src1, Attribute:$attribute, Coordinate:$src2);
def FirstOfOne  : LongInterpolation<"", OneCoordinate,  (ins High:$high, Clamp:$clamp, Omod:$omod)>;
def FirstOfTwo  : LongInterpolation<"", TwoCoordinates, (ins High:$high, Clamp:$clamp, Omod:$omod)>;
def SecondOfOld : LongInterpolation<"", TwoCoordinates, (ins High:$high, Clamp:$clamp)>;
def SecondOfTwo : LongInterpolation<"", TwoCoordinates, (ins High:$high, Clamp:$clamp, NotAttribute:$op_sel)>;

//                                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_INTERP_P1_F32  : VINTRP<VSrc32,    Coordinate, [0x00, 0x00, 0x00, 0x00, ____, ____]>;
defm V_INTERP_P2_F32  : VINTRP<VSrc32,    Coordinate, [0x01, 0x01, 0x01, 0x01, ____, ____]>, Does<[UsesVdst]>;
defm V_INTERP_MOV_F32 : VINTRP<Parameter, Parameter,  [0x02, 0x02, 0x02, 0x02, ____, ____]>;

//                                                            GFX6   GFX8   GFX9   GFX10  GFX11  GFX12
defm V_INTERP_P1LL_F16      : VOP3Interpolation<FirstOfOne,  [_____, 0x274, 0x274, 0x342, _____, _____]>;
defm V_INTERP_P1LV_F16      : VOP3Interpolation<FirstOfTwo,  [_____, 0x275, 0x275, 0x343, _____, _____]>;
defm V_INTERP_P2_F16        : VOP3Interpolation<SecondOfTwo, [_____, 0x276, 0x277, 0x35a, _____, _____]>, Does<[UsesVdst]>;
defm V_INTERP_P2_LEGACY_F16 : VOP3Interpolation<SecondOfOld, [_____, _____, 0x276, _____, _____, _____]>;

// VINTERP: from GFX11, interpolation of parameters that are already in registers.
class VINTERPFormat<Column column, bits<4> halves, Requires where>
    : VectorFormat<"VINTERP", 64, "", column>, Overlaid {
  bits<3> wait_exp;  bits<4> op_sel;  bit clamp;
  let Predicates = column.Predicates # where.Predicates # [Not<GFX12_5>];

  let Inst<7-0>   = vdst<7-0>;
  let Inst<10-8>  = wait_exp;
  let Inst<14-11> = op_sel;
  let Inst<15>    = clamp;
  let Inst<22-16> = opcode<6-0>;
  let Inst<31-23> = 0x19a;
  let Inst<58-32> = {src2<8-0>, src1<8-0>, src0<8-0>};
  let Inst<60-59> = 0;
  let Inst<63-61> = {src2<NegBit>, src1<NegBit>, src0<NegBit>};
  let Overlay<14-11> = {!if(halves<3>, vdst<8>, ?), !if(halves<2>, src2<HighBit>, ?),
                        ?, !if(halves<0>, src0<HighBit>, ?)};
}
def Negatable16 : Negatable<VSrc16, VSrc16>;
def Negatable32 : Negatable<VSrc32, VSrc32>;
def WaitExp : Shown<"wait_exp:", U3, 0>;
class InRegisters<bits<4> halves> : Encoding<"", (outs !if(halves<3>, VReg16, VReg32):$vdst),
    (ins !if(halves<0>, Negatable16, Negatable32):$src0, Negatable32:$src1,
         !if(halves<2>, Negatable16, Negatable32):$src2),
    (ins Clamp:$clamp, OpSel<["a", "b", "c", "d"], !if(!eq(halves, 0), Never, Always)>:$op_sel, WaitExp:$wait_exp),
    !listflatten(!foreach(column, [Column11, Column12],
                          [VINTERPFormat<column, halves, True16>, VINTERPFormat<column, 0, Before<RealTrue16>>])),
    !if(!eq(halves, 0), []<Rule>, [HalvesAgree<halves>])>;
def AllSingle    : InRegisters<0b0000>;
def FromHalves   : InRegisters<0b0101>;
def FromOneHalf  : InRegisters<0b1001>;

// _INREG is no part of a mnemonic. It only tells a record from VINTRP's of the same name.
multiclass VINTERP<Variant encoding, list<int> opcodes> {
  def "" : VectorRow<!subst("_INREG", "", NAME), encoding, opcodes, Always, [], [UsesMode]>;
}

//                                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_INTERP_P10_F32         : VINTERP<AllSingle,   [____, ____, ____, ____, 0x00, 0x00]>;
defm V_INTERP_P2_F32_INREG    : VINTERP<AllSingle,   [____, ____, ____, ____, 0x01, 0x01]>;
defm V_INTERP_P10_F16_F32     : VINTERP<FromHalves,  [____, ____, ____, ____, 0x02, 0x02]>;
defm V_INTERP_P2_F16_F32      : VINTERP<FromOneHalf, [____, ____, ____, ____, 0x03, 0x03]>, Does<[UsesVdst]>;
defm V_INTERP_P10_RTZ_F16_F32 : VINTERP<FromHalves,  [____, ____, ____, ____, 0x04, 0x04]>;
defm V_INTERP_P2_RTZ_F16_F32  : VINTERP<FromOneHalf, [____, ____, ____, ____, 0x05, 0x05]>, Does<[UsesVdst]>;

// LDSDIR: an attribute's parameters, or one value at the address in m0, from LDS.
class LDSDIRFormat<Column column> : VectorFormat<"LDSDIR", 32, "", column> {
  bits<8> attribute;  bits<4> wait_vdst;  bit wait_vsrc;
  let Predicates = column.Predicates # [Not<GFX12_5>];

  let Inst<7-0>   = vdst<7-0>;
  let Inst<9-8>   = attribute<7-6>;
  let Inst<15-10> = attribute<5-0>;
  let Inst<19-16> = wait_vdst;
  let Inst<21-20> = opcode<1-0>;
  let Inst<23-22> = {wait_vsrc, 0};
  let Inst<31-24> = 0xce;
  let Defaults = (ins 0:$attribute);
}
def WaitVdst : Optional<ChangedAt<GFX12, Wrapped<"wait_vdst:$value", U4>, Wrapped<"wait_va_vdst:$value", U4>>> {
  let AlwaysPrinted = true;
}
def WaitVsrc : Shown<"wait_vm_vsrc:", Bit, 0>, From<GFX12>;
multiclass LDSDIR<dag sources, list<int> opcodes> {
  defvar waits = (ins WaitVdst:$wait_vdst, WaitVsrc:$wait_vsrc);
  defvar formats = [LDSDIRFormat<Column11>, LDSDIRFormat<Column12>];
  def "" : VectorRow<NAME, Encoding<"", (outs VReg32:$vdst), sources, waits, formats>, opcodes, Always, [],
                     [UsesM0, ReadsMemory]>;
}

//                                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm LDS_PARAM_LOAD  : LDSDIR<(ins Attribute:$attribute), [____, ____, ____, ____, 0x00, 0x00]>;
defm LDS_DIRECT_LOAD : LDSDIR<(ins),                      [____, ____, ____, ____, 0x01, 0x01]>;

let Predicates = [GFX12] in {
  def : Renamed<"lds_param_load",  "ds_param_load">;
  def : Renamed<"lds_direct_load", "ds_direct_load">;
}
def : MnemonicAlias<"v_interp_p2_new_f32", "v_interp_p2_f32">, From<GFX11>;
