// `tdgen run` beside Oclgrind, on the same OpenCL. Arguments name the kernels to time, if not all.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { llcCodeObject, openClToIr } from "../test/support/opencl.js";
import { compare, report, tdgen, time, workFolder } from "./measure.js";

/** Oclgrind takes about ten seconds over each, on two cores. */
const SIZES = { product: 256, tiled: 256, mandelbrot: 320, hashes: 320, gravity: 256, waves: 384, sums: 3072 };
const cwd = workFolder("run-kernels");
const source = readFileSync(new URL("support/kernels.cl", import.meta.url), "utf8");
const ir = openClToIr(source);
writeFileSync(join(cwd, "kernels.cl"), source);
for (const cpu of ["gfx900", "gfx1100"]) writeFileSync(join(cwd, `${cpu}.co`), llcCodeObject(ir, cpu));

function launches(name, n, cpu) {
  writeFileSync(join(cwd, "zeros.bin"), new Float32Array(n * n));
  writeFileSync(join(cwd, "input.bin"), new Float32Array(n * n).fill(1.25));
  const buffers = [0, 1.25, 1.25].map((value) => `<size=${4 * n * n} float fill=${value}>`);
  const lines = ["kernels.cl", name, `${n} ${n} 1`, "16 16 1", ...buffers, `<size=4 int> ${n}`];
  writeFileSync(join(cwd, "kernel.sim"), `${lines.join("\n")}\n`);
  const args = ["@zeros.bin", "@input.bin", "@input.bin", `i32:${n}`].flatMap((each) => ["--arg", each]);
  const ours = tdgen("run", `${cpu}.co`, "--kernel", name, "--grid", `${n},${n}`, "--group", "16,16", ...args);
  return [ours, ["oclgrind-kernel", "kernel.sim"]];
}

const [start] = time([launches("product", 16, "gfx1100")[0]], { cwd });
report("run a small kernel", `${start.toFixed(3)} s`, "0.25 s", start <= 0.25);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SIZES);
for (const [index, name] of names.entries()) {
  const cpu = index % 2 === 0 ? "gfx900" : "gfx1100";
  compare(`run ${cpu}: ${name}`, ...launches(name, SIZES[name], cpu), 10, { cwd, runs: 1 });
}
