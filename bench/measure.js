// Whole-process timing. The commands of one comparison take turns, so that the machine's drift hits them alike.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { main } from "../test/support/cli.js";

// This variable alone adds 50 ms to every start of Node.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
const RUNS = Number(process.env.BENCH_RUNS ?? 5);
/** A fresh sample for each run, unless SEED repeats one. */
export const SEED = Number(process.env.SEED ?? Date.now() % 1e6);

export const tdgen = (...args) => [process.execPath, main, ...args];

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, each) => sum + Math.log(each), 0) / values.length);

export async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** A folder for a benchmark's inputs and outputs. */
export function workFolder(name) {
  const folder = join(tmpdir(), "tdgen-bench", name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The median seconds of each command, given as an array of words. Standard output is discarded. */
export function time(commands, { runs = RUNS, cwd } = {}) {
  const samples = commands.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, [program, ...args]] of commands.entries()) {
      const start = performance.now();
      const { status, stderr, error } = spawnSync(program, args, {
        cwd,
        env,
        stdio: ["ignore", "ignore", "pipe"],
        maxBuffer: 2 ** 30,
      });
      samples[index].push((performance.now() - start) / 1000);
      if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
    }
  }
  return samples.map(median);
}

/** Prints a result, and fails the run if it misses its goal. */
export function report(name, figures, goal, isMet) {
  console.log(`${name.padEnd(52)} ${figures}${goal === undefined ? "" : `  (goal ${goal}${isMet ? "" : ": MISSED"})`}`);
  if (goal !== undefined && !isMet) process.exitCode = 1;
}

/** Times our command beside a peer's, and reports how many times as fast it is. */
export function compare(name, ours, peer, goal, options) {
  const [mine, theirs] = time([ours, peer], options);
  const figures = `${mine.toFixed(3)} s, ${peer[0]} ${theirs.toFixed(3)} s: ${(theirs / mine).toFixed(2)}x`;
  report(name, figures, goal && `${goal}x`, theirs / mine >= goal);
}

/** How much longer than bare Node it takes to assemble a file of one instruction. */
export function reportStart(cpu, file) {
  const [asm, bare] = time([tdgen("asm", "--mcpu", cpu, file), [process.execPath, "-e", ""]], { runs: 21 });
  const extra = 1000 * (asm - bare);
  report("asm, one instruction", `${extra.toFixed(0)} ms more than bare node`, "60 ms", extra <= 60);
}
