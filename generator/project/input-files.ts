// Remembers the files that a result was made from, and tells cheaply whether they are still the same.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { crc32 } from "node:zlib";

/** A file as it was read. One that was looked for and not found counts too, since it may appear. */
export interface FileState {
  readonly path: string;
  readonly stamp: string;
  readonly checksum: number | null;
}

/** Changes whenever the file does, or the path leads to another. It also changes when a file is only copied or touched. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

export class InputFiles {
  private readonly states = new Map<string, FileState>();

  /** With absolute paths. */
  get all(): FileState[] {
    return [...this.states.values()];
  }

  /** Suits the `readFile` option of an evaluation. */
  readonly readFile = (path: string): string | undefined => this.add(path)?.toString();

  add(path: string): Buffer | undefined {
    const { state, bytes } = readState(resolve(path));
    if (!this.states.has(state.path)) this.states.set(state.path, state);
    return bytes;
  }
}

export function isUntouched({ path, stamp }: FileState): boolean {
  return stampOf(path) === stamp;
}

/** The stamp is taken first, so that an edit during the read shows as a change later. */
export function readState(path: string): { state: FileState; bytes?: Buffer } {
  const stamp = stampOf(path);
  try {
    const bytes = stamp === "" ? undefined : readFileSync(path);
    return { state: { path, stamp, checksum: bytes ? crc32(bytes) : null }, bytes };
  } catch {
    return { state: { path, stamp, checksum: null } };
  }
}
