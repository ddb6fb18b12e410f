// `diff --since`: descriptions as they are now, against a git revision.

import { readFromDisk } from "../../dsl/index.ts";
import { diffRevisions, type Revisions } from "../../generator/diff/compare/revisions.ts";
import type { CompareOptions, Diff } from "../../generator/diff/index.ts";
import type { Target } from "../../generator/model/types/index.ts";
import { isInPrelude } from "../../generator/package/package-files.ts";
import { findConfig, readProject, type TargetConfig } from "../../generator/project/config.ts";
import { loadEncodings } from "../../generator/project/load.ts";
import { DiagnosticError, error } from "../../runtime/diagnostics/index.ts";
import { tuneEngine } from "../engine.ts";
import { protect } from "../files.ts";
import { isNamedBy, unknownProcessor } from "../processor-names.ts";
import { configOfFile, type ProcessorOptions, processorIn, withOptions } from "../processors.ts";
import { UsageError } from "../report.ts";
import { GitRevision } from "./git-revision.ts";

type SinceOptions = ProcessorOptions & CompareOptions;

export function diffSince(name: string, cpus: readonly string[], options: SinceOptions): Diff {
  const root = options.td ?? findConfig();
  if (root === undefined) throw new UsageError("--since needs a tdgen.config.json in this folder or above it, or --td");
  protect([root]);
  tuneEngine();
  const revision = new GitRevision(name, root);
  const [earlier, current] = options.td ? [0, 1].map(() => [configOfFile(root)]) : configsOf(root, revision);
  const outputs = new Set([...current, ...earlier].map(({ output }) => output));
  const unfound = new Set(cpus);
  const known: Target["processors"][number][] = [];
  const targets: Revisions[] = [];
  for (const output of outputs) {
    if (cpus.length > 0 && unfound.size === 0) break;
    const [was, is] = [earlier, current].map((configs) => {
      const config = configs.find((each) => each.output === output);
      return config && withOptions(config, options);
    });
    const sides = loadBoth(was, is, revision, name);
    const [before, after] = sides.map((target) => (target ? chosenIn(target, cpus, options) : []));
    for (const cpu of cpus) if ([...before, ...after].some((each) => isNamedBy(each, cpu))) unfound.delete(cpu);
    known.push(...(sides[1]?.processors ?? []));
    targets.push({ before, after });
  }
  for (const cpu of unfound) throw unknownProcessor(cpu, known);
  return diffRevisions(targets, [name, "working tree"], options);
}

function configsOf(path: string, revision: GitRevision): (readonly TargetConfig[])[] {
  const { targets } = readProject(path);
  const saved = revision.read(path);
  return [typeof saved === "string" ? targets : readProject(path, saved).targets, targets];
}

function chosenIn(target: Target, cpus: readonly string[], options: SinceOptions): Target["processors"] {
  if (cpus.length === 0) return target.processors;
  const own = cpus.filter((cpu) => target.processors.some((each) => isNamedBy(each, cpu)));
  return [...new Set(own.map((cpu) => processorIn(target, cpu, options)))];
}

/** A side is undefined if the description is not there. */
function loadBoth(
  earlier: TargetConfig | undefined,
  current: TargetConfig | undefined,
  revision: GitRevision,
  name: string,
): (Target | undefined)[] {
  function readEarlier(path: string): string | undefined {
    // The prelude belongs to the tdgen that is running, even where the repository has its own.
    const found = isInPrelude(path) ? "untracked" : revision.read(path);
    if (found === "untracked") return readFromDisk(path);
    return found === "absent" ? undefined : found.toString();
  }
  let isSame = JSON.stringify(earlier) === JSON.stringify(current);
  function readCurrent(path: string): string | undefined {
    const text = readFromDisk(path);
    protect([path]);
    isSame &&= text === readEarlier(path);
    return text;
  }
  // Instructions that conflict are for `check` to report, and may be why the edit was made.
  const after = current && loadEncodings(current.input, { ...current, readFile: readCurrent }).target;
  if (earlier && revision.read(earlier.input) === "untracked")
    throw new UsageError(`git does not track '${earlier.input}', so it has no revision '${name}'`);
  if (isSame) return [after, after];
  if (earlier === undefined || readEarlier(earlier.input) === undefined) return [undefined, after];
  try {
    return [loadEncodings(earlier.input, { ...earlier, readFile: readEarlier }).target, after];
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
    throw new DiagnosticError([...failure.diagnostics, error(`those faults are in the revision '${name}'`)]);
  }
}
