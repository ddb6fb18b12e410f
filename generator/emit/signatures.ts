// The types of an instruction's operands and fields.
import { memoizeWeakly } from "../../runtime/memo.ts";
import type { Form, Operand, OperandKind } from "../model/types/index.ts";
import { isFlag, tagsOf } from "../model/types/tags.ts";
import { valuesOf } from "../model/types/values.ts";
import { literal, propertyKey } from "./code.ts";

/** A union of types, any of which may have any of the tags. */
interface MeaningType {
  readonly members: readonly string[];
  readonly tags: readonly string[];
}

/** More names than this are typed as any string, to keep the file small. */
const MOST_NAMES = 16;

export interface SignatureText {
  readonly operands: string;
  readonly fields: string;
  /** Equal where the other two are. */
  readonly key: string;
}

export const signatureOf = memoizeWeakly((form: Form): SignatureText => {
  const operands = objectType(form.operands);
  const fields = form.layout.fields.map(({ name }) => literal(name)).join(" | ") || "never";
  return { operands, fields, key: operands + fields };
});

/** The type of what these operands mean, by name. */
function objectType(operands: readonly Operand[]): string {
  const properties = operands
    .filter(({ isInferred }) => !isInferred)
    .map((operand) => `${propertyKey(operand.name)}${operand.optional ? "?" : ""}: ${textOf(operandType(operand))}`);
  return properties.length === 0 ? "Record<string, never>" : `{ ${properties.join(", ")} }`;
}

function operandType(operand: Operand): MeaningType {
  if (isFlag(operand)) return plain("boolean");
  if (operand.isTarget) return plain("rt.BranchTarget");
  const type = kindType(operand.kind);
  const { optional, kind } = operand;
  return optional && !spells(kind, optional.default) ? union([type, plain("null")]) : type;
}

/** Whether a value is sure to have a text. */
function spells(kind: OperandKind, value: number): boolean {
  if (kind.type === "oneOf") return kind.alternatives.some((alternative) => spells(alternative, value));
  return valuesOf({ kind }).some(({ mask, match }) => (value & mask) === match) && isPrinted(kind);
}

function isPrinted(kind: OperandKind): boolean {
  if (kind.type === "oneOf") return kind.alternatives.every(isPrinted);
  return kind.type !== "compound" || (kind.printed && kind.operands.every((operand) => isPrinted(operand.kind)));
}

const kindType = memoizeWeakly((kind: OperandKind): MeaningType => {
  switch (kind.type) {
    case "immediate":
      return plain("number");
    case "label":
      return plain("rt.BranchTarget");
    case "registerRun":
      return plain("rt.Register");
    case "names":
      if (kind.runLength !== undefined) return plain("rt.Register");
      return kind.names.length > MOST_NAMES ? plain("string") : plain(...kind.names.map(([text]) => literal(text)));
    case "inlineConstants":
      return plain("number", "rt.Float");
    case "literal":
      return plain("number", ...(kind.size === 8 ? ["bigint"] : []), ...(kind.fractions ? ["rt.Float"] : []));
    case "hook":
      return plain("rt.OperandMeaning");
    case "compound":
      if (!kind.printed) return plain();
      return kind.operands.length === 1 && !kind.isNamed
        ? operandType(kind.operands[0])
        : plain(objectType(kind.operands));
    case "oneOf": {
      const tags = tagsOf(kind).filter((tag, index) => tag !== "" && kindType(kind.alternatives[index]).members[0]);
      const omitted = kind.choice?.picks.includes("omitted") ? ["null"] : [];
      return union([...kind.alternatives.map(kindType), { members: omitted, tags }]);
    }
  }
});

function plain(...members: string[]): MeaningType {
  return { members, tags: [] };
}

function union(types: readonly MeaningType[]): MeaningType {
  return {
    members: [...new Set(types.flatMap(({ members }) => members))],
    tags: [...new Set(types.flatMap(({ tags }) => tags))].sort(),
  };
}

function textOf({ members, tags }: MeaningType): string {
  const text = members.join(" | ") || "never";
  return tags.length === 0 ? text : `rt.Tagged<${text}, ${tags.map(literal).join(" | ")}>`;
}

export function meaningType(operand: Operand): string {
  return textOf(operandType(operand));
}
