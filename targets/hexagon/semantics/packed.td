// The scalar unit's operations on bytes, halves and words within a register or a pair.

// Here $s and $t are the lanes of the two sources, which are registers or pairs.
class WithSources<Instruction row, LaneKind kind, dag operation> {
  defvar t = !cond(!match(row.AsmString, "Rtt"): (kind $Rtt, $i), !match(row.AsmString, "Rt"): (kind $Rt, $i),
                   true: (i64 $imm));
  dag value = (do (var $s, !if(!match(row.AsmString, "Rss"), (kind $Rss, $i), (kind $Rs, $i))), (var $t, t), operation);
}
multiclass Packed<list<Instruction> rows, LaneKind kind, dag value> {
  foreach row = rows in def : ByLane<row, kind, WithSources<row, kind, value>.value>;
}
multiclass PackedHalf<list<Instruction> rows, LaneKind kind, dag whole> {
  foreach row = rows in defm : Packed<[row], kind, Halved<row, whole>.value>;
}

// Arithmetic

defm : Packed<[A2_vaddub, A2_vaddubs],                      UB, (add $s, $t)>;
defm : Packed<[A2_vaddh, A2_vaddhs, A2_svaddh, A2_svaddhs], H,  (add $s, $t)>;
defm : Packed<[A2_vadduhs, A2_svadduhs],                    UH, (add $s, $t)>;
defm : Packed<[A2_vaddw, A2_vaddws],                        W,  (add $s, $t)>;
defm : Packed<[A2_vsubub, A2_vsububs],                      UB, (sub $t, $s)>;
defm : Packed<[A2_vsubh, A2_vsubhs, A2_svsubh, A2_svsubhs], H,  (sub $t, $s)>;
defm : Packed<[A2_vsubuhs, A2_svsubuhs],                    UH, (sub $t, $s)>;
defm : Packed<[A2_vsubw, A2_vsubws],                        W,  (sub $t, $s)>;

defm : PackedHalf<[A2_vavgub, A2_vavgubr],                                  UB, (add $s, $t)>;
defm : PackedHalf<[A2_vavgh, A2_vavghr, A2_vavghcr, A2_svavgh, A2_svavghs], H,  (add $s, $t)>;
defm : PackedHalf<[A2_vavguh, A2_vavguhr],                                  UH, (add $s, $t)>;
defm : PackedHalf<[A2_vavgw, A2_vavgwr, A2_vavgwcr],                        W,  (add $s, $t)>;
defm : PackedHalf<[A2_vavguw, A2_vavguwr],                                  UW, (add $s, $t)>;
defm : PackedHalf<[A2_vnavgh, A2_vnavghr, A2_vnavghcr, A2_svnavgh],         H,  (sub $t, $s)>;
defm : PackedHalf<[A2_vnavgw, A2_vnavgwr, A2_vnavgwcr],                     W,  (sub $t, $s)>;

foreach kind = [B, UB, H, UH, W, UW] in {
  defvar letters = !tolower(!cast<string>(kind));
  defm : Packed<[!cast<Instruction>("A2_vmin" # letters)],  kind, (smin $s, $t)>;
  defm : Packed<[!cast<Instruction>("A2_vmax" # letters)],  kind, (smax $s, $t)>;
  defm : Packed<RowsNamed<"M[26]_vabsdiff" # letters>.all, kind, (Absolute (sub $t, $s))>;
}

defm : Lanewise<[A2_vabsh, A2_vabshsat], H,  (Absolute (H $Rss, $i))>;
defm : Lanewise<[A2_vabsw, A2_vabswsat], W,  (Absolute (W $Rss, $i))>;
defm : Lanewise<[A5_vaddhubs],           UB, (add (H $Rss, $i), (H $Rtt, $i))>;

// Complex numbers, whose real part is the even lane

def NegatedIf : Function<(ops $holds, $a), [(cond $holds, (Negate $a), $a)]>;

// Each lane of Rss plus or minus the other part's lane of Rtt.
multiclass Crossed<list<Instruction> rows, LaneKind kind> {
  foreach row = rows in {
    defvar subtracts = !if(!match(row.AsmString, "addsub"), (IsOdd $i), (not (IsOdd $i)));
    defvar sum = (add (kind $Rss, $i), (NegatedIf subtracts, (kind $Rtt, (xor $i, 1))));
    def : ByLane<row, kind, !if(!match(row.AsmString, ">>1"), Halved<row, sum>.value, sum)>;
  }
}
defm : Crossed<[S4_vxaddsubh, S4_vxsubaddh, S4_vxaddsubhr, S4_vxsubaddhr], H>;
defm : Crossed<[S4_vxaddsubw, S4_vxsubaddw], W>;

// One part of a number that is multiplied by 1, -i, i or -1. `other` is the number's other part.
def Turned : Function<(ops $own, $other, i1:$isImaginary, i2:$turn), [
  (cond (seteq $turn, 0), $own,
        (seteq $turn, 3), (Negate $own),
        (NegatedIf (seteq (seteq $turn, 1), $isImaginary), $other))]>;

defm : Lanewise<[A2_vconj],  H, (NegatedIf (IsOdd $i), (H $Rss, $i))>;
defm : Lanewise<[S2_vcnegh], H, (Saturate (NegatedIf (element $Rt, $i), (H $Rss, $i)), H.Least, H.Most)>;
defm : Lanewise<[S2_vcrotate], H,
  (Saturate (Turned (H $Rss, $i), (H $Rss, (xor $i, 1)), (IsOdd $i), (element $Rt, (srl $i, 1))), H.Least, H.Most)>;
defm : Lanewise<[S4_vrcrotate, S4_vrcrotate_acc], W, SumOf<4,
  (Turned (B $Rss, (add (Even $k), $i)), (B $Rss, (sub (Odd $k), $i)), (IsOdd $i),
          (element $Rt, (add (mul $imm, 4), $k)))>.value>;

// Reductions

defm : Lanewise<[M2_vraddh],                  W, SumOf<4, (add (H $Rss, $j), (H $Rtt, $j))>.value>;
defm : Lanewise<[M2_vradduh],                 W, SumOf<4, (add (UH $Rss, $j), (UH $Rtt, $j))>.value>;
defm : Lanewise<[A2_vraddub, A2_vraddub_acc], W, SumOf<4, (add (UB $Rss, $j), (UB $Rtt, $j))>.value>;
defm : Lanewise<[A2_vrsadub, A2_vrsadub_acc], W, SumOf<4, (Absolute (sub (UB $Rss, $j), (UB $Rtt, $j)))>.value>;
defm : Lanewise<[S2_vrcnegh],                 D, SumOf<4, (NegatedIf (element $Rt, $j), (H $Rss, $j))>.value>;

// The low word of Rxx is the best value so far, and the high word its address.
foreach kind = [H, UH, W, UW] in foreach name = ["min", "max"] in
  def : Semantics<[!cast<Instruction>("A4_vr" # name # !tolower(!cast<string>(kind)))], [
    (var $best, (kind $Rxx, 0)),
    (each $i, !div(64, kind.Size),
      (when !if(!eq(name, "min"), (setlt (kind $Rss, $i), $best), (setgt (kind $Rss, $i), $best)),
        (set $best, (kind $Rss, $i)),
        (set (element $Rxx, 1), (or $Ru, (mul $i, !div(kind.Size, 8)))))),
    (set (element $Rxx, 0), (i32 (trunc $best)))]>;

// Comparisons. A predicate has a bit for each byte of a lane.

class LaneBits<Instruction row, LaneKind kind, dag condition> {
  dag value = (do (var i8:$bits, 0),
                  (each $i, !div(64, kind.Size),
                    (set (Integer<!div(kind.Size, 8)> (element $bits, $i)), (sext WithSources<row, kind, condition>.value))),
                  $bits);
}
multiclass TestsLanes<list<Instruction> rows, LaneKind kind, dag condition> {
  foreach row = rows in defm : Gives<[row], LaneBits<row, kind, condition>.value>;
}
defm : TestsLanes<[A2_vcmpbeq, A4_vcmpbeqi],   UB, (seteq $s, $t)>;
defm : TestsLanes<[A2_vcmpheq, A4_vcmpheqi],   H,  (seteq $s, $t)>;
defm : TestsLanes<[A2_vcmpweq, A4_vcmpweqi],   W,  (seteq $s, $t)>;
defm : TestsLanes<[A4_vcmpbgt, A4_vcmpbgti],   B,  (setgt $s, $t)>;
defm : TestsLanes<[A2_vcmphgt, A4_vcmphgti],   H,  (setgt $s, $t)>;
defm : TestsLanes<[A2_vcmpwgt, A4_vcmpwgti],   W,  (setgt $s, $t)>;
defm : TestsLanes<[A2_vcmpbgtu, A4_vcmpbgtui], UB, (setgt $s, $t)>;
defm : TestsLanes<[A2_vcmphgtu, A4_vcmphgtui], UH, (setgt $s, $t)>;
defm : TestsLanes<[A2_vcmpwgtu, A4_vcmpwgtui], UW, (setgt $s, $t)>;
defm : Tests<[A4_vcmpbeq_any, A6_vcmpbeq_notany], (setne LaneBits<A2_vcmpbeq, UB, (seteq $s, $t)>.value, 0)>;

def : Semantics<[A6_vminub_RdP], [
  (each $i, 8, (set (element $Rdd, $i), (umin (i8 (element $Rss, $i)), (element $Rtt, $i)))),
  (SetPredicate $Pe, LaneBits<A6_vminub_RdP, UB, (setgt $t, $s)>.value)]>;

// Viterbi's add, compare and select.
def : Semantics<[A5_ACS], [
  (each $i, 4,
    (var $greater, WithSources<A5_ACS, H, (smax (add (H $Rxx, $i), $t), (sub $s, $t))>.value),
    (set (element $Rxx, $i), (i16 (trunc (Saturate $greater, H.Least, H.Most))))),
  (SetPredicate $Pe, LaneBits<A5_ACS, H, (setgt (add (H $Rxx, $i), $t), (sub $s, $t))>.value)]>;

// Permutations

defm : Lanewise<[A2_swiz],                   B, (B $Rs, (sub 3, $i))>;
defm : Lanewise<[S2_vsplatrb, S6_vsplatrbp], B, (B $Rs, 0)>;
defm : Lanewise<[S2_vsplatrh],               H, (H $Rs, 0)>;
defm : Lanewise<[S2_vsxtbh],                 H, (B $Rs, $i)>;
defm : Lanewise<[S2_vzxtbh],                 H, (UB $Rs, $i)>;
defm : Lanewise<[S2_vsxthw],                 W, (H $Rs, $i)>;
defm : Lanewise<[S2_vzxthw],                 W, (UH $Rs, $i)>;
defm : Lanewise<[S2_vtrunehb],               B, (B $Rss, (Even $i))>;
defm : Lanewise<[S2_vtrunohb],               B, (B $Rss, (Odd $i))>;
defm : Lanewise<[S6_vtrunehb_ppp],           B, (cond (setult $i, 4), (B $Rtt, (Even $i)), (B $Rss, (Even (sub $i, 4))))>;
defm : Lanewise<[S6_vtrunohb_ppp],           B, (cond (setult $i, 4), (B $Rtt, (Odd $i)), (B $Rss, (Odd (sub $i, 4))))>;
defm : Lanewise<[S2_vtrunewh],               H, (cond (setult $i, 2), (H $Rtt, (Even $i)), (H $Rss, (Even (sub $i, 2))))>;
defm : Lanewise<[S2_vtrunowh],               H, (cond (setult $i, 2), (H $Rtt, (Odd $i)), (H $Rss, (Odd (sub $i, 2))))>;
defm : Lanewise<[S2_shuffeb],                B, (cond (IsOdd $i), (B $Rss, (sub $i, 1)), (B $Rtt, $i))>;
defm : Lanewise<[S2_shuffeh],                H, (cond (IsOdd $i), (H $Rss, (sub $i, 1)), (H $Rtt, $i))>;
defm : Lanewise<[S2_shuffob],                B, (cond (IsOdd $i), (B $Rtt, $i), (B $Rss, (add $i, 1)))>;
defm : Lanewise<[S2_shuffoh],                H, (cond (IsOdd $i), (H $Rtt, $i), (H $Rss, (add $i, 1)))>;
defm : Lanewise<[S2_packhl, dep_S2_packhl],  H, (cond (IsOdd $i), (H $Rs, (srl $i, 1)), (H $Rt, (srl $i, 1)))>;
defm : Lanewise<[C2_vmux],                   B, (select (element $Pu, $i), (B $Rss, $i), (B $Rtt, $i))>;
defm : Lanewise<[C2_mask],                   B, (Negate (BIT $Pt, $i))>;
defm : Gives<[C2_vitpack], (zext (or (and i8:$Ps, 0x55), (and $Pt, 0xaa)))>;

def ByteShift : Function<(ops), [(i64 (shl (cond (has $Pu), (zext (Integer<3> $Pu)), $imm), 3))]>;
defm : Gives<[S2_valignib, S2_valignrb],   (or (srl Rss, (ByteShift)), (shl (shl Rtt, 1), (sub 63, (ByteShift))))>;
defm : Gives<[S2_vspliceib, S2_vsplicerb], (or (and Rss, (LowBits (ByteShift))), (shl Rtt, (ByteShift)))>;

// Each lane saturates to half its size, and the results are packed or stay where they were.
multiclass SaturatesTo<string letters, LaneKind wide, LaneKind narrow> {
  defm : Lanewise<[!cast<Instruction>("S2_vsat" # letters)], narrow, (wide $Rss, $i)>;
  defm : Lanewise<[!cast<Instruction>("S2_vsat" # letters # "_nopack")], wide,
                  (Saturate (wide $Rss, $i), narrow.Least, narrow.Most)>;
  defm : Lanewise<RowsNamed<"S2_svsat" # letters>.all, narrow, (cond (setult $i, 2), (wide $Rs, $i), 0)>;
}
defm : SaturatesTo<"hb", H, B>;
defm : SaturatesTo<"hub", H, UB>;
defm : SaturatesTo<"wh", W, H>;
defm : SaturatesTo<"wuh", W, UH>;
