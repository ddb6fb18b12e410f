// HVX arithmetic, logic and comparison.

// Add and subtract

def V6_vaddb        : VA <"Vd.b = vadd(Vu.b,Vv.b)",           "0001 1111 101v vvvv PP0u uuuu 110d dddd">;
def V6_vaddb_dv     : VA2<"Vdd.b = vadd(Vuu.b,Vvv.b)",        "0001 1100 011v vvvv PP0u uuuu 100d dddd">;
def V6_vaddbnq      : VA <"if (!Qv) Vx.b += Vu.b",            "0001 1110 vv00 0001 PP1u uuuu 011x xxxx">;
def V6_vaddbq       : VA <"if (Qv) Vx.b += Vu.b",             "0001 1110 vv00 0001 PP1u uuuu 000x xxxx">;
def V6_vaddh        : VA <"Vd.h = vadd(Vu.h,Vv.h)",           "0001 1111 101v vvvv PP0u uuuu 111d dddd">;
def V6_vaddh_dv     : VA2<"Vdd.h = vadd(Vuu.h,Vvv.h)",        "0001 1100 011v vvvv PP0u uuuu 101d dddd">;
def V6_vaddhnq      : VA <"if (!Qv) Vx.h += Vu.h",            "0001 1110 vv00 0001 PP1u uuuu 100x xxxx">;
def V6_vaddhq       : VA <"if (Qv) Vx.h += Vu.h",             "0001 1110 vv00 0001 PP1u uuuu 001x xxxx">;
def V6_vaddhsat     : VA <"Vd.h = vadd(Vu.h,Vv.h):sat",       "0001 1100 010v vvvv PP0u uuuu 011d dddd">;
def V6_vaddhsat_dv  : VA2<"Vdd.h = vadd(Vuu.h,Vvv.h):sat",    "0001 1100 100v vvvv PP0u uuuu 001d dddd">;
def V6_vaddhw       : VX2<"Vdd.w = vadd(Vu.h,Vv.h)",          "0001 1100 101v vvvv PP0u uuuu 100d dddd">;
def V6_vaddubh      : VX2<"Vdd.h = vadd(Vu.ub,Vv.ub)",        "0001 1100 101v vvvv PP0u uuuu 010d dddd">;
def V6_vaddubsat    : VA <"Vd.ub = vadd(Vu.ub,Vv.ub):sat",    "0001 1100 010v vvvv PP0u uuuu 001d dddd">;
def V6_vaddubsat_dv : VA2<"Vdd.ub = vadd(Vuu.ub,Vvv.ub):sat", "0001 1100 011v vvvv PP0u uuuu 111d dddd">;
def V6_vadduhsat    : VA <"Vd.uh = vadd(Vu.uh,Vv.uh):sat",    "0001 1100 010v vvvv PP0u uuuu 010d dddd">;
def V6_vadduhsat_dv : VA2<"Vdd.uh = vadd(Vuu.uh,Vvv.uh):sat", "0001 1100 100v vvvv PP0u uuuu 000d dddd">;
def V6_vadduhw      : VX2<"Vdd.w = vadd(Vu.uh,Vv.uh)",        "0001 1100 101v vvvv PP0u uuuu 011d dddd">;
def V6_vaddw        : VA <"Vd.w = vadd(Vu.w,Vv.w)",           "0001 1100 010v vvvv PP0u uuuu 000d dddd">;
def V6_vaddw_dv     : VA2<"Vdd.w = vadd(Vuu.w,Vvv.w)",        "0001 1100 011v vvvv PP0u uuuu 110d dddd">;
def V6_vaddwnq      : VA <"if (!Qv) Vx.w += Vu.w",            "0001 1110 vv00 0001 PP1u uuuu 101x xxxx">;
def V6_vaddwq       : VA <"if (Qv) Vx.w += Vu.w",             "0001 1110 vv00 0001 PP1u uuuu 010x xxxx">;
def V6_vaddwsat     : VA <"Vd.w = vadd(Vu.w,Vv.w):sat",       "0001 1100 010v vvvv PP0u uuuu 100d dddd">;
def V6_vaddwsat_dv  : VA2<"Vdd.w = vadd(Vuu.w,Vvv.w):sat",    "0001 1100 100v vvvv PP0u uuuu 010d dddd">;
def V6_vsubb        : VA <"Vd.b = vsub(Vu.b,Vv.b)",           "0001 1100 010v vvvv PP0u uuuu 101d dddd">;
def V6_vsubb_dv     : VA2<"Vdd.b = vsub(Vuu.b,Vvv.b)",        "0001 1100 100v vvvv PP0u uuuu 011d dddd">;
def V6_vsubbnq      : VA <"if (!Qv) Vx.b -= Vu.b",            "0001 1110 vv00 0010 PP1u uuuu 001x xxxx">;
def V6_vsubbq       : VA <"if (Qv) Vx.b -= Vu.b",             "0001 1110 vv00 0001 PP1u uuuu 110x xxxx">;
def V6_vsubh        : VA <"Vd.h = vsub(Vu.h,Vv.h)",           "0001 1100 010v vvvv PP0u uuuu 110d dddd">;
def V6_vsubh_dv     : VA2<"Vdd.h = vsub(Vuu.h,Vvv.h)",        "0001 1100 100v vvvv PP0u uuuu 100d dddd">;
def V6_vsubhnq      : VA <"if (!Qv) Vx.h -= Vu.h",            "0001 1110 vv00 0010 PP1u uuuu 010x xxxx">;
def V6_vsubhq       : VA <"if (Qv) Vx.h -= Vu.h",             "0001 1110 vv00 0001 PP1u uuuu 111x xxxx">;
def V6_vsubhsat     : VA <"Vd.h = vsub(Vu.h,Vv.h):sat",       "0001 1100 011v vvvv PP0u uuuu 010d dddd">;
def V6_vsubhsat_dv  : VA2<"Vdd.h = vsub(Vuu.h,Vvv.h):sat",    "0001 1100 101v vvvv PP0u uuuu 000d dddd">;
def V6_vsubhw       : VX2<"Vdd.w = vsub(Vu.h,Vv.h)",          "0001 1100 101v vvvv PP0u uuuu 111d dddd">;
def V6_vsububh      : VX2<"Vdd.h = vsub(Vu.ub,Vv.ub)",        "0001 1100 101v vvvv PP0u uuuu 101d dddd">;
def V6_vsububsat    : VA <"Vd.ub = vsub(Vu.ub,Vv.ub):sat",    "0001 1100 011v vvvv PP0u uuuu 000d dddd">;
def V6_vsububsat_dv : VA2<"Vdd.ub = vsub(Vuu.ub,Vvv.ub):sat", "0001 1100 100v vvvv PP0u uuuu 110d dddd">;
def V6_vsubuhsat    : VA <"Vd.uh = vsub(Vu.uh,Vv.uh):sat",    "0001 1100 011v vvvv PP0u uuuu 001d dddd">;
def V6_vsubuhsat_dv : VA2<"Vdd.uh = vsub(Vuu.uh,Vvv.uh):sat", "0001 1100 100v vvvv PP0u uuuu 111d dddd">;
def V6_vsubuhw      : VX2<"Vdd.w = vsub(Vu.uh,Vv.uh)",        "0001 1100 101v vvvv PP0u uuuu 110d dddd">;
def V6_vsubw        : VA <"Vd.w = vsub(Vu.w,Vv.w)",           "0001 1100 010v vvvv PP0u uuuu 111d dddd">;
def V6_vsubw_dv     : VA2<"Vdd.w = vsub(Vuu.w,Vvv.w)",        "0001 1100 100v vvvv PP0u uuuu 101d dddd">;
def V6_vsubwnq      : VA <"if (!Qv) Vx.w -= Vu.w",            "0001 1110 vv00 0010 PP1u uuuu 011x xxxx">;
def V6_vsubwq       : VA <"if (Qv) Vx.w -= Vu.w",             "0001 1110 vv00 0010 PP1u uuuu 000x xxxx">;
def V6_vsubwsat     : VA <"Vd.w = vsub(Vu.w,Vv.w):sat",       "0001 1100 011v vvvv PP0u uuuu 011d dddd">;
def V6_vsubwsat_dv  : VA2<"Vdd.w = vsub(Vuu.w,Vvv.w):sat",    "0001 1100 101v vvvv PP0u uuuu 001d dddd">;

let Predicates = [V62] in {
  def V6_vaddbsat      : VA <"Vd.b = vadd(Vu.b,Vv.b):sat",       "0001 1111 000v vvvv PP0u uuuu 000d dddd">;
  def V6_vaddbsat_dv   : VA2<"Vdd.b = vadd(Vuu.b,Vvv.b):sat",    "0001 1110 101v vvvv PP0u uuuu 000d dddd">;
  def V6_vaddcarry     : VA <"Vd.w = vadd(Vu.w,Vv.w,Qx):carry",  "0001 1100 101v vvvv PP1u uuuu 0xxd dddd">;
  def V6_vaddclbh      : VS <"Vd.h = vadd(vclb(Vu.h),Vv.h)",     "0001 1111 000v vvvv PP1u uuuu 000d dddd">;
  def V6_vaddclbw      : VS <"Vd.w = vadd(vclb(Vu.w),Vv.w)",     "0001 1111 000v vvvv PP1u uuuu 001d dddd">;
  def V6_vaddhw_acc    : VX2<"Vxx.w += vadd(Vu.h,Vv.h)",         "0001 1100 001v vvvv PP1u uuuu 010x xxxx">;
  def V6_vaddubh_acc   : VX2<"Vxx.h += vadd(Vu.ub,Vv.ub)",       "0001 1100 010v vvvv PP1u uuuu 101x xxxx">;
  def V6_vaddububb_sat : VA <"Vd.ub = vadd(Vu.ub,Vv.b):sat",     "0001 1110 101v vvvv PP0u uuuu 100d dddd">;
  def V6_vadduhw_acc   : VX2<"Vxx.w += vadd(Vu.uh,Vv.uh)",       "0001 1100 010v vvvv PP1u uuuu 100x xxxx">;
  def V6_vadduwsat     : VA <"Vd.uw = vadd(Vu.uw,Vv.uw):sat",    "0001 1111 011v vvvv PP0u uuuu 001d dddd">;
  def V6_vadduwsat_dv  : VA2<"Vdd.uw = vadd(Vuu.uw,Vvv.uw):sat", "0001 1110 101v vvvv PP0u uuuu 010d dddd">;
  def V6_vsubbsat      : VA <"Vd.b = vsub(Vu.b,Vv.b):sat",       "0001 1111 001v vvvv PP0u uuuu 010d dddd">;
  def V6_vsubbsat_dv   : VA2<"Vdd.b = vsub(Vuu.b,Vvv.b):sat",    "0001 1110 101v vvvv PP0u uuuu 001d dddd">;
  def V6_vsubcarry     : VA <"Vd.w = vsub(Vu.w,Vv.w,Qx):carry",  "0001 1100 101v vvvv PP1u uuuu 1xxd dddd">;
  def V6_vsubububb_sat : VA <"Vd.ub = vsub(Vu.ub,Vv.b):sat",     "0001 1110 101v vvvv PP0u uuuu 101d dddd">;
  def V6_vsubuwsat     : VA <"Vd.uw = vsub(Vu.uw,Vv.uw):sat",    "0001 1111 110v vvvv PP0u uuuu 100d dddd">;
  def V6_vsubuwsat_dv  : VA2<"Vdd.uw = vsub(Vuu.uw,Vvv.uw):sat", "0001 1110 101v vvvv PP0u uuuu 011d dddd">;
}

let Predicates = [V66] in {
  def V6_vaddcarryo   : VA<"Vd.w,Qe = vadd(Vu.w,Vv.w):carry",     "0001 1101 101v vvvv PP1u uuuu 0eed dddd">;
  def V6_vaddcarrysat : VA<"Vd.w = vadd(Vu.w,Vv.w,Qs):carry:sat", "0001 1101 100v vvvv PP1u uuuu 0ssd dddd">;
  def V6_vsubcarryo   : VA<"Vd.w,Qe = vsub(Vu.w,Vv.w):carry",     "0001 1101 101v vvvv PP1u uuuu 1eed dddd">;
}

// Average

def V6_vavgh     : VA<"Vd.h = vavg(Vu.h,Vv.h)",        "0001 1100 110v vvvv PP0u uuuu 110d dddd">;
def V6_vavghrnd  : VA<"Vd.h = vavg(Vu.h,Vv.h):rnd",    "0001 1100 111v vvvv PP0u uuuu 101d dddd">;
def V6_vavgub    : VA<"Vd.ub = vavg(Vu.ub,Vv.ub)",     "0001 1100 110v vvvv PP0u uuuu 100d dddd">;
def V6_vavgubrnd : VA<"Vd.ub = vavg(Vu.ub,Vv.ub):rnd", "0001 1100 111v vvvv PP0u uuuu 011d dddd">;
def V6_vavguh    : VA<"Vd.uh = vavg(Vu.uh,Vv.uh)",     "0001 1100 110v vvvv PP0u uuuu 101d dddd">;
def V6_vavguhrnd : VA<"Vd.uh = vavg(Vu.uh,Vv.uh):rnd", "0001 1100 111v vvvv PP0u uuuu 100d dddd">;
def V6_vavgw     : VA<"Vd.w = vavg(Vu.w,Vv.w)",        "0001 1100 110v vvvv PP0u uuuu 111d dddd">;
def V6_vavgwrnd  : VA<"Vd.w = vavg(Vu.w,Vv.w):rnd",    "0001 1100 111v vvvv PP0u uuuu 110d dddd">;
def V6_vnavgh    : VA<"Vd.h = vnavg(Vu.h,Vv.h)",       "0001 1100 111v vvvv PP0u uuuu 001d dddd">;
def V6_vnavgub   : VA<"Vd.b = vnavg(Vu.ub,Vv.ub)",     "0001 1100 111v vvvv PP0u uuuu 000d dddd">;
def V6_vnavgw    : VA<"Vd.w = vnavg(Vu.w,Vv.w)",       "0001 1100 111v vvvv PP0u uuuu 010d dddd">;

let Predicates = [V65] in {
  def V6_vavgb     : VA<"Vd.b = vavg(Vu.b,Vv.b)",        "0001 1111 000v vvvv PP1u uuuu 100d dddd">;
  def V6_vavgbrnd  : VA<"Vd.b = vavg(Vu.b,Vv.b):rnd",    "0001 1111 000v vvvv PP1u uuuu 101d dddd">;
  def V6_vavguw    : VA<"Vd.uw = vavg(Vu.uw,Vv.uw)",     "0001 1111 000v vvvv PP1u uuuu 010d dddd">;
  def V6_vavguwrnd : VA<"Vd.uw = vavg(Vu.uw,Vv.uw):rnd", "0001 1111 000v vvvv PP1u uuuu 011d dddd">;
  def V6_vnavgb    : VA<"Vd.b = vnavg(Vu.b,Vv.b)",       "0001 1111 000v vvvv PP1u uuuu 110d dddd">;
}

// Compare

def V6_veqb      : VA<"Qd = vcmp.eq(Vu.b,Vv.b)",    "0001 1111 100v vvvv PP0u uuuu 0000 00dd">;
def V6_veqb_and  : VA<"Qx &= vcmp.eq(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 0000 00xx">;
def V6_veqb_or   : VA<"Qx |= vcmp.eq(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 0100 00xx">;
def V6_veqb_xor  : VA<"Qx ^= vcmp.eq(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 1000 00xx">;
def V6_veqh      : VA<"Qd = vcmp.eq(Vu.h,Vv.h)",    "0001 1111 100v vvvv PP0u uuuu 0000 01dd">;
def V6_veqh_and  : VA<"Qx &= vcmp.eq(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 0000 01xx">;
def V6_veqh_or   : VA<"Qx |= vcmp.eq(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 0100 01xx">;
def V6_veqh_xor  : VA<"Qx ^= vcmp.eq(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 1000 01xx">;
def V6_veqw      : VA<"Qd = vcmp.eq(Vu.w,Vv.w)",    "0001 1111 100v vvvv PP0u uuuu 0000 10dd">;
def V6_veqw_and  : VA<"Qx &= vcmp.eq(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 0000 10xx">;
def V6_veqw_or   : VA<"Qx |= vcmp.eq(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 0100 10xx">;
def V6_veqw_xor  : VA<"Qx ^= vcmp.eq(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 1000 10xx">;
def V6_vgtb      : VA<"Qd = vcmp.gt(Vu.b,Vv.b)",    "0001 1111 100v vvvv PP0u uuuu 0001 00dd">;
def V6_vgtb_and  : VA<"Qx &= vcmp.gt(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 0001 00xx">;
def V6_vgtb_or   : VA<"Qx |= vcmp.gt(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 0101 00xx">;
def V6_vgtb_xor  : VA<"Qx ^= vcmp.gt(Vu.b,Vv.b)",   "0001 1100 100v vvvv PP1u uuuu 1001 00xx">;
def V6_vgth      : VA<"Qd = vcmp.gt(Vu.h,Vv.h)",    "0001 1111 100v vvvv PP0u uuuu 0001 01dd">;
def V6_vgth_and  : VA<"Qx &= vcmp.gt(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 0001 01xx">;
def V6_vgth_or   : VA<"Qx |= vcmp.gt(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 0101 01xx">;
def V6_vgth_xor  : VA<"Qx ^= vcmp.gt(Vu.h,Vv.h)",   "0001 1100 100v vvvv PP1u uuuu 1001 01xx">;
def V6_vgtub     : VA<"Qd = vcmp.gt(Vu.ub,Vv.ub)",  "0001 1111 100v vvvv PP0u uuuu 0010 00dd">;
def V6_vgtub_and : VA<"Qx &= vcmp.gt(Vu.ub,Vv.ub)", "0001 1100 100v vvvv PP1u uuuu 0010 00xx">;
def V6_vgtub_or  : VA<"Qx |= vcmp.gt(Vu.ub,Vv.ub)", "0001 1100 100v vvvv PP1u uuuu 0110 00xx">;
def V6_vgtub_xor : VA<"Qx ^= vcmp.gt(Vu.ub,Vv.ub)", "0001 1100 100v vvvv PP1u uuuu 1010 00xx">;
def V6_vgtuh     : VA<"Qd = vcmp.gt(Vu.uh,Vv.uh)",  "0001 1111 100v vvvv PP0u uuuu 0010 01dd">;
def V6_vgtuh_and : VA<"Qx &= vcmp.gt(Vu.uh,Vv.uh)", "0001 1100 100v vvvv PP1u uuuu 0010 01xx">;
def V6_vgtuh_or  : VA<"Qx |= vcmp.gt(Vu.uh,Vv.uh)", "0001 1100 100v vvvv PP1u uuuu 0110 01xx">;
def V6_vgtuh_xor : VA<"Qx ^= vcmp.gt(Vu.uh,Vv.uh)", "0001 1100 100v vvvv PP1u uuuu 1010 01xx">;
def V6_vgtuw     : VA<"Qd = vcmp.gt(Vu.uw,Vv.uw)",  "0001 1111 100v vvvv PP0u uuuu 0010 10dd">;
def V6_vgtuw_and : VA<"Qx &= vcmp.gt(Vu.uw,Vv.uw)", "0001 1100 100v vvvv PP1u uuuu 0010 10xx">;
def V6_vgtuw_or  : VA<"Qx |= vcmp.gt(Vu.uw,Vv.uw)", "0001 1100 100v vvvv PP1u uuuu 0110 10xx">;
def V6_vgtuw_xor : VA<"Qx ^= vcmp.gt(Vu.uw,Vv.uw)", "0001 1100 100v vvvv PP1u uuuu 1010 10xx">;
def V6_vgtw      : VA<"Qd = vcmp.gt(Vu.w,Vv.w)",    "0001 1111 100v vvvv PP0u uuuu 0001 10dd">;
def V6_vgtw_and  : VA<"Qx &= vcmp.gt(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 0001 10xx">;
def V6_vgtw_or   : VA<"Qx |= vcmp.gt(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 0101 10xx">;
def V6_vgtw_xor  : VA<"Qx ^= vcmp.gt(Vu.w,Vv.w)",   "0001 1100 100v vvvv PP1u uuuu 1001 10xx">;

// Histograms

def V6_vhist  : VA2<"vhist",     "0001 1110 0000 0000 PP10 0000 1000 0000", [AllPipes, Histogram]>;
def V6_vhistq : VA2<"vhist(Qv)", "0001 1110 vv00 0010 PP10 0000 1000 0000", [AllPipes, Histogram]>;

let Predicates = [V62] in {
  def V6_vwhist128      : VA2<"vwhist128",         "0001 1110 0000 0000 PP10 0100 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist128m     : VA2<"vwhist128(#u1)",    "0001 1110 0000 0000 PP10 011i 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist128q     : VA2<"vwhist128(Qv)",     "0001 1110 vv00 0010 PP10 0100 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist128qm    : VA2<"vwhist128(Qv,#u1)", "0001 1110 vv00 0010 PP10 011i 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist256      : VA2<"vwhist256",         "0001 1110 0000 0000 PP10 0010 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist256_sat  : VA2<"vwhist256:sat",     "0001 1110 0000 0000 PP10 0011 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist256q     : VA2<"vwhist256(Qv)",     "0001 1110 vv00 0010 PP10 0010 1000 0000", [AllPipes, Histogram]>;
  def V6_vwhist256q_sat : VA2<"vwhist256(Qv):sat", "0001 1110 vv00 0010 PP10 0011 1000 0000", [AllPipes, Histogram]>;
}

// Logic

def V6_pred_and    : VA2<"Qd = and(Qs,Qt)",   "0001 1110 tt00 0011 PP00 00ss 0000 00dd">;
def V6_pred_and_n  : VA2<"Qd = and(Qs,!Qt)",  "0001 1110 tt00 0011 PP00 00ss 0001 01dd">;
def V6_pred_not    : VA <"Qd = not(Qs)",      "0001 1110 0000 0011 PP00 00ss 0000 10dd">;
def V6_pred_or     : VA2<"Qd = or(Qs,Qt)",    "0001 1110 tt00 0011 PP00 00ss 0000 01dd">;
def V6_pred_or_n   : VA2<"Qd = or(Qs,!Qt)",   "0001 1110 tt00 0011 PP00 00ss 0001 00dd">;
def V6_pred_xor    : VA2<"Qd = xor(Qs,Qt)",   "0001 1110 tt00 0011 PP00 00ss 0000 11dd">;
def V6_vand        : VA <"Vd = vand(Vu,Vv)",  "0001 1100 001v vvvv PP0u uuuu 101d dddd">;
def V6_vandqrt     : VX <"Vd = vand(Qu,Rt)",  "0001 1001 101t tttt PP00 00uu 101d dddd">;
def V6_vandqrt_acc : VX <"Vx |= vand(Qu,Rt)", "0001 1001 011t tttt PP10 00uu 011x xxxx">;
def V6_vandvrt     : VX <"Qd = vand(Vu,Rt)",  "0001 1001 101t tttt PP0u uuuu 0100 10dd">;
def V6_vandvrt_acc : VX <"Qx |= vand(Vu,Rt)", "0001 1001 011t tttt PP1u uuuu 1000 00xx">;
def V6_vnot        : VA <"Vd = vnot(Vu)",     "0001 1110 0000 0000 PP0u uuuu 100d dddd">;
def V6_vor         : VA <"Vd = vor(Vu,Vv)",   "0001 1100 001v vvvv PP0u uuuu 110d dddd">;
def V6_vxor        : VA <"Vd = vxor(Vu,Vv)",  "0001 1100 001v vvvv PP0u uuuu 111d dddd">;

let Predicates = [V62] in {
  def V6_vandnqrt     : VX<"Vd = vand(!Qu,Rt)",  "0001 1001 101t tttt PP00 01uu 101d dddd">;
  def V6_vandnqrt_acc : VX<"Vx |= vand(!Qu,Rt)", "0001 1001 011t tttt PP10 01uu 011x xxxx">;
  def V6_vandvnqv     : VA<"Vd = vand(!Qv,Vu)",  "0001 1110 vv00 0011 PP1u uuuu 001d dddd">;
  def V6_vandvqv      : VA<"Vd = vand(Qv,Vu)",   "0001 1110 vv00 0011 PP1u uuuu 000d dddd">;
}

// Minimum, maximum and absolute value

def V6_vabsdiffh  : VX<"Vd.uh = vabsdiff(Vu.h,Vv.h)",   "0001 1100 110v vvvv PP0u uuuu 001d dddd">;
def V6_vabsdiffub : VX<"Vd.ub = vabsdiff(Vu.ub,Vv.ub)", "0001 1100 110v vvvv PP0u uuuu 000d dddd">;
def V6_vabsdiffuh : VX<"Vd.uh = vabsdiff(Vu.uh,Vv.uh)", "0001 1100 110v vvvv PP0u uuuu 010d dddd">;
def V6_vabsdiffw  : VX<"Vd.uw = vabsdiff(Vu.w,Vv.w)",   "0001 1100 110v vvvv PP0u uuuu 011d dddd">;
def V6_vabsh      : VA<"Vd.h = vabs(Vu.h)",             "0001 1110 0000 0000 PP0u uuuu 000d dddd">;
def V6_vabsh_sat  : VA<"Vd.h = vabs(Vu.h):sat",         "0001 1110 0000 0000 PP0u uuuu 001d dddd">;
def V6_vabsw      : VA<"Vd.w = vabs(Vu.w)",             "0001 1110 0000 0000 PP0u uuuu 010d dddd">;
def V6_vabsw_sat  : VA<"Vd.w = vabs(Vu.w):sat",         "0001 1110 0000 0000 PP0u uuuu 011d dddd">;
def V6_vmaxh      : VA<"Vd.h = vmax(Vu.h,Vv.h)",        "0001 1111 000v vvvv PP0u uuuu 111d dddd">;
def V6_vmaxub     : VA<"Vd.ub = vmax(Vu.ub,Vv.ub)",     "0001 1111 000v vvvv PP0u uuuu 101d dddd">;
def V6_vmaxuh     : VA<"Vd.uh = vmax(Vu.uh,Vv.uh)",     "0001 1111 000v vvvv PP0u uuuu 110d dddd">;
def V6_vmaxw      : VA<"Vd.w = vmax(Vu.w,Vv.w)",        "0001 1111 001v vvvv PP0u uuuu 000d dddd">;
def V6_vminh      : VA<"Vd.h = vmin(Vu.h,Vv.h)",        "0001 1111 000v vvvv PP0u uuuu 011d dddd">;
def V6_vminub     : VA<"Vd.ub = vmin(Vu.ub,Vv.ub)",     "0001 1111 000v vvvv PP0u uuuu 001d dddd">;
def V6_vminuh     : VA<"Vd.uh = vmin(Vu.uh,Vv.uh)",     "0001 1111 000v vvvv PP0u uuuu 010d dddd">;
def V6_vminw      : VA<"Vd.w = vmin(Vu.w,Vv.w)",        "0001 1111 000v vvvv PP0u uuuu 100d dddd">;

let Predicates = [V62] in {
  def V6_vmaxb : VA<"Vd.b = vmax(Vu.b,Vv.b)", "0001 1111 001v vvvv PP0u uuuu 101d dddd">;
  def V6_vminb : VA<"Vd.b = vmin(Vu.b,Vv.b)", "0001 1111 001v vvvv PP0u uuuu 100d dddd">;
}

let Predicates = [V65] in {
  def V6_vabsb     : VA<"Vd.b = vabs(Vu.b)",     "0001 1110 0000 0001 PP0u uuuu 100d dddd">;
  def V6_vabsb_sat : VA<"Vd.b = vabs(Vu.b):sat", "0001 1110 0000 0001 PP0u uuuu 101d dddd">;
}

// Move

def V6_vassign : VA<"Vd = Vu",          "0001 1110 0000 0011 PP1u uuuu 111d dddd">;
def V6_vcmov   : VA<"if (Ps) Vd = Vu",  "0001 1010 0000 0000 PP0u uuuu 0ssd dddd">;
def V6_vncmov  : VA<"if (!Ps) Vd = Vu", "0001 1010 0010 0000 PP0u uuuu 0ssd dddd">;

let Predicates = [V68] in {
  def V6_vassign_fp : VX<"Vd.w = vfmv(Vu.w)", "0001 1110 0000 0110 PP1u uuuu 001d dddd">;
}

let Predicates = [V69] in {
  def V6_vassign_tmp : VA<"Vd.tmp = Vu", "0001 1110 0000 0001 PP0u uuuu 110d dddd", [NoPipe, Temporary]>;
}

// Predicates

def V6_pred_scalar2 : VP<"Qd = vsetq(Rt)", "0001 1001 101t tttt PP00 0000 0100 01dd">;

let Predicates = [V62] in {
  def V6_pred_scalar2v2 : VP<"Qd = vsetq2(Rt)", "0001 1001 101t tttt PP00 0000 0100 11dd">;
}

let Predicates = [V65] in {
  def V6_vprefixqb : VS<"Vd.b = prefixsum(Qv)", "0001 1110 vv00 0011 PP10 0000 010d dddd">;
  def V6_vprefixqh : VS<"Vd.h = prefixsum(Qv)", "0001 1110 vv00 0011 PP10 0001 010d dddd">;
  def V6_vprefixqw : VS<"Vd.w = prefixsum(Qv)", "0001 1110 vv00 0011 PP10 0010 010d dddd">;
}
