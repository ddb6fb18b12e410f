import { writeHex } from "../../tools/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, requireText, writeOutput } from "../files.ts";
import { loadAnyCodec, type ProcessorOptions, withWords } from "../processors.ts";

interface AsmArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
  readonly format?: "hex" | "bin" | "elf";
}

export async function run(file: string | undefined, options: AsmArguments): Promise<void> {
  const { output, format = output === undefined || output === "-" ? "hex" : "bin" } = options;
  const codec = await loadAnyCodec(options.mcpu, options);
  const { bytes, path } = requireText(readInput(file));
  tuneEngineFor(bytes.length);
  if (format === "elf") {
    const object = withWords(codec).assembleObject(bytes, path);
    return writeOutput(output, (write) => write(object));
  }
  const assembly = codec.assemble(bytes, path);
  writeOutput(output, (write) => (format === "hex" ? writeHex(assembly, write) : write(assembly.bytes)));
}
