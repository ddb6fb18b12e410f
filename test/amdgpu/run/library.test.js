import test from "ava";
import gfx900 from "tdgen/amdgpu/gfx900";
import gfx1200 from "tdgen/amdgpu/gfx1200";
import { runKernel, stepKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { xorshift } from "../../support/random.js";
import { kernel, LOAD, SCALE, STORE } from "./kernel.js";

const launchOf = (data, items = data.length) => ({
  kernel: "k",
  grid: [items],
  group: [items],
  args: [data, { value: Float32Array.of(2) }],
});
const newEmulator = (codec = gfx900) => new Emulator(codec, semantics, { maxSteps: 1e8 });

function run(body, data, items) {
  runKernel(newEmulator(), gfx900.assembleObject(kernel(body)), launchOf(data, items));
  return [...data];
}

test("a typed array is a buffer, even a part of another", (t) => {
  const whole = Float32Array.of(1, 2, 3, 4);
  run(SCALE, whole.subarray(1, 3));
  t.deepEqual([...whole], [1, 4, 6, 4]);
});

test("arrays that overlap are one piece of memory", (t) => {
  const whole = Uint32Array.of(9, 9, 9, 9);
  const source = kernel("global_store_dword v1, v0, s[0:1]")
    .replace("{ .size: 4, .offset: 8, .value_kind: by_value }", "{ .size: 8, .offset: 8, .value_kind: global_buffer }")
    .replace("segment_size: 12", "segment_size: 16");
  const args = [whole.subarray(1), whole.subarray(0, 3)];
  runKernel(newEmulator(), gfx900.assembleObject(source), { kernel: "k", grid: [3], group: [3], args });
  t.deepEqual([...whole], [9, 0, 1, 2]);
});

test("single steps show the wave before each instruction", (t) => {
  const data = Float32Array.of(1, 3);
  const steps = stepKernel(newEmulator(), gfx900.assembleObject(kernel(SCALE)), launchOf(data));
  const seen = Array.from(steps, (wave) => wave.get("v", 2, 1));
  t.deepEqual(seen, [0n, 0n, 0n, 0n, 0n, 0x40400000n, 0x40400000n, 0x40c00000n, 0x40c00000n]);
  t.deepEqual([...data], [2, 6]);
});

test("a fault names its lane, and leaves the buffers as they were", (t) => {
  const data = Uint32Array.of(1, 2, 3);
  t.like(
    t.throws(() => run(STORE, data, 4)),
    { address: 0x10000018, lane: 3 },
  );
  t.deepEqual([...data], [1, 2, 3]);
});

test("a wave that spins lets the others run", (t) => {
  const body = `v_mov_b32 v3, 0
    v_cmp_gt_u32 vcc, 64, v0
    s_cbranch_vccnz spin
    ds_write_b32 v3, v0
    s_endpgm
  spin:
    ds_read_b32 v2, v3
    s_waitcnt lgkmcnt(0)
    v_cmp_eq_u32 vcc, 0, v2
    s_cbranch_vccnz spin
    ${STORE}`;
  t.deepEqual(run(body, new Uint32Array(64), 65), Array(64).fill(64));
});

const FIRST = "ds_read_b32 v2, v1\nds_read_b32 v3, v1\ns_waitcnt lgkmcnt(1)";
for (const [name, body, early] of [
  ["a wait covers all but the last loads", `${FIRST}\nv_mov_b32 v0, v2`],
  ["a count's unused bits are ignored", `${LOAD}\ns_waitcnt 0x3ff0\nv_mov_b32 v0, v2`],
  ["the last are not covered", `${FIRST}\nv_mov_b32 v0, v3`, "v3 0x10000020"],
  ["another counter's are not covered", `${LOAD}\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v0, v2`, "v2 0x10000018"],
  ["a store counts on GFX9", `${LOAD}\nglobal_store_dword v1, v0, s[0:1]\ns_waitcnt vmcnt(1)\nv_mov_b32 v0, v2`],
  ["a load into one half need not wait for the other", `${LOAD}\nglobal_load_short_d16_hi v2, v1, s[0:1]`],
  ["it waits for its address", `${LOAD}\nglobal_load_short_d16_hi v2, v2, s[0:1]`, "v2 0x10000018"],
  [
    "scalar loads end in any order",
    "s_load_dword s2, s[0:1], 0\ns_load_dword s3, s[0:1], 0\ns_waitcnt lgkmcnt(1)\ns_mov_b32 s4, s2",
    "s2 0x10000018",
  ],
])
  test(`waits: ${name}`, (t) => {
    const launch = () => run(body, new Uint32Array(4));
    if (early === undefined) return t.notThrows(launch);
    const wanted = early.replace(" ", " is read before a wait covers its load, which is at ");
    t.is(t.throws(launch).diagnostics[0].message, wanted);
  });

test("a barrier that no wave signals cannot complete", (t) => {
  const source = kernel("s_barrier_wait -1")
    .replace(/k:.*lgkmcnt\(0\)/s, "k:")
    .replace("size: 64", "size: 32");
  const launch = () => runKernel(newEmulator(gfx1200), gfx1200.assembleObject(source), launchOf(new Uint32Array(64)));
  t.is(t.throws(launch).diagnostics[0].message, "the barrier cannot complete: wave 0 waits, and has not signalled");
});

test("a damaged code object runs or gives a diagnostic", (t) => {
  const whole = gfx900.assembleObject(kernel(SCALE));
  const { below } = xorshift(18);
  const failures = [];
  for (let round = 0; round < 300; round++) {
    const bytes = whole.slice(0, round % 10 === 0 ? below(whole.length) : undefined);
    for (let count = 0; count < 3; count++) bytes[below(bytes.length)] = below(256);
    try {
      runKernel(newEmulator(), bytes, launchOf(new Float32Array(4)));
    } catch (failure) {
      failures.push(failure);
    }
  }
  t.not(failures.length, 0);
  t.deepEqual(
    failures.filter(({ diagnostics }) => !diagnostics),
    [],
  );
});
