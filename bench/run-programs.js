// `tdgen run` beside QEMU, on real C.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { programBuilder } from "../test/emulator/support/programs.js";
import { root } from "../test/support/cli.js";
import { compare, tdgen, time, workFolder } from "./measure.js";

/** QEMU takes about three seconds over each. */
const SIZES = { images: 240, hashes: 8000, calls: 40 };
const cwd = workFolder("run-riscv");
const targets = [{ input: join(root, "examples/riscv/riscv.td"), output: "generated" }];
writeFileSync(join(cwd, "tdgen.config.json"), JSON.stringify({ version: 1, targets }));
time([tdgen("gen")], { runs: 1, cwd });
const { sample } = programBuilder(cwd, ["--target=riscv32", "-march=rv32imc", "-mno-relax"]);

for (const [name, size] of Object.entries(SIZES)) {
  const command = [sample(name), String(size)];
  compare(`run RISC-V: ${name}`, tdgen("run", ...command), ["qemu-riscv32", ...command], 1, { cwd });
}
