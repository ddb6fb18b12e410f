import { error, isElf, parseHex, readElf } from "../../tools/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, writeOutput } from "../files.ts";
import { loadObjectCodec } from "../object-codec.ts";
import { loadAnyCodec, type ProcessorOptions, processorInContainer } from "../processors.ts";
import { report, UsageError } from "../report.ts";

interface DisasmOptions extends ProcessorOptions {
  readonly mcpu?: string;
  readonly output?: string;
  readonly hex?: boolean;
  readonly raw?: boolean;
  readonly listing?: boolean;
}

export async function run(file: string | undefined, options: DisasmOptions): Promise<void> {
  const { bytes, path } = readInput(file);
  if (options.hex) requireText({ bytes, path });
  const { listing } = options;
  if (!options.raw && !options.hex && isElf(bytes)) {
    const elf = readElf(bytes, path);
    const { codec, variants } = await loadObjectCodec(elf, path, options);
    tuneEngineFor(bytes.length);
    const warn = (message: string): void => report([{ ...error(`${path}: ${message}`), severity: "warning" }]);
    writeOutput(options.output, (write) => codec.disassembleTo(write, elf.sections, { listing, variants, warn }));
    return;
  }
  const cpu = options.mcpu ?? (await processorInContainer({ bytes, path }, options));
  if (cpu === undefined) throw new UsageError(`'${path}' is not an ELF file, so --mcpu must name its processor`);
  const codec = await loadAnyCodec(cpu, options);
  tuneEngineFor(bytes.length);
  const words = "instructionSet" in codec ? codec.instructionSet.conventions : undefined;
  const code = options.hex ? parseHex(bytes, path, words) : bytes;
  writeOutput(options.output, (write) => codec.disassembleTo(write, code, { ...options, path }));
}
