// Most instructions are a mnemonic and operands between commas. The runtime has a quicker way with those.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import type { Form, Layout, Operand, OperandKind } from "../types/index.ts";

/** A comma, or words that start where any operand has ended. */
const JOINT = /^(?:,| [\w:][\w: ]*) $/;

/** Whether the form's text is such a list, and each operand reads the same wherever it stands in one. */
export function isOperandList({ pieces, layout }: Form): boolean {
  const last = pieces.at(-1);
  const optional = last?.type === "options" ? last.operands : [];
  const length = pieces.length - Math.min(optional.length, 1);
  if (length % 2 === 1 || repeatsBits(layout)) return false;
  const required: Operand[] = [];
  for (let index = 0; index < length; index += 2) {
    const [joint, piece] = [pieces[index], pieces[index + 1]];
    if (joint.type !== "text" || piece.type !== "operand" || required.includes(piece.operand)) return false;
    if (index === 0 ? joint.text !== " " : !JOINT.test(joint.text)) return false;
    const { kind } = piece.operand;
    if (!isContextFree(kind) || (piece !== last && !hasClearEnd(kind))) return false;
    required.push(piece.operand);
  }
  return optional.every(({ kind }) => isContextFree(kind));
}

const repeatsBits = memoizeWeakly(({ fields }: Layout) =>
  fields.some(({ slices }) =>
    slices.some((a) => slices.some((b) => a !== b && a.from <= b.from && b.from < a.from + a.width)),
  ),
);

function parts(kind: OperandKind): readonly OperandKind[] {
  if (kind.type === "oneOf") return kind.alternatives;
  return kind.type === "compound" ? kind.operands.map((operand) => operand.kind) : [];
}

/** What a hook reads may depend on anything. */
const isContextFree = memoizeWeakly((kind: OperandKind): boolean => {
  if (kind.type === "oneOf" && kind.choice?.picks.includes("omitted")) return false;
  return kind.type !== "hook" && parts(kind).every(isContextFree);
});

/** Whether its parser stops at a comma, or at a blank and a word or colon, except between brackets that it has opened. */
const hasClearEnd = memoizeWeakly((kind: OperandKind): boolean => {
  if (kind.type === "names")
    return kind.names.every(([text]) => /^[^, ]*[\w)\]]$/.test(text.replace(/\[[^[\]]*\]/g, "[]")));
  if (kind.type !== "compound") return parts(kind).every(hasClearEnd);
  // An operand is $, and a run of optional ones is several.
  const text = kind.pieces.map((piece) => (piece.type === "text" ? piece.text : piece.type === "operand" ? "$" : "$$"));
  const outside = text.join("").replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, "|");
  return (
    /^[^, ([{$]*(\$([^\w, ([{$][^, ([{$]*)?)?$/.test(outside) &&
    (!outside.includes("$") || parts(kind).every(hasClearEnd))
  );
});
