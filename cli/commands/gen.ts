import type { GeneratedFiles } from "../../generator/emit/target.ts";
import { Findings } from "../../generator/findings.ts";
import { CONFIG, findConfig, readProject, type TargetConfig } from "../../generator/project/config.ts";
import { generate } from "../../generator/project/generate.ts";
import { InputFiles } from "../../generator/project/input-files.ts";
import { loadTarget } from "../../generator/project/load.ts";
import { GeneratedFolder } from "../../generator/project/on-disk.ts";
import { describeChanges, planChanges } from "../../generator/project/output-folder.ts";
import { savedTrees } from "../../generator/project/saved-trees.ts";
import { DiagnosticError, error } from "../../runtime/diagnostics/index.ts";
import { tuneEngine } from "../engine.ts";
import { writeOutput } from "../files.ts";
import { applyChanges } from "../generated-files.ts";
import { type DescriptionOptions, processorIn, withOptions } from "../processors.ts";
import { UsageError, withProgress } from "../report.ts";
import type { ChosenTargets } from "../watch/watch.ts";

interface GenArguments extends DescriptionOptions {
  readonly output?: string;
  readonly mcpu?: readonly string[];
  readonly check?: boolean;
  readonly watch?: boolean;
}

export async function run(file: string | undefined, options: GenArguments): Promise<void> {
  tuneEngine();
  if (options.watch) {
    const { watch } = await import("../watch/watch.ts");
    watch(() => targetsToGenerate(file, options.output), options);
    return;
  }
  const { targets, project } = targetsToGenerate(file, options.output);
  if (project && (options.mcpu || options.mattr)) throw new UsageError("--mcpu and --mattr need a .td file and -o DIR");
  const findings = new Findings();
  const plans = findings.attemptEach(targets, (target) => {
    const sources = new InputFiles();
    const files = withProgress(`generating ${target.input}`, () =>
      generateFor(withOptions(target, options), sources, options),
    );
    return { target, sources, changes: planChanges(target.output, files) };
  });
  findings.throwIfErrors();
  const changes = plans.flatMap((plan) => plan.changes);
  if (options.check) {
    const stale = changes.map(({ path }) => error(`'${path}' is out of date: run 'tdgen gen'`));
    if (stale.length > 0) throw new DiagnosticError(stale);
  } else {
    applyChanges(changes);
    if (project) for (const { target, sources } of plans) GeneratedFolder.open(project, target)?.noteGenerated(sources);
  }
  const lines = plans.map((plan) => `${plan.target.output}: ${describeChanges(plan.changes)}\n`);
  writeOutput(undefined, (write) => write(lines.join("")));
}

function generateFor(config: TargetConfig, { readFile }: InputFiles, options: GenArguments): GeneratedFiles {
  const target = loadTarget(config.input, { ...config, readFile, store: savedTrees() });
  if (options.mattr !== undefined && options.mcpu === undefined && !target.rawOperands) {
    throw new UsageError("--mattr picks a variant of a processor: name one with --mcpu");
  }
  const chosen = options.mcpu?.map((cpu) => processorIn(target, cpu, options));
  if (chosen?.some((processor) => !target.processors.includes(processor)))
    throw new UsageError("generated code takes no options for the ELF header: give them to asm");
  return generate(config, chosen ? { ...target, processors: [...new Set(chosen)] } : target);
}

function targetsToGenerate(input?: string, output?: string): ChosenTargets {
  if (input !== undefined && output !== undefined) return { targets: [{ input, output }] };
  if (input !== undefined || output !== undefined)
    throw new UsageError("give a .td file and -o DIR together, or neither");
  const path = findConfig();
  if (path === undefined) throw new UsageError(`there is no ${CONFIG} here or above: add one, or give FILE.td -o DIR`);
  const project = readProject(path);
  return { targets: project.targets, project };
}
