// Matrix products, D = A * B + C. The matrices are spread over the whole wave, and exec has no effect.
//
// A lane holds several elements of D. A row of A, and a column of B, is split between several lanes in the same way.
// So each element of D adds up the products from each such group of lanes. In a sparse product, A has two of each four
// elements, and two bits of src2 for each say which element of B it meets.

//=== Elements ===

// `Read` widens the element $x to a double or an i64. $n is 0 in A and 1 in B.
class MatrixElement<string name, ValueType type, int size, dag read> {
  string Name = name;
  ValueType Type = type;
  int Size = size;
  dag Read = read;
}
defvar MatrixElements = [
  MatrixElement<"F64",  f64,        64, (same $x)>,
  MatrixElement<"F32",  f32,        32, (fpconvert (by_denormal_mode $x, 0))>,
  MatrixElement<"XF32", f32,        32, (fpconvert (and $x, 0xffffe000))>,
  MatrixElement<"F16",  f16,        16, (widened_factor $x)>,
  MatrixElement<"BF16", bf16,       16, (widened_factor $x)>,
  MatrixElement<"FP8",  i8,         8,  (fpconvert (from_float8 $x, 3))>,
  MatrixElement<"BF8",  i8,         8,  (fpconvert (from_float8 $x, 2))>,
  MatrixElement<"I32",  i32,        32, (sx $x)>,
  MatrixElement<"I8",   i8,         8,  (sx $x)>,
  MatrixElement<"IU8",  i8,         8,  (extended $x, (negates $n, 0))>,
  MatrixElement<"IU4",  Integer<4>, 4,  (extended $x, (negates $n, 0))>];

// What an instruction's name says: V_MFMA_F32_16X16X32_FP8_BF8 has singles in D, 16 rows and columns, and 32 terms.
class MatrixShape<string name> {
  defvar x = !find(name, "X");
  defvar start = !add(!find(name, "_", !sub(x, 3)), 1);
  defvar ending = !substr(name, !add(!find(name, "X", !add(x, 1)), 1));
  defvar types = !subst("_1K", "", ending);
  defvar matching = !filter(each, MatrixElements, !ge(!find(types, each.Name), 0));
  defvar last = !filter(each, matching, !eq(!substr(types, !sub(!size(types), !size(each.Name))), each.Name));

  int Rows = !head(!filter(n, [32, 16, 4], !eq(!substr(name, start, !sub(x, start)), !cast<string>(n))));
  int Terms = !head(!filter(n, [128, 64, 32, 16, 8, 4, 2, 1], !eq(!find(ending, !cast<string>(n)), 0)));
  MatrixElement D = !head(!filter(each, MatrixElements, !ge(!find(!substr(name, 0, start), "_" # each.Name # "_"), 0)));
  // XF32 and BF16 come after F32 and F16, which they end with.
  MatrixElement B = last[!sub(!size(last), 1)];
  MatrixElement A = !head(!filter(each, matching, !ge(!find(types, each.Name # "_" # B.Name), 0)) # [B]);
  bit IsSparse = !ge(!find(name, "MAC_"), 0);
}

//=== The sum ===

// An MFMA on doubles has neg where others have blgp. WMMA negates the odd and the even halves apart, and C's neg_hi is abs.
def negates_matrix : Function<(ops i32:$n, i32:$index), [
  (cond (has $neg_lo), (negates $n, (and $index, 1)), (and (has $blgp, "a"), (bit_at (i32 (encoded "blgp")), $n)))]>;

class MatrixFactor<MatrixElement kind, int n, dag source, dag lane, dag index> {
  defvar t = kind.Type;
  defvar read = (do (var t:$x, (in_lane (element source, index), lane)), (var i32:$n, n), kind.Read);
  dag Value = !if(!eq(!substr(kind.Name, 0, 1), "I"), read, (negated_if (negates_matrix n, index), (f64 read)));
}

// `places` names these, for element $r of this lane:
//   $slot          its place among D's registers
//   $laneA $laneB  the first lanes that hold its row and its column
//   $step $each    the distance to the next such lanes, and how many elements of A each holds
//   $key           which set of indices a sparse product uses
// Singles and doubles are rounded after each term, as on hardware. Narrower products are added as doubles.
class Multiplies<Instruction row, dag count, list<dag> places, dag laneOfB,
                 MatrixShape shape = MatrixShape<!cast<string>(row)>, ValueType t = shape.D.Type,
                 dag addend = !if(shape.IsSparse, (same $vdst), (same $src2))>
    : Semantics<[row], [(all_lanes (each $r, count, places,
  (var t:$c, (element addend, (cond (or (is addend, "v"), (is addend, "a")), $slot, 0))),
  (var $sum, !if(!eq(t, i32), (sx $c), (f64 (fpconvert (negated_if (negates_matrix 2, 0),
                                                                   (cond (is_negated 2, 1), (fabs $c), $c)))))),
  (each $group, (udiv !div(shape.Terms, !if(shape.IsSparse, 2, 1)), $each),
    (var $fromA, (add $laneA, (mul $group, $step))), (var $fromB, (add $laneB, (mul $group, $step))),
    (each $k, $each,
      (var i32:$at, !if(shape.IsSparse, (add (mul (srl $k, 1), 4),
        (zext (Integer<2> (in_lane (element $src2, (add (mul $key, $each), $k)), $fromA)))), (same $k))),
      (var i32:$held, (udiv (register_bits $src1), shape.B.Size)),
      (var $a, MatrixFactor<shape.A, 0, (same $src0), (same $fromA), (same $k)>.Value),
      (var $b, MatrixFactor<shape.B, 1, (same $src1), laneOfB, (urem $at, $held)>.Value),
      (set $sum, !cond(!eq(t, i32):              (add $sum, (mul $a, $b)),
                       !eq(shape.A.Name, "F64"): (fma $a, $b, $sum),
                       !eq(shape.A.Name, "F32"): (fpconvert (by_denormal_mode
                                                   (f32 (fma (fpconvert $a), (fpconvert $b), (fpconvert $sum))), 1)),
                       true:                     (fadd $sum, (fmul $a, $b)))))),
  (set (t (element $vdst, $slot)), !if(!eq(t, i32), Saturated<i32, true, (same $sum)>.Value, (fpconvert $sum)))))]> {
  let IsBare = true;
}

//=== MFMA ===

// blgp makes B come from other lanes: one half, the lanes 16 further on, or one quarter.
def by_lane_pattern : Function<(ops i32:$lane), [
  (var i32:$pattern, (encoded "blgp")),
  (cond (seteq $pattern, 0), $lane,
        (setule $pattern, 2), (or (and $lane, 31), (mul (sub $pattern, 1), 32)),
        (seteq $pattern, 3),  (and (add $lane, 16), 63),
                              (or (and $lane, 15), (mul (sub $pattern, 4), 16)))]>;

// Some do several products, in blocks. cbsz and abid make a run of blocks share one's A. A lane holds runs of four of a
// column's singles, or of one double. gfx950's sparse products have a layout of their own, and no semantics.
foreach row = !instances<MFMA>("^V_MFMA_[FI][0-9]+_[0-9X]+(_[0-9]+B)?_?(X?B?F(16|32|64)|I8|[FB][PF]8_[FB][PF]8)(_1K)?$")
            # !instances<MFMA>("^V_SMFMAC_.*_((16X16X32|32X32X16)_B?F16|(16X16X64|32X32X32)_.*8)$") in {
  defvar shape = MatrixShape<!cast<string>(row)>;
  defvar rows = shape.Rows;
  defvar isDouble = !eq(shape.D.Size, 64);
  defvar run = !if(isDouble, 1, 4);
  defvar abreast = !if(!eq(rows, 4), !mul(run, 4), 1);
  defvar deep = !if(!eq(rows, 4), run, !div(!mul(rows, rows), 64));
  defvar count = (i32 (udiv (register_bits $vdst), shape.D.Size));
  def : Multiplies<row, count, [
    (var $slot, $r), (var i32:$strip, (udiv this_lane, rows)),
    (var $block, (add (urem $strip, abreast), (udiv $r, deep))),
    (var $row, (add (urem $r, run), (mul run, (add (udiv $strip, abreast), (mul !div(64, rows), (udiv (urem $r, deep), run)))))),
    (var i32:$shared, !if(!or(isDouble, shape.IsSparse), (i32 0), (sub (shl 1, $cbsz), 1))),
    (var $laneA, (add (mul (or (and $block, (not $shared)), (and $abid, $shared)), rows), $row)),
    (var $laneB, (add (mul $block, rows), (urem this_lane, rows))),
    (var $step, (udiv (mul count, 64), rows)),
    (var i32:$each, (udiv (register_bits $src0), shape.A.Size)),
    (var i32:$key, (cond (seteq $cbsz, 0), (urem $abid, (umax (udiv 16, $each), 1)), 0))],
    !if(!or(isDouble, shape.IsSparse), (same $fromB), (by_lane_pattern $fromB))>;
}

//=== WMMA ===

// On GFX11 each 16 lanes hold all of A and B, and a 16-bit result takes the half of a register that op_sel picks.
foreach row = !instances<WMMA>("^V_(WMMA_.*_16X16X16_|WMMA_I32_16X16X32_IU4|SWMMAC_.*_16X16X(32_|64_IU4))") in {
  defvar shape = MatrixShape<!cast<string>(row)>;
  def : Multiplies<row, (i32 (udiv 256, lane_count)), [
    (var i32:$column, (and this_lane, 15)), (var i32:$strip, (srl this_lane, 4)), (var i32:$step, 16),
    (var $slot, (cond (and (not (on GFX12)), !eq(shape.D.Size, 16)), (add (mul $r, 2), (zext (picks_high 2, 0))), $r)),
    (var $laneA, (cond (on GFX12), (add $r, (add (mul (and $strip, 1), 8), (mul (srl $strip, 1), 4))),
                       (add (mul $strip, 17), (mul $r, (srl lane_count, 4))))),
    (var i32:$laneB, (cond (on GFX12), $column, this_lane)),
    (var i32:$each, (udiv (register_bits $src0), shape.A.Size)),
    (var i32:$key, (encoded "op_sel"))],
    (add $fromB, (mul (udiv $at, $held), 32))>;
}
