// Instructions that move values between lanes.

def lane_number : Function<(ops i32:$x), [(and $x, (sub lane_count, 1))]>;

let IsBare = true in {
  def : Op<"V_READLANE_B32", i32, [], (in_lane $src0, (lane_number $src1))>;
  def : Op<"V_READFIRSTLANE_B32", i32, [], (in_lane $src0, (cond (is_empty_mask EXEC), 0, (first_one (i64 EXEC))))>;
  def : Acts<"V_WRITELANE_B32", [(set (in_lane i32:$vdst, (lane_number $src1)), i32:$src0)]>;
}

defvar LowerLanes = (ones_below this_lane);
def : Op2<"V_MBCNT_LO_U32_B32", i32, (add (ctpop (and $a, (extract LowerLanes, 0))), $b)>;
def : Op2<"V_MBCNT_HI_U32_B32", i32, (add (ctpop (and $a, (extract LowerLanes, 32))), $b)>;

// Each lane has four bits that pick a lane of its row, or of the row beside it. op_sel holds fi and bound_ctrl.
def permute_row : Function<(ops i32:$across, i32:$picks), [
  (var $picked, (and $picks, 15)),
  (var $from, (or (xor (and this_lane, -16), $across), $picked)),
  (cond (or (is_on (part $op_sel, "a")), (lane_is_on $from)), (set i32:$vdst, (in_lane i32:$src0, $from)),
        (is_on (part $op_sel, "b")), (set i32:$vdst, 0))]>;
defvar ScalarPicks = (zext (i4 (extract (i64 (concat i32:$src1, i32:$src2)), (i32 (mul (and this_lane, 15), 4)))));
def : Acts<"V_PERMLANE16_B32",      [(permute_row 0, ScalarPicks)]>;
def : Acts<"V_PERMLANEX16_B32",     [(permute_row 16, ScalarPicks)]>;
def : Acts<"V_PERMLANE16_VAR_B32",  [(permute_row 0, $src1)]>;
def : Acts<"V_PERMLANEX16_VAR_B32", [(permute_row 16, $src1)]>;
def : Acts<"V_PERMLANE64_B32",  [(when (on Wave64), (set i32:$vdst, (in_lane i32:$src0, (i32 (xor this_lane, 32)))))]>;

// The result's upper lanes change places with the source's lower ones.
foreach distance = [16, 32] in
  def : Acts<"V_PERMLANE" # distance # "_SWAP_B32", [
    (var i32:$other, (xor this_lane, distance)),
    (cond (setult $other, this_lane), (set i32:$vdst, (in_lane i32:$src0, $other)), (set i32:$src0, (in_lane i32:$vdst, $other)))]>;

// These go through the LDS's wiring, but not its memory. An inactive lane gives 0.
def if_active : Function<(ops $x, i32:$lane), [(i32 (cond (lane_is_on $lane), (in_lane $x, $lane), 0))]>;

// On GFX10 and GFX11, each half of a wave64 is permuted by itself.
def addressed_lane : Function<(ops), [
  (var i32:$lane, (srl (add i32:$addr, $offset), 2)),
  (cond (and (on GFX10), (not (on GFX12))), (or (and this_lane, 32), (and $lane, 31)), (lane_number $lane))]>;
def : Acts<"DS_BPERMUTE_B32", [(set i32:$vdst, (if_active $data0, (addressed_lane)))]>;
def : Acts<"DS_BPERMUTE_FI_B32", [(set i32:$vdst, (in_lane $data0, (addressed_lane)))]>;
def : Acts<"DS_PERMUTE_B32", [
  (var i32:$here, this_lane), (var i32:$d, 0),
  (each $from, lane_count, (when (and (lane_is_on $from), (seteq (in_lane (addressed_lane), $from), $here)),
                                 (set $d, (in_lane i32:$data0, $from)))),
  (set $vdst, $d)]>;

// Its modes are, in this order: for Fourier transforms, a rotation, any order of four lanes, and three masks.
def : Acts<"DS_SWIZZLE_B32", [
  (var i32:$code, (encoded "offset")), (var i32:$lane, (and this_lane, 31)), (var $mask, (and $code, 31)),
  (var $turn, (cond (bit_at $code, 10), (sub 0, (srl $code, 5)), (srl $code, 5))),
  (var $from, (cond (setuge $code, 0xe000), (or (srl (srl (bitreverse $lane), 27), (ctpop $mask)), (and $lane, $mask)),
                    (setuge $code, 0xc000), (or (and $lane, $mask), (and (add $lane, $turn), (not $mask))),
                    (setuge $code, 0x8000), (or (and $lane, -4), (and (srl $code, (mul (and $lane, 3), 2)), 3)),
                                            (xor (or (and $lane, $mask), (srl $code, 5)), (srl $code, 10)))),
  (set i32:$vdst, (if_active $addr, (or (and this_lane, 32), (and $from, 31))))]>;
