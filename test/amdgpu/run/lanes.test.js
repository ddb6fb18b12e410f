// Four lanes at once must give what one lane after another gives. WAVE_SAMPLES sets how many instructions are tried.
import { isDeepStrictEqual } from "node:util";
import test from "ava";
import semantics from "tdgen/amdgpu/semantics";
import { xorshift } from "../../support/random.js";
import { codecOf } from "../support/ours.js";
import { newWave } from "../support/wave.js";

const SAMPLES = Number(process.env.WAVE_SAMPLES ?? 150);
/** A lane that may call the host runs by itself. */
const singly = {
  ...semantics,
  enclosures: [
    ...semantics.enclosures,
    {
      formats: semantics.enclosures.flatMap(({ formats }) => formats),
      body: [["notify", ["text", "lane"]], ["instruction"]],
    },
  ],
};
const EDGES = [
  0,
  1,
  -1,
  2 ** 31,
  2 ** 31 - 1,
  0x7f800000,
  0xff800000,
  0x7fa00000,
  0x3f800000,
  0x00800000,
  0x7f7fffff,
  0x33800001,
];

/** For a few runs from random states: the registers and memory that each leaves, or its fault. */
async function outcomes(cpu, code, table, seed, prepare) {
  const { below, pick } = xorshift(seed);
  const word = () => below(2 ** 32);
  const value = () =>
    pick([word, word, () => pick(EDGES), () => below(70), () => (word() & 0x83fff000) + 0x3e000000])();
  const wave = await newWave(cpu, code, { table, size: 1024 });
  const { thread } = wave;
  return [0x3f0, 0x3c0, 0x000].map((mode, round) => {
    for (const words of [wave.lanes(0, 12), wave.memory(), wave.lds()]) words.set(words.map(value));
    for (let index = 0; index < 12; index++) thread.set("s", index, value() >>> 0);
    for (const half of [0, 1]) {
      thread.set("vcc", half, word());
      thread.set("exec", half, [-1, word(), word() & word() & word()][round]);
    }
    thread.set("mode", 0, mode);
    prepare?.(wave, below, round);
    try {
      wave.run();
    } catch (failure) {
      return { fault: failure.message };
    }
    const scalars = [thread.bytes("s", 0, 12), thread.bytes("vcc", 0, 2), thread.bytes("exec", 0, 2)];
    return { state: [wave.lanes(0, 12), wave.memory(), wave.lds(), ...scalars].map((each) => each.join()).join("\n") };
  });
}

/** Code that only ever faults agrees too, so `hasRun` says whether there was a result to compare. */
async function compare(cpu, code, seed, prepare) {
  const [together, apart] = [
    await outcomes(cpu, code, semantics, seed, prepare),
    await outcomes(cpu, code, singly, seed, prepare),
  ];
  return { agrees: isDeepStrictEqual(together, apart), hasRun: together.some(({ state }) => state !== undefined) };
}

for (const [cpu, vop3, vop3p] of [
  ["gfx942", 0xd0000000, 0xd3800000],
  ["gfx1100", 0xd4000000, 0xcc000000],
])
  test.serial(`random vector instructions agree on ${cpu}`, async (t) => {
    const codec = await codecOf(cpu);
    const { below, pick } = xorshift(18);
    const few = (mask) => below(2 ** 32) & below(2 ** 32) & below(2 ** 32) & mask;
    const even = () => 2 * below(4);
    const source = () => pick([256 + even(), 256 + even(), 256 + even(), even(), 128 + below(80), 242]);
    const sources = () => source() | (source() << 9) | (pick([0, source()]) << 18) | few(0xf8000000);
    const makers = [
      () => [vop3 | (below(1024) << 16) | even() | few(0xff00), sources()],
      () => [vop3 | ((256 + below(768)) << 16) | even(), pick([sources(), source()])],
      () => [vop3p | (below(64) << 16) | even() | (0x4000 ^ few(0xff00)), sources()],
      () => [(below(64) << 25) | (even() << 17) | (below(160) << 9) | pick([source(), 249]), few(0x37371700) | even()],
      () => [
        0xc8000000 | (below(512) << 17) | (2 << 9) | 256,
        (even() << 24) | (below(4) << 17) | (3 << 9) | 257,
        0x40200000,
      ],
    ];
    const differing = [];
    let ran = 0;
    for (let tried = 0; tried < SAMPLES; ) {
      const bytes = new Uint8Array(Uint32Array.from(pick(makers)()).buffer);
      const instruction = codec.decode(bytes);
      if (!instruction?.mnemonic.startsWith("v_")) continue;
      const { agrees, hasRun } = await compare(cpu, bytes.subarray(0, instruction.size), ++tried);
      if (!agrees) differing.push(`${instruction.record} ${bytes}`);
      if (hasRun) ran++;
    }
    t.deepEqual(differing, []);
    t.true(ran > 0.9 * SAMPLES, `only ${ran} ran without a fault`);
  });

/** v[0:1] is a global address, or a flat one. v2 is an offset. s[0:3] describes the buffer, and so does scratch memory. */
function withAddresses(wave, below, round) {
  const { laneCount, thread } = wave;
  const offset = () => (round === 0 ? 8 * below(60) : below(round === 1 ? 990 : 1060));
  for (const index of [0, 2]) wave.lanes(index).set(Array.from({ length: laneCount }, offset));
  wave.lanes(1).set(Array.from({ length: laneCount }, () => (round === 1 && below(3) === 0 ? 0x10000 : 1)));
  for (const [index, word] of [0, 1, 700, 3 << 28].entries()) thread.set("s", index, word);
  thread.set("flat_scratch", 1, 1);
  wave.lanes(3).set(Array.from({ length: laneCount }, () => below(4)));
}

for (const cpu of ["gfx900", "gfx1030"])
  test.serial(`loads, stores and their faults agree on ${cpu}`, async (t) => {
    const accesses = [
      "load_ubyte v4",
      "load_sshort v2",
      "load_short_d16_hi v4",
      "load_dword v0",
      "load_dwordx4 v[0:3]",
    ];
    const stores = ["byte v4", "short_d16_hi v4", "dword v4", "dwordx3 v[4:6]"].map((each) => each.split(" "));
    const lines = [
      ...accesses.flatMap((load) => [
        `global_${load}, v2, s[0:1] offset:3`,
        `flat_${load}, v[0:1]`,
        `buffer_${load}, v2, s[0:3], 0 offen`,
      ]),
      ...stores.flatMap(([size, data]) => [
        `global_store_${size} v[0:1], ${data}, off`,
        `flat_store_${size} v[0:1], ${data}`,
        `buffer_store_${size} ${data}, v2, s[0:3], 4 offen`,
      ]),
      ...["scratch_load_dword v4, v3, off", "scratch_store_short v3, v4, off", "ds_read2_b64 v[0:3], v2 offset1:1"],
      ...["ds_write_b64 v2, v[4:5]", "ds_add_rtn_u32 v4, v2, v5", "global_atomic_add v4, v2, v5, s[0:1] glc"],
    ];
    for (const [seed, line] of lines.entries())
      t.deepEqual(await compare(cpu, line, seed + 1, withAddresses), { agrees: true, hasRun: true }, line);
  });
