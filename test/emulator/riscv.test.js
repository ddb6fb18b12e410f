// The checksums are those of qemu-riscv32, on llvm-mc's code for the same text.
import { createHash } from "node:crypto";
import { join } from "node:path";
import test from "ava";
import { root } from "../support/cli.js";
import { machineOf } from "./support/machine.js";
import { operationsSource } from "./support/riscv-operations.js";

const description = join(root, "examples/riscv/riscv.td");
const machines = { rv32im: await machineOf(description, "rv32im"), rv32imc: await machineOf(description, "rv32imc") };
const CHECKSUMS = { rv32im: "37267a2daeccb1d42dbd01e475cd5141", rv32imc: "d8e29f13c30e4c507fa9780ca2fe96f9" };

for (const [cpu, checksum] of Object.entries(CHECKSUMS)) {
  test(`${cpu}: each instruction computes what it does in QEMU`, (t) => {
    const { emulator, thread } = machines[cpu](operationsSource(1, 4));
    const memory = emulator.memory();
    const output = createHash("md5");
    const systemCall = (name, [, address, size]) => {
      if (name === "write")
        output.update(memory.contents(memory.areas[0]).subarray(Number(address), Number(address + size)));
      else emulator.stop(name);
      return 0n;
    };
    emulator.host = { systemCall };
    t.is(emulator.run(thread), "exit");
    t.is(output.digest("hex"), checksum);
  });
}

const nestedLoops = (turns) => `li a0, 3
  1: li a1, ${turns}
  2: add a2, a2, a1; addi a1, a1, -1; bnez a1, 2b
  addi a0, a0, -1; bnez a0, 1b`;

for (const turns of [5_000_000, 20_000_000]) {
  test(`loops keep their registers and their count when they are left for fuel, with ${turns} turns`, (t) => {
    const { emulator, thread } = machines.rv32imc(nestedLoops(turns));
    t.is(emulator.run(thread), "halt");
    t.is(thread.get("x", 12), BigInt.asUintN(32, (3n * BigInt(turns) * BigInt(turns + 1)) / 2n));
    t.is(emulator.instructions, 1 + 3 * (2 + 3 * turns + 2));
  });
}

test("the limit on steps is exact within a nested loop", (t) => {
  const { emulator, thread } = machines.rv32imc(nestedLoops(20_000_000), { maxSteps: 3 + 3 * 15_000_000 });
  t.throws(() => emulator.run(thread), { message: /^error: stopped after 45000003 instructions/ });
  t.is(thread.get("x", 11), 5_000_000n);
});

for (const [text, message] of [
  ["ebreak", "a breakpoint\n  note: at 0x0: ebreak"],
  ["unimp", "an illegal instruction\n  note: at 0x0: unimp"],
  ["mret", "MRET has no semantics\n  note: at 0x0: mret"],
  ["li a7, 999; ecall", "the description has no system call 999\n  note: at 0x4: ecall"],
]) {
  test(`'${text}' is a fault`, (t) => {
    const { emulator, thread } = machines.rv32im(text);
    t.throws(() => emulator.run(thread), { message: `error: ${message}` });
  });
}
