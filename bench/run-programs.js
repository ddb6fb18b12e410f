// `tdgen run` beside QEMU, on real C. An argument names one architecture to time, if not both.
import { programBuilder } from "../test/emulator/support/programs.js";
import { compare, tdgen, time } from "./measure.js";
import { architectures } from "./support/architectures.js";

/** We take a second or so over each size. `filters` is vectorised. */
const WORK = {
  "RISC-V": { goal: 1, more: ["-march=rv32imc"], sizes: { images: 150, hashes: 3000, calls: 40 } },
  Hexagon: { goal: 3, more: [], sizes: { images: 60, hashes: 2500, calls: 39, filters: 10000 } },
};

for (const { name: architecture, flags, qemu, cwd } of architectures("run")) {
  const { goal, more, sizes } = WORK[architecture];
  const { sample } = programBuilder(cwd, [...flags, ...more]);
  for (const [name, size] of Object.entries(sizes)) {
    const path = sample(name, name === "filters" ? ["-O2", "-mhvx", "-mhvx-length=128b", "-fvectorize"] : undefined);
    // The first run after a build fills the cache of scripts.
    time([tdgen("run", path, "1")], { runs: 1, cwd });
    const command = [path, String(size)];
    compare(`run ${architecture}: ${name}`, tdgen("run", ...command), [...qemu, ...command], goal, { cwd, runs: 1 });
  }
}
