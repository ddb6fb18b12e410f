// Compiles LLVM IR with examples/riscv, and runs it in the emulator.
import { join } from "node:path";
import { loadSelectors, loadSemantics } from "tdgen";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";
import { root } from "../../support/cli.js";

export const description = join(root, "examples/riscv/riscv.td");
export const selector = (await loadSelectors(description)).rv32im;
const semantics = loadSemantics(description);

export const compile = (text) => selector.compile(text, { verify: true });

/** What `@check` returns, and how many instructions that takes. */
export function runCheck(text) {
  const { codec } = selector.patterns;
  const emulator = new Emulator(codec, semantics);
  const { bytes } = codec.assemble(`call check\nj end\n${compile(text)}\n.section .last, "ax"\n.p2align 2\nend: nop`);
  const thread = loadFlatBinary(emulator, bytes);
  emulator.run(thread);
  return { result: Number(thread.get("x", 10)), instructions: emulator.instructions };
}
