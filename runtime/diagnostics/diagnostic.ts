import { formatPosition, type Span } from "./source.ts";
import { styled } from "./wording.ts";

/** Reads as "MESSAGE at file:line:column" when it has a span. */
export interface Note {
  readonly message: string;
  readonly span?: Span;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly span?: Span;
  readonly notes: readonly Note[];
  /** The stable name of a finding, such as `decoding-conflict`. */
  readonly code?: string;
}

export function error(message: string, span?: Span, ...notes: Note[]): Diagnostic {
  return { severity: "error", message, span, notes };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

/** A fault in the user's input. Anything else that tdgen throws is a fault in tdgen. */
export class DiagnosticError extends Error {
  override readonly name = "DiagnosticError";
  declare readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n"));
    // Node prints an error's enumerable properties, and each diagnostic holds the whole source.
    Object.defineProperty(this, "diagnostics", { value: diagnostics });
  }
}

export function fail(message: string, span?: Span, ...notes: Note[]): never {
  throw new DiagnosticError([error(message, span, ...notes)]);
}

/** Gives what `read` gives, or the faults that it finds in its input. */
export function orFaults<Result>(read: () => Result): Result | DiagnosticError {
  try {
    return read();
  } catch (failure) {
    if (failure instanceof DiagnosticError) return failure;
    throw failure;
  }
}

/** Undefined if `read` finds a fault in its input. */
export function unlessFaulty<Result>(read: () => Result): Result | undefined {
  const result = orFaults(read);
  return result instanceof DiagnosticError ? undefined : result;
}

const STYLES = { error: "1;31", warning: "1;33", note: "1;36", strong: "1", faint: "2" } as const;
const EXCERPT_WIDTH = 160;

export function formatDiagnostic(diagnostic: Diagnostic, { color = false } = {}): string {
  const paint = (style: keyof typeof STYLES, text: string): string => styled(color ? STYLES[style] : "", text);
  const { severity, message, span, notes, code } = diagnostic;
  const place = span ? `${paint("strong", `${formatPosition(span)}:`)} ` : "";
  const lines = [`${place}${paint(severity, `${severity}:`)} ${paint("strong", message)}${code ? ` [${code}]` : ""}`];
  if (span) {
    const { gutter, text, indent, carets } = excerpt(span);
    lines.push(`  ${paint("faint", `${gutter} |`)} ${text}`);
    lines.push(`  ${paint("faint", `${" ".repeat(gutter.length)} |`)} ${indent}${paint(severity, carets)}`);
  }
  for (const note of notes) {
    lines.push(`  ${paint("note", "note:")} ${note.message}${note.span ? ` at ${formatPosition(note.span)}` : ""}`);
  }
  return lines.join("\n");
}

function excerpt(span: Span): { gutter: string; text: string; indent: string; carets: string } {
  const { line, column } = span.source.locate(span.start);
  const skipped = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
  const shown = span.source.line(line).slice(skipped, skipped + EXCERPT_WIDTH);
  // Control characters in a file must not reach the terminal.
  const text = shown.replace(/[^\t\P{Cc}]/gu, "\ufffd");
  const start = column - 1 - skipped;
  return {
    gutter: String(line),
    text,
    indent: text.slice(0, start).replace(/[^\t]/gu, " "),
    carets: "^".repeat(Math.max(1, Math.min(span.end - span.start, text.length - start))),
  };
}
