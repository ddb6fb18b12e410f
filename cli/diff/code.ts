// `diff --code`: what matters to one file.

import { findingsInByteCode } from "../../generator/diff/code/byte-code.ts";
import { type CodeReview, findingsInObject, findingsInSource } from "../../generator/diff/code/findings.ts";
import { Translation } from "../../generator/diff/code/translation.ts";
import { Port } from "../../generator/diff/code/verdicts.ts";
import { statedFeatures } from "../../tools/elf/stated-features.ts";
import { bytecode, type ElfFile, isElf, readElf } from "../../tools/index.ts";
import { assembleOptions, type SourceArguments } from "../assemble-options.ts";
import { type InputFile, requireText } from "../files.ts";
import { loadObjectCodec } from "../object-codec.ts";
import { entriesFor, objectOfEntry, readBundles } from "../offload-bundles.ts";
import { isNamedBy } from "../processor-names.ts";
import { findGenerated, loadAnyCodec, loadCodec, type ProcessorOptions } from "../processors.ts";
import { UsageError } from "../report.ts";
import { loadTable } from "../tables.ts";

export async function findingsIn(
  input: InputFile,
  [before, after]: readonly string[],
  given: ProcessorOptions & SourceArguments,
): Promise<CodeReview> {
  // Without --td, -I is for the file's own includes.
  const options = { ...given, includeDir: given.td === undefined ? undefined : given.includeDir };
  const translation = new Translation(await loadTable(before, options), await loadTable(after, options));
  const load = (mcpu: string): ReturnType<typeof loadAnyCodec> => loadAnyCodec(mcpu, { ...options, mcpu });
  const [from, to] = [await load(before), await load(after)];
  const { bytes, path } = input;
  if (from instanceof bytecode.ByteCodec && to instanceof bytecode.ByteCodec)
    return findingsInByteCode([from, to], translation, bytes, path);
  if (
    from instanceof bytecode.ByteCodec ||
    to instanceof bytecode.ByteCodec ||
    from.instructionSet.objects.machine !== to.instructionSet.objects.machine
  )
    throw new UsageError(`--code needs two processors of one target, and ${before} and ${after} are not`);
  const usual = new Port(from, to, translation);
  const elf = isElf(bytes) ? readElf(bytes, path) : undefined;
  const entries = await readBundles(elf ?? bytes, path);
  if (entries === undefined) {
    if (elf) return objectFindings(elf, path, usual, translation, options);
    return findingsInSource(usual, requireText(input).bytes, path, assembleOptions(given));
  }
  const all: CodeReview[] = [];
  const withCode = entries.filter((each) => each.bytes.length > 0);
  for (const entry of entriesFor(withCode, before, path)) {
    const { name, elf } = objectOfEntry(entry, path);
    all.push(await objectFindings(elf, name, usual, translation, options));
  }
  return { count: all.reduce((sum, { count }) => sum + count, 0), findings: all.flatMap(({ findings }) => findings) };
}

/** A function that states its variant of the first processor is put to the same variant of the second. */
async function objectFindings(
  elf: ElfFile,
  path: string,
  { from, to }: Port,
  translation: Translation,
  options: ProcessorOptions,
): Promise<CodeReview> {
  const [before, after] = [from, to].map(({ instructionSet }) => instructionSet.name);
  const { codec, variants } = await loadObjectCodec(elf, path, { ...options, mcpu: before });
  const stated = statedFeatures(elf, codec.instructionSet.disassembly?.featureSources ?? []);
  const ports = new Map<string | undefined, Port>();
  for (const [symbol, feature] of stated) {
    const mattr = options.mattr ?? ((await hasVariant(after, feature, options)) ? `+${feature}` : undefined);
    const port =
      ports.get(feature) ??
      new Port(variants.get(symbol) ?? codec, await loadCodec(after, { ...options, mattr, mcpu: after }), translation);
    ports.set(feature, port);
  }
  const [first = new Port(codec, to, translation)] = ports.values();
  return findingsInObject(elf, (symbol) => ports.get(stated.get(symbol ?? "")) ?? first);
}

async function hasVariant(cpu: string, feature: string, options: ProcessorOptions): Promise<boolean> {
  const { manifest } = (await findGenerated(cpu, options, "nothing")).target;
  return manifest.processors.some((each) => isNamedBy(each, cpu) && each.features.includes(feature));
}
