// Decides whose generated code a command uses: the nearest project's, or the package's own.
import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { Findings } from "../generator/findings.ts";
import { packageFile } from "../generator/package/package-files.ts";
import { CONFIG, findConfig, readProject } from "../generator/project/config.ts";
import { SELECTION_TABLE } from "../generator/project/manifest.ts";
import { GeneratedFolder } from "../generator/project/on-disk.ts";
import { type Diagnostic, DiagnosticError, error, fail } from "../runtime/diagnostics/index.ts";
import { protect } from "./files.ts";
import { isNamedBy } from "./processor-names.ts";
import { report } from "./report.ts";

export interface KnownFolders {
  readonly shipped: readonly GeneratedFolder[];
  /** The nearest project's. */
  readonly own: readonly GeneratedFolder[];
  /** Why some of the project's folders are missing from `own`. */
  readonly faults: readonly Diagnostic[];
  /** The project's output folders that have not been generated yet. */
  readonly missing: readonly string[];
}

let known: KnownFolders | undefined;

export function knownFolders(): KnownFolders {
  if (known) return known;
  const [packaged, nearest] = [packageFile(CONFIG), findConfig()];
  const findings = new Findings();
  const missing: string[] = [];
  function foldersOf(path: string): GeneratedFolder[] {
    protect([path]);
    const project = findings.attempt(() => readProject(path));
    if (project === undefined) return [];
    return project.targets.flatMap((config) => {
      const folder = findings.attempt(() => GeneratedFolder.open(project, config));
      if (folder === undefined) missing.push(config.output);
      return folder ?? [];
    });
  }
  const shipped = foldersOf(packaged);
  known = { shipped, own: nearest && nearest !== packaged ? foldersOf(nearest) : [], faults: findings.all, missing };
  return known;
}

/** A processor that is not found may be one that `tdgen gen` has yet to generate. Throws if that could be so. */
export function requireCurrentProject(cpu: string): void {
  const { own, faults, missing } = knownFolders();
  if (faults.length > 0) throw new DiagnosticError(faults);
  if (missing.length > 0) fail(`unknown processor '${cpu}', and '${missing[0]}' has no code yet: run 'tdgen gen'`);
  for (const folder of own) folder.requireCurrent();
}

/** What a command does with a processor. */
export interface ProcessorUse {
  readonly name: string;
  /** Whether an input file named the processor, and not the user. */
  readonly isFromFile: boolean;
  /** The module that the command will run. */
  readonly runs: "codec" | "selectors" | "nothing";
}

export async function folderFor(use: ProcessorUse): Promise<GeneratedFolder | undefined> {
  const { own, shipped, faults } = knownFolders();
  const [changed, original] = [own, shipped].map((folders) =>
    folders.find(({ manifest }) => manifest.processors.some((processor) => isNamedBy(processor, use.name))),
  );
  if (original === undefined) return changed;
  if (changed === undefined) {
    // The project may have its own version of the processor, in the part that cannot be read.
    if (faults.length > 0 && !use.isFromFile) throw new DiagnosticError(faults);
    return original;
  }
  const objection = await objectionTo(changed, use);
  if (objection === undefined) return changed;
  const config = relative(".", join(changed.project.folder, CONFIG));
  const message = `the ${use.name} of '${config}' is not used: ${objection}`;
  // To read a file, tdgen's own processor will do. To take it in place of the one that the user means would not.
  if (!use.isFromFile) fail(message);
  report([{ ...error(message), severity: "warning" }]);
  return original;
}

/** Why a project's version of a shipped processor may not run. Code that its description generates is always safe. */
async function objectionTo(folder: GeneratedFolder, use: ProcessorUse): Promise<string | undefined> {
  if (use.runs === "nothing") return undefined;
  const user = process.geteuid?.();
  if (user !== undefined && statSync(join(folder.project.folder, CONFIG)).uid !== user)
    return "that file belongs to another user";
  const variants = folder.manifest.processors.filter((processor) => isNamedBy(processor, use.name));
  const modules = new Set(variants.map(({ module }) => module));
  if (use.runs === "selectors" && folder.manifest.selects) modules.add(SELECTION_TABLE);
  try {
    const scripts = await Promise.all(Array.from(modules, (module) => folder.script(module)));
    if (!scripts.some(({ hasOwnHooks }) => hasOwnHooks)) return undefined;
  } catch (failure) {
    if (!(failure instanceof DiagnosticError && use.isFromFile)) throw failure;
    return failure.diagnostics[0].message;
  }
  if (!folder.wasGeneratedHere) return "it has hooks of its own; if you trust them, run 'tdgen gen'";
  return use.isFromFile ? "it has hooks of its own, which run only with --mcpu" : undefined;
}
