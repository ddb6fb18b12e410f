import { isElf, parseHex, readElf } from "../../tools/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, writeOutput } from "../files.ts";
import { loadAnyCodec, type ProcessorOptions, processorInContainer, withWords } from "../processors.ts";
import { UsageError } from "../report.ts";

interface Options extends ProcessorOptions {
  readonly mcpu?: string;
  readonly output?: string;
  readonly hex?: boolean;
  readonly raw?: boolean;
  readonly listing?: boolean;
}

export async function run(file: string | undefined, options: Options): Promise<void> {
  const { bytes, path } = readInput(file);
  if (options.hex) requireText({ bytes, path });
  const elf = !options.raw && !options.hex && isElf(bytes) ? readElf(bytes, path) : undefined;
  const cpu = options.mcpu ?? elf ?? (await processorInContainer({ bytes, path }, options));
  if (cpu === undefined) throw new UsageError(`'${path}' is not an ELF file, so --mcpu must name its processor`);
  const codec = await loadAnyCodec(cpu, options);
  tuneEngineFor(bytes.length);
  const code = elf?.sections ?? (options.hex ? parseHex(bytes, path) : bytes);
  writeOutput(options.output, (write) =>
    code instanceof Uint8Array
      ? codec.disassembleTo(write, code, { ...options, path })
      : withWords(codec).disassembleTo(write, code, options),
  );
}
