import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { type EmitOptions, emitTarget, type GeneratedFiles } from "../emit/target.ts";
import type { Target } from "../model/types/index.ts";
import type { TargetConfig } from "./config.ts";
import { loadTarget } from "./load.ts";

/** The whole pipeline for one target: .td files to the text of its generated files. Writes nothing. */
export function generate(config: TargetConfig, target: Target = loadTarget(config.input, config)): GeneratedFiles {
  return emitTarget(target, emitOptionsOf(config));
}

function emitOptionsOf({
  input,
  output,
  runtime,
}: TargetConfig): EmitOptions & Required<Pick<EmitOptions, "hookPath">> {
  const specifier = (path: string): string =>
    relative(output, path)
      .replaceAll(sep, "/")
      .replace(/^(?!\.\.\/)/, "./");
  return {
    runtime: runtime !== undefined && isAbsolute(runtime) ? specifier(runtime) : runtime,
    // TypeScript wants a module named as it will be once compiled.
    hookPath: (module) => specifier(resolve(dirname(input), module)).replace(/\.([cm]?)ts$/, ".$1js"),
  };
}
