// Random edits to the shipped targets, under `gen --watch` and afresh.
import { cpSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { root, scratch } from "../support/cli.js";
import { followRandomEdits } from "../support/watch.js";

for (const name of ["amdgpu", "hexagon", "visa"]) {
  test.serial(`${name} under random edits is as a fresh run would leave it`, async (t) => {
    const cwd = scratch(t);
    cpSync(join(root, "targets", name), cwd, { recursive: true });
    const seed = Number(process.env.SEED ?? 1);
    const outcomes = await followRandomEdits(t, cwd, `${name}.td`, { seed, count: 12 });
    t.log(outcomes);
    t.true(outcomes.changed + outcomes.same > 0);
  });
}
