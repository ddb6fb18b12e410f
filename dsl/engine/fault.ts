import { type Diagnostic, error, type Note, type Span } from "../../runtime/diagnostics/index.ts";
import { TooLarge } from "../limits.ts";
import type { Def } from "./def.ts";

const LONGEST_CHAIN = 20;

/** Thrown to abandon one field or statement. It is no `Error`, because a stack trace would only cost time. */
export class EvaluationFault {
  readonly message: string;
  readonly span: Span | undefined;
  /** Something true of the record at hand, such as "op is 31". */
  readonly fact: string | undefined;
  readonly notes: Note[] = [];
  /** Whether it may go away once more records are defined. */
  premature = false;
  /** The stable name of its kind, if it has one. */
  code: string | undefined = undefined;

  constructor(message: string, span: Span | undefined, fact?: string) {
    this.message = message;
    this.span = span;
    this.fact = fact;
  }

  note(message: string, span?: Span): this {
    this.notes.push({ message, span });
    return this;
  }

  /** `def` is the record that was being evaluated. */
  toDiagnostic(def: Def | undefined, origin: readonly Note[] = def?.origin ?? []): Diagnostic {
    const notes = [...this.notes];
    if (def && def.span !== this.span) {
      const subject = def.anonymous ? "an anonymous record" : `'${def.name}'`;
      notes.push({ message: `${this.fact ? `${this.fact} ` : ""}in ${subject}, defined`, span: def.span });
    }
    const diagnostic = error(this.message, this.span, ...notes, ...origin.slice(0, LONGEST_CHAIN));
    return this.code === undefined ? diagnostic : { ...diagnostic, code: this.code };
  }
}

/** What follows from an error that has been reported already. */
export const ECHO = new EvaluationFault("this has no value because of an earlier error", undefined);
ECHO.code = "follows-error";

export function isStackOverflow(thrown: unknown): boolean {
  return thrown instanceof RangeError && thrown.message.includes("call stack");
}

export function tooDeep(span: Span | undefined): EvaluationFault {
  return new EvaluationFault("this recurses too deeply, perhaps without end", span);
}

/** Tells the faults of the input, which include exhausting the stack, from faults of tdgen. */
export function asFault(thrown: unknown, span: Span | undefined): EvaluationFault {
  if (thrown instanceof EvaluationFault) return thrown;
  if (thrown instanceof TooLarge) return new EvaluationFault(thrown.message, span);
  if (!(thrown instanceof RangeError)) throw thrown;
  return isStackOverflow(thrown) ? tooDeep(span) : new EvaluationFault("this makes too large a value", span);
}
