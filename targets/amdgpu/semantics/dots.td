// Dot products of the numbers that are packed in two registers, added to a third.

// Only VOP3P has op_sel_hi, neg_lo and neg_hi.
def is_negated : Function<(ops $n, $half), [(and (has $neg_lo), (negates $n, $half))]>;
def takes_high : Function<(ops $n, $half), [(cond (has $op_sel_hi), (picks_high $n, $half), (seteq $half, 1))]>;

// gfx90a's dot products and matrices take a 16-bit denormal for zero.
def widened_factor : Function<(ops $x), [(fpconvert (cond (and (on GFX90A), (not (on GFX942))), (fflush $x), $x))]>;

// Each product is added in turn, and the sum is rounded each time.
class FloatDot<ValueType t, dag a, dag b, dag addend> {
  dag Value = (do
    (var f32:$sum, (negated_if (is_negated 2, 0), addend)),
    (each $half, 2,
      (var t:$x, (negated_if (is_negated 0, $half), (t (half_of a, (takes_high 0, $half))))),
      (var t:$y, (negated_if (is_negated 1, $half), (t (half_of b, (takes_high 1, $half))))),
      (set $sum, (fma (widened_factor $x), (widened_factor $y), $sum))),
    (same $sum));
}
foreach t = [f16, bf16] in {
  defvar n = !toupper(t.TypeName);
  def : Op<"V_DOT2_F32_" # n,     f32, [], FloatDot<t, (same $src0), (same $src1), (same $src2)>.Value>;
  def : Op<"V_DOT2C_F32_" # n,    f32, [], FloatDot<t, (same $src0), (same $src1), (same $vdst)>.Value>;
  def : Op<"V_DOT2_" # n # "_" # n, t, [], (fpconvert (f32 FloatDot<t, (same $src0), (same $src1), (f32 (fpconvert t:$src2))>.Value))>;
}

foreach a = [3, 2] in foreach b = [3, 2] in
  def : Op<"V_DOT4_F32_" # !if(!eq(a, 3), "FP8_", "BF8_") # !if(!eq(b, 3), "FP8", "BF8"), f32, [i32, i32, f32], (do
    (var $sum, (negated_if (negates 2, 0), (cond (negates 2, 1), (fabs $c), $c))),
    (each $i, 4, (set $sum, (fma (from_float8 (element $a, $i), a), (from_float8 (element $b, $i), b), $sum))),
    (same $sum))>;

def extended : Function<(ops $x, i1:$isSigned), [(cond $isSigned, (sx $x), (zx $x))]>;

// `signs` is I, U or IU. With IU, neg_lo says which sources are signed.
class IntegerDot<string name, int size, string signs, dag addend> : Op<name, i32, [i32, i32], (do
  !if(!eq(signs, "IU"), []<dag>, [(when (or (is_negated 0, 0), (is_negated 1, 0)), (trap "neg_lo has no semantics here"))]),
  (var $sum, (extended (i32 addend), !ne(signs, "U"))),
  (each $i, !div(32, size),
    (var $x, (extended (Integer<size> (element $a, !if(!eq(size, 16), (i32 (zext (takes_high 0, $i))), (same $i)))),
                       !if(!eq(signs, "IU"), (negates 0, 0), (i1 !eq(signs, "I"))))),
    (var $y, (extended (Integer<size> (element $b, !if(!eq(size, 16), (i32 (zext (takes_high 1, $i))), (same $i)))),
                       !if(!eq(signs, "IU"), (negates 1, 0), (i1 !eq(signs, "I"))))),
    (set $sum, (add $sum, (mul $x, $y)))),
  Saturated<i32, !ne(signs, "U"), (same $sum)>.Value)>;
foreach size = [16, 8, 4] in {
  defvar name = "V_DOT" # !div(32, size);
  def : IntegerDot<name # "_I32_I" # size,  size, "I", (same $src2)>;
  def : IntegerDot<name # "_U32_U" # size,  size, "U", (same $src2)>;
  def : IntegerDot<name # "C_I32_I" # size, size, "I", (same $vdst)>;
  if !ne(size, 16) then def : IntegerDot<name # "_I32_IU" # size, size, "IU", (same $src2)>;
}
