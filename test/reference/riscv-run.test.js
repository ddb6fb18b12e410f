import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { loadSemantics } from "tdgen";
import { Emulator } from "tdgen/runtime/emulator";
import { outputOf } from "../emulator/support/machine.js";
import { programBuilder } from "../emulator/support/programs.js";
import { checksumsIn, operationsSource } from "../emulator/support/riscv-operations.js";
import { root, scratch, tdgen } from "../support/cli.js";
import { codecs } from "../support/riscv.js";
import { tool } from "../support/tools.js";

const description = join(root, "examples/riscv/riscv.td");
const semantics = loadSemantics(description);
const builder = (t, cpu) => programBuilder(scratch(t), ["--target=riscv32", `-march=${cpu}`]);
const qemuOutput = (path, args = []) => execFileSync("qemu-riscv32", [path, ...args]);
const ourOutput = (cpu, path) => outputOf(new Emulator(codecs[cpu], semantics), readFileSync(path));

/** Csmith's seeds, of programs that end soon. */
const SEEDS = { rv32im: [2, 3, 4], rv32imc: [5, 6, 7] };

for (const [cpu, seeds] of Object.entries(SEEDS)) {
  test(`${cpu}: each instruction computes what it does in QEMU`, (t) => {
    const path = join(scratch(t), "a");
    writeFileSync(`${path}.o`, codecs[cpu].assembleObject(operationsSource(2, 30)));
    tool("ld.lld-22", [`${path}.o`, "-o", path]);
    t.deepEqual(checksumsIn(ourOutput(cpu, path)), checksumsIn(qemuOutput(path)));
  });

  test(`${cpu}: Csmith's programs print QEMU's checksums`, (t) => {
    const { csmith } = builder(t, cpu);
    for (const [index, seed] of seeds.entries()) {
      const path = csmith(seed, [`-O${index}`]);
      t.is(String(ourOutput(cpu, path)), String(qemuOutput(path)), `seed ${seed}`);
    }
  });
}

test("the command line runs real C as QEMU does", (t) => {
  const { sample } = builder(t, "rv32imc");
  for (const path of [sample("images"), sample("hashes")]) {
    const { status, stdout, stderr } = tdgen(["run", "--td", description, path, "3"]);
    t.deepEqual({ status, stdout, stderr }, { status: 0, stdout: String(qemuOutput(path, ["3"])), stderr: "" });
  }
});
