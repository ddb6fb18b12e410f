// The intrinsics that stand for one instruction, and those that pass values between a wave's threads.

class Builtin<string name, ValueType result, list<ValueType> operands> : Intrinsic<"llvm.amdgcn." # name, result, operands>;

// `selected` is the instruction. It takes the intrinsic's operands as they are.
multiclass OneInstruction<string name, ValueType result, list<ValueType> operands, string selected> {
  def "" : Builtin<name, result, operands>;
  defvar names = !foreach(i, !range(operands), "src" # i);
  defm : AlsoSelected<selected, !dag(!cast<SDNode>(NAME), operands, names), !dag(ops, ?, names)>;
}
defm perm        : OneInstruction<"perm",        i32,   [i32, i32, i32], "V_PERM_B32">;
defm alignbyte   : OneInstruction<"alignbyte",   i32,   [i32, i32, i32], "V_ALIGNBYTE_B32">;
defm ubfe        : OneInstruction<"ubfe",        i32,   [i32, i32, i32], "V_BFE_U32">;
defm sbfe        : OneInstruction<"sbfe",        i32,   [i32, i32, i32], "V_BFE_I32">;
defm sffbh       : OneInstruction<"sffbh",       i32,   [i32],           "V_FFBH_I32">;
defm mul_u24     : OneInstruction<"mul.u24",     i32,   [i32, i32],      "V_MUL_U32_U24">;
defm mul_i24     : OneInstruction<"mul.i24",     i32,   [i32, i32],      "V_MUL_I32_I24">;
defm mulhi_u24   : OneInstruction<"mulhi.u24",   i32,   [i32, i32],      "V_MUL_HI_U32_U24">;
defm mulhi_i24   : OneInstruction<"mulhi.i24",   i32,   [i32, i32],      "V_MUL_HI_I32_I24">;
defm lerp        : OneInstruction<"lerp",        i32,   [i32, i32, i32], "V_LERP_U8">;
defm sad_u8      : OneInstruction<"sad.u8",      i32,   [i32, i32, i32], "V_SAD_U8">;
defm sad_u16     : OneInstruction<"sad.u16",     i32,   [i32, i32, i32], "V_SAD_U16">;
defm msad_u8     : OneInstruction<"msad.u8",     i32,   [i32, i32, i32], "V_MSAD_U8">;
defm fmed3       : OneInstruction<"fmed3",       f32,   [f32, f32, f32], "V_MED3_F32">;
defm fmul_legacy : OneInstruction<"fmul.legacy", f32,   [f32, f32],      "V_MUL_LEGACY_F32">;
defm trig_preop  : OneInstruction<"trig.preop",  f64,   [f64, i32],      "V_TRIG_PREOP_F64">;
defm cvt_pkrtz   : OneInstruction<"cvt.pkrtz",   v2f16, [f32, f32],      "V_CVT_PKRTZ_F16_F32">;
defm mbcnt_lo    : OneInstruction<"mbcnt.lo",    i32,   [i32, i32],      "V_MBCNT_LO_U32_B32">;
defm mbcnt_hi    : OneInstruction<"mbcnt.hi",    i32,   [i32, i32],      "V_MBCNT_HI_U32_B32">;

// Each with a last operand that asks for saturation.
class DotIntrinsic<string name, ValueType result, ValueType source, string instruction>
    : Builtin<name, result, [source, source, result, i1]> { string Selects = instruction; }
def fdot2 : DotIntrinsic<"fdot2", f32, v2f16, "V_DOT2_F32_F16">;
def sdot2 : DotIntrinsic<"sdot2", i32, v2i16, "V_DOT2_I32_I16">;
def udot2 : DotIntrinsic<"udot2", i32, v2i16, "V_DOT2_U32_U16">;
def sdot4 : DotIntrinsic<"sdot4", i32, i32,   "V_DOT4_I32_I8">;
def udot4 : DotIntrinsic<"udot4", i32, i32,   "V_DOT4_U32_U8">;
foreach op = !instances<DotIntrinsic>() in {
  defvar instruction = !cast<Instruction>(op.Selects);
  def : Pat<(op $a, $b, $c, 0), (instruction $a, $b, $c)>;
  def : Pat<(op $a, $b, $c, 1), (modified (instruction $a, $b, $c), "clamp")>;
}

// Other names for operations.
def frexp_mant  : Builtin<"frexp.mant", SameType, [SameType]>;
def frexp_exp   : Builtin<"frexp.exp", AnyType, [AnyType]>;
def class_of    : Builtin<"class", i1, [AnyType, i32]>;
def scale_first : Builtin<"div.scale", untyped, [SameType, SameType, i1]>;
def wave_size   : Builtin<"wavefrontsize", i32, []>;
def : Rewrite<(frexp_mant $x), (mantissa_of $x)>;
def : Rewrite<(frexp_exp $x), (fexponent $x)>;
def : Rewrite<(class_of (scalar $x), $classes), (fp_class $x, $classes)>;
def : Rewrite<(scale_first $n, $d, imm:$isFirst), (div_scale (select $isFirst, $n, $d), $d, $n)>;
def : Rewrite<(wave_size), (same 32)>, From<Wave32>;
def : Rewrite<(wave_size), (same 64)>, From<Wave64>;

// Between threads. What these give depends on which threads are active, so each keeps its place.

let HasEffects = true in {
  def ballot        : Builtin<"ballot", AnyType, [i1]>;
  def readfirstlane : Builtin<"readfirstlane", SameType, [SameType]>;
  def readlane      : Builtin<"readlane", SameType, [SameType, i32]>;
  def ds_permute    : Builtin<"ds.permute", i32, [i32, i32]>;
  def ds_bpermute   : Builtin<"ds.bpermute", i32, [i32, i32]>;
  def ds_swizzle    : Builtin<"ds.swizzle", i32, [i32, i32]>;
  def s_sleep       : Builtin<"s.sleep", untyped, [i32]>;
}
def : Divergence {
  let Divergent = [mbcnt_lo, mbcnt_hi, ds_permute, ds_bpermute, ds_swizzle];
  let Uniform = [ballot, first_thread, readfirstlane, readlane];
}

def : Pat<(i32 (ballot $c)), (S_AND_B32 $c, "exec_lo")>, From<Wave32>;
def : Pat<(i64 (ballot $c)), (S_AND_B64 $c, "exec")>, From<Wave64>;
def : Legalize<(i64 (ballot $c)), (zext (i32 (ballot $c)))>, From<Wave32>;
def : Legalize<(i32 (ballot $c)), (lo (i64 (ballot $c)))>, From<Wave64>;

defvar InOneWord = [(setult 1, (size_of $x)), (setule (size_of $x), 32)];
def : Pat<(readfirstlane $x), (V_READFIRSTLANE_B32 $x), InOneWord>;
def : Pat<(readlane $x, $lane), (V_READLANE_B32 $x, $lane), InOneWord>, From<GFX8>;
def : Legalize<(first_thread $x), (readfirstlane $x)>;
def : Legalize<(readlane $x, (divergent $lane)), (readlane $x, (readfirstlane $lane))>;
def : Legalize<(readfirstlane $x), (concat (readfirstlane (lo $x)), (readfirstlane (hi $x))), [(seteq (size_of $x), 64)]>;
def : Legalize<(readlane $x, $lane), (concat (readlane (lo $x), $lane), (readlane (hi $x), $lane)), [(seteq (size_of $x), 64)]>;

foreach instruction = [DS_PERMUTE_B32, DS_BPERMUTE_B32, DS_SWIZZLE_B32] in def : Accesses<instruction>;
def : Pat<(ds_permute $to, $x), (DS_PERMUTE_B32 $to, $x, 0)>;
def : Pat<(ds_bpermute $from, $x), (DS_BPERMUTE_B32 $from, $x, 0)>;
def : Pat<(ds_swizzle $x, imm:$pattern), (DS_SWIZZLE_B32 $x, $pattern)>, From<GFX9>;

def : Pat<(s_sleep imm:$time), (S_SLEEP $time)>;
def : Pat<(trap), (S_TRAP 2)>, From<GFX9>;
