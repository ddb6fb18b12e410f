import { DiagnosticError, formatPosition, parseHex } from "tdgen/runtime";

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
export const assembleToHex = (codec, text) => toHex(codec.assemble(text).bytes);
export const disassembleHex = (codec, hex) => codec.disassemble(parseHex(hex)).trimEnd();

/** The result, or undefined if the input is refused. Any failure but a diagnostic is thrown on. */
export function attempt(action) {
  try {
    return action();
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
    return undefined;
  }
}

/** The faults that an action reports, as `file:line:column: message`. */
export function faultsOf(action) {
  try {
    action();
    return [];
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
    return failure.diagnostics.map(({ span, message }) => (span ? `${formatPosition(span)}: ${message}` : message));
  }
}
