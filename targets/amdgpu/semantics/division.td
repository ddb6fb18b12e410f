// The steps of an exact division. v_div_scale moves the operands away from the ends of the range, and says in a mask
// whether that changed the quotient. v_div_fmas then undoes it, and v_div_fixup handles zeros, infinities and NaNs.

class ExponentOf<FloatKind kind, dag x> { dag Field = (i32 (and (extract x, kind.Fraction), kind.TopExponent)); }

foreach kind = [SingleKind, DoubleKind] in {
  defvar t = kind.Type;
  defvar step = !mul(kind.Size, 2);
  defvar up   = (t !add(kind.One, !shl(step, kind.Fraction)));
  defvar down = (t !sub(kind.One, !shl(step, kind.Fraction)));
  defvar leastNormal = (t !shl(1, kind.Fraction));

  // $b is the denominator, $c the numerator, and $a the one of them that is wanted.
  def : Acts<"V_DIV_SCALE_" # kind.Name, NamedSources<[t, t, t]>.List # [
    (var $top, ExponentOf<kind, (same $c)>.Field), (var $bottom, ExponentOf<kind, (same $b)>.Field),
    (var $isHuge, (setge (sub $top, $bottom), !if(!eq(t, f32), 96, 768))),
    (var $isTiny, (or (setge (sub $bottom, $top), !if(!eq(t, f32), 126, 1022)), (setolt (fabs (fdiv $c, $b)), leastNormal))),
    (var $hasTinyInverse, (setolt (fabs (fdiv "1", $b)), leastNormal)),
    (var $hasZero, (has_zero $b, $c)),
    (set t:$vdst, (fmul $a, (cond $hasZero, "NaN",
                                  $isHuge, (select (setoeq $a, $b), up, "1"),
                                  (seteq $bottom, 0), up,
                                  (and $hasTinyInverse, $isTiny), (select (setoeq $a, $b), down, "1"),
                                  $hasTinyInverse, down,
                                  $isTiny, (select (setoeq $a, $c), up, "1"),
                                  (setle $top, !if(!eq(t, f32), 23, 53)), up,
                                  "1"))),
    (set i1:$sdst, (or $hasZero, (or $isHuge, $isTiny)))]>;

  // It rounds once. So where scaling down meets a tie, what the sum's own rounding lost decides.
  defvar halfStep = (fmul (fmul (t 1), up), "0.5");
  def : Op3<"V_DIV_FMAS_" # kind.Name, t, (do
    (var $sum, (fma $a, $b, $c)),
    (cond (not (i1 VCC)), $sum,
          (setole "2", (fabs $c)), (fmul $sum, up),
          (do (var $lost, (fma $a, $b, (fsub $c, $sum))),
              (var $isTie, (setoeq (fabs (fsub $sum, (fmul (fmul $sum, down), up))), halfStep)),
              (fmul (cond (and $isTie, (setolt "0", $lost)), (fadd $sum, halfStep),
                          (and $isTie, (setolt $lost, "0")), (fsub $sum, halfStep),
                          $sum), down))))>;
}

// $a is the quotient so far. If that is a NaN and the operands are ordinary, it has overflowed.
def fixed_quotient : Function<(ops $a, $b, $c), [
  (var $exact, (fdiv $c, $b)),
  (var $isSpecial, (or (is_nan $exact), (or (setoeq $exact, "0"), (setoeq (fabs $exact), "Infinity")))),
  (var $size, (select (is_nan $a), "Infinity", (fabs $a))),
  (cond $isSpecial, $exact, (setolt $exact, "0"), (fneg $size), $size)]>;
foreach kind = FloatKinds in def : Op3<"V_DIV_FIXUP_" # kind.Name, kind.Type, (fixed_quotient $a, $b, $c)>;
def : Op3<"V_DIV_FIXUP_LEGACY_F16", f16, (fixed_quotient $a, $b, $c)>;
