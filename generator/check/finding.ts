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

/** Where a finding about two instructions points. A `defm` is a record's row, so the outermost that differ are shown. */
export function definitionsOf(earlier: Instruction, later: Instruction): { span: Span; notes: Note[] } {
  const [first, second] = [earlier, later].map(({ origin }) =>
    [origin.span, ...(origin.expansions?.() ?? []).flatMap(({ span }) => span ?? [])].reverse(),
  );
  const isSame = (a: Span, b?: Span): boolean => a.source === b?.source && a.start === b.start;
  const depth = Math.max(
    0,
    first.findIndex((span, index) => !isSame(span, second[index])),
  );
  return {
    span: second[depth] ?? later.origin.span,
    notes: [{ message: `'${nameOf(earlier)}' is defined`, span: first[depth] }],
  };
}
