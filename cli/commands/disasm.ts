import { isElf, parseHex, readElf } from "../../runtime/index.ts";
import { readInput, refuseToOverwrite, writeOutput } from "../files.ts";
import { loadCodec, type ProcessorOptions } from "../processors.ts";
import { UsageError } from "../report.ts";

interface Options extends ProcessorOptions {
  readonly mcpu?: string;
  readonly output?: string;
  readonly hex?: boolean;
  readonly raw?: boolean;
  readonly listing?: boolean;
}

export async function run(file: string | undefined, options: Options): Promise<void> {
  refuseToOverwrite(file, options.output);
  const { bytes, path } = readInput(file);
  const elf = !options.raw && !options.hex && isElf(bytes) ? readElf(bytes, path) : undefined;
  const cpu = options.mcpu ?? elf;
  if (cpu === undefined) throw new UsageError(`'${path}' is not an ELF file, so --mcpu must name its processor`);
  const codec = await loadCodec(cpu, options);
  const code = elf?.sections ?? (options.hex ? parseHex(bytes, path) : bytes);
  writeOutput(options.output, (write) => codec.disassembleTo(write, code, options));
}
