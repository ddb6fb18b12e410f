// Keeps the syntax trees of large descriptions between runs, in the package's own folder, as its bytecode is kept.
import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { TreeStore } from "../../dsl/index.ts";
import { packageFile } from "../package/package-files.ts";
import { readCacheFile, writeCacheFile } from "./cache-file.ts";
import { stampOf } from "./input-files.ts";

/** Each edit of a file adds one. With more than this, the folder starts afresh. */
const MOST_TREES = 2_000;

export function savedTrees(): TreeStore {
  const folder = packageFile("dist/trees");
  const build = stampOf(packageFile("dist/cli/main.js"));
  let isWritable: boolean | undefined;
  return (text, decisions) => {
    const name = createHash("sha256").update(`${decisions} `).update(text).digest("hex");
    const file = { path: join(folder, name), key: build };
    const bytes = readCacheFile(file);
    if (bytes) return { bytes };
    isWritable ??= makeRoom(folder);
    return isWritable ? { save: (content) => writeCacheFile(file, content) } : {};
  };
}

/** Returns whether trees can be saved there. */
function makeRoom(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    if (readdirSync(folder).length > MOST_TREES) rmSync(folder, { recursive: true });
    return true;
  } catch {
    return false;
  }
}
