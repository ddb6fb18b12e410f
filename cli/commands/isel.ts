import { readSource, refuseToOverwrite, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { loadSelector } from "../selectors.ts";

interface Options extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
  readonly explain?: boolean;
}

export async function run(file: string | undefined, options: Options): Promise<void> {
  refuseToOverwrite(file, options.output);
  const selector = await loadSelector(options.mcpu, options);
  const { path, text } = readSource(file);
  const assembly = selector.compile(text, { path, explain: options.explain });
  writeOutput(options.output, (write) => write(assembly));
}
