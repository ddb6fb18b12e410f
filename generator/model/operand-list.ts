// Most instructions are a mnemonic and operands between commas. The runtime has a quicker way with those.
import { remember } from "../../runtime/memo.ts";
import type { Form, Operand, OperandKind, Piece } from "./types.ts";

export interface OperandList {
  readonly required: readonly Operand[];
  /** The text between each two of those. */
  readonly joints: readonly string[];
  readonly optional: readonly Operand[];
}

/** A comma, or words that start where any operand has ended. */
const JOINT = /^(?:,| [\w:][\w: ]*) $/;

const verdicts = new WeakMap<OperandKind, boolean>();

/** The form's operands, if its text is such a list and each of them reads the same wherever it stands in one. */
export function asOperandList({ pieces, layout }: Form): OperandList | undefined {
  const last = pieces.at(-1);
  const optional = last?.type === "options" ? last.operands : [];
  const body = pieces.slice(0, pieces.length - Math.min(optional.length, 1));
  const required = body.flatMap((piece) => (piece.type === "operand" ? piece.operand : []));
  const expected = (piece: Piece, index: number): boolean =>
    index % 2 === 1
      ? piece.type === "operand"
      : piece.type === "text" && (index === 0 ? piece.text === " " : JOINT.test(piece.text));
  const joints = body.slice(2).flatMap((piece) => (piece.type === "text" ? piece.text : []));
  const isList = body.length === 2 * new Set(required).size && body.every(expected);
  const repeatsBits = layout.fields.some(({ slices }) =>
    slices.some((a) => slices.some((b) => a !== b && a.from <= b.from && b.from < a.from + a.width)),
  );
  const standAlone = required.every(
    ({ kind }, index) => isContextFree(kind) && (index === required.length + optional.length - 1 || hasClearEnd(kind)),
  );
  return isList && !repeatsBits && standAlone && optional.every(({ kind }) => isContextFree(kind))
    ? { required, joints, optional }
    : undefined;
}

function parts(kind: OperandKind): readonly OperandKind[] {
  if (kind.type === "oneOf") return kind.alternatives;
  return kind.type === "compound" ? kind.operands.map((operand) => operand.kind) : [];
}

/** What a hook reads may depend on anything. */
function isContextFree(kind: OperandKind): boolean {
  if (kind.type === "oneOf" && kind.choice?.picks.includes("omitted")) return false;
  return kind.type !== "hook" && parts(kind).every(isContextFree);
}

/** Whether its parser stops at a comma, or at a blank and a word or colon, except between brackets that it has opened. */
function hasClearEnd(kind: OperandKind): boolean {
  return remember(verdicts, kind, () => {
    if (kind.type === "names") return kind.names.every(([text]) => /^[^, ]*[\w)\]]$/.test(text));
    if (kind.type !== "compound") return parts(kind).every(hasClearEnd);
    // An operand is $, and a run of optional ones is several.
    const text = kind.pieces.map((piece) =>
      piece.type === "text" ? piece.text : piece.type === "operand" ? "$" : "$$",
    );
    const outside = text.join("").replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "|");
    return (
      /^[^, ([{$]*(\$([^\w, ([{$][^, ([{$]*)?)?$/.test(outside) &&
      (!outside.includes("$") || parts(kind).every(hasClearEnd))
    );
  });
}
