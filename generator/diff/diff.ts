// The whole of diff: encoder tables are compared one after another, and the changes become a report.
import { type ComparedPair, type CompareOptions, compareLinked, rowFilter } from "./compare/compare.ts";
import { buildMatrix, type MatrixRow } from "./compare/matrix.ts";
import { link } from "./table/linked.ts";
import type { EncoderTable } from "./table/types.ts";

export interface Diff {
  readonly processors: readonly string[];
  /** From each processor to the next. */
  readonly steps: readonly ComparedPair[];
  /** Only for three or more. */
  readonly matrix?: readonly MatrixRow[];
}

export function diffTables(tables: readonly EncoderTable[], options: CompareOptions = {}): Diff {
  const linked = tables.map((table) => link(table));
  return {
    processors: tables.map(({ processor }) => processor),
    steps: linked.slice(1).map((after, index) => compareLinked(linked[index], after, options)),
    matrix: tables.length > 2 ? buildMatrix(linked, rowFilter(options)) : undefined,
  };
}
