// Real compiled code. ALL_PROCESSORS=1 checks every processor that llvm-objdump reads, at 30 s each the first time.
import test from "ava";
import { libclcObject, objdump } from "../amdgpu/support/libclc.js";
import { ours } from "../amdgpu/support/ours.js";
import { generationOf, PROCESSORS } from "../amdgpu/support/processors.js";
import { toBytes } from "../amdgpu/support/words.js";

const processors = process.env.ALL_PROCESSORS
  ? PROCESSORS.filter((processor) => generationOf(processor) >= 8)
  : ["gfx900", "gfx1200"];

for (const processor of processors) {
  test.serial(
    `${processor}: libclc's scalar instructions print as llvm-objdump prints them, and come back`,
    async (t) => {
      const { codec } = await ours(processor);
      const scalar = objdump(libclcObject(processor)).filter(({ text }) => text.startsWith("s_"));
      const bytes = toBytes(scalar.map(({ code }) => code).join(""));
      const text = codec.disassemble(bytes);
      const lines = text.trimEnd().split("\n");
      const differences = scalar.flatMap(({ text }, index) =>
        lines[index] === text ? [] : [`${text} | ${lines[index]}`],
      );
      t.log(`${scalar.length} instructions`);
      t.true(scalar.length > 50_000);
      t.deepEqual([...new Set(differences)].slice(0, 20), []);
      t.true(bytes.equals(codec.assemble(text).bytes));
    },
  );
}
