// LLVM's llvm.hexagon.V6 intrinsics. Their vectors are of words, and their conditions have a bit for each byte.

class HvxIntrinsic<int bytes, string name, ValueType result, list<ValueType> operands>
    : Intrinsic<"llvm.hexagon.V6." # name # !if(!eq(bytes, 128), ".128B", ""), result, operands>;

// An intrinsic whose arguments are those of the instruction of its name. With two results, its type is `untyped`.
multiclass Direct<int bytes, string name, ValueType result, list<ValueType> operands> {
  def NAME : HvxIntrinsic<bytes, name, result, operands>;
  defvar names = !foreach(index, !range(operands), "x" # index);
  def : Pat<!dag(!cast<SDNode>(NAME), operands, names), !dag(Named<name>.op, ?, names)>, Requires<Mode<bytes>.only>;
}

// A gather fills vtmp, which a store in the same packet writes to memory.
def : Meaning<V6_vS32b_new_ai> { let Tied = ["Gathered"]; }
foreach name = ["w", "h", "hw", "wq", "hq", "hwq"] in def : Meaning<Named<"vgatherm" # name>.op, [(set Gathered, ?)]>;

multiclass Gather<int bytes, string name, ValueType offsets> {
  defvar mask = Lanes<bytes, "b">.mask;
  defvar plain = Named<name>.op;
  defvar masked = Named<name # "q">.op;
  def NAME   : HvxIntrinsic<bytes, name, untyped, [i32, i32, i32, offsets]>, WithEffects;
  def NAME#q : HvxIntrinsic<bytes, name # "q", untyped, [i32, mask, i32, i32, offsets]>, WithEffects;
  let Predicates = Mode<bytes>.only in {
    def : Pat<(!cast<SDNode>(NAME) $to, $from, $size, $offsets),
              (V6_vS32b_new_ai $to, 0, "vtmp", (plain $from, $size, $offsets))>;
    def : Pat<(!cast<SDNode>(NAME # "q") $to, $q, $from, $size, $offsets),
              (V6_vS32b_new_ai $to, 0, "vtmp", (masked $q, $from, $size, $offsets))>;
  }
}

foreach bytes = [64, 128] in {
  defvar V = Lanes<bytes, "w">.vector;
  defvar W = Lanes<bytes, "w">.pair;
  defvar Q = Lanes<bytes, "b">.mask;

  defm vror_#bytes       : Direct<bytes, "vror",       V,       [V, i32]>;
  defm valignb_#bytes    : Direct<bytes, "valignb",    V,       [V, V, i32]>;
  defm valignbi_#bytes   : Direct<bytes, "valignbi",   V,       [V, V, i32]>;
  defm vlalignb_#bytes   : Direct<bytes, "vlalignb",   V,       [V, V, i32]>;
  defm vlalignbi_#bytes  : Direct<bytes, "vlalignbi",  V,       [V, V, i32]>;
  defm vandvrt_#bytes    : Direct<bytes, "vandvrt",    Q,       [V, i32]>;
  defm vandqrt_#bytes    : Direct<bytes, "vandqrt",    V,       [Q, i32]>;
  defm vaddcarry_#bytes  : Direct<bytes, "vaddcarry",  untyped, [V, V, Q]>;
  defm vsubcarry_#bytes  : Direct<bytes, "vsubcarry",  untyped, [V, V, Q]>;
  defm vaddcarryo_#bytes : Direct<bytes, "vaddcarryo", untyped, [V, V]>;
  defm vsubcarryo_#bytes : Direct<bytes, "vsubcarryo", untyped, [V, V]>;

  defm vgathermw_#bytes  : Gather<bytes, "vgathermw", V>;
  defm vgathermh_#bytes  : Gather<bytes, "vgathermh", V>;
  defm vgathermhw_#bytes : Gather<bytes, "vgathermhw", W>;

  def lo_#bytes       : HvxIntrinsic<bytes, "lo", V, [W]>;
  def hi_#bytes       : HvxIntrinsic<bytes, "hi", V, [W]>;
  def vcombine_#bytes : HvxIntrinsic<bytes, "vcombine", W, [V, V]>;
  def vd0_#bytes      : HvxIntrinsic<bytes, "vd0", V, []>;
  def typecast_#bytes : HvxIntrinsic<bytes, "pred.typecast", AnyType, [AnyType]>;
  let Predicates = Mode<bytes>.only in {
    def : Pat<(!cast<SDNode>("typecast_" # bytes) $q), (V6_pred_or $q, $q)>;
    def : Rewrite<(!cast<SDNode>("vd0_" # bytes)), (V 0)>;
    def : Rewrite<(!cast<SDNode>("lo_" # bytes) $w), Halves<V, bytes, (same $w)>.low>;
    def : Rewrite<(!cast<SDNode>("hi_" # bytes) $w), Halves<V, bytes, (same $w)>.high>;
    def : Rewrite<(!cast<SDNode>("vcombine_" # bytes) $high, $low), (concat $low, $high)>;
    // A constant amount that is small needs no register.
    def : Pat<(!cast<SDNode>("valignb_" # bytes) $u, $v, imm:$n), (V6_valignbi $u, $v, $n)>;
    def : Pat<(!cast<SDNode>("vlalignb_" # bytes) $u, $v, imm:$n), (V6_vlalignbi $u, $v, $n)>;
  }
}

// Any other is the instruction of its name, which intrinsics.ts selects.
foreach instruction = PlainVectorInstructions # ConditionalAccesses in foreach bytes = [64, 128] in {
  defvar name = !substr(!cast<string>(instruction), 3);
  if !not(!exists<SDNode>(name # "_" # bytes)) then
    def name#_#bytes : HvxIntrinsic<bytes, !subst("_", ".", name), AnyType, ?> {
      let HasEffects = !match(instruction.AsmString, "vmem");
    }
}
