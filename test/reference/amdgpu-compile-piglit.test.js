// Compiles a seeded sample of piglit's OpenCL tests with our selector, and runs them against the values that they state.
import { statSync } from "node:fs";
import test from "ava";
import { selectorOf } from "../amdgpu/support/check-kernels.js";
import { piglitFiles, runPiglitFile } from "../support/piglit.js";
import { xorshift } from "../support/random.js";

// The largest take clang many seconds.
const files = piglitFiles().filter((path) => statSync(path).size < 20_000);
const { pick } = xorshift(19);

for (const cpu of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  const sample = Array.from({ length: 8 }, () => pick(files));
  test.serial(`piglit's kernels compile and give their values on ${cpu}`, async (t) => {
    const selector = await selectorOf(cpu);
    const codec = (await import(`tdgen/amdgpu/${cpu}`)).default;
    const compile = (ir) => codec.assembleObject(selector.compile(ir, { verify: true }));
    for (const path of sample) {
      const results = await runPiglitFile(path, cpu, compile);
      t.not(results.length, 0);
      t.deepEqual(
        results.filter(({ failure }) => failure),
        [],
        path,
      );
    }
  });
}
