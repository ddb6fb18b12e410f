// HVX loads, stores, gathers and scatters. An offset counts whole vectors.
// In a name, _ai is a base and an offset. _pi adds a number to the base after the access, and _ppu adds Mu.

// Gather and scatter

let Predicates = [V65] in {
  def V6_vgathermh       : VG <"vtmp.h = vgather(Rt,Mu,Vv.h).h",          "0010 1111 000t tttt PPu0 0001 000v vvvv">;
  def V6_vgathermhq      : VG <"if (Qs) vtmp.h = vgather(Rt,Mu,Vv.h).h",  "0010 1111 000t tttt PPu0 0101 0ssv vvvv">;
  def V6_vgathermhw      : VG <"vtmp.h = vgather(Rt,Mu,Vvv.w).h",         "0010 1111 000t tttt PPu0 0010 000v vvvv", [TwoPipes]>;
  def V6_vgathermhwq     : VG <"if (Qs) vtmp.h = vgather(Rt,Mu,Vvv.w).h", "0010 1111 000t tttt PPu0 0110 0ssv vvvv", [TwoPipes]>;
  def V6_vgathermw       : VG <"vtmp.w = vgather(Rt,Mu,Vv.w).w",          "0010 1111 000t tttt PPu0 0000 000v vvvv">;
  def V6_vgathermwq      : VG <"if (Qs) vtmp.w = vgather(Rt,Mu,Vv.w).w",  "0010 1111 000t tttt PPu0 0100 0ssv vvvv">;
  def V6_vS32b_srls_ai   : VST<"vmem(Rt[+#s4]):scatter_release",          "0010 1000 001t tttt PPi0 0iii 0010 1000", [NoPipe]>;
  def V6_vS32b_srls_pi   : VST<"vmem(Rx++#s3):scatter_release",           "0010 1001 001x xxxx PP00 0iii 0010 1000", [NoPipe]>;
  def V6_vS32b_srls_ppu  : VST<"vmem(Rx++Mu):scatter_release",            "0010 1011 001x xxxx PPu0 0000 0010 1000", [NoPipe]>;
  def V6_vscattermh      : VST<"vscatter(Rt,Mu,Vv.h).h = Vw",             "0010 1111 001t tttt PPuv vvvv 001w wwww">;
  def V6_vscattermh_add  : VST<"vscatter(Rt,Mu,Vv.h).h += Vw",            "0010 1111 001t tttt PPuv vvvv 101w wwww">;
  def V6_vscattermhq     : VST<"if (Qs) vscatter(Rt,Mu,Vv.h).h = Vw",     "0010 1111 100t tttt PPuv vvvv 1ssw wwww">;
  def V6_vscattermhw     : VST<"vscatter(Rt,Mu,Vvv.w).h = Vw",            "0010 1111 001t tttt PPuv vvvv 010w wwww", [TwoPipes]>;
  def V6_vscattermhw_add : VST<"vscatter(Rt,Mu,Vvv.w).h += Vw",           "0010 1111 001t tttt PPuv vvvv 110w wwww", [TwoPipes]>;
  def V6_vscattermhwq    : VST<"if (Qs) vscatter(Rt,Mu,Vvv.w).h = Vw",    "0010 1111 101t tttt PPuv vvvv 0ssw wwww", [TwoPipes]>;
  def V6_vscattermw      : VST<"vscatter(Rt,Mu,Vv.w).w = Vw",             "0010 1111 001t tttt PPuv vvvv 000w wwww">;
  def V6_vscattermw_add  : VST<"vscatter(Rt,Mu,Vv.w).w += Vw",            "0010 1111 001t tttt PPuv vvvv 100w wwww">;
  def V6_vscattermwq     : VST<"if (Qs) vscatter(Rt,Mu,Vv.w).w = Vw",     "0010 1111 100t tttt PPuv vvvv 0ssw wwww">;
}

// Loads

def V6_vL32b_ai         : VLD<"Vd = vmem(Rt[+#s4])",        "0010 1000 000t tttt PPi0 0iii 000d dddd">;
def V6_vL32b_cur_ai     : VLD<"Vd.cur = vmem(Rt[+#s4])",    "0010 1000 000t tttt PPi0 0iii 001d dddd">;
def V6_vL32b_cur_pi     : VLD<"Vd.cur = vmem(Rx++#s3)",     "0010 1001 000x xxxx PP00 0iii 001d dddd">;
def V6_vL32b_cur_ppu    : VLD<"Vd.cur = vmem(Rx++Mu)",      "0010 1011 000x xxxx PPu0 0000 001d dddd">;
def V6_vL32b_nt_ai      : VLD<"Vd = vmem(Rt[+#s4]):nt",     "0010 1000 010t tttt PPi0 0iii 000d dddd">;
def V6_vL32b_nt_cur_ai  : VLD<"Vd.cur = vmem(Rt[+#s4]):nt", "0010 1000 010t tttt PPi0 0iii 001d dddd">;
def V6_vL32b_nt_cur_pi  : VLD<"Vd.cur = vmem(Rx++#s3):nt",  "0010 1001 010x xxxx PP00 0iii 001d dddd">;
def V6_vL32b_nt_cur_ppu : VLD<"Vd.cur = vmem(Rx++Mu):nt",   "0010 1011 010x xxxx PPu0 0000 001d dddd">;
def V6_vL32b_nt_pi      : VLD<"Vd = vmem(Rx++#s3):nt",      "0010 1001 010x xxxx PP00 0iii 000d dddd">;
def V6_vL32b_nt_ppu     : VLD<"Vd = vmem(Rx++Mu):nt",       "0010 1011 010x xxxx PPu0 0000 000d dddd">;
def V6_vL32b_nt_tmp_ai  : VLD<"Vd.tmp = vmem(Rt[+#s4]):nt", "0010 1000 010t tttt PPi0 0iii 010d dddd", [NoPipe, Temporary]>;
def V6_vL32b_nt_tmp_pi  : VLD<"Vd.tmp = vmem(Rx++#s3):nt",  "0010 1001 010x xxxx PP00 0iii 010d dddd", [NoPipe, Temporary]>;
def V6_vL32b_nt_tmp_ppu : VLD<"Vd.tmp = vmem(Rx++Mu):nt",   "0010 1011 010x xxxx PPu0 0000 010d dddd", [NoPipe, Temporary]>;
def V6_vL32b_pi         : VLD<"Vd = vmem(Rx++#s3)",         "0010 1001 000x xxxx PP00 0iii 000d dddd">;
def V6_vL32b_ppu        : VLD<"Vd = vmem(Rx++Mu)",          "0010 1011 000x xxxx PPu0 0000 000d dddd">;
def V6_vL32b_tmp_ai     : VLD<"Vd.tmp = vmem(Rt[+#s4])",    "0010 1000 000t tttt PPi0 0iii 010d dddd", [NoPipe, Temporary]>;
def V6_vL32b_tmp_pi     : VLD<"Vd.tmp = vmem(Rx++#s3)",     "0010 1001 000x xxxx PP00 0iii 010d dddd", [NoPipe, Temporary]>;
def V6_vL32b_tmp_ppu    : VLD<"Vd.tmp = vmem(Rx++Mu)",      "0010 1011 000x xxxx PPu0 0000 010d dddd", [NoPipe, Temporary]>;
def V6_vL32Ub_ai        : VLD<"Vd = vmemu(Rt[+#s4])",       "0010 1000 000t tttt PPi0 0iii 111d dddd", [Slot0, Permuter, Slot1Empty]>;
def V6_vL32Ub_pi        : VLD<"Vd = vmemu(Rx++#s3)",        "0010 1001 000x xxxx PP00 0iii 111d dddd", [Slot0, Permuter, Slot1Empty]>;
def V6_vL32Ub_ppu       : VLD<"Vd = vmemu(Rx++Mu)",         "0010 1011 000x xxxx PPu0 0000 111d dddd", [Slot0, Permuter, Slot1Empty]>;

let Predicates = [V62] in {
  def V6_vL32b_cur_npred_ai     : VLD<"if (!Pv) Vd.cur = vmem(Rt[+#s4])",    "0010 1000 100t tttt PPiv viii 101d dddd">;
  def V6_vL32b_cur_npred_pi     : VLD<"if (!Pv) Vd.cur = vmem(Rx++#s3)",     "0010 1001 100x xxxx PP0v viii 101d dddd">;
  def V6_vL32b_cur_npred_ppu    : VLD<"if (!Pv) Vd.cur = vmem(Rx++Mu)",      "0010 1011 100x xxxx PPuv v000 101d dddd">;
  def V6_vL32b_cur_pred_ai      : VLD<"if (Pv) Vd.cur = vmem(Rt[+#s4])",     "0010 1000 100t tttt PPiv viii 100d dddd">;
  def V6_vL32b_cur_pred_pi      : VLD<"if (Pv) Vd.cur = vmem(Rx++#s3)",      "0010 1001 100x xxxx PP0v viii 100d dddd">;
  def V6_vL32b_cur_pred_ppu     : VLD<"if (Pv) Vd.cur = vmem(Rx++Mu)",       "0010 1011 100x xxxx PPuv v000 100d dddd">;
  def V6_vL32b_npred_ai         : VLD<"if (!Pv) Vd = vmem(Rt[+#s4])",        "0010 1000 100t tttt PPiv viii 011d dddd">;
  def V6_vL32b_npred_pi         : VLD<"if (!Pv) Vd = vmem(Rx++#s3)",         "0010 1001 100x xxxx PP0v viii 011d dddd">;
  def V6_vL32b_npred_ppu        : VLD<"if (!Pv) Vd = vmem(Rx++Mu)",          "0010 1011 100x xxxx PPuv v000 011d dddd">;
  def V6_vL32b_nt_cur_npred_ai  : VLD<"if (!Pv) Vd.cur = vmem(Rt[+#s4]):nt", "0010 1000 110t tttt PPiv viii 101d dddd">;
  def V6_vL32b_nt_cur_npred_pi  : VLD<"if (!Pv) Vd.cur = vmem(Rx++#s3):nt",  "0010 1001 110x xxxx PP0v viii 101d dddd">;
  def V6_vL32b_nt_cur_npred_ppu : VLD<"if (!Pv) Vd.cur = vmem(Rx++Mu):nt",   "0010 1011 110x xxxx PPuv v000 101d dddd">;
  def V6_vL32b_nt_cur_pred_ai   : VLD<"if (Pv) Vd.cur = vmem(Rt[+#s4]):nt",  "0010 1000 110t tttt PPiv viii 100d dddd">;
  def V6_vL32b_nt_cur_pred_pi   : VLD<"if (Pv) Vd.cur = vmem(Rx++#s3):nt",   "0010 1001 110x xxxx PP0v viii 100d dddd">;
  def V6_vL32b_nt_cur_pred_ppu  : VLD<"if (Pv) Vd.cur = vmem(Rx++Mu):nt",    "0010 1011 110x xxxx PPuv v000 100d dddd">;
  def V6_vL32b_nt_npred_ai      : VLD<"if (!Pv) Vd = vmem(Rt[+#s4]):nt",     "0010 1000 110t tttt PPiv viii 011d dddd">;
  def V6_vL32b_nt_npred_pi      : VLD<"if (!Pv) Vd = vmem(Rx++#s3):nt",      "0010 1001 110x xxxx PP0v viii 011d dddd">;
  def V6_vL32b_nt_npred_ppu     : VLD<"if (!Pv) Vd = vmem(Rx++Mu):nt",       "0010 1011 110x xxxx PPuv v000 011d dddd">;
  def V6_vL32b_nt_pred_ai       : VLD<"if (Pv) Vd = vmem(Rt[+#s4]):nt",      "0010 1000 110t tttt PPiv viii 010d dddd">;
  def V6_vL32b_nt_pred_pi       : VLD<"if (Pv) Vd = vmem(Rx++#s3):nt",       "0010 1001 110x xxxx PP0v viii 010d dddd">;
  def V6_vL32b_nt_pred_ppu      : VLD<"if (Pv) Vd = vmem(Rx++Mu):nt",        "0010 1011 110x xxxx PPuv v000 010d dddd">;
  def V6_vL32b_nt_tmp_npred_ai  : VLD<"if (!Pv) Vd.tmp = vmem(Rt[+#s4]):nt", "0010 1000 110t tttt PPiv viii 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_nt_tmp_npred_pi  : VLD<"if (!Pv) Vd.tmp = vmem(Rx++#s3):nt",  "0010 1001 110x xxxx PP0v viii 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_nt_tmp_npred_ppu : VLD<"if (!Pv) Vd.tmp = vmem(Rx++Mu):nt",   "0010 1011 110x xxxx PPuv v000 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_nt_tmp_pred_ai   : VLD<"if (Pv) Vd.tmp = vmem(Rt[+#s4]):nt",  "0010 1000 110t tttt PPiv viii 110d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_nt_tmp_pred_pi   : VLD<"if (Pv) Vd.tmp = vmem(Rx++#s3):nt",   "0010 1001 110x xxxx PP0v viii 110d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_nt_tmp_pred_ppu  : VLD<"if (Pv) Vd.tmp = vmem(Rx++Mu):nt",    "0010 1011 110x xxxx PPuv v000 110d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_pred_ai          : VLD<"if (Pv) Vd = vmem(Rt[+#s4])",         "0010 1000 100t tttt PPiv viii 010d dddd">;
  def V6_vL32b_pred_pi          : VLD<"if (Pv) Vd = vmem(Rx++#s3)",          "0010 1001 100x xxxx PP0v viii 010d dddd">;
  def V6_vL32b_pred_ppu         : VLD<"if (Pv) Vd = vmem(Rx++Mu)",           "0010 1011 100x xxxx PPuv v000 010d dddd">;
  def V6_vL32b_tmp_npred_ai     : VLD<"if (!Pv) Vd.tmp = vmem(Rt[+#s4])",    "0010 1000 100t tttt PPiv viii 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_tmp_npred_pi     : VLD<"if (!Pv) Vd.tmp = vmem(Rx++#s3)",     "0010 1001 100x xxxx PP0v viii 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_tmp_npred_ppu    : VLD<"if (!Pv) Vd.tmp = vmem(Rx++Mu)",      "0010 1011 100x xxxx PPuv v000 111d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_tmp_pred_ai      : VLD<"if (Pv) Vd.tmp = vmem(Rt[+#s4])",     "0010 1000 100t tttt PPiv viii 110d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_tmp_pred_pi      : VLD<"if (Pv) Vd.tmp = vmem(Rx++#s3)",      "0010 1001 100x xxxx PP0v viii 110d dddd", [NoPipe, Temporary]>;
  def V6_vL32b_tmp_pred_ppu     : VLD<"if (Pv) Vd.tmp = vmem(Rx++Mu)",       "0010 1011 100x xxxx PPuv v000 110d dddd", [NoPipe, Temporary]>;
}

// Loads of the z buffer

let Predicates = [V66] in {
  def V6_zLd_ai       : VLD<"z = vmem(Rt[+#s4])",         "0010 1100 000t tttt PPi0 0iii 0000 0000", [NoPipe, ZLoad]>;
  def V6_zLd_pi       : VLD<"z = vmem(Rx++#s3)",          "0010 1101 000x xxxx PP00 0iii 0000 0000", [NoPipe, ZLoad]>;
  def V6_zLd_ppu      : VLD<"z = vmem(Rx++Mu)",           "0010 1101 000x xxxx PPu0 0000 0000 0001", [NoPipe, ZLoad]>;
  def V6_zLd_pred_ai  : VLD<"if (Pv) z = vmem(Rt[+#s4])", "0010 1100 100t tttt PPiv viii 0000 0000", [NoPipe, ZLoad]>;
  def V6_zLd_pred_pi  : VLD<"if (Pv) z = vmem(Rx++#s3)",  "0010 1101 100x xxxx PP0v viii 0000 0000", [NoPipe, ZLoad]>;
  def V6_zLd_pred_ppu : VLD<"if (Pv) z = vmem(Rx++Mu)",   "0010 1101 100x xxxx PPuv v000 0000 0001", [NoPipe, ZLoad]>;
}

// Stores

def V6_vS32b_ai               : VST<"vmem(Rt[+#s4]) = Vs",                 "0010 1000 001t tttt PPi0 0iii 000s ssss">;
def V6_vS32b_new_ai           : VST<"vmem(Rt[+#s4]) = Os.new",             "0010 1000 001t tttt PPi0 0iii 0010 0sss", [NoPipe]>;
def V6_vS32b_new_npred_ai     : VST<"if (!Pv) vmem(Rt[+#s4]) = Os.new",    "0010 1000 101t tttt PPiv viii 0110 1sss", [NoPipe]>;
def V6_vS32b_new_npred_pi     : VST<"if (!Pv) vmem(Rx++#s3) = Os.new",     "0010 1001 101x xxxx PP0v viii 0110 1sss", [NoPipe]>;
def V6_vS32b_new_npred_ppu    : VST<"if (!Pv) vmem(Rx++Mu) = Os.new",      "0010 1011 101x xxxx PPuv v000 0110 1sss", [NoPipe]>;
def V6_vS32b_new_pi           : VST<"vmem(Rx++#s3) = Os.new",              "0010 1001 001x xxxx PP00 0iii 0010 0sss", [NoPipe]>;
def V6_vS32b_new_ppu          : VST<"vmem(Rx++Mu) = Os.new",               "0010 1011 001x xxxx PPu0 0000 0010 0sss", [NoPipe]>;
def V6_vS32b_new_pred_ai      : VST<"if (Pv) vmem(Rt[+#s4]) = Os.new",     "0010 1000 101t tttt PPiv viii 0100 0sss", [NoPipe]>;
def V6_vS32b_new_pred_pi      : VST<"if (Pv) vmem(Rx++#s3) = Os.new",      "0010 1001 101x xxxx PP0v viii 0100 0sss", [NoPipe]>;
def V6_vS32b_new_pred_ppu     : VST<"if (Pv) vmem(Rx++Mu) = Os.new",       "0010 1011 101x xxxx PPuv v000 0100 0sss", [NoPipe]>;
def V6_vS32b_npred_ai         : VST<"if (!Pv) vmem(Rt[+#s4]) = Vs",        "0010 1000 101t tttt PPiv viii 001s ssss">;
def V6_vS32b_npred_pi         : VST<"if (!Pv) vmem(Rx++#s3) = Vs",         "0010 1001 101x xxxx PP0v viii 001s ssss">;
def V6_vS32b_npred_ppu        : VST<"if (!Pv) vmem(Rx++Mu) = Vs",          "0010 1011 101x xxxx PPuv v000 001s ssss">;
def V6_vS32b_nqpred_ai        : VST<"if (!Qv) vmem(Rt[+#s4]) = Vs",        "0010 1000 100t tttt PPiv viii 001s ssss">;
def V6_vS32b_nqpred_pi        : VST<"if (!Qv) vmem(Rx++#s3) = Vs",         "0010 1001 100x xxxx PP0v viii 001s ssss">;
def V6_vS32b_nqpred_ppu       : VST<"if (!Qv) vmem(Rx++Mu) = Vs",          "0010 1011 100x xxxx PPuv v000 001s ssss">;
def V6_vS32b_nt_ai            : VST<"vmem(Rt[+#s4]):nt = Vs",              "0010 1000 011t tttt PPi0 0iii 000s ssss">;
def V6_vS32b_nt_new_ai        : VST<"vmem(Rt[+#s4]):nt = Os.new",          "0010 1000 011t tttt PPi0 0iii 0010 0sss", [NoPipe]>;
def V6_vS32b_nt_new_npred_ai  : VST<"if (!Pv) vmem(Rt[+#s4]):nt = Os.new", "0010 1000 111t tttt PPiv viii 0111 1sss", [NoPipe]>;
def V6_vS32b_nt_new_npred_pi  : VST<"if (!Pv) vmem(Rx++#s3):nt = Os.new",  "0010 1001 111x xxxx PP0v viii 0111 1sss", [NoPipe]>;
def V6_vS32b_nt_new_npred_ppu : VST<"if (!Pv) vmem(Rx++Mu):nt = Os.new",   "0010 1011 111x xxxx PPuv v000 0111 1sss", [NoPipe]>;
def V6_vS32b_nt_new_pi        : VST<"vmem(Rx++#s3):nt = Os.new",           "0010 1001 011x xxxx PP00 0iii 0010 0sss", [NoPipe]>;
def V6_vS32b_nt_new_ppu       : VST<"vmem(Rx++Mu):nt = Os.new",            "0010 1011 011x xxxx PPu0 0000 0010 0sss", [NoPipe]>;
def V6_vS32b_nt_new_pred_ai   : VST<"if (Pv) vmem(Rt[+#s4]):nt = Os.new",  "0010 1000 111t tttt PPiv viii 0101 0sss", [NoPipe]>;
def V6_vS32b_nt_new_pred_pi   : VST<"if (Pv) vmem(Rx++#s3):nt = Os.new",   "0010 1001 111x xxxx PP0v viii 0101 0sss", [NoPipe]>;
def V6_vS32b_nt_new_pred_ppu  : VST<"if (Pv) vmem(Rx++Mu):nt = Os.new",    "0010 1011 111x xxxx PPuv v000 0101 0sss", [NoPipe]>;
def V6_vS32b_nt_npred_ai      : VST<"if (!Pv) vmem(Rt[+#s4]):nt = Vs",     "0010 1000 111t tttt PPiv viii 001s ssss">;
def V6_vS32b_nt_npred_pi      : VST<"if (!Pv) vmem(Rx++#s3):nt = Vs",      "0010 1001 111x xxxx PP0v viii 001s ssss">;
def V6_vS32b_nt_npred_ppu     : VST<"if (!Pv) vmem(Rx++Mu):nt = Vs",       "0010 1011 111x xxxx PPuv v000 001s ssss">;
def V6_vS32b_nt_nqpred_ai     : VST<"if (!Qv) vmem(Rt[+#s4]):nt = Vs",     "0010 1000 110t tttt PPiv viii 001s ssss">;
def V6_vS32b_nt_nqpred_pi     : VST<"if (!Qv) vmem(Rx++#s3):nt = Vs",      "0010 1001 110x xxxx PP0v viii 001s ssss">;
def V6_vS32b_nt_nqpred_ppu    : VST<"if (!Qv) vmem(Rx++Mu):nt = Vs",       "0010 1011 110x xxxx PPuv v000 001s ssss">;
def V6_vS32b_nt_pi            : VST<"vmem(Rx++#s3):nt = Vs",               "0010 1001 011x xxxx PP00 0iii 000s ssss">;
def V6_vS32b_nt_ppu           : VST<"vmem(Rx++Mu):nt = Vs",                "0010 1011 011x xxxx PPu0 0000 000s ssss">;
def V6_vS32b_nt_pred_ai       : VST<"if (Pv) vmem(Rt[+#s4]):nt = Vs",      "0010 1000 111t tttt PPiv viii 000s ssss">;
def V6_vS32b_nt_pred_pi       : VST<"if (Pv) vmem(Rx++#s3):nt = Vs",       "0010 1001 111x xxxx PP0v viii 000s ssss">;
def V6_vS32b_nt_pred_ppu      : VST<"if (Pv) vmem(Rx++Mu):nt = Vs",        "0010 1011 111x xxxx PPuv v000 000s ssss">;
def V6_vS32b_nt_qpred_ai      : VST<"if (Qv) vmem(Rt[+#s4]):nt = Vs",      "0010 1000 110t tttt PPiv viii 000s ssss">;
def V6_vS32b_nt_qpred_pi      : VST<"if (Qv) vmem(Rx++#s3):nt = Vs",       "0010 1001 110x xxxx PP0v viii 000s ssss">;
def V6_vS32b_nt_qpred_ppu     : VST<"if (Qv) vmem(Rx++Mu):nt = Vs",        "0010 1011 110x xxxx PPuv v000 000s ssss">;
def V6_vS32b_pi               : VST<"vmem(Rx++#s3) = Vs",                  "0010 1001 001x xxxx PP00 0iii 000s ssss">;
def V6_vS32b_ppu              : VST<"vmem(Rx++Mu) = Vs",                   "0010 1011 001x xxxx PPu0 0000 000s ssss">;
def V6_vS32b_pred_ai          : VST<"if (Pv) vmem(Rt[+#s4]) = Vs",         "0010 1000 101t tttt PPiv viii 000s ssss">;
def V6_vS32b_pred_pi          : VST<"if (Pv) vmem(Rx++#s3) = Vs",          "0010 1001 101x xxxx PP0v viii 000s ssss">;
def V6_vS32b_pred_ppu         : VST<"if (Pv) vmem(Rx++Mu) = Vs",           "0010 1011 101x xxxx PPuv v000 000s ssss">;
def V6_vS32b_qpred_ai         : VST<"if (Qv) vmem(Rt[+#s4]) = Vs",         "0010 1000 100t tttt PPiv viii 000s ssss">;
def V6_vS32b_qpred_pi         : VST<"if (Qv) vmem(Rx++#s3) = Vs",          "0010 1001 100x xxxx PP0v viii 000s ssss">;
def V6_vS32b_qpred_ppu        : VST<"if (Qv) vmem(Rx++Mu) = Vs",           "0010 1011 100x xxxx PPuv v000 000s ssss">;
def V6_vS32Ub_ai              : VST<"vmemu(Rt[+#s4]) = Vs",                "0010 1000 001t tttt PPi0 0iii 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_npred_ai        : VST<"if (!Pv) vmemu(Rt[+#s4]) = Vs",       "0010 1000 101t tttt PPiv viii 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_npred_pi        : VST<"if (!Pv) vmemu(Rx++#s3) = Vs",        "0010 1001 101x xxxx PP0v viii 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_npred_ppu       : VST<"if (!Pv) vmemu(Rx++Mu) = Vs",         "0010 1011 101x xxxx PPuv v000 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_pi              : VST<"vmemu(Rx++#s3) = Vs",                 "0010 1001 001x xxxx PP00 0iii 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_ppu             : VST<"vmemu(Rx++Mu) = Vs",                  "0010 1011 001x xxxx PPu0 0000 111s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_pred_ai         : VST<"if (Pv) vmemu(Rt[+#s4]) = Vs",        "0010 1000 101t tttt PPiv viii 110s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_pred_pi         : VST<"if (Pv) vmemu(Rx++#s3) = Vs",         "0010 1001 101x xxxx PP0v viii 110s ssss", [Permuter, Slot1Empty]>;
def V6_vS32Ub_pred_ppu        : VST<"if (Pv) vmemu(Rx++Mu) = Vs",          "0010 1011 101x xxxx PPuv v000 110s ssss", [Permuter, Slot1Empty]>;
