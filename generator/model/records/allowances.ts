// The names of findings, and which of them a description allows.
import type { Def, Records } from "../../../dsl/index.ts";
import { DiagnosticError, didYouMean, type Note } from "../../../runtime/diagnostics/index.ts";
import type { Findings } from "../../findings.ts";
import { allowedBy, errorAt, failAt } from "./record-fields.ts";

export const FINDINGS = [
  "decoding-conflict",
  "unassigned-bits",
  "unencoded-operand",
  "unbound-field",
  "overlapping-let",
  "truncated-value",
  "unknown-operand",
  "unused-field",
  "ambiguous-syntax",
  "wrong-pattern",
  "wrong-meaning",
  "unused-pattern",
] as const;

export type FindingName = (typeof FINDINGS)[number];

/** What the description allows everywhere. A misspelt name, here or on any record, is a fault. */
export function readAllowances(records: Records, findings: Findings): Set<string> {
  const everywhere = new Set<string>();
  for (const def of records.derivedFrom("Allow")) {
    findings.attempt(() => {
      for (const name of allowedBy(def)) {
        if (!FINDINGS.includes(name as FindingName)) {
          failAt(def, "AllowedFindings", `no finding is called '${name}'${didYouMean(name, FINDINGS)}`);
        }
        if (def.classes.length === 1 || def.isA("Target")) everywhere.add(name);
      }
    });
  }
  return everywhere;
}

/** A finding that changes what is encoded. It fails unless one of the records at fault allows it. */
export function refuse(
  code: FindingName,
  [def, ...others]: readonly Def[],
  field: string,
  message: string,
  ...notes: Note[]
): void {
  if ([def, ...others].some((each) => allowedBy(each).includes(code))) return;
  throw new DiagnosticError([{ ...errorAt(def, field, message, ...notes), code }]);
}
