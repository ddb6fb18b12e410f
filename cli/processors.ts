// Finds the processor that a command names: in --td's description, the nearest project, or the package's own targets.

import type { Processor, Target } from "../generator/model/types/index.ts";
import type { TargetConfig } from "../generator/project/config.ts";
import type { Generated, GeneratedScript } from "../generator/project/generated.ts";
import { type FileState, InputFiles } from "../generator/project/input-files.ts";
import { instantiate } from "../generator/project/instantiate.ts";
import type { ManifestProcessor } from "../generator/project/manifest.ts";
import { hex } from "../runtime/diagnostics/wording.ts";
import { bytecode, type Codec, type ElfFile, fail } from "../tools/index.ts";
import { type InputFile, protect, refuseBitcode } from "./files.ts";
import { machineName } from "./machines.ts";
import { choose, nameAfterPrefix, unknownProcessor } from "./processor-names.ts";
import { folderFor, knownFolders, type ProcessorUse, requireCurrentProject } from "./projects.ts";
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

/** A description that is named on the command line, and is in no project. */
export const configOfFile = (input: string): TargetConfig => ({ input, output: "." });

/** The configuration of --td's description, or else of the target that has the processor, with the command's options. */
export async function configFor(cpu: string, options: ProcessorOptions): Promise<TargetConfig> {
  const { td } = options;
  const config = td === undefined ? (await findGenerated(cpu, options, "nothing")).target.config : configOfFile(td);
  return withOptions(config, options);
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

export function needsMcpu(path: string, reason: string): UsageError {
  return new UsageError(`'${path}' ${reason}, so --mcpu must name its processor`);
}

/** The processor that a byte code's file names, if it is one and does. */
export async function processorInContainer(
  { bytes, path }: InputFile,
  options: ProcessorOptions,
): Promise<string | undefined> {
  refuseBitcode({ bytes, path });
  const targets = await candidates(options);
  const start = asText(bytes.subarray(0, 64));
  const reader = targets
    .flatMap(({ manifest }) => manifest.processors)
    .find(({ magic }) => magic && start.startsWith(magic));
  const codec = reader && (await loadAnyCodec(reader.name, options));
  if (!(codec instanceof bytecode.ByteCodec)) return undefined;
  const name = codec.container.processorOf?.(bytes, path);
  if (name === undefined) throw needsMcpu(path, "does not say what it is for");
  return name;
}

/** The processor that a directive in some assembly names. */
export async function processorInSource({ bytes, path }: InputFile, options: ProcessorOptions): Promise<string> {
  const directives = (await candidates(options)).flatMap(({ manifest }) => manifest.directive ?? []);
  for (const [, name, text] of asText(bytes).matchAll(/^[ \t]*(\.[\w.]+)[ \t]+"(.*)"/gm)) {
    const directive = directives.find((each) => each.name === name.toLowerCase());
    const cpu = directive && nameAfterPrefix(text, directive);
    if (cpu) return cpu;
  }
  throw needsMcpu(path, "does not say what it is for");
}

/** The generated code of a processor, named or taken from an ELF header. */
export async function loadAnyCodec(
  cpu: string | ElfFile,
  options: ProcessorOptions,
): Promise<Codec | bytecode.ByteCodec> {
  if (options.td !== undefined && typeof cpu === "string") return describedCodec(options.td, cpu, options);
  const name = typeof cpu === "string" ? cpu : nameInHeader(await candidates(options), cpu);
  const { target, processor } = await findGenerated(name, options);
  const codec = instantiate<Codec | bytecode.ByteCodec>(await scriptOf(target, processor.module));
  return codec.named(processor.name, processor.elfFlags);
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
  const { processors, directive } = target.manifest;
  return { target, processor: choose(processors, directive, cpu, options.mattr) };
}

async function findFolder(use: ProcessorUse): Promise<Generated> {
  const folder = await folderFor(use);
  folder?.requireVersion();
  if (folder) return folder;
  requireCurrentProject(use.name);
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

const models = new Map<string, { target: Target; inputs: readonly FileState[] }>();

/** The model of a processor, read from its .td files as they are now. */
export async function loadModel(
  cpu: string,
  options: ProcessorOptions,
): Promise<{ target: Target; processor: Processor; inputs: readonly FileState[] }> {
  const { loadEncodings } = await import("../generator/project/load.ts");
  (await import("./engine.ts")).tuneEngine();
  const config = await configFor(cpu, options);
  const key = JSON.stringify(config);
  const sources = new InputFiles();
  const model = models.get(key) ?? {
    target: reading((readFile) => loadEncodings(config.input, { ...config, readFile }).withoutConflicts(), sources),
    inputs: sources.all,
  };
  models.set(key, model);
  return { ...model, processor: processorIn(model.target, cpu, options) };
}

/** The processors of a description in LLVM's classes have been read with the features that --mattr asks for. */
export function processorIn(target: Target, cpu: string, options: DescriptionOptions): Processor {
  return choose(
    target.processors,
    target.conventions.processorDirective,
    cpu,
    target.rawOperands ? undefined : options.mattr,
  );
}

/** Generates the code of that processor alone. */
async function describedCodec(td: string, cpu: string, options: ProcessorOptions): Promise<Codec> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  const { target, processor } = await loadModel(cpu, options);
  const generated = generateInMemory(td, {}, { ...target, processors: [processor] });
  return instantiate<Codec>(await scriptOf(generated, processor.id)).named(processor.name, processor.elfFlags);
}

let described: Generated | undefined;

async function describedTarget(td: string, options: DescriptionOptions): Promise<Generated> {
  const { generateInMemory } = await import("../generator/project/in-memory.ts");
  const { loadTarget } = await import("../generator/project/load.ts");
  const config = withOptions(configOfFile(td), options);
  described ??= generateInMemory(
    td,
    config,
    reading((readFile) => loadTarget(td, { ...config, readFile })),
  );
  return described;
}

/** Reads a description, and protects its files from the command's output. */
function reading<T>(load: (readFile: InputFiles["readFile"]) => T, sources = new InputFiles()): T {
  const result = load(sources.readFile);
  protect(sources.all.map(({ path }) => path));
  return result;
}

function nameInHeader(targets: readonly Generated[], { machine, flags, sections }: ElfFile): string {
  let stated: string | undefined;
  for (const { manifest } of targets) {
    if (manifest.elfMachine === 0 || manifest.elfMachine !== machine) continue;
    const processor = manifest.processors.find(({ elfFlags }) => ((elfFlags ^ flags) & manifest.elfFlagsMask) === 0);
    if (processor) return processor.name;
    // A note may spell the name out, as the directive does.
    for (const { bytes, isCode } of sections)
      if (!isCode && manifest.directive) stated ??= nameAfterPrefix(asText(bytes), manifest.directive);
  }
  const header = `${machineName(machine)}, flags ${hex(flags)}`;
  return fail(`the ELF file is for a processor that tdgen does not know: ${stated ? `${stated}, ` : ""}${header}`);
}

const asText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
