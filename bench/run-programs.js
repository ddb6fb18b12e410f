// `tdgen run` beside QEMU, on real C. An argument names one architecture to time, if not both.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HEXAGON_FLAGS, programBuilder } from "../test/emulator/support/programs.js";
import { root } from "../test/support/cli.js";
import { compare, tdgen, time, workFolder } from "./measure.js";

/** We take a second or so over each size. `filters` is vectorised. */
const ARCHITECTURES = {
  "RISC-V": {
    description: "examples/riscv/riscv.td",
    flags: ["--target=riscv32", "-march=rv32imc", "-mno-relax"],
    peer: ["qemu-riscv32"],
    goal: 1,
    sizes: { images: 150, hashes: 3000, calls: 40 },
  },
  Hexagon: {
    flags: HEXAGON_FLAGS,
    peer: ["qemu-hexagon", "-cpu", "v67"],
    goal: 3,
    sizes: { images: 60, hashes: 2500, calls: 39, filters: 10000 },
  },
};

for (const [architecture, { description, flags, peer, goal, sizes }] of Object.entries(ARCHITECTURES)) {
  if (process.argv.length > 2 && !process.argv.includes(architecture)) continue;
  const cwd = workFolder(`run-${architecture}`);
  if (description) {
    const targets = [{ input: join(root, description), output: "generated" }];
    writeFileSync(join(cwd, "tdgen.config.json"), JSON.stringify({ version: 1, targets }));
    time([tdgen("gen")], { runs: 1, cwd });
  }
  const { sample } = programBuilder(cwd, flags);
  for (const [name, size] of Object.entries(sizes)) {
    const path = sample(name, name === "filters" ? ["-O2", "-mhvx", "-mhvx-length=128b", "-fvectorize"] : undefined);
    // The first run after a build fills the cache of scripts.
    time([tdgen("run", path, "1")], { runs: 1, cwd });
    const command = [path, String(size)];
    compare(`run ${architecture}: ${name}`, tdgen("run", ...command), [...peer, ...command], goal, { cwd, runs: 1 });
  }
}
