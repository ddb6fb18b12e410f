// Arithmetic, logic, moves and comparisons on whole registers and pairs.

defvar Rss = (i64 $Rss);
defvar Rtt = (i64 $Rtt);

// The second source, which is a number in some forms.
def Second : Function<(ops), [(cond (has $Rt), i32:$Rt, (has $imm), $imm, $n1)]>;

// Add and subtract

defm : Gives<[A2_add, A2_addi, M2_acci, M2_accii, M2_nacci, M2_naccii, SA1_dec] # RowsNamed<"A2_paddi?[tf](new)?">.all,
             (add $Rs, (Second))>;
defm : Gives<[A2_sub, A2_subri, M2_subacc] # RowsNamed<"A2_psub[tf](new)?">.all, (sub (Second), $Rs)>;
defm : Gives<[SA1_addi],    (add $Rx, $imm)>;
defm : Gives<[SA1_addrx],   (add $Rx, $Rs)>;
defm : Gives<[SA1_addsp],   (add SP, $imm)>;
defm : Gives<[SA1_inc],     (add $Rs, 1)>;
defm : Gives<[C4_addipc],   (add this_pc, $imm)>;
defm : Gives<[S4_addaddi],  (add $Rs, (add $Ru, $imm))>;
defm : Gives<[S4_subaddi],  (add $Rs, (sub $imm, $Ru))>;
defm : Gives<[A2_addp],     (add Rss, Rtt)>;
defm : Gives<[A2_subp],     (sub Rtt, Rss)>;
defm : Gives<[A2_addspl],   (add Rtt, (W $Rss, 0))>;
defm : Gives<[A2_addsph],   (add Rtt, (W $Rss, 1))>;
defm : Gives<[A2_negp],     (Negate Rss)>;
defm : Gives<[A2_abs],      (Absolute $Rs)>;
defm : Gives<[A2_absp],     (Absolute Rss)>;
defm : Gives<[A4_modwrapu], (cond (setlt $Rs, 0), (add $Rs, $Rt), (setuge $Rs, $Rt), (sub $Rs, $Rt), $Rs)>;

defm : Lanewise<[A2_addsat, dep_A2_addsat], W, (add (W $Rs, 0), (W $Rt, 0))>;
defm : Lanewise<[A2_subsat, dep_A2_subsat], W, (sub (W $Rt, 0), (W $Rs, 0))>;
defm : Lanewise<[A2_negsat],                W, (Negate (W $Rs, 0))>;
defm : Lanewise<[A2_abssat],                W, (Absolute (W $Rs, 0))>;

def : Semantics<[A2_addpsat], [
  (var $sum, (add Rss, Rtt)),
  (cond (setlt (and (xor $sum, Rss), (xor $sum, Rtt)), 0),
    (do (set Overflowed, 1), (set $Rdd, (xor (sra Rss, 63), D.Most))),
    (set $Rdd, $sum))]>;

def AddWithCarry : Function<(ops i64:$addend), [
  (var $sum, (add (add Rss, $addend), (zext i1:$Px))),
  (set $Rdd, $sum),
  (SetPredicate $Px, (Truth (cond i1:$Px, (setule $sum, Rss), (setult $sum, Rss))))]>;
def : Semantics<[A4_addp_c], [(AddWithCarry Rtt)]>;
def : Semantics<[A4_subp_c], [(AddWithCarry (not Rtt))]>;

// Halves, as in Rd = add(Rt.l,Rs.h):sat:<<16.

class HalfOf<Instruction row, LaneKind kind, string name> {
  dag value = (kind !dag(same, ?, [name]), !if(!match(row.AsmString, name # "\\.h"), 1, 0));
}
foreach row = RowsNamed<"A2_(add|sub)h_[hl]16_.*">.all in {
  defvar t = HalfOf<row, H, "Rt">.value;
  defvar s = HalfOf<row, H, "Rs">.value;
  defvar exact = !if(!match(row.AsmString, "add"), (add t, s), (sub t, s));
  defvar half = (i16 (trunc !if(!match(row.AsmString, ":sat"), (Saturate exact, H.Least, H.Most), exact)));
  defm : Gives<[row], !if(!match(row.AsmString, ":<<16"), (concat (i16 0), half), (sext half))>;
}
foreach row = RowsNamed<"A2_combine_[hl][hl]">.all in
  defm : Gives<[row], (trunc (or (shl HalfOf<row, UH, "Rt">.value, 16), HalfOf<row, UH, "Rs">.value))>;

// Minimum and maximum

defm : Gives<[A2_min],   (smin $Rs, $Rt)>;
defm : Gives<[A2_max],   (smax $Rs, $Rt)>;
defm : Gives<[A2_minu],  (umin $Rs, $Rt)>;
defm : Gives<[A2_maxu],  (umax $Rs, $Rt)>;
defm : Gives<[A2_minp],  (smin Rss, Rtt)>;
defm : Gives<[A2_maxp],  (smax Rss, Rtt)>;
defm : Gives<[A2_minup], (umin Rss, Rtt)>;
defm : Gives<[A2_maxup], (umax Rss, Rtt)>;

// Logic

defm : Gives<[A2_and, A2_andir, M4_and_and, M4_or_and, M4_xor_and, S4_or_andi] # RowsNamed<"A2_pand[tf](new)?">.all,
             (and $Rs, (Second))>;
defm : Gives<[A2_or, A2_orir, M4_and_or, M4_or_or, M4_xor_or, S4_or_ori] # RowsNamed<"A2_por[tf](new)?">.all,
             (or $Rs, (Second))>;
defm : Gives<[A2_xor, M4_and_xor, M4_or_xor, M2_xor_xacc] # RowsNamed<"A2_pxor[tf](new)?">.all, (xor $Rs, $Rt)>;
defm : Gives<[M4_and_andn, M4_or_andn, M4_xor_andn], (and $Rs, (not $Rt))>;

defm : Gives<[A4_andn],              (and $Rt, (not $Rs))>;
defm : Gives<[A4_orn],               (or $Rt, (not $Rs))>;
defm : Gives<[S4_or_andix],          (or $Ru, (and $Rx, $imm))>;
defm : Gives<[SA1_and1],             (and $Rs, 1)>;
defm : Gives<[A2_andp],              (and Rss, Rtt)>;
defm : Gives<[A2_orp],               (or Rss, Rtt)>;
defm : Gives<[A2_xorp, M4_xor_xacc], (xor Rss, Rtt)>;
defm : Gives<[A4_andnp],             (and Rtt, (not Rss))>;
defm : Gives<[A4_ornp],              (or Rtt, (not Rss))>;
defm : Gives<[A2_notp],              (not Rss)>;

// Move, combine and extend

defm : Gives<[A2_tfr, SA1_tfr, C2_tfrrp],                                       (same $Rs)>;
defm : Gives<[A2_tfrsi, SA1_seti] # RowsNamed<"C2_cmove(new)?i[tf]">.all,       (same $imm)>;
defm : Gives<[SA1_setin1],                                                      (same -1)>;
defm : Gives<[SA1_clrt, SA1_clrf, SA1_clrtnew, SA1_clrfnew],                    (same 0)>;
defm : Gives<[A2_aslh] # RowsNamed<"A4_paslh[tf](new)?">.all,                   (shl $Rs, 16)>;
defm : Gives<[A2_asrh] # RowsNamed<"A4_pasrh[tf](new)?">.all,                   (sra $Rs, 16)>;
defm : Gives<[A2_sxtb, SA1_sxtb] # RowsNamed<"A4_psxtb[tf](new)?">.all,         (sext i8:$Rs)>;
defm : Gives<[A2_sxth, SA1_sxth] # RowsNamed<"A4_psxth[tf](new)?">.all,         (sext i16:$Rs)>;
defm : Gives<[SA1_zxtb] # RowsNamed<"A4_pzxtb[tf](new)?">.all,                  (zext i8:$Rs)>;
defm : Gives<[A2_zxth, SA1_zxth] # RowsNamed<"A4_pzxth[tf](new)?">.all,         (zext i16:$Rs)>;
defm : Gives<[A2_sxtw],                                                         (sext i32:$Rs)>;
defm : Gives<[C2_tfrpr],                                                        (zext i8:$Ps)>;

def : Semantics<[A2_tfril], [(set (element $Rx, 0), i16:$imm)]>;
def : Semantics<[A2_tfrih], [(set (element $Rx, 1), i16:$imm)]>;
def : Semantics<[A2_nop, A4_ext], []>;

def Combine : Function<(ops i32:$high, i32:$low), [(concat $low, $high)]>;
defm : Gives<[A2_combinew] # RowsNamed<"C2_ccombinew(new)?[tf]">.all, (Combine $Rs, $Rt)>;
defm : Gives<[A2_combineii, A4_combineii], (Combine $imm, $imm2)>;
defm : Gives<[A4_combineir],               (Combine $imm, $Rs)>;
defm : Gives<[A4_combineri],               (Combine $Rs, $imm)>;
defm : Gives<[SA1_combinezr],              (Combine 0, $Rs)>;
defm : Gives<[SA1_combinerz],              (Combine $Rs, 0)>;
foreach high = 0...3 in defm : Gives<[!cast<Instruction>("SA1_combine" # high # "i")], (Combine high, $imm)>;

defm : Gives<[C2_mux, C2_muxir], (select $Pu, $Rs, (Second))>;
defm : Gives<[C2_muxri],         (select $Pu, $imm, $Rs)>;
defm : Gives<[C2_muxii],         (select $Pu, $imm, $imm2)>;

// Compare

defm : Tests<[C2_cmpeq, C2_cmpeqi, C4_cmpneq, C4_cmpneqi, SA1_cmpeqi], (seteq $Rs, (Second))>;
defm : Tests<[C2_cmpgt, C2_cmpgti, C4_cmplte, C4_cmpltei],             (setgt $Rs, (Second))>;
defm : Tests<[C2_cmpgtu, C2_cmpgtui, C4_cmplteu, C4_cmplteui],         (setugt $Rs, (Second))>;
defm : Gives<[A4_rcmpeq, A4_rcmpeqi],                                  (zext (seteq $Rs, (Second)))>;
defm : Gives<[A4_rcmpneq, A4_rcmpneqi],                                (zext (setne $Rs, (Second)))>;

defm : Tests<[C2_cmpeqp],               (seteq Rss, Rtt)>;
defm : Tests<[C2_cmpgtp],               (setgt Rss, Rtt)>;
defm : Tests<[C2_cmpgtup],              (setugt Rss, Rtt)>;
defm : Tests<[A4_cmpbeq, A4_cmpbeqi],   (seteq i8:$Rs, (trunc (Second)))>;
defm : Tests<[A4_cmpbgt, A4_cmpbgti],   (setgt i8:$Rs, (trunc (Second)))>;
defm : Tests<[A4_cmpbgtu],              (setugt i8:$Rs, $Rt)>;
defm : Tests<[A4_cmpheq],               (seteq i16:$Rs, $Rt)>;
defm : Tests<[A4_cmphgt],               (setgt i16:$Rs, $Rt)>;
defm : Tests<[A4_cmphgtu],              (setugt i16:$Rs, $Rt)>;
defm : Tests<[A4_cmpbgtui],             (setugt (zext i8:$Rs), i32:$imm)>;  // An extender can make these 32 bits.
defm : Tests<[A4_cmpheqi],              (seteq (sext i16:$Rs), i32:$imm)>;
defm : Tests<[A4_cmphgti],              (setgt (sext i16:$Rs), i32:$imm)>;
defm : Tests<[A4_cmphgtui],             (setugt (zext i16:$Rs), i32:$imm)>;

def IsInBounds : Function<(ops $a), [(and (setge $a, (UW $Rtt, 0)), (setlt $a, (UW $Rtt, 1)))]>;
defm : Tests<[A4_boundscheck_lo], (IsInBounds (UW $Rss, 0))>;
defm : Tests<[A4_boundscheck_hi], (IsInBounds (UW $Rss, 1))>;

// The low word of a TLB entry gives the page's size, and the high word its address and whether it is valid.
defm : Tests<[A4_tlbmatch], (do
  (var $compared, (and 0x07ffffff, (shl -1, (shl (umin (cttz i32:$Rss), 6), 1)))),
  (and (setlt Rss, 0), (seteq (and (xor (i32 (element $Rss, 1)), $Rt), $compared), 0)))>;

// Predicates

defm : Gives<[C2_and],      (and $Pt, $Ps)>;
defm : Gives<[C2_or],       (or $Pt, $Ps)>;
defm : Gives<[C2_xor],      (xor $Pt, $Ps)>;
defm : Gives<[C2_andn],     (and $Pt, (not $Ps))>;
defm : Gives<[C2_orn],      (or $Pt, (not $Ps))>;
defm : Gives<[C2_not],      (not $Ps)>;
defm : Gives<[C4_and_and],  (and $Ps, (and $Pt, $Pu))>;
defm : Gives<[C4_and_andn], (and $Ps, (and $Pt, (not $Pu)))>;
defm : Gives<[C4_and_or],   (and $Ps, (or $Pt, $Pu))>;
defm : Gives<[C4_and_orn],  (and $Ps, (or $Pt, (not $Pu)))>;
defm : Gives<[C4_or_and],   (or $Ps, (and $Pt, $Pu))>;
defm : Gives<[C4_or_andn],  (or $Ps, (and $Pt, (not $Pu)))>;
defm : Gives<[C4_or_or],    (or $Ps, (or $Pt, $Pu))>;
defm : Gives<[C4_or_orn],   (or $Ps, (or $Pt, (not $Pu)))>;
defm : Tests<[C2_any8],     (setne i8:$Ps, 0)>;
defm : Tests<[C2_all8],     (seteq i8:$Ps, -1)>;

// Whether a ring of 16 bits has nine ones in a row.
defm : Tests<[C4_fastcorner9, C4_fastcorner9_not], (do
  (var i16:$ring, (concat i8:$Pt, i8:$Ps)),
  (each $i, 8, (set $ring, (and $ring, (rotr $ring, 1)))),
  (setne $ring, 0))>;
