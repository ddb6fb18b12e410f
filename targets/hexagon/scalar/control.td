// Branches, loops, predicates and stack frames.

// Compounds

def J4_cmpeq_fp0_jump_nt   : CJ<"p0 = cmp.eq(Rs16,Rt16); if (!p0.new) jump:nt r9:2x",  "0001 0100 01ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpeq_fp0_jump_t    : CJ<"p0 = cmp.eq(Rs16,Rt16); if (!p0.new) jump:t r9:2x",   "0001 0100 01ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpeq_fp1_jump_nt   : CJ<"p1 = cmp.eq(Rs16,Rt16); if (!p1.new) jump:nt r9:2x",  "0001 0100 01ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpeq_fp1_jump_t    : CJ<"p1 = cmp.eq(Rs16,Rt16); if (!p1.new) jump:t r9:2x",   "0001 0100 01ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpeq_tp0_jump_nt   : CJ<"p0 = cmp.eq(Rs16,Rt16); if (p0.new) jump:nt r9:2x",   "0001 0100 00ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpeq_tp0_jump_t    : CJ<"p0 = cmp.eq(Rs16,Rt16); if (p0.new) jump:t r9:2x",    "0001 0100 00ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpeq_tp1_jump_nt   : CJ<"p1 = cmp.eq(Rs16,Rt16); if (p1.new) jump:nt r9:2x",   "0001 0100 00ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpeq_tp1_jump_t    : CJ<"p1 = cmp.eq(Rs16,Rt16); if (p1.new) jump:t r9:2x",    "0001 0100 00ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpeqi_fp0_jump_nt  : CJ<"p0 = cmp.eq(Rs16,#U5); if (!p0.new) jump:nt r9:2x",   "0001 0000 01ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpeqi_fp0_jump_t   : CJ<"p0 = cmp.eq(Rs16,#U5); if (!p0.new) jump:t r9:2x",    "0001 0000 01ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpeqi_fp1_jump_nt  : CJ<"p1 = cmp.eq(Rs16,#U5); if (!p1.new) jump:nt r9:2x",   "0001 0010 01ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpeqi_fp1_jump_t   : CJ<"p1 = cmp.eq(Rs16,#U5); if (!p1.new) jump:t r9:2x",    "0001 0010 01ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_cmpeqi_tp0_jump_nt  : CJ<"p0 = cmp.eq(Rs16,#U5); if (p0.new) jump:nt r9:2x",    "0001 0000 00ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpeqi_tp0_jump_t   : CJ<"p0 = cmp.eq(Rs16,#U5); if (p0.new) jump:t r9:2x",     "0001 0000 00ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpeqi_tp1_jump_nt  : CJ<"p1 = cmp.eq(Rs16,#U5); if (p1.new) jump:nt r9:2x",    "0001 0010 00ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpeqi_tp1_jump_t   : CJ<"p1 = cmp.eq(Rs16,#U5); if (p1.new) jump:t r9:2x",     "0001 0010 00ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_cmpeqn1_fp0_jump_nt : CJ<"p0 = cmp.eq(Rs16,#n1); if (!p0.new) jump:nt r9:2x",   "0001 0001 11ii ssss PP00 0000 iiii iii0", [SetsP0]>;
def J4_cmpeqn1_fp0_jump_t  : CJ<"p0 = cmp.eq(Rs16,#n1); if (!p0.new) jump:t r9:2x",    "0001 0001 11ii ssss PP10 0000 iiii iii0", [SetsP0]>;
def J4_cmpeqn1_fp1_jump_nt : CJ<"p1 = cmp.eq(Rs16,#n1); if (!p1.new) jump:nt r9:2x",   "0001 0011 11ii ssss PP00 0000 iiii iii0", [SetsP1]>;
def J4_cmpeqn1_fp1_jump_t  : CJ<"p1 = cmp.eq(Rs16,#n1); if (!p1.new) jump:t r9:2x",    "0001 0011 11ii ssss PP10 0000 iiii iii0", [SetsP1]>;
def J4_cmpeqn1_tp0_jump_nt : CJ<"p0 = cmp.eq(Rs16,#n1); if (p0.new) jump:nt r9:2x",    "0001 0001 10ii ssss PP00 0000 iiii iii0", [SetsP0]>;
def J4_cmpeqn1_tp0_jump_t  : CJ<"p0 = cmp.eq(Rs16,#n1); if (p0.new) jump:t r9:2x",     "0001 0001 10ii ssss PP10 0000 iiii iii0", [SetsP0]>;
def J4_cmpeqn1_tp1_jump_nt : CJ<"p1 = cmp.eq(Rs16,#n1); if (p1.new) jump:nt r9:2x",    "0001 0011 10ii ssss PP00 0000 iiii iii0", [SetsP1]>;
def J4_cmpeqn1_tp1_jump_t  : CJ<"p1 = cmp.eq(Rs16,#n1); if (p1.new) jump:t r9:2x",     "0001 0011 10ii ssss PP10 0000 iiii iii0", [SetsP1]>;
def J4_cmpgt_fp0_jump_nt   : CJ<"p0 = cmp.gt(Rs16,Rt16); if (!p0.new) jump:nt r9:2x",  "0001 0100 11ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpgt_fp0_jump_t    : CJ<"p0 = cmp.gt(Rs16,Rt16); if (!p0.new) jump:t r9:2x",   "0001 0100 11ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpgt_fp1_jump_nt   : CJ<"p1 = cmp.gt(Rs16,Rt16); if (!p1.new) jump:nt r9:2x",  "0001 0100 11ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpgt_fp1_jump_t    : CJ<"p1 = cmp.gt(Rs16,Rt16); if (!p1.new) jump:t r9:2x",   "0001 0100 11ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpgt_tp0_jump_nt   : CJ<"p0 = cmp.gt(Rs16,Rt16); if (p0.new) jump:nt r9:2x",   "0001 0100 10ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpgt_tp0_jump_t    : CJ<"p0 = cmp.gt(Rs16,Rt16); if (p0.new) jump:t r9:2x",    "0001 0100 10ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpgt_tp1_jump_nt   : CJ<"p1 = cmp.gt(Rs16,Rt16); if (p1.new) jump:nt r9:2x",   "0001 0100 10ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpgt_tp1_jump_t    : CJ<"p1 = cmp.gt(Rs16,Rt16); if (p1.new) jump:t r9:2x",    "0001 0100 10ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpgti_fp0_jump_nt  : CJ<"p0 = cmp.gt(Rs16,#U5); if (!p0.new) jump:nt r9:2x",   "0001 0000 11ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpgti_fp0_jump_t   : CJ<"p0 = cmp.gt(Rs16,#U5); if (!p0.new) jump:t r9:2x",    "0001 0000 11ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpgti_fp1_jump_nt  : CJ<"p1 = cmp.gt(Rs16,#U5); if (!p1.new) jump:nt r9:2x",   "0001 0010 11ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpgti_fp1_jump_t   : CJ<"p1 = cmp.gt(Rs16,#U5); if (!p1.new) jump:t r9:2x",    "0001 0010 11ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_cmpgti_tp0_jump_nt  : CJ<"p0 = cmp.gt(Rs16,#U5); if (p0.new) jump:nt r9:2x",    "0001 0000 10ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpgti_tp0_jump_t   : CJ<"p0 = cmp.gt(Rs16,#U5); if (p0.new) jump:t r9:2x",     "0001 0000 10ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpgti_tp1_jump_nt  : CJ<"p1 = cmp.gt(Rs16,#U5); if (p1.new) jump:nt r9:2x",    "0001 0010 10ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpgti_tp1_jump_t   : CJ<"p1 = cmp.gt(Rs16,#U5); if (p1.new) jump:t r9:2x",     "0001 0010 10ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_cmpgtn1_fp0_jump_nt : CJ<"p0 = cmp.gt(Rs16,#n1); if (!p0.new) jump:nt r9:2x",   "0001 0001 11ii ssss PP00 0001 iiii iii0", [SetsP0]>;
def J4_cmpgtn1_fp0_jump_t  : CJ<"p0 = cmp.gt(Rs16,#n1); if (!p0.new) jump:t r9:2x",    "0001 0001 11ii ssss PP10 0001 iiii iii0", [SetsP0]>;
def J4_cmpgtn1_fp1_jump_nt : CJ<"p1 = cmp.gt(Rs16,#n1); if (!p1.new) jump:nt r9:2x",   "0001 0011 11ii ssss PP00 0001 iiii iii0", [SetsP1]>;
def J4_cmpgtn1_fp1_jump_t  : CJ<"p1 = cmp.gt(Rs16,#n1); if (!p1.new) jump:t r9:2x",    "0001 0011 11ii ssss PP10 0001 iiii iii0", [SetsP1]>;
def J4_cmpgtn1_tp0_jump_nt : CJ<"p0 = cmp.gt(Rs16,#n1); if (p0.new) jump:nt r9:2x",    "0001 0001 10ii ssss PP00 0001 iiii iii0", [SetsP0]>;
def J4_cmpgtn1_tp0_jump_t  : CJ<"p0 = cmp.gt(Rs16,#n1); if (p0.new) jump:t r9:2x",     "0001 0001 10ii ssss PP10 0001 iiii iii0", [SetsP0]>;
def J4_cmpgtn1_tp1_jump_nt : CJ<"p1 = cmp.gt(Rs16,#n1); if (p1.new) jump:nt r9:2x",    "0001 0011 10ii ssss PP00 0001 iiii iii0", [SetsP1]>;
def J4_cmpgtn1_tp1_jump_t  : CJ<"p1 = cmp.gt(Rs16,#n1); if (p1.new) jump:t r9:2x",     "0001 0011 10ii ssss PP10 0001 iiii iii0", [SetsP1]>;
def J4_cmpgtu_fp0_jump_nt  : CJ<"p0 = cmp.gtu(Rs16,Rt16); if (!p0.new) jump:nt r9:2x", "0001 0101 01ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpgtu_fp0_jump_t   : CJ<"p0 = cmp.gtu(Rs16,Rt16); if (!p0.new) jump:t r9:2x",  "0001 0101 01ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpgtu_fp1_jump_nt  : CJ<"p1 = cmp.gtu(Rs16,Rt16); if (!p1.new) jump:nt r9:2x", "0001 0101 01ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpgtu_fp1_jump_t   : CJ<"p1 = cmp.gtu(Rs16,Rt16); if (!p1.new) jump:t r9:2x",  "0001 0101 01ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpgtu_tp0_jump_nt  : CJ<"p0 = cmp.gtu(Rs16,Rt16); if (p0.new) jump:nt r9:2x",  "0001 0101 00ii ssss PP00 tttt iiii iii0", [SetsP0]>;
def J4_cmpgtu_tp0_jump_t   : CJ<"p0 = cmp.gtu(Rs16,Rt16); if (p0.new) jump:t r9:2x",   "0001 0101 00ii ssss PP10 tttt iiii iii0", [SetsP0]>;
def J4_cmpgtu_tp1_jump_nt  : CJ<"p1 = cmp.gtu(Rs16,Rt16); if (p1.new) jump:nt r9:2x",  "0001 0101 00ii ssss PP01 tttt iiii iii0", [SetsP1]>;
def J4_cmpgtu_tp1_jump_t   : CJ<"p1 = cmp.gtu(Rs16,Rt16); if (p1.new) jump:t r9:2x",   "0001 0101 00ii ssss PP11 tttt iiii iii0", [SetsP1]>;
def J4_cmpgtui_fp0_jump_nt : CJ<"p0 = cmp.gtu(Rs16,#U5); if (!p0.new) jump:nt r9:2x",  "0001 0001 01ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpgtui_fp0_jump_t  : CJ<"p0 = cmp.gtu(Rs16,#U5); if (!p0.new) jump:t r9:2x",   "0001 0001 01ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpgtui_fp1_jump_nt : CJ<"p1 = cmp.gtu(Rs16,#U5); if (!p1.new) jump:nt r9:2x",  "0001 0011 01ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpgtui_fp1_jump_t  : CJ<"p1 = cmp.gtu(Rs16,#U5); if (!p1.new) jump:t r9:2x",   "0001 0011 01ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_cmpgtui_tp0_jump_nt : CJ<"p0 = cmp.gtu(Rs16,#U5); if (p0.new) jump:nt r9:2x",   "0001 0001 00ii ssss PP0I IIII iiii iii0", [SetsP0]>;
def J4_cmpgtui_tp0_jump_t  : CJ<"p0 = cmp.gtu(Rs16,#U5); if (p0.new) jump:t r9:2x",    "0001 0001 00ii ssss PP1I IIII iiii iii0", [SetsP0]>;
def J4_cmpgtui_tp1_jump_nt : CJ<"p1 = cmp.gtu(Rs16,#U5); if (p1.new) jump:nt r9:2x",   "0001 0011 00ii ssss PP0I IIII iiii iii0", [SetsP1]>;
def J4_cmpgtui_tp1_jump_t  : CJ<"p1 = cmp.gtu(Rs16,#U5); if (p1.new) jump:t r9:2x",    "0001 0011 00ii ssss PP1I IIII iiii iii0", [SetsP1]>;
def J4_jumpseti            : CJ<"Rd16 = #U6 ; jump r9:2x",                             "0001 0110 00ii dddd PPII IIII iiii iii0", [Slots23, LastBranch]>;
def J4_jumpsetr            : CJ<"Rd16 = Rs16 ; jump r9:2x",                            "0001 0111 00ii ssss PP00 dddd iiii iii0", [Slots23, LastBranch]>;
def J4_tstbit0_fp0_jump_nt : CJ<"p0 = tstbit(Rs16,#0); if (!p0.new) jump:nt r9:2x",    "0001 0001 11ii ssss PP00 0011 iiii iii0", [SetsP0]>;
def J4_tstbit0_fp0_jump_t  : CJ<"p0 = tstbit(Rs16,#0); if (!p0.new) jump:t r9:2x",     "0001 0001 11ii ssss PP10 0011 iiii iii0", [SetsP0]>;
def J4_tstbit0_fp1_jump_nt : CJ<"p1 = tstbit(Rs16,#0); if (!p1.new) jump:nt r9:2x",    "0001 0011 11ii ssss PP00 0011 iiii iii0", [SetsP1]>;
def J4_tstbit0_fp1_jump_t  : CJ<"p1 = tstbit(Rs16,#0); if (!p1.new) jump:t r9:2x",     "0001 0011 11ii ssss PP10 0011 iiii iii0", [SetsP1]>;
def J4_tstbit0_tp0_jump_nt : CJ<"p0 = tstbit(Rs16,#0); if (p0.new) jump:nt r9:2x",     "0001 0001 10ii ssss PP00 0011 iiii iii0", [SetsP0]>;
def J4_tstbit0_tp0_jump_t  : CJ<"p0 = tstbit(Rs16,#0); if (p0.new) jump:t r9:2x",      "0001 0001 10ii ssss PP10 0011 iiii iii0", [SetsP0]>;
def J4_tstbit0_tp1_jump_nt : CJ<"p1 = tstbit(Rs16,#0); if (p1.new) jump:nt r9:2x",     "0001 0011 10ii ssss PP00 0011 iiii iii0", [SetsP1]>;
def J4_tstbit0_tp1_jump_t  : CJ<"p1 = tstbit(Rs16,#0); if (p1.new) jump:t r9:2x",      "0001 0011 10ii ssss PP10 0011 iiii iii0", [SetsP1]>;

// Control registers

def C4_addipc : CR<"Rd = add(pc,#u6x)", "0110 1010 0100 1001 PP0i iiii i00d dddd">;
def A4_tfrcpp : CR<"Rdd = Css",         "0110 1000 000s ssss PP00 0000 000d dddd">;
def A2_tfrcrr : CR<"Rd = Cs",           "0110 1010 000s ssss PP00 0000 000d dddd">;
def A4_tfrpcp : CR<"Cdd = Rss",         "0110 0011 001s ssss PP00 0000 000d dddd">;
def A2_tfrrcr : CR<"Cd = Rs",           "0110 0010 001s ssss PP00 0000 000d dddd">;

// Hardware loops

def J2_loop0i   : CR<"loop0(r7:2x,#U10)",         "0110 1001 000I IIII PP0i iiii IIIi i0II", [SetsLoop0]>;
def J2_loop0r   : CR<"loop0(r7:2x,Rs)",           "0110 0000 000s ssss PP0i iiii 000i i000", [SetsLoop0]>;
def J2_loop1i   : CR<"loop1(r7:2x,#U10)",         "0110 1001 001I IIII PP0i iiii IIIi i0II", [SetsLoop1]>;
def J2_loop1r   : CR<"loop1(r7:2x,Rs)",           "0110 0000 001s ssss PP0i iiii 000i i000", [SetsLoop1]>;
def J2_ploop1si : CR<"p3 = sp1loop0(r7:2x,#U10)", "0110 1001 101I IIII PP0i iiii IIIi i0II", [LateResult, SetsP3, SetsLoop0]>;
def J2_ploop1sr : CR<"p3 = sp1loop0(r7:2x,Rs)",   "0110 0000 101s ssss PP0i iiii 000i i000", [LateResult, SetsP3, SetsLoop0]>;
def J2_ploop2si : CR<"p3 = sp2loop0(r7:2x,#U10)", "0110 1001 110I IIII PP0i iiii IIIi i0II", [LateResult, SetsP3, SetsLoop0]>;
def J2_ploop2sr : CR<"p3 = sp2loop0(r7:2x,Rs)",   "0110 0000 110s ssss PP0i iiii 000i i000", [LateResult, SetsP3, SetsLoop0]>;
def J2_ploop3si : CR<"p3 = sp3loop0(r7:2x,#U10)", "0110 1001 111I IIII PP0i iiii IIIi i0II", [LateResult, SetsP3, SetsLoop0]>;
def J2_ploop3sr : CR<"p3 = sp3loop0(r7:2x,Rs)",   "0110 0000 111s ssss PP0i iiii 000i i000", [LateResult, SetsP3, SetsLoop0]>;

// Jumps and calls. The names that test Rs are misleading: J2_jumprz jumps if it is not zero, and J2_jumprnz if it is.

def J2_call        : J <"call r22:2x",                 "0101 101i iiii iiii PPii iiii iiii iii0", [Slots23, LastBranch, Call, PrefersSlot3]>;
def J2_callf       : J <"if (!Pu) call r15:2x",        "0101 1101 ii1i iiii PPi0 00uu iiii iii0", [Slots23, Call, PrefersSlot3]>;
def J2_callr       : JR<"callr Rs",                    "0101 0000 101s ssss PP00 0000 0000 0000", [OnlyBranch, Call, PrefersSlot3]>;
def J2_callrf      : JR<"if (!Pu) callr Rs",           "0101 0001 001s ssss PP00 00uu 0000 0000", [OnlyBranch, Call, PrefersSlot3]>;
def J2_callrt      : JR<"if (Pu) callr Rs",            "0101 0001 000s ssss PP00 00uu 0000 0000", [OnlyBranch, Call, PrefersSlot3]>;
def J2_callt       : J <"if (Pu) call r15:2x",         "0101 1101 ii0i iiii PPi0 00uu iiii iii0", [Slots23, Call, PrefersSlot3]>;
def J4_hintjumpr   : JR<"hintjr(Rs)",                  "0101 0010 101s ssss PP00 0000 0000 0000", [Slots23, Slot2UntilV73, Branch]>;
def J2_jump        : J <"jump r22:2x",                 "0101 100i iiii iiii PPii iiii iiii iii0", [LastBranch]>;
def J2_jumpf       : J <"if (!Pu) jump[:nt] r15:2x",   "0101 1100 ii1i iiii PPi0 00uu iiii iii0">;
def J2_jumpfnew    : J <"if (!Pu.new) jump:nt r15:2x", "0101 1100 ii1i iiii PPi0 10uu iiii iii0">;
def J2_jumpfnewpt  : J <"if (!Pu.new) jump:t r15:2x",  "0101 1100 ii1i iiii PPi1 10uu iiii iii0">;
def J2_jumpfpt     : J <"if (!Pu) jump:t r15:2x",      "0101 1100 ii1i iiii PPi1 00uu iiii iii0">;
def J2_jumpr       : JR<"jumpr Rs",                    "0101 0010 100s ssss PP00 0000 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprf      : JR<"if (!Pu) jumpr[:nt] Rs",      "0101 0011 011s ssss PP00 00uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprfnew   : JR<"if (!Pu.new) jumpr:nt Rs",    "0101 0011 011s ssss PP00 10uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprfnewpt : JR<"if (!Pu.new) jumpr:t Rs",     "0101 0011 011s ssss PP01 10uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprfpt    : JR<"if (!Pu) jumpr:t Rs",         "0101 0011 011s ssss PP01 00uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprgtez   : CR<"if (Rs>=#0) jump:nt r13:2",   "0110 0001 01is ssss PPi0 iiii iiii iii0", [Branch]>;
def J2_jumprgtezpt : CR<"if (Rs>=#0) jump:t r13:2",    "0110 0001 01is ssss PPi1 iiii iiii iii0", [Branch]>;
def J2_jumprltez   : CR<"if (Rs<=#0) jump:nt r13:2",   "0110 0001 11is ssss PPi0 iiii iiii iii0", [Branch]>;
def J2_jumprltezpt : CR<"if (Rs<=#0) jump:t r13:2",    "0110 0001 11is ssss PPi1 iiii iiii iii0", [Branch]>;
def J2_jumprnz     : CR<"if (Rs==#0) jump:nt r13:2",   "0110 0001 10is ssss PPi0 iiii iiii iii0", [Branch]>;
def J2_jumprnzpt   : CR<"if (Rs==#0) jump:t r13:2",    "0110 0001 10is ssss PPi1 iiii iiii iii0", [Branch]>;
def J2_jumprt      : JR<"if (Pu) jumpr[:nt] Rs",       "0101 0011 010s ssss PP00 00uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprtnew   : JR<"if (Pu.new) jumpr:nt Rs",     "0101 0011 010s ssss PP00 10uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprtnewpt : JR<"if (Pu.new) jumpr:t Rs",      "0101 0011 010s ssss PP01 10uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprtpt    : JR<"if (Pu) jumpr:t Rs",          "0101 0011 010s ssss PP01 00uu 0000 0000", [OnlyBranch, Indirect]>;
def J2_jumprz      : CR<"if (Rs!=#0) jump:nt r13:2",   "0110 0001 00is ssss PPi0 iiii iiii iii0", [Branch]>;
def J2_jumprzpt    : CR<"if (Rs!=#0) jump:t r13:2",    "0110 0001 00is ssss PPi1 iiii iiii iii0", [Branch]>;
def J2_jumpt       : J <"if (Pu) jump[:nt] r15:2x",    "0101 1100 ii0i iiii PPi0 00uu iiii iii0">;
def J2_jumptnew    : J <"if (Pu.new) jump:nt r15:2x",  "0101 1100 ii0i iiii PPi0 10uu iiii iii0">;
def J2_jumptnewpt  : J <"if (Pu.new) jump:t r15:2x",   "0101 1100 ii0i iiii PPi1 10uu iiii iii0">;
def J2_jumptpt     : J <"if (Pu) jump:t r15:2x",       "0101 1100 ii0i iiii PPi1 00uu iiii iii0">;

let Predicates = [V73] in {
  def J2_callrh : JR<"callrh Rs", "0101 0000 110s ssss PP00 0000 0000 0000", [OnlyBranch, Call, PrefersSlot3]>;
  def J2_jumprh : JR<"jumprh Rs", "0101 0010 110s ssss PP00 0000 0000 0000", [OnlyBranch, Indirect]>;
}

// New-value jumps

def J4_cmpeq_f_jumpnv_nt   : NVJ<"if (!cmp.eq(Ns.new,Rt)) jump:nt r9:2x",   "0010 0000 01ii 0sss PP0t tttt iiii iii0">;
def J4_cmpeq_f_jumpnv_t    : NVJ<"if (!cmp.eq(Ns.new,Rt)) jump:t r9:2x",    "0010 0000 01ii 0sss PP1t tttt iiii iii0">;
def J4_cmpeq_t_jumpnv_nt   : NVJ<"if (cmp.eq(Ns.new,Rt)) jump:nt r9:2x",    "0010 0000 00ii 0sss PP0t tttt iiii iii0">;
def J4_cmpeq_t_jumpnv_t    : NVJ<"if (cmp.eq(Ns.new,Rt)) jump:t r9:2x",     "0010 0000 00ii 0sss PP1t tttt iiii iii0">;
def J4_cmpeqi_f_jumpnv_nt  : NVJ<"if (!cmp.eq(Ns.new,#U5)) jump:nt r9:2x",  "0010 0100 01ii 0sss PP0I IIII iiii iii0">;
def J4_cmpeqi_f_jumpnv_t   : NVJ<"if (!cmp.eq(Ns.new,#U5)) jump:t r9:2x",   "0010 0100 01ii 0sss PP1I IIII iiii iii0">;
def J4_cmpeqi_t_jumpnv_nt  : NVJ<"if (cmp.eq(Ns.new,#U5)) jump:nt r9:2x",   "0010 0100 00ii 0sss PP0I IIII iiii iii0">;
def J4_cmpeqi_t_jumpnv_t   : NVJ<"if (cmp.eq(Ns.new,#U5)) jump:t r9:2x",    "0010 0100 00ii 0sss PP1I IIII iiii iii0">;
def J4_cmpeqn1_f_jumpnv_nt : NVJ<"if (!cmp.eq(Ns.new,#n1)) jump:nt r9:2x",  "0010 0110 01ii 0sss PP00 0000 iiii iii0">;
def J4_cmpeqn1_f_jumpnv_t  : NVJ<"if (!cmp.eq(Ns.new,#n1)) jump:t r9:2x",   "0010 0110 01ii 0sss PP10 0000 iiii iii0">;
def J4_cmpeqn1_t_jumpnv_nt : NVJ<"if (cmp.eq(Ns.new,#n1)) jump:nt r9:2x",   "0010 0110 00ii 0sss PP00 0000 iiii iii0">;
def J4_cmpeqn1_t_jumpnv_t  : NVJ<"if (cmp.eq(Ns.new,#n1)) jump:t r9:2x",    "0010 0110 00ii 0sss PP10 0000 iiii iii0">;
def J4_cmpgt_f_jumpnv_nt   : NVJ<"if (!cmp.gt(Ns.new,Rt)) jump:nt r9:2x",   "0010 0000 11ii 0sss PP0t tttt iiii iii0">;
def J4_cmpgt_f_jumpnv_t    : NVJ<"if (!cmp.gt(Ns.new,Rt)) jump:t r9:2x",    "0010 0000 11ii 0sss PP1t tttt iiii iii0">;
def J4_cmpgt_t_jumpnv_nt   : NVJ<"if (cmp.gt(Ns.new,Rt)) jump:nt r9:2x",    "0010 0000 10ii 0sss PP0t tttt iiii iii0">;
def J4_cmpgt_t_jumpnv_t    : NVJ<"if (cmp.gt(Ns.new,Rt)) jump:t r9:2x",     "0010 0000 10ii 0sss PP1t tttt iiii iii0">;
def J4_cmpgti_f_jumpnv_nt  : NVJ<"if (!cmp.gt(Ns.new,#U5)) jump:nt r9:2x",  "0010 0100 11ii 0sss PP0I IIII iiii iii0">;
def J4_cmpgti_f_jumpnv_t   : NVJ<"if (!cmp.gt(Ns.new,#U5)) jump:t r9:2x",   "0010 0100 11ii 0sss PP1I IIII iiii iii0">;
def J4_cmpgti_t_jumpnv_nt  : NVJ<"if (cmp.gt(Ns.new,#U5)) jump:nt r9:2x",   "0010 0100 10ii 0sss PP0I IIII iiii iii0">;
def J4_cmpgti_t_jumpnv_t   : NVJ<"if (cmp.gt(Ns.new,#U5)) jump:t r9:2x",    "0010 0100 10ii 0sss PP1I IIII iiii iii0">;
def J4_cmpgtn1_f_jumpnv_nt : NVJ<"if (!cmp.gt(Ns.new,#n1)) jump:nt r9:2x",  "0010 0110 11ii 0sss PP00 0000 iiii iii0">;
def J4_cmpgtn1_f_jumpnv_t  : NVJ<"if (!cmp.gt(Ns.new,#n1)) jump:t r9:2x",   "0010 0110 11ii 0sss PP10 0000 iiii iii0">;
def J4_cmpgtn1_t_jumpnv_nt : NVJ<"if (cmp.gt(Ns.new,#n1)) jump:nt r9:2x",   "0010 0110 10ii 0sss PP00 0000 iiii iii0">;
def J4_cmpgtn1_t_jumpnv_t  : NVJ<"if (cmp.gt(Ns.new,#n1)) jump:t r9:2x",    "0010 0110 10ii 0sss PP10 0000 iiii iii0">;
def J4_cmpgtu_f_jumpnv_nt  : NVJ<"if (!cmp.gtu(Ns.new,Rt)) jump:nt r9:2x",  "0010 0001 01ii 0sss PP0t tttt iiii iii0">;
def J4_cmpgtu_f_jumpnv_t   : NVJ<"if (!cmp.gtu(Ns.new,Rt)) jump:t r9:2x",   "0010 0001 01ii 0sss PP1t tttt iiii iii0">;
def J4_cmpgtu_t_jumpnv_nt  : NVJ<"if (cmp.gtu(Ns.new,Rt)) jump:nt r9:2x",   "0010 0001 00ii 0sss PP0t tttt iiii iii0">;
def J4_cmpgtu_t_jumpnv_t   : NVJ<"if (cmp.gtu(Ns.new,Rt)) jump:t r9:2x",    "0010 0001 00ii 0sss PP1t tttt iiii iii0">;
def J4_cmpgtui_f_jumpnv_nt : NVJ<"if (!cmp.gtu(Ns.new,#U5)) jump:nt r9:2x", "0010 0101 01ii 0sss PP0I IIII iiii iii0">;
def J4_cmpgtui_f_jumpnv_t  : NVJ<"if (!cmp.gtu(Ns.new,#U5)) jump:t r9:2x",  "0010 0101 01ii 0sss PP1I IIII iiii iii0">;
def J4_cmpgtui_t_jumpnv_nt : NVJ<"if (cmp.gtu(Ns.new,#U5)) jump:nt r9:2x",  "0010 0101 00ii 0sss PP0I IIII iiii iii0">;
def J4_cmpgtui_t_jumpnv_t  : NVJ<"if (cmp.gtu(Ns.new,#U5)) jump:t r9:2x",   "0010 0101 00ii 0sss PP1I IIII iiii iii0">;
def J4_cmplt_f_jumpnv_nt   : NVJ<"if (!cmp.gt(Rt,Ns.new)) jump:nt r9:2x",   "0010 0001 11ii 0sss PP0t tttt iiii iii0">;
def J4_cmplt_f_jumpnv_t    : NVJ<"if (!cmp.gt(Rt,Ns.new)) jump:t r9:2x",    "0010 0001 11ii 0sss PP1t tttt iiii iii0">;
def J4_cmplt_t_jumpnv_nt   : NVJ<"if (cmp.gt(Rt,Ns.new)) jump:nt r9:2x",    "0010 0001 10ii 0sss PP0t tttt iiii iii0">;
def J4_cmplt_t_jumpnv_t    : NVJ<"if (cmp.gt(Rt,Ns.new)) jump:t r9:2x",     "0010 0001 10ii 0sss PP1t tttt iiii iii0">;
def J4_cmpltu_f_jumpnv_nt  : NVJ<"if (!cmp.gtu(Rt,Ns.new)) jump:nt r9:2x",  "0010 0010 01ii 0sss PP0t tttt iiii iii0">;
def J4_cmpltu_f_jumpnv_t   : NVJ<"if (!cmp.gtu(Rt,Ns.new)) jump:t r9:2x",   "0010 0010 01ii 0sss PP1t tttt iiii iii0">;
def J4_cmpltu_t_jumpnv_nt  : NVJ<"if (cmp.gtu(Rt,Ns.new)) jump:nt r9:2x",   "0010 0010 00ii 0sss PP0t tttt iiii iii0">;
def J4_cmpltu_t_jumpnv_t   : NVJ<"if (cmp.gtu(Rt,Ns.new)) jump:t r9:2x",    "0010 0010 00ii 0sss PP1t tttt iiii iii0">;
def J4_tstbit0_f_jumpnv_nt : NVJ<"if (!tstbit(Ns.new,#0)) jump:nt r9:2x",   "0010 0101 11ii 0sss PP00 0000 iiii iii0">;
def J4_tstbit0_f_jumpnv_t  : NVJ<"if (!tstbit(Ns.new,#0)) jump:t r9:2x",    "0010 0101 11ii 0sss PP10 0000 iiii iii0">;
def J4_tstbit0_t_jumpnv_nt : NVJ<"if (tstbit(Ns.new,#0)) jump:nt r9:2x",    "0010 0101 10ii 0sss PP00 0000 iiii iii0">;
def J4_tstbit0_t_jumpnv_t  : NVJ<"if (tstbit(Ns.new,#0)) jump:t r9:2x",     "0010 0101 10ii 0sss PP10 0000 iiii iii0">;

// Predicates

def C2_all8            : CR<"Pd = all8(Ps)",            "0110 1011 1010 00ss PP00 0000 0000 00dd", [Slots23]>;
def C2_and             : CR<"Pd = and(Pt,Ps)",          "0110 1011 0000 00ss PP00 00tt 0000 00dd", [Slots23]>;
def C4_and_and         : CR<"Pd = and(Ps,and(Pt,Pu))",  "0110 1011 0001 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_and_andn        : CR<"Pd = and(Ps,and(Pt,!Pu))", "0110 1011 1001 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_and_or          : CR<"Pd = and(Ps,or(Pt,Pu))",   "0110 1011 0011 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_and_orn         : CR<"Pd = and(Ps,or(Pt,!Pu))",  "0110 1011 1011 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C2_andn            : CR<"Pd = and(Pt,!Ps)",         "0110 1011 0110 00ss PP00 00tt 0000 00dd", [Slots23]>;
def C2_any8            : CR<"Pd = any8(Ps)",            "0110 1011 1000 00ss PP00 0000 0000 00dd", [Slots23]>;
def C4_fastcorner9     : CR<"Pd = fastcorner9(Ps,Pt)",  "0110 1011 0000 00ss PP10 00tt 1001 00dd", [Slots23]>;
def C4_fastcorner9_not : CR<"Pd = !fastcorner9(Ps,Pt)", "0110 1011 0001 00ss PP10 00tt 1001 00dd", [Slots23]>;
def C2_not             : CR<"Pd = not(Ps)",             "0110 1011 1100 00ss PP00 0000 0000 00dd", [Slots23]>;
def C2_or              : CR<"Pd = or(Pt,Ps)",           "0110 1011 0010 00ss PP00 00tt 0000 00dd", [Slots23]>;
def C4_or_and          : CR<"Pd = or(Ps,and(Pt,Pu))",   "0110 1011 0101 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_or_andn         : CR<"Pd = or(Ps,and(Pt,!Pu))",  "0110 1011 1101 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_or_or           : CR<"Pd = or(Ps,or(Pt,Pu))",    "0110 1011 0111 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C4_or_orn          : CR<"Pd = or(Ps,or(Pt,!Pu))",   "0110 1011 1111 00ss PP00 00tt uu00 00dd", [Slots23]>;
def C2_orn             : CR<"Pd = or(Pt,!Ps)",          "0110 1011 1110 00ss PP00 00tt 0000 00dd", [Slots23]>;
def C2_xor             : CR<"Pd = xor(Ps,Pt)",          "0110 1011 0100 00ss PP00 00tt 0000 00dd", [Slots23]>;

// Stack frames

def S2_allocframe      : ST<"allocframe(Rx,#u11:3):raw",                    "1010 0000 100x xxxx PP00 0iii iiii iiii", [Slot0, NewRawFrame]>;
def L2_deallocframe    : LD<"Rdd = deallocframe(Rs):raw",                   "1001 0000 000s ssss PP00 0000 000d dddd", [DropRawFrame]>;
def L4_return          : LD<"Rdd = dealloc_return(Rs):raw",                 "1001 0110 000s ssss PP00 0000 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_f        : LD<"if (!Pv) Rdd = dealloc_return(Rs):raw",        "1001 0110 000s ssss PP11 00vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_fnew_pnt : LD<"if (!Pv.new) Rdd = dealloc_return(Rs):nt:raw", "1001 0110 000s ssss PP10 10vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_fnew_pt  : LD<"if (!Pv.new) Rdd = dealloc_return(Rs):t:raw",  "1001 0110 000s ssss PP11 10vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_t        : LD<"if (Pv) Rdd = dealloc_return(Rs):raw",         "1001 0110 000s ssss PP01 00vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_tnew_pnt : LD<"if (Pv.new) Rdd = dealloc_return(Rs):nt:raw",  "1001 0110 000s ssss PP00 10vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;
def L4_return_tnew_pt  : LD<"if (Pv.new) Rdd = dealloc_return(Rs):t:raw",   "1001 0110 000s ssss PP01 10vv 000d dddd", [Slot0, OnlyBranch, Slot1NoStore, DropRawFrame]>;

// The same bits with sp, fp and lr as the operands, which the text then leaves out.
let Priority = 1 in {
  def S2_allocframe_std      : ST<"allocframe(#u11:3)",             "1010 0000 1001 1101 PP00 0iii iiii iiii", [Slot0, NewFrame]>;
  def L2_deallocframe_std    : LD<"deallocframe",                   "1001 0000 0001 1110 PP00 0000 0001 1110", [DropFrame]>;
  def L4_return_f_std        : LD<"if (!Pv) dealloc_return",        "1001 0110 0001 1110 PP11 00vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_fnew_pnt_std : LD<"if (!Pv.new) dealloc_return:nt", "1001 0110 0001 1110 PP10 10vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_fnew_pt_std  : LD<"if (!Pv.new) dealloc_return:t",  "1001 0110 0001 1110 PP11 10vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_std          : LD<"dealloc_return",                 "1001 0110 0001 1110 PP00 0000 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_t_std        : LD<"if (Pv) dealloc_return",         "1001 0110 0001 1110 PP01 00vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_tnew_pnt_std : LD<"if (Pv.new) dealloc_return:nt",  "1001 0110 0001 1110 PP00 10vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
  def L4_return_tnew_pt_std  : LD<"if (Pv.new) dealloc_return:t",   "1001 0110 0001 1110 PP01 10vv 0001 1110", [Slot0, OnlyBranch, Slot1NoStore, DropFrame]>;
}
