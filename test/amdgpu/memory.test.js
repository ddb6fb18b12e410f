// Expected words and texts are llvm-mc 22's.
import { readFileSync } from "node:fs";
import test from "ava";
import { explain } from "tdgen/runtime";
import { testBothWays, testRefusals, testSpellings } from "./support/case-tests.js";
import { casesIn } from "./support/cases.js";
import { ours } from "./support/ours.js";

testBothWays(casesIn("memory-cases.txt"));

testSpellings([
  ["gfx90a", "ds_read2_b32 v[0:1], v2 offset0:1, offset1:2", "d86e0201 00000002"],
  ["gfx900", "ds_gws_init v0, offset:4, gds", "d9330004 00000000"],
  ["gfx900", "exp mrt0, v1, v1, v2, v2, done, compr", "c4000c0f 00000201"],
  ["gfx1200_wave64", "global_load_tr_b128 v[6:7], v2, s[4:5]", "ee15c004 00000006 00000002"],
  ["gfx1200_wave64", "global_load_tr_b64 v6, v2, s[4:5]", "ee160004 00000006 00000002"],
  ["gfx1200", "global_load_tr_b128 v[6:9], v2, s[4:5]", "ee15c004 00000006 00000002"],
]);

testRefusals([
  ["gfx1200_wave64", "global_load_tr_b128 v[6:9], v2, s[4:5]", /^'v\[6:9\]' is 4 registers, and this operand takes 2$/],
  [
    "gfx900",
    "image_load v[0:1], v4, s[8:15] dmask:7",
    /needs 3 vector registers as vdata, to suit its dmask, d16 and tfe/,
  ],
  [
    "gfx1030",
    "image_load v0, v4, s[8:15] dmask:1 dim:2D",
    /needs 2 vector registers as vaddr0, to suit its dim and a16/,
  ],
  ["gfx900", "buffer_load_dword v1, v2, s[4:7], 0", /needs 'off' as vaddr, to suit its offen and idxen/],
  ["gfx900", "buffer_load_dword v1, off, s[4:7], 0 offset:4096", /takes 0 to 4095/],
  ["gfx900", "global_load_dwordx2 v[0:1], v2, off", /needs 2 vector registers as vaddr/],
  ["gfx900", "global_atomic_add v0, v[2:3], v4, off", /an atomic with a result needs glc/],
  ["gfx90a", "ds_add_rtn_u32 v0, v1, a2", /needs one vector register as data0, to suit its other operands/],
]);

test("gfx90a's write-back has the bits that llc gives it", async (t) => {
  const { assemble, disassemble } = await ours("gfx90a");
  t.is(assemble("buffer_wbl2").code, "e0a0c000 00000000");
  t.is(disassemble("e0a00000 00000000"), "buffer_wbl2 noglc noscc");
});

test("explain spells an operand as the other fields have it", async (t) => {
  const { codec } = await ours("gfx90a");
  const [{ fields }] = explain(codec, "global_load_dwordx2 a[2:3], v[4:5], off");
  const meanings = Object.fromEntries(fields.map(({ name, meaning }) => [name, meaning]));
  t.like(meanings, { vdst: "a[2:3]", vaddr: "v[4:5]" });
});

test("the manual's coverage table is the description's", async (t) => {
  const cells = (line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
  const [table] = /^\| Processor +\| DS .*(?:\n\|.*)+/m.exec(readFileSync("docs/amdgpu.md", "utf8"));
  const [[, ...formats], , ...lines] = table.split("\n").map(cells);
  for (const [processor, ...counts] of lines) {
    const { rows } = (await ours(processor.split(",")[0])).codec.instructionSet;
    const count = (format) => new Set(rows.filter((row) => row[2].layout.format === format).map(([name]) => name)).size;
    t.deepEqual(counts.map(Number), formats.map(count), processor);
  }
});
