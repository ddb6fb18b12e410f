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
def legacy_product : Function<(ops $a, $b), [(select (or (setoeq $a, "0"), (setoeq $b, "0")), "0", (fmul $a, $b))]>;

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

// The hardware approximates these. Here they are worked out in doubles, and rounded. Singles lose their denormals.
def turns : Function<(ops f64:$x), [(fmul (fsub $x, (ftrunc $x)), "6.283185307179586")]>;
foreach op = [NamedValue<"RCP", (fdiv "1", $x)>, NamedValue<"RSQ", (fdiv "1", (fsqrt $x))>, NamedValue<"SQRT", (fsqrt $x)>,
              NamedValue<"EXP", (fexp2 $x)>, NamedValue<"LOG", (flog2 $x)>, NamedValue<"RCP_IFLAG", (fdiv "1", $x)>] in {
  defvar single = (do (var f64:$x, (fpconvert (fflush $a))), (fflush (fpconvert (f64 op.Value))));
  defm : EitherUnit<op.Name # "_F16", f16, [f16], (do (var f64:$x, (fpconvert $a)), (fpconvert (f64 op.Value)))>;
  defm : EitherUnit<op.Name # "_F32", f32, [f32], single>;
  defm : EitherUnit<op.Name # "_F64", f64, [f64], (do (var $x, $a), op.Value)>;
  if !ne(op.Name, "RCP_IFLAG") then def : Op1<"V_S_" # op.Name # "_F32", f32, single> { let IsBare = true; }
}
foreach t = [f16, f32] in {
  def : Op1<"V_SIN_" # !toupper(t.TypeName), t, (fpconvert (fsin (turns (fpconvert $a))))>;
  def : Op1<"V_COS_" # !toupper(t.TypeName), t, (fpconvert (fcos (turns (fpconvert $a))))>;
}

// Conversions.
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
