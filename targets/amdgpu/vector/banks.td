// GFX12.5 has 1024 vector registers. s_set_vgpr_msb gives the top two bits of each operand's number.

def : BankSwitch<S_SET_VGPR_MSB, "v", 256, [
  // A source after v_fmamk's literal is the third, and a buffer's data is in the result's place.
  BankBits<5, 4, ["src1"], after = "k">,
  BankBits<5, 4, ["src1Y"], after = "kY">,
  BankBits<7, 6, ["vdata"], ["MUBUF", "MTBUF"]>,

  BankBits<1, 0, ["src0", "src0Y", "addr", "vaddr"]>,
  BankBits<3, 2, ["src1", "src1Y", "data0", "vdata"]>,
  BankBits<5, 4, ["src2", "src2Y", "data1"]>,
  BankBits<7, 6, ["vdst", "vdstY"]>]>, From<GFX12_5>;
