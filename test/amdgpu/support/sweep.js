// What the sweeps against llvm-mc share. A difference has a `kind`, the `text` at issue, and what each side made of it.
import fc from "fast-check";
import { llvmAssemble, llvmDisassemble } from "./llvm.js";
import { ours } from "./ours.js";
import { generationOf } from "./processors.js";

export const mnemonicOf = (text) => text.split(" ", 1)[0];
export const isData = (line) => line.startsWith(".long");
export const canDisassemble = (processor) => generationOf(processor) >= 8;

export function randomWords(seed) {
  const stream = fc.sample(fc.noBias(fc.nat(2 ** 31 - 1)), { seed, numRuns: 100_003 });
  let next = 0;
  return () => stream[next++ % stream.length];
}

/** What tdgen did with a text, given its code and llvm-mc's. Where they agree, it cannot print that code. */
export function kindOf(code, llvm) {
  if (code === llvm) return "unprinted";
  return code === undefined ? "refused" : llvm === undefined ? "accepted" : "encoded";
}

/** Bytes print as llvm-mc prints them, wherever its text gives them back. Any other text must give them back. */
export async function compareCodes(processor, codes) {
  const lines = codes.map((await ours(processor)).disassemble);
  // llvm-mc cannot disassemble GFX6 or GFX7, but it prints what it assembles.
  const texts = canDisassemble(processor)
    ? llvmDisassemble(processor, codes)
    : llvmAssemble(
        processor,
        lines.map((line) => (isData(line) ? "" : line)),
      ).map((answer) => answer?.text);
  const distinct = [...new Set([...texts, ...lines].filter((text) => text !== undefined && !isData(text)))];
  const answers = new Map(llvmAssemble(processor, distinct).map((answer, index) => [distinct[index], answer]));
  return codes.flatMap((code, index) => {
    const [text, line] = [texts[index], lines[index]];
    const givesBack = (spelling) => code.startsWith(answers.get(spelling)?.code ?? "none");
    if (givesBack(text)) return line === text ? [] : { kind: "printed", processor, text, llvm: code, tdgen: line };
    if (isData(line) || givesBack(line)) return [];
    const llvm = answers.get(line)?.code;
    return { kind: kindOf(code, llvm), processor, text: line, llvm, tdgen: code };
  });
}
