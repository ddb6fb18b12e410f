import { type Diagnostic, DiagnosticError, error, Source, type Span } from "../../runtime/diagnostics/index.ts";
import { codePointName } from "../../runtime/diagnostics/wording.ts";
import type { Fault } from "../../runtime/text/complaints.ts";

export const MOST_FAULTS = 50;

/** `earlier` is where a thing that is now repeated first stood. */
export type LoggedFault = Fault & { readonly earlier?: number };

/** Turns byte offsets of a UTF-8 text into spans. The text becomes a string only when one is asked for. */
export class FileSpans {
  private readonly bytes: Uint8Array;
  private readonly path: string;
  private source: Source | undefined = undefined;

  constructor(bytes: Uint8Array, path: string) {
    this.bytes = bytes;
    this.path = path;
  }

  span(start: number, end: number): Span {
    const decode = (to: number): string => new TextDecoder().decode(this.bytes.subarray(0, to));
    this.source ??= new Source(this.path, decode(this.bytes.length));
    const { source } = this;
    const isAscii = source.text.length === this.bytes.length;
    return isAscii ? { source, start, end } : { source, start: decode(start).length, end: decode(end).length };
  }
}

/** Control characters, marks of no width and spaces, but for the white space that assembly has. */
const INVISIBLE = /(?![ \t\r\f\v])[\p{Cc}\p{Cf}\p{Z}]/u;

/** Text pasted from a web page looks right and is refused, so the fault has to say what is there. */
function withInvisibleNote(diagnostic: Diagnostic): Diagnostic {
  if (!diagnostic.span) return diagnostic;
  const { source, start } = diagnostic.span;
  const [from, to] = [source.text.slice(0, start).lastIndexOf("\n") + 1, source.text.indexOf("\n", start)];
  const found = INVISIBLE.exec(source.text.slice(from, to < 0 ? undefined : to));
  if (!found) return diagnostic;
  const span = { source, start: from + found.index, end: from + found.index + found[0].length };
  const note = { message: `there is an invisible ${codePointName(found[0])}`, span };
  return { ...diagnostic, notes: [note, ...diagnostic.notes] };
}

/** Faults at byte offsets of a text. */
export class FaultLog {
  limit = MOST_FAULTS;
  private readonly file: FileSpans;
  private readonly faults: LoggedFault[] = [];

  constructor(bytes: Uint8Array, path: string) {
    this.file = new FileSpans(bytes, path);
  }

  /** Throws once there are too many faults. */
  add(fault: Fault, earlier?: number): void {
    this.faults.push({ ...fault, earlier });
    if (this.faults.length === this.limit) this.throwIfAny();
  }

  throwIfAny(): void {
    if (this.faults.length === 0) return;
    this.faults.sort((a, b) => this.compare(a, b));
    const diagnostics = this.faults.map((fault) => withInvisibleNote(this.diagnosticOf(fault)));
    if (diagnostics.length === this.limit) diagnostics.push(error(`stopped after ${this.limit} errors`));
    throw new DiagnosticError(diagnostics);
  }

  diagnosticOf({ message, start, end, earlier }: LoggedFault): Diagnostic {
    const notes = earlier === undefined ? [] : [{ message: "first defined", span: this.file.span(earlier, earlier) }];
    return error(message, this.file.span(start, end), ...notes);
  }

  protected compare(a: LoggedFault, b: LoggedFault): number {
    return a.start - b.start;
  }
}
