// What to write in place of an instruction that a processor lacks. `asm` and `diff` show these.

// Each pair is an old and a new mnemonic.
multiclass Successors<list<list<string>> pairs, string caveat = ""> {
  foreach pair = pairs in def : Successor<pair[0], [pair[1]], caveat>;
}

// A multiplication and an addition that each round give way to fused ones.
defm : Successors<[
  ["v_mad_f32", "v_fma_f32"], ["v_mac_f32", "v_fmac_f32"], ["v_madak_f32", "v_fmaak_f32"], ["v_madmk_f32", "v_fmamk_f32"],
  ["v_mad_f16", "v_fma_f16"], ["v_mac_f16", "v_fmac_f16"], ["v_madak_f16", "v_fmaak_f16"], ["v_madmk_f16", "v_fmamk_f16"],
  ["v_mad_legacy_f32", "v_fma_legacy_f32"], ["v_mac_legacy_f32", "v_fmac_legacy_f32"],
  ["v_mad_mix_f32", "v_fma_mix_f32"], ["v_mad_mixlo_f16", "v_fma_mixlo_f16"], ["v_mad_mixhi_f16", "v_fma_mixhi_f16"]],
  "rounds once">;
def : Successor<"v_mad_legacy_f32", ["v_fma_f32"], "rounds once, and gives NaN for zero times infinity">;
def : Successor<"v_fmac_legacy_f32", ["v_fma_legacy_f32"], "names the addend as a third source">;
def : Successor<"v_fmac_f32", ["v_fma_f32"], "names the addend as a third source">;

// GFX8's shifts have only the reversed order.
foreach type = ["b32", "b64"] in
  defm : Successors<[["v_lshl_" # type, "v_lshlrev_" # type], ["v_lshr_" # type, "v_lshrrev_" # type]],
                    "takes the count first">;
defm : Successors<[["v_ashr_i32", "v_ashrrev_i32"], ["v_ashr_i64", "v_ashrrev_i64"]], "takes the count first">;

// From GFX10, additions that have no carry say so.
defm : Successors<!foreach(name, ["add", "sub", "subrev"], ["v_" # name # "_u32", "v_" # name # "_nc_u32"])>;
defm : Successors<[["v_add_i32", "v_add_nc_i32"], ["v_sub_i32", "v_sub_nc_i32"]]>;
defm : Successors<!foreach(name, ["add", "sub", "subrev"], ["v_" # name # "_i32", "v_" # name # "_u32"])>;  // On GFX8.
def : Successor<"v_subrev_u16", ["v_sub_nc_u16"], "takes its sources the other way round">;
def : Successor<"v_mul_lo_i32", ["v_mul_lo_u32"]>;

// Dot products that add to their result.
defm : Successors<[["v_dot4c_i32_i8", "v_dot4_i32_i8"], ["v_dot2c_f32_f16", "v_dot2_f32_f16"]],
                  "names the addend as a third source">;

// gfx942's matrix instructions take twice as many elements.
defm : Successors<[
  ["v_mfma_f32_32x32x2bf16", "v_mfma_f32_32x32x4_2b_bf16"], ["v_mfma_f32_16x16x2bf16", "v_mfma_f32_16x16x4_4b_bf16"],
  ["v_mfma_f32_4x4x2bf16", "v_mfma_f32_4x4x4_16b_bf16"],    ["v_mfma_f32_16x16x8bf16", "v_mfma_f32_16x16x16_bf16"],
  ["v_mfma_i32_32x32x8i8", "v_mfma_i32_32x32x16_i8"],       ["v_mfma_i32_16x16x16i8", "v_mfma_i32_16x16x32_i8"],
  ["v_mfma_f32_32x32x4bf16", "v_mfma_f32_32x32x8_bf16"]],
  "takes two registers for each factor">;

// Indexed registers.
defm : Successors<[["v_movreld_b32", "s_set_gpr_idx_on"], ["v_movrels_b32", "s_set_gpr_idx_on"],
                   ["v_movrelsd_b32", "s_set_gpr_idx_on"]], "indexes the instructions up to s_set_gpr_idx_off">;
def : Successor<"s_set_gpr_idx_on", ["v_movrels_b32"], "reads by the index in m0, as v_movreld_b32 writes">;

// Caches.
foreach name = ["buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_invl2", "buffer_gl0_inv", "buffer_gl1_inv"] in {
  def : Successor<name, ["buffer_inv"], "takes its scope from sc0 and sc1">;
  def : Successor<name, ["global_inv"], "takes a scope">;
}
foreach name = ["buffer_wbinvl1", "buffer_wbinvl1_vol"] in def : Successor<name, ["buffer_gl1_inv", "buffer_gl0_inv"]>;

// Memory.
defm : Successors<!foreach(size, ["dword", "dwordx2", "dwordx4"], ["s_store_" # size, "global_store_" # size]),
                  "stores vector registers">;
defm : Successors<!foreach(size, ["dword", "dwordx2", "dwordx4"], ["s_buffer_store_" # size, "buffer_store_" # size]),
                  "stores vector registers">;
defm : Successors<!foreach(type, ["b32", "b64", "f32", "f64", "rtn_b32", "rtn_b64", "rtn_f32", "rtn_f64"],
                           ["ds_cmpst_" # type, "ds_cmpstore_" # type]),
                  "takes the new value first, and the one to compare second">;

// Scalar instructions.
def : Successor<"s_ff0_i32_b32", ["s_not_b32", "s_ff1_i32_b32"], "also changes scc">;
def : Successor<"s_ff0_i32_b64", ["s_not_b64", "s_ff1_i32_b64"], "also changes scc">;
def : Successor<"s_memrealtime", ["s_sendmsg_rtn_b64"], "reads it with sendmsg(MSG_RTN_GET_REALTIME)">;
def : Successor<"s_memtime", ["s_getreg_b32"], "reads a shorter counter of cycles">;
def : Successor<"s_barrier", ["s_barrier_signal", "s_barrier_wait"], "both take -1 for the work-group's barrier">;
foreach type = ["i32", "u32"] in
  defm : Successors<!foreach(test, ["eq", "lg", "gt", "ge", "lt", "le"],
                             ["s_cmpk_" # test # "_" # type, "s_cmp_" # test # "_" # type])>;

// New names, where the old ones are no longer read.
defm : Successors<[["v_dual_max_f32", "v_dual_max_num_f32"], ["v_dual_min_f32", "v_dual_min_num_f32"]]>;

// GFX12 has an instruction for each counter.
defm : Successors<[["s_waitcnt_vscnt", "s_wait_storecnt"], ["s_waitcnt_expcnt", "s_wait_expcnt"]],
                  "takes only the count">;
def : Successor<"s_waitcnt_vmcnt", ["s_wait_loadcnt"], "leaves images to s_wait_samplecnt and s_wait_bvhcnt">;
def : Successor<"s_waitcnt_lgkmcnt", ["s_wait_dscnt", "s_wait_kmcnt"]>;

// From GFX11, a parameter is loaded into a register first.
def : Successor<"v_interp_p1_f32", ["lds_param_load", "v_interp_p10_f32"]>;
def : Successor<"v_interp_mov_f32", ["lds_param_load"], "loads all three parameters, a lane each">;
