// Reads and writes a descriptor at once, so that a failure is thrown where it happens.
import { fstatSync, readFileSync, readSync, writeSync } from "node:fs";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** The reader of a pipe has gone, as `head` does. */
export class ClosedPipe extends Error {}

/** A non-blocking pipe is full or empty: give its other end a millisecond. */
function pauseForPipe(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** Waits for some of standard input, and returns how many bytes came: none at its end. */
export function readSome(buffer: Uint8Array): number {
  for (;;) {
    try {
      return readSync(STDIN, buffer);
    } catch (failure) {
      const { code } = failure as NodeJS.ErrnoException;
      // Windows ends a pipe with an error.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw failure;
      pauseForPipe();
    }
  }
}

export function readStandardInput(): Uint8Array {
  if (fstatSync(STDIN).isFile()) return readFileSync(STDIN);
  const chunks: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(1 << 16);
  for (let size = readSome(buffer); size > 0; size = readSome(buffer))
    chunks.push(Buffer.from(buffer.subarray(0, size)));
  return Buffer.concat(chunks);
}

export function writeAll(descriptor: number, chunk: string | Uint8Array): void {
  const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (failure) {
      const { code } = failure as NodeJS.ErrnoException;
      if (code === "EPIPE") throw new ClosedPipe();
      if (code !== "EAGAIN") throw failure;
      pauseForPipe();
    }
  }
}

/** For text whose loss must change neither the work nor the exit code. */
export function writeIfRead(descriptor: number, text: string): void {
  try {
    writeAll(descriptor, text);
  } catch (failure) {
    if (!(failure instanceof ClosedPipe) && descriptor !== STDERR) throw failure;
  }
}
