// Proves the patterns of all that tdgen ships. It fails if one is wrong, or if too few of those on integers are proved.
import { check, formatDiagnostic, loadProver } from "tdgen";

/** The least share of each description's patterns without floats. Only vISA's ALU instructions have definitions. */
const LEAST_SHARES = {
  "examples/riscv/riscv.td": 0.95,
  "targets/amdgpu/amdgpu.td": 0.95,
  "targets/hexagon/hexagon.td": 0.95,
  "targets/visa/visa.td": 0.4,
};

// One prover serves for all, so that the prelude's rules are solved once.
const prover = await loadProver();
for (const [file, least] of Object.entries(LEAST_SHARES)) {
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
