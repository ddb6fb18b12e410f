import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { FileChange } from "../generator/project/output-folder.ts";
import { replaceFiles } from "./replace.ts";
import { writeAll } from "./streams.ts";

export function applyChanges(changes: readonly FileChange[]): void {
  for (const { path } of changes) mkdirSync(dirname(path), { recursive: true });
  replaceFiles(
    changes.map(({ path, content }) => ({
      path,
      fill: content === undefined ? undefined : (descriptor) => writeAll(descriptor, content),
    })),
  );
}
