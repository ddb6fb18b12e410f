// 32-bit arithmetic, which runs in any slot.

// Add and subtract

def A2_add      : ALU32<"Rd = add(Rs,Rt)",        "1111 0011 000s ssss PP0t tttt 000d dddd">;
def A2_addi     : ALU32<"Rd = add(Rs,#s16x)",     "1011 iiii iiis ssss PPii iiii iiid dddd">;
def A2_addsat   : ALU32<"Rd = add(Rs,Rt):sat",    "1111 0110 010s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
def A2_sub      : ALU32<"Rd = sub(Rt,Rs)",        "1111 0011 001s ssss PP0t tttt 000d dddd">;
def A2_subri    : ALU32<"Rd = sub(#s10x,Rs)",     "0111 0110 01is ssss PPii iiii iiid dddd">;
def A2_subsat   : ALU32<"Rd = sub(Rt,Rs):sat",    "1111 0110 110s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
def A2_svaddh   : ALU32<"Rd = vaddh(Rs,Rt)",      "1111 0110 000s ssss PP0t tttt 000d dddd">;
def A2_svaddhs  : ALU32<"Rd = vaddh(Rs,Rt):sat",  "1111 0110 001s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
def A2_svadduhs : ALU32<"Rd = vadduh(Rs,Rt):sat", "1111 0110 011s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
def A2_svavgh   : ALU32<"Rd = vavgh(Rs,Rt)",      "1111 0111 000s ssss PP0t tttt 000d dddd", [PrefersSlot3]>;
def A2_svavghs  : ALU32<"Rd = vavgh(Rs,Rt):rnd",  "1111 0111 001s ssss PP0t tttt 000d dddd", [PrefersSlot3]>;
def A2_svnavgh  : ALU32<"Rd = vnavgh(Rt,Rs)",     "1111 0111 011s ssss PP0t tttt 000d dddd", [PrefersSlot3]>;
def A2_svsubh   : ALU32<"Rd = vsubh(Rt,Rs)",      "1111 0110 100s ssss PP0t tttt 000d dddd">;
def A2_svsubhs  : ALU32<"Rd = vsubh(Rt,Rs):sat",  "1111 0110 101s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
def A2_svsubuhs : ALU32<"Rd = vsubuh(Rt,Rs):sat", "1111 0110 111s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;

// Compare

def C2_cmpeq    : ALU32<"Pd = cmp.eq(Rs,Rt)",     "1111 0010 000s ssss PP0t tttt 0000 00dd">;
def C2_cmpeqi   : ALU32<"Pd = cmp.eq(Rs,#s10x)",  "0111 0101 00is ssss PPii iiii iii0 00dd">;
def C2_cmpgt    : ALU32<"Pd = cmp.gt(Rs,Rt)",     "1111 0010 010s ssss PP0t tttt 0000 00dd">;
def C2_cmpgti   : ALU32<"Pd = cmp.gt(Rs,#s10x)",  "0111 0101 01is ssss PPii iiii iii0 00dd">;
def C2_cmpgtu   : ALU32<"Pd = cmp.gtu(Rs,Rt)",    "1111 0010 011s ssss PP0t tttt 0000 00dd">;
def C2_cmpgtui  : ALU32<"Pd = cmp.gtu(Rs,#u9x)",  "0111 0101 100s ssss PPii iiii iii0 00dd">;
def C4_cmplte   : ALU32<"Pd = !cmp.gt(Rs,Rt)",    "1111 0010 010s ssss PP0t tttt 0001 00dd">;
def C4_cmpltei  : ALU32<"Pd = !cmp.gt(Rs,#s10x)", "0111 0101 01is ssss PPii iiii iii1 00dd">;
def C4_cmplteu  : ALU32<"Pd = !cmp.gtu(Rs,Rt)",   "1111 0010 011s ssss PP0t tttt 0001 00dd">;
def C4_cmplteui : ALU32<"Pd = !cmp.gtu(Rs,#u9x)", "0111 0101 100s ssss PPii iiii iii1 00dd">;
def C4_cmpneq   : ALU32<"Pd = !cmp.eq(Rs,Rt)",    "1111 0010 000s ssss PP0t tttt 0001 00dd">;
def C4_cmpneqi  : ALU32<"Pd = !cmp.eq(Rs,#s10x)", "0111 0101 00is ssss PPii iiii iii1 00dd">;
def A4_rcmpeq   : ALU32<"Rd = cmp.eq(Rs,Rt)",     "1111 0011 010s ssss PP0t tttt 000d dddd">;
def A4_rcmpeqi  : ALU32<"Rd = cmp.eq(Rs,#s8x)",   "0111 0011 010s ssss PP1i iiii iiid dddd">;
def A4_rcmpneq  : ALU32<"Rd = !cmp.eq(Rs,Rt)",    "1111 0011 011s ssss PP0t tttt 000d dddd">;
def A4_rcmpneqi : ALU32<"Rd = !cmp.eq(Rs,#s8x)",  "0111 0011 011s ssss PP1i iiii iiid dddd">;

// Logic

def A2_and   : ALU32<"Rd = and(Rs,Rt)",    "1111 0001 000s ssss PP0t tttt 000d dddd">;
def A2_andir : ALU32<"Rd = and(Rs,#s10x)", "0111 0110 00is ssss PPii iiii iiid dddd">;
def A4_andn  : ALU32<"Rd = and(Rt,~Rs)",   "1111 0001 100s ssss PP0t tttt 000d dddd">;
def A2_or    : ALU32<"Rd = or(Rs,Rt)",     "1111 0001 001s ssss PP0t tttt 000d dddd">;
def A2_orir  : ALU32<"Rd = or(Rs,#s10x)",  "0111 0110 10is ssss PPii iiii iiid dddd">;
def A4_orn   : ALU32<"Rd = or(Rt,~Rs)",    "1111 0001 101s ssss PP0t tttt 000d dddd">;
def A2_xor   : ALU32<"Rd = xor(Rs,Rt)",    "1111 0001 011s ssss PP0t tttt 000d dddd">;

// Move, combine and extend

def A2_aslh       : ALU32<"Rd = aslh(Rs)",           "0111 0000 000s ssss PP00 0000 000d dddd">;
def A2_asrh       : ALU32<"Rd = asrh(Rs)",           "0111 0000 001s ssss PP00 0000 000d dddd">;
def A2_combine_hh : ALU32<"Rd = combine(Rt.h,Rs.h)", "1111 0011 100s ssss PP0t tttt 000d dddd">;
def A2_combine_hl : ALU32<"Rd = combine(Rt.h,Rs.l)", "1111 0011 101s ssss PP0t tttt 000d dddd">;
def A2_combine_lh : ALU32<"Rd = combine(Rt.l,Rs.h)", "1111 0011 110s ssss PP0t tttt 000d dddd">;
def A2_combine_ll : ALU32<"Rd = combine(Rt.l,Rs.l)", "1111 0011 111s ssss PP0t tttt 000d dddd">;
def A2_combineii  : ALU32<"Rdd = combine(#s8x,#S8)", "0111 1100 0III IIII PPIi iiii iiid dddd">;
def A4_combineii  : ALU32<"Rdd = combine(#s8,#U6x)", "0111 1100 100I IIII PPIi iiii iiid dddd">,
                    Allow<["ambiguous-syntax"]>;  // It is for a second number that the row above cannot hold.
def A4_combineir  : ALU32<"Rdd = combine(#s8x,Rs)",  "0111 0011 001s ssss PP1i iiii iiid dddd">;
def A4_combineri  : ALU32<"Rdd = combine(Rs,#s8x)",  "0111 0011 000s ssss PP1i iiii iiid dddd">;
def A2_combinew   : ALU32<"Rdd = combine(Rs,Rt)",    "1111 0101 000s ssss PP0t tttt 000d dddd">;
def A4_ext        : ALU32<"immext(#u26:6)",          "0000 iiii iiii iiii PPii iiii iiii iiii", [IsExtender]>;
def C2_mux        : ALU32<"Rd = mux(Pu,Rs,Rt)",      "1111 0100 000s ssss PP0t tttt 0uud dddd">;
def C2_muxii      : ALU32<"Rd = mux(Pu,#s8x,#S8)",   "0111 101u uIII IIII PPIi iiii iiid dddd">;
def C2_muxir      : ALU32<"Rd = mux(Pu,Rs,#s8x)",    "0111 0011 0uus ssss PP0i iiii iiid dddd">;
def C2_muxri      : ALU32<"Rd = mux(Pu,#s8x,Rs)",    "0111 0011 1uus ssss PP0i iiii iiid dddd">;
def A2_nop        : ALU32<"nop",                     "0111 1111 0000 0000 PP00 0000 0000 0000", [IsNop]>;
def S2_packhl     : ALU32<"Rdd = packhl(Rs,Rt)",     "1111 0101 100s ssss PP0t tttt 000d dddd">;
def A2_sxtb       : ALU32<"Rd = sxtb(Rs)",           "0111 0000 101s ssss PP00 0000 000d dddd">;
def A2_sxth       : ALU32<"Rd = sxth(Rs)",           "0111 0000 111s ssss PP00 0000 000d dddd">;
def A2_tfr        : ALU32<"Rd = Rs",                 "0111 0000 011s ssss PP00 0000 000d dddd">;
def A2_tfrih      : ALU32<"Rx.h = #h16",             "0111 0010 ii1x xxxx PPii iiii iiii iiii">;
def A2_tfril      : ALU32<"Rx.l = #l16",             "0111 0001 ii1x xxxx PPii iiii iiii iiii">;
def A2_tfrsi      : ALU32<"Rd = #s16x",              "0111 1000 ii0i iiii PPii iiii iiid dddd">;
def A2_zxth       : ALU32<"Rd = zxth(Rs)",           "0111 0000 110s ssss PP00 0000 000d dddd">;

// Conditional

def C2_ccombinewf    : ALU32<"if (!Pu) Rdd = combine(Rs,Rt)",     "1111 1101 000s ssss PP0t tttt 1uud dddd">;
def C2_ccombinewnewf : ALU32<"if (!Pu.new) Rdd = combine(Rs,Rt)", "1111 1101 000s ssss PP1t tttt 1uud dddd">;
def C2_ccombinewnewt : ALU32<"if (Pu.new) Rdd = combine(Rs,Rt)",  "1111 1101 000s ssss PP1t tttt 0uud dddd">;
def C2_ccombinewt    : ALU32<"if (Pu) Rdd = combine(Rs,Rt)",      "1111 1101 000s ssss PP0t tttt 0uud dddd">;
def C2_cmoveif       : ALU32<"if (!Pu) Rd = #s12x",               "0111 1110 1uu0 iiii PP0i iiii iiid dddd">;
def C2_cmoveit       : ALU32<"if (Pu) Rd = #s12x",                "0111 1110 0uu0 iiii PP0i iiii iiid dddd">;
def C2_cmovenewif    : ALU32<"if (!Pu.new) Rd = #s12x",           "0111 1110 1uu0 iiii PP1i iiii iiid dddd">;
def C2_cmovenewit    : ALU32<"if (Pu.new) Rd = #s12x",            "0111 1110 0uu0 iiii PP1i iiii iiid dddd">;
def A2_paddf         : ALU32<"if (!Pu) Rd = add(Rs,Rt)",          "1111 1011 000s ssss PP0t tttt 1uud dddd">;
def A2_paddfnew      : ALU32<"if (!Pu.new) Rd = add(Rs,Rt)",      "1111 1011 000s ssss PP1t tttt 1uud dddd">;
def A2_paddif        : ALU32<"if (!Pu) Rd = add(Rs,#s8x)",        "0111 0100 1uus ssss PP0i iiii iiid dddd">;
def A2_paddifnew     : ALU32<"if (!Pu.new) Rd = add(Rs,#s8x)",    "0111 0100 1uus ssss PP1i iiii iiid dddd">;
def A2_paddit        : ALU32<"if (Pu) Rd = add(Rs,#s8x)",         "0111 0100 0uus ssss PP0i iiii iiid dddd">;
def A2_padditnew     : ALU32<"if (Pu.new) Rd = add(Rs,#s8x)",     "0111 0100 0uus ssss PP1i iiii iiid dddd">;
def A2_paddt         : ALU32<"if (Pu) Rd = add(Rs,Rt)",           "1111 1011 000s ssss PP0t tttt 0uud dddd">;
def A2_paddtnew      : ALU32<"if (Pu.new) Rd = add(Rs,Rt)",       "1111 1011 000s ssss PP1t tttt 0uud dddd">;
def A2_pandf         : ALU32<"if (!Pu) Rd = and(Rs,Rt)",          "1111 1001 000s ssss PP0t tttt 1uud dddd">;
def A2_pandfnew      : ALU32<"if (!Pu.new) Rd = and(Rs,Rt)",      "1111 1001 000s ssss PP1t tttt 1uud dddd">;
def A2_pandt         : ALU32<"if (Pu) Rd = and(Rs,Rt)",           "1111 1001 000s ssss PP0t tttt 0uud dddd">;
def A2_pandtnew      : ALU32<"if (Pu.new) Rd = and(Rs,Rt)",       "1111 1001 000s ssss PP1t tttt 0uud dddd">;
def A4_paslhf        : ALU32<"if (!Pu) Rd = aslh(Rs)",            "0111 0000 000s ssss PP10 10uu 000d dddd">;
def A4_paslhfnew     : ALU32<"if (!Pu.new) Rd = aslh(Rs)",        "0111 0000 000s ssss PP10 11uu 000d dddd">;
def A4_paslht        : ALU32<"if (Pu) Rd = aslh(Rs)",             "0111 0000 000s ssss PP10 00uu 000d dddd">;
def A4_paslhtnew     : ALU32<"if (Pu.new) Rd = aslh(Rs)",         "0111 0000 000s ssss PP10 01uu 000d dddd">;
def A4_pasrhf        : ALU32<"if (!Pu) Rd = asrh(Rs)",            "0111 0000 001s ssss PP10 10uu 000d dddd">;
def A4_pasrhfnew     : ALU32<"if (!Pu.new) Rd = asrh(Rs)",        "0111 0000 001s ssss PP10 11uu 000d dddd">;
def A4_pasrht        : ALU32<"if (Pu) Rd = asrh(Rs)",             "0111 0000 001s ssss PP10 00uu 000d dddd">;
def A4_pasrhtnew     : ALU32<"if (Pu.new) Rd = asrh(Rs)",         "0111 0000 001s ssss PP10 01uu 000d dddd">;
def A2_porf          : ALU32<"if (!Pu) Rd = or(Rs,Rt)",           "1111 1001 001s ssss PP0t tttt 1uud dddd">;
def A2_porfnew       : ALU32<"if (!Pu.new) Rd = or(Rs,Rt)",       "1111 1001 001s ssss PP1t tttt 1uud dddd">;
def A2_port          : ALU32<"if (Pu) Rd = or(Rs,Rt)",            "1111 1001 001s ssss PP0t tttt 0uud dddd">;
def A2_portnew       : ALU32<"if (Pu.new) Rd = or(Rs,Rt)",        "1111 1001 001s ssss PP1t tttt 0uud dddd">;
def A2_psubf         : ALU32<"if (!Pu) Rd = sub(Rt,Rs)",          "1111 1011 001s ssss PP0t tttt 1uud dddd">;
def A2_psubfnew      : ALU32<"if (!Pu.new) Rd = sub(Rt,Rs)",      "1111 1011 001s ssss PP1t tttt 1uud dddd">;
def A2_psubt         : ALU32<"if (Pu) Rd = sub(Rt,Rs)",           "1111 1011 001s ssss PP0t tttt 0uud dddd">;
def A2_psubtnew      : ALU32<"if (Pu.new) Rd = sub(Rt,Rs)",       "1111 1011 001s ssss PP1t tttt 0uud dddd">;
def A4_psxtbf        : ALU32<"if (!Pu) Rd = sxtb(Rs)",            "0111 0000 101s ssss PP10 10uu 000d dddd">;
def A4_psxtbfnew     : ALU32<"if (!Pu.new) Rd = sxtb(Rs)",        "0111 0000 101s ssss PP10 11uu 000d dddd">;
def A4_psxtbt        : ALU32<"if (Pu) Rd = sxtb(Rs)",             "0111 0000 101s ssss PP10 00uu 000d dddd">;
def A4_psxtbtnew     : ALU32<"if (Pu.new) Rd = sxtb(Rs)",         "0111 0000 101s ssss PP10 01uu 000d dddd">;
def A4_psxthf        : ALU32<"if (!Pu) Rd = sxth(Rs)",            "0111 0000 111s ssss PP10 10uu 000d dddd">;
def A4_psxthfnew     : ALU32<"if (!Pu.new) Rd = sxth(Rs)",        "0111 0000 111s ssss PP10 11uu 000d dddd">;
def A4_psxtht        : ALU32<"if (Pu) Rd = sxth(Rs)",             "0111 0000 111s ssss PP10 00uu 000d dddd">;
def A4_psxthtnew     : ALU32<"if (Pu.new) Rd = sxth(Rs)",         "0111 0000 111s ssss PP10 01uu 000d dddd">;
def A2_pxorf         : ALU32<"if (!Pu) Rd = xor(Rs,Rt)",          "1111 1001 011s ssss PP0t tttt 1uud dddd">;
def A2_pxorfnew      : ALU32<"if (!Pu.new) Rd = xor(Rs,Rt)",      "1111 1001 011s ssss PP1t tttt 1uud dddd">;
def A2_pxort         : ALU32<"if (Pu) Rd = xor(Rs,Rt)",           "1111 1001 011s ssss PP0t tttt 0uud dddd">;
def A2_pxortnew      : ALU32<"if (Pu.new) Rd = xor(Rs,Rt)",       "1111 1001 011s ssss PP1t tttt 0uud dddd">;
def A4_pzxtbf        : ALU32<"if (!Pu) Rd = zxtb(Rs)",            "0111 0000 100s ssss PP10 10uu 000d dddd">;
def A4_pzxtbfnew     : ALU32<"if (!Pu.new) Rd = zxtb(Rs)",        "0111 0000 100s ssss PP10 11uu 000d dddd">;
def A4_pzxtbt        : ALU32<"if (Pu) Rd = zxtb(Rs)",             "0111 0000 100s ssss PP10 00uu 000d dddd">;
def A4_pzxtbtnew     : ALU32<"if (Pu.new) Rd = zxtb(Rs)",         "0111 0000 100s ssss PP10 01uu 000d dddd">;
def A4_pzxthf        : ALU32<"if (!Pu) Rd = zxth(Rs)",            "0111 0000 110s ssss PP10 10uu 000d dddd">;
def A4_pzxthfnew     : ALU32<"if (!Pu.new) Rd = zxth(Rs)",        "0111 0000 110s ssss PP10 11uu 000d dddd">;
def A4_pzxtht        : ALU32<"if (Pu) Rd = zxth(Rs)",             "0111 0000 110s ssss PP10 00uu 000d dddd">;
def A4_pzxthtnew     : ALU32<"if (Pu.new) Rd = zxth(Rs)",         "0111 0000 110s ssss PP10 01uu 000d dddd">;
