// The steps that a division, a square root and a product of doubles are made of.

def Exponent       : Function<(ops f32:$a), [(i32 (zext (i8 (extract $a, 23))))]>;  // With its bias of 127.
def DoubleExponent : Function<(ops f64:$a), [(i64 (zext (Integer<11> (extract $a, 52))))]>;
def PowerOfTwo     : Function<(ops i32:$n), [(f64 (bitcast (i64 (shl (zext (add $n, 1023)), 52))))]>;
def Scaled         : Function<(ops f32:$a, i32:$n), [(f32 (fpconvert (fmul (fpconvert $a), (PowerOfTwo $n))))]>;

// Division. Both operands are scaled so that no later step overflows, and Pe says how to scale the quotient back.

def PrepareDivision : Function<(ops f32:$n, f32:$d, f32:$reciprocal, i8:$scale), [
  (cond
    (is_nan (fdiv Fs, Ft)),
      (do (set $n, -1), (set $d, -1), (set $reciprocal, -1)),
    (not (and (IsOrdinary Fs), (IsOrdinary Ft))),
      (do (set $n, (fdiv Fs, Ft)), (set $d, "1"), (set $reciprocal, "1")),
    (do
      (var $exponent, (add (sub (Exponent Fs), (Exponent Ft)), 127)),
      (set $scale, (cond (setle $exponent, 23), 0x80, (setgt $exponent, 230), 0x40, 0)),
      (var $by, (cond (seteq $scale, 0x80), 64, (seteq $scale, 0x40), -32, (setle (Exponent Fs), 25), 64,
                      (setle (Exponent Ft), 1), 32, (setgt (Exponent Ft), 252), -32, 0)),
      (set $n, (Scaled Fs, $by)),
      (set $d, (Scaled Ft, (NegatedIf (setne $scale, 0), $by))),
      // Eight bits of the reciprocal of the middle of one of 128 intervals. The last has a half exactly.
      (var $middle, (add 257, (shl (zext (Integer<7> (extract $d, 16))), 1))),
      (var $fraction, (i8 (cond (seteq $middle, 511), 0, (trunc (srl (add (udiv 0x40001, $middle), 1), 1))))),
      (set $reciprocal, (concat (Integer<15> 1), $fraction, (i8 (trunc (sub 253, (Exponent $d)))), (i1 (extract $d, 31))))))]>;

defvar DivisionPrepared = [(var f32:$n, 0), (var f32:$d, 0), (var f32:$reciprocal, 0), (var i8:$scale, 0),
                           (PrepareDivision $n, $d, $reciprocal, $scale)];
def : Semantics<[F2_sffixupn], DivisionPrepared # [(set $Rd, $n)]>;
def : Semantics<[F2_sffixupd], DivisionPrepared # [(set $Rd, $d)]>;
def : Semantics<[F2_sfrecipa], DivisionPrepared # [(set $Rd, $reciprocal), (SetPredicate $Pe, $scale)]>;

// Square roots

def IsTinyRadicand : Function<(ops), [(and (setolt 0, Fs), (setle (Exponent Fs), 24))]>;
def Radicand : Function<(ops), [
  (cond (not (setole 0, Fs)), -1, (IsInfinite Fs), "-Infinity", (IsTinyRadicand), (Scaled Fs, 64), Fs)]>;

def : GivesFloat<F2_sffixupr, (Radicand)>;
def : Semantics<[F2_sfinvsqrta], [
  (var $r, (Radicand)),
  // The low bit of the exponent and six of the fraction choose an interval, of 1 to 4.
  (var $middle, (shl (add 129, (shl (zext (Integer<6> (extract $r, 17))), 1)), (zext (not (i1 (extract $r, 23)))))),
  (var $fraction, (i32 (fp_to_uint_sat (froundeven (fsqrt (fdiv (f64 "33554432"), (uint_to_fp $middle))))))),
  (var $exponent, (sub 126, (sra (sub (Exponent $r), 127), 1))),
  (set $Rd, (cond (IsZero $r), "1", (not (IsOrdinary $r)), $r,
                  (bitcast (i32 (or (shl $exponent, 23), (shl (and $fraction, 255), 15)))))),
  (SetPredicate $Pe, (cond (IsTinyRadicand), 0xe0, 0))]>;

// Fused steps

def AddsZeroToZero : Function<(ops), [
  (and (IsZero Fx), (and (or (IsZero Fs), (IsZero Ft)), (IsZero (fmul Fs, Ft))))]>;

// It always rounds to the nearest. An overflow gives the greatest finite value, infinities that cancel give 0, and a
// zero keeps its sign when zero is added.
def LibraryFma : Function<(ops f32:$a), [
  (var $result, (fma $a, Ft, Fx)),
  (var $isInfiniteProduct, (and (or (IsInfinite $a), (IsInfinite Ft)), (not (is_nan (fmul $a, Ft))))),
  (cond (and (is_nan $result), (and $isInfiniteProduct, (IsInfinite Fx))), 0,
        (and (IsInfinite $result), (not (or $isInfiniteProduct, (IsInfinite Fx)))), (sub $result, 1),
        (AddsZeroToZero), Fx,
        (Canonical $result))]>;
def : GivesFloat<F2_sffma_lib, (LibraryFma Fs)>;
def : GivesFloat<F2_sffms_lib, (LibraryFma (fneg Fs))>;

// The sum is made in a double, and is made odd if it is not exact, so that only the last rounding counts.
def : GivesFloat<F2_sffma_sc, (do
  (var f64:$product, (fmul (fpconvert Fs), (fpconvert Ft))),
  (var f64:$addend, (fpconvert Fx)),
  // When scaling up, a denormal addend only breaks ties.
  (when (and (IsDenormal Fx), (setgt i8:$Pu, 0)), (set $addend, (fmul $addend, (PowerOfTwo -500)))),
  (var $sum, (fadd $product, $addend)),
  (var $added, (fsub $sum, $product)),
  (var $error, (fadd (fsub $product, (fsub $sum, $added)), (fsub $addend, $added))),
  (when (IsOrdinary $error), (set $sum, (or (sub $sum, (srl (xor $sum, $error), 63)), 1))),
  (cond (AddsZeroToZero), Fx, (Rounded (f32 (fpconvert (fmul $sum, (PowerOfTwo (sext i8:$Pu))))))))>;

// A product of doubles is summed from those of their words. The sum's lowest bit says that ones have been dropped.

def HighSignificand : Function<(ops $pair), [(or (and (UW $pair, 1), 0xfffff), 0x100000)]>;
def IsLarge : Function<(ops $a), [(and (IsNormal $a), (setge (DoubleExponent $a), 512))]>;

def : GivesFloat<F2_dfmpyfix, (cond (and (IsDenormal Fss), (IsLarge Ftt)), (fmul Fss, (PowerOfTwo 52)),
                                    (and (IsDenormal Ftt), (IsLarge Fss)), (fmul Fss, (PowerOfTwo -52)),
                                    Fss)>;
defm : Gives<[F2_dfmpyll], (do (var $product, (mul (UW $Rss, 0), (UW $Rtt, 0))),
                               (or (shl (UW $product, 1), 1), (zext (setne (UW $product, 0), 0))))>;
defm : Gives<[F2_dfmpylh], (shl (mul (UW $Rss, 0), (HighSignificand $Rtt)), 1)>;

// The bits of the double that is nearest to whole * 2 ** exponent. `whole` has 54 to 63 bits.
def NearestDouble : Function<(ops i64:$whole, i64:$exponent), [
  (var $dropped, (smax (sub 11, (ctlz $whole)), (sub -1074, $exponent))),
  (var $biased, (smin (add (add $exponent, $dropped), 1074), 2046)),
  (cond (setgt $dropped, 63), 0, (umin (add (shl $biased, 52), (RoundToEven $whole, $dropped)), !shl(2047, 52)))]>;

def : GivesFloat<F2_dfmpyhh, (do
  (var $high, (add (mul (HighSignificand $Rss), (HighSignificand $Rtt)), (srl i64:$Rxx, 33))),
  (var $low, (or (and (srl i64:$Rxx, 13), 0xfffff), (zext (setne (Integer<13> $Rxx), 0)))),
  (var $sign, (and (xor Fss, Ftt), (fneg 0))),
  (Rounded (cond
    (not (and (IsOrdinary Fss), (IsOrdinary Ftt))), (fmul Fss, Ftt),
    (or (IsDenormal Fss), (IsDenormal Ftt)), $sign,
    (or $sign, (bitcast (NearestDouble (or (shl $high, 20), $low),
                                       (sub (add (DoubleExponent Fss), (DoubleExponent Ftt)), 2106)))))))>;
