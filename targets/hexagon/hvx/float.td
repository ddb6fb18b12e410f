// HVX floating point, in IEEE formats and in Qualcomm's own (qf16, qf32).

// Add and subtract

let Predicates = [V68] in {
  def V6_vadd_hf       : VS <"Vd.qf16 = vadd(Vu.hf,Vv.hf)",     "0001 1111 011v vvvv PP1u uuuu 011d dddd">;
  def V6_vadd_hf_hf    : VX <"Vd.hf = vadd(Vu.hf,Vv.hf)",       "0001 1111 101v vvvv PP1u uuuu 111d dddd">;
  def V6_vadd_qf16     : VS <"Vd.qf16 = vadd(Vu.qf16,Vv.qf16)", "0001 1111 011v vvvv PP1u uuuu 010d dddd">;
  def V6_vadd_qf16_mix : VS <"Vd.qf16 = vadd(Vu.qf16,Vv.hf)",   "0001 1111 011v vvvv PP1u uuuu 100d dddd">;
  def V6_vadd_qf32     : VS <"Vd.qf32 = vadd(Vu.qf32,Vv.qf32)", "0001 1111 101v vvvv PP1u uuuu 000d dddd">;
  def V6_vadd_qf32_mix : VS <"Vd.qf32 = vadd(Vu.qf32,Vv.sf)",   "0001 1111 101v vvvv PP1u uuuu 010d dddd">;
  def V6_vadd_sf       : VS <"Vd.qf32 = vadd(Vu.sf,Vv.sf)",     "0001 1111 101v vvvv PP1u uuuu 001d dddd">;
  def V6_vadd_sf_hf    : VX2<"Vdd.sf = vadd(Vu.hf,Vv.hf)",      "0001 1111 100v vvvv PP1u uuuu 100d dddd">;
  def V6_vadd_sf_sf    : VX <"Vd.sf = vadd(Vu.sf,Vv.sf)",       "0001 1111 100v vvvv PP1u uuuu 110d dddd">;
  def V6_vsub_hf       : VS <"Vd.qf16 = vsub(Vu.hf,Vv.hf)",     "0001 1111 011v vvvv PP1u uuuu 110d dddd">;
  def V6_vsub_hf_hf    : VX <"Vd.hf = vsub(Vu.hf,Vv.hf)",       "0001 1111 011v vvvv PP1u uuuu 000d dddd">;
  def V6_vsub_qf16     : VS <"Vd.qf16 = vsub(Vu.qf16,Vv.qf16)", "0001 1111 011v vvvv PP1u uuuu 101d dddd">;
  def V6_vsub_qf16_mix : VS <"Vd.qf16 = vsub(Vu.qf16,Vv.hf)",   "0001 1111 011v vvvv PP1u uuuu 111d dddd">;
  def V6_vsub_qf32     : VS <"Vd.qf32 = vsub(Vu.qf32,Vv.qf32)", "0001 1111 101v vvvv PP1u uuuu 011d dddd">;
  def V6_vsub_qf32_mix : VS <"Vd.qf32 = vsub(Vu.qf32,Vv.sf)",   "0001 1111 101v vvvv PP1u uuuu 101d dddd">;
  def V6_vsub_sf       : VS <"Vd.qf32 = vsub(Vu.sf,Vv.sf)",     "0001 1111 101v vvvv PP1u uuuu 100d dddd">;
  def V6_vsub_sf_hf    : VX2<"Vdd.sf = vsub(Vu.hf,Vv.hf)",      "0001 1111 100v vvvv PP1u uuuu 101d dddd">;
  def V6_vsub_sf_sf    : VX <"Vd.sf = vsub(Vu.sf,Vv.sf)",       "0001 1111 100v vvvv PP1u uuuu 111d dddd">;
}

let Predicates = [V73] in {
  def V6_vadd_sf_bf : VX2<"Vdd.sf = vadd(Vu.bf,Vv.bf)", "0001 1101 010v vvvv PP1u uuuu 110d dddd">;
  def V6_vsub_sf_bf : VX2<"Vdd.sf = vsub(Vu.bf,Vv.bf)", "0001 1101 010v vvvv PP1u uuuu 101d dddd">;
}

let Predicates = [V79] in {
  def V6_vadd_hf_f8 : VX2<"Vdd.hf = vadd(Vu.f8,Vv.f8)", "0001 1111 100v vvvv PP0u uuuu 100d dddd">;
  def V6_vsub_hf_f8 : VX2<"Vdd.hf = vsub(Vu.f8,Vv.f8)", "0001 1111 100v vvvv PP0u uuuu 101d dddd">;
}

// Compare

let Predicates = [V68] in {
  def V6_vgthf     : VA<"Qd = vcmp.gt(Vu.hf,Vv.hf)",  "0001 1100 100v vvvv PP1u uuuu 0111 01dd">;
  def V6_vgthf_and : VA<"Qx &= vcmp.gt(Vu.hf,Vv.hf)", "0001 1100 100v vvvv PP1u uuuu 1100 11xx">;
  def V6_vgthf_or  : VA<"Qx |= vcmp.gt(Vu.hf,Vv.hf)", "0001 1100 100v vvvv PP1u uuuu 0011 01xx">;
  def V6_vgthf_xor : VA<"Qx ^= vcmp.gt(Vu.hf,Vv.hf)", "0001 1100 100v vvvv PP1u uuuu 1110 11xx">;
  def V6_vgtsf     : VA<"Qd = vcmp.gt(Vu.sf,Vv.sf)",  "0001 1100 100v vvvv PP1u uuuu 0111 00dd">;
  def V6_vgtsf_and : VA<"Qx &= vcmp.gt(Vu.sf,Vv.sf)", "0001 1100 100v vvvv PP1u uuuu 1100 10xx">;
  def V6_vgtsf_or  : VA<"Qx |= vcmp.gt(Vu.sf,Vv.sf)", "0001 1100 100v vvvv PP1u uuuu 0011 00xx">;
  def V6_vgtsf_xor : VA<"Qx ^= vcmp.gt(Vu.sf,Vv.sf)", "0001 1100 100v vvvv PP1u uuuu 1110 10xx">;
}

let Predicates = [V73] in {
  def V6_vgtbf     : VA<"Qd = vcmp.gt(Vu.bf,Vv.bf)",  "0001 1100 100v vvvv PP1u uuuu 0111 10dd">;
  def V6_vgtbf_and : VA<"Qx &= vcmp.gt(Vu.bf,Vv.bf)", "0001 1100 100v vvvv PP1u uuuu 1101 00xx">;
  def V6_vgtbf_or  : VA<"Qx |= vcmp.gt(Vu.bf,Vv.bf)", "0001 1100 100v vvvv PP1u uuuu 0011 10xx">;
  def V6_vgtbf_xor : VA<"Qx ^= vcmp.gt(Vu.bf,Vv.bf)", "0001 1100 100v vvvv PP1u uuuu 1111 00xx">;
}

// Convert and move

let Predicates = [V68] in {
  def V6_vconv_hf_qf16 : VS <"Vd.hf = Vu.qf16",           "0001 1110 0000 0100 PP1u uuuu 011d dddd">;
  def V6_vconv_hf_qf32 : VS <"Vd.hf = Vuu.qf32",          "0001 1110 0000 0100 PP1u uuuu 110d dddd">;
  def V6_vconv_sf_qf32 : VS <"Vd.sf = Vu.qf32",           "0001 1110 0000 0100 PP1u uuuu 000d dddd">;
  def V6_vcvt_b_hf     : VX <"Vd.b = vcvt(Vu.hf,Vv.hf)",  "0001 1111 110v vvvv PP1u uuuu 110d dddd">;
  def V6_vcvt_h_hf     : VX <"Vd.h = vcvt(Vu.hf)",        "0001 1110 0000 0110 PP1u uuuu 000d dddd">;
  def V6_vcvt_hf_b     : VX2<"Vdd.hf = vcvt(Vu.b)",       "0001 1110 0000 0100 PP1u uuuu 010d dddd">;
  def V6_vcvt_hf_h     : VX <"Vd.hf = vcvt(Vu.h)",        "0001 1110 0000 0100 PP1u uuuu 111d dddd">;
  def V6_vcvt_hf_sf    : VX <"Vd.hf = vcvt(Vu.sf,Vv.sf)", "0001 1111 011v vvvv PP1u uuuu 001d dddd">;
  def V6_vcvt_hf_ub    : VX2<"Vdd.hf = vcvt(Vu.ub)",      "0001 1110 0000 0100 PP1u uuuu 001d dddd">;
  def V6_vcvt_hf_uh    : VX <"Vd.hf = vcvt(Vu.uh)",       "0001 1110 0000 0100 PP1u uuuu 101d dddd">;
  def V6_vcvt_sf_hf    : VX2<"Vdd.sf = vcvt(Vu.hf)",      "0001 1110 0000 0100 PP1u uuuu 100d dddd">;
  def V6_vcvt_ub_hf    : VX <"Vd.ub = vcvt(Vu.hf,Vv.hf)", "0001 1111 110v vvvv PP1u uuuu 101d dddd">;
  def V6_vcvt_uh_hf    : VX <"Vd.uh = vcvt(Vu.hf)",       "0001 1110 0000 0101 PP1u uuuu 000d dddd">;
}

let Predicates = [V73] in {
  def V6_vconv_h_hf : VS<"Vd.h = Vu.hf",              "0001 1110 0000 0101 PP1u uuuu 010d dddd">;
  def V6_vconv_hf_h : VS<"Vd.hf = Vu.h",              "0001 1110 0000 0101 PP1u uuuu 100d dddd">;
  def V6_vconv_sf_w : VS<"Vd.sf = Vu.w",              "0001 1110 0000 0101 PP1u uuuu 011d dddd">;
  def V6_vconv_w_sf : VS<"Vd.w = Vu.sf",              "0001 1110 0000 0101 PP1u uuuu 001d dddd">;
  def V6_vcvt_bf_sf : VX<"Vd.bf = vcvt(Vu.sf,Vv.sf)", "0001 1101 010v vvvv PP1u uuuu 011d dddd">;
}

let Predicates = [V79] in {
  def V6_get_qfext       : VX<"Vd = vgetqfext(Vu.x,Rt)",    "0001 1001 110t tttt PP0u uuuu 111d dddd">;
  def V6_get_qfext_oracc : VX<"Vx |= vgetqfext(Vu.x,Rt)",   "0001 1001 110t tttt PP0u uuuu 110x xxxx">;
  def V6_set_qfext       : VX<"Vd.x = vsetqfext(Vu,Rt)",    "0001 1001 110t tttt PP0u uuuu 011d dddd">;
  def V6_vcvt2_b_hf      : VX<"Vd.b = vcvt2(Vu.hf,Vv.hf)",  "0001 1010 110v vvvv PP1u uuuu 110d dddd">;
  def V6_vcvt2_hf_b      : VX<"Vdd.hf = vcvt2(Vu.b)",       "0001 1110 1101 0101 PP1u uuuu 110d dddd">;
  def V6_vcvt2_hf_ub     : VX<"Vdd.hf = vcvt2(Vu.ub)",      "0001 1110 1101 0101 PP1u uuuu 111d dddd">;
  def V6_vcvt2_ub_hf     : VX<"Vd.ub = vcvt2(Vu.hf,Vv.hf)", "0001 1010 110v vvvv PP1u uuuu 111d dddd">;
  def V6_vcvt_f8_hf      : VX<"Vd.f8 = vcvt(Vu.hf,Vv.hf)",  "0001 1111 111v vvvv PP1u uuuu 010d dddd">;
  def V6_vcvt_hf_f8      : VX<"Vdd.hf = vcvt(Vu.f8)",       "0001 1110 0000 0101 PP1u uuuu 101d dddd">;
  def V6_vmerge_qf       : VS<"Vd = vmerge(Vu.x,Vv.w)",     "0001 1111 000v vvvv PP1u uuuu 111d dddd">;
}

// Minimum, maximum and sign

let Predicates = [V68] in {
  def V6_vabs_hf  : VX<"Vd.hf = vabs(Vu.hf)",        "0001 1110 0000 0110 PP1u uuuu 100d dddd">;
  def V6_vabs_sf  : VX<"Vd.sf = vabs(Vu.sf)",        "0001 1110 0000 0110 PP1u uuuu 101d dddd">;
  def V6_vfmax_hf : VX<"Vd.hf = vfmax(Vu.hf,Vv.hf)", "0001 1100 011v vvvv PP1u uuuu 010d dddd">;
  def V6_vfmax_sf : VX<"Vd.sf = vfmax(Vu.sf,Vv.sf)", "0001 1100 011v vvvv PP1u uuuu 011d dddd">;
  def V6_vfmin_hf : VX<"Vd.hf = vfmin(Vu.hf,Vv.hf)", "0001 1100 011v vvvv PP1u uuuu 000d dddd">;
  def V6_vfmin_sf : VX<"Vd.sf = vfmin(Vu.sf,Vv.sf)", "0001 1100 011v vvvv PP1u uuuu 001d dddd">;
  def V6_vfneg_hf : VX<"Vd.hf = vfneg(Vu.hf)",       "0001 1110 0000 0110 PP1u uuuu 010d dddd">;
  def V6_vfneg_sf : VX<"Vd.sf = vfneg(Vu.sf)",       "0001 1110 0000 0110 PP1u uuuu 011d dddd">;
  def V6_vmax_hf  : VA<"Vd.hf = vmax(Vu.hf,Vv.hf)",  "0001 1111 110v vvvv PP1u uuuu 011d dddd">;
  def V6_vmax_sf  : VA<"Vd.sf = vmax(Vu.sf,Vv.sf)",  "0001 1111 110v vvvv PP1u uuuu 001d dddd">;
  def V6_vmin_hf  : VA<"Vd.hf = vmin(Vu.hf,Vv.hf)",  "0001 1111 110v vvvv PP1u uuuu 100d dddd">;
  def V6_vmin_sf  : VA<"Vd.sf = vmin(Vu.sf,Vv.sf)",  "0001 1111 110v vvvv PP1u uuuu 010d dddd">;
}

let Predicates = [V73] in {
  def V6_vmax_bf : VX<"Vd.bf = vmax(Vu.bf,Vv.bf)", "0001 1101 010v vvvv PP1u uuuu 111d dddd">;
  def V6_vmin_bf : VX<"Vd.bf = vmin(Vu.bf,Vv.bf)", "0001 1101 010v vvvv PP1u uuuu 000d dddd">;
}

let Predicates = [V79] in {
  def V6_vabs_f8  : VX<"Vd.f8 = vabs(Vu.f8)",        "0001 1100 0110 0110 PP1u uuuu 110d dddd">;
  def V6_vfmax_f8 : VX<"Vd.f8 = vfmax(Vu.f8,Vv.f8)", "0001 1100 011v vvvv PP1u uuuu 101d dddd">;
  def V6_vfmin_f8 : VX<"Vd.f8 = vfmin(Vu.f8,Vv.f8)", "0001 1100 011v vvvv PP1u uuuu 100d dddd">;
  def V6_vfneg_f8 : VX<"Vd.f8 = vfneg(Vu.f8)",       "0001 1100 0110 0110 PP1u uuuu 111d dddd">;
}

// Multiply

let Predicates = [V68] in {
  def V6_vdmpy_sf_hf      : VX <"Vd.sf = vdmpy(Vu.hf,Vv.hf)",       "0001 1111 101v vvvv PP1u uuuu 110d dddd">;
  def V6_vdmpy_sf_hf_acc  : VX <"Vx.sf += vdmpy(Vu.hf,Vv.hf)",      "0001 1100 010v vvvv PP1u uuuu 011x xxxx">;
  def V6_vmpy_hf_hf       : VX <"Vd.hf = vmpy(Vu.hf,Vv.hf)",        "0001 1111 100v vvvv PP1u uuuu 011d dddd">;
  def V6_vmpy_hf_hf_acc   : VX <"Vx.hf += vmpy(Vu.hf,Vv.hf)",       "0001 1100 010v vvvv PP1u uuuu 010x xxxx">;
  def V6_vmpy_qf16        : VX2<"Vd.qf16 = vmpy(Vu.qf16,Vv.qf16)",  "0001 1111 111v vvvv PP1u uuuu 011d dddd">;
  def V6_vmpy_qf16_hf     : VX2<"Vd.qf16 = vmpy(Vu.hf,Vv.hf)",      "0001 1111 111v vvvv PP1u uuuu 100d dddd">;
  def V6_vmpy_qf16_mix_hf : VX2<"Vd.qf16 = vmpy(Vu.qf16,Vv.hf)",    "0001 1111 111v vvvv PP1u uuuu 101d dddd">;
  def V6_vmpy_qf32        : VX2<"Vd.qf32 = vmpy(Vu.qf32,Vv.qf32)",  "0001 1111 111v vvvv PP1u uuuu 000d dddd">;
  def V6_vmpy_qf32_hf     : VX2<"Vdd.qf32 = vmpy(Vu.hf,Vv.hf)",     "0001 1111 111v vvvv PP1u uuuu 111d dddd">;
  def V6_vmpy_qf32_mix_hf : VX2<"Vdd.qf32 = vmpy(Vu.qf16,Vv.hf)",   "0001 1111 100v vvvv PP1u uuuu 000d dddd">;
  def V6_vmpy_qf32_qf16   : VX2<"Vdd.qf32 = vmpy(Vu.qf16,Vv.qf16)", "0001 1111 111v vvvv PP1u uuuu 110d dddd">;
  def V6_vmpy_qf32_sf     : VX2<"Vd.qf32 = vmpy(Vu.sf,Vv.sf)",      "0001 1111 111v vvvv PP1u uuuu 001d dddd">;
  def V6_vmpy_sf_hf       : VX2<"Vdd.sf = vmpy(Vu.hf,Vv.hf)",       "0001 1111 100v vvvv PP1u uuuu 010d dddd">;
  def V6_vmpy_sf_hf_acc   : VX2<"Vxx.sf += vmpy(Vu.hf,Vv.hf)",      "0001 1100 010v vvvv PP1u uuuu 001x xxxx">;
  def V6_vmpy_sf_sf       : VX2<"Vd.sf = vmpy(Vu.sf,Vv.sf)",        "0001 1111 100v vvvv PP1u uuuu 001d dddd">;
}

let Predicates = [V73] in {
  def V6_vmpy_sf_bf     : VX2<"Vdd.sf = vmpy(Vu.bf,Vv.bf)",  "0001 1101 010v vvvv PP1u uuuu 100d dddd">;
  def V6_vmpy_sf_bf_acc : VX2<"Vxx.sf += vmpy(Vu.bf,Vv.bf)", "0001 1101 000v vvvv PP1u uuuu 000x xxxx">;
}

let Predicates = [V79] in {
  def V6_vmpy_hf_f8     : VX2<"Vdd.hf = vmpy(Vu.f8,Vv.f8)",    "0001 1111 100v vvvv PP0u uuuu 110d dddd">;
  def V6_vmpy_hf_f8_acc : VX2<"Vxx.hf += vmpy(Vu.f8,Vv.f8)",   "0001 1111 100v vvvv PP0u uuuu 111x xxxx">;
  def V6_vmpy_rt_hf     : VX2<"Vd.qf16 = vmpy(Vu.hf,Rt.hf)",   "0001 1010 000t tttt PP1u uuuu 011d dddd">;
  def V6_vmpy_rt_qf16   : VX2<"Vd.qf16 = vmpy(Vu.qf16,Rt.hf)", "0001 1010 000t tttt PP1u uuuu 010d dddd">;
  def V6_vmpy_rt_sf     : VX2<"Vd.qf32 = vmpy(Vu.sf,Rt.sf)",   "0001 1010 000t tttt PP1u uuuu 001d dddd">;
}
