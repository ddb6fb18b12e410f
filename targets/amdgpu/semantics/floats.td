// Instructions on floats. Modifiers and the denormal modes apply to every operand that has a float's type.

// Facts of a float type.
class FloatKind<ValueType type, ValueType bitsType, int size, int fraction> {
  ValueType Type = type;
  ValueType Raw = bitsType;
  string Name = "F" # size;
  int Size = size;
  int Fraction = fraction;
  int TopExponent = !sub(!shl(1, !sub(size, !add(fraction, 1))), 1);
  int One = !shl(!srl(TopExponent, 1), fraction);
  int Infinity = !shl(TopExponent, fraction);
}
def HalfKind   : FloatKind<f16, i16, 16, 10>;
def SingleKind : FloatKind<f32, i32, 32, 23>;
def DoubleKind : FloatKind<f64, i64, 64, 52>;
defvar FloatKinds = [HalfKind, SingleKind, DoubleKind];

// Before GFX12, IEEE mode makes a signalling NaN the result of a minimum or a maximum.
def is_signalling : Function<(ops $x), [
  (and (is_nan $x), (not (bit_at $x, (cond (seteq (size_of $x), 16), 9, (seteq (size_of $x), 32), 22, 51))))]>;
def unless_signalling : Function<(ops $a, $b, $value), [
  (select (and (and (not (on GFX12)), (mode_bit IeeeMode)), (or (is_signalling $a), (is_signalling $b))), "NaN", $value)]>;
def least_of : Function<(ops $a, $b), [(unless_signalling $a, $b, (fminnum $a, $b))]>;
def most_of  : Function<(ops $a, $b), [(unless_signalling $a, $b, (fmaxnum $a, $b))]>;
def minimum_of : Function<(ops $a, $b), [(select (setuo $a, $b), "NaN", (fminnum $a, $b))]>;
def maximum_of : Function<(ops $a, $b), [(select (setuo $a, $b), "NaN", (fmaxnum $a, $b))]>;

// The product is rounded. With singles, denormals become zero whatever the mode.
def unfused : Function<(ops $a, $b, $c), [
  (cond (seteq (size_of $a), 32), (fflush (fadd (fflush (fmul (fflush $a), (fflush $b))), (fflush $c))),
        (fadd (fflush (fmul $a, $b)), $c))]>;

// In the legacy operations, zero times anything is zero.
def has_zero       : Function<(ops $a, $b), [(or (setoeq $a, "0"), (setoeq $b, "0"))]>;
def legacy_product : Function<(ops $a, $b), [(select (has_zero $a, $b), "0", (fmul $a, $b))]>;
def legacy_fused   : Function<(ops $a, $b, $c), [(select (has_zero $a, $b), $c, (fma $a, $b, $c))]>;

foreach kind = FloatKinds in {
  defvar t = kind.Type;
  defvar n = kind.Name;
  defvar exponent = !if(!eq(t, f16), i16, i32);
  foreach op = [NamedValue<"TRUNC", (ftrunc $a)>, NamedValue<"CEIL", (fceil $a)>, NamedValue<"FLOOR", (ffloor $a)>,
                NamedValue<"RNDNE", (froundeven $a)>,
                NamedValue<"FRACT", (minimum_of (fsub $a, (ffloor $a)), (t !sub(kind.One, 1)))>,
                NamedValue<"FREXP_MANT", (fldexp $a, (i32 (sub 0, (fexponent $a))))>] in
    defm : EitherUnit<op.Name # "_" # n, t, [t], op.Value>;
  foreach op = [NamedValue<"ADD", (fadd $a, $b)>,       NamedValue<"MUL", (fmul $a, $b)>,
                NamedValue<"SUB", (fsub $a, $b)>,       NamedValue<"SUBREV", (fsub $b, $a)>,
                NamedValue<"MIN", (least_of $a, $b)>,   NamedValue<"MINIMUM", (minimum_of $a, $b)>,
                NamedValue<"MAX", (most_of $a, $b)>,    NamedValue<"MAXIMUM", (maximum_of $a, $b)>] in
    defm : EitherUnit<op.Name # "_" # n, t, [t, t], op.Value>;
  foreach op = [NamedValue<"FMA", (fma $a, $b, $c)>,    NamedValue<"MAD", (unfused $a, $b, $c)>,
                NamedValue<"MIN3",   (least_of (least_of $a, $b), $c)>, NamedValue<"MAX3",   (most_of (most_of $a, $b), $c)>,
                NamedValue<"MINMAX", (most_of (least_of $a, $b), $c)>,  NamedValue<"MAXMIN", (least_of (most_of $a, $b), $c)>,
                NamedValue<"MINIMUM3", (minimum_of (minimum_of $a, $b), $c)>,
                NamedValue<"MAXIMUM3", (maximum_of (maximum_of $a, $b), $c)>,
                NamedValue<"MINIMUMMAXIMUM", (maximum_of (minimum_of $a, $b), $c)>,
                NamedValue<"MAXIMUMMINIMUM", (minimum_of (maximum_of $a, $b), $c)>,
                NamedValue<"MED3", (select (or (setuo $a, $b), (is_nan $c)), (least_of (least_of $a, $b), $c),
                                           (fmaxnum (fminnum $a, $b), (fminnum (fmaxnum $a, $b), $c)))>] in
    defm : EitherUnit<op.Name # "_" # n, t, [t, t, t], op.Value>;
  def : Op<"V_LDEXP_" # n, t, [t, exponent], (fldexp $a, $b)>;
  def : Op<"V_FREXP_EXP_" # !toupper(exponent.TypeName) # "_" # n, exponent, [t], (fexponent $a)>;
}

// The addend is the result, or a literal.
def old_half : Function<(ops), [(f16 (by_denormal_mode (f16 (element $vdst, (or (has $vdst, "high"), (is_on (part $op_sel, "d"))))), 0))]>;
def : Op2<"V_FMAC_F16", f16, (fma $a, $b, (old_half))>;
def : Op2<"V_FMAC_F32", f32, (fma $a, $b, $vdst)>;
def : Op2<"V_FMAC_F64", f64, (fma $a, $b, $vdst)>;
def : Op2<"S_FMAC_F16", f16, (fma $a, $b, $sdst)>;
def : Op2<"S_FMAC_F32", f32, (fma $a, $b, $sdst)>;
def : Op2<"V_MAC_F32",  f32, (unfused $a, $b, f32:$vdst)>;
foreach t = [f16, f32] in {
  defm : EitherUnit<"FMAAK_" # !toupper(t.TypeName), t, [t, t], (fma $a, $b, $k)>;
  defm : EitherUnit<"FMAMK_" # !toupper(t.TypeName), t, [t, t], (fma $a, $k, $b)>;
}
def : Op2<"V_MADAK_F32", f32, (unfused $a, $b, f32:$k)>;
def : Op2<"V_MADMK_F32", f32, (unfused $a, f32:$k, $b)>;
defvar KeepsHighHalf = [(set (i16 (element $vdst, 1)), (element $vdst, 1))];
def : Op2<"V_MAC_F16",   f16, (unfused $a, $b, f16:$vdst), KeepsHighHalf>;
def : Op2<"V_MADAK_F16", f16, (unfused $a, $b, f16:$k), KeepsHighHalf>;
def : Op2<"V_MADMK_F16", f16, (unfused $a, f16:$k, $b), KeepsHighHalf>;
def : Op3<"V_MAD_LEGACY_F16", f16, (unfused $a, $b, $c)>;
def : Op3<"V_FMA_LEGACY_F16", f16, (fma $a, $b, $c)>;
def : Op2<"V_MUL_LEGACY_F32", f32, (legacy_product $a, $b)>;
def : Op3<"V_MAD_LEGACY_F32", f32, (fflush (fadd (fflush (legacy_product (fflush $a), (fflush $b))), (fflush $c)))>;
def : Op2<"V_MAC_LEGACY_F32", f32, (fflush (fadd (fflush (legacy_product (fflush $a), (fflush $b))), (fflush $vdst)))>;
def : Op3<"V_FMA_LEGACY_F32", f32, (legacy_fused $a, $b, $c)>;
def : Op2<"V_FMAC_LEGACY_F32", f32, (legacy_fused $a, $b, f32:$vdst)>;

// The hardware approximates these. Here each step is rounded to the nearest single or double. Singles lose their denormals.
foreach op = [NamedValue<"RCP", (fdiv "1", $x)>, NamedValue<"RSQ", (fdiv "1", (fsqrt $x))>, NamedValue<"SQRT", (fsqrt $x)>,
              NamedValue<"EXP", (fexp2 $x)>, NamedValue<"LOG", (flog2 $x)>, NamedValue<"RCP_IFLAG", (fdiv "1", $x)>] in {
  defvar single = (do (var $x, (fflush $a)), (fflush op.Value));
  defvar half   = (do (var f32:$x, (fpconvert $a)), (fpconvert (f32 op.Value)));
  defm : EitherUnit<op.Name # "_F16", f16, [f16], half>;
  defm : EitherUnit<op.Name # "_F32", f32, [f32], single>;
  defm : EitherUnit<op.Name # "_F64", f64, [f64], (do (var $x, $a), op.Value)>;
  if !or(!eq(op.Name, "EXP"), !eq(op.Name, "LOG")) then def : Op1<"V_" # op.Name # "_LEGACY_F32", f32, single>;
  if !ne(op.Name, "RCP_IFLAG") then let IsBare = true in {
    def : Op1<"V_S_" # op.Name # "_F32", f32, single>;
    def : Op1<"V_S_" # op.Name # "_F16", f16, half, [(set (i16 (element $vdst, 1)), 0)]>;
  }
}

// Angles are in turns. They are first brought within a quarter turn of zero, so that each such multiple is exact.
def within_a_turn : Function<(ops f64:$x), [(select (setoeq $x, "0"), $x, (fsub $x, (froundeven $x)))]>;
// Taylor's series, as a (1 - a^2 / (2 * 3) (1 - a^2 / (4 * 5) (...))). Ten terms are right to a double's last few bits.
def sine : Function<(ops f64:$x), [
  (var $a, (fmul (cond (setolt "0.25", $x), (fsub "0.5", $x), (setolt $x, "-0.25"), (fsub "-0.5", $x), $x), "6.283185307179586")),
  (var $square, (fmul $a, $a)),
  (fmul $a, !foldl((f64 "1"), !range(20, 0, -2), inner, n,
                   (fsub "1", (fmul (fmul $square, (fdiv "1", !cast<string>(!mul(n, !add(n, 1))))), inner))))]>;
foreach t = [f16, f32] in {
  def : Op1<"V_SIN_" # !toupper(t.TypeName), t, (fpconvert (sine (within_a_turn (fpconvert $a))))>;
  def : Op1<"V_COS_" # !toupper(t.TypeName), t, (fpconvert (sine (fsub "0.25", (fabs (within_a_turn (fpconvert $a))))))>;
}

// The first 1,201 bits of 2/pi, from which a large angle is reduced. $b picks 53 of those that matter for the angle $a.
defvar TwoOverPi = [
  0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
  0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
  0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
  0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000];
def two_over_pi : Function<(ops i32:$word), [
  (i64 (cond !listflatten(!foreach(i, !range(TwoOverPi), [(seteq $word, i), (i64 TwoOverPi[i])])), 0))]>;
def : Op<"V_TRIG_PREOP_F64", f64, [f64, i32], (do
  (var i32:$exponent, (and (extract $a, 52), 0x7ff)),
  (var $skipped, (add (mul (and $b, 31), 53), (smax (sub $exponent, 1077), 0))),
  (var $word, (srl $skipped, 6)), (var $bit, (and $skipped, 63)),
  (var $bits, (or (shl (two_over_pi $word), $bit), (srl (srl (two_over_pi (add $word, 1)), 1), (sub 63, $bit)))),
  (fldexp (uint_to_fp (srl $bits, 11)), (sub (select (setuge $exponent, 1968), 75, -53), $skipped)))>;
