// An instruction's or a compound's text as data, and the printer and parser that follow it.

import { STARTS_OPERATOR } from "../text/operators.ts";
import { templateParts } from "../text/template.ts";
import type { Input } from "./input.ts";
import { diagnose, type Parser } from "./near-misses.ts";
import type { Operand, Operands } from "./operand.ts";
import { Optional, Options, type OptionsStyle } from "./options.ts";
import type { Output } from "./output.ts";

/** Text, the slot of an operand, or a run of optional operands. */
export type Piece = string | number | Options;

export type { Parser };

/** Cuts a text in which `$name` is an operand. An optional operand brings its own space. `style` is a compound's. */
export function piecesOf(
  text: string,
  slotNames: readonly string[],
  operands: Operands,
  style?: OptionsStyle,
): Piece[] {
  const pieces: (string | number | [Optional, number][])[] = [];
  for (const part of templateParts(text)) {
    const slot = part.name === undefined ? -1 : slotNames.indexOf(part.name);
    const operand = operands[slot];
    if (operand instanceof Optional && pieces.at(-1) === " ") pieces.pop();
    const last = pieces.at(-1);
    if (slot < 0) pieces.push(typeof last === "string" ? pieces.pop() + part.text : part.text);
    else if (!(operand instanceof Optional)) pieces.push(slot);
    else if (Array.isArray(last)) last.push([operand, slot]);
    else pieces.push([[operand, slot]]);
  }
  return pieces.map((piece) => (Array.isArray(piece) ? new Options(piece, style) : piece));
}

export function printPieces(pieces: readonly Piece[], operands: Operands, out: Output, values: Int32Array): boolean {
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index];
    if (typeof piece === "string") out.text(piece);
    else if (!(typeof piece === "number" ? operands[piece]?.print(out, values[piece]) : piece.print(out, values)))
      return false;
  }
  return true;
}

/** `fillsLine` is true for an instruction's text, and false for an operand's. */
export function parserOf(pieces: readonly Piece[], operands: Operands, fillsLine = false): Parser {
  const byPiece = pieces.map((piece, index): Parser | Parser[] => {
    if (typeof piece === "string") return expectations(piece, typeof pieces[index + 1] === "number", fillsLine);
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
    for (let index = 0; index < tokens.length; index++)
      if (!(tokens[index] === "," ? input.operandComma() : input.expect(tokens[index]))) return false;
    return true;
  };
}

/** Blanks are free between the words and the marks of a text. */
function tokensOf(text: string): string[] {
  return text.match(/\w+|\S/g) ?? [];
}

function expectations(text: string, beforeOperand: boolean, isInstruction: boolean): Parser[] {
  const tokens = tokensOf(text);
  const prefixAt = beforeOperand && /\w$/.test(text) ? tokens.length - 1 : -1;
  return tokens.map((token, index): Parser => {
    if (isInstruction && token === ",") return (input) => input.operandComma();
    return index === prefixAt ? (input) => input.expectPrefix(token) : (input) => input.expect(token);
  });
}
