// Instructions for pixels and cube maps.

// Sums of absolute differences. With $isMasked, a part that is zero in $b does not count.
def differences : Function<(ops i32:$a, i32:$b, i32:$size, i1:$isMasked), [
  (var i32:$sum, 0),
  (each $i, (udiv 32, $size),
    (var $x, (low_bits (srl $a, (mul $i, $size)), $size)), (var $y, (low_bits (srl $b, (mul $i, $size)), $size)),
    (when (not (and $isMasked, (seteq $y, 0))), (set $sum, (add $sum, (sub (umax $x, $y), (umin $x, $y)))))),
  (zx $sum)]>;
def : UnsignedOp<"V_SAD_U8",    i32, [i32, i32, i32], (add (differences $a, $b, 8, 0), (zx $c))>;
def : UnsignedOp<"V_SAD_HI_U8", i32, [i32, i32, i32], (add (shl (differences $a, $b, 8, 0), 16), (zx $c))>;
def : UnsignedOp<"V_SAD_U16",   i32, [i32, i32, i32], (add (differences $a, $b, 16, 0), (zx $c))>;
def : UnsignedOp<"V_SAD_U32",   i32, [i32, i32, i32], (add (differences $a, $b, 32, 0), (zx $c))>;
def : UnsignedOp<"V_MSAD_U8",   i32, [i32, i32, i32], (add (differences $a, $b, 8, 1), (zx $c))>;

// Four sums, each from a byte further into the first source.
class FourSums<string name, ValueType t, bit isMasked> : Acts<name, [(each $n, 4, (set (element $vdst, $n), Saturated<t, false,
  (add (differences (extract i64:$src0, (mul $n, 8)), $src1, 8, isMasked), (zx (t (element $src2, $n))))>.Value))]>;
def : FourSums<"V_QSAD_PK_U16_U8",  i16, false>;
def : FourSums<"V_MQSAD_PK_U16_U8", i16, true>;
def : FourSums<"V_MQSAD_U32_U8",    i32, true>;

// The mean of each two bytes. The lowest bit of $c's byte rounds it up.
def : Op3<"V_LERP_U8", i32, (add (add (and $a, $b), (and (srl (xor $a, $b), 1), 0x7f7f7f7f)),
                                 (and (and (xor $a, $b), $c), 0x01010101))>;

def clamped_byte : Function<(ops $x, $least), [(i8 (trunc (sclamp $x, $least, (add $least, 255))))]>;
def : Op<"V_SAT_PK_U8_I16", i16, [i32], (concat (clamped_byte (i16 (extract $a, 0)), 0), (clamped_byte (i16 (extract $a, 16)), 0))>;
foreach least = [-128, 0] in
  def : Op<"V_ASHR_PK_" # !if(least, "I8", "U8") # "_I32", i16, [i32, i32, i32],
           (concat (clamped_byte (shift_signed $a, $c), least), (clamped_byte (shift_signed $b, $c), least))>;

defvar LeastSingle = (f32 0xff7fffff);
def : Op3<"V_MULLIT_F32", f32, (select (and (setolt LeastSingle, $b), (setolt "0", $c)), (legacy_product $a, $b), LeastSingle)>;

// $a, $b and $c are a direction, whose largest part says which face of a cube it meets.
class CubeOp<string name, dag x, dag y, dag z> : Op3<name, f32, (cond
  (and (setole (fabs $a), (fabs $c)), (setole (fabs $b), (fabs $c))), z, (setole (fabs $a), (fabs $b)), y, x)>;
def by_sign : Function<(ops f32:$x, f32:$negative, f32:$otherwise), [(select (setolt $x, "0"), $negative, $otherwise)]>;
def : CubeOp<"V_CUBEID_F32", (by_sign $a, "1", "0"),      (by_sign $b, "3", "2"),      (by_sign $c, "5", "4")>;
def : CubeOp<"V_CUBESC_F32", (by_sign $a, $c, (fneg $c)), (same $a),                   (by_sign $c, (fneg $a), $a)>;
def : CubeOp<"V_CUBETC_F32", (fneg $b),                   (by_sign $b, (fneg $c), $c), (fneg $b)>;
def : CubeOp<"V_CUBEMA_F32", (fmul $a, "2"),              (fmul $b, "2"),              (fmul $c, "2")>;
