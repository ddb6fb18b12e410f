// Writes to a descriptor at once, so that a failure is thrown where it happens.
import { writeSync } from "node:fs";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** The reader of a pipe has gone, as `head` does. */
export class ClosedPipe extends Error {}

/** A non-blocking pipe is full or empty: give its other end a millisecond. */
export function pauseForPipe(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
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
