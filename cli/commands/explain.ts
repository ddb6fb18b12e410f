import { placesIn } from "../../generator/explain/places.ts";
import { explain, formatExplanation } from "../../runtime/index.ts";
import { readSource, writeOutput } from "../files.ts";
import { loadCodec, loadModel, type ProcessorOptions } from "../processors.ts";
import { UsageError, wantsColor } from "../report.ts";

interface Options extends ProcessorOptions {
  readonly mcpu: string;
  readonly format: "text" | "json";
}

export async function run(words: readonly string[], options: Options): Promise<void> {
  const codec = await loadCodec(options.mcpu, options);
  const { processor } = await loadModel(options.mcpu, options);
  const typed = words.join(" ");
  const input = words.length === 0 || typed === "-" ? readSource(undefined).text : typed;
  const explanations = explain(codec, input, { placeOf: placesIn(processor, codec) });
  if (explanations.length === 0) throw new UsageError("give an instruction, or its bytes in hex");
  if (explanations.some(({ nearest }) => nearest)) process.exitCode = 1;
  const color = wantsColor(process.stdout);
  writeOutput(undefined, (write) => {
    if (options.format === "json") return write(`${JSON.stringify(explanations, null, 2)}\n`);
    for (const [index, one] of explanations.entries())
      write((index > 0 ? "\n" : "") + formatExplanation(one, { color }));
  });
}
