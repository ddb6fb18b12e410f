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

let isDeferring = false;

/** A listener runs only once the work in hand is done. It then ends the process as the signal would have. */
function deferSignals(): void {
  if (isDeferring) return;
  isDeferring = true;
  function stop(signal?: NodeJS.Signals): void {
    isDeferring = false;
    for (const each of SIGNALS) process.off(each, stop);
    if (signal) process.kill(process.pid, signal);
  }
  for (const each of SIGNALS) process.on(each, stop);
  // Node looks for signals between two turns of its loop.
  setImmediate(() => setImmediate(stop));
}
