import { countBefore } from "../sorted.ts";

/** A text file. Positions in it are offsets; lines and columns are worked out only to show a diagnostic. */
export class Source {
  readonly path: string;
  readonly text: string;
  private lineStarts: number[] | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
  }

  /** The line and column of an offset, both counted from 1. */
  locate(offset: number): { line: number; column: number } {
    const starts = this.starts();
    const line = Math.max(
      1,
      countBefore(starts, (start) => start <= offset),
    );
    return { line, column: offset - starts[line - 1] + 1 };
  }

  /** The text of a line, counted from 1, without its line end. */
  line(line: number): string {
    const starts = this.starts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/\r?\n$/, "");
  }

  private starts(): number[] {
    if (this.lineStarts) return this.lineStarts;
    const starts = [0];
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) starts.push(at + 1);
    this.lineStarts = starts;
    return starts;
  }
}

export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** `file:line:column` */
export function formatPosition(span: Span): string {
  const { line, column } = span.source.locate(span.start);
  return `${span.source.path}:${line}:${column}`;
}
