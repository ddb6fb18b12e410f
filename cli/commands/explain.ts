import { placesIn, placesInByteCode } from "../../generator/explain/places.ts";
import { savedPlaces, savePlaces } from "../../generator/explain/saved-places.ts";
import {
  bytecode,
  type Codec,
  type ExplainOptions,
  explain,
  formatExplanation,
  inputBytes,
} from "../../tools/index.ts";
import { readSource, writeOutput } from "../files.ts";
import { findGenerated, loadAnyCodec, loadModel, type ProcessorOptions } from "../processors.ts";
import { UsageError, wantsColor } from "../report.ts";

interface ExplainArguments extends ProcessorOptions {
  readonly mcpu: string;
  readonly format: "text" | "json";
}

export async function run(words: readonly string[], options: ExplainArguments): Promise<void> {
  const codec = await loadAnyCodec(options.mcpu, options);
  const typed = words.join(" ");
  const bytes = inputBytes(codec, words.length === 0 || typed === "-" ? readSource(undefined).text : typed);
  if (bytes.length === 0) throw new UsageError("give an instruction, or its bytes in hex");
  const explanations = explain(codec, bytes, { placeOf: await loadPlaces(codec, options) });
  if (explanations.some(({ nearest }) => nearest)) process.exitCode = 1;
  const color = wantsColor(process.stdout);
  writeOutput(undefined, (write) => {
    if (options.format === "json") return write(`${JSON.stringify(explanations, null, 2)}\n`);
    for (const [index, one] of explanations.entries())
      write((index > 0 ? "\n" : "") + formatExplanation(one, { color }));
  });
}

async function loadPlaces(
  codec: Codec | bytecode.ByteCodec,
  options: ExplainArguments,
): Promise<ExplainOptions["placeOf"]> {
  const found = options.td === undefined ? await findGenerated(options.mcpu, options) : undefined;
  const file = found?.target.placesFile?.(found.processor.id);
  const isByteCode = codec instanceof bytecode.ByteCodec;
  const saved = file && savedPlaces(file);
  // All the bits of a byte code's instruction have one place.
  if (saved) return isByteCode ? (row) => saved(row, 0) : saved;
  const { processor } = await loadModel(options.mcpu, options);
  const placeOf = isByteCode ? placesInByteCode(processor, codec) : placesIn(processor, codec);
  const widths = isByteCode
    ? codec.code.table.instructions.map(() => 1)
    : codec.instructionSet.rows.map(([, , { layout }]) => 8 * layout.size);
  if (file) savePlaces(file, widths, placeOf);
  return placeOf;
}
