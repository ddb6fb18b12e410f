// Scalar floating point.

// Arithmetic

def F2_dfimm_n    : XSLOW<"Rdd = dfmake(#u10):neg",      "1101 1001 01i0 0000 PPii iiii iiid dddd">;
def F2_dfimm_p    : XSLOW<"Rdd = dfmake(#u10):pos",      "1101 1001 00i0 0000 PPii iiii iiid dddd">;
def F2_sfadd      : FP   <"Rd = sfadd(Rs,Rt)",           "1110 1011 000s ssss PP0t tttt 000d dddd">;
def F2_sffixupd   : FP   <"Rd = sffixupd(Rs,Rt)",        "1110 1011 110s ssss PP0t tttt 001d dddd">;
def F2_sffixupn   : FP   <"Rd = sffixupn(Rs,Rt)",        "1110 1011 110s ssss PP0t tttt 000d dddd">;
def F2_sffixupr   : FP   <"Rd = sffixupr(Rs)",           "1000 1011 101s ssss PP00 0000 000d dddd">;
def F2_sffma      : FP   <"Rx += sfmpy(Rs,Rt)",          "1110 1111 000s ssss PP0t tttt 100x xxxx">;
def F2_sffma_lib  : FP   <"Rx += sfmpy(Rs,Rt):lib",      "1110 1111 000s ssss PP0t tttt 110x xxxx">;
def F2_sffma_sc   : FP   <"Rx += sfmpy(Rs,Rt,Pu):scale", "1110 1111 011s ssss PP0t tttt 1uux xxxx">;
def F2_sffms      : FP   <"Rx -= sfmpy(Rs,Rt)",          "1110 1111 000s ssss PP0t tttt 101x xxxx">;
def F2_sffms_lib  : FP   <"Rx -= sfmpy(Rs,Rt):lib",      "1110 1111 000s ssss PP0t tttt 111x xxxx">;
def F2_sfimm_n    : XSLOW<"Rd = sfmake(#u10):neg",       "1101 0110 01i0 0000 PPii iiii iiid dddd">;
def F2_sfimm_p    : XSLOW<"Rd = sfmake(#u10):pos",       "1101 0110 00i0 0000 PPii iiii iiid dddd">;
def F2_sfinvsqrta : FP   <"Rd,Pe = sfinvsqrta(Rs)",      "1000 1011 111s ssss PP00 0000 0eed dddd", [LateResult]>;
def F2_sfmax      : FP   <"Rd = sfmax(Rs,Rt)",           "1110 1011 100s ssss PP0t tttt 000d dddd", [PrefersSlot3]>;
def F2_sfmin      : FP   <"Rd = sfmin(Rs,Rt)",           "1110 1011 100s ssss PP0t tttt 001d dddd", [PrefersSlot3]>;
def F2_sfmpy      : FP   <"Rd = sfmpy(Rs,Rt)",           "1110 1011 010s ssss PP0t tttt 000d dddd">;
def F2_sfrecipa   : FP   <"Rd,Pe = sfrecipa(Rs,Rt)",     "1110 1011 111s ssss PP0t tttt 1eed dddd", [LateResult]>;
def F2_sfsub      : FP   <"Rd = sfsub(Rs,Rt)",           "1110 1011 000s ssss PP0t tttt 001d dddd">;

let Predicates = [V66] in {
  def F2_dfadd : FP<"Rdd = dfadd(Rss,Rtt)", "1110 1000 000s ssss PP0t tttt 011d dddd">;
  def F2_dfsub : FP<"Rdd = dfsub(Rss,Rtt)", "1110 1000 100s ssss PP0t tttt 011d dddd">;
}

let Predicates = [V67] in {
  def F2_dfmax    : FP   <"Rdd = dfmax(Rss,Rtt)",    "1110 1000 001s ssss PP0t tttt 011d dddd", [PrefersSlot3]>;
  def F2_dfmin    : FP   <"Rdd = dfmin(Rss,Rtt)",    "1110 1000 110s ssss PP0t tttt 011d dddd", [PrefersSlot3]>;
  def F2_dfmpyfix : FP   <"Rdd = dfmpyfix(Rss,Rtt)", "1110 1000 010s ssss PP0t tttt 011d dddd">;
  def F2_dfmpyhh  : FP   <"Rxx += dfmpyhh(Rss,Rtt)", "1110 1010 100s ssss PP0t tttt 011x xxxx">;
  def F2_dfmpylh  : XSLOW<"Rxx += dfmpylh(Rss,Rtt)", "1110 1010 000s ssss PP0t tttt 011x xxxx">;
  def F2_dfmpyll  : XSLOW<"Rdd = dfmpyll(Rss,Rtt)",  "1110 1000 101s ssss PP0t tttt 011d dddd">;
}

// Compare

def F2_dfclass : FP<"Pd = dfclass(Rss,#u5)",  "1101 1100 100s ssss PP00 00ii iii1 00dd">;
def F2_dfcmpeq : FP<"Pd = dfcmp.eq(Rss,Rtt)", "1101 0010 111s ssss PP0t tttt 0000 00dd">;
def F2_dfcmpge : FP<"Pd = dfcmp.ge(Rss,Rtt)", "1101 0010 111s ssss PP0t tttt 0100 00dd">;
def F2_dfcmpgt : FP<"Pd = dfcmp.gt(Rss,Rtt)", "1101 0010 111s ssss PP0t tttt 0010 00dd">;
def F2_dfcmpuo : FP<"Pd = dfcmp.uo(Rss,Rtt)", "1101 0010 111s ssss PP0t tttt 0110 00dd">;
def F2_sfclass : FP<"Pd = sfclass(Rs,#u5)",   "1000 0101 111s ssss PP0i iiii 0000 00dd">;
def F2_sfcmpeq : FP<"Pd = sfcmp.eq(Rs,Rt)",   "1100 0111 111s ssss PP0t tttt 0110 00dd">;
def F2_sfcmpge : FP<"Pd = sfcmp.ge(Rs,Rt)",   "1100 0111 111s ssss PP0t tttt 0000 00dd">;
def F2_sfcmpgt : FP<"Pd = sfcmp.gt(Rs,Rt)",   "1100 0111 111s ssss PP0t tttt 1000 00dd">;
def F2_sfcmpuo : FP<"Pd = sfcmp.uo(Rs,Rt)",   "1100 0111 111s ssss PP0t tttt 0010 00dd">;

// Convert

def F2_conv_d2df       : FP<"Rdd = convert_d2df(Rss)",       "1000 0000 111s ssss PP00 0000 011d dddd">;
def F2_conv_d2sf       : FP<"Rd = convert_d2sf(Rss)",        "1000 1000 010s ssss PP00 0000 001d dddd">;
def F2_conv_df2d       : FP<"Rdd = convert_df2d(Rss)",       "1000 0000 111s ssss PP00 0000 000d dddd">;
def F2_conv_df2d_chop  : FP<"Rdd = convert_df2d(Rss):chop",  "1000 0000 111s ssss PP00 0000 110d dddd">;
def F2_conv_df2sf      : FP<"Rd = convert_df2sf(Rss)",       "1000 1000 000s ssss PP00 0000 001d dddd">;
def F2_conv_df2ud      : FP<"Rdd = convert_df2ud(Rss)",      "1000 0000 111s ssss PP00 0000 001d dddd">;
def F2_conv_df2ud_chop : FP<"Rdd = convert_df2ud(Rss):chop", "1000 0000 111s ssss PP00 0000 111d dddd">;
def F2_conv_df2uw      : FP<"Rd = convert_df2uw(Rss)",       "1000 1000 011s ssss PP00 0000 001d dddd">;
def F2_conv_df2uw_chop : FP<"Rd = convert_df2uw(Rss):chop",  "1000 1000 101s ssss PP00 0000 001d dddd">;
def F2_conv_df2w       : FP<"Rd = convert_df2w(Rss)",        "1000 1000 100s ssss PP00 0000 001d dddd">;
def F2_conv_df2w_chop  : FP<"Rd = convert_df2w(Rss):chop",   "1000 1000 111s ssss PP00 0000 001d dddd">;
def F2_conv_sf2d       : FP<"Rdd = convert_sf2d(Rs)",        "1000 0100 100s ssss PP00 0000 100d dddd">;
def F2_conv_sf2d_chop  : FP<"Rdd = convert_sf2d(Rs):chop",   "1000 0100 100s ssss PP00 0000 110d dddd">;
def F2_conv_sf2df      : FP<"Rdd = convert_sf2df(Rs)",       "1000 0100 100s ssss PP00 0000 000d dddd">;
def F2_conv_sf2ud      : FP<"Rdd = convert_sf2ud(Rs)",       "1000 0100 100s ssss PP00 0000 011d dddd">;
def F2_conv_sf2ud_chop : FP<"Rdd = convert_sf2ud(Rs):chop",  "1000 0100 100s ssss PP00 0000 101d dddd">;
def F2_conv_sf2uw      : FP<"Rd = convert_sf2uw(Rs)",        "1000 1011 011s ssss PP00 0000 000d dddd">;
def F2_conv_sf2uw_chop : FP<"Rd = convert_sf2uw(Rs):chop",   "1000 1011 011s ssss PP00 0000 001d dddd">;
def F2_conv_sf2w       : FP<"Rd = convert_sf2w(Rs)",         "1000 1011 100s ssss PP00 0000 000d dddd">;
def F2_conv_sf2w_chop  : FP<"Rd = convert_sf2w(Rs):chop",    "1000 1011 100s ssss PP00 0000 001d dddd">;
def F2_conv_ud2df      : FP<"Rdd = convert_ud2df(Rss)",      "1000 0000 111s ssss PP00 0000 010d dddd">;
def F2_conv_ud2sf      : FP<"Rd = convert_ud2sf(Rss)",       "1000 1000 001s ssss PP00 0000 001d dddd">;
def F2_conv_uw2df      : FP<"Rdd = convert_uw2df(Rs)",       "1000 0100 100s ssss PP00 0000 001d dddd">;
def F2_conv_uw2sf      : FP<"Rd = convert_uw2sf(Rs)",        "1000 1011 001s ssss PP00 0000 000d dddd">;
def F2_conv_w2df       : FP<"Rdd = convert_w2df(Rs)",        "1000 0100 100s ssss PP00 0000 010d dddd">;
def F2_conv_w2sf       : FP<"Rd = convert_w2sf(Rs)",         "1000 1011 010s ssss PP00 0000 000d dddd">;
