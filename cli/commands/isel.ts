import type { Selector } from "../../tools/compiler/index.ts";
import { tuneEngineFor } from "../engine.ts";
import { readInput, readSource, requireText, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { UsageError } from "../report.ts";
import { withSelector } from "../selectors.ts";

interface IselArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
  readonly explain?: boolean;
  readonly keepUnmatched?: boolean;
}

export async function run(file: string | undefined, options: IselArguments): Promise<void> {
  await withSelector(options.mcpu, options, (selector, codec) => select(selector, codec, file, options));
}

function select(selector: Selector, codec: unknown, file: string | undefined, options: IselArguments): void {
  const { patterns } = selector;
  const translate = selector.table.hooks?.translate;
  if (translate) {
    const { path, bytes } = requireText(readInput(file));
    writeOutput(options.output, (write) => translate(codec, patterns, bytes, { ...options, path }, write));
    return;
  }
  if (options.keepUnmatched)
    throw new UsageError(`--keep-unmatched is for byte codes, and ${selector.name} reads LLVM IR`);
  const { path, text } = readSource(file);
  tuneEngineFor(text.length);
  const assembly = selector.compile(text, { path, explain: options.explain });
  writeOutput(options.output, (write) => write(assembly));
}
