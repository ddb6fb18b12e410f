// HVX arithmetic, shifts, logic and comparison.

// Add and subtract

defm : InStep<RowsNamed<"V6_vaddu?[bhw](sat)?(_dv)?|V6_vaddububb_sat">.all, (add $a, $b)>;
defm : InStep<RowsNamed<"V6_vsubu?[bhw](sat)?(_dv)?|V6_vsubububb_sat">.all, (sub $a, $b)>;
defm : Widening<RowsNamed<"V6_vadd(ubh|u?hw)(_acc)?">.all,                  (add $a, $b)>;
defm : Widening<[V6_vsububh, V6_vsubhw, V6_vsubuhw],                        (sub $a, $b)>;

// Whether Qv, or !Qv, has byte $i.
class MaskHas<Instruction row, string name> {
  defvar isSet = (i1 (element !dag(same, ?, [name]), $i));
  dag byte = !if(!match(row.AsmString, "!Q"), (not isSet), isSet);
}

// The lanes are summed whole, and then the mask chooses bytes.
foreach row = RowsNamed<"V6_v(add|sub)[bhw]n?q">.all in {
  defvar kind = ResultKind<row>.kind;
  defvar bytes = !div(kind.Size, 8);
  def : Semantics<[row], [
    (each $i, (VectorBytes),
      (var $sum, Accumulated<row.AsmString, (kind $Vx, (udiv $i, bytes)), (kind $Vu, (udiv $i, bytes))>.value),
      (when MaskHas<row, "Qv">.byte, (set (element $Vx, $i), (i8 (element $sum, (Modulo $i, bytes))))))]>;
}

// A carry comes from the first of a word's four bits in a mask, and goes to all four.
class WithCarry<Instruction row, dag addend, dag carryIn, dag carriesOut> : Semantics<[row], [
  (each $i, (PerVector 32),
    (var $sum, (add (add (UW $Vu, $i), addend), carryIn)),
    (set (element $Vd, $i), (i32 (trunc $sum))),
    (set (element carriesOut, $i), (i4 (sext (i1 (extract $sum, 32))))))]>;
defvar Complement = (xor (UW $Vv, $i), UW.Most);
def : WithCarry<V6_vaddcarry,  (UW $Vv, $i), (BIT $Qx, (mul $i, 4)), (same $Qx)>;
def : WithCarry<V6_vsubcarry,  Complement,   (BIT $Qx, (mul $i, 4)), (same $Qx)>;
def : WithCarry<V6_vaddcarryo, (UW $Vv, $i), (same 0),               (same $Qe)>;
def : WithCarry<V6_vsubcarryo, Complement,   (same 1),               (same $Qe)>;
defm : InStep<[V6_vaddcarrysat], (add (add $a, $b), (BIT $Qs, (mul $i, 4)))>;

// Average, minimum, maximum and absolute value

foreach row = RowsNamed<"V6_vavgu?[bhw](rnd)?">.all in defm : InStep<[row], Halved<row, (add $a, $b)>.value>;
defm : InStep<RowsNamed<"V6_vnavgu?[bhw]">.all,     (sra (sub $a, $b), 1)>;
defm : InStep<RowsNamed<"V6_vminu?[bhw]">.all,      (smin $a, $b)>;
defm : InStep<RowsNamed<"V6_vmaxu?[bhw]">.all,      (smax $a, $b)>;
defm : InStep<RowsNamed<"V6_vabs[bhw](_sat)?">.all, (Absolute $a)>;
defm : InStep<RowsNamed<"V6_vabsdiffu?[bhw]">.all,  (Absolute (sub $a, $b))>;

// Count bits

defm : InStep<[V6_vcl0h],      (sub (ctlz $a), 48)>;
defm : InStep<[V6_vcl0w],      (sub (ctlz $a), 32)>;
defm : InStep<[V6_vnormamth],  (sub (LeadingBits $a), 49)>;
defm : InStep<[V6_vnormamtw],  (sub (LeadingBits $a), 33)>;
defm : InStep<[V6_vaddclbh],   (add (sub (LeadingBits $a), 48), $b)>;
defm : InStep<[V6_vaddclbw],   (add (sub (LeadingBits $a), 32), $b)>;
defm : InStep<[V6_vpopcounth], (ctpop (and $a, UH.Most))>;

// Shift. An amount in Rt counts modulo the size of the result's lanes.

class AmountFor<Instruction row> { dag value = (i64 (zext (Modulo $Rt, ResultKind<row>.kind.Size))); }

foreach row = RowsNamed<"V6_v(asl|asr|lsr)[bhw](_acc)?">.all in {
  defvar lane = FirstLane<row, (same $i)>.value;
  defvar by = AmountFor<row>.value;
  defm : Vectors<[row], !if(!match(row.AsmString, "vasl"), (shl lane, by), (sra lane, by))>;
}

// An amount in a lane has a sign, and one bit more.
defm : InStep<[V6_vaslhv], (Asl $a, (sext (Integer<5> (trunc $b))))>;
defm : InStep<[V6_vasrhv], (Asr $a, (sext (Integer<5> (trunc $b))))>;
defm : InStep<[V6_vlsrhv], (Lsr (and $a, UH.Most), (sext (Integer<5> (trunc $b))))>;
defm : InStep<[V6_vaslwv], (Asl $a, (sext (Integer<6> (trunc $b))))>;
defm : InStep<[V6_vasrwv], (Asr $a, (sext (Integer<6> (trunc $b))))>;
defm : InStep<[V6_vlsrwv], (Lsr (and $a, UW.Most), (sext (Integer<6> (trunc $b))))>;
defm : InStep<[V6_vrotr],  (srl (or (shl $a, 32), $a), (and $b, 31))>;

// Vu is the high word of what is shifted, and the low vector of Vxx fills in where the low word goes.
defm : Vectors<[V6_vasr_into], (do
  (var $by, (i64 (sext (Integer<7> (trunc (W $Vv, $i)))))),
  (var $filling, (and (or (shl (UW $Vxx, $i), 32), (UW $Vxx, $i)), (Asr UW.Most, $by))),
  (UW (or (Asr (shl (W $Vu, $i), 32), $by), $filling), $half))>;

// Narrow, with rounding and saturation

foreach row = RowsNamed<"V6_vasru?(wu?h|hu?b)(rnd)?(sat)?">.all in {
  defvar by = AmountFor<row>.value;
  defm : Narrowing<[row], !if(!match(row.AsmString, ":rnd"), (RoundUp $a, by), (sra $a, by))>;
}
defm : Narrowing<[V6_vroundhb, V6_vroundhub, V6_vrounduhub], (RoundUp $a, 8)>;
defm : Narrowing<[V6_vroundwh, V6_vroundwuh, V6_vrounduwuh], (RoundUp $a, 16)>;
defm : Narrowing<[V6_vsathub, V6_vsatwh, V6_vsatuwuh],       (same $a)>;
defm : InStep<[V6_vsatdw], (or (shl $a, 32), (and $b, UW.Most))>;

// Logic

defm : InStep<[V6_vand], (and $a, $b)>;
defm : InStep<[V6_vor],  (or $a, $b)>;
defm : InStep<[V6_vxor], (xor $a, $b)>;
defm : InStep<[V6_vnot], (not $a)>;

foreach row = [V6_vandqrt, V6_vandqrt_acc, V6_vandnqrt, V6_vandnqrt_acc] in
  def : ByLane<row, UB, (select MaskHas<row, "Qu">.byte, (UB $Rt, (and $i, 3)), 0)>;
foreach row = [V6_vandvqv, V6_vandvnqv] in
  def : ByLane<row, UB, (select MaskHas<row, "Qv">.byte, (UB $Vu, $i), 0)>;

// Masks

// A comparison sets a bit for each byte of the lane.
multiclass ComparesLanes<list<Instruction> rows, dag condition> {
  foreach row = rows in {
    defvar size = KindIn<row, "Vu">.kind.Size;
    defvar lane = (Integer<!div(size, 8)> (element ResultOf<row.AsmString>.place, $i));
    defvar holds = (sext OnLanes<row, (same $i), condition>.value);
    def : Semantics<[row], [(each $i, (PerVector size), (set lane, Accumulated<row.AsmString, lane, holds>.value))]>;
  }
}
defm : ComparesLanes<RowsNamed<"V6_veq[bhw](_and|_or|_xor)?">.all,   (seteq $a, $b)>;
defm : ComparesLanes<RowsNamed<"V6_vgtu?[bhw](_and|_or|_xor)?">.all, (setgt $a, $b)>;

defm : Lanewise<[V6_pred_and],   UW, (and (UW $Qs, $i), (UW $Qt, $i))>;
defm : Lanewise<[V6_pred_or],    UW, (or (UW $Qs, $i), (UW $Qt, $i))>;
defm : Lanewise<[V6_pred_xor],   UW, (xor (UW $Qs, $i), (UW $Qt, $i))>;
defm : Lanewise<[V6_pred_and_n], UW, (and (UW $Qs, $i), (not (UW $Qt, $i)))>;
defm : Lanewise<[V6_pred_or_n],  UW, (or (UW $Qs, $i), (not (UW $Qt, $i)))>;
defm : Lanewise<[V6_pred_not],   UW, (not (UW $Qs, $i))>;

defm : Lanewise<[V6_vandvrt, V6_vandvrt_acc], BIT, (zext (setne (and (UB $Vu, $i), (UB $Rt, (and $i, 3))), 0))>;
defm : Lanewise<[V6_pred_scalar2],            BIT, (zext (setult $i, (Modulo $Rt, (VectorBytes))))>;
defm : Lanewise<[V6_pred_scalar2v2],          BIT, (zext (setule $i, (Modulo (sub $Rt, 1), (VectorBytes))))>;

// Each lane counts the mask's bits, up to and with its own.
foreach row = [V6_vprefixqb, V6_vprefixqh, V6_vprefixqw] in {
  defvar kind = ResultKind<row>.kind;
  def : Semantics<[row], [
    (var $count, (kind.Type 0)),
    (each $i, (PerVector kind.Size),
      (set $count, (add $count, (zext (ctpop (Integer<!div(kind.Size, 8)> (element $Qv, $i)))))),
      (set (element $Vd, $i), $count))]>;
}

// Histograms. All the vector registers are bins, and the input is what the packet loads with .tmp.

// In each 16 bytes, `$bin` chooses a register and one of the lanes that it has there.
class Counts<Instruction row, LaneKind input, LaneKind count, dag weight> : Semantics<[row], [
  (each $k, (PerVector input.Size),
    (var $i, (mul $k, !div(input.Size, 8))),
    (var $bin, (i32 (trunc (new (UB VTMP, $i))))),
    (var $byte, (add (mul (srl $bin, 3), (VectorBytes)), (add (and $i, -16), (Even (and $bin, 7))))),
    (var $lane, (udiv $byte, !div(count.Size, 8))),
    (var $sum, (add (new (count AllVectors, $lane)), weight)),
    (when (and !if(!match(row.AsmString, "Qv"), MaskHas<row, "Qv">.byte, (i1 1)),
               (cond (has $imm), (seteq (and $bin, 1), $imm), 1)),
      (set (element AllVectors, $lane), (count.Type (trunc !if(!match(row.AsmString, ":sat"), (umin $sum, count.Most), (same $sum)))))))]>;
defvar Weight = (new (UB VTMP, (add $i, 1)));
foreach row = [V6_vhist, V6_vhistq] in            def : Counts<row, UB, UH, (same 1)>;
foreach row = RowsNamed<"V6_vwhist256.*">.all in def : Counts<row, UH, UH, Weight>;
foreach row = RowsNamed<"V6_vwhist128.*">.all in def : Counts<row, UH, UW, Weight>;
