// No instruction divides. A quotient is a product with an approximate reciprocal, and then corrections.

// Floats

// Its operands are one of the next two, the denominator and the numerator. It gives that one scaled, and a flag.
def div_scale : SDNode<untyped, [SameType, SameType, SameType]>;
def div_fmas  : Intrinsic<"llvm.amdgcn.div.fmas", SameType, [SameType, SameType, SameType, i1]>;
def div_fixup : TernaryNode, CalledAs<"llvm.amdgcn.div.fixup">;
foreach type = [f32, f64] in {
  defvar scale = !cast<Instruction>(OfFloat<"V_DIV_SCALE", type>.Name);
  defvar fmas = !cast<Instruction>(OfFloat<"V_DIV_FMAS", type>.Name);
  def : Meaning<scale> { let InFlags = ["sdst"]; }
  def : Meaning<fmas, [(set type:$vdst, (reading VccFlag))]>;
  def : Pat<(output (div_scale type:$a, $b, $c), imm:$which), (output (scale $a, $b, $c), $which)>;
  def : Pat<(div_fmas type:$a, $b, $c, $isScaled), (fmas $a, $b, $c, $isScaled)>;
}
foreach type = Floats in
  defm : Selected<OfFloat<"V_DIV_FIXUP", type>.Name, type, (div_fixup type:$a, $b, $c), (ops $a, $b, $c)>;

// Newton's steps: for the reciprocal $r of $d, and for the quotient $q of $n and $d.
class Refined<ValueType type, dag d, dag r> { dag Of = (fma (fma (fneg d), r, Power<type, 0>.Of), r, r); }
def remainder : PatFrag<(ops node:$n, node:$d, node:$q), (fma (fneg $d), $q, $n)>;

def : Legalize<(fdiv f16:$a, $b), (steps
  (hw_rcp (as_f32 $b)):$r,
  (fmul (as_f32 $a), $r):$q,
  (div_fixup (fpconvert (fma (remainder (as_f32 $a), (as_f32 $b), $q), $r, $q)), $b, $a))>, From<GFX8>;

def : Legalize<(fdiv f32:$a, $b), (steps
  (f32 (output (div_scale $b, $b, $a), 0)):$d,
  (div_scale $a, $b, $a):$scaled,
  (f32 (output $scaled, 0)):$n,
  (hw_rcp $d):$r0,
  Refined<f32, (same $d), (same $r0)>.Of:$r,
  (fmul $r, $n):$q0,
  (fma $r, (remainder $n, $d, $q0), $q0):$q,
  (div_fixup (div_fmas $r, (remainder $n, $d, $q), $q, (output $scaled, 1)), $b, $a))>;

// GFX6 sets the flag wrongly for doubles.
def : Legalize<(fdiv f64:$a, $b), (steps
  (f64 (output (div_scale $b, $b, $a), 0)):$d,
  (div_scale $a, $b, $a):$scaled,
  (f64 (output $scaled, 0)):$n,
  (hw_rcp $d):$r0,
  Refined<f64, (same $d), (same $r0)>.Of:$r1,
  Refined<f64, (same $d), (same $r1)>.Of:$r,
  (fmul $r, $n):$q,
  (div_fixup (div_fmas $r, (remainder $n, $d, $q), $q, (output $scaled, 1)), $b, $a))>, From<GFX7>;

// The remainders above may be denormal. As doubles they are not, and rounding twice does no harm.
def : Legalize<(fdiv_flushing f32:$a, $b), (fpconvert (fdiv (f64 (fpconvert $a)), (fpconvert $b)))>;

foreach type = [f16, f32] in {
  defvar where = !if(!eq(type, f16), GFX8, GFX6);
  def : Legalize<(fdiv_fast type:$a, $b), (fmul $a, (hw_rcp $b))>, From<where>;
  def : Legalize<(fdiv_fast imm:$a, type:$b), (hw_rcp $b), [(setoeq $a, Power<type, 0>.Of)]>, From<where>;
}

// Mantissas and exponents are divided apart, so that no step meets a denormal.
def exponent_of : PatFrag<(ops node:$x), (i32 (fexponent $x))>;
def mantissa_of : PatFrag<(ops node:$x), (fldexp $x, (neg (exponent_of $x)))>;
def : Legalize<(fdiv_close f32:$a, $b),
               (fldexp (fmul (mantissa_of $a), (hw_rcp (mantissa_of $b))), (sub (exponent_of $a), (exponent_of $b)))>;
def : Legalize<(fdiv_close 0x3f800000, f32:$b), (fldexp (hw_rcp (mantissa_of $b)), (neg (exponent_of $b)))>;
def : Legalize<(fdiv_close f32:$a, imm:$b), (fmul $a, (fdiv Power<f32, 0>.Of, $b)),
               [(setole Power<f32, -126>.Of, (fabs $b)), (setole (fabs $b), Power<f32, 126>.Of)]>;

// Integers. A constant divisor never comes to these rules.

// Small ones are exact as singles. The reciprocal is made a little too large, so that no quotient falls short.
foreach row = [[udiv, urem, uint_to_fp, fp_to_uint], [sdiv, srem, sint_to_fp, fp_to_sint]] in {
  defvar divide = row[0];
  defvar modulo = row[1];
  defvar toFloat = row[2];
  defvar toWhole = row[3];
  defvar fits = !if(!eq(divide, udiv), is_unsigned, is_signed);
  defvar quotient = (i32 (toWhole (fmul (f32 (toFloat $a)), (fmul (hw_rcp (toFloat $b)), 0x3f800008))));
  defvar extend = !if(!eq(divide, udiv), zext, sext);
  let Cost = -1 in {
    def : Expand<(divide i32:$a, $b), quotient, [(fits $a, 18), (fits $b, 24)]>;
    def : Expand<(modulo i32:$a, $b), (sub $a, (mul quotient, $b)), [(fits $a, 18), (fits $b, 24)]>;
    foreach op = [divide, modulo] in
      def : Expand<(op i64:$a, $b), (extend (op (lo $a), (lo $b))), [(fits $a, !if(!eq(divide, udiv), 32, 31)), (fits $b, 32)]>;
  }
}

// 2^32 / $b, from below, gives a quotient that is at most 2 short.
defvar Estimated32 = (steps
  (i32 (fp_to_uint_sat (fmul (hw_rcp (f32 (uint_to_fp $b))), 0x4f7ffffe))):$inverse,
  (mulhu $a, (add $inverse, (mulhu $inverse, (mul (neg $b), $inverse)))));
def : Expand<(udiv i32:$a, $b), (steps
  Estimated32:$q0,
  (sub $a, (mul $q0, $b)):$r0,
  (add $q0, (zext (setule $b, $r0))):$q1,
  (add $q1, (zext (setule $b, (umin $r0, (sub $r0, $b))))))>;
def : Expand<(urem i32:$a, $b), (steps
  (sub $a, (mul Estimated32, $b)):$r0,
  (umin $r0, (sub $r0, $b)):$r1,
  (umin $r1, (sub $r1, $b)))>;

// A double's reciprocal, made a little too small, gives 48 bits of the quotient. A second product gives the rest, or 1 less.
class Estimated64<dag last> {
  dag Result = (steps
    (f64 (uint_to_fp $b)):$d,
    (hw_rcp $d):$inverse0,
    Refined<f64, (same $d), (same $inverse0)>.Of:$inverse1,
    (fmul Refined<f64, (same $d), (same $inverse1)>.Of, 0x3feffffffffffff0):$inverse,
    InWords<f64, (fmul (uint_to_fp $a), $inverse), fp_to_uint_sat>.Result:$q0,
    (sub $a, (mul $q0, $b)):$r0,
    (i32 (fp_to_uint_sat (fmul (uint_to_fp $r0), $inverse))):$q1,
    (sub $r0, (mul (zext $q1), $b)):$r1,
    last);
}
def : Expand<(udiv i64:$a, $b), Estimated64<(add $q0, (zext (add $q1, (zext (setule $b, $r1)))))>.Result>, From<GFX7>;
def : Expand<(urem i64:$a, $b), Estimated64<(select (setule $b, $r1), (sub $r1, $b), $r1)>.Result>, From<GFX7>;

def negated_by : PatFrag<(ops node:$x, node:$sign), (sub (xor $x, $sign), $sign)>;
foreach type = [i32, i64] in {
  defvar a = !if(!eq(type, i32), (smax $a, (neg $a)), (negated_by $a, (sign_of $a)));
  defvar b = !if(!eq(type, i32), (smax $b, (neg $b)), (negated_by $b, (sign_of $b)));
  def : Expand<(sdiv type:$a, $b), (negated_by (udiv a, b), (sign_of (xor $a, $b)))>;
  def : Expand<(srem type:$a, $b), (negated_by (urem a, b), (sign_of $a))>;
}
