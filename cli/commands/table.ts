import { writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { loadTableText } from "../tables.ts";

interface TableArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
}

export async function run(options: TableArguments): Promise<void> {
  const { text } = await loadTableText(options.mcpu, options);
  writeOutput(options.output, (write) => write(text));
}
