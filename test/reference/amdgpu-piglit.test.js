// Runs a seeded sample of piglit's OpenCL tests. PIGLIT names the folder that Debian's package is unpacked in.
import { statSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { piglitFiles, runPiglitFile } from "../support/piglit.js";
import { xorshift } from "../support/random.js";

const root = join(process.env.PIGLIT ?? "/", "usr/lib/x86_64-linux-gnu/piglit");
// The largest take many seconds to compile.
const files = piglitFiles(root).filter((path) => path.includes("/execute/") && statSync(path).size < 20_000);
const { pick } = xorshift(18);

for (const cpu of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  const sample = Array.from({ length: 4 }, () => pick(files));
  test.serial(`piglit's tests pass on ${cpu}`, async (t) => {
    for (const path of sample) {
      const results = await runPiglitFile(path, cpu);
      t.not(results.length, 0);
      t.deepEqual(
        results.filter(({ failure }) => failure),
        [],
        path,
      );
    }
  });
}
