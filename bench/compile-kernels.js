// Compiling OpenCL kernels for AMDGPU, beside llc: speed, the length of the code, and its registers.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import selectors from "tdgen/amdgpu/isel";
import { openClToIr } from "../test/support/opencl.js";
import { piglitFiles, readPiglitFile } from "../test/support/piglit.js";
import { xorshift } from "../test/support/random.js";
import { tool } from "../test/support/tools.js";
import { compare, geometricMean, report, SEED, tdgen, workFolder } from "./measure.js";

const LINES = 100_000;
const source = readFileSync(new URL("support/kernels.cl", import.meta.url), "utf8");

const linesOf = (text) => text.split("\n").length;
const copies = (count) =>
  openClToIr(Array.from({ length: count }, (_, at) => source.replace(/kernel void \w+/g, `$&${at}`)).join("\n"));
const module = copies(Math.ceil(LINES / (linesOf(copies(2)) - linesOf(copies(1)))));
const path = join(workFolder("compile-kernels"), "kernels.ll");
writeFileSync(path, module);
for (const cpu of ["gfx900", "gfx1100"])
  compare(
    `isel ${cpu}, kernels in ${linesOf(module)} lines`,
    tdgen("isel", "--mcpu", cpu, path),
    ["llc-22", "-O2", `-mcpu=${cpu}`, path, "-o", "-"],
    3,
  );

/** Each kernel's figures, by its name. Hints to the scheduler are not counted, and a dual instruction is one. */
function kernelsIn(assembly) {
  const [code, metadata] = assembly.split(".amdgpu_metadata");
  const figures = metadata
    .split(/^ {2}- (?=\.)/m)
    .slice(1)
    .map((entry) => {
      const value = (key) => new RegExp(`\\.${key}: +['"]?([\\w.$]+)`).exec(entry)[1];
      const name = value("symbol").replace(/\.kd$/, "");
      const [body] = code.slice(code.indexOf(`\n${name}:`)).split(/\n\t\.(?:size|section)/, 1);
      const { length } = body.match(/^\t(?!s_delay_alu|s_clause|s_code_end)[a-z]/gm);
      return [
        name,
        {
          length,
          vgprs: Math.max(1, Number(value("vgpr_count"))),
          scratch: Number(value("private_segment_fixed_size")),
        },
      ];
    });
  return new Map(figures);
}

const { pick } = xorshift(SEED);
// Inline assembly is refused.
const files = piglitFiles().filter((file) => !/__asm|\basm\b/.test(readFileSync(file, "utf8")));
for (const cpu of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  const pairs = Array.from({ length: 30 }, () => readPiglitFile(pick(files)).ir).flatMap((ir) => {
    const theirs = kernelsIn(tool("llc-22", ["-O2", `-mcpu=${cpu}`], ir));
    return Array.from(kernelsIn(selectors[cpu].compile(ir)), ([name, ours]) => [ours, theirs.get(name)]);
  });
  const ratio = (key) => geometricMean(pairs.map(([ours, theirs]) => ours[key] / theirs[key]));
  const spilling = pairs.filter(([ours, theirs]) => ours.scratch > theirs.scratch).length;
  report(
    `${pairs.length} of piglit's kernels, seed ${SEED}, ${cpu}`,
    `${ratio("length").toFixed(2)} of llc's length, ${ratio("vgprs").toFixed(2)} of its vector registers; ${spilling} need more scratch`,
    "1.15",
    ratio("length") <= 1.15,
  );
}
