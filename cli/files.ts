// Input and output. A file is replaced only once its new content is whole.
import { closeSync, openSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeSync } from "node:fs";
import { fail, Source } from "../runtime/diagnostics/index.ts";
import { ClosedPipe, UsageError } from "./report.ts";

const STDIN = 0;
const STDOUT = 1;

export interface Input {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Reads a file, or standard input when there is no path or it is `-`. */
export function readInput(path: string | undefined): Input {
  const piped = path === undefined || path === "-";
  const name = piped ? "<stdin>" : path;
  return { path: name, bytes: attempt(`read '${name}'`, () => readFileSync(piped ? STDIN : path)) };
}

export function readSource(path: string | undefined): Source {
  const input = readInput(path);
  return new Source(input.path, new TextDecoder().decode(input.bytes));
}

export type Write = (chunk: string | Uint8Array) => void;

/** Streams what `produce` writes to a file, or to standard output when there is no path or it is `-`. */
export function writeOutput(path: string | undefined, produce: (write: Write) => void): void {
  if (path === undefined || path === "-") {
    produce((chunk) => writeAll(STDOUT, chunk));
    return;
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing?.isFile() ? realpathSync(path) : path;
  // A device or a pipe, such as /dev/null, must be written to and not replaced.
  const draft = existing && !existing.isFile() ? target : `${target}.${process.pid}.tmp`;
  const descriptor = attempt(`write '${path}'`, () => openSync(draft, "w", existing?.mode));
  try {
    produce((chunk) => writeAll(descriptor, chunk));
    if (draft !== target) renameSync(draft, target);
  } finally {
    closeSync(descriptor);
    if (draft !== target) rmSync(draft, { force: true });
  }
}

export function refuseToOverwrite(input: string | undefined, output: string | undefined): void {
  const [read, written] = [input, output].map((path) => path && statSync(path, { throwIfNoEntry: false }));
  if (read && written && read.isFile() && read.ino === written.ino && read.dev === written.dev) {
    throw new UsageError(`the output '${output}' would overwrite the input`);
  }
}

function writeAll(descriptor: number, chunk: string | Uint8Array): void {
  const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (failure) {
      const { code } = failure as NodeJS.ErrnoException;
      if (code === "EPIPE") throw new ClosedPipe();
      if (code !== "EAGAIN") throw failure;
      // A non-blocking pipe is full: give its reader a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function attempt<T>(action: string, run: () => T): T {
  try {
    return run();
  } catch (failure) {
    return fail(`cannot ${action}: ${(failure as Error).message.replace(/^\w+: |, \w+( '.*')?$/g, "")}`);
  }
}
