// Brings a folder up to date with generated files. It touches only files that tdgen wrote, and only if they differ.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import type { GeneratedFiles } from "../emit/target.ts";
import { MANIFEST, NOTICE, RAW_OPERANDS } from "./manifest.ts";

export interface FileChange {
  readonly path: string;
  /** Undefined for a file that is no longer generated. */
  readonly content: string | Uint8Array | undefined;
}

export function planChanges(folder: string, files: GeneratedFiles): FileChange[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const present = entries.filter((entry) => entry.isFile() && isOursByName(entry.name)).map(({ name }) => name);
  return [...new Set([...present, ...files.keys()])].flatMap((name): FileChange[] => {
    const path = join(folder, name);
    const content = files.get(name);
    if (!existsSync(path)) return [{ path, content }];
    // Git may have checked the file out with CRLF.
    const current = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
    if (current === content) return [];
    if (current.slice(0, 4 * NOTICE.length).includes(NOTICE)) return [{ path, content }];
    return content === undefined ? [] : fail(`'${path}' was not written by tdgen, which will not replace it`);
  });
}

function isOursByName(name: string): boolean {
  return name.endsWith(".ts") || name === MANIFEST || name === RAW_OPERANDS;
}

/** Writes every new file before it replaces any old one, so that a full disk loses nothing. */
export function applyChanges(changes: readonly FileChange[]): void {
  const draft = (path: string): string => `${path}.${process.pid}.tmp`;
  try {
    for (const { path, content } of changes) {
      mkdirSync(join(path, ".."), { recursive: true });
      if (content !== undefined) writeFileSync(draft(path), content);
    }
    for (const { path, content } of changes) {
      if (content === undefined) rmSync(path);
      else renameSync(draft(path), path);
    }
  } finally {
    for (const { path } of changes) if (existsSync(draft(path))) rmSync(draft(path));
  }
}

export function describeChanges({ length }: readonly FileChange[]): string {
  return length === 0 ? "up to date" : `${count(length, "file")} changed`;
}

/** Writes a file that only saves time. A read-only project still works without it. */
export function keepIfPossible(path: string, content: string | Uint8Array): void {
  try {
    applyChanges([{ path, content }]);
  } catch {}
}
