// Operations that both the scalar unit and HVX have.

def Negate   : Function<(ops $a), [(sub 0, $a)]>;
def Absolute : Function<(ops $a), [(smax $a, (sub 0, $a))]>;
def LowBits  : Function<(ops i64:$count), [(i64 (sub (shl 1, $count), 1))]>;  // Up to 63 ones.

// How many of the highest bits are alike.
def LeadingBits : Function<(ops $a), [(umax (ctlz $a), (ctlz (not $a)))]>;

// Shifts by -64 to 63. A negative amount shifts the other way.
class TwoWayShift<SDNode forward, SDNode backward> : Function<(ops i64:$a, i64:$by), [
  (cond (setlt $by, 0), (backward (backward $a, (not $by)), 1), (forward $a, $by))]>;
def Asl : TwoWayShift<shl, sra>;
def Asr : TwoWayShift<sra, shl>;
def Lsl : TwoWayShift<shl, srl>;
def Lsr : TwoWayShift<srl, shl>;

// Shifts right that round to the nearest. They differ in where a tie goes.
def RoundUp : Function<(ops i64:$a, i64:$by), [(sra (add $a, (srl (shl 1, $by), 1)), $by)]>;
def RoundToEven : Function<(ops i64:$a, i64:$by), [
  (var $kept, (sra $a, $by)),
  (var $twiceTheRest, (shl (and $a, (LowBits $by)), 1)),
  (add $kept, (zext (setugt (or $twiceTheRest, (and $kept, 1)), (shl 1, $by))))]>;
