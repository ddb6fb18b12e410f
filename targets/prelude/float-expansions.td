// What an operation on floats becomes where a processor has no instruction for it, unless the library has it.

// Signs

def i128 : ValueType<"i128">;
foreach types = [[f16, i16], [f32, i32], [f64, i64], [f128, i128]] in {
  defvar float = types[0];
  defvar whole = types[1];
  defvar a = (whole (bitcast $a));
  defvar b = (whole (bitcast $b));
  def : Expand<(fneg float:$a), (bitcast (xor a, (sign_bit a)))>;
  def : Expand<(fabs float:$a), (bitcast (and a, (not (sign_bit a))))>;
  def : Expand<(fcopysign float:$a, $b), (bitcast (or (and a, (not (sign_bit a))), (and b, (sign_bit b))))>;

  // Floats that are equal differ at most in the sign of a zero.
  def : Expand<(fminimum float:$a, $b), (select (setuo $a, $b), (fadd $a, $b),
                                        (select (setoeq $a, $b), (bitcast (or a, b)), (select (setolt $a, $b), $a, $b)))>;
}
def : Expand<(fmaximum $a, $b), (fneg (fminimum (fneg $a), (fneg $b)))>;
def : Expand<(fmuladd $a, $b, $c), (fma $a, $b, $c)>;

// The exponent, as C's `frexp` gives it. A denormal has it in the length of its fraction.

class FloatLayout<ValueType float, ValueType whole, int fraction, int bias> {
  ValueType Float = float;
  ValueType Whole = whole;
  int Fraction = fraction;
  int Bias = bias;
}
foreach layout = [FloatLayout<f32, i32, 23, 127>, FloatLayout<f64, i64, 52, 1023>, FloatLayout<f128, i128, 112, 16383>] in {
  defvar float = layout.Float;
  defvar whole = layout.Whole;
  def : Expand<(i32 (fexponent float:$a)), (steps
    (whole (bitcast (fabs $a))):$size,
    (srl $size, layout.Fraction):$field,
    (select (seteq $field, 0), (sub (width $size), (add (ctlz $size), layout.Fraction)), $field):$biased,
    (or (seteq $size, 0), (seteq $field, !add(layout.Bias, layout.Bias, 1))):$has_none,
    (select $has_none, 0, (add (i32 (extract $biased, 0)), !sub(1, layout.Bias))))>;
}
def : Expand<(i16 (fexponent $a)), (extract (i32 (fexponent $a)), 0)>;

// Conversions of i128, by those of i64. The libraries of 32-bit processors do not have them.

foreach float = [f32, f64, f128] in {
  defvar two_to_32 = (float (uint_to_fp (i64 0x100000000)));
  defvar two_to_64 = (fmul two_to_32, two_to_32);
  def : Expand<(i128 (fp_to_uint float:$a)), (steps
    (i64 (fp_to_uint (fdiv $a, two_to_64))):$high,
    (concat (i64 (fp_to_uint (fsub $a, (fmul (uint_to_fp $high), two_to_64)))), $high))>;
  def : Expand<(i128 (fp_to_sint float:$a)), (steps
    (i128 (fp_to_uint (fabs $a))):$size,
    (select (setolt $a, 0), (sub 0, $size), $size))>;
  def : Expand<(float (sint_to_fp i128:$a)), (steps
    (float (uint_to_fp (smax $a, (sub 0, $a)))):$size,
    (select (setlt $a, 0), (fneg $size), $size))>;

  // Each rounds once: an f128 holds either half exactly, and for the others the lowest bits only break a tie.
  if !eq(float, f128) then
    def : Expand<(float (uint_to_fp i128:$a)),
                 (fadd (fmul (uint_to_fp (i64 (extract $a, 64))), two_to_64), (uint_to_fp (i64 (extract $a, 0))))>;
  else
    def : Expand<(float (uint_to_fp i128:$a)), (steps
      (i64 (extract $a, 64)):$high,
      (and (ctlz $high), 63):$zeros,
      (shl $a, (zext $zeros)):$top,
      (float (uint_to_fp (or (i64 (extract $top, 64)), (umin (i64 (extract $top, 0)), 1)))):$rounded,
      (fmul $rounded, (uint_to_fp (shl 1, (sub 63, $zeros)))):$half,
      (select (seteq $high, 0), (uint_to_fp (i64 (extract $a, 0))), (fadd $half, $half)))>;
}

// Conversions that saturate. Their limits are powers of two, which floats hold exactly.

foreach whole = [i32, i64, i128] in {
  defvar least = (whole (not (srl -1, 1)));
  foreach float = [f32, f64, f128] in {
    defvar half_range = (float (uint_to_fp least));
    def : Expand<(whole (fp_to_sint_sat float:$a)),
                 (select (setolt $a, half_range), (select (setolt (fneg half_range), $a), (fp_to_sint $a), least),
                                                  (select (setuo $a, $a), 0, (not least)))>;
    def : Expand<(whole (fp_to_uint_sat float:$a)),
                 (select (setolt 0, $a),
                         (select (setolt $a, (fadd half_range, half_range)), (fp_to_uint $a), -1), 0)>;
  }
}

// Half floats are computed as floats, which is exact but for the final rounding.

def as_f32 : PatFrag<(ops node:$x), (f32 (fpconvert $x))>;
foreach op = [fadd, fsub, fmul, fdiv, frem, fminnum, fmaxnum, fpow, fatan2] in
  def : Expand<(op f16:$a, $b), (fpconvert (op (as_f32 $a), (as_f32 $b)))>;
foreach op = [fsqrt, ffloor, fceil, ftrunc, fround, froundeven] #
             !foreach(name, ElementaryFunctions, !cast<SDNode>("f" # name)) in
  def : Expand<(op f16:$a), (fpconvert (op (as_f32 $a)))>;
def : Expand<(fma f16:$a, $b, $c), (fpconvert (fma (f64 (fpconvert $a)), (f64 (fpconvert $b)), (f64 (fpconvert $c))))>;
foreach op = [setoeq, setolt, setole, setuo] in def : Expand<(op f16:$a, $b), (op (as_f32 $a), (as_f32 $b))>;
foreach op = [fldexp, fpowi] in def : Expand<(op f16:$a, $n), (fpconvert (op (as_f32 $a), $n))>;
foreach op = [fp_to_sint, fp_to_uint, fp_to_sint_sat, fp_to_uint_sat, fexponent] #
             !foreach(name, RoundingFunctions, !cast<SDNode>(name)) in
  def : Expand<(op f16:$a), (op (as_f32 $a))>;
foreach op = [sint_to_fp, uint_to_fp] in def : Expand<(f16 (op $a)), (fpconvert (f32 (op $a)))>;
foreach type = [f64, f128] in def : Expand<(type (fpconvert f16:$a)), (fpconvert (as_f32 $a))>;
