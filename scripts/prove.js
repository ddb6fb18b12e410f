// Proves the patterns of all that tdgen ships, or of the descriptions that the arguments name. It fails if one is wrong,
// or if too few of those on integers are proved.
import { fork } from "node:child_process";
import { once } from "node:events";
import { check, formatDiagnostic, loadProver } from "tdgen";

/** The least share of each description's patterns without floats. Only vISA's ALU instructions have definitions. */
const LEAST_SHARES = {
  "targets/amdgpu/amdgpu.td": 0.95,
  "examples/riscv/riscv.td": 0.95,
  "targets/hexagon/hexagon.td": 0.95,
  "targets/visa/visa.td": 0.4,
};

/** Each group has a process, whose one prover solves the prelude's rules once. They take about as long as each other. */
const [AMDGPU, ...OTHERS] = Object.keys(LEAST_SHARES);
const GROUPS = [[AMDGPU], OTHERS];

function prove(file, prover) {
  const least = LEAST_SHARES[file] ?? 0;
  const progress = (done, total) => done % 250 === 0 && console.log(`${file}: ${done} of ${total}`);
  const diagnostics = check(file, { prover, progress });
  console.log(diagnostics.map(formatDiagnostic).join("\n"));
  const summary = diagnostics.find(({ message }) => message.startsWith("proved"));
  const counts = [summary, ...(summary?.notes ?? [])].map((each) => /(\d+) of (\d+)/.exec(each?.message));
  const [, proved, total] = counts.findLast(Boolean) ?? [];
  const isGood = proved / total >= least && diagnostics.every(({ severity }) => severity === "note");
  if (!isGood) process.exitCode = 1;
  console.log(
    `${file}: ${isGood ? "passed" : "FAILED"}, with ${proved} of ${total} proved and ${100 * least}% needed\n`,
  );
}

const files = process.argv.slice(2);
if (files.length > 0) {
  const prover = await loadProver();
  for (const file of files) prove(file, prover);
} else {
  const ends = await Promise.all(GROUPS.map((group) => once(fork(import.meta.filename, group), "exit")));
  if (ends.some(([code]) => code !== 0)) process.exitCode = 1;
}
