// gfx950's products of matrices of 8-bit, 6-bit and 4-bit floats, with or without a scale for each factor.

// cbsz says what A holds, and blgp what B does: fp8, bf8, fp6, bf6 or fp4. That decides how many registers each takes.
class NarrowFactor<dag key> : Choice<Lookup<key, [0, 0, 1, 1, 2, 0, 0, 0]>, [Factor<8>, Factor<6>, Factor<4>]>;
defvar NarrowFactors = (ins NarrowFactor<(ins 3:$cbsz)>:$src0, NarrowFactor<(ins 3:$blgp)>:$src1);

// The scaled ones start with the two words of v_mfma_ld_scale_b32. op_sel and op_sel_hi pick each scale's byte.
def ScaledMFMAFormat : ProductWords<"MFMA_SCALE", 128> {
  bits<9> scale0;  bits<9> scale1;  bits<2> op_sel;  bits<2> op_sel_hi;

  let Inst<12-11>  = op_sel;
  let Inst<31-16>  = 0xd3ac;
  let Inst<49-32>  = {scale1, scale0};
  let Inst<60-59>  = op_sel_hi;
  let Inst<127-64> = Words;
  let Inst<63-61, 58-50, 15-13, 10-0> = ?;
}
def LowScaleByte  : OpSel<["a", "b"], Always, ["a", "b", "c"]>;
def HighScaleByte : Bits<"op_sel_hi", ["a", "b"], Always, 0, ["a", "b", "c"]> { let AlwaysPrinted = true; }
defvar FactorScales = (ins VSrc32:$scale0, VSrc32:$scale1);
defvar ScaleBytes = (ins LowScaleByte:$op_sel, HighScaleByte:$op_sel_hi);

class NarrowVariant<Operand result, Operand addend, bit accumulators, bit scaled>
    : Encoding<"", (outs result:$vdst),
               !con(NarrowFactors, (ins Addend<addend, Inline32>:$src2), !if(scaled, FactorScales, (ins))),
               !con(!if(scaled, ScaleBytes, (ins)), (ins Cbsz:$cbsz, Blgp:$blgp, scaled:$abid, accumulators:$accumulators)),
               !if(scaled, [ScaledMFMAFormat], [MFMAFormat]), priority = scaled>;
class NarrowProduct<int d, bit scaled = false> : Product<d, 8> {
  let Variants = [NarrowVariant<AccRun<d>.Result, AccRun<d>.Source, true, scaled>,
                  NarrowVariant<VectorRun<d>.Result, VectorRun<d>.Source, false, scaled>];
}

def V_MFMA_F32_16X16X128_F8F6F4       : MFMA<NarrowProduct<4>,        0x2d, From<GFX950>>;
def V_MFMA_F32_32X32X64_F8F6F4        : MFMA<NarrowProduct<16>,       0x2e, From<GFX950>>;
def V_MFMA_SCALE_F32_16X16X128_F8F6F4 : MFMA<NarrowProduct<4, true>,  0x2d, From<GFX950>>;
def V_MFMA_SCALE_F32_32X32X64_F8F6F4  : MFMA<NarrowProduct<16, true>, 0x2e, From<GFX950>>;

def LoadsScales : Packed<Unused, [B32_plain, B32_plain], Selections<2>.List> {
  let Plain = Encoding<"", (outs), (ins B32_plain:$src0, B32_plain:$src1), !con(Selections<2>.List, (ins 0:$vdst)),
                       PackedFormats<false>.Plain, Bus<[ReadField<"src0">, ReadField<"src1">]>.Rules>;
}
defm V_MFMA_LD_SCALE_B32 : VOP3P<LoadsScales, OnGFX9<0x2c>.Opcodes, From<GFX950>>;
