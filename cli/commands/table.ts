import { formatTable } from "../../generator/diff/index.ts";
import { refuseToOverwrite, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { loadTable } from "../tables.ts";

interface Options extends ProcessorOptions {
  readonly mcpu: string;
  readonly output?: string;
}

export async function run(options: Options): Promise<void> {
  refuseToOverwrite(options.td, options.output);
  const text = formatTable(await loadTable(options.mcpu, options));
  writeOutput(options.output, (write) => write(text));
}
