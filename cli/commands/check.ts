import { loadProver } from "../../generator/check/prover/prover.ts";
import { recordNames } from "../../generator/model/encodings/record-names.ts";
import { FINDINGS, type FindingName } from "../../generator/model/records/allowances.ts";
import { CONFIG, findConfig, readProject, type TargetConfig } from "../../generator/project/config.ts";
import { check, loadTarget } from "../../generator/project/load.ts";
import { type Diagnostic, didYouMean } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import { tuneEngine } from "../engine.ts";
import { readSource } from "../files.ts";
import { configFor, configOfFile, type DescriptionOptions, processorIn, withOptions } from "../processors.ts";
import { countingProgress, report, UsageError, withProgress } from "../report.ts";
import { STDOUT, writeIfRead } from "../streams.ts";

interface CheckArguments extends DescriptionOptions {
  readonly allow?: readonly string[];
  readonly prove?: boolean;
  readonly only?: string;
  readonly withoutSemantics?: string;
}

export async function run(file: string | undefined, options: CheckArguments): Promise<void> {
  const { allow = [], only } = options;
  const unknown = allow.find((name) => !FINDINGS.includes(name as FindingName));
  if (unknown !== undefined) throw new UsageError(`no finding is called '${unknown}'${didYouMean(unknown, FINDINGS)}`);
  tuneEngine();
  if (options.withoutSemantics !== undefined) return listWithoutSemantics(file, options.withoutSemantics, options);
  const targets = targetsToCheck(file);
  const prover = options.prove ? await loadProver() : undefined;
  for (const target of targets) {
    const root = target.input === "-" ? readSource("-") : target.input;
    const progress = prover && countingProgress(`proving ${target.input}`);
    const diagnostics = withProgress(`checking ${target.input}`, () =>
      check(root, { ...withOptions(target, options), allow, prover, progress, only }),
    );
    const findings = diagnostics.filter(({ severity }) => severity !== "note");
    if (findings.length > 0) process.exitCode = 1;
    report(diagnostics);
    writeIfRead(STDOUT, `${target.input}: ${summary(findings)}\n`);
  }
}

async function listWithoutSemantics(td: string | undefined, cpu: string, options: DescriptionOptions): Promise<void> {
  const config = await configFor(cpu, { ...options, td });
  const target = loadTarget(config.input, config);
  const processor = processorIn(target, cpu, options);
  const records = [...recordNames(processor).values()];
  const missing = target.semantics?.missing(processor.id) ?? records;
  const total = `${processor.name}: ${missing.length} of ${count(records.length, "instruction")} without semantics`;
  writeIfRead(STDOUT, `${[...missing, total].join("\n")}\n`);
}

function targetsToCheck(input: string | undefined): readonly TargetConfig[] {
  if (input !== undefined) return [configOfFile(input)];
  const path = findConfig();
  if (path === undefined) throw new UsageError(`there is no ${CONFIG} here or above: add one, or give FILE.td`);
  return readProject(path).targets;
}

/** `3 findings (2 unassigned-bits, 1 error)` */
function summary(findings: readonly Diagnostic[]): string {
  if (findings.length === 0) return "clean";
  const counts = new Map<string, number>();
  for (const { code, severity } of findings) counts.set(code ?? severity, (counts.get(code ?? severity) ?? 0) + 1);
  const kinds = Array.from(counts, ([name, number]) => `${number} ${name}`).join(", ");
  return `${count(findings.length, "finding")} (${kinds})`;
}
