// Replaces files so that neither a full disk nor a signal leaves a half-written one, or a draft.
import { closeSync, existsSync, openSync, renameSync, rmSync } from "node:fs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export interface Replacement {
  readonly path: string;
  readonly mode?: number;
  /** Writes the new content. Without it the file is removed. */
  readonly fill?: (descriptor: number) => void;
}

export const draftOf = (path: string): string => `${path}.${process.pid}.tmp`;

/** Writes every new file before it replaces any old one. */
export function replaceFiles(replacements: readonly Replacement[]): void {
  deferSignals();
  try {
    for (const { path, mode, fill } of replacements) {
      if (fill === undefined) continue;
      const descriptor = openSync(draftOf(path), "w", mode);
      try {
        fill(descriptor);
      } finally {
        closeSync(descriptor);
      }
    }
    for (const { path, fill } of replacements) {
      if (fill) renameSync(draftOf(path), path);
      else rmSync(path);
    }
  } finally {
    for (const { path } of replacements) if (existsSync(draftOf(path))) rmSync(draftOf(path));
  }
}

/**
 * A listener runs only once the work in hand is done. It then ends the process as the signal would have.
 * Listeners stay until then, because Node drops a signal that comes just before its listener is removed.
 */
function deferSignals(): void {
  for (const signal of SIGNALS) if (!process.listeners(signal).includes(raise)) process.once(signal, raise);
  // Node looks for signals between two turns of its loop.
  setImmediate(() => setImmediate(() => {}));
}

function raise(signal: NodeJS.Signals): void {
  process.kill(process.pid, signal);
}
