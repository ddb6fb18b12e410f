import type { Diagnostic, Note, Span } from "../../runtime/diagnostics/index.ts";
import type { FindingName } from "../model/records/allowances.ts";
import { formatRange } from "../model/types/bits.ts";
import type { Instruction, Origin } from "../model/types/index.ts";

/** A finding that leaves the description fit to generate. */
export function warning(code: FindingName, message: string, span: Span, ...notes: Note[]): Diagnostic {
  return { severity: "warning", message, span, notes, code };
}

export function allows(code: FindingName, ...origins: readonly Origin[]): boolean {
  return origins.some(({ allowed }) => allowed?.includes(code));
}

export function pairAllows(code: FindingName, a: Instruction, b: Instruction): boolean {
  return allows(code, a.origin, a.encodingOrigin, b.origin, b.encodingOrigin);
}

export function nameOf({ origin, mnemonic }: Instruction): string {
  return (origin.isAnonymous && mnemonic) || origin.record;
}

/** `31-27, 16`, highest first. */
export function formatBits(bits: readonly number[]): string {
  const sorted = bits.toSorted((a, b) => b - a);
  const runs: string[] = [];
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (sorted[last + 1] === sorted[last] - 1) last++;
    runs.push(formatRange(sorted[last], last - first + 1));
  }
  return runs.join(", ");
}

export function textOf({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** "in 'A', defined at ...", for a finding that several records share. */
export function seenIn(origins: readonly Origin[]): Note {
  const [{ record, isAnonymous, span }, { length }] = [origins[0], origins];
  const others = length === 1 ? "" : ` and ${length - 1} more`;
  return { message: `in ${isAnonymous ? "an anonymous record" : `'${record}'`}${others}, defined`, span };
}
