// HVX multiplication, and sums of absolute differences.

// Lane by lane

defm : InStep<RowsNamed<"V6_vmpyi(h|hb|wb|wub|wh)(_acc)?">.all, (mul $a, $b)>;
defm : Widening<RowsNamed<"V6_vmpy(bus|busv|bv|ubv?|hv?|hus|uhv?|hsat)(_acc)?">.all, (mul $a, $b)>;
foreach row = [V6_vmpyhss, V6_vmpyhsrs, V6_vmpyhvsrs] in defm : InStep<[row], Fraction<row, (mul $a, $b), 16>.value>;

// Words by the even or the odd halves

defvar ByEven = (mul (W $Vu, $i), (UH $Vv, (Even $i)));
defvar ByOdd = (mul (W $Vu, $i), (H $Vv, (Odd $i)));

defm : Vectors<[V6_vmpyiewuh, V6_vmpyiewuh_acc], ByEven>;
defm : Vectors<[V6_vmpyiewh_acc],                (mul (W $Vu, $i), (H $Vv, (Even $i)))>;
defm : Vectors<[V6_vmpyiowh],                    ByOdd>;
defm : Vectors<[V6_vmpyewuh],                    (sra ByEven, 16)>;
defm : Vectors<[V6_vmpyieoh],                    (shl (mul (H $Vu, (Even $i)), (H $Vv, (Odd $i))), 16)>;
defm : Vectors<[V6_vmpyuhe, V6_vmpyuhe_acc],     (mul (UH $Vu, (Even $i)), (UH $Rt, 0))>;
defm : Vectors<[V6_vmpyewuh_64],                 (UW (shl ByEven, 16), $half)>;
foreach row = [V6_vmpyowh, V6_vmpyowh_rnd] in defm : Vectors<[row], Fraction<row, ByOdd, 16>.value>;

// These finish a product of words that vmpye began, so Vx is added before the shift.
foreach row = [V6_vmpyowh_sacc, V6_vmpyowh_rnd_sacc] in
  def : Semantics<[row], [(each $i, (PerVector 32),
    (set (element $Vx, $i), (i32 (trunc (sclamp Fraction<row, (add (W $Vx, $i), ByOdd), 16>.value, W.Least, W.Most)))))]>;
def : Semantics<[V6_vmpyowh_64_acc], [(each $i, (PerVector 32),
  (var $high, (add $i, (PerVector 32))),
  (var $product, (or (shl (add (W $Vxx, $high), ByOdd), 16), (UH $Vxx, (Odd $i)))),
  (set (element $Vxx, $i), (i32 (element $product, 0))),
  (set (element $Vxx, $high), (i32 (element $product, 1))))]>;

// A step of a polynomial, whose coefficient the top two bits of Vu choose.

class Coefficient<LaneKind kind> { dag value = (kind $Rtt, (zext (i2 (element $Vu, (add (mul $i, 8), 7))))); }
defm : Vectors<[V6_vlut4],       Coefficient<H>.value>;
defm : Vectors<[V6_vmpahhsat],   (sra (add (shl (mul (H $Vx, $i), (H $Vu, $i)), 1), (shl Coefficient<H>.value, 15)), 16)>;
defm : Vectors<[V6_vmpauhuhsat], (sra (add (mul (H $Vx, $i), (UH $Vu, $i)), (shl Coefficient<UH>.value, 15)), 16)>;
defm : Vectors<[V6_vmpsuhuhsat], (sra (sub (mul (H $Vx, $i), (UH $Vu, $i)), (shl Coefficient<UH>.value, 15)), 16)>;

// Sums over the narrow lanes within a wide one

foreach row = RowsNamed<"V6_vdmpy(bus|hb|hsat|hsusat|hvsat)(_acc)?">.all in
  defm : Vectors<[row], SumOf<2, OnLanes<row, (same $j), (mul $a, $b)>.value>.value>;
foreach row = RowsNamed<"V6_vrmpy(busv?|bv|ubv?)(_acc)?">.all in
  defm : Vectors<[row], SumOf<4, OnLanes<row, (same $j), (mul $a, $b)>.value>.value>;

// Sums of a lane from each vector of a pair

foreach row = RowsNamed<"V6_vmpa(bus|buu|u?hb)v?(_acc)?">.all in {
  defvar index = (add (Even (add (mul $k, $n), $i)), $half);
  defvar factor = SecondLane<row, !if(!match(row.AsmString, "Rt"), (add (Even $half), $k), index)>.value;
  defm : Vectors<[row], SumOf<2, (mul FirstLane<row, index>.value, factor)>.value>;
}

// Sliding windows. One has the `count` narrow lanes within wide lane $i of Vuu's low vector, and then those of its high one.

def InWindow : Function<(ops i32:$i, i32:$n, i32:$count, i32:$place), [
  (add (mul (add (mul (udiv $place, $count), $n), $i), $count), (Modulo $place, $count))]>;
class WindowLane<Instruction row, int count, dag place> : FirstLane<row, (InWindow $i, $n, count, place)>;

// The sum of an operation on the window's lanes from `start` on, and those of Rt.
class Slid<Instruction row, int count, dag start, dag operation>
    : SumOf<count, (do (var $a, WindowLane<row, count, (add start, $k)>.value),
                       (var $b, SecondLane<row, (same $j)>.value), operation)>;
multiclass Slides<list<Instruction> rows, int count, dag start, dag operation> {
  foreach row = rows in defm : Vectors<[row], Slid<row, count, start, operation>.value>;
}
defm : Slides<RowsNamed<"V6_vdmpy(bus|hb)_dv(_acc)?">.all, 2, (same $half),             (mul $a, $b)>;
defm : Slides<RowsNamed<"V6_vdmpyh(su)?isat(_acc)?">.all,  2, (same 1),                 (mul $a, $b)>;
defm : Slides<RowsNamed<"V6_vrmpy(bus|ub)i(_acc)?">.all,   4, (add (Even $half), $imm), (mul $a, $b)>;
defm : Slides<[V6_vdsaduh, V6_vdsaduh_acc],                2, (same $half),             (Absolute (sub $a, $b))>;
defm : Slides<[V6_vrsadubi, V6_vrsadubi_acc],              4, (add (Even $half), $imm), (Absolute (sub $a, $b))>;

// A third lane is added as it is.
foreach row = RowsNamed<"V6_vtmpy.*">.all in
  defm : Vectors<[row], (add Slid<row, 2, (same $half), (mul $a, $b)>.value, WindowLane<row, 2, (add $half, 2)>.value)>;
