// How an operand's meaning shows which of its alternatives the text has.
import type { OneOfKind, Operand, OperandKind } from "./index.ts";

/** A tag for each alternative. It is empty for one with no text around it, which its meaning tells apart. */
export function tagsOf({ alternatives }: OneOfKind): string[] {
  const shown = alternatives.filter((kind) => kind.type === "compound" && kind.printed && kind.tag === undefined);
  return alternatives.map((kind) => {
    if (kind.type !== "compound") return "";
    const isClear = shown.every((other) => looksOf(other) !== looksOf(kind) || marksOf(other) === marksOf(kind));
    return kind.tag ?? ((isClear && wordsOf(kind)) || marksOf(kind));
  });
}

/** The words of a compound's own text, joined by `_`. */
export function wordsOf(kind: OperandKind): string {
  return marksOf(kind, " ").match(/\w+/g)?.join("_") ?? "";
}

/** What a meaning would show of a compound that is tagged with its words. */
function looksOf(kind: OperandKind): string {
  const names = kind.type === "compound" && kind.operands.length > 1 ? kind.operands.map(({ name }) => name) : [];
  return `${wordsOf(kind)} ${names}`;
}

function marksOf(kind: OperandKind, operand = ""): string {
  const pieces = kind.type === "compound" ? kind.pieces : [];
  return pieces
    .map((piece) => (piece.type === "text" ? piece.text : operand))
    .join("")
    .trim();
}

/** Whether it is a word that is there or not, and so means true or false. */
export function isFlag({ kind, optional, implied }: Operand): boolean {
  if (kind.type !== "names" || kind.runLength !== undefined || implied !== 0) return false;
  const isBit = kind.names[0][1] === 1 && kind.names.every(([, value]) => value >>> 1 === 0);
  return isBit && optional?.default === 0 && !optional.alwaysPrinted;
}
