// Instruction selection for AMDGPU beside llc: speed, growth with size, and the length of the code.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import selectors from "tdgen/amdgpu/isel";
import { llc, withoutLlcCrashes } from "../test/isel/support/llvm.js";
import { irType, moduleOf, randomFunctions } from "../test/isel/support/random-ir.js";
import { functionsIn, totalLength } from "../test/isel/support/run.js";
import { compare, report, SEED, tdgen, time, workFolder } from "./measure.js";

const folder = workFolder("isel");

function input(name, functions) {
  writeFileSync(join(folder, name), moduleOf(functions));
  return join(folder, name);
}
const ours = (path) => tdgen("isel", "--mcpu", "gfx900", path);
const theirs = (path) => ["llc-22", "-O2", "-mtriple=amdgcn", "-mcpu=gfx900", path, "-o", "-"];

for (const [name, count, goal] of [
  ["2,000 functions of ten operations", 2000, 3],
  ["one function of ten operations", 1],
]) {
  const path = input(`${count}.ll`, withoutLlcCrashes("gfx900", randomFunctions(SEED, count)));
  compare(`isel, ${name}`, ours(path), theirs(path), goal);
}

const sizes = [25_000, 100_000];
const [small, large] = time(
  sizes.map((operations) => ours(input(`long-${operations}.ll`, [longFunction(operations)]))),
  { runs: 1 },
);
report(
  "isel, one function of 25,000 and 100,000 operations",
  `${small.toFixed(2)} s and ${large.toFixed(2)} s`,
  "linear",
  large < 5 * small,
);

/** Every operation is live, and none folds away. */
function longFunction(operations) {
  const type = irType(32);
  const name = (index) => (index < 0 ? `%a${-1 - index}` : `%t${index}`);
  const ops = ["add", "xor", "mul", "sub", "or"];
  const lines = Array.from(
    { length: operations },
    (_, at) => `  ${name(at)} = ${ops[at % 5]} i32 ${name(at - 1)}, ${name(at - 3 - (at % 2))}\n`,
  );
  const parameters = Array.from({ length: 4 }, () => ({ type, inreg: false }));
  return { name: "long", parameters, result: type, body: `${lines.join("")}  ret i32 ${name(operations - 1)}\n` };
}

const text = moduleOf(withoutLlcCrashes("gfx900", randomFunctions(SEED + 1, 500)));
for (const cpu of ["gfx700", "gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  const [mine, peer] = [totalLength(functionsIn(selectors[cpu].compile(text))), totalLength(llc(cpu, text))];
  report(
    `instructions for 500 functions of seed ${SEED + 1}, ${cpu}`,
    `${mine}, llc ${peer}: ${(mine / peer).toFixed(3)}`,
    "1.05",
    mine <= 1.05 * peer,
  );
}
