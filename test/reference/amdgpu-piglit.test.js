// Runs seeded samples of piglit's OpenCL tests against the values that they state, as llc compiles them and as we do.
// PIGLIT names the folder that Debian's package is unpacked in.
import { statSync } from "node:fs";
import test from "ava";
import { selectorOf } from "../amdgpu/support/check-kernels.js";
import { codecOf } from "../amdgpu/support/ours.js";
import { piglitFiles, runPiglitFile } from "../support/piglit.js";
import { range, xorshift } from "../support/random.js";

// The largest take clang many seconds.
const all = piglitFiles().filter((path) => statSync(path).size < 20_000);

async function compileWithOurs(ir, cpu) {
  return (await codecOf(cpu)).assembleObject((await selectorOf(cpu)).compile(ir, { verify: true }));
}

for (const { compiler, compile, files, seed, count } of [
  { compiler: "llc", files: all.filter((path) => path.includes("/execute/")), seed: 18, count: 4 },
  { compiler: "tdgen", compile: compileWithOurs, files: all, seed: 19, count: 8 },
]) {
  const { pick } = xorshift(seed);
  for (const cpu of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
    const sample = range(count, () => pick(files));
    test.serial(`piglit's tests pass on ${cpu}, compiled by ${compiler}`, async (t) => {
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
}
