// Finds the processor that a command names: in --td's description, the nearest project, or the package's own targets.
import type { Processor, Target } from "../generator/model/types/index.ts";
import type { TargetConfig } from "../generator/project/config.ts";
import type { Generated, GeneratedScript } from "../generator/project/generated.ts";
import { InputFiles } from "../generator/project/input-files.ts";
import { instantiate } from "../generator/project/instantiate.ts";
import type { ManifestProcessor } from "../generator/project/manifest.ts";
import { bytecode, type Codec, didYouMean, type ElfFile, fail } from "../tools/index.ts";
import { type InputFile, protect, refuseBitcode } from "./files.ts";
import { machineName } from "./machines.ts";
import { folderFor, knownFolders, type ProcessorUse, requireCurrentProject, sameName } from "./projects.ts";
import { UsageError } from "./report.ts";

export interface DescriptionOptions {
  readonly includeDir?: readonly string[];
  readonly define?: readonly string[];
  readonly mattr?: string;
}

export interface ProcessorOptions extends DescriptionOptions {
  readonly td?: string;
  readonly mcpu?: string;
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
  { bytes, path }: InputFile,
  options: ProcessorOptions,
): Promise<string | undefined> {
  refuseBitcode({ bytes, path });
  const targets = await candidates(options);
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
  const name = typeof cpu === "string" ? cpu : nameInHeader(await candidates(options), cpu);
  const { target, processor } = await findGenerated(name, options);
  return instantiate<Codec | bytecode.ByteCodec>(await scriptOf(target, processor.module)).named(processor.name);
}

export async function scriptOf(target: Generated, module: string): Promise<GeneratedScript> {
  const script = await target.script(module);
  protect(script.inputs);
  return script;
}

/** A processor, and its target's generated code. */
export async function findGenerated(
  cpu: string,
  options: ProcessorOptions,
  runs: ProcessorUse["runs"] = "codec",
): Promise<{ target: Generated; processor: ManifestProcessor }> {
  const isFromFile = runs !== "nothing" && options.mcpu === undefined;
  const target =
    options.td === undefined
      ? await findFolder({ name: cpu, isFromFile, runs })
      : await describedTarget(options.td, options);
  return { target, processor: choose(target.manifest.processors, cpu, options) };
}

async function findFolder(use: ProcessorUse): Promise<Generated> {
  const folder = await folderFor(use);
  folder?.requireVersion();
  if (folder) return folder;
  requireCurrentProject();
  const { own, shipped } = knownFolders();
  throw unknownProcessor(
    use.name,
    [...own, ...shipped].flatMap(({ manifest }) => manifest.processors),
  );
}

/** The targets that a file may be for. The package's come first, so that a project cannot claim their files. */
async function candidates(options: ProcessorOptions): Promise<Generated[]> {
  if (options.td !== undefined) return [await describedTarget(options.td, options)];
  const { shipped, own } = knownFolders();
  return [...shipped, ...own];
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
      ? (await findGenerated(cpu, options, "nothing")).target.config
      : { input: options.td, output: "." };
  const config = withOptions(found, options);
  const key = JSON.stringify(config);
  const target =
    models.get(key) ?? reading((readFile) => loadEncodings(config.input, { ...config, readFile }).withoutConflicts());
  models.set(key, target);
  return { target, processor: processorIn(target, cpu, options) };
}

/** The processors of a description in LLVM's classes have been read with the features that --mattr asks for. */
export function processorIn(target: Target, cpu: string, options: DescriptionOptions): Processor {
  return choose(target.processors, cpu, target.rawOperands ? {} : options);
}

/** Generates the code of that processor alone. */
async function describedCodec(td: string, cpu: string, options: ProcessorOptions): Promise<Codec> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  const { target, processor } = await loadModel(cpu, options);
  const generated = generateInMemory(td, {}, { ...target, processors: [processor] });
  return instantiate<Codec>(await scriptOf(generated, processor.id));
}

let described: Generated | undefined;

async function describedTarget(td: string, options: DescriptionOptions): Promise<Generated> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  const { loadTarget } = await import("../generator/project/load.ts");
  const config = withOptions({ input: td, output: "." }, options);
  described ??= generateInMemory(
    td,
    config,
    reading((readFile) => loadTarget(td, { ...config, readFile })),
  );
  return described;
}

/** Reads a description, and protects its files from the command's output. */
function reading<T>(load: (readFile: InputFiles["readFile"]) => T): T {
  const sources = new InputFiles();
  const result = load(sources.readFile);
  protect(sources.all.map(({ path }) => path));
  return result;
}

/** Of the processors with this name, the first that has every `+feature` of --mattr and no `-feature`. */
function choose<T extends Pick<Processor, "name" | "features">>(
  all: readonly T[],
  cpu: string,
  { mattr }: DescriptionOptions,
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
    `the ELF file is for a processor that tdgen does not know: ${machineName(machine)}, flags 0x${flags.toString(16)}`,
  );
}
