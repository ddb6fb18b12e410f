// The facts here are LLVM's. test/reference/diff.test.js checks the examples against llvm-mc itself.
import test from "ava";
import { compareTables, diffTables, formatDiff, formatTable, hasChanges, parseTable, Source } from "tdgen";
import { codecOf } from "../amdgpu/support/ours.js";
import { sideOf, tablesOf } from "./support.js";

const tableOf = tablesOf("targets/amdgpu/amdgpu.td");
const names = ["gfx700", "gfx801", "gfx900", "gfx1030", "gfx1100", "gfx1200"];
const tables = Object.fromEntries(names.map((name) => [name, tableOf(name)]));
const report = (before, after, only) => formatDiff(diffTables([tables[before], tables[after]], { only }));

for (const [before, after, ...facts] of [
  ["gfx700", "gfx801", "SMRD → SMEM, 32 bits → 64 bits", "offset u8 → u20", "sdata 21-15 → 12-6"],
  ["gfx801", "gfx900", "ttmp0 112 → 108", "offset u20 → s21"],
  ["gfx1030", "gfx1100", "s_load_dword → s_load_b32", "glc 16 → 14, dlc 14 → 13", "m0 124 → 125, null 125 → 124"],
  ["gfx1100", "gfx1200", "offset s21 → s24", "offset u20 → u23", "opcode 25-18 → 18-13"],
]) {
  test(`${before} to ${after} is told once and briefly`, (t) => {
    const text = report(before, after, ["SMEM", "SMRD"]);
    for (const fact of facts) t.is(text.split(fact).length, 2, `${fact} in\n${text}`);
    t.true(report(before, after, ["s_*"]).split("\n").length < 150);
  });

  test(`each example from ${before} to ${after} is what the two assemblers make of its text`, async (t) => {
    const { hazards } = compareTables(tables[before], tables[after]);
    t.true(hazards.length > 0);
    for (const [side, name] of Object.entries({ before, after })) {
      const codec = await codecOf(name);
      for (const { text, bytes } of hazards.map((hazard) => sideOf(hazard, side))) {
        t.is(codec.decode(bytes)?.mnemonic, text.split(" ")[0], text);
        t.deepEqual([...codec.assemble(text).bytes], [...bytes], text);
      }
    }
  });
}

test("a renamed instruction is neither added nor removed", (t) => {
  const { added, removed } = compareTables(tables.gfx1030, tables.gfx1100, { only: ["s_load*"] });
  t.deepEqual([added, removed], [[], []]);
});

test("a saved table equals its processor", (t) => {
  for (const table of [tables.gfx700, tableOf("gfx1250")]) {
    const saved = parseTable(new Source("saved.json", formatTable(table)));
    t.deepEqual(saved, table);
    t.false(hasChanges(compareTables(saved, table)));
  }
});

test("the matrix follows an instruction through a new format and a new name", (t) => {
  const { matrix } = diffTables(Object.values(tables), { only: ["s_load_dwordx2"] });
  const cells = [..."oooonn"].map((age) => ({ name: age === "o" ? "s_load_dwordx2" : "s_load_b64", opcode: 1 }));
  t.deepEqual(matrix, [{ name: "s_load_b64", format: "SMEM", cells }]);
});

test("a new spelling is a rename, and no hazard", (t) => {
  const flat = compareTables(tableOf("gfx90a"), tableOf("gfx942"), { only: ["FLAT"] });
  t.deepEqual(flat.hazards, []);
  t.deepEqual(
    flat.renamed.map(({ before, after }) => `${before} ${after}`),
    ["glc sc0", "slc nt", "scc sc1"],
  );
  const dual = compareTables(tables.gfx1100, tables.gfx1200, { only: ["VOPD"] });
  t.deepEqual([dual.hazards, dual.added, dual.removed], [[], [], []]);
  t.deepEqual(
    dual.renamed.map(({ after }) => after),
    ["v_dual_max_num_f32", "v_dual_min_num_f32"],
  );
});

test("an instruction that gains a suffix is renumbered, and one that is still read loses no form", (t) => {
  const only = ["v_add_f64", "v_alignbit_b32"];
  const { added, removed, renamed, renumbered } = compareTables(tables.gfx1100, tables.gfx1200, { only });
  t.deepEqual([removed, renamed], [[], []]);
  t.deepEqual(added, [{ name: "v_add_f64", format: "VOP2", opcode: 2, form: "_e32" }]);
  t.deepEqual(renumbered, [{ name: "v_add_f64", format: "VOP3", before: 0x327, after: 0x102 }]);
});
