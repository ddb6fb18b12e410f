// Codecs from LLVM's own descriptions, for all their processors, beside llvm-tblgen's encoder and decoder back ends.

import { join } from "node:path";
import { description, MISSING, pathOfTool } from "../test/llvm-descriptions/support/llvm.js";
import { report, tdgen, time, workFolder } from "./measure.js";
import { FORGET_TREES } from "./support/trees.js";

const GOALS = { AMDGPU: 4, RISCV: undefined, AArch64: 1.5, Hexagon: undefined };

if (MISSING) console.log(`Skipped: ${MISSING}.`);
for (const [target, goal] of MISSING ? [] : Object.entries(GOALS)) {
  const { file, flags } = description(target);
  const output = join(workFolder("llvm-descriptions"), target);
  const backEnd = (name) => [pathOfTool("llvm-tblgen"), name, ...flags, file, "-o", `${output}${name}.inc`];
  // tdgen leaves unchanged files alone, so each run starts with none. A first run also has no saved trees.
  const gen = [["rm", "-rf", output], tdgen("gen", file, ...flags, "-o", output)];
  const commands = [FORGET_TREES, ...gen, ...gen, backEnd("-gen-emitter"), backEnd("-gen-disassembler")];
  const [, , first, , ours, emitter, decoder] = time(commands, { runs: Number(process.env.BENCH_RUNS ?? 3) });
  const ratio = (emitter + decoder) / ours;
  const ratios = `${ratio.toFixed(2)}x, a first run ${((emitter + decoder) / first).toFixed(2)}x`;
  const figures = `${ours.toFixed(2)} s, llvm-tblgen ${emitter.toFixed(2)} + ${decoder.toFixed(2)} s: ${ratios}`;
  report(`gen ${target}.td`, figures, goal && `${goal}x`, ratio >= goal);
}
