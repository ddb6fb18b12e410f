// LLVM's tools on many separate packets at once. A marker after each keeps the answers in step with the questions.
import { run } from "../../amdgpu/support/llvm.js";
import { toBytes, toCode } from "../../amdgpu/support/words.js";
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

function ask(target, option, questions, marker, printedMarker) {
  const input = questions.map((question) => `${question}\n${marker}\n`).join("");
  const { stdout, stderr } = run("llvm-mc-22", [...target, option], input);
  const answers = stdout.split(printedMarker).slice(0, -1);
  if (answers.length !== questions.length)
    throw new Error(`${answers.length} answers to ${questions.length} questions`);
  return { answers, stderr };
}

/** For each packet, its code, or undefined if it is refused. */
export function llvmAssemble(target, packets) {
  const { answers, stderr } = ask(target, "--show-encoding", packets, ".word 7", "\t.word\t7\n");
  const refused = new Set(Array.from(stderr.matchAll(/^<stdin>:(\d+):\d+: error/gm), ([, line]) => (line - 1) / 2));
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
  const { answers } = ask(target, "--disassemble", codes.map(group), group("c10cc85a"), marker);
  return answers.map((answer) => oneLine(answer) || undefined);
}
