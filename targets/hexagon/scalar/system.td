// System instructions.

// Caches

def Y2_dccleana      : SYS<"dccleana(Rs)",         "1010 0000 000s ssss PP00 0000 0000 0000", [Slot0, Slot1OnlyAlu]>;
def Y2_dccleanidx    : SYS<"dccleanidx(Rs)",       "1010 0010 001s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_dccleaninva   : SYS<"dccleaninva(Rs)",      "1010 0000 010s ssss PP00 0000 0000 0000", [Slot0, Slot1OnlyAlu]>;
def Y2_dccleaninvidx : SYS<"dccleaninvidx(Rs)",    "1010 0010 011s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_dcfetchbo     : LD <"dcfetch(Rs[+#u11:3])", "1001 0100 000s ssss PP00 0iii iiii iiii", [Slot0, Slot1NoStore]>;
def Y2_dcinva        : SYS<"dcinva(Rs)",           "1010 0000 001s ssss PP00 0000 0000 0000", [Slot0, Slot1OnlyAlu]>;
def Y2_dcinvidx      : SYS<"dcinvidx(Rs)",         "1010 0010 010s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_dckill        : SYS<"dckill",               "1010 0010 0000 0000 PP00 0000 0000 0000", [Slot0, Alone]>;
def Y2_dctagr        : SYS<"Rd = dctagr(Rs)",      "1010 0100 001s ssss PP00 0000 000d dddd", [Slot0, WithArithmetic]>;
def Y2_dctagw        : SYS<"dctagw(Rs,Rt)",        "1010 0100 000s ssss PP0t tttt 0000 0000", [Slot0, Alone]>;
def Y2_dczeroa       : ST <"dczeroa(Rs)",          "1010 0000 110s ssss PP00 0000 0000 0000", [Slot0, Slot1OnlyAlu]>;
def Y2_icdatar       : JR <"Rd = icdatar(Rs)",     "0101 0101 101s ssss PP00 0000 000d dddd", [Alone]>;
def Y2_icinva        : JR <"icinva(Rs)",           "0101 0110 110s ssss PP00 0000 0000 0000", [Alone]>;
def Y2_icinvidx      : JR <"icinvidx(Rs)",         "0101 0110 110s ssss PP00 1000 0000 0000", [Alone]>;
def Y2_ickill        : JR <"ickill",               "0101 0110 1100 0000 PP01 0000 0000 0000", [Alone]>;
def Y2_ictagr        : JR <"Rd = ictagr(Rs)",      "0101 0101 111s ssss PP00 0000 000d dddd", [Alone]>;
def Y2_ictagw        : JR <"ictagw(Rs,Rt)",        "0101 0101 110s ssss PP0t tttt 0000 0000", [Alone]>;
def Y5_l2cleanidx    : SYS<"l2cleanidx(Rs)",       "1010 0110 001s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_l2cleaninvidx : SYS<"l2cleaninvidx(Rs)",    "1010 1000 011s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y4_l2fetch       : SYS<"l2fetch(Rs,Rt)",       "1010 0110 000s ssss PP0t tttt 0000 0000", [Slot0, WithArithmetic]>;
def Y5_l2fetch       : SYS<"l2fetch(Rs,Rtt)",      "1010 0110 100s ssss PP0t tttt 0000 0000", [Slot0, WithArithmetic]>;
def Y5_l2gclean      : SYS<"l2gclean",             "1010 1000 0010 0000 PP01 0000 0000 0000", [Slot0, Alone]>;
def Y5_l2gcleaninv   : SYS<"l2gcleaninv",          "1010 1000 0010 0000 PP01 1000 0000 0000", [Slot0, Alone]>;
def Y6_l2gcleaninvpa : SYS<"l2gcleaninv(Rtt)",     "1010 0110 1100 0000 PP0t tttt 0000 0000", [Slot0, Alone]>;
def Y6_l2gcleanpa    : SYS<"l2gclean(Rtt)",        "1010 0110 1010 0000 PP0t tttt 0000 0000", [Slot0, Alone]>;
def Y5_l2gunlock     : SYS<"l2gunlock",            "1010 1000 0010 0000 PP00 1000 0000 0000", [Slot0, Alone]>;
def Y5_l2invidx      : SYS<"l2invidx(Rs)",         "1010 0110 010s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_l2kill        : SYS<"l2kill",               "1010 1000 0010 0000 PP00 0000 0000 0000", [Slot0, Alone]>;
def Y5_l2locka       : SYS<"Pd = l2locka(Rs)",     "1010 0000 111s ssss PP10 0000 0000 00dd", [Slot0, WithArithmetic, LateResult]>;
def Y4_l2tagr        : SYS<"Rd = l2tagr(Rs)",      "1010 0100 011s ssss PP00 0000 000d dddd", [Slot0, WithArithmetic]>;
def Y4_l2tagw        : SYS<"l2tagw(Rs,Rt)",        "1010 0100 010s ssss PP0t tttt 0000 0000", [Slot0, Alone]>;
def Y5_l2unlocka     : SYS<"l2unlocka(Rs)",        "1010 0110 011s ssss PP00 0000 0000 0000", [Slot0, WithArithmetic]>;

let Predicates = [V66] in {
  def Y2_icdataw : JR <"icdataw(Rs,Rt)", "0101 0101 110s ssss PP1t tttt 0000 0000", [Alone]>;
}

// Starting DMA

let Predicates = [V68] in {
  def Y6_dmlink   : ST <"dmlink(Rs,Rt)", "1010 0110 000s ssss PP0t tttt 0100 0000", [Slot0, Alone]>;
  def Y6_dmresume : ST <"dmresume(Rs)",  "1010 0110 000s ssss PP00 0000 1000 0000", [Slot0, Alone]>;
  def Y6_dmstart  : ST <"dmstart(Rs)",   "1010 0110 000s ssss PP00 0000 0010 0000", [Slot0, Alone]>;
}

// Threads, interrupts and traps

def Y2_barrier    : SYS<"barrier",               "1010 1000 0000 0000 PP00 0000 0000 0000", [Slot0, WithArithmetic]>;
def Y2_break      : CR <"brkpt",                 "0110 1100 0010 0000 PP00 0000 0000 0000", [Alone]>;
def Y2_ciad       : CR <"ciad(Rs)",              "0110 0100 000s ssss PP00 0000 0110 0000", [WithArithmetic]>;
def Y2_crswap0    : CR <"crswap(Rx,sgp0)",       "0110 0101 000x xxxx PP00 0000 0000 0000", [Swaps<(outs SGP0)>]>;
def Y4_crswap1    : CR <"crswap(Rx,sgp1)",       "0110 0101 001x xxxx PP00 0000 0000 0000", [Swaps<(outs SGP1)>]>;
def Y4_crswap10   : CR <"crswap(Rxx,s1:0)",      "0110 1101 100x xxxx PP00 0000 0000 0000", [Swaps<(outs SGP0, SGP1)>]>;
def Y2_cswi       : CR <"cswi(Rs)",              "0110 0100 000s ssss PP00 0000 0010 0000", [WithArithmetic]>;
def Y2_getimask   : CR <"Rd = getimask(Rs)",     "0110 0110 000s ssss PP00 0000 000d dddd", [WithArithmetic]>;
def Y2_iassignr   : CR <"Rd = iassignr(Rs)",     "0110 0110 011s ssss PP00 0000 000d dddd", [WithArithmetic]>;
def Y2_iassignw   : CR <"iassignw(Rs)",          "0110 0100 000s ssss PP00 0000 0100 0000", [WithArithmetic]>;
def Y2_isync      : JR <"isync",                 "0101 0111 1100 0000 PP00 0000 0000 0010", [Alone]>;
def Y2_k0lock     : CR <"k0lock",                "0110 1100 0010 0000 PP00 0000 0110 0000", [Alone]>;
def Y2_k0unlock   : CR <"k0unlock",              "0110 1100 0010 0000 PP00 0000 1000 0000", [Alone]>;
def L4_loadw_phys : LD <"Rd = memw_phys(Rs,Rt)", "1001 0010 000s ssss PP1t tttt 000d dddd", [Slot0, Alone]>;
def Y4_nmi        : CR <"nmi(Rs)",               "0110 0100 011s ssss PP00 0000 0100 0000", [Alone]>;
def J2_pause      : JR <"pause(#u10)",           "0101 0100 0100 00ii PP0i iiii 000i ii00", [Alone]>;
def Y2_resume     : CR <"resume(Rs)",            "0110 0100 010s ssss PP00 0000 0010 0000", [Alone]>;
def J2_rte        : JR <"rte",                   "0101 0111 1110 0000 PP00 0000 0000 0000", [EndsHandler]>;
def Y2_setimask   : CR <"setimask(Pt,Rs)",       "0110 0100 100s ssss PP00 00tt 0000 0000", [WithArithmetic]>;
def Y4_siad       : CR <"siad(Rs)",              "0110 0100 100s ssss PP00 0000 0110 0000", [WithArithmetic]>;
def Y2_start      : CR <"start(Rs)",             "0110 0100 011s ssss PP00 0000 0010 0000", [Alone]>;
def Y2_stop       : CR <"stop(Rs)",              "0110 0100 011s ssss PP00 0000 0000 0000", [Alone]>;
def Y2_swi        : CR <"swi(Rs)",               "0110 0100 000s ssss PP00 0000 0000 0000", [WithArithmetic]>;
def Y2_syncht     : SYS<"syncht",                "1010 1000 0100 0000 PP00 0000 0000 0000", [Slot0, Alone]>;
def Y4_trace      : CR <"trace(Rs)",             "0110 0010 010s ssss PP00 0000 0000 0000", [WithArithmetic]>;
def J2_trap0      : JR <"trap0(#u8)",            "0101 0100 0000 0000 PP0i iiii 000i ii00", [Alone]>;

let Predicates = [Before<V65>] in {
  def PS_trap1 : JR <"trap1(#u8)", "0101 0100 1000 0000 PP0i iiii 000i ii00">;
}

let Predicates = [V65] in {
  def J2_trap1 : JR <"trap1(Rx,#u8)", "0101 0100 100x xxxx PP0i iiii 000i ii00", [Alone, Swaps<(outs CCR, GOSP)>]>;
  def Y2_wait  : CR <"wait(Rs)",      "0110 0100 010s ssss PP00 0000 0000 0000", [Alone]>;
}

let Predicates = [V66] in {
  def L6_memcpy  : LD <"memcpy(Rs,Rt,Mu)", "1001 0010 000s ssss PPut tttt 0100 0000", [Alone, Copies]>;
  def Y2_setprio : CR <"setprio(Pt,Rs)",   "0110 0100 100s ssss PP00 00tt 0010 0000">;
}

let Predicates = [V67] in {
  def Y6_diag  : CR <"diag(Rs)",       "0110 0010 010s ssss PP00 0000 0010 0000">;
  def Y6_diag0 : CR <"diag0(Rss,Rtt)", "0110 0010 010s ssss PP0t tttt 0100 0000">;
  def Y6_diag1 : CR <"diag1(Rss,Rtt)", "0110 0010 010s ssss PP0t tttt 0110 0000">;
}

let Predicates = [V68] in {
  def R6_release_at_vi : ST <"release(Rs):at", "1010 0000 111s ssss PP0- ---- 0000 11--", [Slot0, Alone]>;
  def R6_release_st_vi : ST <"release(Rs):st", "1010 0000 111s ssss PP0- ---- 0010 11--", [Slot0, Alone]>;
}

let Predicates = [V73] in {
  def J2_unpause : JR <"unpause", "0101 0111 1110 0000 PP01 0000 0000 0000", [Alone]>;
}

// Guest and system registers

def G4_tfrgcpp : CR <"Rdd = Gss", "0110 1000 001s ssss PP00 0000 000d dddd">;
def G4_tfrgcrr : CR <"Rd = Gs",   "0110 1010 001s ssss PP00 0000 000d dddd">;
def G4_tfrgpcp : CR <"Gdd = Rss", "0110 0011 000s ssss PP00 0000 000d dddd">;
def G4_tfrgrcr : CR <"Gd = Rs",   "0110 0010 000s ssss PP00 0000 000d dddd">;
def Y4_tfrscpp : CR <"Rdd = Sss", "0110 1111 0sss ssss PP00 0000 000d dddd">;
def Y2_tfrscrr : CR <"Rd = Ss",   "0110 1110 1sss ssss PP00 0000 000d dddd">;
def Y4_tfrspcp : CR <"Sdd = Rss", "0110 1101 000s ssss PP00 0000 0ddd dddd">;
def Y2_tfrsrcr : CR <"Sd = Rs",   "0110 0111 000s ssss PP00 0000 0ddd dddd">;

// The status of DMA

let Predicates = [V68] in {
  def Y6_dmpause : SYS<"Rd = dmpause", "1010 1000 0000 0000 PP00 0000 011d dddd", [Slot0, Alone]>;
  def Y6_dmpoll  : SYS<"Rd = dmpoll",  "1010 1000 0000 0000 PP00 0000 010d dddd", [Slot0, Alone]>;
  def Y6_dmwait  : SYS<"Rd = dmwait",  "1010 1000 0000 0000 PP00 0000 001d dddd", [Slot0, Alone]>;
}

// Address translation

def Y5_ctlbw     : CR <"Rd = ctlbw(Rss,Rt)", "0110 1100 110s ssss PP0t tttt 000d dddd", [Alone]>;
def Y5_tlbasidi  : CR <"tlbinvasid(Rs)",     "0110 1100 101s ssss PP00 0000 0000 0000", [Alone]>;
def Y2_tlblock   : CR <"tlblock",            "0110 1100 0010 0000 PP00 0000 0010 0000", [Alone]>;
def Y5_tlboc     : CR <"Rd = tlboc(Rss)",    "0110 1100 111s ssss PP00 0000 000d dddd", [Alone]>;
def Y2_tlbp      : CR <"Rd = tlbp(Rs)",      "0110 1100 100s ssss PP00 0000 000d dddd", [Alone]>;
def Y2_tlbr      : CR <"Rdd = tlbr(Rs)",     "0110 1100 010s ssss PP00 0000 000d dddd", [Alone]>;
def Y2_tlbunlock : CR <"tlbunlock",          "0110 1100 0010 0000 PP00 0000 0100 0000", [Alone]>;
def Y2_tlbw      : CR <"tlbw(Rss,Rt)",       "0110 1100 000s ssss PP0t tttt 0000 0000", [Alone]>;
