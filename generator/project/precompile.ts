// Apart from on-disk.ts, so that the package's public types do not need Node's.
import { readProject } from "./config.ts";
import { SELECTION_TABLE, SEMANTICS } from "./manifest.ts";
import { GeneratedFolder } from "./on-disk.ts";

/** Compiles all of a project's generated processors now, so that no later command has to. */
export async function precompile(configPath: string): Promise<void> {
  const project = readProject(configPath);
  for (const folder of project.targets.flatMap((config) => GeneratedFolder.open(project, config) ?? [])) {
    const modules = new Set(folder.manifest.processors.map(({ module }) => module));
    if (folder.manifest.selects) modules.add(SELECTION_TABLE);
    if (folder.manifest.runs) modules.add(SEMANTICS);
    await Promise.all(Array.from(modules, (module) => folder.script(module)));
  }
}
