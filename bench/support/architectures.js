// The processors that compile and run C, and what the benchmarks of either need.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HEXAGON_FLAGS } from "../../test/emulator/support/programs.js";
import { root } from "../../test/support/cli.js";
import { tdgen, time, workFolder } from "../measure.js";

const ARCHITECTURES = [
  {
    name: "RISC-V",
    cpu: "rv32im",
    description: join(root, "examples/riscv/riscv.td"),
    flags: ["--target=riscv32", "-march=rv32im", "-mno-relax"],
    qemu: ["qemu-riscv32"],
  },
  {
    name: "Hexagon",
    cpu: "hexagonv66",
    flags: HEXAGON_FLAGS,
    qemu: ["qemu-hexagon", "-cpu", "v67"],
  },
];

/** Those that the arguments name, or all. Each has a folder in which `tdgen` knows it. */
export function* architectures(job) {
  for (const each of ARCHITECTURES) {
    if (process.argv.length > 2 && !process.argv.includes(each.name)) continue;
    const cwd = workFolder(`${job}-${each.name}`);
    if (each.description) {
      const targets = [{ input: each.description, output: "generated" }];
      writeFileSync(join(cwd, "tdgen.config.json"), JSON.stringify({ version: 1, targets }));
      time([tdgen("gen")], { runs: 1, cwd });
    }
    yield { ...each, cwd };
  }
}
