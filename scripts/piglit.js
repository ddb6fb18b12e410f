// Runs all of piglit's OpenCL tests that need no images, on the processors that the arguments name, and lists the failures.
import { basename } from "node:path";
import { piglitFiles, runPiglitFile } from "../test/support/piglit.js";

const cpus = process.argv.slice(2);
if (cpus.length === 0) throw new Error("name some processors, as in: node scripts/piglit.js gfx900 gfx1100");
const totals = new Map(cpus.map((cpu) => [cpu, { passed: 0, all: 0 }]));
for (const path of piglitFiles()) {
  for (const [cpu, total] of totals) {
    for (const { name, failure } of await runPiglitFile(path, cpu)) {
      total.all++;
      if (failure) console.log(`${cpu}: ${basename(path)}: ${name}: ${failure.split("\n")[0]}`);
      else total.passed++;
    }
  }
}
for (const [cpu, { passed, all }] of totals) console.log(`${cpu}: ${passed} of ${all} pass`);
