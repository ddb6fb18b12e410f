// LLVM's tools on many separate packets at once.
import { askLlvmMc } from "../../support/tools.js";
import { toBytes, toCode } from "../../support/words.js";
import { oneLine } from "./packets.js";

/** The options that give LLVM all that our processor of this name has. */
export function llvmFeatures(processor, length = 128) {
  const version = Number(processor.slice(-2));
  const options = [...(version >= 67 ? ["+audio"] : []), ...(version >= 68 ? ["+hvx-qfloat", "+hvx-ieee-fp"] : [])];
  return [`+hvxv${version}`, `+hvx-length${length}b`, ...options].join();
}

export function llvmTarget(processor, length) {
  return [`--triple=hexagon`, `--mcpu=${processor}`, `--mattr=${llvmFeatures(processor, length)}`];
}

/** LLVM reads a backward branch only with a minus sign. */
export const asLlvmReads = (text) => text.replace(/(?<=[ (])0x[89a-f][\da-f]{7}/g, (offset) => offset | 0);

/** For each packet, its code, or undefined if it is refused. */
export function llvmAssemble(target, packets) {
  const { answers, refusedBy } = askLlvmMc([...target, "--show-encoding"], packets, ".word 7", "\t.word\t7\n");
  const refused = refusedBy();
  return answers.map((answer, index) => {
    const bytes = /encoding: \[(.*)\]/.exec(answer)?.[1];
    return bytes === undefined || refused.has(index) ? undefined : toCode(bytes.split(",").map(Number));
  });
}

/** For the code of each packet, its text on one line, or undefined if it is refused. */
export function llvmDisassemble(target, codes) {
  const group = (code) => `[${toBytes(code).join(" ")}]`;
  // After a packet that ends in an extender, LLVM prints a stray #.
  const marker = /\t\{\n\t\t#?r27:26 = shuffeb\(r13:12,r9:8\)\n\t\}\n/;
  const { answers } = askLlvmMc([...target, "--disassemble"], codes.map(group), group("c10cc85a"), marker);
  return answers.map((answer) => oneLine(answer) || undefined);
}
