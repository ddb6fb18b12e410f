// 64-bit arithmetic, from pairs of instructions.

multiclass WithCarry<SDNode op, Instruction first, Instruction second, bit reversed = false> {
  defvar low = !if(reversed, (first (lo $b), (lo $a)), (first (lo $a), (lo $b)));
  defvar carry = (output $low, 1);
  defvar high = !if(reversed, (second (hi $b), (hi $a), carry), (second (hi $a), (hi $b), carry));
  def : Pat<(op i64:$a, $b), (concat low:$low, high)>;
}
defm : WithCarry<add_node, S_ADD_U32, S_ADDC_U32>;
defm : WithCarry<sub_node, S_SUB_U32, S_SUBB_U32>;
defm : WithCarry<add_node, V_ADD_CO_U32_e32, V_ADDC_U32_e32>;
defm : WithCarry<sub_node, V_SUB_CO_U32_e32, V_SUBB_U32_e32>;
defm : WithCarry<sub_node, V_SUBREV_CO_U32_e32, V_SUBBREV_U32_e32, true>;
foreach first = [V_ADD_CO_U32_e64, V_ADD_CO_U32] in defm : WithCarry<add_node, first, V_ADDC_U32_e64>;
foreach first = [V_SUB_CO_U32_e64, V_SUB_CO_U32] in defm : WithCarry<sub_node, first, V_SUBB_U32_e64>;

defm : Valu<"V_LSHL_ADD_U64", i64, (add (shl $src0, (zext (and i32:$src1, 7))), $src2), false>;
def : Pat<(add i64:$a, $b), (V_LSHL_ADD_U64 $a, 0, $b)>;
def : Pat<(add (shl i64:$a, imm:$n), $b), (V_LSHL_ADD_U64 $a, (lo $n), $b), [(setule $n, 4)]>;

// On GFX11, the result of a wide multiply-add must not overlap its sources.
multiclass MultiplyAdd<dag from, dag to, list<dag> when = []> {
  def : Pat<from, to, when>, UpTo<GFX10>;
  def : Pat<from, to, when>, Only<GFX11> { let EarlyClobber = true; }
  def : Pat<from, to, when>, From<GFX12>;
}
multiclass Widening<Instruction mad, SDNode extend, SDNode high, PatFrag fits> {
  defm : Valu<!cast<string>(mad), i64, (add (mul (extend i32:$src0), (extend i32:$src1)), $src2), false>;
  defvar when = [(fits $a, 32), (fits $b, 32)];
  def : Pat<(mul i64:$a, $b), (concat (mul (lo $a), (lo $b)), (high (lo $a), (lo $b))), when>;
  defm : MultiplyAdd<(mul i64:$a, $b), (mad (lo $a), (lo $b), 0), when>;
  defm : MultiplyAdd<(add (mul i64:$a, $b), $c), (mad (lo $a), (lo $b), $c), when>;
}
defm : Widening<V_MAD_U64_U32, zext, mulhu, is_unsigned>;
defm : Widening<V_MAD_I64_I32, sext, mulhs, is_signed>;

// Where a constant does not fit a 64-bit operand, or only one half is in the right place, halves may be cheaper.
foreach op = Logic in def : Pat<(op i64:$a, $b), InHalves<op>.Result>;
def : Pat<(select $c, i64:$a, $b), SelectHalves>;
foreach extreme = Extremes in {
  defvar op = extreme.Op;
  def : Pat<(op i64:$a, $b), (S_CSELECT_B64 $a, $b, extreme.Test)>;
}
