// Every vector ALU opcode against llvm-mc 22, from bytes and from text. ALL_PROCESSORS=1 adds the near relatives.
import { readFileSync } from "node:fs";
import test from "ava";
import { ALL_WAIVERS, IN_OTHER_MODES, WAIVERS } from "../amdgpu/support/vector-differences.js";
import { findOpcodes, sweep } from "../amdgpu/support/vector-sweep.js";
import { countsOf, miscounted, once, unexplained } from "../amdgpu/support/waivers.js";

const SHOWN = 20;
const COLUMNS = ["VOP1", "VOP2", "VOPC", "VOP3", "VOP3P", "VOPD", "SDWA", "DPP", "DPP8", "Interpolation"];
const MAIN = [
  "700",
  "803",
  "900",
  "908",
  "942",
  "1030",
  "1100",
  "1100_fake16_wave64",
  "1200",
  "1200_true16_wave64",
  "1250",
];
const OTHER_MODES = ["1251", "1250_true16"];
const NEAR = [
  "600",
  "801",
  "906",
  "90a",
  "1010",
  "1010_wave64",
  "1030_wave64",
  "1100_wave64",
  "1100_fake16",
  "1200_wave64",
  "1200_true16",
  "1251_true16",
];
/** v_mov_b16 and v_swap_b16, which only real-true16 has. */
const ONLY_WITH_HALVES = { VOP1: 2, VOP3: 1, DPP: 2, DPP8: 2 };

/** The counts that docs/amdgpu.md gives for a processor. */
function published(processor) {
  const section = readFileSync("docs/amdgpu.md", "utf8").split("## Vector ALU")[1];
  const [name, ...variants] = processor.split("_");
  const sign = Number(variants.includes("true16")) - Number(variants.includes("fake16"));
  const cells = new RegExp(`^\\| [^|]*\\b${name}\\b[^|]*\\|(.*)\\|$`, "m").exec(section)[1].split("|");
  const counts = COLUMNS.map((column, index) => [
    column,
    variants.includes("wave64") && column === "VOPD"
      ? 0
      : Number(cells[index]) + sign * (ONLY_WITH_HALVES[column] ?? 0),
  ]);
  return Object.fromEntries(
    counts.filter(([, count]) => count > 0).map(([column, n]) => [column, { llvm: n, tdgen: n }]),
  );
}

const sweepOnce = once(sweep);

for (const processor of [...MAIN, ...(process.env.ALL_PROCESSORS ? [...OTHER_MODES, ...NEAR] : [])].map(
  (number) => `gfx${number}`,
)) {
  test.serial(`${processor}: vector instructions are read and printed as llvm-mc does`, async (t) => {
    const { coverage, differences, codes, texts } = await sweepOnce(processor);
    t.log(`${codes} pieces of code, ${texts} texts, ${differences.length} differences`);
    t.deepEqual(unexplained(ALL_WAIVERS, differences), []);
    t.deepEqual(coverage, published(processor));
  });
}

test.serial("each known difference occurs exactly as often as its waiver says", async (t) => {
  const sweeps = await Promise.all(MAIN.map((number) => sweepOnce(`gfx${number}`)));
  t.deepEqual(
    miscounted(
      WAIVERS,
      sweeps.flatMap(({ differences }) => differences),
    ),
    [],
  );
});

(process.env.ALL_PROCESSORS ? test.serial : test.serial.skip)(
  "each known difference has its count on gfx1251, and with halves on gfx1250",
  async (t) => {
    const sweeps = await Promise.all(OTHER_MODES.map((number) => sweepOnce(`gfx${number}`)));
    t.deepEqual(
      countsOf(
        ALL_WAIVERS,
        sweeps.flatMap(({ differences }) => differences),
      ),
      IN_OTHER_MODES,
    );
  },
);

test.serial("processors that share a table have the same vector opcodes in LLVM", async (t) => {
  const { processors } = JSON.parse(readFileSync("generated/amdgpu/manifest.json", "utf8"));
  const sharers = processors.filter(({ id, module, name }) => id !== module && id === name);
  // One of each table is enough from day to day.
  const checked = process.env.ALL_PROCESSORS ? sharers : new Map(sharers.map((each) => [each.module, each])).values();
  for (const { id } of checked) {
    const opcodes = await findOpcodes(id);
    const unlike = opcodes.filter(({ text, line }) => text !== line && !/^v_(nop|clrexcp|pipeflush)/.test(line));
    t.true(opcodes.length > 600);
    t.deepEqual(
      unlike.slice(0, SHOWN).map(({ text, line }) => `${id}: ${text} | ${line}`),
      [],
    );
  }
});
