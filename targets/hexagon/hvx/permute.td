// HVX instructions that move data between lanes and registers.

// Align and rotate

def V6_valignb   : VP<"Vd = valign(Vu,Vv,Rt8)",  "0001 1011 vvvv vttt PP0u uuuu 000d dddd">;
def V6_valignbi  : VP<"Vd = valign(Vu,Vv,#u3)",  "0001 1110 001v vvvv PP1u uuuu iiid dddd">;
def V6_vlalignb  : VP<"Vd = vlalign(Vu,Vv,Rt8)", "0001 1011 vvvv vttt PP0u uuuu 001d dddd">;
def V6_vlalignbi : VP<"Vd = vlalign(Vu,Vv,#u3)", "0001 1110 011v vvvv PP1u uuuu iiid dddd">;
def V6_vror      : VP<"Vd = vror(Vu,Rt)",        "0001 1001 011t tttt PP0u uuuu 001d dddd">;

// Move, select and splat

def V6_extractw   : VA <"Rd = vextract(Vu,Rs)",           "1001 0010 000s ssss PP0u uuuu 001d dddd", [Slot0, Alone]>;
def V6_lvsplatw   : VX <"Vd = vsplat(Rt)",                "0001 1001 101t tttt PP00 0000 001d dddd">;
def V6_vccombine  : VA2<"if (Ps) Vdd = vcombine(Vu,Vv)",  "0001 1010 011v vvvv PP0u uuuu 0ssd dddd">;
def V6_vcombine   : VA2<"Vdd = vcombine(Vu,Vv)",          "0001 1111 010v vvvv PP0u uuuu 111d dddd">;
def V6_vinsertwr  : VX <"Vx.w = vinsert(Rt)",             "0001 1001 101t tttt PP10 0000 001x xxxx">;
def V6_vmux       : VA <"Vd = vmux(Qt,Vu,Vv)",            "0001 1110 111v vvvv PP1u uuuu 0ttd dddd">;
def V6_vnccombine : VA2<"if (!Ps) Vdd = vcombine(Vu,Vv)", "0001 1010 010v vvvv PP0u uuuu 0ssd dddd">;
def V6_vswap      : VA2<"Vdd = vswap(Qt,Vu,Vv)",          "0001 1110 101v vvvv PP1u uuuu 0ttd dddd">;

let Predicates = [V62] in {
  def V6_lvsplatb : VX<"Vd.b = vsplat(Rt)", "0001 1001 110t tttt PP00 0000 010d dddd">;
  def V6_lvsplath : VX<"Vd.h = vsplat(Rt)", "0001 1001 110t tttt PP00 0000 001d dddd">;
}

let Predicates = [V66] in {
  def V6_zextract : VP<"Vd = zextract(Rt)", "0001 1001 101t tttt PP00 0001 001d dddd">;
}

let Predicates = [V69] in {
  def V6_vcombine_tmp : VA<"Vdd.tmp = vcombine(Vu,Vv)", "0001 1110 101v vvvv PP0u uuuu 111d dddd", [NoPipe, Temporary]>;
}

// Pack, unpack and extend

def V6_vpackeb      : VP <"Vd.b = vpacke(Vu.h,Vv.h)",     "0001 1111 110v vvvv PP0u uuuu 010d dddd">;
def V6_vpackeh      : VP <"Vd.h = vpacke(Vu.w,Vv.w)",     "0001 1111 110v vvvv PP0u uuuu 011d dddd">;
def V6_vpackhb_sat  : VP <"Vd.b = vpack(Vu.h,Vv.h):sat",  "0001 1111 110v vvvv PP0u uuuu 110d dddd">;
def V6_vpackhub_sat : VP <"Vd.ub = vpack(Vu.h,Vv.h):sat", "0001 1111 110v vvvv PP0u uuuu 101d dddd">;
def V6_vpackob      : VP <"Vd.b = vpacko(Vu.h,Vv.h)",     "0001 1111 111v vvvv PP0u uuuu 001d dddd">;
def V6_vpackoh      : VP <"Vd.h = vpacko(Vu.w,Vv.w)",     "0001 1111 111v vvvv PP0u uuuu 010d dddd">;
def V6_vpackwh_sat  : VP <"Vd.h = vpack(Vu.w,Vv.w):sat",  "0001 1111 111v vvvv PP0u uuuu 000d dddd">;
def V6_vpackwuh_sat : VP <"Vd.uh = vpack(Vu.w,Vv.w):sat", "0001 1111 110v vvvv PP0u uuuu 111d dddd">;
def V6_vsb          : VA2<"Vdd.h = vsxt(Vu.b)",           "0001 1110 0000 0010 PP0u uuuu 011d dddd">;
def V6_vsh          : VA2<"Vdd.w = vsxt(Vu.h)",           "0001 1110 0000 0010 PP0u uuuu 100d dddd">;
def V6_vunpackb     : VP2<"Vdd.h = vunpack(Vu.b)",        "0001 1110 0000 0001 PP0u uuuu 010d dddd">;
def V6_vunpackh     : VP2<"Vdd.w = vunpack(Vu.h)",        "0001 1110 0000 0001 PP0u uuuu 011d dddd">;
def V6_vunpackob    : VP2<"Vxx.h |= vunpacko(Vu.b)",      "0001 1110 0000 0000 PP1u uuuu 000x xxxx">;
def V6_vunpackoh    : VP2<"Vxx.w |= vunpacko(Vu.h)",      "0001 1110 0000 0000 PP1u uuuu 001x xxxx">;
def V6_vunpackub    : VP2<"Vdd.uh = vunpack(Vu.ub)",      "0001 1110 0000 0001 PP0u uuuu 000d dddd">;
def V6_vunpackuh    : VP2<"Vdd.uw = vunpack(Vu.uh)",      "0001 1110 0000 0001 PP0u uuuu 001d dddd">;
def V6_vzb          : VA2<"Vdd.uh = vzxt(Vu.ub)",         "0001 1110 0000 0010 PP0u uuuu 001d dddd">;
def V6_vzh          : VA2<"Vdd.uw = vzxt(Vu.uh)",         "0001 1110 0000 0010 PP0u uuuu 010d dddd">;

// Permutation networks

def V6_vdelta  : VP<"Vd = vdelta(Vu,Vv)",  "0001 1111 001v vvvv PP0u uuuu 001d dddd">;
def V6_vrdelta : VP<"Vd = vrdelta(Vu,Vv)", "0001 1111 001v vvvv PP0u uuuu 011d dddd">;

// Shuffle and deal

def V6_vdeal     : VP2<"vdeal(Vy,Vx,Rt)",             "0001 1001 111t tttt PP1y yyyy 010x xxxx">;
def V6_vdealb    : VP <"Vd.b = vdeal(Vu.b)",          "0001 1110 0000 0000 PP0u uuuu 111d dddd">;
def V6_vdealb4w  : VP <"Vd.b = vdeale(Vu.b,Vv.b)",    "0001 1111 001v vvvv PP0u uuuu 111d dddd">;
def V6_vdealh    : VP <"Vd.h = vdeal(Vu.h)",          "0001 1110 0000 0000 PP0u uuuu 110d dddd">;
def V6_vdealvdd  : VP2<"Vdd = vdeal(Vu,Vv,Rt8)",      "0001 1011 vvvv vttt PP1u uuuu 100d dddd">;
def V6_vshufeh   : VA <"Vd.h = vshuffe(Vu.h,Vv.h)",   "0001 1111 010v vvvv PP0u uuuu 011d dddd">;
def V6_vshuff    : VP2<"vshuff(Vy,Vx,Rt)",            "0001 1001 111t tttt PP1y yyyy 001x xxxx">;
def V6_vshuffb   : VP <"Vd.b = vshuff(Vu.b)",         "0001 1110 0000 0010 PP0u uuuu 000d dddd">;
def V6_vshuffeb  : VA <"Vd.b = vshuffe(Vu.b,Vv.b)",   "0001 1111 010v vvvv PP0u uuuu 001d dddd">;
def V6_vshuffh   : VP <"Vd.h = vshuff(Vu.h)",         "0001 1110 0000 0001 PP0u uuuu 111d dddd">;
def V6_vshuffob  : VA <"Vd.b = vshuffo(Vu.b,Vv.b)",   "0001 1111 010v vvvv PP0u uuuu 010d dddd">;
def V6_vshuffvdd : VP2<"Vdd = vshuff(Vu,Vv,Rt8)",     "0001 1011 vvvv vttt PP1u uuuu 011d dddd">;
def V6_vshufoeb  : VA2<"Vdd.b = vshuffoe(Vu.b,Vv.b)", "0001 1111 010v vvvv PP0u uuuu 110d dddd">;
def V6_vshufoeh  : VA2<"Vdd.h = vshuffoe(Vu.h,Vv.h)", "0001 1111 010v vvvv PP0u uuuu 101d dddd">;
def V6_vshufoh   : VA <"Vd.h = vshuffo(Vu.h,Vv.h)",   "0001 1111 010v vvvv PP0u uuuu 100d dddd">;

let Predicates = [V62] in {
  def V6_shuffeqh : VA2<"Qd.b = vshuffe(Qs.h,Qt.h)", "0001 1110 tt00 0011 PP00 00ss 0001 10dd">;
  def V6_shuffeqw : VA2<"Qd.h = vshuffe(Qs.w,Qt.w)", "0001 1110 tt00 0011 PP00 00ss 0001 11dd">;
}

// Table look-up

def V6_vlutvvb       : VP <"Vd.b = vlut32(Vu.b,Vv.b,Rt8)",   "0001 1011 vvvv vttt PP1u uuuu 001d dddd">;
def V6_vlutvvb_oracc : VP2<"Vx.b |= vlut32(Vu.b,Vv.b,Rt8)",  "0001 1011 vvvv vttt PP1u uuuu 101x xxxx">;
def V6_vlutvwh       : VP2<"Vdd.h = vlut16(Vu.b,Vv.h,Rt8)",  "0001 1011 vvvv vttt PP1u uuuu 110d dddd">;
def V6_vlutvwh_oracc : VP2<"Vxx.h |= vlut16(Vu.b,Vv.h,Rt8)", "0001 1011 vvvv vttt PP1u uuuu 111x xxxx">;

let Predicates = [V62] in {
  def V6_vlutvvb_nm     : VP <"Vd.b = vlut32(Vu.b,Vv.b,Rt8):nomatch",  "0001 1000 vvvv vttt PP0u uuuu 011d dddd">;
  def V6_vlutvvb_oracci : VP2<"Vx.b |= vlut32(Vu.b,Vv.b,#u3)",         "0001 1100 110v vvvv PP1u uuuu iiix xxxx">;
  def V6_vlutvvbi       : VP <"Vd.b = vlut32(Vu.b,Vv.b,#u3)",          "0001 1110 001v vvvv PP0u uuuu iiid dddd">;
  def V6_vlutvwh_nm     : VP2<"Vdd.h = vlut16(Vu.b,Vv.h,Rt8):nomatch", "0001 1000 vvvv vttt PP0u uuuu 100d dddd">;
  def V6_vlutvwh_oracci : VP2<"Vxx.h |= vlut16(Vu.b,Vv.h,#u3)",        "0001 1100 111v vvvv PP1u uuuu iiix xxxx">;
  def V6_vlutvwhi       : VP2<"Vdd.h = vlut16(Vu.b,Vv.h,#u3)",         "0001 1110 011v vvvv PP0u uuuu iiid dddd">;
}

let Predicates = [V65] in {
  def V6_vlut4 : VX2<"Vd.h = vlut4(Vu.uh,Rtt.h)", "0001 1001 011t tttt PP0u uuuu 100d dddd", [Slot2]>;
}
