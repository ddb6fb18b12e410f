import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";

const MAIN = "dist/cli/main.js";

/** The script of tdgen's command line: in the configured folder, or else in the workspace, or else on the path. */
export function findCommandLine(configured: string, folders: readonly string[], searchPath: string): string {
  if (configured !== "") {
    const main = resolve(folders[0] ?? "", configured, MAIN);
    if (existsSync(main)) return main;
    throw new Error(`the setting tdgen.path must name the folder of a built tdgen, but there is no ${main}`);
  }
  const programFolders = searchPath.split(delimiter).filter(isAbsolute);
  // On Windows, npm puts a global package beside its command. Elsewhere the command is a link to the script.
  const installed = [...folders.flatMap(withParents), ...programFolders].map((folder) =>
    join(folder, "node_modules/tdgen", MAIN),
  );
  const linked = programFolders.map((folder) => join(folder, "tdgen")).filter(existsSync);
  const found = installed.find(existsSync) ?? linked.map((link) => realpathSync(link)).find((to) => to.endsWith(MAIN));
  if (found) return found;
  throw new Error("there is no tdgen in the workspace or on the path; install it, or set tdgen.path");
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
