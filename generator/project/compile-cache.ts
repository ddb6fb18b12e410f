// Keeps each processor's compiled script, so that `asm` and `disasm` start without the generator or esbuild.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CompiledScript } from "./bytecode-cache.ts";
import { type Project, readProject } from "./config.ts";
import { readManifest, SELECTORS } from "./manifest.ts";
import { keepIfPossible } from "./output-folder.ts";
import { packageFile } from "./package-files.ts";

function cacheFolder({ folder }: Project): string {
  // The package's own scripts are shipped with it.
  return join(folder, folder === resolve(packageFile(".")) ? "dist/compiled" : "node_modules/.cache/tdgen");
}

/** Where to keep something that was made from generated code with this digest. */
export function cachePath(project: Project, name: string, digest: string, extension: string): string {
  return join(cacheFolder(project), `${name}-${digest}.${extension}`);
}

export async function cachedScript(
  project: Project,
  output: string,
  module: string,
  digest: string,
): Promise<CompiledScript> {
  const path = cachePath(project, module, digest, "cjs");
  const bytecodePath = `${path}.bytecode`;
  if (existsSync(path)) return { text: readFileSync(path, "utf8"), bytecodePath };
  const text = await (await import("./compile.ts")).compile(output, module);
  keepIfPossible(path, text);
  return { text, bytecodePath };
}

/** A digest does not cover hooks, so generating starts afresh. */
export function clearCache(project: Project): void {
  rmSync(cacheFolder(project), { recursive: true, force: true });
}

/** Compiles all of a project's generated processors now, so that no later command has to. */
export async function precompile(configPath: string): Promise<void> {
  const project = readProject(configPath);
  for (const { output } of project.targets) {
    const { digest = "", processors = [], selects } = readManifest(output) ?? {};
    const modules = new Set(processors.map(({ module }) => module));
    if (selects) modules.add(SELECTORS);
    await Promise.all(Array.from(modules, (module) => cachedScript(project, output, module, digest)));
  }
}
