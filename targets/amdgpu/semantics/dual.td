// VOPD: two instructions that are issued at once. The record is the first, X. Its variant says what the second is, whose
// operands end in Y.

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
defvar DualDots = [f16, bf16];
class DualDot<ValueType t> { string Name = "V_DUAL_DOT2ACC_F32_" # !toupper(t.TypeName); }

foreach op = DualValues in if !exists<Instruction>(op.Name) then def : Acts<op.Name, DualBody<op, "">.List>;
foreach t = DualDots in def : Acts<DualDot<t>.Name, [(set f32:$vdst, FloatDot<t, (same $src0), (same $src1), (same $vdst)>.Value)]>;
def : Enclosing<["VOPD"], [(lanes (instruction), (cond
  !listflatten(!foreach(op, DualValues, [(is_variant op.Name), (do DualBody<op, "Y">.List)])),
  !listflatten(!foreach(t, DualDots, [(is_variant DualDot<t>.Name),
                                      (set f32:$vdstY, FloatDot<t, (same $src0Y), (same $src1Y), (same $vdstY)>.Value)])),
  (trap "the second half has no semantics")))]>;
