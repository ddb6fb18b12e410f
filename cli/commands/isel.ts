import { PASSES, type Selector } from "../../tools/compiler/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, readSource, requireText, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { UsageError } from "../report.ts";
import { withSelector } from "../selectors.ts";
import { STDERR, writeIfRead } from "../streams.ts";

interface IselArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
  readonly format?: "asm" | "elf";
  readonly explain?: boolean;
  readonly printAfter?: string;
  readonly keepUnmatched?: boolean;
}

export async function run(file: string | undefined, options: IselArguments): Promise<void> {
  await withSelector(options.mcpu, options, (selector, codec) => select(selector, codec, file, options));
}

function select(selector: Selector, codec: unknown, file: string | undefined, options: IselArguments): void {
  const { patterns } = selector;
  const translate = selector.table.hooks?.translate;
  if (translate) {
    if (options.format === "elf" || options.printAfter !== undefined)
      throw new UsageError(
        `${options.printAfter ? "--print-after" : "--format elf"} is for LLVM IR, and ${selector.name} reads a byte code`,
      );
    const { path, bytes } = requireText(readInput(file));
    writeOutput(options.output, (write) => translate(codec, patterns, bytes, { ...options, path }, write));
    return;
  }
  if (options.keepUnmatched)
    throw new UsageError(`--keep-unmatched is for byte codes, and ${selector.name} reads LLVM IR`);
  const printAfter = PASSES.find((pass) => pass === options.printAfter);
  if (printAfter !== options.printAfter)
    throw new UsageError(`--print-after takes one of ${PASSES.join(", ")}, and not '${options.printAfter}'`);
  const { path, text } = readSource(file);
  tuneEngineFor(text.length);
  const onPass = (form: string): void => writeIfRead(STDERR, form);
  const assembly = selector.compile(text, { path, explain: options.explain, printAfter, onPass });
  const output = options.format === "elf" ? patterns.codec.assembleObject(assembly, `${path}, as assembly`) : assembly;
  writeOutput(options.output, (write) => write(output));
}
