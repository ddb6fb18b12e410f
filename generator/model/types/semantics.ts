import type { SemanticsTable } from "../../../tools/semantics/table.ts";

export interface TargetSemantics {
  readonly table: SemanticsTable;
  /** The records of the instructions that have none, by processor. */
  readonly missing: (processor: string) => readonly string[];
}
