// llvm-mc on many separate instructions at once. A marker after each keeps its answers in step with the questions.
import { spawnSync } from "node:child_process";
import { toBytes, toCode } from "./words.js";

export function run(tool, args, input) {
  const result = spawnSync(tool, args, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (result.error || result.signal) throw new Error(`${tool} failed: ${result.error ?? result.stderr.slice(-2000)}`);
  return result;
}

function ask(processor, option, questions, marker, printedMarker) {
  const input = questions.map((question) => `${question}\n${marker}\n`).join("");
  const { stdout, stderr } = run("llvm-mc-22", ["-triple=amdgcn", `-mcpu=${processor}`, option], input);
  const answers = stdout.split(printedMarker).slice(0, -1);
  if (answers.length !== questions.length)
    throw new Error(`${answers.length} answers to ${questions.length} questions`);
  return { answers, stderr };
}

function indicesOf(stderr, pattern) {
  return new Set(Array.from(stderr.matchAll(pattern), ([, line]) => (line - 1) / 2));
}

/** For each line, its `code` and the `text` that llvm-mc echoes, or undefined if it is refused or names a symbol. */
export function llvmAssemble(processor, lines) {
  const { answers, stderr } = ask(processor, "-show-encoding", lines, ".long 7", "\t.long\t7\n");
  const refused = indicesOf(stderr, /^<stdin>:(\d+):\d+: error/gm);
  return answers.map((answer, index) => {
    const match = /\t(.*?) *; encoding: \[(.*)\]/.exec(answer);
    if (match === null || refused.has(index) || answer.includes("fixup")) return undefined;
    return { text: match[1], code: toCode(match[2].split(",").map(Number)) };
  });
}

/** For each piece of code, the text of its first instruction, or undefined if it has none. */
export function llvmDisassemble(processor, codes) {
  const group = (code) => `[${toBytes(code).join(" ")}]`;
  const { answers, stderr } = ask(processor, "-disassemble", codes.map(group), group("bf80dead"), "\ts_nop 0xdead\n");
  const refused = indicesOf(stderr, /^<stdin>:(\d+):2: /gm);
  return answers.map((answer, index) => (refused.has(index) ? undefined : /^\t([a-z].*?) *$/m.exec(answer)?.[1]));
}
