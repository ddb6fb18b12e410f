// Kernels whose work-items take different branches: growth with the number of blocks, and length beside llc.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { irOf, llc, selectorOf } from "../test/amdgpu/support/check-kernels.js";
import { BLOCKS_PER_STAGE, longKernel } from "../test/amdgpu/support/long-kernel.js";
import { randomKernels } from "../test/amdgpu/support/random-kernels.js";
import { range } from "../test/support/random.js";
import { geometricMean, report, SEED, tdgen, workFolder } from "./measure.js";

const folder = workFolder("divergence");

const [small, large] = [2000, 20_000].map((blocks) => {
  const path = join(folder, `${blocks}.ll`);
  writeFileSync(path, longKernel(blocks / BLOCKS_PER_STAGE));
  const command = tdgen("isel", "--mcpu", "gfx1100", path, "-o", join(folder, "kernel.s"));
  const { status, stderr } = spawnSync("/usr/bin/time", ["-f", "%e %M", ...command], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const [seconds, kilobytes] = stderr.split(" ").map(Number);
  return { seconds, megabytes: kilobytes >> 10 };
});
report(
  "isel, one kernel of 2,000 and 20,000 blocks",
  [small, large].map(({ seconds, megabytes }) => `${seconds} s in ${megabytes} MB`).join(", "),
  "linear",
  large.seconds < 12 * small.seconds && large.megabytes < 12 * small.megabytes,
);

/** Without the hints that llc adds for the scheduler. */
function lengths(assembly) {
  const bodies = assembly.split(/^k\d+:/m).slice(1);
  return bodies.map(
    (body) => body.split(/^\t\.(?:size|section)/m)[0].match(/^\t(?!s_delay_alu|s_clause)[a-z]/gm).length,
  );
}

const ir = irOf(randomKernels(range(100, (at) => SEED + at)));
for (const id of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  const [ours, theirs] = [(await selectorOf(id)).compile(ir), llc(id, ir)].map(lengths);
  const ratio = geometricMean(ours.map((length, at) => length / theirs[at]));
  report(
    `100 divergent kernels from seed ${SEED}, ${id}`,
    `${ratio.toFixed(3)} of llc's length`,
    "1.15",
    ratio <= 1.15,
  );
}
