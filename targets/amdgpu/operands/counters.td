// What a wait instruction waits for. A counter that the text leaves out has its largest value, which never waits.

class Counter<string name, int width> : Call<name, Unsigned<width>, !sub(!shl(1, width), 1)>;

// If no counter waits, all are printed. A value with other bits set is printed as a number.
class Counters<string text, dag counters> : Compound<text, counters> {
  let Separators = [" ", "&", ","];
  let AllIfNone = true;
}

//=== s_waitcnt ===

// LLVM also reads each name with _sat after it.
class WaitCounter<string name, int width>
    : Optional<AlsoSpelt<name # "($value)", name # "_sat($value)", Unsigned<width>>, !sub(!shl(1, width), 1)>;

class Waitcnt<int vmWidth, int lgkmWidth>
    : Counters<"$vmcnt$expcnt$lgkmcnt",
               (ins WaitCounter<"vmcnt", vmWidth>:$vmcnt, WaitCounter<"expcnt", 3>:$expcnt,
                    WaitCounter<"lgkmcnt", lgkmWidth>:$lgkmcnt)> {
  bits<6> vmcnt;  bits<3> expcnt;  bits<6> lgkmcnt;
}
class WaitcntGFX6<int vmWidth = 4, int lgkmWidth = 4> : Waitcnt<vmWidth, lgkmWidth> {
  let Value<3-0>  = vmcnt<3-0>;
  let Value<6-4>  = expcnt;
  let Value<11-8> = lgkmcnt<3-0>;
}
class WaitcntGFX9<int lgkmWidth = 4> : WaitcntGFX6<6, lgkmWidth> { let Value<15-14> = vmcnt<5-4>; }

def Waitcnt_GFX6  : WaitcntGFX6, UpTo<GFX8>;
def Waitcnt_GFX9  : WaitcntGFX9, Only<GFX9>;
def Waitcnt_GFX10 : WaitcntGFX9<6>, Only<GFX10> { let Value<13-12> = lgkmcnt<5-4>; }
def Waitcnt_GFX11 : Waitcnt<6, 6>, From<GFX11> {
  let Value<2-0>   = expcnt;
  let Value<9-4>   = lgkmcnt;
  let Value<15-10> = vmcnt;
}
def WaitCounts : OneOf<[Waitcnt_GFX6, Waitcnt_GFX9, Waitcnt_GFX10, Waitcnt_GFX11, Hex16]>;

//=== s_waitcnt_depctr ===

def HoldCounter : Counter<"depctr_hold_cnt", 1>, From<GFX10_3>;
class Depctr
    : Counters<"$hold_cnt$sa_sdst$va_vdst$va_sdst$va_ssrc$va_vcc$vm_vsrc",
               (ins HoldCounter:$hold_cnt,
                    Counter<"depctr_sa_sdst", 1>:$sa_sdst, Counter<"depctr_va_vdst", 4>:$va_vdst,
                    Counter<"depctr_va_sdst", 3>:$va_sdst, Counter<"depctr_va_ssrc", 1>:$va_ssrc,
                    Counter<"depctr_va_vcc", 1>:$va_vcc,   Counter<"depctr_vm_vsrc", 3>:$vm_vsrc)> {
  bit sa_sdst;  bit va_vcc;  bits<3> vm_vsrc;  bit hold_cnt;  bit va_ssrc;  bits<3> va_sdst;  bits<4> va_vdst;

  let Value<0>     = sa_sdst;
  let Value<1>     = va_vcc;
  let Value<4-2>   = vm_vsrc;
  let Value<8>     = va_ssrc;
  let Value<11-9>  = va_sdst;
  let Value<15-12> = va_vdst;
}
def Depctr_GFX10   : Depctr, Before<GFX10_3>;
def Depctr_GFX10_3 : Depctr, From<GFX10_3> { let Value<7> = hold_cnt; }
def DepCounts : OneOf<[Depctr_GFX10, Depctr_GFX10_3, Hex16]>;

//=== s_delay_alu ===

def Dependency : Enum<["NO_DEP", "VALU_DEP_1", "VALU_DEP_2", "VALU_DEP_3", "VALU_DEP_4",
                       "TRANS32_DEP_1", "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1",
                       "SALU_CYCLE_1", "SALU_CYCLE_2", "SALU_CYCLE_3"]>;
def Skip : Enum<["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"]>;

def Delays : Compound<"$instid0$instskip$instid1",
                      (ins Call<"instid0", Dependency>:$instid0, Call<"instskip", Skip>:$instskip,
                           Call<"instid1", Dependency>:$instid1)> {
  bits<4> instid0;  bits<3> instskip;  bits<4> instid1;

  let Value<3-0>  = instid0;
  let Value<6-4>  = instskip;
  let Value<10-7> = instid1;
  let Separators = [" | "];
}
def AluDelay : OneOf<[Delays, Imm16]>;
