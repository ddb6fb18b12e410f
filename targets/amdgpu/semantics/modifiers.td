// What modifiers and the mode register do to operands. The first rule is nearest to the register.

defvar HalfTypes   = [i16, f16, bf16];
defvar NarrowTypes = [i16, f16, bf16, i32, f32];
defvar DppFormats  = ["VOP1_DPP", "VOP2_DPP", "VOPC_DPP", "VOP3_DPP", "VOP3P_DPP"];
defvar Dpp8Formats = !foreach(format, DppFormats, format # "8");
defvar AluFormats  = ["VOP1", "VOP2", "VOPC", "VOP3", "VOP3P", "VOP1_SDWA", "VOP2_SDWA", "VOPC_SDWA"];

//=== DPP ===

// The lane that this one reads, or -1 if there is none.
def dpp_lane : Function<(ops), [
  (var i32:$code, (encoded "lanes")), (var i32:$lane, this_lane),
  (var $n, (and $code, 15)), (var $kind, (srl $code, 4)), (var $row, (and $lane, -16)), (var $column, (and $lane, 15)),
  (cond (setult $code, 0x100), (or (and $lane, -4), (and (srl $code, (mul (and $lane, 3), 2)), 3)),
        (seteq $kind, 0x10),   (select (setult (add $column, $n), 16), (add $lane, $n), -1),
        (seteq $kind, 0x11),   (select (setuge $column, $n), (sub $lane, $n), -1),
        (seteq $kind, 0x12),   (or $row, (and (sub $column, $n), 15)),
        (seteq $code, 0x130),  (select (seteq $lane, 63), -1, (add $lane, 1)),
        (seteq $code, 0x134),  (and (add $lane, 1), 63),
        (seteq $code, 0x138),  (sub $lane, 1),
        (seteq $code, 0x13c),  (and (sub $lane, 1), 63),
        (seteq $code, 0x140),  (xor $lane, 15),
        (seteq $code, 0x141),  (xor $lane, 7),
        (seteq $code, 0x142),  (sub $row, 1),
        (seteq $code, 0x143),  (select (setult $lane, 32), -1, 31),
        (seteq $kind, 0x15),   (or $row, $n),
                               (xor $lane, $n))]>;
def dpp8_lane : Function<(ops), [
  (i32 (or (and this_lane, -8), (and (srl (encoded "lanes"), (mul (and this_lane, 7), 3)), 7)))]>;
// DPP8's fi is a name, and not a bit.
def fetches_inactive : Function<(ops), [(cond (has $row_mask), (is_on $fi), (is $fi, "1"))]>;
def can_fetch : Function<(ops i32:$lane), [(and (setge $lane, 0), (or (fetches_inactive), (lane_is_on (and $lane, 63))))]>;
def fetched   : Function<(ops $x, $lane), [(cond (can_fetch $lane), (in_lane $x, $lane), 0)]>;
def dpp_writes : Function<(ops), [
  (and (and (bit_at i32:$row_mask, (srl this_lane, 4)), (bit_at i32:$bank_mask, (and (srl this_lane, 2), 3))),
       (or (is_on $bound_ctrl), (can_fetch (dpp_lane))))]>;

def : OnRead<["src0"], (has $lanes), (fetched $operand, (dpp_lane))>  { let Formats = DppFormats; }
def : OnRead<["src0"], (has $lanes), (fetched $operand, (dpp8_lane))> { let Formats = Dpp8Formats; }

// Only a plain move follows s_set_gpr_idx_on here, as compilers use no other.
def refuse_indexing : Function<(ops), [
  (when (and (not (or (on GFX10), (is_variant "V_MOV_B32_e32"))), (mode_bit IndexesVgprs)),
        (trap "only v_mov_b32_e32 has semantics after s_set_gpr_idx_on"))]>;
def : Enclosing<AluFormats # Dpp8Formats, [(refuse_indexing), (lanes (instruction))]>;
def : Enclosing<DppFormats, [(refuse_indexing), (lanes (when (dpp_writes), (instruction)))]>;

//=== Sources ===

// A float constant is a single to an instruction on 16-bit integers.
def : OnRead<[], (has $operand, "float"), (trunc i32:$operand)> { let Types = [i16]; }

foreach i = 0...2 in {
  defvar source = "src" # i;
  def : OnRead<[source], (or (has $operand, "high"), (is_on (part $op_sel, ["a", "b", "c"][i]))),
               (element $operand, 1)> { let Types = HalfTypes; }
  // A literal is the high word of a double.
  def : OnRead<[source], (and (not (is_register $operand)), (seteq (and (encoded source), 0x1ff), 255)),
               (bitcast (i64 (concat (i32 0), i32:$operand)))> { let Types = [f64]; }
}

// SDWA picks a byte or a half, which a number from 0 to 5 names.
def sdwa_size   : Function<(ops i32:$sel), [(i32 (cond (setult $sel, 4), 8, (setult $sel, 6), 16, 32))]>;
def sdwa_offset : Function<(ops i32:$sel), [(i32 (and (mul $sel, (sdwa_size $sel)), 31))]>;
foreach i = 0...1 in {
  defvar sel = (i32 (encoded "src" # i # "_sel"));
  def : OnRead<["src" # i], (setne sel, 6), (do
    (var i32:$whole, (cond (and (has $operand, "float"), (seteq (size_of $operand), 16)),
                           (zext $operand), (element $operand, 0))),
    (var $moved, (srl $whole, (sdwa_offset sel))),
    (extract (cond (has $operand, "sext"), (low_bits_signed $moved, (sdwa_size sel)), (low_bits $moved, (sdwa_size sel))), 0))> {
    let Types = NarrowTypes;
    let Formats = ["VOP1_SDWA", "VOP2_SDWA", "VOPC_SDWA"];
  }
}

def : OnRead<[], (has $operand, "abs"), (fabs $operand)>;
def : OnRead<[], (has $operand, "neg"), (fneg $operand)>;

// `which` is 0 for a source, and 1 for a result.
def keeps_denormals : Function<(ops $x, $which), [
  (mode_bit (add (cond (seteq (size_of $x), 32), SingleDenormals, OtherDenormals), $which))]>;
def by_denormal_mode : Function<(ops $x, $which), [(var $y, $x), (cond (keeps_denormals $y, $which), $y, (fflush $y))]>;
def : OnRead<[], (has $operand), (by_denormal_mode $operand, 0)> { let Types = Floats; }

//=== Results ===

// A 16-bit result leaves the other half alone with op_sel, and from GFX10.
let Types = HalfTypes in {
  def : OnWrite<["vdst"], (or (on GFX10), (has $op_sel, "op_sel")), [(set (element $operand, 0), $value)]>;
  def : OnWrite<["vdst"], (or (or (has $operand, "high"), (is_on (part $op_sel, "d"))), (is_variant "MIXHI_F16")),
                [(set (element $operand, 1), $value)]>;
}

def : OnWrite<["vdst"], (has $dst_sel), [
  (var i32:$sel, (encoded "dst_sel")), (var $size, (sdwa_size $sel)), (var $offset, (sdwa_offset $sel)),
  (var i32:$given, (zext $value)),
  (var $placed, (shl (low_bits $given, $size), $offset)),
  (var i32:$others, (and (element $operand, 0), (not (shl (low_bits (i32 -1), $size), $offset)))),
  (set (i32 (element $operand, 0)), (cond (is $dst_unused, "UNUSED_PAD"),  $placed,
                                          (is $dst_unused, "UNUSED_SEXT"), (shl (low_bits_signed $given, $size), $offset),
                                          (or $placed, $others)))]> {
  let Types = NarrowTypes;
  let Formats = ["VOP1_SDWA", "VOP2_SDWA"];
}

def clamped : Function<(ops $x), [
  (var $y, $x),
  (select (and (is_nan $y), (not (or (on GFX12), (mode_bit ClampsNaN)))), $y, (fclamp $y, "0", "1"))]>;

let Types = Floats in {
  def : OnWrite<[], (has $operand), [(set $operand, (by_denormal_mode $value, 1))]>;
  def : OnWrite<["vdst"], (is_on $clamp), [(set $operand, (clamped $value))]>;
  // mul: and div: are ignored in IEEE mode, and where results may be denormal.
  def : OnWrite<["vdst"], (and (has $omod), (setne (encoded "omod"), 0)), [
    (set $operand, (cond (or (keeps_denormals $value, 1), (and (not (on GFX12)), (mode_bit IeeeMode))), $value,
                         (fadd (fmul $value, (cond (is $omod, "mul:2"), "2", (is $omod, "mul:4"), "4", "0.5")), "0")))]>;
}
