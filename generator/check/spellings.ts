// Finds a text that two syntaxes both read.

import { remember } from "../../runtime/memo.ts";
import { roundUp } from "../../runtime/round-up.ts";
import type { ImmediateKind, OperandKind, Piece } from "../model/types/index.ts";

/** The text without its blanks and optional operands, with a mark for each other operand. */
export function skeletonOf(pieces: readonly Piece[]): string {
  return pieces
    .map((piece) => (piece.type === "text" ? piece.text.replaceAll(" ", "") : piece.type === "operand" ? "\n" : ""))
    .join("")
    .toLowerCase();
}

/** The two must have one skeleton. */
export function sharedText(a: readonly Piece[], b: readonly Piece[]): string | undefined {
  const others = b.flatMap((piece) => (piece.type === "operand" ? piece.operand.kind : []));
  let text = "";
  let index = 0;
  for (const piece of a) {
    if (piece.type === "options") continue;
    const part = piece.type === "text" ? piece.text : sharedSpelling(piece.operand.kind, others[index++]);
    if (part === undefined) return undefined;
    text += part;
  }
  return text;
}

const known = new WeakMap<OperandKind, Map<OperandKind, string | undefined>>();

export function sharedSpelling(a: OperandKind, b: OperandKind): string | undefined {
  const partners = remember(known, a, () => new Map<OperandKind, string | undefined>());
  return remember(partners, b, () => {
    // Which alternative a choice reads depends on other operands, so two different ones may never meet.
    if (a !== b && [a, b].some((kind) => kind.type === "oneOf" && kind.choice)) return undefined;
    if (a.type === "oneOf") return firstOf(a.alternatives, (each) => sharedSpelling(each, b));
    if (b.type === "oneOf") return firstOf(b.alternatives, (each) => sharedSpelling(a, each));
    return sharedByPlain(a, b) ?? sharedByPlain(b, a);
  });
}

function firstOf<T>(items: readonly T[], attempt: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const text = attempt(item);
    if (text !== undefined) return text;
  }
  return undefined;
}

/** What is read by code, as a hook's operand is, is never said to be shared. */
function sharedByPlain(a: OperandKind, b: OperandKind): string | undefined {
  if (a.type === "names" || a.type === "inlineConstants") {
    return a.names.find(([text]) => reads(b, text.toLowerCase()))?.[0];
  }
  if (a.type === "label") return b.type === "label" ? "label" : sharedByPlain(a.offset, b);
  if (a.type === "immediate") return samples(a, b).find((text) => reads(a, text) && reads(b, text));
  if (a.type === "registerRun" && b.type === "registerRun") {
    const { prefix } = a.file;
    if (prefix !== b.file.prefix || a.length !== b.length) return undefined;
    return a.length === 1 ? `${prefix}0` : `${prefix}[0:${a.length - 1}]`;
  }
  if (a.type === "compound" && b.type === "compound" && skeletonOf(a.pieces) === skeletonOf(b.pieces)) {
    return sharedText(a.pieces, b.pieces);
  }
  return undefined;
}

/** Numbers of `a` from the lower end of what both ranges hold. */
function samples(a: ImmediateKind, b: OperandKind): string[] {
  const step = Math.abs(a.scale);
  const low = Math.max(a.min, b.type === "immediate" || b.type === "literal" ? b.min : a.min);
  const start = a.bias + roundUp(low - a.bias, step);
  return ["0", ...Array.from({ length: 64 }, (_, index) => String(start + index * step))];
}

/** `text` is in lower case. */
export function reads(kind: OperandKind, text: string): boolean {
  const number = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
  switch (kind.type) {
    case "names":
    case "inlineConstants":
      return kind.names.some(([name]) => name.toLowerCase() === text);
    case "immediate":
      return number >= kind.min && number <= kind.max && (number - kind.bias) % kind.scale === 0;
    case "oneOf":
      return kind.alternatives.some((each) => reads(each, text));
    case "literal":
      return number >= kind.min && number <= kind.max;
    case "registerRun": {
      const [, prefix, digits] = /^(.*?)(\d+)$/.exec(text) ?? [];
      const index = Number(digits);
      return (
        kind.length === 1 && prefix === kind.file.prefix && index < kind.file.count && index % kind.alignment === 0
      );
    }
    default:
      return false;
  }
}
