// HVX multiplication.

// Multiply

def V6_vmpybus          : VX2<"Vdd.h = vmpy(Vu.ub,Rt.b)",                   "0001 1001 001t tttt PP0u uuuu 101d dddd">;
def V6_vmpybus_acc      : VX2<"Vxx.h += vmpy(Vu.ub,Rt.b)",                  "0001 1001 001t tttt PP1u uuuu 101x xxxx">;
def V6_vmpybusv         : VX2<"Vdd.h = vmpy(Vu.ub,Vv.b)",                   "0001 1100 000v vvvv PP0u uuuu 110d dddd">;
def V6_vmpybusv_acc     : VX2<"Vxx.h += vmpy(Vu.ub,Vv.b)",                  "0001 1100 000v vvvv PP1u uuuu 110x xxxx">;
def V6_vmpybv           : VX2<"Vdd.h = vmpy(Vu.b,Vv.b)",                    "0001 1100 000v vvvv PP0u uuuu 100d dddd">;
def V6_vmpybv_acc       : VX2<"Vxx.h += vmpy(Vu.b,Vv.b)",                   "0001 1100 000v vvvv PP1u uuuu 100x xxxx">;
def V6_vmpyewuh         : VX2<"Vd.w = vmpye(Vu.w,Vv.uh)",                   "0001 1111 111v vvvv PP0u uuuu 101d dddd">;
def V6_vmpyh            : VX2<"Vdd.w = vmpy(Vu.h,Rt.h)",                    "0001 1001 010t tttt PP0u uuuu 000d dddd">;
def V6_vmpyhsat_acc     : VX2<"Vxx.w += vmpy(Vu.h,Rt.h):sat",               "0001 1001 010t tttt PP1u uuuu 000x xxxx">;
def V6_vmpyhsrs         : VX <"Vd.h = vmpy(Vu.h,Rt.h):<<1:rnd:sat",         "0001 1001 010t tttt PP0u uuuu 010d dddd", [BothUntilV69]>;
def V6_vmpyhss          : VX <"Vd.h = vmpy(Vu.h,Rt.h):<<1:sat",             "0001 1001 010t tttt PP0u uuuu 001d dddd", [BothUntilV69]>;
def V6_vmpyhus          : VX2<"Vdd.w = vmpy(Vu.h,Vv.uh)",                   "0001 1100 001v vvvv PP0u uuuu 010d dddd">;
def V6_vmpyhus_acc      : VX2<"Vxx.w += vmpy(Vu.h,Vv.uh)",                  "0001 1100 001v vvvv PP1u uuuu 001x xxxx">;
def V6_vmpyhv           : VX2<"Vdd.w = vmpy(Vu.h,Vv.h)",                    "0001 1100 000v vvvv PP0u uuuu 111d dddd">;
def V6_vmpyhv_acc       : VX2<"Vxx.w += vmpy(Vu.h,Vv.h)",                   "0001 1100 000v vvvv PP1u uuuu 111x xxxx">;
def V6_vmpyhvsrs        : VX <"Vd.h = vmpy(Vu.h,Vv.h):<<1:rnd:sat",         "0001 1100 001v vvvv PP0u uuuu 001d dddd", [BothUntilV69]>;
def V6_vmpyieoh         : VX <"Vd.w = vmpyieo(Vu.h,Vv.h)",                  "0001 1111 011v vvvv PP0u uuuu 000d dddd">;
def V6_vmpyiewh_acc     : VX2<"Vx.w += vmpyie(Vu.w,Vv.h)",                  "0001 1100 010v vvvv PP1u uuuu 000x xxxx">;
def V6_vmpyiewuh        : VX2<"Vd.w = vmpyie(Vu.w,Vv.uh)",                  "0001 1111 110v vvvv PP0u uuuu 000d dddd">;
def V6_vmpyiewuh_acc    : VX2<"Vx.w += vmpyie(Vu.w,Vv.uh)",                 "0001 1100 001v vvvv PP1u uuuu 101x xxxx">;
def V6_vmpyih           : VX2<"Vd.h = vmpyi(Vu.h,Vv.h)",                    "0001 1100 001v vvvv PP0u uuuu 100d dddd">;
def V6_vmpyih_acc       : VX2<"Vx.h += vmpyi(Vu.h,Vv.h)",                   "0001 1100 001v vvvv PP1u uuuu 100x xxxx">;
def V6_vmpyihb          : VX <"Vd.h = vmpyi(Vu.h,Rt.b)",                    "0001 1001 011t tttt PP0u uuuu 000d dddd">;
def V6_vmpyihb_acc      : VX <"Vx.h += vmpyi(Vu.h,Rt.b)",                   "0001 1001 011t tttt PP1u uuuu 001x xxxx">;
def V6_vmpyiowh         : VX2<"Vd.w = vmpyio(Vu.w,Vv.h)",                   "0001 1111 110v vvvv PP0u uuuu 001d dddd">;
def V6_vmpyiwb          : VX <"Vd.w = vmpyi(Vu.w,Rt.b)",                    "0001 1001 101t tttt PP0u uuuu 000d dddd">;
def V6_vmpyiwb_acc      : VX <"Vx.w += vmpyi(Vu.w,Rt.b)",                   "0001 1001 010t tttt PP1u uuuu 010x xxxx">;
def V6_vmpyiwh          : VX2<"Vd.w = vmpyi(Vu.w,Rt.h)",                    "0001 1001 100t tttt PP0u uuuu 111d dddd">;
def V6_vmpyiwh_acc      : VX2<"Vx.w += vmpyi(Vu.w,Rt.h)",                   "0001 1001 010t tttt PP1u uuuu 011x xxxx">;
def V6_vmpyowh          : VX2<"Vd.w = vmpyo(Vu.w,Vv.h):<<1:sat",            "0001 1111 111v vvvv PP0u uuuu 111d dddd">;
def V6_vmpyowh_rnd      : VX2<"Vd.w = vmpyo(Vu.w,Vv.h):<<1:rnd:sat",        "0001 1111 010v vvvv PP0u uuuu 000d dddd">;
def V6_vmpyowh_rnd_sacc : VX2<"Vx.w += vmpyo(Vu.w,Vv.h):<<1:rnd:sat:shift", "0001 1100 001v vvvv PP1u uuuu 111x xxxx">;
def V6_vmpyowh_sacc     : VX2<"Vx.w += vmpyo(Vu.w,Vv.h):<<1:sat:shift",     "0001 1100 001v vvvv PP1u uuuu 110x xxxx">;
def V6_vmpyub           : VX2<"Vdd.uh = vmpy(Vu.ub,Rt.ub)",                 "0001 1001 110t tttt PP0u uuuu 000d dddd">;
def V6_vmpyub_acc       : VX2<"Vxx.uh += vmpy(Vu.ub,Rt.ub)",                "0001 1001 100t tttt PP1u uuuu 000x xxxx">;
def V6_vmpyubv          : VX2<"Vdd.uh = vmpy(Vu.ub,Vv.ub)",                 "0001 1100 000v vvvv PP0u uuuu 101d dddd">;
def V6_vmpyubv_acc      : VX2<"Vxx.uh += vmpy(Vu.ub,Vv.ub)",                "0001 1100 000v vvvv PP1u uuuu 101x xxxx">;
def V6_vmpyuh           : VX2<"Vdd.uw = vmpy(Vu.uh,Rt.uh)",                 "0001 1001 010t tttt PP0u uuuu 011d dddd">;
def V6_vmpyuh_acc       : VX2<"Vxx.uw += vmpy(Vu.uh,Rt.uh)",                "0001 1001 010t tttt PP1u uuuu 001x xxxx">;
def V6_vmpyuhv          : VX2<"Vdd.uw = vmpy(Vu.uh,Vv.uh)",                 "0001 1100 001v vvvv PP0u uuuu 000d dddd">;
def V6_vmpyuhv_acc      : VX2<"Vxx.uw += vmpy(Vu.uh,Vv.uh)",                "0001 1100 001v vvvv PP1u uuuu 000x xxxx">;

let Predicates = [V62] in {
  def V6_vmpyewuh_64    : VX2<"Vdd = vmpye(Vu.w,Vv.uh)",   "0001 1110 101v vvvv PP0u uuuu 110d dddd">;
  def V6_vmpyiwub       : VX <"Vd.w = vmpyi(Vu.w,Rt.ub)",  "0001 1001 100t tttt PP0u uuuu 110d dddd">;
  def V6_vmpyiwub_acc   : VX <"Vx.w += vmpyi(Vu.w,Rt.ub)", "0001 1001 100t tttt PP1u uuuu 001x xxxx">;
  def V6_vmpyowh_64_acc : VX2<"Vxx += vmpyo(Vu.w,Vv.h)",   "0001 1100 001v vvvv PP1u uuuu 011x xxxx">;
}

let Predicates = [V65] in {
  def V6_vmpyh_acc   : VX2<"Vxx.w += vmpy(Vu.h,Rt.h)",    "0001 1001 101t tttt PP1u uuuu 110x xxxx">;
  def V6_vmpyuhe     : VX <"Vd.uw = vmpye(Vu.uh,Rt.uh)",  "0001 1001 011t tttt PP0u uuuu 010d dddd">;
  def V6_vmpyuhe_acc : VX <"Vx.uw += vmpye(Vu.uh,Rt.uh)", "0001 1001 100t tttt PP1u uuuu 011x xxxx">;
}

let Predicates = [V69] in {
  def V6_vmpyuhvs : VX<"Vd.uh = vmpy(Vu.uh,Vv.uh):>>16", "0001 1111 110v vvvv PP1u uuuu 111d dddd">;
}

// Multiply and add

def V6_vmpabus     : VX2<"Vdd.h = vmpa(Vuu.ub,Rt.b)",   "0001 1001 001t tttt PP0u uuuu 110d dddd">;
def V6_vmpabus_acc : VX2<"Vxx.h += vmpa(Vuu.ub,Rt.b)",  "0001 1001 001t tttt PP1u uuuu 110x xxxx">;
def V6_vmpabusv    : VX2<"Vdd.h = vmpa(Vuu.ub,Vvv.b)",  "0001 1100 001v vvvv PP0u uuuu 011d dddd">;
def V6_vmpabuuv    : VX2<"Vdd.h = vmpa(Vuu.ub,Vvv.ub)", "0001 1100 111v vvvv PP0u uuuu 111d dddd">;
def V6_vmpahb      : VX2<"Vdd.w = vmpa(Vuu.h,Rt.b)",    "0001 1001 001t tttt PP0u uuuu 111d dddd">;
def V6_vmpahb_acc  : VX2<"Vxx.w += vmpa(Vuu.h,Rt.b)",   "0001 1001 001t tttt PP1u uuuu 111x xxxx">;

let Predicates = [V62] in {
  def V6_vmpauhb     : VX2<"Vdd.w = vmpa(Vuu.uh,Rt.b)",  "0001 1001 100t tttt PP0u uuuu 101d dddd">;
  def V6_vmpauhb_acc : VX2<"Vxx.w += vmpa(Vuu.uh,Rt.b)", "0001 1001 100t tttt PP1u uuuu 010x xxxx">;
}

let Predicates = [V65] in {
  def V6_vmpabuu     : VX2<"Vdd.h = vmpa(Vuu.ub,Rt.ub)",         "0001 1001 011t tttt PP0u uuuu 011d dddd">;
  def V6_vmpabuu_acc : VX2<"Vxx.h += vmpa(Vuu.ub,Rt.ub)",        "0001 1001 101t tttt PP1u uuuu 100x xxxx">;
  def V6_vmpahhsat   : VX2<"Vx.h = vmpa(Vx.h,Vu.h,Rtt.h):sat",   "0001 1001 100t tttt PP1u uuuu 100x xxxx", [Slot2]>;
  def V6_vmpauhuhsat : VX2<"Vx.h = vmpa(Vx.h,Vu.uh,Rtt.uh):sat", "0001 1001 100t tttt PP1u uuuu 101x xxxx", [Slot2]>;
  def V6_vmpsuhuhsat : VX2<"Vx.h = vmps(Vx.h,Vu.uh,Rtt.uh):sat", "0001 1001 100t tttt PP1u uuuu 110x xxxx", [Slot2]>;
}

// Multiply and reduce

def V6_vdmpybus         : VX <"Vd.h = vdmpy(Vu.ub,Rt.b)",          "0001 1001 000t tttt PP0u uuuu 110d dddd">;
def V6_vdmpybus_acc     : VX <"Vx.h += vdmpy(Vu.ub,Rt.b)",         "0001 1001 000t tttt PP1u uuuu 110x xxxx">;
def V6_vdmpybus_dv      : VX2<"Vdd.h = vdmpy(Vuu.ub,Rt.b)",        "0001 1001 000t tttt PP0u uuuu 111d dddd">;
def V6_vdmpybus_dv_acc  : VX2<"Vxx.h += vdmpy(Vuu.ub,Rt.b)",       "0001 1001 000t tttt PP1u uuuu 111x xxxx">;
def V6_vdmpyhb          : VX <"Vd.w = vdmpy(Vu.h,Rt.b)",           "0001 1001 000t tttt PP0u uuuu 010d dddd">;
def V6_vdmpyhb_acc      : VX <"Vx.w += vdmpy(Vu.h,Rt.b)",          "0001 1001 000t tttt PP1u uuuu 011x xxxx">;
def V6_vdmpyhb_dv       : VX2<"Vdd.w = vdmpy(Vuu.h,Rt.b)",         "0001 1001 001t tttt PP0u uuuu 100d dddd">;
def V6_vdmpyhb_dv_acc   : VX2<"Vxx.w += vdmpy(Vuu.h,Rt.b)",        "0001 1001 001t tttt PP1u uuuu 100x xxxx">;
def V6_vdmpyhisat       : VX2<"Vd.w = vdmpy(Vuu.h,Rt.h):sat",      "0001 1001 001t tttt PP0u uuuu 011d dddd">;
def V6_vdmpyhisat_acc   : VX2<"Vx.w += vdmpy(Vuu.h,Rt.h):sat",     "0001 1001 001t tttt PP1u uuuu 010x xxxx">;
def V6_vdmpyhsat        : VX <"Vd.w = vdmpy(Vu.h,Rt.h):sat",       "0001 1001 001t tttt PP0u uuuu 010d dddd", [BothUntilV69]>;
def V6_vdmpyhsat_acc    : VX <"Vx.w += vdmpy(Vu.h,Rt.h):sat",      "0001 1001 001t tttt PP1u uuuu 011x xxxx", [BothUntilV69]>;
def V6_vdmpyhsuisat     : VX2<"Vd.w = vdmpy(Vuu.h,Rt.uh,#1):sat",  "0001 1001 001t tttt PP0u uuuu 001d dddd">;
def V6_vdmpyhsuisat_acc : VX2<"Vx.w += vdmpy(Vuu.h,Rt.uh,#1):sat", "0001 1001 001t tttt PP1u uuuu 001x xxxx">;
def V6_vdmpyhsusat      : VX <"Vd.w = vdmpy(Vu.h,Rt.uh):sat",      "0001 1001 001t tttt PP0u uuuu 000d dddd", [BothUntilV69]>;
def V6_vdmpyhsusat_acc  : VX <"Vx.w += vdmpy(Vu.h,Rt.uh):sat",     "0001 1001 001t tttt PP1u uuuu 000x xxxx", [BothUntilV69]>;
def V6_vdmpyhvsat       : VX <"Vd.w = vdmpy(Vu.h,Vv.h):sat",       "0001 1100 000v vvvv PP0u uuuu 011d dddd", [BothUntilV69]>;
def V6_vdmpyhvsat_acc   : VX2<"Vx.w += vdmpy(Vu.h,Vv.h):sat",      "0001 1100 000v vvvv PP1u uuuu 011x xxxx">;
def V6_vrmpybus         : VX <"Vd.w = vrmpy(Vu.ub,Rt.b)",          "0001 1001 000t tttt PP0u uuuu 100d dddd">;
def V6_vrmpybus_acc     : VX <"Vx.w += vrmpy(Vu.ub,Rt.b)",         "0001 1001 000t tttt PP1u uuuu 101x xxxx">;
def V6_vrmpybusi        : VX2<"Vdd.w = vrmpy(Vuu.ub,Rt.b,#u1)",    "0001 1001 010t tttt PP0u uuuu 10id dddd">;
def V6_vrmpybusi_acc    : VX2<"Vxx.w += vrmpy(Vuu.ub,Rt.b,#u1)",   "0001 1001 010t tttt PP1u uuuu 10ix xxxx">;
def V6_vrmpybusv        : VX <"Vd.w = vrmpy(Vu.ub,Vv.b)",          "0001 1100 000v vvvv PP0u uuuu 010d dddd">;
def V6_vrmpybusv_acc    : VX <"Vx.w += vrmpy(Vu.ub,Vv.b)",         "0001 1100 000v vvvv PP1u uuuu 010x xxxx", [BothUntilV69]>;
def V6_vrmpybv          : VX <"Vd.w = vrmpy(Vu.b,Vv.b)",           "0001 1100 000v vvvv PP0u uuuu 001d dddd">;
def V6_vrmpybv_acc      : VX <"Vx.w += vrmpy(Vu.b,Vv.b)",          "0001 1100 000v vvvv PP1u uuuu 001x xxxx", [BothUntilV69]>;
def V6_vrmpyub          : VX <"Vd.uw = vrmpy(Vu.ub,Rt.ub)",        "0001 1001 000t tttt PP0u uuuu 011d dddd">;
def V6_vrmpyub_acc      : VX <"Vx.uw += vrmpy(Vu.ub,Rt.ub)",       "0001 1001 000t tttt PP1u uuuu 100x xxxx">;
def V6_vrmpyubi         : VX2<"Vdd.uw = vrmpy(Vuu.ub,Rt.ub,#u1)",  "0001 1001 101t tttt PP0u uuuu 11id dddd">;
def V6_vrmpyubi_acc     : VX2<"Vxx.uw += vrmpy(Vuu.ub,Rt.ub,#u1)", "0001 1001 011t tttt PP1u uuuu 11ix xxxx">;
def V6_vrmpyubv         : VX <"Vd.uw = vrmpy(Vu.ub,Vv.ub)",        "0001 1100 000v vvvv PP0u uuuu 000d dddd">;
def V6_vrmpyubv_acc     : VX <"Vx.uw += vrmpy(Vu.ub,Vv.ub)",       "0001 1100 000v vvvv PP1u uuuu 000x xxxx", [BothUntilV69]>;
def V6_vtmpyb           : VX2<"Vdd.h = vtmpy(Vuu.b,Rt.b)",         "0001 1001 000t tttt PP0u uuuu 000d dddd">;
def V6_vtmpyb_acc       : VX2<"Vxx.h += vtmpy(Vuu.b,Rt.b)",        "0001 1001 000t tttt PP1u uuuu 000x xxxx">;
def V6_vtmpybus         : VX2<"Vdd.h = vtmpy(Vuu.ub,Rt.b)",        "0001 1001 000t tttt PP0u uuuu 001d dddd">;
def V6_vtmpybus_acc     : VX2<"Vxx.h += vtmpy(Vuu.ub,Rt.b)",       "0001 1001 000t tttt PP1u uuuu 001x xxxx">;
def V6_vtmpyhb          : VX2<"Vdd.w = vtmpy(Vuu.h,Rt.b)",         "0001 1001 101t tttt PP0u uuuu 100d dddd">;
def V6_vtmpyhb_acc      : VX2<"Vxx.w += vtmpy(Vuu.h,Rt.b)",        "0001 1001 000t tttt PP1u uuuu 010x xxxx">;

let Predicates = [V65] in {
  def V6_vrmpybub_rtt     : VX<"Vdd.w = vrmpy(Vu.b,Rtt.ub)",    "0001 1001 110t tttt PP0u uuuu 101d dddd", [EitherUpperPipe]>;
  def V6_vrmpybub_rtt_acc : VX<"Vxx.w += vrmpy(Vu.b,Rtt.ub)",   "0001 1001 101t tttt PP1u uuuu 000x xxxx", [EitherUpperPipe]>;
  def V6_vrmpyub_rtt      : VX<"Vdd.uw = vrmpy(Vu.ub,Rtt.ub)",  "0001 1001 110t tttt PP0u uuuu 100d dddd", [EitherUpperPipe]>;
  def V6_vrmpyub_rtt_acc  : VX<"Vxx.uw += vrmpy(Vu.ub,Rtt.ub)", "0001 1001 101t tttt PP1u uuuu 111x xxxx", [EitherUpperPipe]>;
}

let Predicates = [V68] in {
  def V6_v6mpyhubs10     : VX2<"Vdd.w = v6mpy(Vuu.ub,Vvv.b,#u2):h",  "0001 1111 010v vvvv PP1u uuuu 1iid dddd">;
  def V6_v6mpyhubs10_vxx : VX2<"Vxx.w += v6mpy(Vuu.ub,Vvv.b,#u2):h", "0001 1111 001v vvvv PP1u uuuu 1iix xxxx">;
  def V6_v6mpyvubs10     : VX2<"Vdd.w = v6mpy(Vuu.ub,Vvv.b,#u2):v",  "0001 1111 010v vvvv PP1u uuuu 0iid dddd">;
  def V6_v6mpyvubs10_vxx : VX2<"Vxx.w += v6mpy(Vuu.ub,Vvv.b,#u2):v", "0001 1111 001v vvvv PP1u uuuu 0iix xxxx">;
}

// Multiply by the z buffer

let Predicates = [V66] in {
  def V6_vrmpyzbb_rt      : VX2<"Vdddd.w = vrmpyz(Vu.b,Rt8.b)",       "0001 1001 1110 1ttt PP0u uuuu 000d dddd", [AllPipes]>;
  def V6_vrmpyzbb_rt_acc  : VX2<"Vyyyy.w += vrmpyz(Vu.b,Rt8.b)",      "0001 1001 1100 0ttt PP1u uuuu 010y yyyy", [AllPipes]>;
  def V6_vrmpyzbb_rx      : VX2<"Vdddd.w = vrmpyz(Vu.b,Rx8.b++)",     "0001 1001 1110 0xxx PP0u uuuu 000d dddd", [AllPipes]>;
  def V6_vrmpyzbb_rx_acc  : VX2<"Vyyyy.w += vrmpyz(Vu.b,Rx8.b++)",    "0001 1001 1100 1xxx PP1u uuuu 010y yyyy", [AllPipes]>;
  def V6_vrmpyzbub_rt     : VX2<"Vdddd.w = vrmpyz(Vu.b,Rt8.ub)",      "0001 1001 1111 1ttt PP0u uuuu 010d dddd", [AllPipes]>;
  def V6_vrmpyzbub_rt_acc : VX2<"Vyyyy.w += vrmpyz(Vu.b,Rt8.ub)",     "0001 1001 1101 0ttt PP1u uuuu 001y yyyy", [AllPipes]>;
  def V6_vrmpyzbub_rx     : VX2<"Vdddd.w = vrmpyz(Vu.b,Rx8.ub++)",    "0001 1001 1111 0xxx PP0u uuuu 010d dddd", [AllPipes]>;
  def V6_vrmpyzbub_rx_acc : VX2<"Vyyyy.w += vrmpyz(Vu.b,Rx8.ub++)",   "0001 1001 1101 1xxx PP1u uuuu 001y yyyy", [AllPipes]>;
  def V6_vrmpyzcb_rt      : VX2<"Vdddd.w = vr16mpyz(Vu.c,Rt8.b)",     "0001 1001 1110 1ttt PP0u uuuu 001d dddd", [AllPipes]>;
  def V6_vrmpyzcb_rt_acc  : VX2<"Vyyyy.w += vr16mpyz(Vu.c,Rt8.b)",    "0001 1001 1100 0ttt PP1u uuuu 011y yyyy", [AllPipes]>;
  def V6_vrmpyzcb_rx      : VX2<"Vdddd.w = vr16mpyz(Vu.c,Rx8.b++)",   "0001 1001 1110 0xxx PP0u uuuu 001d dddd", [AllPipes]>;
  def V6_vrmpyzcb_rx_acc  : VX2<"Vyyyy.w += vr16mpyz(Vu.c,Rx8.b++)",  "0001 1001 1100 1xxx PP1u uuuu 011y yyyy", [AllPipes]>;
  def V6_vrmpyzcbs_rt     : VX2<"Vdddd.w = vr16mpyzs(Vu.c,Rt8.b)",    "0001 1001 1110 1ttt PP0u uuuu 010d dddd", [AllPipes]>;
  def V6_vrmpyzcbs_rt_acc : VX2<"Vyyyy.w += vr16mpyzs(Vu.c,Rt8.b)",   "0001 1001 1100 0ttt PP1u uuuu 001y yyyy", [AllPipes]>;
  def V6_vrmpyzcbs_rx     : VX2<"Vdddd.w = vr16mpyzs(Vu.c,Rx8.b++)",  "0001 1001 1110 0xxx PP0u uuuu 010d dddd", [AllPipes]>;
  def V6_vrmpyzcbs_rx_acc : VX2<"Vyyyy.w += vr16mpyzs(Vu.c,Rx8.b++)", "0001 1001 1100 1xxx PP1u uuuu 001y yyyy", [AllPipes]>;
  def V6_vrmpyznb_rt      : VX2<"Vdddd.w = vr8mpyz(Vu.n,Rt8.b)",      "0001 1001 1111 1ttt PP0u uuuu 000d dddd", [AllPipes]>;
  def V6_vrmpyznb_rt_acc  : VX2<"Vyyyy.w += vr8mpyz(Vu.n,Rt8.b)",     "0001 1001 1101 0ttt PP1u uuuu 010y yyyy", [AllPipes]>;
  def V6_vrmpyznb_rx      : VX2<"Vdddd.w = vr8mpyz(Vu.n,Rx8.b++)",    "0001 1001 1111 0xxx PP0u uuuu 000d dddd", [AllPipes]>;
  def V6_vrmpyznb_rx_acc  : VX2<"Vyyyy.w += vr8mpyz(Vu.n,Rx8.b++)",   "0001 1001 1101 1xxx PP1u uuuu 010y yyyy", [AllPipes]>;
}

// Sums of absolute differences

def V6_vdsaduh      : VX2<"Vdd.uw = vdsad(Vuu.uh,Rt.uh)",      "0001 1001 000t tttt PP0u uuuu 101d dddd">;
def V6_vdsaduh_acc  : VX2<"Vxx.uw += vdsad(Vuu.uh,Rt.uh)",     "0001 1001 011t tttt PP1u uuuu 000x xxxx">;
def V6_vrsadubi     : VX2<"Vdd.uw = vrsad(Vuu.ub,Rt.ub,#u1)",  "0001 1001 010t tttt PP0u uuuu 11id dddd">;
def V6_vrsadubi_acc : VX2<"Vxx.uw += vrsad(Vuu.ub,Rt.ub,#u1)", "0001 1001 010t tttt PP1u uuuu 11ix xxxx">;
