// Roots, exponentials, logarithms and sines, from the hardware's approximations. Those flush denormal singles.

class Approximation<string name> : UnaryNode, CalledAs<"llvm.amdgcn." # !if(!eq(name, "exp"), "exp2", name)> { string Name = name; }
foreach name = ["rcp", "rsq", "sqrt", "exp", "log", "sin", "cos", "fract"] in def hw_#name : Approximation<name>;
foreach op = !instances<Approximation>() in foreach type = Floats in
  defm : Selected<OfFloat<"V_" # !toupper(op.Name), type>.Name, type, (op type:$a), (ops $a)>;

def scaled_if : PatFrag<(ops node:$c, node:$x, node:$n), (fldexp $x, (i32 (select $c, $n, 0)))>;
defvar IsDenormal = (setolt $x, Power<f32, -126>.Of);
defvar ZeroOrInfinity = 0x260;  // For fp_class: either zero, or plus infinity.

// Square roots

def : Legalize<(fsqrt f16:$x), (hw_sqrt $x)>, From<GFX8>;
def : Legalize<(fsqrt_close f32:$x), (scaled_if IsDenormal, (hw_sqrt (scaled_if IsDenormal, $x, 32)), -16)>;

// The right root is the approximate one or a neighbour, which the signs of two remainders tell.
def : Legalize<(fsqrt f32:$x), (steps
  (setolt $x, Power<f32, -64>.Of):$isSmall,
  (scaled_if $isSmall, $x, 64):$square,
  (hw_sqrt $square):$root,
  (f32 (bitcast (add (i32 (bitcast $root)), -1))):$below,
  (f32 (bitcast (add (i32 (bitcast $root)), 1))):$above,
  (select (setole (fma (fneg $below), $root, $square), 0), $below, $root):$lower,
  (select (setolt 0, (fma (fneg $above), $root, $square)), $above, $lower):$nearest,
  (select (fp_class $square, ZeroOrInfinity), $square, (scaled_if $isSmall, $nearest, -32)))>;

// Goldschmidt's iteration improves the root and half its reciprocal together.
def : Legalize<(fsqrt f64:$x), (steps
  (setolt $x, Power<f64, -767>.Of):$isSmall,
  (scaled_if $isSmall, $x, 256):$square,
  (hw_rsq $square):$inverse,
  (fmul $square, $inverse):$root0,
  (fmul $inverse, Power<f64, -1>.Of):$half0,
  (fma (fneg $half0), $root0, Power<f64, -1>.Of):$error,
  (fma $root0, $error, $root0):$root1,
  (fma $half0, $error, $half0):$half1,
  (fma (fma (fneg $root1), $root1, $square), $half1, $root1):$root2,
  (fma (fma (fneg $root2), $root2, $square), $half1, $root2):$root3,
  (select (fp_class $square, ZeroOrInfinity), $square, (scaled_if $isSmall, $root3, -128)))>;

// Exponentials and logarithms

def : Legalize<(fexp2 f16:$x), (hw_exp $x)>, From<GFX8>;
def : Legalize<(flog2 f16:$x), (hw_log $x)>, From<GFX8>;
def : Legalize<(fexp2 f32:$x), (steps
  (setolt $x, 0xc2fc0000):$isSmall,  // -126
  (scaled_if $isSmall, (hw_exp (fadd $x, (select $isSmall, Power<f32, 6>.Of, 0))), -64))>;
def : Legalize<(flog2 f32:$x), (fsub (hw_log (scaled_if IsDenormal, $x, 32)), (select IsDenormal, Power<f32, 5>.Of, 0))>;

// Any number to the power 0 is 1, and so is 1 to any power. A negative number has only whole powers.
def is_whole : PatFrag<(ops node:$x), (setoeq (ftrunc $x), $x)>;
defvar NegativeAndFinite = 0x18;  // For fp_class.
def : Legalize<(fpow f32:$x, $y), (steps
  (flog2 (fabs $x)):$binary,
  (fexp2 (select (or (setoeq $y, 0), (setoeq $binary, 0)), 0, (fmul $y, $binary))):$size,
  (select (is_whole $y), (select (is_whole (fmul $y, Power<f32, -1>.Of)), $size, (fcopysign $size, $x)),
                         (select (fp_class $x, NegativeAndFinite), 0x7fc00000, $size)))>;
def : Legalize<(fpowi f32:$x, i32:$n), (steps
  (fpow (fabs $x), (sint_to_fp $n)):$size,
  (select (seteq (and $n, 1), 0), $size, (fcopysign $size, $x)))>;

// The factor between this base and 2, as the sum of two singles.
class OtherBase<SDNode op, int high, int low> { SDNode Op = op; dag High = (f32 high); dag Low = (f32 low); }
foreach base = [OtherBase<flog, 0x3f317217, 0x3377d1cf>, OtherBase<flog10, 0x3e9a209a, 0x3284fbcf>] in {
  defvar op = base.Op;
  def : Legalize<(op f32:$x), (fma (flog2 $x):$binary, base.High, (fmul $binary, base.Low))>;
}
foreach base = [OtherBase<fexp, 0x3fb8aa3b, 0x32a5705f>, OtherBase<fexp10, 0x40549a78, 0x33979a37>] in {
  defvar op = base.Op;
  def : Legalize<(op f32:$x), (steps
    (fmul $x, base.High):$binary,
    (fma $x, base.Low, (fma $x, base.High, (fneg $binary))):$lost,
    (froundeven $binary):$whole,
    (fldexp (hw_exp (fadd (fsub $binary, $whole), $lost)), (i32 (fp_to_sint_sat $whole))):$power,
    (select (setolt Power<f32, 8>.Of, (fabs $binary)), (hw_exp $binary), $power))>;
}

// The hardware takes angles in turns, and before GFX9 only small ones.
foreach pair = [[fsin, hw_sin], [fcos, hw_cos]] in {
  defvar op = pair[0];
  defvar ofTurns = pair[1];
  defvar turns = (fmul $x, 0x3e22f983);  // 1 / (2 pi)
  def : Legalize<(op f32:$x), (ofTurns (hw_fract turns))>, UpTo<GFX8>;
  def : Legalize<(op f32:$x), (ofTurns turns)>, From<GFX9>;
}
