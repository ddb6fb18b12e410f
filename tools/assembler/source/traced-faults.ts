// Shows a fault in an expansion at its line in a file, with the calls that led there.
import { type Diagnostic, error, type Note, type Span } from "../../../runtime/diagnostics/index.ts";
import { IS_SYMBOL } from "../../../runtime/text/characters.ts";
import type { Scanner } from "../../../runtime/text/scanner.ts";
import { FaultLog, FileSpans, type LoggedFault } from "../fault-log.ts";
import type { SourceText } from "./source-text.ts";

/** A longer chain of calls is shown by its two ends. */
const MOST_CALLS_SHOWN = 10;

export class TracedFaultLog extends FaultLog {
  private readonly input: Scanner;
  private readonly source: SourceText;

  constructor(input: Scanner, source: SourceText, path: string) {
    super(input.bytes, path);
    this.input = input;
    this.source = source;
  }

  override diagnosticOf({ message, start, end, earlier }: LoggedFault): Diagnostic {
    // A bundle that was gathered from its lines is no call.
    const calls = this.callsTo(start).filter((at) => IS_SYMBOL[this.input.bytes[at]] === 1);
    const hidden =
      calls.length > MOST_CALLS_SHOWN ? calls.splice(MOST_CALLS_SHOWN / 2, calls.length - MOST_CALLS_SHOWN) : [];
    const notes = calls.map((at) => this.noteOfCall(at));
    if (hidden.length > 0) notes.splice(MOST_CALLS_SHOWN / 2, 0, { message: `and ${hidden.length} more` });
    if (earlier !== undefined) notes.push({ message: "first defined", span: this.spanOf(earlier, earlier) });
    return error(message, this.spanOf(start, end), ...notes);
  }

  /** In the order of reading. */
  protected override compare(a: LoggedFault, b: LoggedFault): number {
    const [first, second] = [a, b].map(({ start }) => [start, ...this.callsTo(start)].reverse());
    const index = first.findIndex((at, depth) => at !== second[depth]);
    return index < 0 ? first.length - second.length : first[index] - (second[index] ?? -1);
  }

  /** The innermost comes first. */
  private callsTo(position: number): number[] {
    const calls: number[] = [];
    for (let at = this.source.parts.at(position).calledAt; at >= 0; at = this.source.parts.at(at).calledAt)
      calls.push(at);
    return calls;
  }

  private noteOfCall(start: number): Note {
    let end = start + 1;
    while (IS_SYMBOL[this.input.bytes[end]] === 1) end++;
    return { message: `from '${this.input.slice(start, end)}'`, span: this.spanOf(start, end) };
  }

  private spanOf(from: number, to: number): Span {
    let [start, end] = [from, to];
    for (;;) {
      const part = this.source.parts.at(start);
      const { origin: body, use } = part;
      if (body instanceof FileSpans) return body.span(start - part.start, end - part.start);
      const first = body.origin(use, this.source.texts, start - part.start).start;
      end = end > start ? Math.max(first, body.origin(use, this.source.texts, end - 1 - part.start).end) : first;
      start = first;
    }
  }
}
