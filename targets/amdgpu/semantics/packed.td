// Instructions on pairs, and on mixed precisions.

// Whether source `n` has its bit set, for the low or the high half of the result.
def picks_high : Function<(ops $n, $half), [
  (bit_at (i32 (cond (seteq $half, 0), (encoded "op_sel"), (encoded "op_sel_hi"))), $n)]>;
def negates : Function<(ops $n, $half), [
  (bit_at (i32 (cond (seteq $half, 0), (encoded "neg_lo"), (encoded "neg_hi"))), $n)]>;

def packed_integer : Function<(ops $x, $n, $half), [
  (when (negates $n, $half), (trap "neg_lo and neg_hi have no semantics on integers")),
  (i16 (extract (i32 (element $x, 0)), (cond (picks_high $n, $half), 16, 0)))]>;
def packed_float : Function<(ops $x, $n, $half), [
  (var $y, (element $x, (picks_high $n, $half))),
  (by_denormal_mode (negated_if (negates $n, $half), $y), 0)]>;
def float_result : Function<(ops $x), [(by_denormal_mode (cond (is_on $clamp), (clamped $x), $x), 1)]>;

class PairOp<string name, ValueType t, int count, dag value> : Acts<"V_PK_" # name, [(each $half, 2,
  !foreach(i, !range(count), !con(!dag(var, [t], [["a", "b", "c"][i]]), (var !con(
    !if(!eq(t, i16), !dag(packed_integer, [node], ["src" # i]), !dag(packed_float, [node], ["src" # i])),
    !if(!eq(t, i16), (packed_integer i, $half), (packed_float i, $half)))))),
  (set (t (element $vdst, $half)), !if(!eq(t, i16), value, (float_result (t value)))))]>;

def : PairOp<"ADD_U16",     i16, 2, Saturated<i16, false, (add (zx $a), (zx $b))>.Value>;
def : PairOp<"SUB_U16",     i16, 2, Saturated<i16, false, (sub (zx $a), (zx $b))>.Value>;
def : PairOp<"MAD_U16",     i16, 3, Saturated<i16, false, (add (mul (zx $a), (zx $b)), (zx $c))>.Value>;
def : PairOp<"ADD_I16",     i16, 2, Saturated<i16, true, (add (sx $a), (sx $b))>.Value>;
def : PairOp<"SUB_I16",     i16, 2, Saturated<i16, true, (sub (sx $a), (sx $b))>.Value>;
def : PairOp<"MAD_I16",     i16, 3, Saturated<i16, true, (add (mul (sx $a), (sx $b)), (sx $c))>.Value>;
def : PairOp<"MUL_LO_U16",  i16, 2, (do NoClamp, (mul $a, $b))>;
def : PairOp<"MIN_I16",     i16, 2, (smin $a, $b)>;
def : PairOp<"MAX_I16",     i16, 2, (smax $a, $b)>;
def : PairOp<"MIN_U16",     i16, 2, (umin $a, $b)>;
def : PairOp<"MAX_U16",     i16, 2, (umax $a, $b)>;
def : PairOp<"LSHLREV_B16", i16, 2, (shift_left $b, $a)>;
def : PairOp<"LSHRREV_B16", i16, 2, (shift_right $b, $a)>;
def : PairOp<"ASHRREV_I16", i16, 2, (shift_signed $b, $a)>;
def : PairOp<"MIN_F16",     f16, 2, (least_of $a, $b)>;
def : PairOp<"MAX_F16",     f16, 2, (most_of $a, $b)>;
def : PairOp<"MINIMUM_F16",  f16, 2, (minimum_of $a, $b)>;
def : PairOp<"MAXIMUM_F16",  f16, 2, (maximum_of $a, $b)>;
def : PairOp<"MINIMUM3_F16", f16, 3, (minimum_of (minimum_of $a, $b), $c)>;
def : PairOp<"MAXIMUM3_F16", f16, 3, (maximum_of (maximum_of $a, $b), $c)>;
foreach t = [f16, f32] in {
  def : PairOp<"ADD_" # !toupper(t.TypeName), t, 2, (fadd $a, $b)>;
  def : PairOp<"MUL_" # !toupper(t.TypeName), t, 2, (fmul $a, $b)>;
  def : PairOp<"FMA_" # !toupper(t.TypeName), t, 3, (fma $a, $b, $c)>;
}
def : Acts<"V_PK_MOV_B32", [
  (set i64:$vdst, (concat (i32 (element $src0, (picks_high 0, 0))), (i32 (element $src1, (picks_high 1, 0)))))]>;

// One of a source's two floats, after any DPP. A float constant is the low one.
def half_of : Function<(ops $x, i1:$isHigh), [
  (cond (has $x, "float"), (element $x, $isHigh), (extract i32:$x, (i32 (cond $isHigh, 16, 0))))]>;

// This one has no op_sel. From GFX11, a float constant is in both halves.
def : Acts<"V_PK_FMAC_F16", [(each $half, 2,
  (var f16:$a, (half_of $src0, (and (seteq $half, 1), (not (and (on GFX11), (has $src0, "float")))))),
  (var f16:$b, (element $src1, $half)), (var f16:$c, (element $vdst, $half)),
  (set (element $vdst, $half), (float_result (fma (by_denormal_mode $a, 0), (by_denormal_mode $b, 0), (by_denormal_mode $c, 0)))))]>;

// Here op_sel_hi says which sources are halves.
def mixed : Function<(ops $x, $n), [(f32 (cond (picks_high $n, 1), (fpconvert f16:$x), f32:$x))]>;
defvar MixedSources = [(var $a, (mixed $src0, 0)), (var $b, (mixed $src1, 1)), (var $c, (mixed $src2, 2))];
foreach op = [NamedValue<"MAD", (unfused $a, $b, $c)>, NamedValue<"FMA", (fma $a, $b, $c)>] in {
  def : Acts<"V_" # op.Name # "_MIX_F32", MixedSources # [(set f32:$vdst, op.Value)]>;
  foreach half = ["LO", "HI"] in
    def : Acts<"V_" # op.Name # "_MIX" # half # "_F16", MixedSources # [(set f16:$vdst, (fpconvert (f32 op.Value)))]>;
}
