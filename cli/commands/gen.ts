import { Findings } from "../../generator/findings.ts";
import { clearCache } from "../../generator/project/compile-cache.ts";
import { CONFIG, findConfig, type Project, readProject, type TargetConfig } from "../../generator/project/config.ts";
import { generate } from "../../generator/project/generate.ts";
import { applyChanges, planChanges } from "../../generator/project/output-folder.ts";
import { DiagnosticError, error } from "../../runtime/diagnostics/index.ts";
import { writeOutput } from "../files.ts";
import { type DescriptionOptions, withOptions } from "../processors.ts";
import { UsageError } from "../report.ts";

interface Options extends DescriptionOptions {
  readonly output?: string;
  readonly check?: boolean;
}

export function run(file: string | undefined, options: Options): void {
  const { targets, project } = targetsToGenerate(file, options.output);
  const findings = new Findings();
  const plans = targets.map((target) => ({
    target,
    changes: findings.attempt(() => planChanges(target.output, generate(withOptions(target, options)))) ?? [],
  }));
  findings.throwIfErrors();
  const changes = plans.flatMap((plan) => plan.changes);
  if (options.check) {
    const stale = changes.map(({ path }) => error(`'${path}' is out of date: run 'tdgen gen'`));
    if (stale.length > 0) throw new DiagnosticError(stale);
  } else {
    applyChanges(changes);
    if (project) clearCache(project);
  }
  const lines = plans.map(({ target, changes: { length } }) => {
    return `${target.output}: ${length === 0 ? "up to date" : `${length} ${length === 1 ? "file" : "files"} changed`}\n`;
  });
  writeOutput(undefined, (write) => write(lines.join("")));
}

function targetsToGenerate(input?: string, output?: string): { targets: readonly TargetConfig[]; project?: Project } {
  if (input !== undefined && output !== undefined) return { targets: [{ input, output }] };
  if (input !== undefined || output !== undefined)
    throw new UsageError("give a .td file and -o DIR together, or neither");
  const path = findConfig();
  if (path === undefined) throw new UsageError(`there is no ${CONFIG} here or above: add one, or give FILE.td -o DIR`);
  const project = readProject(path);
  return { targets: project.targets, project };
}
