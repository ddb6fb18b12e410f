import { type AssembleOptions, bytecode, writeHex } from "../../tools/index.ts";
import { assembleOptions } from "../assemble-options.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, writeOutput } from "../files.ts";
import { loadAnyCodec, type ProcessorOptions, processorInSource, withWords } from "../processors.ts";
import { report, UsageError } from "../report.ts";
import { STDERR, STDOUT, writeIfRead } from "../streams.ts";

interface AsmArguments extends ProcessorOptions {
  readonly output?: string;
  readonly format?: "hex" | "bin" | "elf";
  readonly base?: string;
  readonly defsym?: readonly string[];
}

export async function run(file: string | undefined, options: AsmArguments): Promise<void> {
  const { output, defsym, includeDir } = options;
  const isPiped = output === undefined || output === "-";
  const { format = isPiped ? "hex" : "bin" } = options;
  const given: AssembleOptions = {
    ...assembleOptions(options),
    base: options.base === undefined ? undefined : readBase(options.base),
    onWarning: (warning) => report([warning]),
    onPrint: (line) => writeIfRead(isPiped ? STDERR : STDOUT, `${line}\n`),
  };
  // A misspelt processor is reported before any input is awaited.
  const named = options.mcpu === undefined ? undefined : await loadAnyCodec(options.mcpu, options);
  const { bytes, path } = requireText(readInput(file));
  const codec = named ?? (await loadAnyCodec(await processorInSource({ bytes, path }, options), options));
  tuneEngineFor(bytes.length);
  if (format === "elf") {
    const object = withWords(codec).assembleObject(bytes, path, given);
    return writeOutput(output, (write) => write(object));
  }
  const isByteCode =
    codec instanceof bytecode.ByteCodec && (defsym ?? options.base) === undefined && (options.td || !includeDir);
  const assembly = isByteCode ? codec.assemble(bytes, path) : withWords(codec).assemble(bytes, path, given);
  writeOutput(output, (write) => (format === "hex" ? writeHex(assembly, write) : write(assembly.bytes)));
}

function readBase(text: string): number {
  const base = /^(?:0x[\da-f]+|0|[1-9]\d*)$/i.test(text) ? Number(text) : Number.NaN;
  if (Number.isSafeInteger(base)) return base;
  throw new UsageError(`--base takes an address below 2^53, in decimal or after 0x, and not '${text}'`);
}
