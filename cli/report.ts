// Everything that the command line says on standard error, and the exit code that goes with it.
import { type Diagnostic, DiagnosticError, error, formatDiagnostic } from "../runtime/diagnostics/index.ts";
import { ClosedPipe, STDERR, writeIfRead } from "./streams.ts";

/** The command was called wrongly. */
export class UsageError extends Error {}

export function wantsColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

export function report(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    const text = formatDiagnostic(diagnostic, { color: wantsColor(process.stderr) });
    writeIfRead(STDERR, `${diagnostic.span ? "" : "tdgen: "}${text}\n`);
  }
}

/** On a terminal, says what is going on while it does. */
export function withProgress<T>(activity: string, work: () => T): T {
  if (!process.stderr.isTTY) return work();
  process.stderr.write(`${activity}...`.slice(0, (process.stderr.columns || 80) - 1));
  try {
    return work();
  } finally {
    process.stderr.write("\r\x1b[K");
  }
}

/** For long work within `withProgress`. A terminal's line is rewritten, and a log gets a new one now and then. */
export function countingProgress(activity: string): (done: number, total: number, name: string) => void {
  const { isTTY, columns } = process.stderr;
  const interval = isTTY ? 100 : 15_000;
  let shown = Date.now();
  return (done, total, name) => {
    if (Date.now() - shown < interval) return;
    shown = Date.now();
    const line = `${activity}: ${done} of ${total}, ${name}`;
    writeIfRead(STDERR, isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line}\n`);
  };
}

/** Reports what a command threw, and returns the exit code. */
export function reportFailure(failure: unknown): number {
  if (failure instanceof ClosedPipe) return Number(process.exitCode ?? 0);
  if (failure instanceof DiagnosticError) {
    report(failure.diagnostics);
    return 1;
  }
  const message = failure instanceof Error ? failure.message : String(failure);
  const expected = failure instanceof UsageError || (failure instanceof Error && "syscall" in failure);
  report([error(expected ? message : `internal fault, please report it: ${message}`)]);
  if (process.env.TDGEN_DEBUG) console.error(failure);
  return failure instanceof UsageError ? 2 : 1;
}
