// The codec for an ELF file: its header names the processor, and its contents may name a variant.
import { statedFeatures } from "../tools/elf/stated-features.ts";
import type { ProcessorDirective } from "../tools/elf/types.ts";
import { type Codec, type ElfFile, fail } from "../tools/index.ts";
import { machineName } from "./machines.ts";
import { optionsInFlags, type ProcessorIdentity } from "./processor-names.ts";
import { findGenerated, loadCodec, loadModel, type ProcessorOptions } from "./processors.ts";

export interface ObjectCodec {
  readonly codec: Codec;
  /** By name, the functions that are for another variant than the codec's. */
  readonly variants: ReadonlyMap<string, Codec>;
  /** By name, the feature that picks each function's variant, unless --mattr has. */
  readonly stated: ReadonlyMap<string, string>;
}

const byteOrderOf = ({ bigEndian }: { readonly bigEndian: boolean }): string =>
  bigEndian ? "big-endian" : "little-endian";

export async function loadObjectCodec(elf: ElfFile, path: string, options: ProcessorOptions): Promise<ObjectCodec> {
  const usual = await loadCodec(options.mcpu ?? elf, options);
  const { name, objects, disassembly, conventions } = usual.instructionSet;
  // A description that names no machine, as LLVM's do not, takes any file.
  if (objects.machine !== 0 && objects.machine !== elf.machine)
    fail(`'${path}' is for ${machineName(elf.machine)}, and ${name} is ${machineName(objects.machine)}`);
  if (objects.machine !== 0 && conventions.bigEndian !== elf.bigEndian)
    fail(`'${path}' is ${byteOrderOf(elf)}, and ${name} is ${byteOrderOf(conventions)}`);
  if ((options.mcpu ?? options.mattr) !== undefined && objects.machine !== 0)
    await checkProcessor(elf, path, options.mcpu ?? name, options);

  const sources = disassembly?.featureSources ?? [];
  const stated = statedFeatures(elf, sources);
  const features = [...new Set(stated.values())];
  const demands = options.mattr?.split(",") ?? [];
  const picksVariant = demands.some((demand) => sources.some(({ feature }) => feature === demand.replace(/^[+-]/, "")));
  if (picksVariant && features.length > 0) {
    const asked = (await describe(name, options)).chosen.features;
    if (!features.some((feature) => asked.includes(feature)))
      fail(`'${path}' is for ${features[0]}, which --mattr ${options.mattr} contradicts: leave --mattr out`);
    return { codec: usual, variants: new Map(), stated: new Map() };
  }
  const codecs = new Map<string, Codec>();
  const usualFeatures = features.length === 0 ? [] : (await describe(name, options)).chosen.features;
  for (const feature of features) {
    const mattr = [...demands, `+${feature}`].join(",");
    codecs.set(feature, usualFeatures.includes(feature) ? usual : await loadCodec(name, { ...options, mattr }));
  }
  const variants = [...stated].flatMap(([symbol, feature]): [string, Codec][] => {
    const codec = codecs.get(feature);
    return codec && feature !== features[0] ? [[symbol, codec]] : [];
  });
  return { codec: codecs.get(features[0]) ?? usual, variants: new Map(variants), stated };
}

/** --mcpu may stand in for a processor that tdgen does not know, but not for one that it does. */
async function checkProcessor({ flags }: ElfFile, path: string, cpu: string, options: ProcessorOptions): Promise<void> {
  const { mask, processors, chosen, directive } = await describe(cpu, options);
  const isInHeader = ({ elfFlags }: ProcessorIdentity): boolean => ((elfFlags ^ flags) & mask) === 0;
  const named = processors.find((each) => (each.elfFlags & mask) !== 0 && isInHeader(each));
  if (named !== undefined && (chosen.elfFlags & mask) !== 0 && !isInHeader(chosen))
    fail(`'${path}' is for ${named.name}, and not for ${chosen.name}: leave --mcpu out`);
  for (const [asked, bits, value] of optionsInFlags(chosen.elfFlags, directive)) {
    const stated = optionsInFlags(flags, directive).find((other) => other[1] === bits && other[2] !== value);
    if (stated) fail(`'${path}' is for ${chosen.name}${stated[0]}, and not for ${chosen.name}${asked}`);
  }
}

interface ProcessorChoice {
  readonly mask: number;
  readonly directive?: ProcessorDirective;
  readonly processors: readonly ProcessorIdentity[];
  readonly chosen: ProcessorIdentity;
}

async function describe(name: string, options: ProcessorOptions): Promise<ProcessorChoice> {
  if (options.td === undefined) {
    const { target, processor } = await findGenerated(name, options);
    const { elfFlagsMask: mask, directive, processors } = target.manifest;
    return { mask, directive, processors, chosen: processor };
  }
  const { target, processor } = await loadModel(name, options);
  const { elfFlagsMask: mask, processorDirective: directive } = target.conventions;
  return { mask, directive, processors: target.processors, chosen: processor };
}
