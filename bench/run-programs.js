// `tdgen run` beside QEMU, on real C.
import { join } from "node:path";
import { programBuilder } from "../test/emulator/support/programs.js";
import { root } from "../test/support/cli.js";
import { compare, tdgen, workFolder } from "./measure.js";

const ROUNDS = { images: 80, hashes: 3000 };
const description = join(root, "examples/riscv/riscv.td");
const { sample } = programBuilder(workFolder("run-riscv"), ["--target=riscv32", "-march=rv32imc"]);

for (const [name, rounds] of Object.entries(ROUNDS)) {
  const command = [sample(name), String(rounds)];
  compare(`run RISC-V: ${name}`, tdgen("run", "--td", description, ...command), ["qemu-riscv32", ...command], 1);
}
