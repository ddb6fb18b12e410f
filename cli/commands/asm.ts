import { writeHex } from "../../tools/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, writeOutput } from "../files.ts";
import { loadAnyCodec, type ProcessorOptions, withWords } from "../processors.ts";
import { UsageError } from "../report.ts";

interface AsmArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
  readonly format?: "hex" | "bin" | "elf";
  readonly defsym?: readonly string[];
}

export async function run(file: string | undefined, options: AsmArguments): Promise<void> {
  const { output, format = output === undefined || output === "-" ? "hex" : "bin" } = options;
  const given = options.defsym && { defsym: Object.fromEntries(options.defsym.map(readDefinition)) };
  const codec = await loadAnyCodec(options.mcpu, options);
  const { bytes, path } = requireText(readInput(file));
  tuneEngineFor(bytes.length);
  if (format === "elf") {
    const object = withWords(codec).assembleObject(bytes, path, given);
    return writeOutput(output, (write) => write(object));
  }
  const assembly = given ? withWords(codec).assemble(bytes, path, given) : codec.assemble(bytes, path);
  writeOutput(output, (write) => (format === "hex" ? writeHex(assembly, write) : write(assembly.bytes)));
}

/** The value is an integer as assembly writes it. */
function readDefinition(text: string): [name: string, value: bigint] {
  const [, name, minus, digits] = /^([^=]+)=(-?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.exec(text) ?? [];
  if (name === undefined) throw new UsageError(`--defsym takes NAME=INTEGER, and not '${text}'`);
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return [name, minus ? -magnitude : magnitude];
}
