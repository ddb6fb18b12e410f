// An included file means nothing alone, so it is analysed through a root that includes it.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { loadAll, YAMLException } from "js-yaml";
import { type EvaluateOptions, listFiles } from "../dsl/index.ts";
import { withPrelude } from "../generator/package/package-files.ts";
import { findConfig, readProject, type TargetConfig } from "../generator/project/config.ts";
import { unlessFaulty } from "../runtime/diagnostics/index.ts";

export type Root = Pick<TargetConfig, "input" | "includeDirs" | "baseDir" | "defines">;

const COMPILE_COMMANDS = "tablegen_compile_commands.yml";
/** LLVM lists hundreds of roots, and trying one means parsing it. */
const MOST_TRIED = 12;

export function findRoot(path: string, options: EvaluateOptions): Root {
  const nearest = nearestRoots(path).slice(0, MOST_TRIED);
  return nearest.find((root) => includes(root, path, options)) ?? { input: path, includeDirs: nearest[0]?.includeDirs };
}

/** Every listed root that includes the file. */
export function findRoots(path: string, options: EvaluateOptions): Root[] {
  return nearestRoots(path).filter((root) => includes(root, path, options));
}

function includes(root: Root, path: string, options: EvaluateOptions): boolean {
  return listFiles(root.input, withPrelude({ ...options, ...root })).some((file) => resolve(file) === path);
}

function nearestRoots(path: string): Root[] {
  const listed = [...projectRoots(dirname(path)), ...llvmRoots(path)].map((root) => ({
    ...root,
    input: resolve(root.input),
    baseDir: root.baseDir && resolve(root.baseDir),
    includeDirs: root.includeDirs?.map((folder) => resolve(folder)),
  }));
  const nearness = ({ input }: Root): number => (input === path ? Number.MAX_SAFE_INTEGER : sharedFolders(input, path));
  return listed.sort((a, b) => nearness(b) - nearness(a));
}

function sharedFolders(a: string, b: string): number {
  const [left, right] = [a, b].map((path) => dirname(path).split(sep));
  const differs = left.findIndex((folder, index) => folder !== right[index]);
  return differs < 0 ? left.length + 0.5 : differs;
}

export function projectRoots(folder: string): readonly Root[] {
  const config = findConfig(folder);
  // `tdgen gen` reports a broken configuration. The file can still be edited meanwhile.
  return config === undefined ? [] : (unlessFaulty(() => readProject(config).targets) ?? []);
}

function llvmRoots(path: string): Root[] {
  for (let folder = dirname(path); dirname(folder) !== folder; folder = dirname(folder)) {
    const file = [join(folder, COMPILE_COMMANDS), join(folder, "build", COMPILE_COMMANDS)].find(existsSync);
    if (file === undefined) continue;
    return readDocuments(file).flatMap((document): Root[] => {
      const { filepath: input, includes } = Object(document) as Record<string, unknown>;
      if (typeof input !== "string") return [];
      const folders = typeof includes === "string" ? includes.split(";").filter((each) => each !== "") : [];
      return [
        { input: resolve(dirname(file), input), includeDirs: folders.map((each) => resolve(dirname(file), each)) },
      ];
    });
  }
  return [];
}

/** None if the file is damaged. Each document's tag, `!FileInfo:`, says nothing. */
function readDocuments(path: string): unknown[] {
  try {
    return loadAll(readFileSync(path, "utf8").replace(/^(\ufeff?---) !\S+/gm, "$1"));
  } catch (failure) {
    if (failure instanceof YAMLException) return [];
    throw failure;
  }
}
