// Instructions on pairs, on mixed precisions, and those that are issued two at once.

// Whether source `n` has its bit set, for the low or the high half of the result.
def picks_high : Function<(ops $n, $half), [
  (bit_at (i32 (cond (seteq $half, 0), (encoded "op_sel"), (encoded "op_sel_hi"))), $n)]>;
def negates : Function<(ops $n, $half), [
  (bit_at (i32 (cond (seteq $half, 0), (encoded "neg_lo"), (encoded "neg_hi"))), $n)]>;

def packed_integer : Function<(ops $x, $n, $half), [
  (when (negates $n, $half), (trap "neg_lo and neg_hi have no semantics on integers")),
  (i16 (extract (i32 (element $x, 0)), (cond (picks_high $n, $half), 16, 0)))]>;
def packed_float : Function<(ops $x, $n, $half), [
  (var $y, (element $x, (picks_high $n, $half))),
  (by_denormal_mode (cond (negates $n, $half), (fneg $y), $y), 0)]>;
def float_result : Function<(ops $x), [(by_denormal_mode (cond (is_on $clamp), (clamped $x), $x), 1)]>;

class PairOp<string name, ValueType t, int count, dag value> : Acts<"V_PK_" # name, [(each $half, 2,
  !foreach(i, !range(count), !con(!dag(var, [t], [["a", "b", "c"][i]]), (var !con(
    !if(!eq(t, i16), !dag(packed_integer, [node], ["src" # i]), !dag(packed_float, [node], ["src" # i])),
    !if(!eq(t, i16), (packed_integer i, $half), (packed_float i, $half)))))),
  (set (t (element $vdst, $half)), !if(!eq(t, i16), value, (float_result (t value)))))]>;

def : PairOp<"ADD_U16",     i16, 2, Saturated<i16, false, (add (zx $a), (zx $b))>.Value>;
def : PairOp<"SUB_U16",     i16, 2, Saturated<i16, false, (sub (zx $a), (zx $b))>.Value>;
def : PairOp<"MAD_U16",     i16, 3, Saturated<i16, false, (add (mul (zx $a), (zx $b)), (zx $c))>.Value>;
def : PairOp<"ADD_I16",     i16, 2, Saturated<i16, true, (add (sx $a), (sx $b))>.Value>;
def : PairOp<"SUB_I16",     i16, 2, Saturated<i16, true, (sub (sx $a), (sx $b))>.Value>;
def : PairOp<"MAD_I16",     i16, 3, Saturated<i16, true, (add (mul (sx $a), (sx $b)), (sx $c))>.Value>;
def : PairOp<"MUL_LO_U16",  i16, 2, (do NoClamp, (mul $a, $b))>;
def : PairOp<"MIN_I16",     i16, 2, (smin $a, $b)>;
def : PairOp<"MAX_I16",     i16, 2, (smax $a, $b)>;
def : PairOp<"MIN_U16",     i16, 2, (umin $a, $b)>;
def : PairOp<"MAX_U16",     i16, 2, (umax $a, $b)>;
def : PairOp<"LSHLREV_B16", i16, 2, (shift_left $b, $a)>;
def : PairOp<"LSHRREV_B16", i16, 2, (shift_right $b, $a)>;
def : PairOp<"ASHRREV_I16", i16, 2, (shift_signed $b, $a)>;
def : PairOp<"MIN_F16",     f16, 2, (least_of $a, $b)>;
def : PairOp<"MAX_F16",     f16, 2, (most_of $a, $b)>;
foreach t = [f16, f32] in {
  def : PairOp<"ADD_" # !toupper(t.TypeName), t, 2, (fadd $a, $b)>;
  def : PairOp<"MUL_" # !toupper(t.TypeName), t, 2, (fmul $a, $b)>;
  def : PairOp<"FMA_" # !toupper(t.TypeName), t, 3, (fma $a, $b, $c)>;
}
def : Acts<"V_PK_MOV_B32", [
  (set i64:$vdst, (concat (i32 (element $src0, (picks_high 0, 0))), (i32 (element $src1, (picks_high 1, 0)))))]>;

// Here op_sel_hi says which sources are halves.
def mixed : Function<(ops $x, $n), [(f32 (cond (picks_high $n, 1), (fpconvert f16:$x), f32:$x))]>;
defvar MixedSources = [(var $a, (mixed $src0, 0)), (var $b, (mixed $src1, 1)), (var $c, (mixed $src2, 2))];
foreach op = [NamedValue<"MAD", (unfused $a, $b, $c)>, NamedValue<"FMA", (fma $a, $b, $c)>] in {
  def : Acts<"V_" # op.Name # "_MIX_F32", MixedSources # [(set f32:$vdst, op.Value)]>;
  foreach half = ["LO", "HI"] in
    def : Acts<"V_" # op.Name # "_MIX" # half # "_F16", MixedSources # [(set f16:$vdst, (fpconvert (f32 op.Value)))]>;
}

// VOPD. An instruction's record is its first half, X. Its variant says what the second is, whose operands end in Y.
class DualValue<string name, ValueType type, int count, dag value> : NamedValue<"V_DUAL_" # name, value> {
  ValueType Type = type;
  int Count = count;
}
class DualBody<DualValue op, string y> {
  defvar t = op.Type;
  defvar result = !dag(same, [t], ["vdst" # y]);
  list<dag> List = !foreach(i, !range(op.Count), !dag(var, [t, t], [["a", "b"][i], "src" # i # y]))
    # !if(!ge(!find(op.Name, "K_F32"), 0), [!dag(var, [t, t], ["c", "k" # y])], []<dag>)
    # !if(!eq(op.Name, "V_DUAL_FMAC_F32"), [(var $c, result)], []<dag>)
    # [(set result, op.Value)];
}
defvar DualValues = [
  DualValue<"FMAC_F32",    f32, 2, (fma $a, $b, $c)>,   DualValue<"FMAAK_F32",   f32, 2, (fma $a, $b, $c)>,
  DualValue<"FMAMK_F32",   f32, 2, (fma $a, $c, $b)>,   DualValue<"MUL_F32",     f32, 2, (fmul $a, $b)>,
  DualValue<"ADD_F32",     f32, 2, (fadd $a, $b)>,      DualValue<"MUL_DX9_ZERO_F32", f32, 2, (legacy_product $a, $b)>,
  DualValue<"SUB_F32",     f32, 2, (fsub $a, $b)>,      DualValue<"SUBREV_F32",  f32, 2, (fsub $b, $a)>,
  DualValue<"MAX_F32",     f32, 2, (most_of $a, $b)>,   DualValue<"MAX_NUM_F32", f32, 2, (most_of $a, $b)>,
  DualValue<"MIN_F32",     f32, 2, (least_of $a, $b)>,  DualValue<"MIN_NUM_F32", f32, 2, (least_of $a, $b)>,
  DualValue<"MOV_B32",     i32, 1, (same $a)>,          DualValue<"CNDMASK_B32", i32, 2, (select (i1 VCC), $b, $a)>,
  DualValue<"ADD_NC_U32",  i32, 2, (add $a, $b)>,       DualValue<"LSHLREV_B32", i32, 2, (shift_left $b, $a)>,
  DualValue<"AND_B32",     i32, 2, (and $a, $b)>];

foreach op = DualValues in if !exists<Instruction>(op.Name) then def : Acts<op.Name, DualBody<op, "">.List>;
def : Enclosing<["VOPD"], [(lanes (instruction), (cond
  !listflatten(!foreach(op, DualValues, [(is_variant op.Name), (do DualBody<op, "Y">.List)])),
  (trap "the second half has no semantics")))]>;
