// POSIX extended regular expressions.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Fault } from "../engine/fault.ts";

export function compilePattern(pattern: string, span: Span): RegExp {
  try {
    return new RegExp(pattern, "s");
  } catch {
    throw new Fault(`"${pattern}" is not a valid regular expression`, span);
  }
}
