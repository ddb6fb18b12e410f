// Conversions to and from floats.

foreach pair = [[f16, i16], [f32, i32], [f64, i32]] in {
  defvar float = !toupper(pair[0].TypeName);
  defvar n = !substr(pair[1].TypeName, 1);
  defm : EitherUnit<"CVT_" # float # "_I" # n, pair[0], [pair[1]], (sint_to_fp $a)>;
  defm : EitherUnit<"CVT_" # float # "_U" # n, pair[0], [pair[1]], (uint_to_fp $a)>;
  defm : EitherUnit<"CVT_I" # n # "_" # float, pair[1], [pair[0]], (fp_to_sint_sat $a)>;
  defm : EitherUnit<"CVT_U" # n # "_" # float, pair[1], [pair[0]], (fp_to_uint_sat $a)>;
}
foreach pair = [[f16, f32], [f32, f16], [f32, f64], [f64, f32]] in
  defm : EitherUnit<!toupper("CVT_" # pair[0].TypeName # "_" # pair[1].TypeName), pair[0], [pair[1]], (fpconvert $a)>;
foreach n = 0...3 in def : Op<"V_CVT_F32_UBYTE" # n, f32, [i32], (uint_to_fp (i8 (extract $a, !mul(n, 8))))>;
def : Op<"S_CVT_HI_F32_F16",  f32, [],    (fpconvert (by_denormal_mode (f16 (element $src0, 1)), 0))>;
def : Op<"V_CVT_FLR_I32_F32", i32, [f32], (fp_to_sint_sat (ffloor $a))>;
def : Op<"V_CVT_RPI_I32_F32", i32, [f32], (fp_to_sint_sat (ffloor (fadd (f64 (fpconvert $a)), "0.5")))>;
def : Op<"V_PACK_B32_F16",    i32, [f16, f16], (concat $a, $b)>;

def half_toward_zero : Function<(ops f32:$x), [
  (var f16:$nearest, (fpconvert $x)),
  (var i16:$isPast, (zext (setolt (fabs $x), (fabs (fpconvert $nearest))))),
  (f16 (by_denormal_mode (f16 (bitcast (sub (i16 (bitcast $nearest)), $isPast))), 1))]>;
foreach name = ["V_CVT_PKRTZ_F16_F32", "S_CVT_PK_RTZ_F16_F32"] in
  def : Op<name, i32, [f32, f32], (concat (half_toward_zero $a), (half_toward_zero $b))>;

def : Op<"V_CVT_F32_BF16",    f32, [bf16],     (concat (i16 0), $a)>;
def : Op<"V_CVT_PK_BF16_F32", i32, [f32, f32], (concat (bf16 (fpconvert $a)), (bf16 (fpconvert $b)))>;
def : Op<"V_CVT_PK_F16_F32",  i32, [f32, f32], (concat (by_denormal_mode (f16 (fpconvert $a)), 1),
                                                       (by_denormal_mode (f16 (fpconvert $b)), 1))>;
def : Op<"V_CVT_PK_I16_F32",  i32, [f32, f32], (concat (i16 (fp_to_sint_sat $a)), (i16 (fp_to_sint_sat $b)))>;
def : Op<"V_CVT_PK_U16_F32",  i32, [f32, f32], (concat (i16 (fp_to_uint_sat $a)), (i16 (fp_to_uint_sat $b)))>;
def : Op<"V_CVT_OFF_F32_I4",  f32, [i32],      (fmul (sint_to_fp (i4 (trunc $a))), "0.0625")>;

def with_byte : Function<(ops i32:$old, i32:$which, f32:$x), [
  (with_bits $old, (mul (and $which, 3), 8), 8, (zext (i8 (fp_to_uint_sat (froundeven $x)))))]>;
def : Op<"V_CVT_PK_U8_F32",      i32, [f32, i32, i32], (with_byte $c, $b, $a)>;
def : Op<"V_CVT_PKACCUM_U8_F32", i32, [f32, i32],      (with_byte $vdst, $b, $a)>;

// A normalised integer stands for a number from -1 or 0 up to 1.
def normalised_I16 : Function<(ops $x), [
  (i16 (smax (fp_to_sint_sat (froundeven (fmul (f64 (fpconvert $x)), "32767"))), -32767))]>;
def normalised_U16 : Function<(ops $x), [(i16 (fp_to_uint_sat (froundeven (fmul (f64 (fpconvert $x)), "65535"))))]>;
foreach to = ["I16", "U16"] in {
  defvar normalised = !cast<Function>("normalised_" # to);
  def : Op<"V_CVT_NORM_" # to # "_F16",   i16, [f16],      (normalised $a)>;
  def : Op<"V_CVT_PKNORM_" # to # "_F16", i32, [f16, f16], (concat (normalised $a), (normalised $b))>;
  def : Op<"V_CVT_PKNORM_" # to # "_F32", i32, [f32, f32], (concat (normalised $a), (normalised $b))>;
}

//=== 8-bit floats ===

// FP8 has 3 bits of fraction, and BF8 has 2. BF8 alone has infinities. On gfx942 neither has: its one NaN is in the
// place of minus zero, and its exponents' bias is one more.
defvar HasOneNaN = (not (or (on GFX950), (on GFX12)));
def float8_bias    : Function<(ops i32:$fraction), [(i32 (add (cond (seteq $fraction, 3), 7, 15), (zext HasOneNaN)))]>;
def float8_largest : Function<(ops i32:$fraction), [(i32 (cond HasOneNaN, 0x7f, (seteq $fraction, 3), 0x7e, 0x7b))]>;

def from_float8 : Function<(ops i8:$x, i32:$fraction), [
  (var i32:$size, (zext (and $x, 0x7f))),
  (var f32:$value, (cond (and HasOneNaN, (seteq $x, 0x80)), "NaN",
                         (setugt $size, (float8_largest $fraction)), (select (seteq $size, 0x7c), "Infinity", "NaN"),
                         (fldexp (bitcast (shl $size, (sub 23, $fraction))), (sub 127, (float8_bias $fraction))))),
  (select (setlt $x, 0), (fneg $value), $value)]>;

// Scaled down so far, a double has the 8-bit float's exponent and fraction in its upper bits.
def to_float8 : Function<(ops f32:$x, i32:$fraction), [
  (var i64:$scaled, (bitcast (fldexp (f64 (fpconvert (fabs $x))), (sub (float8_bias $fraction), 1023)))),
  (var $spare, (sub 52, $fraction)),
  (var i32:$size, (extract (add (add $scaled, (ones_below (sub $spare, 1))), (zx (bit_at $scaled, $spare))), $spare)),
  (var $fits, (setule $size, (float8_largest $fraction))),
  (var i32:$sign, (and (extract $x, 24), 0x80)),
  (i8 (trunc (cond (and HasOneNaN, (not $fits)), 0x80,
                   (and HasOneNaN, (seteq $size, 0)), 0,
                   $fits, (or $sign, $size),
                   (or $sign, (select (or (is_nan $x), (seteq $fraction, 3)), 0x7f, 0x7c)))))]>;

foreach fraction = [3, 2] in {
  defvar name = !if(!eq(fraction, 3), "FP8", "BF8");
  def : Op<"V_CVT_F32_" # name, f32, [i32], (from_float8 (extract $a, (i32 (cond (has $op_sel), (mul $op_sel, 8), 0))), fraction)>;
  def : Acts<"V_CVT_PK_F32_" # name, [
    (var i16:$a, $src0), (each $i, 2, (set (element $vdst, $i), (from_float8 (extract $a, (mul $i, 8)), fraction)))]>;
  def : Op<"V_CVT_PK_" # name # "_F32", i16, [f32, f32], (concat (to_float8 $a, fraction), (to_float8 $b, fraction))>;
}
