import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fail, Source } from "../../runtime/diagnostics/index.ts";
import validate from "../../schemas/config.schema.json?validator";
import { parseJson, spanIn } from "./json.ts";

export const CONFIG = "tdgen.config.json";

/** Paths are relative to the working folder. */
export interface TargetConfig {
  readonly input: string;
  readonly output: string;
  readonly includeDirs?: readonly string[];
  /** The folder of the configuration file, which is searched last for includes. */
  readonly baseDir?: string;
  readonly defines?: readonly string[];
  /** See `LoadOptions`. */
  readonly mattr?: string;
  /** A package name, or an absolute path. */
  readonly runtime?: string;
}

export interface Project {
  readonly folder: string;
  readonly targets: readonly TargetConfig[];
}

/** The nearest configuration file in a folder or above it. */
export function findConfig(start = "."): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG))) return join(folder, CONFIG);
    if (dirname(folder) === folder) return undefined;
  }
}

export function readProject(configPath: string, bytes: Uint8Array = readFileSync(configPath)): Project {
  const folder = dirname(resolve(configPath));
  const local = (path: string): string => relative(".", resolve(folder, path.replaceAll("\\", "/"))) || ".";
  const source = new Source(relative(".", configPath), new TextDecoder().decode(bytes));
  const config = parseJson<{ runtime?: string; targets: TargetConfig[] }>(source, validate);
  const targets = config.targets.map(({ input, output, includeDirs, defines }) => ({
    input: local(input),
    output: local(output),
    includeDirs: includeDirs?.map(local),
    baseDir: local("."),
    defines,
    runtime: config.runtime?.startsWith(".") ? resolve(folder, config.runtime) : config.runtime,
  }));
  const repeated = targets.findIndex(
    ({ output }, index) => targets.findIndex((each) => each.output === output) < index,
  );
  if (repeated >= 0)
    fail("each target needs an output folder of its own", spanIn(source, ["targets", repeated, "output"]));
  return { folder, targets };
}
