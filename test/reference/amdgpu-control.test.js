// Random kernels whose work-items take different branches, against the same C on the host.
import test from "ava";
import { buildKernels, linkKernels, selectorOf, wrongKernels } from "../amdgpu/support/check-kernels.js";
import { range } from "../support/random.js";

const PROCESSORS = ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1030_wave64"];

for (const [at, id] of PROCESSORS.entries()) {
  test(`kernels with divergent loops give the host's values on ${id}`, async (t) => {
    const kernels = buildKernels(range(8, (seed) => 8 * at + seed));
    const assembly = (await selectorOf(id)).compile(kernels.ir, { verify: true });
    t.deepEqual(await wrongKernels(id, linkKernels(id, assembly), kernels), []);
  });
}
