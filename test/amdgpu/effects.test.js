// Expected effects are those of AMD's manuals. test/reference/amdgpu-effects.test.js compares them all with LLVM's.
import test from "ava";
import { explain, formatExplanation } from "tdgen/runtime";
import { ours } from "./support/ours.js";

const CASES = [
  ["gfx900", "s_addc_u32 s0, s1, 7", "reads s1, scc; writes s0, scc"],
  ["gfx900", "s_mul_i32 s0, s1, s1", "reads s1; writes s0"],
  ["gfx900", "s_and_saveexec_b64 s[0:1], vcc", "reads vcc[0:1], exec[0:1]; writes s[0:1], exec[0:1], scc"],
  ["gfx900", "s_load_dwordx2 s[0:1], s[2:3], 0", "reads s[2:3]; writes s[0:1]; loads"],
  ["gfx900", "s_atomic_add s0, s[2:3], 0", "reads s0, s[2:3]; loads; stores"],
  ["gfx900", "s_atomic_add s0, s[2:3], 0 glc", "reads s0, s[2:3]; writes s0; loads; stores"],
  ["gfx900", "s_branch 3", "branches to 0x10"],
  ["gfx900", "s_cbranch_vccz -2", "reads vcc[0:1]; may branch to -0x4"],
  ["gfx1030", "s_cbranch_execz 0", "reads exec[0]; may branch to 0x4"],
  ["gfx900", "s_setpc_b64 s[30:31]", "reads s[30:31]; branches to a computed address"],
  ["gfx900", "s_call_b64 s[30:31], 1", "writes s[30:31]; calls 0x8"],
  ["gfx900", "s_endpgm", "ends the program"],
  ["gfx900", "v_mac_f32 v0, -|v1|, v2", "reads v1, v2, v0, exec[0:1], mode; writes v0"],
  ["gfx1030", "v_add_co_ci_u32 v0, vcc_lo, v1, v2, vcc_lo", "reads v1, v2, vcc[0], exec[0]; writes v0, vcc[0]"],
  ["gfx1030_wave64", "v_cmpx_eq_u32 v1, v2", "reads v1, v2, exec[0:1]; writes exec[0:1]"],
  ["gfx900", "v_mov_b32 v0, v1 row_shl:1", "reads v1, exec[0:1], v0; writes v0"],
  ["gfx900", "v_mov_b32 v0, v1 row_shl:1 bound_ctrl:1", "reads v1, exec[0:1]; writes v0"],
  ["gfx900", "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1", "reads v1, exec[0:1], v0; writes v0"],
  ["gfx900", "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD", "reads v1, exec[0:1]; writes v0"],
  [
    "gfx1100",
    "v_dual_mov_b32 v0, v1 :: v_dual_fmac_f32 v3, v2, v4",
    "reads v1, v2, v4, v3, exec[0], mode; writes v0, v3",
  ],
  ["gfx803", "ds_read_b32 v0, v1", "reads v1, exec[0:1], m0; writes v0; loads"],
  ["gfx900", "ds_read_b32 v0, v1", "reads v1, exec[0:1]; writes v0; loads"],
  ["gfx900", "ds_read_u16_d16_hi v0, v1 gds", "reads v1, v0, exec[0:1], m0; writes v0; loads"],
  ["gfx900", "buffer_load_dword off, s[0:3], 0 lds", "reads s[0:3], exec[0:1], m0; loads; stores"],
  [
    "gfx1200",
    "buffer_atomic_add_u32 v0, off, s[0:3], s4 th:TH_ATOMIC_RETURN",
    "reads v0, s[0:3], s4, exec[0]; writes v0; loads; stores",
  ],
  ["gfx1030", "image_load v0, [v4, v7], s[0:7] dmask:1 dim:2D", "reads v4, v7, s[0:7], exec[0]; writes v0; loads"],
];

for (const [processor, text, expected] of CASES) {
  test(`${processor}: ${text}`, async (t) => {
    const [explanation] = explain((await ours(processor)).codec, text);
    t.is(formatExplanation(explanation).trimEnd().split("\n").at(-1), expected);
  });
}

test("effects are plain data, and a branch's target is an address", async (t) => {
  const { codec } = await ours("gfx900");
  t.deepEqual(codec.effects(codec.decode(codec.assemble("s_cbranch_scc1 2").bytes, 0, 0x100)), {
    ...{ reads: [{ file: "scc", index: 0, count: 1 }], writes: [], loads: false, stores: false },
    ...{ branches: true, calls: false, returns: false, ends: false },
    ...{ isConditional: true, fallsThrough: true, target: 0x10c },
  });
});

test("an edited operand counts, though the fields are the old ones", async (t) => {
  const { codec } = await ours("gfx900");
  const atomic = codec.parse("buffer_atomic_add v1, off, s[0:3], 0");
  const { glc } = codec.parse("buffer_atomic_add v1, off, s[0:3], 0 glc").operands;
  t.deepEqual(codec.effects(atomic).writes, []);
  t.deepEqual(codec.effects({ ...atomic, operands: { ...atomic.operands, glc } }).writes, [
    { file: "v", index: 1, count: 1 },
  ]);
});
