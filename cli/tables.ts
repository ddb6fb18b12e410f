import { type EncoderTable, encoderTable } from "../generator/diff/index.ts";
import { loadModel, type ProcessorOptions } from "./processors.ts";

/** The encoder table of a processor, from its .td files as they are now. */
export async function loadTable(cpu: string, options: ProcessorOptions): Promise<EncoderTable> {
  return encoderTable((await loadModel(cpu, options)).processor);
}
