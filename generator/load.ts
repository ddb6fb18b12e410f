// The pipeline from a .td file to a checked target model.
import { type EvaluateOptions, evaluate } from "../dsl/index.ts";
import type { Source } from "../runtime/diagnostics/index.ts";
import { findConflicts } from "./check/conflicts.ts";
import { Findings } from "./findings.ts";
import { readTarget } from "./model/target.ts";
import type { Target } from "./model/types.ts";
import { packageFile } from "./project/package-files.ts";

/** Adds the folder of `prelude.td` to the include path, after the user's own. */
export function withPrelude(options: EvaluateOptions): EvaluateOptions {
  return { ...options, includeDirs: [...(options.includeDirs ?? []), packageFile("targets")] };
}

/** Throws a `DiagnosticError` with every fault that keeps the description from being generated. */
export function loadTarget(root: string | Source, options: EvaluateOptions = {}): Target {
  const findings = new Findings();
  const { records, diagnostics, files } = evaluate(root, withPrelude(options));
  for (const diagnostic of diagnostics) findings.add(diagnostic);
  findings.throwIfErrors();
  const target = findings.attempt(() => readTarget(records, files[0], findings));
  for (const conflict of target ? findConflicts(target) : []) findings.add(conflict);
  findings.throwIfErrors();
  return target as Target;
}
