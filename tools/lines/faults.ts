import type { DiagnosticError } from "../../runtime/diagnostics/index.ts";
import type { LineFault } from "./types.ts";

/** A fault in a macro's body is put on the line that calls the macro. */
export function lineFaults({ diagnostics }: DiagnosticError): LineFault[] {
  return diagnostics.map(({ message, span, notes }) => {
    const place = notes.findLast((note) => note.message.startsWith("from '"))?.span ?? span;
    const advice = notes.filter((note) => !note.span).map((note) => note.message);
    return { line: place?.source.locate(place.start).line, message: [message, ...advice].join("; ") };
  });
}
