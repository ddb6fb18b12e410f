import { encoderTable, loadTarget } from "tdgen";
import { parseHex } from "tdgen/runtime";

export const TOY = "test/diff/toy.td";

/** Returns a function from a processor's name to its encoder table. */
export function tablesOf(description, options) {
  const { processors } = loadTarget(description, options);
  return (name) => encoderTable(processors.find((processor) => processor.name === name));
}

/** One side of a hazard: the bytes that it covers there, and their text. */
export function sideOf(hazard, side) {
  const [, text, size] = /^(.*?)(?: \((\d+) bytes\))?$/.exec(hazard[side]);
  return { text, bytes: parseHex(hazard.bytes).subarray(0, size && Number(size)) };
}
