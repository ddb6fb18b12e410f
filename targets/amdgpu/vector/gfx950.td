// The other vector instructions that gfx950 adds to gfx942's. Their records end in _GFX950, because later
// processors have instructions of the same names.

multiclass Added<string base, Profile p, int opcode> {
  defvar opcodes = OnGFX9<opcode>.Opcodes;
  if !eq(base, "VOP3") then {
    defvar long = Long<p, "", !listsplat(0, !size(opcodes))>;
    def _GFX950 : VectorRow<NAME, long.Plain, opcodes, From<GFX950>, [], ProfileEffects<p>.All>;
  } else {
    defm _GFX950 : ShortAndLong<NAME, base, p, opcodes, From<GFX950>>;
  }
}
multiclass AddedPacked<Packed packed, int opcode> {
  def _GFX950 : VectorRow<NAME, packed.Plain, OnGFX9<opcode>.Opcodes, From<GFX950>, [], packed.Effects>;
}

class RoundsBySeed<Type result> : Profile<result, [F32, B32]>, Unmodified, Selects;
class PacksSingles<Type result> : Profile<result, [F32, F32]>;
class PacksShifted : Profile<B16, [B32, B32, B32]>, Selects;

// Here op_sel's first two bits are DPP's fi and bound_ctrl.
def RowSwapFlags : Compound<"$bound_ctrl$fi", (ins BoundCtrl:$bound_ctrl, Modifier<"fi:", Bit>:$fi)> {
  bit bound_ctrl;  bit fi;
  let Value<1-0> = {bound_ctrl, fi};
}
class SwapsRows : Profile<B32, [Vector32]>, Unextended, SelectsBy<Optional<RowSwapFlags>>;

defm V_PRNG_B32            : Added<"VOP1", B32_B32,                     0x58>;
defm V_PERMLANE16_SWAP_B32 : Added<"VOP1", SwapsRows<>,                 0x59>, Does<[Swaps]>;
defm V_PERMLANE32_SWAP_B32 : Added<"VOP1", SwapsRows<>,                 0x5a>, Does<[Swaps]>;
defm V_CVT_F32_BF16        : Added<"VOP1", Profile<F32, [BF16]>,        0x5b>;
defm V_DOT2C_F32_BF16      : Added<"VOP2", Accumulating<F32, PkBF16>,   0x16>;
defm V_ASHR_PK_I8_I32      : Added<"VOP3", PacksShifted<>,             0x265>;
defm V_ASHR_PK_U8_I32      : Added<"VOP3", PacksShifted<>,             0x266>;
defm V_CVT_PK_F16_F32      : Added<"VOP3", PacksSingles<PkF16>,        0x267>;
defm V_CVT_PK_BF16_F32     : Added<"VOP3", PacksSingles<PkBF16>,       0x268>;
defm V_CVT_SR_F16_F32      : Added<"VOP3", RoundsBySeed<F16>,          0x2a6>;
defm V_CVT_SR_BF16_F32     : Added<"VOP3", RoundsBySeed<BF16>,         0x2a7>;
defm V_MINIMUM3_F32        : Added<"VOP3", F32_F32_F32_F32,            0x2a8>;
defm V_MAXIMUM3_F32        : Added<"VOP3", F32_F32_F32_F32,            0x2a9>;
defm V_DOT2_F32_BF16       : AddedPacked<Dot2BF16,                      0x1a>;
defm V_PK_MINIMUM3_F16     : AddedPacked<ThreePairsF16,                 0x1b>;
defm V_PK_MAXIMUM3_F16     : AddedPacked<ThreePairsF16,                 0x1c>;

// Any function of three bits. Its truth table takes the place of the signs, the magnitudes and omod.
def BitOp3Format_gfx9 : VectorFormat<"VOP3", 64, "_e64", Column9> {
  bits<8> bitop3;  bits<4> op_sel;

  let Inst<15-0>  = {0, op_sel, bitop3<5-3>, vdst<7-0>};
  let Inst<25-16> = opcode;
  let Inst<31-26> = 0x34;
  let Inst<58-32> = {src2<8-0>, src1<8-0>, src0<8-0>};
  let Inst<63-59> = {bitop3<2-0>, bitop3<7-6>};
}
def ThreeBitFunction : Hex<8> { let DecimalUpTo = 10; }
multiclass AddedBitOp<Operand source, dag modifiers, int opcode> {
  defvar names = ["src0", "src1", "src2"];
  defvar rules = Bus<!foreach(name, names, ReadField<name>)>.Rules;
  defvar encoding = Encoding<"", (outs VReg32:$vdst), !dag(ins, !listsplat(source, 3), names),
                             !con((ins Modifier<"bitop3:", ThreeBitFunction>:$bitop3), modifiers),
                             [BitOp3Format_gfx9], rules>;
  def _GFX950 : VectorRow<NAME, encoding, OnGFX9<opcode>.Opcodes, From<GFX950>>;
}
defm V_BITOP3_B16 : AddedBitOp<B16_plain, (ins OpSel<["a", "b", "c", "d"]>:$op_sel), 0x233>, Does<[UsesVdst]>;
defm V_BITOP3_B32 : AddedBitOp<B32_plain, (ins),                                     0x234>;
