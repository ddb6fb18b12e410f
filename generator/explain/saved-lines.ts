// Generated code cites rules by name. Their lines come from the description, and are kept while it stays as it is.
import { existsSync, readFileSync } from "node:fs";
import { keepIfPossible } from "../project/output-folder.ts";
import { stampOf } from "./saved-places.ts";

interface SavedLines {
  readonly files: readonly (readonly [path: string, stamp: string])[];
  readonly lines: readonly (readonly [citation: string, line: string])[];
}

/** Undefined if none are saved at the path, or a file that they cite has changed. */
export function savedLines(path: string): Map<string, string> | undefined {
  if (!existsSync(path)) return undefined;
  const { files, lines } = JSON.parse(readFileSync(path, "utf8")) as SavedLines;
  return files.every(([file, stamp]) => stampOf(file) === stamp) ? new Map(lines) : undefined;
}

export function saveLines(path: string, files: readonly string[], lines: ReadonlyMap<string, string>): void {
  const saved: SavedLines = { files: files.map((file) => [file, stampOf(file)]), lines: [...lines] };
  keepIfPossible(path, JSON.stringify(saved));
}
