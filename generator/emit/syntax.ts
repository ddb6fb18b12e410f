// An instruction's or a compound's operands and text, as generated code states them.
import type { Operand, Piece } from "../model/types/index.ts";
import { Code, propertyKey } from "./code.ts";
import type { Reference } from "./declarations.ts";

/** The runtime's `OperandNamer` for these operands. One that has no text is none to a program. */
export function namerOf(operands: readonly Operand[], declare: (operand: Operand) => Reference): Code {
  const properties = operands
    .filter(({ isInferred }) => !isInferred)
    .map((operand) => `${propertyKey(operand.name)}: o(${declare(operand).text})`);
  return new Code(properties.length === 0 ? "() => ({})" : `(o) => ({ ${properties.join(", ")} })`);
}

/** The text that the runtime's `piecesOf` cuts into these pieces. */
export function templateOf(pieces: readonly Piece[]): string {
  const texts = pieces.map((piece, index) => {
    if (piece.type === "text") return piece.text.replace(/[$\\]/g, "\\$&");
    const next = pieces[index + 1];
    const isJoined = next?.type === "text" && /^\w/.test(next.text);
    const named = ({ name }: Operand): string => (isJoined ? `\${${name}}` : `$${name}`);
    if (piece.type === "operand") return named(piece.operand);
    return (pieces[index - 1]?.type === "operand" ? " " : "") + piece.operands.map(named).join(" ");
  });
  return texts.join("");
}
