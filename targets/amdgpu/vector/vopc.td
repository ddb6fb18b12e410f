// VOPC: comparisons, which give a bit for each lane. v_cmpx writes it to exec too, and from GFX10 to exec alone.

class Comparison<Type type, Type second = type> : Profile<Mask, [type, second]> {
  let Selection = OpSel<["a", "b"], SelectsWhere, ["a", "b", "d"]>;
  let MovedSelection = OpSel<["a", "b"], SelectsWhere>;
  let DppWhere = !if(!eq(type.Length, 2), Never, Always);
}
class ToExec<Profile p> : Profile<NoResult, p.Sources>, Clamps<p.Clamping> {
  let Fields = (ins EXEC_LO.HWEncoding:$vdst);
  let FollowsMode = p.FollowsMode;
  let DppWhere = p.DppWhere;
}
def CompareB16 : Comparison<B16>;
def CompareB32 : Comparison<B32>;
def CompareB64 : Comparison<B64>;
def CompareF16 : Comparison<F16>;
def CompareF32 : Comparison<F32>;
def CompareF64 : Comparison<F64>;
def ClassOfF16 : Comparison<F16, Classes16>, Unmodified, IgnoresMode;
def ClassOfF32 : Comparison<F32, B32>, Unmodified, IgnoresMode;
def ClassOfF64 : Comparison<F64, B32>, Unmodified, IgnoresMode;

multiclass VOPC<Profile p, list<int> opcodes> : ShortAndLong<NAME, "VOPC", p, opcodes, Always>;
multiclass VOPCX<Profile p, list<int> opcodes> {
  defm "" : ShortAndLong<NAME, "VOPC", p, opcodes[0...2] # [____, ____, ____], Always>, Does<[SetsExec]>;
  defm _EXEC : ShortAndLong<NAME, "VOPC", ToExec<p>, [____, ____, ____] # opcodes[3...5], Always>, Does<[SetsExec]>;
}

// A row stands for eight conditions, with opcodes from the one given up: V_CMP_F_F32, V_CMP_LT_F32 and so on.
defvar Ordered   = ["F", "LT", "EQ", "LE", "GT", "LG", "GE", "O"];
defvar Unordered = ["U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"];
defvar Integer   = ["F", "LT", "EQ", "LE", "GT", "NE", "GE", "T"];

// GFX12 drops the conditions that never hold or always do, and GFX10 those on 16-bit integers.
class ConditionOpcodes<Profile p, string condition, int index, list<int> first> {
  defvar constant = !or(!eq(condition, "F"), !eq(condition, "T"), !eq(condition, "TRU"));
  defvar end = !cond(!not(constant): 6, !eq(p, CompareB16): Column10.Index, true: Column12.Index);
  list<int> List = !foreach(i, !range(6), !if(!and(!lt(i, end), !ne(first[i], ____)), !add(first[i], index), ____));
}
multiclass CMP<string type, Profile p, list<string> conditions, list<int> first> {
  foreach i = !range(conditions) in
    defm NAME # "_" # conditions[i] # "_" # type : VOPC<p, ConditionOpcodes<p, conditions[i], i, first>.List>;
}
multiclass CMPX<string type, Profile p, list<string> conditions, list<int> first> {
  foreach i = !range(conditions) in
    defm NAME # "_" # conditions[i] # "_" # type : VOPCX<p, ConditionOpcodes<p, conditions[i], i, first>.List>;
}

// A row has the type in the names, the profile, the conditions, and the first condition's opcodes.
//                                                 GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_CMP   : CMP<"F16",  CompareF16, Ordered,   [____, 0x20, 0x20, 0xc8, 0x00, 0x00]>;
defm V_CMP   : CMP<"F16",  CompareF16, Unordered, [____, 0x28, 0x28, 0xe8, 0x08, 0x08]>;
defm V_CMP   : CMP<"F32",  CompareF32, Ordered,   [0x00, 0x40, 0x40, 0x00, 0x10, 0x10]>;
defm V_CMP   : CMP<"F32",  CompareF32, Unordered, [0x08, 0x48, 0x48, 0x08, 0x18, 0x18]>;
defm V_CMP   : CMP<"F64",  CompareF64, Ordered,   [0x20, 0x60, 0x60, 0x20, 0x20, 0x20]>;
defm V_CMP   : CMP<"F64",  CompareF64, Unordered, [0x28, 0x68, 0x68, 0x28, 0x28, 0x28]>;
defm V_CMP   : CMP<"I16",  CompareB16, Integer,   [____, 0xa0, 0xa0, 0x88, 0x30, 0x30]>;
defm V_CMP   : CMP<"U16",  CompareB16, Integer,   [____, 0xa8, 0xa8, 0xa8, 0x38, 0x38]>;
defm V_CMP   : CMP<"I32",  CompareB32, Integer,   [0x80, 0xc0, 0xc0, 0x80, 0x40, 0x40]>;
defm V_CMP   : CMP<"U32",  CompareB32, Integer,   [0xc0, 0xc8, 0xc8, 0xc0, 0x48, 0x48]>;
defm V_CMP   : CMP<"I64",  CompareB64, Integer,   [0xa0, 0xe0, 0xe0, 0xa0, 0x50, 0x50]>;
defm V_CMP   : CMP<"U64",  CompareB64, Integer,   [0xe0, 0xe8, 0xe8, 0xe0, 0x58, 0x58]>;

defm V_CMPX  : CMPX<"F16", CompareF16, Ordered,   [____, 0x30, 0x30, 0xd8, 0x80, 0x80]>;
defm V_CMPX  : CMPX<"F16", CompareF16, Unordered, [____, 0x38, 0x38, 0xf8, 0x88, 0x88]>;
defm V_CMPX  : CMPX<"F32", CompareF32, Ordered,   [0x10, 0x50, 0x50, 0x10, 0x90, 0x90]>;
defm V_CMPX  : CMPX<"F32", CompareF32, Unordered, [0x18, 0x58, 0x58, 0x18, 0x98, 0x98]>;
defm V_CMPX  : CMPX<"F64", CompareF64, Ordered,   [0x30, 0x70, 0x70, 0x30, 0xa0, 0xa0]>;
defm V_CMPX  : CMPX<"F64", CompareF64, Unordered, [0x38, 0x78, 0x78, 0x38, 0xa8, 0xa8]>;
defm V_CMPX  : CMPX<"I16", CompareB16, Integer,   [____, 0xb0, 0xb0, 0x98, 0xb0, 0xb0]>;
defm V_CMPX  : CMPX<"U16", CompareB16, Integer,   [____, 0xb8, 0xb8, 0xb8, 0xb8, 0xb8]>;
defm V_CMPX  : CMPX<"I32", CompareB32, Integer,   [0x90, 0xd0, 0xd0, 0x90, 0xc0, 0xc0]>;
defm V_CMPX  : CMPX<"U32", CompareB32, Integer,   [0xd0, 0xd8, 0xd8, 0xd0, 0xc8, 0xc8]>;
defm V_CMPX  : CMPX<"I64", CompareB64, Integer,   [0xb0, 0xf0, 0xf0, 0xb0, 0xd0, 0xd0]>;
defm V_CMPX  : CMPX<"U64", CompareB64, Integer,   [0xf0, 0xf8, 0xf8, 0xf0, 0xd8, 0xd8]>;

// These signal an exception on any NaN.
defm V_CMPS  : CMP<"F32",  CompareF32, Ordered,   [0x40, ____, ____, ____, ____, ____]>;
defm V_CMPS  : CMP<"F32",  CompareF32, Unordered, [0x48, ____, ____, ____, ____, ____]>;
defm V_CMPS  : CMP<"F64",  CompareF64, Ordered,   [0x60, ____, ____, ____, ____, ____]>;
defm V_CMPS  : CMP<"F64",  CompareF64, Unordered, [0x68, ____, ____, ____, ____, ____]>;
defm V_CMPSX : CMP<"F32",  CompareF32, Ordered,   [0x50, ____, ____, ____, ____, ____]>, Does<[SetsExec]>;
defm V_CMPSX : CMP<"F32",  CompareF32, Unordered, [0x58, ____, ____, ____, ____, ____]>, Does<[SetsExec]>;
defm V_CMPSX : CMP<"F64",  CompareF64, Ordered,   [0x70, ____, ____, ____, ____, ____]>, Does<[SetsExec]>;
defm V_CMPSX : CMP<"F64",  CompareF64, Unordered, [0x78, ____, ____, ____, ____, ____]>, Does<[SetsExec]>;

// Whether a float is in any of a set of classes.
//                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm V_CMP_CLASS_F16  : VOPC<ClassOfF16,  [____, 0x14, 0x14, 0x8f, 0x7d, 0x7d]>;
defm V_CMP_CLASS_F32  : VOPC<ClassOfF32,  [0x88, 0x10, 0x10, 0x88, 0x7e, 0x7e]>;
defm V_CMP_CLASS_F64  : VOPC<ClassOfF64,  [0xa8, 0x12, 0x12, 0xa8, 0x7f, 0x7f]>;
defm V_CMPX_CLASS_F16 : VOPCX<ClassOfF16, [____, 0x15, 0x15, 0x9f, 0xfd, 0xfd]>;
defm V_CMPX_CLASS_F32 : VOPCX<ClassOfF32, [0x98, 0x11, 0x11, 0x98, 0xfe, 0xfe]>;
defm V_CMPX_CLASS_F64 : VOPCX<ClassOfF64, [0xb8, 0x13, 0x13, 0xb8, 0xff, 0xff]>;

foreach compare = ["v_cmp", "v_cmpx"] in
  foreach type = ["f16", "f32", "f64"] in
    def : Renamed<compare # "_tru_" # type, compare # "_t_" # type>, From<GFX11>;
foreach kind = ["v_cmp_", "v_cmpx_"] in foreach type = ["i32", "i64", "u32", "u64"] in
  def : MnemonicAlias<kind # "tru_" # type, kind # "t_" # type>, Only<GFX11>;
