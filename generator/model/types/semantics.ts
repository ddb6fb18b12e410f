import type { SemanticsTable } from "../../../tools/semantics/table.ts";

export interface TargetSemantics {
  readonly table: SemanticsTable;
  /** The memory that holds each address space of LLVM IR, where the description says. */
  readonly addressSpaces: ReadonlyMap<number, string>;
  /** The records of the instructions that have none, by processor. */
  readonly missing: (processor: string) => readonly string[];
}
