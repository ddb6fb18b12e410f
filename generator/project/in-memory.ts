// A description's generated code, made and run without writing a file.

import { dirname } from "node:path";
import { fail } from "../../runtime/diagnostics/index.ts";
import type { Selector } from "../../tools/compiler/index.ts";
import type { Codec } from "../../tools/index.ts";
import type { SemanticsTable } from "../../tools/semantics/table.ts";
import { linesOf } from "../model/patterns/names.ts";
import type { Target } from "../model/types/index.ts";
import { compile } from "./compile.ts";
import type { TargetConfig } from "./config.ts";
import { generate } from "./generate.ts";
import type { Generated } from "./generated.ts";
import { instantiate } from "./instantiate.ts";
import { loadTarget } from "./load.ts";
import { MANIFEST, type Manifest, SELECTORS } from "./manifest.ts";
import { instantiateSelection } from "./selectors.ts";

type SourceOptions = Pick<TargetConfig, "includeDirs" | "defines" | "mattr">;

export function generateInMemory(input: string, options: SourceOptions = {}, target?: Target): Generated {
  const config = { ...options, input, output: dirname(input) };
  const files = generate(config, target);
  const manifest = JSON.parse(files.get(MANIFEST) ?? "") as Manifest;
  return { config, manifest, script: (module) => compile(config.output, module, files) };
}

/** The codec of each processor, or of those in `processors`, by name. A variant is under its record's name. */
export async function loadCodecs(
  input: string,
  options: SourceOptions & { readonly processors?: readonly string[] } = {},
): Promise<Record<string, Codec>> {
  const target = loadTarget(input, options);
  const processors = target.processors.filter(({ name }) => options.processors?.includes(name) ?? true);
  const { manifest, script } = generateInMemory(input, options, { ...target, processors });
  const entries = manifest.processors.map(async ({ id }) => [id, instantiate<Codec>(await script(id))] as const);
  return Object.fromEntries(await Promise.all(entries));
}

/** The selector of each processor, by name. There are none if the description has no patterns. */
export async function loadSelectors(input: string, options: SourceOptions = {}): Promise<Record<string, Selector>> {
  const target = loadTarget(input, options);
  if (target.selection === undefined) return {};
  const lines = linesOf(target.selection);
  const selectors = instantiateSelection<Record<string, Selector>>(
    await generateInMemory(input, options, target).script(SELECTORS),
  );
  return Object.fromEntries(Object.entries(selectors).map(([id, selector]) => [id, selector.citing(lines)]));
}

/** What an emulator needs besides a codec. */
export function loadSemantics(input: string, options: SourceOptions = {}): SemanticsTable {
  return loadTarget(input, options).semantics?.table ?? fail(`${input} has no semantics`);
}
