// Where AMDGPU's effects differ on purpose from LLVM 21's Uses, Defs, tied operands and flags.
import { onGenerations, waiver } from "./waivers.js";

/** Two kinds of difference that always come together. */
const both = (count, kinds, ...rest) => kinds.map((kind) => waiver(count, kind, ...rest));

export const WAIVERS = [
  // Not compared.
  waiver(204, "never decoded", "another spelling of a record that is compared", /_whole$/),
  waiver(72, "not assembled", "the longest image addresses", /^image_.*MSAA_ARRAY/),
  waiver(391, "no record", "gfx1250's, new in LLVM 22", ({ processor }) => processor === "gfx1250"),
  waiver(9, "no record", "renamed or new in LLVM 22", /^(v_interp_p2_f16|s_barrier_(init|join|leave))\b/),

  // LLVM overstates, to keep its passes from moving an instruction or because one record serves several cases.
  ...both(58, ["LLVM loads", "LLVM stores"], "waits and prefetches", /^s_(wakeup|wait\w+|(buffer_)?prefetch\w+)\b/),
  ...both(2, ["LLVM reads asynccnt", "LLVM writes asynccnt"], "a counter", /^(s_wait_asynccnt|ds_atomic_async)/),
  ...both(1, ["LLVM reads tensorcnt", "LLVM writes tensorcnt"], "a counter", /^s_wait_tensorcnt/),
  ...both(16, ["LLVM reads mode", "LLVM writes mode"], "these change only m0", /^s_set_gpr_idx_(idx|mode)/),
  ...both(48, ["LLVM reads exec", "LLVM writes exec"], "32 bits of exec in wave64", /^s_\w+exec_b32/),
  waiver(1698, "LLVM reads m0", "m0 limits the local data share only up to GFX8", onGenerations(9, 12, /^ds_/)),
  waiver(27, "LLVM reads m0", "no access to limit", /^(ds_nop|v_interp_p(10|2)_)/),
  waiver(10, "LLVM writes scc", "it sets a mode", /^s_setvskip/),
  waiver(254, "LLVM writes v", "an image's atomic returns only if asked", /^image_atomic/),
  waiver(1338, "LLVM reads the result", "DPP8 writes every lane", /dpp8/),

  // LLVM lists an indexed result among the inputs.
  ...both(38, ["LLVM reads s", "tdgen writes s"], "an indexed result", /^s_movreld/),
  ...both(70, ["LLVM reads v", "tdgen writes v"], "an indexed result", /^v_movrels?d/),

  // LLVM's records leave out what the hardware does.
  ...both(60, ["tdgen reads exec", "tdgen writes exec"], "64 bits of exec in wave32", /^s_\w+exec_b64/),
  ...both(36, ["tdgen reads exec", "tdgen writes exec"], "forks and loops", /^s_(cbranch_(\w_fork|join)|subvector)/),
  waiver(30, "tdgen branches", "forks", /^s_cbranch_(\w_fork|join)/),
  waiver(12, "tdgen writes s", "a loop saves half of exec", /^s_subvector/),
  waiver(27, "tdgen stops", "a return from a trap handler", /^s_rfe/),
  waiver(38, "tdgen writes scc", "whether the result is zero", /^s_quadmask/),
  ...both(10, ["tdgen reads mode", "tdgen writes mode"], "it sets a mode", /^s_setvskip/),
  waiver(8, "tdgen reads m0", "the rest of m0 is kept", /^s_set_gpr_idx_mode/),
  waiver(59, "tdgen reads exec", "moves between the active lanes' registers", /^v_(movrelsd_2|swaprel)/),
  waiver(60, "tdgen reads flat_scratch", "scratch memory to LDS", /^scratch_load\w*(_lds_|.* lds)/),
  waiver(87, "tdgen loads", "attributes are in LDS", /^v_interp_/),
  waiver(133, "tdgen reads the result", "a move that may not happen, or one bit", /^s_(cmovk?|bitset\d)_/),
  waiver(52, "tdgen reads the result", "an accumulator", /^v_(cvt_pkaccum|pk_fmac|interp_p2_f(16|32))/),
  waiver(6, "tdgen reads the result", "a load of some of a block", /^\w+_load_block/),
  waiver(
    1444,
    "tdgen reads the result",
    "the other half is kept",
    onGenerations(9, 12, /^(v_\w+[bfiu]16|\w+_load\w*_d16)/),
  ),
  waiver(2, "tdgen reads the result", "op_sel picks the half to write", /^v_ashr_pk_/),

  // tdgen overstates, by going by the format or the operands' types.
  waiver(38, "tdgen reads exec", "a lane that is chosen by number", /^v_(read|write)lane/),
  waiver(2, "tdgen reads mode", "gfx950 packs with one rounding mode", /^v_cvt_pk_b?f16_f32/),
  waiver(
    806,
    "tdgen reads mode",
    "floats that no mode changes",
    /^[sv]_(cvt_(rpi|flr|nearest|floor|off|f32_ubyte|pk_?norm)|interp\w+rtz|(pk_)?m(in|ax)imum)/,
  ),
];
