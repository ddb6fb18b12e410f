// The processors that differ a little from one that is swept whole. Only the opcodes that differ are swept, as llvm-mc or
// tdgen sees them. ALL_PROCESSORS=1 sweeps every opcode, in both wave sizes.
import test from "ava";
import { WAIVERS as MEMORY_WAIVERS } from "../amdgpu/support/memory-differences.js";
import * as memory from "../amdgpu/support/memory-sweep.js";
import { generationOf, RELATIVES } from "../amdgpu/support/processors.js";
import { WAIVERS as SCALAR_WAIVERS } from "../amdgpu/support/scalar-differences.js";
import * as scalar from "../amdgpu/support/scalar-sweep.js";
import { compareCodes, randomWords } from "../amdgpu/support/sweep.js";
import { WAIVERS as VECTOR_WAIVERS } from "../amdgpu/support/vector-differences.js";
import * as vector from "../amdgpu/support/vector-sweep.js";
import { miscounted, once, unexplained, waiver } from "../amdgpu/support/waivers.js";
import { spell } from "../support/words.js";

const ALL = Boolean(process.env.ALL_PROCESSORS);

/** Where each has more than its base. The generic ones only have less. */
const KINDS = {
  gfx810: ["memory"],
  gfx904: ["vector"],
  gfx950: ["vector", "memory"],
  gfx1011: ["vector"],
  gfx1013: ["memory"],
  gfx1150: ["scalar"],
};

const NO_VECTOR_PAIR = ["a condition or a number for two vector registers", /^v_cvt_scalef32_sr_pk_fp4_f32 v\d+, [^v]/];
const ON_GFX950 = [
  waiver(3, "printed", ...NO_VECTOR_PAIR),
  waiver(4, "refused", ...NO_VECTOR_PAIR),
  waiver(1, "refused", "32 bits for a 16-bit source", /^v_cvt_scalef32_sr_\w+16 v\d+, 0x\w{5}/),
];

const bothWays = (sweeps) => async (processor, keep, base) => [
  ...(await sweeps.fromBytes(processor, keep)),
  ...(await sweeps.fromText(processor, keep, [base])),
];
const SWEEPS = {
  scalar: { find: scalar.opcodesOf, sweep: bothWays(scalar), waivers: SCALAR_WAIVERS },
  memory: { find: memory.seedsOf, sweep: bothWays(memory), waivers: MEMORY_WAIVERS },
  vector: {
    find: once(vector.findOpcodes),
    sweep: async (processor, keep) => (await vector.sweep(processor, 1, keep)).differences,
    waivers: [...VECTOR_WAIVERS, ...ON_GFX950],
  },
};

const keyOf = ({ code, text, line }) => `${code} ${text} ${line}`;

for (const [name, base] of Object.entries(RELATIVES)) {
  for (const wave of ALL && generationOf(name) >= 10 ? ["", "_wave64"] : [""]) {
    for (const kind of ALL ? Object.keys(SWEEPS) : (KINDS[name] ?? [])) {
      test.serial(`${name}${wave}: ${kind} instructions are read and printed as llvm-mc does`, async (t) => {
        const { find, sweep, waivers } = SWEEPS[kind];
        const shared = new Set(ALL ? [] : (await find(base)).map(keyOf));
        const isOwn = (opcode) => !shared.has(keyOf(opcode));
        let swept = 0;
        const differences = await sweep(name + wave, (opcode) => isOwn(opcode) && ++swept, base);
        t.true(swept > 0);
        t.deepEqual(unexplained(waivers, differences), []);
        if (!ALL && name === "gfx950" && kind === "vector")
          t.deepEqual(miscounted(ON_GFX950, unexplained(VECTOR_WAIVERS, differences)), []);
      });
    }
  }
}

test.serial("gfx950: scaled matrix products print as llvm-mc prints them", async (t) => {
  const random = randomWords(950);
  const even = () => 256 + 2 * (random() % 120);
  const codes = Array.from({ length: 2000 }, () => {
    const [bytes, result] = [random(), even()];
    const scales = [0xd3ac0000 | (bytes & 0x1800), (256 + (random() % 256)) | (even() << 9) | (bytes & (3 << 27))];
    const first = 0xd3800800 | ((0x2d + (random() % 2)) << 16) | (random() & 0x8700) | (result - 256);
    const addend = [result, even(), 128, 242][random() % 4];
    return spell([...scales, first, even() | (even() << 9) | (addend << 18) | (random() << 27)]);
  });
  t.deepEqual(await compareCodes("gfx950", codes), []);
});
