// Random kernels whose work-items take different branches, against the same C on the host and LLVM's rules for waits.
import { readFileSync } from "node:fs";
import test from "ava";
import {
  buildKernels,
  irOf,
  linkKernels,
  llc,
  selectorOf,
  wordsOf,
  wrongKernels,
} from "../amdgpu/support/check-kernels.js";
import { missingWaits } from "../amdgpu/support/llvm-timing.js";
import { longKernel } from "../amdgpu/support/long-kernel.js";
import { randomKernels } from "../amdgpu/support/random-kernels.js";
import { range } from "../support/random.js";

const PROCESSORS = ["gfx900", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1200", "gfx1030_wave64"];

for (const [at, id] of PROCESSORS.entries()) {
  for (const [what, count, features] of [
    ["divergent loops", 6, { tangles: true, deadEnds: true }],
    ["private arrays and calls", 2, { arrays: true, calls: true }],
  ]) {
    test(`kernels with ${what} give the host's values on ${id}`, async (t) => {
      const seeds = range(count, (seed) => count * at + seed);
      const kernels = buildKernels(seeds, features);
      const assembly = (await selectorOf(id)).compile(kernels.ir, { verify: true });
      t.deepEqual(await wrongKernels(id, linkKernels(id, assembly), kernels), []);
      t.deepEqual(missingWaits(id, assembly), []);
    });
  }
}

for (const [id, seed] of [
  ["gfx900", 1],
  ["gfx1200", 3],
]) {
  test(`a kernel that spills gives the host's values on ${id}`, async (t) => {
    const kernels = buildKernels([seed], { pressure: true });
    const assembly = (await selectorOf(id)).compile(kernels.ir, { verify: true });
    t.regex(assembly, /v_writelane|(buffer|scratch)_store/);
    t.deepEqual(await wrongKernels(id, linkKernels(id, assembly), kernels), []);
  });
}

const hazards = readFileSync(new URL("../amdgpu/compiled/hazards.ll", import.meta.url), "utf8");
for (const id of [...PROCESSORS, "gfx90a", "gfx950", "gfx1150"]) {
  test(`LLVM adds no wait to code that is full of hazards on ${id}`, async (t) => {
    t.deepEqual(missingWaits(id, (await selectorOf(id)).compile(hazards)), []);
  });
}

for (const [id, guard] of [
  ["gfx900", "s_waitcnt"],
  ["gfx942", "s_nop"],
  ["gfx1200", "s_wait_alu"],
]) {
  test(`LLVM notices when ${id} loses its ${guard}`, async (t) => {
    const assembly = (await selectorOf(id)).compile(irOf(randomKernels([2])));
    t.deepEqual(missingWaits(id, assembly), []);
    t.notDeepEqual(missingWaits(id, assembly.replaceAll(new RegExp(`\\t${guard} .*\\n`, "g"), "")), []);
  });
}

test("a loop that is longer than the reach that is given for a branch gives llc's values", async (t) => {
  const ir = longKernel(120);
  const assembly = (await selectorOf("gfx1100")).compile(ir);
  t.regex(assembly, /_hop\d+:/);
  const [ours, theirs] = [assembly, llc("gfx1100", ir)].map((each) => linkKernels("gfx1100", each));
  t.deepEqual(await wordsOf("gfx1100", ours, "k0"), await wordsOf("gfx1100", theirs, "k0"));
});
