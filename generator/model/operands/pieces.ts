// Cuts the text of an instruction or a compound into plain text and operands.
import type { Def } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import { type TemplatePart, templateParts } from "../../../runtime/text/template.ts";
import { refuse } from "../records/allowances.ts";
import { assemblyText, failAt } from "../records/record-fields.ts";
import type { Operand, Piece } from "../types/index.ts";

/** What each `$name` is: an operand, or a number, which has no text. */
export type OperandsByName = ReadonlyMap<string, Operand | number>;

const MOST_OPTIONS = 32;

/** A record's texts are cut once, however many formats and processors it has. */
const textsOf = memoizeWeakly((_: Def) => new Map<string, readonly TemplatePart[]>());

export function readPieces(def: Def, field: string, whole: string, named: OperandsByName): Piece[] {
  const pieces: Piece[] = [];
  const parts = remember(textsOf(def), whole, () =>
    templateParts(assemblyText(def, field, whole).replaceAll("\t", " ")),
  );
  for (let index = 0; index < parts.length; index++) {
    const { name, text } = parts[index];
    const last = pieces.at(-1);
    const operand = name === undefined ? undefined : named.get(name);
    if (operand === undefined) {
      if (name !== undefined) {
        const message = `the text names no operand '${name}'${didYouMean(name, named.keys())}`;
        refuse("unknown-operand", [def], field, message, { message: `if it is plain text, write \\\\$${name}` });
      }
      const before = last?.type === "text" && pieces.pop() ? last.text : "";
      pieces.push({ type: "text", text: before + text });
    } else if (typeof operand === "number") {
      // A word that drops out takes one of the blanks around it.
      if (last?.type === "text" && last.text === " " && parts[index + 1]?.text[0] === " ") pieces.pop();
    } else if (operand.optional) appendOption(pieces, operand);
    else if (!operand.isInferred) pieces.push({ type: "operand", operand });
  }
  if (pieces.some((piece) => piece.type === "options" && piece.operands.length > MOST_OPTIONS)) {
    failAt(def, field, `more than ${MOST_OPTIONS} optional operands stand together`);
  }
  dropBlank(pieces);
  return pieces;
}

function dropBlank(pieces: Piece[]): void {
  const last = pieces.at(-1);
  if (last?.type === "text" && last.text.trim() === "") pieces.pop();
}

/** An optional operand brings its own space, so one written before it is dropped. */
function appendOption(pieces: Piece[], operand: Operand): void {
  dropBlank(pieces);
  const run = pieces.at(-1);
  if (run?.type === "options") (run.operands as Operand[]).push(operand);
  else pieces.push({ type: "options", operands: [operand] });
}

export function operandsIn(piece: Piece): readonly Operand[] {
  if (piece.type === "text") return [];
  return piece.type === "operand" ? [piece.operand] : piece.operands;
}
