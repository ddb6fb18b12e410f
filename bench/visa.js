// vISA beside Intel's GenX_IR, which does more: it also builds G4 and its control-flow graph.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../test/support/cli.js";
import { compiledKernels, GENX_OPTIONS } from "../test/visa/support/intel.js";
import { randomKernel } from "../test/visa/support/random.js";
import { compare, report, tdgen, time, workFolder } from "./measure.js";

const COUNT = 200_000;
const cwd = workFolder("visa");

/** Straight-line code: with branches, GenX_IR spends its time on the graph. */
function withBody(kernel, isWanted) {
  const [head, ...rest] = kernel.split(/^\.function .*\n+.*:\n/m);
  const lines = rest[0]
    .split("\n")
    .filter((line) => isWanted(line) && !/:$|\b(goto|jmp|switchjmp|i?f?call|ret|faddr)\b/.test(line));
  const body = Array.from({ length: COUNT }, (_, index) => lines[index % lines.length]);
  return `${head}.function "main"\nmain:\n${body.join("\n")}\nret (M1, 1)\n`;
}

/** GenX_IR would spend its time on warnings about the others. */
const isWithinTwoRegisters = (line) => /, [1248]\)/.test(line) && !/madw|dpas|Q|DF|:u?q|:df|<4>/.test(line);

const integers = compiledKernels("dg2").find(({ text }) => text.includes('.kernel "integers"'));
const inputs = {
  random: withBody(randomKernel("dg2", COUNT, 7), isWithinTwoRegisters),
  compiled: withBody(integers.text, (line) => /\(M\d/.test(line) && !/lsc_|gather|scatter|divm|sqrtm/.test(line)),
};

for (const [kind, text] of Object.entries(inputs)) {
  // GenX_IR writes files that are named for its input, so it has a copy.
  for (const name of [kind, `${kind}-copy`]) writeFileSync(join(cwd, `${name}.visaasm`), text);
  const peer = ["GenX_IR", `${kind}-copy.visaasm`, "-platform", "DG2", ...GENX_OPTIONS];
  const options = { cwd, runs: Number(process.env.BENCH_RUNS ?? 3) };
  const name = `dg2, 200,000 ${kind} instructions`;
  compare(`asm, ${name}`, tdgen("asm", "--mcpu", "dg2", `${kind}.visaasm`, "-o", `${kind}.isa`), peer, 5, options);
  compare(`isel, ${name}`, tdgen("isel", "--mcpu", "dg2", `${kind}.visaasm`, "-o", `${kind}.g4`), peer, 5, options);
  report(`disasm, ${name}`, `${time([tdgen("disasm", `${kind}.isa`)], options)[0].toFixed(3)} s`);
}

const [gen] = time([tdgen("gen", join(root, "targets/visa/visa.td"), "-o", join(cwd, "generated"))]);
report("gen, vISA", `${gen.toFixed(3)} s`);
