// Shifts, bit fields, rounding and saturation.

// The amount of a shift: a number, or the low seven bits of Rt with their sign.
def Amount : Function<(ops), [(i64 (cond (has $Rt), (sext (Integer<7> $Rt)), $imm))]>;

// A shift by itself, and with each way to accumulate.
class ShiftRows<string name> : RowsNamed<name # "(_acc|_nac|_and|_or|_xor|_xacc)?">;

defm : Gives<ShiftRows<"S2_asl_i_r">.all, (shl $Rs, $imm)>;
defm : Gives<ShiftRows<"S2_asr_i_r">.all, (sra $Rs, $imm)>;
defm : Gives<ShiftRows<"S2_lsr_i_r">.all, (srl $Rs, $imm)>;
defm : Gives<ShiftRows<"S6_rol_i_r">.all, (rotl $Rs, i32:$imm)>;
defm : Gives<ShiftRows<"S2_asl_i_p">.all, (shl Rss, $imm)>;
defm : Gives<ShiftRows<"S2_asr_i_p">.all, (sra Rss, $imm)>;
defm : Gives<ShiftRows<"S2_lsr_i_p">.all, (srl Rss, $imm)>;
defm : Gives<ShiftRows<"S6_rol_i_p">.all, (rotl Rss, i64:$imm)>;

multiclass ShiftsBothWays<string name, Function shift, LaneKind half, LaneKind word> {
  defm : Gives<ShiftRows<"S2_" # name # "_r_r">.all, (trunc (shift (word $Rs, 0), (Amount)))>;
  defm : Gives<ShiftRows<"S2_" # name # "_r_p">.all, (shift Rss, (Amount))>;
  defm : Lanewise<RowsNamed<"S2_" # name # "_[ir]_vh">.all, half, (shift (half $Rss, $i), (Amount))>;
  defm : Lanewise<RowsNamed<"S2_" # name # "_[ir]_vw">.all, word, (shift (word $Rss, $i), (Amount))>;
}
defm : ShiftsBothWays<"asl", Asl, H, W>;
defm : ShiftsBothWays<"asr", Asr, H, W>;
defm : ShiftsBothWays<"lsl", Lsl, UH, UW>;
defm : ShiftsBothWays<"lsr", Lsr, UH, UW>;

defm : Gives<[S4_lsli],        (trunc (Lsl (zext i32:$imm), (Amount)))>;
defm : Gives<[S2_addasl_rrri], (add $Rt, (shl $Rs, $imm))>;

foreach name = ["asl", "lsr"] in {
  defvar shifted = !if(!eq(name, "asl"), (shl $Rx, $imm2), (srl $Rx, $imm2));
  defm : Gives<[!cast<Instruction>("S4_addi_" # name # "_ri")], (add $imm, shifted)>;
  defm : Gives<[!cast<Instruction>("S4_subi_" # name # "_ri")], (sub $imm, shifted)>;
  defm : Gives<[!cast<Instruction>("S4_andi_" # name # "_ri")], (and $imm, shifted)>;
  defm : Gives<[!cast<Instruction>("S4_ori_" # name # "_ri")],  (or $imm, shifted)>;
}

// Any word but 0 saturates once it has moved 32 places to the left.
defm : Lanewise<[S2_asl_i_r_sat, S2_asl_r_r_sat],       W,  (Asl (W $Rs, 0), (smin (Amount), 32))>;
defm : Lanewise<[S2_asr_r_r_sat],                       W,  (Asr (W $Rs, 0), (smax (Amount), -32))>;
defm : Lanewise<[S2_asr_i_svw_trun, S2_asr_r_svw_trun], H,  (Asr (W $Rss, $i), (Amount))>;
defm : Lanewise<[S5_asrhub_sat],                        UB, (sra (H $Rss, $i), $imm)>;

// Round and saturate

def ShiftAndHalve : Function<(ops i64:$a), [(var $shifted, (sra $a, $imm)), (sub $shifted, (sra $shifted, 1))]>;
defm : Lanewise<[S2_asr_i_r_rnd],    W,  (ShiftAndHalve (W $Rs, 0))>;
defm : Lanewise<[S2_asr_i_p_rnd],    D,  (ShiftAndHalve Rss)>;
defm : Lanewise<[S5_vasrhrnd],       H,  (ShiftAndHalve (H $Rss, $i))>;
defm : Lanewise<[S5_asrhub_rnd_sat], UB, (Saturate (ShiftAndHalve (H $Rss, $i)), UB.Least, UB.Most)>;

def Places : Function<(ops i32:$most), [(i64 (zext (and (Second), $most)))]>;
defm : Lanewise<[A4_round_ri_sat, A4_round_rr_sat],  W,
                (sra (Saturate (add (W $Rs, 0), (srl (shl 1, (Places 31)), 1)), W.Least, W.Most), (Places 31))>;
defm : Lanewise<[A4_round_ri, A4_round_rr],          W, (RoundUp (W $Rs, 0), (Places 31))>;
defm : Lanewise<[A4_cround_ri, A4_cround_rr],        W, (RoundToEven (W $Rs, 0), (Places 31))>;
defm : Lanewise<[A7_croundd_ri, A7_croundd_rr],      D, (RoundToEven Rss, (Places 63))>;
defm : Lanewise<[A2_roundsat],                       W, (add (W $Rss, 1), (BIT $Rss, 31))>;
defm : Lanewise<[S2_vrndpackwh, S2_vrndpackwhs],     H, (RoundUp (W $Rss, $i), 16)>;
defm : Lanewise<[A2_sat],                            W, Rss>;

foreach kind = [B, UB, H, UH] in
  defm : Gives<[!cast<Instruction>("A2_sat" # !tolower(!cast<string>(kind)))],
               (trunc (Saturate (W $Rs, 0), kind.Least, kind.Most))>;

def Clip : Function<(ops $a), [(sclamp $a, (not (LowBits $imm)), (LowBits $imm))]>;
defm : Lanewise<[A7_clip],  W, (Clip (W $Rs, 0))>;
defm : Lanewise<[A7_vclip], W, (Clip (W $Rss, $i))>;

// Single bits

def ChosenBit : Function<(ops), [(i32 (trunc (Lsl 1, (Amount))))]>;
defm : Gives<[S2_setbit_i, S2_setbit_r],       (or $Rs, (ChosenBit))>;
defm : Gives<[S2_clrbit_i, S2_clrbit_r],       (and $Rs, (not (ChosenBit)))>;
defm : Gives<[S2_togglebit_i, S2_togglebit_r], (xor $Rs, (ChosenBit))>;

defm : Tests<[S2_tstbit_i, S2_tstbit_r, S4_ntstbit_i, S4_ntstbit_r], (setne (and $Rs, (ChosenBit)), 0)>;
defm : Tests<[C2_bitsclr, C2_bitsclri, C4_nbitsclr, C4_nbitsclri],   (seteq (and $Rs, (Second)), 0)>;
defm : Tests<[C2_bitsset, C4_nbitsset],                              (seteq (and $Rs, $Rt), $Rt)>;

// Counts and reorderings

def NormalizingShift : Function<(ops $a), [(cond (seteq $a, 0), 0, (sub (LeadingBits $a), 1))]>;

defm : Gives<[S2_cl0],       (ctlz $Rs)>;
defm : Gives<[S2_cl1],       (ctlz (not $Rs))>;
defm : Gives<[S2_ct0],       (cttz $Rs)>;
defm : Gives<[S2_ct1],       (cttz (not $Rs))>;
defm : Gives<[S2_clb],       (LeadingBits $Rs)>;
defm : Gives<[S4_clbaddi],   (add (LeadingBits $Rs), $imm)>;
defm : Gives<[S2_clbnorm],   (NormalizingShift $Rs)>;
defm : Gives<[S4_parity],    (and (ctpop (and $Rs, $Rt)), 1)>;
defm : Gives<[S2_brev],      (bitreverse $Rs)>;
defm : Gives<[S2_cl0p],      (trunc (ctlz Rss))>;
defm : Gives<[S2_cl1p],      (trunc (ctlz (not Rss)))>;
defm : Gives<[S2_ct0p],      (trunc (cttz Rss))>;
defm : Gives<[S2_ct1p],      (trunc (cttz (not Rss)))>;
defm : Gives<[S2_clbp],      (trunc (LeadingBits Rss))>;
defm : Gives<[S4_clbpaddi],  (add (trunc (LeadingBits Rss)), $imm)>;
defm : Gives<[S4_clbpnorm],  (trunc (i64 (NormalizingShift Rss)))>;
defm : Gives<[S5_popcountp], (trunc (ctpop Rss))>;
defm : Gives<[S2_parityp],   (and (trunc (ctpop (and Rss, Rtt))), 1)>;
defm : Gives<[S2_brevp],     (bitreverse Rss)>;
defm : Gives<[S2_lfsp],      (or (srl Rss, 1), (shl (ctpop (and Rss, Rtt)), 63))>;

defm : Lanewise<[S2_interleave],   BIT, (BIT $Rss, (or (srl $i, 1), (shl (and $i, 1), 5)))>;
defm : Lanewise<[S2_deinterleave], BIT, (BIT $Rss, (or (shl (and $i, 31), 1), (srl $i, 5)))>;

// Fields. The width and the offset are two numbers, or the halves of Rtt.

def FieldWidth  : Function<(ops), [(i64 (cond (has $Rtt), (and (W $Rtt, 1), 63), $imm))]>;
def FieldOffset : Function<(ops), [(i64 (cond (has $Rtt), (sext (Integer<7> $Rtt)), $imm2))]>;

def UnsignedField : Function<(ops $a), [(and (Lsr $a, (FieldOffset)), (LowBits (FieldWidth)))]>;
def SignedField : Function<(ops $a), [
  (var $sign, (i64 (srl (shl 1, (FieldWidth)), 1))),
  (sub (xor (UnsignedField $a), $sign), $sign)]>;
def Inserted : Function<(ops i64:$into, i64:$field, i64:$offset), [
  (var $mask, (shl (LowBits (FieldWidth)), $offset)),
  (cond (setlt $offset, 0), 0, (or (and $into, (not $mask)), (and (shl $field, $offset), $mask)))]>;

defm : Gives<[S2_extractu, S2_extractu_rp],   (trunc (UnsignedField (UW $Rs, 0)))>;
defm : Gives<[S4_extract, S4_extract_rp],     (trunc (SignedField (UW $Rs, 0)))>;
defm : Gives<[S2_insert, S2_insert_rp],       (trunc (Inserted (UW $Rx, 0), (UW $Rs, 0), (FieldOffset)))>;
defm : Gives<[S2_extractup, S2_extractup_rp], (UnsignedField Rss)>;
defm : Gives<[S4_extractp, S4_extractp_rp],   (SignedField Rss)>;
defm : Gives<[S2_insertp, S2_insertp_rp],     (Inserted $Rxx, Rss, (FieldOffset))>;
defm : Gives<[S2_mask],                       (trunc (shl (LowBits $imm), $imm2))>;

defm : Gives<[A4_bitsplit, A4_bitspliti],
             (or (shl (srl (UW $Rs, 0), (Places 31)), 32), (and (UW $Rs, 0), (LowBits (Places 31))))>;

defvar TableIndexes = [S2_tableidxb, S2_tableidxh, S2_tableidxw, S2_tableidxd];
foreach scale = 0...3 in
  defm : Gives<[TableIndexes[scale]], (trunc (Inserted (UW $Rx, 0), (Lsr (UW $Rs, 0), (add $imm2, scale)), scale))>;
