// The whole of diff: encoder tables are compared one after another, and the changes become a report.

import { linkAll } from "../table/linked.ts";
import type { EncoderTable } from "../table/types.ts";
import { type ComparedPair, type CompareOptions, compareLinked, rowFilter } from "./compare.ts";
import { buildMatrix, type MatrixRow } from "./matrix.ts";

export interface Diff {
  readonly processors: readonly string[];
  /** From each processor to the next. */
  readonly steps: readonly ComparedPair[];
  /** Only for three or more. */
  readonly matrix?: readonly MatrixRow[];
}

export function diffTables(tables: readonly EncoderTable[], options: CompareOptions = {}): Diff {
  const linked = linkAll(tables);
  return {
    processors: tables.map(({ processor }) => processor),
    steps: linked.slice(1).map((after, index) => compareLinked(linked[index], after, options)),
    matrix: tables.length > 2 ? buildMatrix(linked, rowFilter(options)) : undefined,
  };
}
