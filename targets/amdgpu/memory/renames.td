// What later generations call the vector memory instructions. The older names are still read.

// Each pair is an old and a new ending, for every prefix.
multiclass RenamedEndings<list<string> prefixes, list<list<string>> pairs, Requires where> {
  foreach prefix = prefixes in foreach pair = pairs in
    def : Renamed<prefix # "_" # pair[0], prefix # "_" # pair[1]>, Requires<where.Predicates>;
}
defvar AnyMemory = ["flat", "global", "scratch", "buffer"];
defvar Atomics = ["flat_atomic", "global_atomic", "buffer_atomic"];

// GFX11 names the type and its width.
defm : RenamedEndings<!foreach(memory, AnyMemory, memory # "_load"), [
  ["ubyte", "u8"],  ["sbyte", "i8"],    ["ushort", "u16"],  ["sshort", "i16"],
  ["dword", "b32"], ["dwordx2", "b64"], ["dwordx3", "b96"], ["dwordx4", "b128"],
  ["ubyte_d16", "d16_u8"],       ["sbyte_d16", "d16_i8"],       ["short_d16", "d16_b16"],
  ["ubyte_d16_hi", "d16_hi_u8"], ["sbyte_d16_hi", "d16_hi_i8"], ["short_d16_hi", "d16_hi_b16"]], From<GFX11>>;
defm : RenamedEndings<!foreach(memory, AnyMemory, memory # "_store"), [
  ["byte", "b8"],   ["short", "b16"],   ["byte_d16_hi", "d16_hi_b8"], ["short_d16_hi", "d16_hi_b16"],
  ["dword", "b32"], ["dwordx2", "b64"], ["dwordx3", "b96"],           ["dwordx4", "b128"]], From<GFX11>>;
defm : RenamedEndings<["global_load", "global_store"], [["dword_addtid", "addtid_b32"]], From<GFX11>>;
defm : RenamedEndings<["buffer_load", "buffer_store", "tbuffer_load", "tbuffer_store"],
                      !foreach(parts, ["x", "xy", "xyz", "xyzw"], ["format_d16_" # parts, "d16_format_" # parts])
                      # [["format_d16_hi_x", "d16_hi_format_x"]], From<GFX11>>;

defvar IntegerAtomics = [
  ["swap", "swap_b"], ["cmpswap", "cmpswap_b"], ["add", "add_u"],  ["sub", "sub_u"],  ["inc", "inc_u"],
  ["smin", "min_i"],  ["umin", "min_u"],        ["smax", "max_i"], ["umax", "max_u"], ["dec", "dec_u"],
  ["and", "and_b"],   ["or", "or_b"],           ["xor", "xor_b"]];
defm : RenamedEndings<Atomics,
    !foreach(pair, IntegerAtomics, [pair[0], pair[1] # "32"])
  # !foreach(pair, IntegerAtomics, [pair[0] # "_x2", pair[1] # "64"])
  # [["fcmpswap", "cmpswap_f32"], ["fmin", "min_f32"], ["fmax", "max_f32"], ["csub", "csub_u32"]], From<GFX11>>;

// In the data share, reads become loads and writes become stores.
class Endings<string old, string new, list<string> endings> {
  list<list<string>> Pairs = !foreach(ending, endings, [old # "_" # ending, new # "_" # ending]);
}
defm : RenamedEndings<["ds"],
    Endings<"read", "load", ["i8", "u8", "i16", "u16", "b32", "b64", "b96", "b128", "addtid_b32",
                             "i8_d16", "u8_d16", "u16_d16", "i8_d16_hi", "u8_d16_hi", "u16_d16_hi"]>.Pairs
  # Endings<"write", "store", ["b8", "b16", "b32", "b64", "b96", "b128", "addtid_b32", "b8_d16_hi", "b16_d16_hi"]>.Pairs
  # Endings<"read2",       "load_2addr",               ["b32", "b64"]>.Pairs
  # Endings<"read2st64",   "load_2addr_stride64",      ["b32", "b64"]>.Pairs
  # Endings<"write2",      "store_2addr",              ["b32", "b64"]>.Pairs
  # Endings<"write2st64",  "store_2addr_stride64",     ["b32", "b64"]>.Pairs
  # Endings<"wrxchg",      "storexchg",                ["rtn_b32", "rtn_b64"]>.Pairs
  # Endings<"wrxchg2",     "storexchg_2addr",          ["rtn_b32", "rtn_b64"]>.Pairs
  # Endings<"wrxchg2st64", "storexchg_2addr_stride64", ["rtn_b32", "rtn_b64"]>.Pairs, From<GFX11>>;

// GFX12.
class ToNumbers<list<string> endings> {
  list<list<string>> Pairs = Endings<"min", "min_num", endings>.Pairs # Endings<"max", "max_num", endings>.Pairs;
}
defm : RenamedEndings<["ds"], ToNumbers<["f32", "f64", "rtn_f32", "rtn_f64"]>.Pairs, From<GFX12>>;
defm : RenamedEndings<["ds"], [["bvh_stack_rtn_b32", "bvh_stack_push4_pop1_rtn_b32"]], From<GFX12>>;
defm : RenamedEndings<Atomics, ToNumbers<["f32", "f64"]>.Pairs # [["csub_u32", "sub_clamp_u32"]], From<GFX12>>;
defm : RenamedEndings<["image_atomic"], [
  ["add", "add_uint"],  ["sub", "sub_uint"],  ["inc", "inc_uint"], ["dec", "dec_uint"],  ["fmin", "min_flt"],
  ["smin", "min_int"],  ["umin", "min_uint"], ["smax", "max_int"], ["umax", "max_uint"], ["fmax", "max_flt"]],
  From<GFX12>>;
defm : RenamedEndings<["global_load"], [["tr_b64", "tr8_b64"], ["tr_b128", "tr16_b128"]], From<GFX12_5>>;

// Names that are only read.
let Predicates = [GFX12] in {
  foreach ending = ["u32", "u64", "rtn_u32", "rtn_u64"] in
    def : MnemonicAlias<"ds_subrev_" # ending, "ds_rsub_" # ending>;
  def : MnemonicAlias<"image_atomic_min_num_flt", "image_atomic_min_flt">;
  def : MnemonicAlias<"image_atomic_max_num_flt", "image_atomic_max_flt">;
  foreach tree = ["bvh", "bvh64", "bvh_dual", "bvh8"] in
    def : MnemonicAlias<tree # "_intersect_ray", "image_" # tree # "_intersect_ray">;
  def : MnemonicAlias<"flat_atomic_csub_u32", "flat_atomic_sub_clamp_u32">;
  def : MnemonicAlias<"ds_load_tr_b64", "ds_load_tr8_b64">;
  def : MnemonicAlias<"ds_load_tr_b128", "ds_load_tr16_b128">;
}
