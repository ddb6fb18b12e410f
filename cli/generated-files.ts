import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { FileChange } from "../generator/project/output-folder.ts";
import { replaceFiles } from "./replace.ts";

export function applyChanges(changes: readonly FileChange[]): void {
  for (const folder of new Set(changes.map(({ path }) => dirname(path)))) mkdirSync(folder, { recursive: true });
  replaceFiles(
    changes.map(({ path, content }) => ({
      path,
      fill: content === undefined ? undefined : (descriptor) => writeFileSync(descriptor, content),
    })),
  );
}
