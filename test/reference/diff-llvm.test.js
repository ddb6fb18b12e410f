// diff on LLVM's own description, unmodified. LLVM_SOURCE is the llvm/ folder of its sources.
import { join } from "node:path";
import test from "ava";
import { compareTables } from "tdgen";
import { tablesOf } from "../diff/support.js";

const source = process.env.LLVM_SOURCE;

(source ? test : test.skip)("LLVM's AMDGPU.td shows the changes from gfx1100 to gfx1200", (t) => {
  const folder = join(source, "lib/Target/AMDGPU");
  const tableOf = tablesOf(join(folder, "AMDGPU.td"), { includeDirs: [join(source, "include"), folder] });
  const { renamed, renumbered, added, details, hazards } = compareTables(tableOf("gfx1100"), tableOf("gfx1200"));
  t.like(
    renamed.find(({ before }) => before === "s_add_u32"),
    { after: "s_add_co_u32" },
  );
  t.like(
    renumbered.find(({ name }) => name === "s_buffer_load_b32"),
    { before: 8, after: 16 },
  );
  t.true(added.some(({ name }) => name === "s_load_b96"));
  t.true(details.some(({ subject, before, after }) => `${subject} ${before} ${after}` === "offset 52-32 55-32"));
  t.true(hazards.some(({ before, after }) => before.startsWith("v_dot2acc_f32_f16") && after.startsWith("v_add_f64")));
});
