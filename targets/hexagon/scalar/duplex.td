// The 13-bit halves of a duplex, a word that holds two instructions. packets.td lists the groups that can be paired.

// Group A

def SA1_addi      : SubA<"Rx16 = add(Rx16,#s7x)",   "0 0iii iiii xxxx">;
def SA1_addrx     : SubA<"Rx16 = add(Rx16,Rs16)",   "1 1000 ssss xxxx">;
def SA1_addsp     : SubA<"Rd16 = add(r29,#u6:2)",   "0 11ii iiii dddd">;
def SA1_and1      : SubA<"Rd16 = and(Rs16,#1)",     "1 0010 ssss dddd">;
def SA1_clrf      : SubA<"if (!p0) Rd16 = #0",      "1 1010 0111 dddd">;
def SA1_clrfnew   : SubA<"if (!p0.new) Rd16 = #0",  "1 1010 0101 dddd">;
def SA1_clrt      : SubA<"if (p0) Rd16 = #0",       "1 1010 0110 dddd">;
def SA1_clrtnew   : SubA<"if (p0.new) Rd16 = #0",   "1 1010 0100 dddd">;
def SA1_cmpeqi    : SubA<"p0 = cmp.eq(Rs16,#u2)",   "1 1001 ssss 00ii", [SetsP0]>;
def SA1_combine0i : SubA<"Rdd8 = combine(#0,#u2)",  "1 1100 0ii0 0ddd">;
def SA1_combine1i : SubA<"Rdd8 = combine(#1,#u2)",  "1 1100 0ii0 1ddd">;
def SA1_combine2i : SubA<"Rdd8 = combine(#2,#u2)",  "1 1100 0ii1 0ddd">;
def SA1_combine3i : SubA<"Rdd8 = combine(#3,#u2)",  "1 1100 0ii1 1ddd">;
def SA1_combinerz : SubA<"Rdd8 = combine(Rs16,#0)", "1 1101 ssss 1ddd">;
def SA1_combinezr : SubA<"Rdd8 = combine(#0,Rs16)", "1 1101 ssss 0ddd">;
def SA1_inc       : SubA<"Rd16 = add(Rs16,#1)",     "1 0001 ssss dddd">;
def SA1_seti      : SubA<"Rd16 = #u6x",             "0 10ii iiii dddd">;
def SA1_sxtb      : SubA<"Rd16 = sxtb(Rs16)",       "1 0101 ssss dddd">;
def SA1_sxth      : SubA<"Rd16 = sxth(Rs16)",       "1 0100 ssss dddd">;
def SA1_tfr       : SubA<"Rd16 = Rs16",             "1 0000 ssss dddd">;
def SA1_zxtb      : SubA<"Rd16 = and(Rs16,#255)",   "1 0111 ssss dddd">;
def SA1_zxth      : SubA<"Rd16 = zxth(Rs16)",       "1 0110 ssss dddd">;

// Tried first, as SA1_addi and SA1_seti would read the same text.
let Priority = 1 in {
  def SA1_dec    : SubA<"Rd16 = add(Rs16,#n1)", "1 0011 ssss dddd">;
  def SA1_setin1 : SubA<"Rd16 = #n1",           "1 1010 0000 dddd">;
}

// Group L1

def SL1_loadri_io  : SubL1<"Rd16 = memw(Rs16[+#u4:2])", "0 iiii ssss dddd">;
def SL1_loadrub_io : SubL1<"Rd16 = memub(Rs16[+#u4])",  "1 iiii ssss dddd">;

// Group L2

def SL2_deallocframe : SubL2<"deallocframe",                   "1 1111 0000 0000", [DropFrame]>;
def SL2_jumpr31      : SubJ <"jumpr r31",                      "1 1111 1100 0000">;
def SL2_jumpr31_f    : SubJ <"if (!p0) jumpr r31",             "1 1111 1100 0101">;
def SL2_jumpr31_fnew : SubJ <"if (!p0.new) jumpr:nt r31",      "1 1111 1100 0111">;
def SL2_jumpr31_t    : SubJ <"if (p0) jumpr r31",              "1 1111 1100 0100">;
def SL2_jumpr31_tnew : SubJ <"if (p0.new) jumpr:nt r31",       "1 1111 1100 0110">;
def SL2_loadrb_io    : SubL2<"Rd16 = memb(Rs16[+#u3])",        "1 0iii ssss dddd">;
def SL2_loadrd_sp    : SubL2<"Rdd8 = memd(r29+#u5:3)",         "1 1110 iiii iddd">;
def SL2_loadrh_io    : SubL2<"Rd16 = memh(Rs16[+#u3:1])",      "0 0iii ssss dddd">;
def SL2_loadri_sp    : SubL2<"Rd16 = memw(r29+#u5:2)",         "1 110i iiii dddd">;
def SL2_loadruh_io   : SubL2<"Rd16 = memuh(Rs16[+#u3:1])",     "0 1iii ssss dddd">;
def SL2_return       : SubL2<"dealloc_return",                 "1 1111 0100 0000", [Slot0, DropFrame]>;
def SL2_return_f     : SubL2<"if (!p0) dealloc_return",        "1 1111 0100 0101", [Slot0, DropFrame]>;
def SL2_return_fnew  : SubL2<"if (!p0.new) dealloc_return:nt", "1 1111 0100 0111", [Slot0, DropFrame]>;
def SL2_return_t     : SubL2<"if (p0) dealloc_return",         "1 1111 0100 0100", [Slot0, DropFrame]>;
def SL2_return_tnew  : SubL2<"if (p0.new) dealloc_return:nt",  "1 1111 0100 0110", [Slot0, DropFrame]>;

// Group S1

def SS1_storeb_io : SubS1<"memb(Rs16[+#u4]) = Rt16",   "1 iiii ssss tttt">;
def SS1_storew_io : SubS1<"memw(Rs16[+#u4:2]) = Rt16", "0 iiii ssss tttt">;

// Group S2

def SS2_allocframe : SubS2<"allocframe(#u5:3)",         "1 110i iiii 0000", [Slot0, NewFrame]>;
def SS2_storebi0   : SubS2<"memb(Rs16[+#u4]) = #0",     "1 0010 ssss iiii">;
def SS2_storebi1   : SubS2<"memb(Rs16[+#u4]) = #1",     "1 0011 ssss iiii">;
def SS2_stored_sp  : SubS2<"memd(r29+#s6:3) = Rtt8",    "0 101i iiii ittt">;
def SS2_storeh_io  : SubS2<"memh(Rs16[+#u3:1]) = Rt16", "0 0iii ssss tttt">;
def SS2_storew_sp  : SubS2<"memw(r29+#u5:2) = Rt16",    "0 100i iiii tttt">;
def SS2_storewi0   : SubS2<"memw(Rs16[+#u4:2]) = #0",   "1 0000 ssss iiii">;
def SS2_storewi1   : SubS2<"memw(Rs16[+#u4:2]) = #1",   "1 0001 ssss iiii">;
