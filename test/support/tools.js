// Runs the reference tools.
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Returns the standard output, and throws if the tool fails. */
export function tool(program, args, input) {
  return execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
}

/** Calls `work` with a new folder, and then removes it. A test has `scratch` for this. */
export function inTemporaryFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "tdgen-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** LLVM writes its diagnostics a few bytes at a time, which is much faster into a file than into a pipe. */
function runWithLog(program, args, input) {
  const path = join(tmpdir(), `tdgen-llvm-${randomUUID()}.log`);
  const log = openSync(path, "w");
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["pipe", "pipe", log] };
  const { stdout, error, signal } = spawnSync(program, args, options);
  closeSync(log);
  const stderr = readFileSync(path, "utf8");
  rmSync(path);
  if (error || signal) throw new Error(`${program} failed: ${error ?? stderr.slice(-2000)}`);
  return { stdout, stderr };
}

/** Puts many separate questions to llvm-mc at once. A marker after each keeps the answers in step with them. */
export function askLlvmMc(args, questions, marker, printedMarker) {
  const input = questions.map((question) => `${question}\n${marker}\n`).join("");
  const { stdout, stderr } = runWithLog("llvm-mc-22", args, input);
  const answers = stdout.split(printedMarker).slice(0, -1);
  if (answers.length !== questions.length)
    throw new Error(`${answers.length} answers to ${questions.length} questions`);
  /** `pattern` finds a line's number in the diagnostics. */
  const refusedBy = (pattern = /^<stdin>:(\d+):\d+: error/gm) =>
    new Set(Array.from(stderr.matchAll(pattern), ([, line]) => (line - 1) / 2));
  return { answers, refusedBy };
}
