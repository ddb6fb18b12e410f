// Vector moves and integer instructions.

// Moves. After s_set_gpr_idx_on, bits of m0 say which operands its low byte is added to.
def is_indexed : Function<(ops $bit), [
  (and (and (not (on GFX10)), (is_variant "_e32")), (and (mode_bit IndexesVgprs), (bit_at (i32 M0Value), $bit)))]>;
def indexed : Function<(ops $x), [(i32 (add (register_index $x), (and M0Value, 255)))]>;
def : Acts<"V_MOV_B32", [
  (var i32:$a, (cond (and (is $src0, "v"), (is_indexed 12)), (Vgprs (indexed $src0)), $src0)),
  (cond (is_indexed 15), (set (Vgprs (indexed $vdst)), $a), (set $vdst, $a))]>;
def : Op1<"V_MOV_B16", i16, (same $a)>;
def : Op1<"V_MOV_B64", i64, (same $a)>;
foreach name = ["READ", "WRITE", "MOV"] in def : Op1<"V_ACCVGPR_" # name # "_B32", i32, (same $a)>;
def : Acts<"V_SWAP_B32", [(set i32:$vdst, $src0), (set i32:$src0, $vdst)]>;
def : Acts<"V_SWAP_B16", [(var i16:$a, $src0), (var i16:$b, (element $vdst, (has $vdst, "high"))), (set $vdst, $a),
                            (set (element $src0, (has $src0, "high")), $b)]>;
def : Op<"V_CNDMASK_B32", i32, [i32, i32, i1], (select $c, $b, $a)>;
def : Op<"V_CNDMASK_B16", i16, [i16, i16, i1], (select $c, $b, $a)>;

def only_plain : Function<(ops), [(when (not (or (is_variant "_e32"), (is_variant "_e64"))),
                                        (trap "this has no semantics with DPP or SDWA"))]>;
def : Acts<"V_MOVRELS_B32", [(only_plain), (set i32:$vdst, (Vgprs (after_m0 $src0)))]>;
def : Acts<"V_MOVRELD_B32", [(only_plain), (set (Vgprs (after_m0 $vdst)), i32:$src0)]>;
def : Acts<"V_MOVRELSD_B32", [(only_plain), (set (Vgprs (after_m0 $vdst)), (i32 (Vgprs (after_m0 $src0))))]>;
defvar RelativeSource = (i32 (Vgprs (after_m0_field $src0, 0)));
defvar RelativeResult = (i32 (Vgprs (after_m0_field $vdst, 16)));
def : Acts<"V_MOVRELSD_2_B32", [(only_plain), (set RelativeResult, RelativeSource)]>;
def : Acts<"V_SWAPREL_B32",    [(set RelativeResult, RelativeSource), (set RelativeSource, RelativeResult)]>;

// With `clamp`, a result that does not fit becomes the nearest that does.
class Saturated<ValueType t, bit isSigned, dag exact> {
  defvar size = !if(!eq(t, i16), 16, 32);
  defvar least = !if(isSigned, !sub(0, !shl(1, !sub(size, 1))), 0);
  dag Value = (t (trunc (cond (is_on $clamp), (sclamp exact, least, !add(least, !shl(1, size), -1)), exact)));
}
class UnsignedOp<string name, ValueType t, list<ValueType> sources, dag exact>
    : Op<name, t, sources, Saturated<t, false, exact>.Value>;
class SignedOp<string name, ValueType t, list<ValueType> sources, dag exact>
    : Op<name, t, sources, Saturated<t, true, exact>.Value>;

def zx24 : Function<(ops i32:$x), [(zx (and $x, 0xffffff))]>;
def sx24 : Function<(ops i32:$x), [(sx (sra (shl $x, 8), 8))]>;

def : UnsignedOp<"V_ADD_NC_U32",     i32, [i32, i32],      (add (zx $a), (zx $b))>;
def : UnsignedOp<"V_SUB_NC_U32",     i32, [i32, i32],      (sub (zx $a), (zx $b))>;
def : UnsignedOp<"V_SUBREV_NC_U32",  i32, [i32, i32],      (sub (zx $b), (zx $a))>;
def : UnsignedOp<"V_ADD_U16",        i16, [i16, i16],      (add (zx $a), (zx $b))>;
def : UnsignedOp<"V_SUB_U16",        i16, [i16, i16],      (sub (zx $a), (zx $b))>;
def : UnsignedOp<"V_SUBREV_U16",     i16, [i16, i16],      (sub (zx $b), (zx $a))>;
def : UnsignedOp<"V_MUL_U32_U24",    i32, [i32, i32],      (mul (zx24 $a), (zx24 $b))>;
def : UnsignedOp<"V_MAD_U32_U24",    i32, [i32, i32, i32], (add (mul (zx24 $a), (zx24 $b)), (zx $c))>;
def : UnsignedOp<"V_MAD_U16",        i16, [i16, i16, i16], (add (mul (zx $a), (zx $b)), (zx $c))>;
def : UnsignedOp<"V_MAD_LEGACY_U16", i16, [i16, i16, i16], (add (mul (zx $a), (zx $b)), (zx $c))>;
def : UnsignedOp<"V_MAD_U32_U16",    i32, [i16, i16, i32], (add (mul (zx $a), (zx $b)), (zx $c))>;
def : SignedOp<"V_ADD_NC_I32",       i32, [i32, i32],      (add (sx $a), (sx $b))>;
def : SignedOp<"V_SUB_NC_I32",       i32, [i32, i32],      (sub (sx $a), (sx $b))>;
def : SignedOp<"V_ADD_I16",          i16, [i16, i16],      (add (sx $a), (sx $b))>;
def : SignedOp<"V_SUB_I16",          i16, [i16, i16],      (sub (sx $a), (sx $b))>;
def : SignedOp<"V_MUL_I32_I24",      i32, [i32, i32],      (mul (sx24 $a), (sx24 $b))>;
def : SignedOp<"V_MAD_I32_I24",      i32, [i32, i32, i32], (add (mul (sx24 $a), (sx24 $b)), (sx $c))>;
def : SignedOp<"V_MAD_I16",          i16, [i16, i16, i16], (add (mul (sx $a), (sx $b)), (sx $c))>;
def : SignedOp<"V_MAD_LEGACY_I16",   i16, [i16, i16, i16], (add (mul (sx $a), (sx $b)), (sx $c))>;
def : SignedOp<"V_MAD_I32_I16",      i32, [i16, i16, i32], (add (mul (sx $a), (sx $b)), (sx $c))>;

// With a carry or a borrow.
class CarryOp<string name, list<ValueType> sources, dag exact>
    : Op<name, i32, sources, Saturated<i32, false, exact>.Value, [(set i1:$sdst, (bit_at exact, 32))]>;
def : CarryOp<"V_ADD_CO_U32",    [i32, i32],     (add (zx $a), (zx $b))>;
def : CarryOp<"V_SUB_CO_U32",    [i32, i32],     (sub (zx $a), (zx $b))>;
def : CarryOp<"V_SUBREV_CO_U32", [i32, i32],     (sub (zx $b), (zx $a))>;
def : CarryOp<"V_ADDC_U32",      [i32, i32, i1], (add (add (zx $a), (zx $b)), (zx $c))>;
def : CarryOp<"V_SUBB_U32",      [i32, i32, i1], (sub (sub (zx $a), (zx $b)), (zx $c))>;
def : CarryOp<"V_SUBBREV_U32",   [i32, i32, i1], (sub (sub (zx $b), (zx $a)), (zx $c))>;

defvar NoClamp = (when (is_on $clamp), (trap "this has no semantics with clamp"));
def : Op<"V_MAD_U64_U32", i64, [i32, i32, i64], (add (mul (zx $a), (zx $b)), $c), [NoClamp, (set i1:$sdst, (setult $d, $c))]>;
def : Acts<"V_MAD_I64_I32", [
  NoClamp, (var $product, (mul (sx i32:$src0), (sx i32:$src1))), (var $c, (signed_source2 $src2)), (var $d, (add $product, $c)),
  (set i64:$vdst, $d), (set i1:$sdst, (xor (setlt $d, 0), (add_overflows $product, $c, $d)))]>;

def : Op2<"V_MUL_LO_U16",     i16, (mul $a, $b), [NoClamp]>;
def : Op2<"V_MUL_LO_U32",     i32, (mul $a, $b)>;
def : Op2<"V_MUL_LO_I32",     i32, (mul $a, $b)>;
def : Op2<"V_MUL_HI_U32",     i32, (mulhu $a, $b)>;
def : Op2<"V_MUL_HI_I32",     i32, (mulhs $a, $b)>;
def : Op2<"V_MUL_HI_U32_U24", i32, (extract (mul (zx24 $a), (zx24 $b)), 32)>;
def : Op2<"V_MUL_HI_I32_I24", i32, (extract (mul (sx24 $a), (sx24 $b)), 32)>;
def : Op3<"V_ADD3_U32",       i32, (add (add $a, $b), $c)>;
def : Op3<"V_XAD_U32",        i32, (add (xor $a, $b), $c)>;
def : Op3<"V_LSHL_ADD_U32",   i32, (add (shift_left $a, $b), $c)>;
def : Op3<"V_ADD_LSHL_U32",   i32, (shift_left (add $a, $b), $c)>;
def : Op<"V_LSHL_ADD_U64",    i64, [i64, i32, i64], (add (shl $a, (and $b, 7)), $c)>;
def : Op<"V_CVT_U32_U16",     i32, [i16], (zext $a)>;
def : Op<"V_CVT_I32_I16",     i32, [i16], (sext $a)>;
def : Op2<"V_CVT_PK_U16_U32", i32, (or (umin $a, 0xffff), (shl (umin $b, 0xffff), 16))>;
def : Op2<"V_CVT_PK_I16_I32", i32, (or (and (sclamp $a, -32768, 32767), 0xffff), (shl (sclamp $b, -32768, 32767), 16))>;

foreach t = [i16, i32] in {
  defvar n = !substr(t.TypeName, 1);
  def : Op2<"V_MIN_I" # n,  t, (smin $a, $b)>;
  def : Op2<"V_MAX_I" # n,  t, (smax $a, $b)>;
  def : Op2<"V_MIN_U" # n,  t, (umin $a, $b)>;
  def : Op2<"V_MAX_U" # n,  t, (umax $a, $b)>;
  def : Op3<"V_MIN3_I" # n, t, (smin (smin $a, $b), $c)>;
  def : Op3<"V_MAX3_I" # n, t, (smax (smax $a, $b), $c)>;
  def : Op3<"V_MIN3_U" # n, t, (umin (umin $a, $b), $c)>;
  def : Op3<"V_MAX3_U" # n, t, (umax (umax $a, $b), $c)>;
  def : Op3<"V_MED3_I" # n, t, (smax (smin $a, $b), (smin (smax $a, $b), $c))>;
  def : Op3<"V_MED3_U" # n, t, (umax (umin $a, $b), (umin (umax $a, $b), $c))>;
  def : Op1<"V_NOT_B" # n,  t, (not $a)>;
  def : Op2<"V_AND_B" # n,  t, (and $a, $b)>;
  def : Op2<"V_OR_B" # n,   t, (or $a, $b)>;
  def : Op2<"V_XOR_B" # n,  t, (xor $a, $b)>;
  def : Op2<"V_LSHLREV_B" # n, t, (shift_left $b, $a)>;
  def : Op2<"V_LSHRREV_B" # n, t, (shift_right $b, $a)>;
  def : Op2<"V_ASHRREV_I" # n, t, (shift_signed $b, $a)>;
}
def : Op3<"V_MINMAX_I32", i32, (smax (smin $a, $b), $c)>;
def : Op3<"V_MAXMIN_I32", i32, (smin (smax $a, $b), $c)>;
def : Op3<"V_MINMAX_U32", i32, (umax (umin $a, $b), $c)>;
def : Op3<"V_MAXMIN_U32", i32, (umin (umax $a, $b), $c)>;
foreach t = [i32, i64] in {  // Before GFX8.
  defvar n = !substr(t.TypeName, 1);
  def : Op<"V_LSHL_B" # n, t, [t, i32], (shift_left $a, $b)>;
  def : Op<"V_LSHR_B" # n, t, [t, i32], (shift_right $a, $b)>;
  def : Op<"V_ASHR_I" # n, t, [t, i32], (shift_signed !if(!eq(t, i32), (same $a), (signed_source0 $src0)), $b)>;
}
def : Op<"V_LSHLREV_B64", i64, [i32, i64], (shift_left $b, $a)>;
def : Op<"V_LSHRREV_B64", i64, [i32, i64], (shift_right $b, $a)>;
def : Op<"V_ASHRREV_I64", i64, [i32],      (shift_signed (signed_source1 $src1), $a)>;

// Bits.
def : Op2<"V_XNOR_B32",     i32, (not (xor $a, $b))>;
def : Op3<"V_AND_OR_B32",   i32, (or (and $a, $b), $c)>;
def : Op3<"V_OR3_B32",      i32, (or (or $a, $b), $c)>;
def : Op3<"V_XOR3_B32",     i32, (xor (xor $a, $b), $c)>;
def : Op3<"V_LSHL_OR_B32",  i32, (or (shift_left $a, $b), $c)>;
def : Op3<"V_BFI_B32",      i32, (or (and $a, $b), (and (not $a), $c))>;
def : Op3<"V_BFE_U32",      i32, (low_bits (shift_right $a, $b), (and $c, 31))>;
def : Op3<"V_BFE_I32",      i32, (low_bits_signed (shift_signed $a, $b), (and $c, 31))>;
def : Op2<"V_BFM_B32",      i32, (shift_left (sub (shift_left (i32 1), $a), 1), $b)>;
def : Op1<"V_BFREV_B32",    i32, (bitreverse $a)>;
def : Op1<"V_FFBH_U32",     i32, (leading_zeros $a)>;
def : Op1<"V_FFBH_I32",     i32, (leading_signs $a)>;
def : Op1<"V_FFBL_B32",     i32, (first_one $a)>;
def : Op2<"V_BCNT_U32_B32", i32, (add (ctpop $a), $b)>;
def : Op<"V_ALIGNBIT_B32",  i32, [i32, i32, i16], (extract (i64 (concat $b, $a)), (and $c, 31))>;
def : Op<"V_ALIGNBYTE_B32", i32, [i32, i32, i16], (extract (i64 (concat $b, $a)), (mul (and $c, 3), 8))>;

// Any function of three bits, from its truth table.
def by_truth_table : Function<(ops $a, $b, $c), [
  (var $d, (and $a, 0)),
  (each $row, 8, (when (bit_at i32:$bitop3, $row),
    (set $d, (or $d, (and (and (cond (bit_at $row, 2), $a, (not $a)), (cond (bit_at $row, 1), $b, (not $b))),
                          (cond (bit_at $row, 0), $c, (not $c))))))),
  (same $d)]>;
def : Op3<"V_BITOP3_B16", i16, (by_truth_table $a, $b, $c)>;
def : Op3<"V_BITOP3_B32", i32, (by_truth_table $a, $b, $c)>;
def : Op1<"V_PRNG_B32",   i32, (xor (shl $a, 1), (select (setlt $a, 0), 197, 0))>;

// Each byte of $c picks a byte of the others, the sign of one of their halves, 0 or 0xff.
def picked_byte : Function<(ops i64:$bytes, i32:$selectors, $n), [
  (var $which, (and (srl $selectors, (mul $n, 8)), 255)),
  (i8 (cond (setult $which, 8),  (extract $bytes, (mul $which, 8)),
            (setult $which, 12), (sext (bit_at $bytes, (add (mul (and $which, 3), 16), 15))),
            (seteq $which, 12),  0, 255))]>;
def : Op3<"V_PERM_B32", i32, (do
  (var i64:$both, (concat $b, $a)),
  (concat (i16 (concat (picked_byte $both, $c, 0), (picked_byte $both, $c, 1))),
          (i16 (concat (picked_byte $both, $c, 2), (picked_byte $both, $c, 3)))))>;
