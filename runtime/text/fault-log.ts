import { DiagnosticError, error, Source } from "../diagnostics/index.ts";
import type { Fault } from "./complaints.ts";

export const MOST_FAULTS = 50;

/** Faults at byte offsets of a UTF-8 text. The text becomes a string only if there is one to report. */
export class FaultLog {
  private readonly bytes: Uint8Array;
  private readonly path: string;
  private readonly faults: (Fault & { earlier?: number })[] = [];

  constructor(bytes: Uint8Array, path: string) {
    this.bytes = bytes;
    this.path = path;
  }

  /** `earlier` is where a thing that is now repeated first stood. Throws once there are too many faults. */
  add(fault: Fault, earlier?: number): void {
    this.faults.push({ ...fault, earlier });
    if (this.faults.length === MOST_FAULTS) this.throwIfAny();
  }

  throwIfAny(): void {
    if (this.faults.length === 0) return;
    const decode = (end: number): string => new TextDecoder().decode(this.bytes.subarray(0, end));
    const source = new Source(this.path, decode(this.bytes.length));
    const isAscii = source.text.length === this.bytes.length;
    const span = (start: number, end: number) =>
      isAscii ? { source, start, end } : { source, start: decode(start).length, end: decode(end).length };
    const diagnostics = this.faults
      .sort((a, b) => a.start - b.start)
      .map(({ message, start, end, earlier }) => {
        const notes = earlier === undefined ? [] : [{ message: "first defined", span: span(earlier, earlier) }];
        return error(message, span(start, end), ...notes);
      });
    if (diagnostics.length === MOST_FAULTS) diagnostics.push(error(`stopped after ${MOST_FAULTS} errors`));
    throw new DiagnosticError(diagnostics);
  }
}
