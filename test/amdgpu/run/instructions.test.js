// What compilers seldom emit. The values follow from the pseudocode in AMD's manuals, unless they are the hardware's.
import test from "ava";
import { toSingle } from "../../support/floats.js";
import { newWave } from "../support/wave.js";

/** v0 has the lane's number plus 100, and v1 has 7. It gives v1 in all the lanes. */
async function lanesAfter(cpu, code) {
  const wave = await newWave(cpu, code);
  wave.lanes(0).set(wave.lanes(0).map((_, lane) => 100 + lane));
  wave.lanes(1).fill(7);
  return [...wave.run().lanes(1)];
}

const ALL = "row_mask:0xf bank_mask:0xf";
for (const [cpu, code, sourceOf] of [
  ["gfx900", `v_mov_b32 v1, v0 quad_perm:[3,2,1,0] ${ALL}`, (lane) => lane ^ 3],
  ["gfx900", `v_mov_b32 v1, v0 row_shl:2 ${ALL}`, (lane) => (lane % 16 < 14 ? lane + 2 : "kept")],
  ["gfx900", `v_mov_b32 v1, v0 row_shr:1 ${ALL} bound_ctrl:1`, (lane) => (lane % 16 > 0 ? lane - 1 : "zero")],
  ["gfx900", `v_mov_b32 v1, v0 wave_ror:1 ${ALL}`, (lane) => (lane + 63) % 64],
  ["gfx900", "v_mov_b32 v1, v0 row_mirror row_mask:2 bank_mask:1", (lane) => (lane >> 2 === 4 ? 47 - lane : "kept")],
  [
    "gfx900",
    'ds_swizzle_b32 v1, v0 offset:swizzle(BITMASK_PERM,"01pip")',
    (lane) => (lane & 32) | 8 | ((lane & 7) ^ 2),
  ],
  ["gfx1030", "v_mov_b32 v1, v0 dpp8:[7,6,5,4,3,2,1,0]", (lane) => lane ^ 7],
  ...[0, 1].map((fi) => [
    "gfx1200",
    `s_mov_b32 exec_lo, 2\nv_mov_b32 v1, v0 dpp8:[7,6,5,4,3,2,1,0] fi:${fi}`,
    (lane) => (lane !== 1 ? "kept" : fi ? 6 : "zero"),
  ]),
  ["gfx1100", `v_mov_b32 v1, v0 row_share:5 ${ALL}`, (lane) => (lane & 16) + 5],
  ["gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0", (lane) => lane],
  ["gfx1100_wave64", "v_permlane64_b32 v1, v0", (lane) => lane ^ 32],
])
  test(`${cpu}: ${code}`, async (t) => {
    const got = await lanesAfter(cpu, code);
    t.deepEqual(
      got,
      got.map((_, lane) => ({ kept: 7, zero: 0 })[sourceOf(lane)] ?? 100 + sourceOf(lane)),
    );
  });

/** Bits of the mode register that keep a single's denormal sources and results, and those of halves and doubles. */
const [SOURCES, RESULTS, OTHERS] = [0x10, 0x20, 0xc0];
for (const [cpu, mode, a, code, wanted] of [
  ["gfx900", SOURCES | RESULTS, 0x00400000, "v_mul_f32 v1, 0.5, v0", 0x00200000],
  ["gfx900", SOURCES, 0x80800000, "v_mul_f32 v1, 0.5, v0", 0x80000000],
  ["gfx900", SOURCES, 0x00400000, "v_mul_f32 v1, 2.0, v0", 0x00800000],
  ["gfx900", RESULTS, 0x00400000, "v_mul_f32 v1, 2.0, v0", 0],
  ["gfx900", OTHERS, 0x0200, "v_mul_f16 v1, 0.5, v0", 0x0100],
  ["gfx900", SOURCES | RESULTS, 0x0200, "v_mul_f16 v1, 2.0, v0", 0],
  ["gfx900", SOURCES | RESULTS, 0x00400000, "v_mad_f32 v1, 2.0, v0, 0", 0],
  ["gfx1030", 0, 0x00400000, "s_denorm_mode 3\nv_add_f32 v1, v0, v0", 0x00800000],
  ["gfx900", 0, 0x3fc00000, "v_add_f32 v1, -|v0|, 4.0 mul:2", 0x40a00000],
  ["gfx900", 0, 0x3fc00000, "v_add_f32 v1, v0, v0 clamp", 0x3f800000],
  ["gfx900", 0, 0xfffffff0, "v_add_u32 v1, v0, 64 clamp", 0xffffffff],
  [
    "gfx900",
    0,
    0x12803456,
    "v_mov_b32_sdwa v1, sext(v0) dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_2",
    0xff800000,
  ],
  ["gfx900", 0, 0x00050003, "v_pk_sub_u16 v1, v0, v0 op_sel:[1,0] op_sel_hi:[0,1] clamp", 2],
  ["gfx1030", 0, 0, "v_ashrrev_i64 v[0:1], 4, 0x80000000", 0xffffffff],
  ["gfx1030", 0, 0, "v_ashrrev_i64 v[0:1], 4, -16", 0xffffffff],
  ["gfx900", 0, 0, "s_ashr_i64 s[0:1], 0x80000000, 4\nv_mov_b32 v1, s1", 0xffffffff],
  // RDNA3 hardware gives these two, by tinygrad's tests.
  ["gfx1100", 0, 0x00800000, "v_div_scale_f32 v1, vcc_lo, v0, 1.0, v0", 0x20800000],
  ["gfx1100", 0, 0x00800000, "v_div_scale_f32 v1, vcc_lo, v0, 1.0, v0\nv_cndmask_b32 v1, 0, 1, vcc_lo", 1],
])
  test(`${cpu} in mode ${mode} on ${a}: ${code}`, async (t) => {
    const wave = await newWave(cpu, code);
    wave.thread.set("mode", 0, mode);
    wave.lanes(0).fill(a);
    t.deepEqual([...new Set(wave.run().lanes(1))], [wanted]);
  });

test("past a buffer descriptor's range, a load gives 0", async (t) => {
  const wave = await newWave("gfx1030", "buffer_load_dword v1, v0, s[0:3], 0 offen offset:4");
  for (const [index, word] of [0, 1, 12, 3 << 28].entries()) wave.thread.set("s", index, word);
  wave.memory().set([10, 11, 12, 13]);
  wave.lanes(0).set([0, 4, 8]);
  t.deepEqual([...wave.run().lanes(1).subarray(0, 3)], [11, 12, 0]);
});

// As doubles, these sums round to just halfway between two singles, so rounding again would be wrong.
for (const [a, b, c, wanted] of [
  [0x3f800800, 0x3f800800, 1, 0x3f801001],
  [toSingle(2 ** -75 * (1 + 2 ** -23)), toSingle(2 ** -75 * (1 - 2 ** -23)), 0x00400001, 0x00400001],
])
  test(`v_fma_f32 rounds once to ${wanted}`, async (t) => {
    const wave = await newWave("gfx900", "v_fma_f32 v3, v0, v1, v2");
    wave.thread.set("mode", 0, SOURCES | RESULTS);
    for (const [index, value] of [a, b, c].entries()) wave.lanes(index).fill(value);
    t.deepEqual([...new Set(wave.run().lanes(3))], [wanted]);
  });

test("sines and cosines are the host's, and exact at each quarter turn", async (t) => {
  const wave = await newWave("gfx900", "v_sin_f32 v1, v0\nv_cos_f32 v2, v0");
  const turns = Float32Array.from({ length: 64 }, (_, lane) => (lane < 9 ? lane / 4 - 1 : (lane - 30.3) / 7));
  wave.lanes(0).set(new Uint32Array(turns.buffer));
  wave.run();
  for (const [index, host] of [Math.sin, Math.cos].entries()) {
    const wanted = turns.map((turn, lane) => (lane < 9 ? Math.round : Number)(host(2 * Math.PI * turn)) + 0);
    t.deepEqual(
      new Float32Array(wave.lanes(index + 1).slice().buffer).map((each) => each + 0),
      wanted,
    );
  }
});
