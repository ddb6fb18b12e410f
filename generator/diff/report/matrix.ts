// The instruction-by-generation matrix in words.

import type { MatrixCell, MatrixRow } from "../compare/matrix.ts";
import { unique } from "../table/collections.ts";
import { opcodeText } from "./outline.ts";

export interface ShownRow {
  readonly name: string;
  readonly format: string;
  readonly formerNames: readonly string[];
  readonly cells: readonly ShownCell[];
  readonly isUnchanged: boolean;
}

export interface ShownCell {
  readonly text: string;
  readonly name?: string;
  /** Beside the processor before it. */
  readonly state: "same" | "added" | "removed" | "changed" | "absent" | "undescribed";
}

export const MATRIX_TITLE = "Opcodes by processor";
export const MATRIX_LEGEND = "· is not on the processor, ? is not described there";

export function showRow({ name, format, cells }: MatrixRow): ShownRow {
  const shown = cells.map((cell, index) => showCell(cell, cells[index - 1] ?? "undescribed"));
  return {
    name,
    format,
    formerNames: unique(shown.flatMap((cell) => (cell.name === undefined || cell.name === name ? [] : [cell.name]))),
    cells: shown,
    isUnchanged: shown.every(({ state }) => state === "same" || state === "undescribed"),
  };
}

function showCell(cell: MatrixCell, previous: MatrixCell): ShownCell {
  if (cell === "undescribed") return { text: "?", state: cell };
  if (cell === "absent") return { text: "·", state: typeof previous === "string" ? cell : "removed" };
  const shown = { text: opcodeText(cell.opcode), name: cell.name };
  if (typeof previous === "string") return { ...shown, state: previous === "absent" ? "added" : "same" };
  return { ...shown, state: previous.opcode === cell.opcode && previous.name === cell.name ? "same" : "changed" };
}
