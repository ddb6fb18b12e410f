// Other ways to write scalar instructions. They are read, and never printed.

def : Spelling<A2_subri,         "Rd = neg(Rs)",           "0111 0110 010s ssss PP00 0000 000d dddd">;
def : Spelling<A2_subri,         "Rd = not(Rs)",           "0111 0110 011s ssss PP11 1111 111d dddd">;
def : Spelling<A2_paddif,        "if (!Pu) Rd = Rs",       "0111 0100 1uus ssss PP00 0000 000d dddd">;
def : Spelling<A2_paddifnew,     "if (!Pu.new) Rd = Rs",   "0111 0100 1uus ssss PP10 0000 000d dddd">;
def : Spelling<A2_paddit,        "if (Pu) Rd = Rs",        "0111 0100 0uus ssss PP00 0000 000d dddd">;
def : Spelling<A2_padditnew,     "if (Pu.new) Rd = Rs",    "0111 0100 0uus ssss PP10 0000 000d dddd">;
def : Spelling<A2_vsubub,        "Rdd = vsubb(Rss,Rtt)",   "1101 0011 001t tttt PP0s ssss 000d dddd">;
def : Spelling<A2_andir,         "Rd = zxtb(Rs)",          "0111 0110 000s ssss PP01 1111 111d dddd">;
def : Spelling<C2_cmpgt,         "Pd = cmp.lt(Rs,Rt)",     "1111 0010 010t tttt PP0s ssss 0000 00dd">;
def : Spelling<C2_cmpgtu,        "Pd = cmp.ltu(Rs,Rt)",    "1111 0010 011t tttt PP0s ssss 0000 00dd">;
def : Spelling<C2_or,            "Pd = Ps",                "0110 1011 0010 00ss PP00 00ss 0000 00dd">;
def : Spelling<J2_trap1,         "trap1(#u8)",             "0101 0100 1000 0000 PP0i iiii 000i ii00">;
def : Spelling<A2_combinew,      "Rdd = RSS",              "1111 0101 000s sss1 PP0s sss0 000d dddd">;
def : Spelling<C2_ccombinewt,    "if (Pu) Rdd = RSS",      "1111 1101 000s sss1 PP0s sss0 0uud dddd">;
def : Spelling<C2_ccombinewf,    "if (!Pu) Rdd = RSS",     "1111 1101 000s sss1 PP0s sss0 1uud dddd">;
def : Spelling<C2_ccombinewnewt, "if (Pu.new) Rdd = RSS",  "1111 1101 000s sss1 PP1s sss0 0uud dddd">;
def : Spelling<C2_ccombinewnewf, "if (!Pu.new) Rdd = RSS", "1111 1101 000s sss1 PP1s sss0 1uud dddd">;
def : Spelling<A2_combineii,     "Rdd = #U7",              "0111 1100 00II IIII PPI0 0000 000d dddd">;
def : Spelling<A2_combineii,     "Rdd = #N7",              "0111 1100 01II IIII PPI1 1111 111d dddd">;
def : Spelling<A4_combineii,     "Rdd = #w14x",            "0111 1100 100i iiii PPii iiii iiid dddd"> { let Priority = 1; }
def : Spelling<A2_addi,          "Rd = iconst(#c14:2)",    "1011 iiii iii0 0000 PPii iiii i00d dddd">;

def : Spelling<A2_vaddub,       "Rdd = vaddb(Rss,Rtt)">;
def : Spelling<M2_mpyi,         "Rd = mpyui(Rs,Rt)">;
def : Spelling<M7_dcmpyrwc,     "Rdd = vdmpyw(Rss,Rtt)">;
def : Spelling<M7_dcmpyrwc_acc, "Rxx += vdmpyw(Rss,Rtt)">;
def : Spelling<S2_tableidxb,    "Rx = tableidxb(Rs,#u4,#S6)">;
def : Spelling<Y2_crswap0,      "crswap(Rx,sgp)">;
def : Spelling<M2_mpysip,       "Rd = mpyi(Rs,#u8x)">;
def : Spelling<M2_mpysin,       "Rd = mpyi(Rs,#m8)"> { let Priority = 1; }
def : Spelling<C2_cmpgti,       "Pd = cmp.ge(Rs,#s10less1)">;
def : Spelling<C2_cmpgtui,      "Pd = cmp.geu(Rs,#u9less1)">;
def : Spelling<A2_tfril,        "Rx.l = #lo(l32)">;
def : Spelling<A2_tfrih,        "Rx.h = #hi(h32)">;
def : Spelling<Y4_crswap10,     "crswap(Rxx,sgp1:0)">;

// The same, as halves of duplexes.
def : Spelling<SA1_combine0i, "Rdd8 = #u2">;
def : Spelling<SA1_zxtb,      "Rd16 = zxtb(Rs16)">;

// What the :raw forms stand for.
def : Spelling<S2_tableidxh,        "Rx = tableidxh(Rs,#u4,#S6less1)">;
def : Spelling<S2_tableidxw,        "Rx = tableidxw(Rs,#u4,#S6less2)">;
def : Spelling<S2_tableidxd,        "Rx = tableidxd(Rs,#u4,#S6less3)">;
def : Spelling<A2_addspl,           "Rdd = add(RsEven,Rtt)">;
def : Spelling<A2_addsph,           "Rdd = add(RsOdd,Rtt)">;
def : Spelling<A4_boundscheck_lo,   "Pd = boundscheck(RsEven,Rtt)">;
def : Spelling<A4_boundscheck_hi,   "Pd = boundscheck(RsOdd,Rtt)">;
def : Spelling<M2_vrcmpys_acc_s1_l, "Rxx += vrcmpys(Rss,RtEven):<<1:sat">;
def : Spelling<M2_vrcmpys_acc_s1_h, "Rxx += vrcmpys(Rss,RtOdd):<<1:sat">;
def : Spelling<M2_vrcmpys_s1_l,     "Rdd = vrcmpys(Rss,RtEven):<<1:sat">;
def : Spelling<M2_vrcmpys_s1_h,     "Rdd = vrcmpys(Rss,RtOdd):<<1:sat">;
def : Spelling<M2_vrcmpys_s1rp_l,   "Rd = vrcmpys(Rss,RtEven):<<1:rnd:sat">;
def : Spelling<M2_vrcmpys_s1rp_h,   "Rd = vrcmpys(Rss,RtOdd):<<1:rnd:sat">;

// A rounding shift's field holds one less than its count. With a count of 0, it becomes a move or a saturation.
def : Spelling<S2_asr_i_r_rnd,      "Rd = asrrnd(Rs,#u5less1)">;
def : Spelling<S2_asr_i_p_rnd,      "Rdd = asrrnd(Rss,#u6less1)">;
def : Spelling<S5_vasrhrnd,         "Rdd = vasrh(Rss,#u4less1):rnd">;
def : Spelling<S5_asrhub_rnd_sat,   "Rd = vasrhub(Rss,#u4less1):rnd:sat">;
def : Spelling<A2_tfr,              "Rd = asrrnd(Rs,#0)">;
def : Spelling<S2_vsathub,          "Rd = vasrhub(Rss,#0):rnd:sat">;
def : Spelling<A2_combinew,         "Rdd = asrrnd(RSS,#0)",    "1111 0101 000s sss1 PP0s sss0 000d dddd">;
def : Spelling<A2_combinew,         "Rdd = vasrh(RSS,#0):rnd", "1111 0101 000s sss1 PP0s sss0 000d dddd">;
