// llvm-mc on many separate instructions at once. A marker after each keeps its answers in step with the questions.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toBytes, toCode } from "./words.js";

/** LLVM writes its diagnostics a few bytes at a time, which is much faster into a file than into a pipe. */
export function run(tool, args, input) {
  const path = join(tmpdir(), `tdgen-llvm-${randomUUID()}.log`);
  const log = openSync(path, "w");
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["pipe", "pipe", log] };
  const { stdout, error, signal } = spawnSync(tool, args, options);
  closeSync(log);
  const stderr = readFileSync(path, "utf8");
  rmSync(path);
  if (error || signal) throw new Error(`${tool} failed: ${error ?? stderr.slice(-2000)}`);
  return { stdout, stderr };
}

function ask(processor, option, questions, marker, printedMarker) {
  const [name, wave64] = processor.split("_");
  const cpu = [`-mcpu=${name}`, ...(wave64 ? ["-mattr=+wavefrontsize64"] : [])];
  const input = questions.map((question) => `${question}\n${marker}\n`).join("");
  const { stdout, stderr } = run("llvm-mc-22", ["-triple=amdgcn", ...cpu, option], input);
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
    if (match === null || refused.has(index) || /; +fixup /.test(answer)) return undefined;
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
