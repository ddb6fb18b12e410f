// The pipeline from a .td file to a checked target model.
import { type EvaluateOptions, type Evaluation, evaluate as evaluateAlone } from "../../dsl/index.ts";
import { type Diagnostic, DiagnosticError, error, type Source } from "../../runtime/diagnostics/index.ts";
import { type CheckOptions, checkDescription } from "../check/check.ts";
import { findConflicts } from "../check/conflicts.ts";
import { Findings } from "../findings.ts";
import type { Description } from "../model/description.ts";
import { readLlvmTarget, usesLlvmClasses } from "../model/llvm/target.ts";
import { readSelection } from "../model/patterns/selection.ts";
import { readAllowances } from "../model/records/allowances.ts";
import { findUnusedFields } from "../model/records/unused.ts";
import { readSemantics } from "../model/semantics/semantics.ts";
import { readTarget } from "../model/target.ts";
import type { Target } from "../model/types/index.ts";
import { withPrelude } from "../package/package-files.ts";

export interface LoadOptions extends EvaluateOptions {
  /** Changes the features of the processors of a description in LLVM's classes, as in `+m,-c`. */
  readonly mattr?: string;
}

/** The records of a file, which may include the prelude. */
export function evaluate(root: string | Source, options: EvaluateOptions = {}): Evaluation {
  return evaluateAlone(root, withPrelude(options));
}

/** Every fault and finding, in order of position. It throws for nothing that is wrong with the description. */
export function check(root: string | Source, options: LoadOptions & CheckOptions = {}): Diagnostic[] {
  const findings = new Findings();
  const description = describe(evaluate(root, { ...options, lazy: false, keepSlices: true }), findings, options);
  if (options.mattr !== undefined && description && !usesLlvmClasses(description.records))
    findings.add(error("--mattr is for LLVM's descriptions: all variants of this one's processors are checked"));
  return description ? checkDescription(description, findings, options) : findings.all;
}

/** Reads as much as its faults leave readable, and adds those to `findings`. */
export function describe(
  evaluation: Evaluation,
  findings: Findings,
  options: LoadOptions = {},
): Description | undefined {
  const description = describeEncodings(evaluation, findings, options);
  return description && { ...description, target: withSelection(description, findings) };
}

function describeEncodings(
  { records, diagnostics, files }: Evaluation,
  findings: Findings,
  options: LoadOptions & CheckOptions,
): Description | undefined {
  for (const diagnostic of diagnostics) findings.add(diagnostic);
  // A value that does not fit spoils one field. Any other error may have cost whole records.
  if (diagnostics.some(({ severity, code }) => severity === "error" && code !== "truncated-value")) return undefined;
  records.preferLibrary();
  const allowed = readAllowances(records, findings);
  for (const name of options.allow ?? []) allowed.add(name);
  const target = findings.attempt(() =>
    usesLlvmClasses(records)
      ? readLlvmTarget(records, files[0], options.mattr ?? "", findings)
      : readTarget(records, files[0], findings),
  );
  return target && { records, files, target, allowed };
}

function withSelection(description: Description, findings: Findings): Target {
  const { records, target } = description;
  if (usesLlvmClasses(records)) return target;
  const selection = findings.attempt(() => readSelection(records, target, findings));
  const semantics = findings.attempt(() => readSemantics(records, target, findings));
  for (const unused of unusedFields(description, true, findings)) findings.add(unused);
  return { ...target, selection, semantics };
}

/** A fault stops the reading of its record, so after one it is not known what would have been read. */
function unusedFields({ records, allowed }: Description, hasSelection: boolean, findings: Findings): Diagnostic[] {
  if (findings.hasErrors || allowed.has("unused-field") || usesLlvmClasses(records)) return [];
  return findings.attempt(() => findUnusedFields(records, hasSelection)) ?? [];
}

/** A target whose instructions have been read. The slower steps wait until they are wanted. */
export interface Encodings {
  readonly target: Target;
  /** Throws if two instructions conflict. */
  withoutConflicts(): Target;
  /** Throws for that too, and for the faults of the patterns. */
  withSelection(): Target;
}

/** Throws a `DiagnosticError` with every fault of the description, if one of them is in its instructions. */
export function loadEncodings(root: string | Source, options: LoadOptions = {}): Encodings {
  const findings = new Findings();
  const description = describeEncodings(evaluate(root, { lazy: usesLlvmClasses, ...options }), findings, options);
  if (description === undefined) throw new DiagnosticError(findings.all);
  const finish = (needsSelection: boolean): Target => {
    if (!description.allowed.has("decoding-conflict"))
      for (const conflict of findConflicts(description.target)) findings.add(conflict);
    const target = needsSelection || findings.hasErrors ? withSelection(description, findings) : description.target;
    findings.throwIfErrors();
    return target;
  };
  // The selection may yet read a field that the instructions did not.
  const isInDoubt = unusedFields(description, false, findings).length > 0;
  if (isInDoubt || findings.hasErrors) {
    const target = finish(true);
    return { target, withoutConflicts: () => target, withSelection: () => target };
  }
  return { target: description.target, withoutConflicts: () => finish(false), withSelection: () => finish(true) };
}

/** Throws a `DiagnosticError` with every fault that keeps the description from being generated. */
export function loadTarget(root: string | Source, options: LoadOptions = {}): Target {
  return loadEncodings(root, options).withSelection();
}
