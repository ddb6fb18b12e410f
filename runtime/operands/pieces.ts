// An instruction's or a compound's text as data, and the printer and parser that follow it.

import type { Operand, Syntax } from "../codec/types.ts";
import { STARTS_OPERATOR } from "../text/expression.ts";
import type { Input } from "./input.ts";
import { diagnose, type Step } from "./near-misses.ts";
import type { Options } from "./options.ts";
import type { Output } from "./output.ts";

/** Text, the slot of an operand, or a run of optional operands. */
export type Piece = string | number | Options;

export function printPieces(
  pieces: readonly Piece[],
  operands: Syntax["operands"],
  out: Output,
  values: Int32Array,
): boolean {
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index];
    if (typeof piece === "string") out.text(piece);
    else if (!(typeof piece === "number" ? operands[piece]?.print(out, values[piece]) : piece.print(out, values)))
      return false;
  }
  return true;
}

/** `fillsLine` is true for an instruction's text, and false for an operand's. */
export function parserOf(pieces: readonly Piece[], operands: Syntax["operands"], fillsLine = false): Step {
  const byPiece = pieces.map((piece, index): Step | Step[] => {
    if (typeof piece === "string") return expectations(piece, typeof pieces[index + 1] === "number");
    if (typeof piece === "object") return (input, values) => piece.parse(input, values);
    const operand = operands[piece] as Operand;
    if (pieces.indexOf(piece) < index) return (input, values) => input.again(operand, values, piece);
    const closer = closerOf(pieces[index - 1], pieces[index + 1]);
    if (closer === undefined) return (input, values) => operand.parse(input, values, piece);
    return (input, values) => {
      const outer = input.closer;
      input.closer = closer;
      const isRead = operand.parse(input, values, piece);
      input.closer = outer;
      return isRead;
    };
  });
  const steps = byPiece.flat();
  return (input, values) => {
    if (fillsLine && input.complaints !== undefined) {
      const operandSteps = new Set(byPiece.filter((_, index) => typeof pieces[index] === "number").flat());
      return diagnose(steps, operandSteps, input, input.complaints, values);
    }
    for (let index = 0; index < steps.length; index++) if (!steps[index](input, values)) return false;
    return true;
  };
}

function closerOf(before: Piece | undefined, after: Piece | undefined): string | undefined {
  if (typeof before !== "string" || typeof after !== "string") return undefined;
  return before.endsWith(after[0]) && STARTS_OPERATOR[after.charCodeAt(0)] === 1 ? after[0] : undefined;
}

export function parserOfText(text: string): (input: Input) => boolean {
  const tokens = tokensOf(text);
  return (input) => {
    for (let index = 0; index < tokens.length; index++) if (!input.expect(tokens[index])) return false;
    return true;
  };
}

/** Blanks are free between the words and the marks of a text. */
function tokensOf(text: string): string[] {
  return text.match(/\w+|\S/g) ?? [];
}

function expectations(text: string, beforeOperand: boolean): Step[] {
  const tokens = tokensOf(text);
  const prefixAt = beforeOperand && /\w$/.test(text) ? tokens.length - 1 : -1;
  return tokens.map((token, index) =>
    index === prefixAt ? (input) => input.expectPrefix(token) : (input) => input.expect(token),
  );
}
