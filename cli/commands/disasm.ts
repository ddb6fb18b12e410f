import { disassembleObjectTo, type ElfFile, error, fail, isElf, parseHex, readElf } from "../../tools/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, type Write, writeOutput } from "../files.ts";
import { loadObjectCodec } from "../object-codec.ts";
import { type BundleEntry, entriesFor, listOf, objectOfEntry, readBundles } from "../offload-bundles.ts";
import { loadAnyCodec, needsMcpu, type ProcessorOptions, processorInContainer } from "../processors.ts";
import { report, UsageError } from "../report.ts";

interface DisasmOptions extends ProcessorOptions {
  readonly mcpu?: string;
  readonly output?: string;
  readonly hex?: boolean;
  readonly raw?: boolean;
  readonly listing?: boolean;
  readonly bundle?: string;
}

export async function run(file: string | undefined, options: DisasmOptions): Promise<void> {
  const { bytes, path } = readInput(file);
  if (options.hex) requireText({ bytes, path });
  if (!options.raw && !options.hex) {
    const elf = isElf(bytes) ? readElf(bytes, path) : undefined;
    const entries = await readBundles(elf ?? bytes, path);
    if (entries) return printBundles(entries, path, options);
    if (options.bundle !== undefined)
      throw new UsageError(`'${path}' has no offload bundles for --bundle to choose from`);
    if (elf) return writeOutput(options.output, await objectPrinter(elf, path, options));
  }
  const cpu = options.mcpu ?? (await processorInContainer({ bytes, path }, options));
  if (cpu === undefined) throw needsMcpu(path, "is not an ELF file");
  const codec = await loadAnyCodec(cpu, options);
  tuneEngineFor(bytes.length);
  const words = "instructionSet" in codec ? codec.instructionSet.conventions : undefined;
  const code = options.hex ? parseHex(bytes, path, words) : bytes;
  writeOutput(options.output, (write) => codec.disassembleTo(write, code, { ...options, path }));
}

async function objectPrinter(elf: ElfFile, path: string, options: DisasmOptions): Promise<(write: Write) => void> {
  const { codec, variants } = await loadObjectCodec(elf, path, options);
  tuneEngineFor(elf.sections.reduce((total, { bytes }) => total + bytes.length, 0));
  if (options.listing) return (write) => codec.disassembleTo(write, elf.sections, { listing: true, variants });
  return (write) => disassembleObjectTo(write, codec, elf, { variants, warn: (message) => warn(path, message) });
}

async function printBundles(all: readonly BundleEntry[], path: string, options: DisasmOptions): Promise<void> {
  const { mcpu, bundle, output } = options;
  const entries = all.filter((entry) => entry.bytes.length > 0 && (bundle ?? `${entry.bundle}`) === `${entry.bundle}`);
  if (bundle !== undefined && entries.length === 0) fail(`'${path}' has no code in a bundle ${bundle}`);
  if (mcpu === undefined) return writeOutput(output, (write) => write(listOf(entries)));
  const chosen = entriesFor(entries, mcpu, path);
  const printers: ((write: Write) => void)[] = [];
  for (const entry of chosen) {
    const { name, elf } = objectOfEntry(entry, path);
    if (chosen.length > 1) printers.push((write) => write(`// bundle ${entry.bundle}: ${entry.id}\n`));
    printers.push(await objectPrinter(elf, name, { ...options, mcpu: undefined }));
  }
  writeOutput(output, (write) => {
    for (const print of printers) print(write);
  });
  if (chosen.length > 1 && !options.listing)
    warn(
      path,
      `${chosen.length} code objects are printed, and must be assembled apart: choose one with --bundle or a longer --mcpu`,
    );
}

function warn(path: string, message: string): void {
  report([{ ...error(`${path}: ${message}`), severity: "warning" }]);
}
