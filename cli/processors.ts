// Finds the processor that a command names: in --td's description, the nearest project, or the package's own targets.
import type { Processor, Target } from "../generator/model/types/index.ts";
import { cachedScript, cachePath } from "../generator/project/compile-cache.ts";
import { CONFIG, findConfig, readProject, type TargetConfig } from "../generator/project/config.ts";
import type { Generated } from "../generator/project/generated.ts";
import { instantiate } from "../generator/project/instantiate.ts";
import { type ManifestProcessor, readManifest } from "../generator/project/manifest.ts";
import { packageFile } from "../generator/project/package-files.ts";
import { bytecode, type Codec, didYouMean, type ElfFile, fail } from "../tools/index.ts";
import type { Input } from "./files.ts";
import { UsageError } from "./report.ts";

export interface DescriptionOptions {
  readonly includeDir?: readonly string[];
  readonly define?: readonly string[];
  readonly mattr?: string;
}

export interface ProcessorOptions extends DescriptionOptions {
  readonly td?: string;
}

/** A target's configuration, with the command's -I, -D and --mattr. */
export function withOptions(config: TargetConfig, options: DescriptionOptions): TargetConfig {
  const { includeDir = [], define = [], mattr } = options;
  return {
    ...config,
    mattr,
    includeDirs: [...includeDir, ...(config.includeDirs ?? [])],
    defines: [...define, ...(config.defines ?? [])],
  };
}

/** The generated code of a processor whose instructions are words of bit fields. */
export async function loadCodec(cpu: string | ElfFile, options: ProcessorOptions): Promise<Codec> {
  return withWords(await loadAnyCodec(cpu, options));
}

export function withWords(codec: Codec | bytecode.ByteCodec): Codec {
  if (!(codec instanceof bytecode.ByteCodec)) return codec;
  throw new UsageError(`this needs instructions with fixed bit fields, and ${codec.name} runs a byte code`);
}

/** The processor that a byte code's file names, if it is one and does. */
export async function processorInContainer(
  { bytes, path }: Input,
  options: ProcessorOptions,
): Promise<string | undefined> {
  const targets = options.td === undefined ? generatedTargets() : [await describedTarget(options.td, options)];
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  const reader = targets
    .flatMap(({ manifest }) => manifest.processors)
    .find(({ magic }) => magic && start.startsWith(magic));
  const codec = reader && (await loadAnyCodec(reader.name, options));
  if (!(codec instanceof bytecode.ByteCodec)) return undefined;
  const name = codec.container.processorOf?.(bytes, path);
  if (name === undefined)
    throw new UsageError(`'${path}' does not say what it is for, so --mcpu must name its processor`);
  return name;
}

/** The generated code of a processor, named or taken from an ELF header. */
export async function loadAnyCodec(
  cpu: string | ElfFile,
  options: ProcessorOptions,
): Promise<Codec | bytecode.ByteCodec> {
  if (options.td !== undefined && typeof cpu === "string") return describedCodec(options.td, cpu, options);
  const targets = options.td === undefined ? generatedTargets() : [await describedTarget(options.td, options)];
  const { target, processor } = find(targets, typeof cpu === "string" ? cpu : nameInHeader(targets, cpu), options);
  return instantiate<Codec | bytecode.ByteCodec>(await target.script(processor.module)).named(processor.name);
}

/** A processor, and its target's generated code. */
export async function findGenerated(
  cpu: string,
  options: ProcessorOptions,
): Promise<{ target: Generated; processor: ManifestProcessor }> {
  return find(
    options.td === undefined ? generatedTargets() : [await describedTarget(options.td, options)],
    cpu,
    options,
  );
}

const models = new Map<string, Target>();

/** The model of a processor, read from its .td files as they are now. */
export async function loadModel(
  cpu: string,
  options: ProcessorOptions,
): Promise<{ target: Target; processor: Processor }> {
  const { loadEncodings } = await import("../generator/project/load.ts");
  (await import("./engine.ts")).tuneEngine();
  const found =
    options.td === undefined
      ? find(generatedTargets(), cpu, options).target.config
      : { input: options.td, output: "." };
  const config = withOptions(found, options);
  const target = models.get(config.input) ?? loadEncodings(config.input, config).withoutConflicts();
  models.set(config.input, target);
  return { target, processor: processorIn(target, cpu, options) };
}

/** The processors of a description in LLVM's classes have been read with the features that --mattr asks for. */
export function processorIn(target: Target, cpu: string, options: ProcessorOptions): Processor {
  return choose(target.processors, cpu, target.rawOperands ? {} : options);
}

/** Generates the code of that processor alone. */
async function describedCodec(td: string, cpu: string, options: ProcessorOptions): Promise<Codec> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  const { target, processor } = await loadModel(cpu, options);
  return instantiate<Codec>(
    await generateInMemory(td, {}, { ...target, processors: [processor] }).script(processor.id),
  );
}

/** The nearest project's targets come first, so that an edited copy of a shipped target is the one used. */
function generatedTargets(): Generated[] {
  const configs = new Set([findConfig() ?? [], packageFile(CONFIG)].flat());
  return [...configs].map(readProject).flatMap((project) =>
    project.targets.flatMap((config): Generated[] => {
      const manifest = readManifest(config.output);
      if (manifest === undefined) return [];
      const script: Generated["script"] = (module) => cachedScript(project, config.output, module, manifest.digest);
      return [{ config, manifest, script, placesPath: (id) => cachePath(project, id, manifest.digest, "places") }];
    }),
  );
}

async function describedTarget(td: string, { includeDir, define }: DescriptionOptions): Promise<Generated> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  return generateInMemory(td, { includeDirs: includeDir, defines: define });
}

function find(
  targets: readonly Generated[],
  cpu: string,
  options: ProcessorOptions,
): { target: Generated; processor: ManifestProcessor } {
  const target = targets.find(({ manifest }) => manifest.processors.some(({ name }) => sameName(name, cpu)));
  if (target === undefined)
    throw unknownProcessor(
      cpu,
      targets.flatMap(({ manifest }) => manifest.processors),
    );
  return { target, processor: choose(target.manifest.processors, cpu, options) };
}

/** Of the processors with this name, the first that has every `+feature` of --mattr and no `-feature`. */
function choose<T extends Pick<Processor, "name" | "features">>(
  all: readonly T[],
  cpu: string,
  { mattr }: ProcessorOptions,
): T {
  const variants = all.filter(({ name }) => sameName(name, cpu));
  if (variants.length === 0) throw unknownProcessor(cpu, all);
  const demands = (mattr ?? "").split(",").filter((demand) => demand !== "");
  const chosen = variants.find(({ features }) =>
    demands.every((demand) => features.includes(demand.replace(/^[+-]/, "")) !== demand.startsWith("-")),
  );
  const known = new Set(all.flatMap(({ features }) => features));
  const unknown = demands.map((demand) => demand.replace(/^[+-]/, "")).find((feature) => !known.has(feature));
  if (unknown !== undefined) throw new UsageError(`unknown feature '${unknown}'${didYouMean(unknown, known)}`);
  if (chosen === undefined) throw new UsageError(`${cpu} has no variant with --mattr ${mattr}`);
  return chosen;
}

function sameName(name: string, cpu: string): boolean {
  return name.toLowerCase() === cpu.toLowerCase();
}

function unknownProcessor(cpu: string, known: readonly { name: string }[]): UsageError {
  const names = [...new Set(known.map(({ name }) => name))];
  return new UsageError(
    `unknown processor '${cpu}'${didYouMean(cpu, names)}\n  note: the processors are ${names.join(", ")}`,
  );
}

function nameInHeader(targets: readonly Generated[], { machine, flags }: ElfFile): string {
  for (const { manifest } of targets) {
    if (manifest.elfMachine === 0 || manifest.elfMachine !== machine) continue;
    const processor = manifest.processors.find(({ elfFlags }) => ((elfFlags ^ flags) & manifest.elfFlagsMask) === 0);
    if (processor) return processor.name;
  }
  return fail(
    `the ELF file is for a processor that tdgen does not know (machine ${machine}, flags 0x${flags.toString(16)})`,
  );
}
