// The scalar unit's multiplications.

// Each lane is a product, after the row's :<<1 and :rnd and without its lowest `dropped` bits.
multiclass Products<list<Instruction> rows, LaneKind kind, dag product, int dropped = 0> {
  foreach row = rows in def : ByLane<row, kind, Fraction<row, product, dropped>.value>;
}

// Words, of which the low half is kept

defm : Gives<[M2_mpyi, M2_maci, M2_mnaci, M2_mpysip, M2_macsip, M2_macsin], (mul $Rs, (Second))>;
defm : Gives<[M2_mpysin],                       (Negate (mul $Rs, $imm))>;
defm : Gives<[M4_mpyri_addi],                   (add $imm, (mul $Rs, $imm2))>;
defm : Gives<[M4_mpyri_addr, M4_mpyri_addr_u2], (add $Ru, (mul $Rs, $imm))>;
defm : Gives<[M4_mpyrr_addi],                   (add $imm, (mul $Rs, $Rt))>;
defm : Gives<[M4_mpyrr_addr],                   (add $Ru, (mul $Ry, $Rs))>;

// Words, of which all or the high half is kept

defvar SignedProduct = (mul (W $Rs, 0), (W $Rt, 0));

defm : Gives<[M2_dpmpyss_s0, M2_dpmpyss_acc_s0, M2_dpmpyss_nac_s0], SignedProduct>;
defm : Gives<[M2_dpmpyuu_s0, M2_dpmpyuu_acc_s0, M2_dpmpyuu_nac_s0], (mul (UW $Rs, 0), (UW $Rt, 0))>;
defm : Gives<[M2_mpy_up],         (mulhs $Rs, $Rt)>;
defm : Gives<[M2_mpyu_up],        (mulhu $Rs, $Rt)>;
defm : Gives<[M2_mpysu_up],       (extract (mul (W $Rs, 0), (UW $Rt, 0)), 32)>;
defm : Gives<[M2_dpmpyss_rnd_s0], (trunc (RoundUp SignedProduct, 32))>;
defm : Lanewise<[M2_mpy_up_s1, M2_mpy_up_s1_sat, M4_mac_up_s1_sat, M4_nac_up_s1_sat], W, (sra SignedProduct, 31)>;

// Halves, as in Rx += mpy(Rs.h,Rt.l):<<1:sat

foreach row = RowsNamed<"M2_mpyu?d?_.*[hl][hl]_s[01]">.all in {
  defvar half = !if(!match(row.AsmString, "mpyu"), UH, H);
  defm : Products<[row], !if(ResultOf<row.AsmString>.isPair, D, W),
                  (mul HalfOf<row, half, "Rs">.value, HalfOf<row, half, "Rt">.value)>;
}

// Words by halves

defm : Products<[M2_hmmpyl_s1, M2_hmmpyl_rs1],             W, (mul (W $Rs, 0), (H $Rt, 0)), 16>;
defm : Products<[M2_hmmpyh_s1, M2_hmmpyh_rs1],             W, (mul (W $Rs, 0), (H $Rt, 1)), 16>;
defm : Products<RowsNamed<"M2_m(mpyl|macls)_r?s[01]">.all,   W, (mul (W $Rss, $i), (H $Rtt, (Even $i))), 16>;
defm : Products<RowsNamed<"M2_m(mpyh|machs)_r?s[01]">.all,   W, (mul (W $Rss, $i), (H $Rtt, (Odd $i))), 16>;
defm : Products<RowsNamed<"M2_m(mpyul|maculs)_r?s[01]">.all, W, (mul (W $Rss, $i), (UH $Rtt, (Even $i))), 16>;
defm : Products<RowsNamed<"M2_m(mpyuh|macuhs)_r?s[01]">.all, W, (mul (W $Rss, $i), (UH $Rtt, (Odd $i))), 16>;
defm : Products<RowsNamed<"M4_vrmpyeh_.*">.all, D, SumOf<2, (mul (W $Rss, $j), (H $Rtt, (Even $j)))>.value>;
defm : Products<RowsNamed<"M4_vrmpyoh_.*">.all, D, SumOf<2, (mul (W $Rss, $j), (H $Rtt, (Odd $j)))>.value>;

// Vectors of halves and of bytes

defm : Products<[M2_vmpy2s_s0, M2_vmpy2s_s1, M2_vmac2, M2_vmac2s_s0, M2_vmac2s_s1], W, (mul (H $Rs, $i), (H $Rt, $i))>;
defm : Products<[M2_vmpy2s_s0pack, M2_vmpy2s_s1pack],    H, (mul (H $Rs, $i), (H $Rt, $i)), 16>;
defm : Products<RowsNamed<"M2_vm(py|ac)2su_s[01]">.all,  W, (mul (H $Rs, $i), (UH $Rt, $i))>;
defm : Products<RowsNamed<"M2_vm(py|ac)2es.*">.all,      W, (mul (H $Rss, (Even $i)), (H $Rtt, (Even $i)))>;
defm : Products<[M5_vmpybsu, M5_vmacbsu],                H, (mul (B $Rs, $i), (UB $Rt, $i))>;
defm : Products<[M5_vmpybuu, M5_vmacbuu],                H, (mul (UB $Rs, $i), (UB $Rt, $i))>;

class DotProduct<int count, LaneKind s, LaneKind t> : SumOf<count, (mul (s $Rss, $j), (t $Rtt, $j))>;
defm : Products<RowsNamed<"M2_vdm(py|ac)s_s[01]">.all, W, DotProduct<2, H, H>.value>;
defm : Products<[M2_vdmpyrs_s0, M2_vdmpyrs_s1],        H, DotProduct<2, H, H>.value, 16>;
defm : Products<[M2_vrmpy_s0, M2_vrmac_s0],            D, DotProduct<4, H, H>.value>;
defm : Products<[M5_vdmpybsu, M5_vdmacbsu],            H, DotProduct<2, B, UB>.value>;
defm : Products<[M5_vrmpybsu, M5_vrmacbsu],            W, DotProduct<4, B, UB>.value>;
defm : Products<[M5_vrmpybuu, M5_vrmacbuu],            W, DotProduct<4, UB, UB>.value>;

// Complex numbers, whose real part is the even lane. A * in the syntax takes the conjugate of the second.

// The two terms of the real or the imaginary part of a product. `n` says which number of each source it is of.
class ComplexPart<Instruction row, LaneKind sKind, LaneKind tKind, dag n, dag isImaginary> {
  defvar s = !if(!match(row.AsmString, "Rss"), (same $Rss), (same $Rs));
  defvar t = !if(!match(row.AsmString, "Rtt"), (same $Rtt), (same $Rt));
  defvar tReal = (tKind t, (Even n));
  defvar tImaginary = !if(!match(row.AsmString, "\\*"), (Negate (tKind t, (Odd n))), (tKind t, (Odd n)));
  dag first = (mul (sKind s, (Even n)), (cond isImaginary, tImaginary, tReal));
  dag second = (mul (sKind s, (Odd n)), (cond isImaginary, tReal, (Negate tImaginary)));
  dag value = (add first, second);
}
// The part that the row's name asks for, as in cmpyi and cmpyr.
class NamedPart<Instruction row, LaneKind sKind, LaneKind tKind, dag n = (same 0)>
    : ComplexPart<row, sKind, tKind, n, (i1 !if(!match(row.AsmString, "cmpyi"), 1, 0))>;

foreach row = RowsNamed<"M2_c(mpy|mac|nac)sc?_s[01]">.all in
  defm : Products<[row], W, ComplexPart<row, H, H, (same 0), (IsOdd $i)>.value>;
foreach row = RowsNamed<"M2_cmpyrsc?_s[01]">.all in
  defm : Products<[row], H, ComplexPart<row, H, H, (same 0), (IsOdd $i)>.value, 16>;
foreach row = RowsNamed<"M2_cm(py|ac)[ir]_s0">.all in   defm : Products<[row], D, NamedPart<row, H, H>.value>;
foreach row = RowsNamed<"M4_cmpy[ir]_whc?">.all in      defm : Products<[row], W, NamedPart<row, W, H>.value, 16>;
foreach row = RowsNamed<"M7_dcmpy.*">.all in            defm : Products<[row], D, NamedPart<row, W, W>.value>;
foreach row = RowsNamed<"M2_vcm(py|ac)_s.*">.all in     defm : Products<[row], W, NamedPart<row, H, H, (same $i)>.value>;
foreach row = RowsNamed<"M2_vrcm(py|ac)[ir]_s0c?">.all in
  defm : Products<[row], D, SumOf<2, NamedPart<row, H, H, (same $j)>.value>.value>;

// The sum of two products of words may need 65 bits, so it is halved as it is made.
def HalfOfSum : Function<(ops i64:$a, i64:$b), [(add (and $a, $b), (sra (xor $a, $b), 1))]>;
foreach row = RowsNamed<"M7_wcmpy.*">.all in {
  defvar half = (HalfOfSum NamedPart<row, W, W>.first, NamedPart<row, W, W>.second);
  def : ByLane<row, W, !if(!match(row.AsmString, ":rnd"), (RoundUp half, 30), (sra half, 30))>;
}

// Two complex numbers, each by a real one from the high or the low word of Rtt.
foreach row = RowsNamed<"M2_vrcmpys_.*">.all in {
  defvar first = !if(!match(row.AsmString, ":hi"), 2, 0);
  defvar sum = SumOf<2, (mul (H $Rss, (add (Even $k), $i)), (H $Rtt, (add first, $k)))>.value;
  if ResultOf<row.AsmString>.isPair then defm : Products<[row], W, sum>;
  else defm : Products<[row], H, sum, 16>;
}

// Polynomials

def Carryless : Function<(ops i64:$a, i64:$b), [
  (var i64:$product, 0),
  (each $bit, 32, (when (element $b, $bit), (set $product, (xor $product, (shl $a, $bit))))),
  (same $product)]>;
defm : Gives<[M4_pmpyw, M4_pmpyw_acc], (Carryless (UW $Rs, 0), (UW $Rt, 0))>;
defm : Lanewise<[M4_vpmpyh, M4_vpmpyh_acc], H,
                (srl (Carryless (UH $Rs, (and $i, 1)), (UH $Rt, (and $i, 1))), (mul (srl $i, 1), 16))>;
