// FUZZ_RUNS=20 tries more operands and more programs.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import codec from "tdgen/hexagon/hexagonv67";
import semantics from "tdgen/hexagon/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { INTERACTIONS } from "../emulator/support/hexagon-cases.js";
import { rowsThatRun, testProgram } from "../emulator/support/hexagon-program.js";
import { outputOf } from "../emulator/support/machine.js";
import { HEXAGON_FLAGS, programBuilder } from "../emulator/support/programs.js";
import { scratch, tdgen } from "../support/cli.js";
import { range } from "../support/random.js";

const runs = Number(process.env.FUZZ_RUNS ?? 1);
const qemuOutput = (path, args = []) =>
  execFileSync("qemu-hexagon", ["-cpu", "v67", path, ...args], { maxBuffer: 2 ** 30 });
const ourOutput = (file) => outputOf(new Emulator(codec, semantics), file);

const rows = rowsThatRun(codec, semantics);
const named = (pattern) => rows.filter(([, , , record]) => pattern.test(record));

for (const [title, subjects, turns] of [
  ["scalar integer instruction", named(/^(?!F2|V6)/), 24],
  ["float instruction", named(/^F2/), 1000],
  ["HVX instruction", named(/^V6/), 8],
  ["packet whose instructions affect one another", INTERACTIONS, 50],
]) {
  test(`each ${title} does what it does in QEMU`, (t) => {
    for (const seed of range(runs, (index) => index + 1)) {
      const { file, differences } = testProgram(codec, subjects, { seed, turns });
      const path = join(scratch(t), "a");
      writeFileSync(path, file, { mode: 0o755 });
      t.deepEqual(differences(ourOutput(file), qemuOutput(path)), [], `seed ${seed}`);
    }
  });
}

test("Csmith's programs print QEMU's checksums", (t) => {
  const { csmith } = programBuilder(scratch(t), HEXAGON_FLAGS);
  // The programs of these seeds end soon.
  for (const [index, seed] of range(Math.min(4 * runs, 18), (index) => index + 2).entries()) {
    const path = csmith(seed, [`-O${index % 4}`]);
    t.is(String(ourOutput(readFileSync(path))), String(qemuOutput(path)), `seed ${seed}`);
  }
});

test("the command line runs real C as QEMU does, vectorised too, and in both lengths", (t) => {
  const { sample } = programBuilder(scratch(t), HEXAGON_FLAGS);
  for (const name of ["images", "hashes", "filters"]) {
    const expected = String(qemuOutput(sample(name), ["3"]));
    const builds = [[], ...(name === "filters" ? [64, 128].map((bytes) => [`hvx-length${bytes}b`]) : [])];
    for (const [length] of builds) {
      const flags = length ? ["-mhvx", `-m${length.replace("length", "length=")}`, "-fvectorize"] : [];
      const options = length ? ["--mattr", `+${length}`] : [];
      const { status, stdout, stderr } = tdgen(["run", ...options, sample(name, ["-O2", ...flags]), "3"]);
      t.deepEqual({ status, stdout, stderr }, { status: 0, stdout: expected, stderr: "" }, `${name} ${flags}`);
    }
  }
});
