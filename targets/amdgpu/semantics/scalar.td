// Scalar integer instructions. Those on floats are with the vector ones.

defvar SccIfAny = [(set Scc, (setne $d, 0))];
class SccIf<dag condition> { list<dag> Sets = [(set Scc, condition)]; }

// Arithmetic.
def add_overflows : Function<(ops $a, $b, $d), [(setlt (and (xor $a, $d), (xor $b, $d)), 0)]>;
def : Op2<"S_ADD_U32",  i32, (add $a, $b), SccIf<(setult $d, $a)>.Sets>;
def : Op2<"S_SUB_U32",  i32, (sub $a, $b), SccIf<(setult $a, $b)>.Sets>;
def : Op2<"S_ADD_I32",  i32, (add $a, $b), SccIf<(add_overflows $a, $b, $d)>.Sets>;
def : Op2<"S_SUB_I32",  i32, (sub $a, $b), SccIf<(add_overflows $a, (not $b), $d)>.Sets>;
def : Op2<"S_ADDC_U32", i32, (add (add $a, $b), SCC), SccIf<(select Scc, (setule $d, $a), (setult $d, $a))>.Sets>;
def : Op2<"S_SUBB_U32", i32, (sub (sub $a, $b), SCC), SccIf<(select Scc, (setule $a, $b), (setult $a, $b))>.Sets>;
defvar MaxTakesFirst = (or (on GFX942), (on GFX11));  // Of two equal numbers.
def : Op2<"S_MIN_I32",  i32, (smin $a, $b), SccIf<(setlt $a, $b)>.Sets>;
def : Op2<"S_MIN_U32",  i32, (umin $a, $b), SccIf<(setult $a, $b)>.Sets>;
def : Op2<"S_MAX_I32",  i32, (smax $a, $b), SccIf<(cond MaxTakesFirst, (setge $a, $b), (setgt $a, $b))>.Sets>;
def : Op2<"S_MAX_U32",  i32, (umax $a, $b), SccIf<(cond MaxTakesFirst, (setuge $a, $b), (setugt $a, $b))>.Sets>;
def : Op1<"S_ABS_I32",     i32, (smax $a, (sub 0, $a)), SccIfAny>;
def : Op2<"S_ABSDIFF_I32", i32, (smax (sub $a, $b), (sub $b, $a)), SccIfAny>;
def : Op2<"S_MUL_I32",     i32, (mul $a, $b)>;
def : Op2<"S_MUL_HI_U32",  i32, (mulhu $a, $b)>;
def : Op2<"S_MUL_HI_I32",  i32, (mulhs $a, $b)>;
def : Op2<"S_ADD_U64",     i64, (add $a, $b)>;
def : Op2<"S_SUB_U64",     i64, (sub $a, $b)>;
def : Op2<"S_MUL_U64",     i64, (mul $a, $b)>;
foreach n = 1...4 in
  def : Op2<"S_LSHL" # n # "_ADD_U32", i32, (add (shl $a, n), $b),
            SccIf<(setugt (add (shl (zx $a), n), (zx $b)), 0xffffffff)>.Sets>;
def : Op1<"S_SEXT_I32_I8",  i32, (sext (i8 (trunc $a)))>;
def : Op1<"S_SEXT_I32_I16", i32, (sext (i16 (trunc $a)))>;

// With a 16-bit immediate.
def : Acts<"S_MOVK_I32",  [(set i32:$sdst, SignedK)]>;
def : Acts<"S_CMOVK_I32", [(when Scc, (set i32:$sdst, SignedK))]>;
def : Acts<"S_MULK_I32",  [(set i32:$sdst, (mul $sdst, SignedK))]>;
def : Op<"S_ADDK_I32", i32, [], (add $sdst, SignedK), SccIf<(add_overflows i32:$sdst, SignedK, $d)>.Sets>;

// Moves, logic and shifts, in both sizes.
defvar BitLogic = [NamedValue<"AND", (and $a, $b)>, NamedValue<"NAND", (not (and $a, $b))>,
                   NamedValue<"OR",  (or $a, $b)>,  NamedValue<"NOR",  (not (or $a, $b))>,
                   NamedValue<"XOR", (xor $a, $b)>, NamedValue<"XNOR", (not (xor $a, $b))>,
                   NamedValue<"ANDN2", (and $a, (not $b))>, NamedValue<"ORN2", (or $a, (not $b))>];
defvar MaskLogic = BitLogic # [NamedValue<"ANDN1", (and (not $a), $b)>, NamedValue<"ORN1", (or (not $a), $b)>];
// The lowest of each four bits says whether any of them is set.
def any_in_fours : Function<(ops $x), [
  (var $pairs, (or $x, (srl $x, 1))), (and (or $pairs, (srl $pairs, 2)), (trunc (i64 0x1111111111111111)))]>;
defvar FieldSize = (and (srl $b, 16), 127);

foreach t = [i32, i64] in {
  defvar n = !substr(t.TypeName, 1);
  defvar mask = !if(!eq(t, i32), (i32 EXEC_LO), (i64 EXEC));
  defvar signed = !if(!eq(t, i32), (same $a), (signed_source0 $src0));

  def : Op1<"S_MOV_B" # n,     t, (same $a)>;
  def : Op1<"S_CMOV_B" # n,    t, (select Scc, $a, $sdst)>;
  def : Op2<"S_CSELECT_B" # n, t, (select Scc, $a, $b)>;
  def : Op1<"S_NOT_B" # n,     t, (not $a), SccIfAny>;
  def : Op1<"S_BREV_B" # n,    t, (bitreverse $a)>;
  foreach op = BitLogic in def : Op2<"S_" # op.Name # "_B" # n, t, op.Value, SccIfAny>;
  foreach op = MaskLogic in
    def : Acts<"S_" # op.Name # "_SAVEEXEC_B" # n, [
      (var t:$a, $src0), (var $b, mask), (var $d, op.Value), (set t:$sdst, $b), (set mask, $d)] # SccIfAny>;
  def : Op1<"S_ANDN1_WREXEC_B" # n, t, (and (not $a), mask), [(set mask, $d)] # SccIfAny>;
  def : Op1<"S_ANDN2_WREXEC_B" # n, t, (and $a, (not mask)), [(set mask, $d)] # SccIfAny>;

  def : Op<"S_LSHL_B" # n, t, [t, i32], (shift_left $a, $b), SccIfAny>;
  def : Op<"S_LSHR_B" # n, t, [t, i32], (shift_right $a, $b), SccIfAny>;
  def : Op<"S_ASHR_I" # n, t, [t, i32], (shift_signed signed, $b), SccIfAny>;
  def : Op<"S_BFE_U" # n,  t, [t, i32], (low_bits (shift_right $a, $b), FieldSize), SccIfAny>;
  def : Op<"S_BFE_I" # n,  t, [t, i32], (low_bits_signed (shift_signed signed, $b), FieldSize), SccIfAny>;
  def : Op<"S_BFM_B" # n,  t, [i32, i32], (shift_left (sub (shift_left (t 1), $a), 1), $b)>;
  def : Op<"S_BITSET0_B" # n, t, [i32], (and $sdst, (not (shift_left (t 1), $a)))>;
  def : Op<"S_BITSET1_B" # n, t, [i32], (or $sdst, (shift_left (t 1), $a))>;

  def : Op<"S_BCNT0_I32_B" # n, i32, [t], (trunc (ctpop (not $a))), SccIfAny>;
  def : Op<"S_BCNT1_I32_B" # n, i32, [t], (trunc (ctpop $a)), SccIfAny>;
  def : Op<"S_FF0_I32_B" # n,   i32, [t], (first_one (not $a))>;
  def : Op<"S_FF1_I32_B" # n,   i32, [t], (first_one $a)>;
  def : Op<"S_FLBIT_I32_B" # n, i32, [t], (leading_zeros $a)>;
  def : Op<!if(!eq(t, i32), "S_FLBIT_I32", "S_FLBIT_I32_I64"), i32, [t], (leading_signs signed)>;
  def : Op1<"S_WQM_B" # n, t, (mul (any_in_fours $a), 15), SccIfAny>;
  def : Op1<"S_QUADMASK_B" # n, t, (do
    (var $any, (any_in_fours $a)), (var t:$mask, 0),
    (each $i, (srl (size_of $a), 2), (set (element $mask, $i), (bit_at $any, (mul $i, 4)))), (same $mask)), SccIfAny>;
  foreach value = 0...1 in
    def : Acts<"S_BITCMP" # value # "_B" # n, [(set Scc, (seteq (bit_at t:$src0, (wrapped t:$src0, i32:$src1)), value))]>;
}

def : Op2<"S_PACK_LL_B32_B16", i32, (or (and $a, 0xffff), (shl $b, 16))>;
def : Op2<"S_PACK_LH_B32_B16", i32, (or (and $a, 0xffff), (and $b, 0xffff0000))>;
def : Op2<"S_PACK_HL_B32_B16", i32, (or (srl $a, 16), (shl $b, 16))>;
def : Op2<"S_PACK_HH_B32_B16", i32, (or (srl $a, 16), (and $b, 0xffff0000))>;
def : Op<"S_BITREPLICATE_B64_B32", i64, [i32], (do
  (var i64:$both, 0), (each $i, 32, (set (i2 (element $both, $i)), (sext (bit_at $a, $i)))), (same $both))>;

// m0 is added to a register's number.
def after_m0 : Function<(ops $x), [(i32 (add (register_index $x), M0Value))]>;
def after_m0_field : Function<(ops $x, i32:$offset), [(i32 (add (register_index $x), (and (srl M0Value, $offset), 1023)))]>;
def : Acts<"S_MOVRELS_B32",    [(set i32:$sdst, (Sgprs (after_m0 $src0)))]>;
def : Acts<"S_MOVRELS_B64",    [(set i64:$sdst, (Sgprs (srl (after_m0 $src0), 1)))]>;
def : Acts<"S_MOVRELD_B32",    [(set (Sgprs (after_m0 $sdst)), i32:$src0)]>;
def : Acts<"S_MOVRELD_B64",    [(set (Sgprs (srl (after_m0 $sdst), 1)), i64:$src0)]>;
def : Acts<"S_MOVRELSD_2_B32", [(set (Sgprs (after_m0_field $sdst, 16)), (i32 (Sgprs (after_m0_field $src0, 0))))]>;
