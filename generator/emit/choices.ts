// The runtime's view of operands that depend on other fields.

import { FIRST_PICK } from "../../runtime/codec/dependent-layout.ts";
import { isChoice } from "../model/operands/choices.ts";
import { heldBits } from "../model/types/bits.ts";
import type { Choice, Form, OneOfKind, Operand, OperandKind } from "../model/types/index.ts";
import { tagsOf } from "../model/types/tags.ts";
import { Code, type Data } from "./code.ts";
import type { Reference } from "./declarations.ts";

/** The arguments of a `Choice`. Having no text always fits, so it is tried last. */
export function choiceArguments(kind: OneOfKind, choice: Choice, declare: (kind: OperandKind) => Reference): Data[] {
  const isOmitted = choice.picks.includes("omitted");
  return [
    [...kind.alternatives.map(declare), ...(isOmitted ? [new Code("rt.OMITTED")] : [])],
    [...kind.alternatives.map(described), ...(isOmitted ? ["nothing"] : [])],
    ...tagArguments(kind),
  ];
}

/** The last argument of a `OneOf` or a `Choice`, if it needs one. */
export function tagArguments(kind: OneOfKind): Data[] {
  const tags = tagsOf(kind);
  return tags.some((tag) => tag !== "") ? [tags] : [];
}

/** The arguments of a `DependentLayout`, after the plain layout. */
export function dependencyArguments(form: Form, declare: (operand: Operand) => Reference): Data[] {
  const { fields } = form.layout;
  const slotOf = (name: string): number => fields.findIndex((field) => field.name === name);
  const dependencies = form.operands.flatMap((operand) => {
    const { kind } = operand;
    if (!isChoice(kind)) return [];
    const picks = kind.choice.picks.map((pick) =>
      pick === undefined ? -1 : pick === "omitted" ? kind.alternatives.length : kind.alternatives.indexOf(pick),
    );
    const keys = kind.choice.keys.map(({ name, width }) => [slotOf(name), width]);
    return [
      [slotOf(operand.name), keys, String.fromCharCode(...picks.map((pick) => FIRST_PICK + pick)), declare(operand)],
    ];
  });
  const inferred = form.operands
    .filter(({ isInferred }) => isInferred)
    .map(({ name }) => [slotOf(name), 32 - Math.clz32(heldBits(fields[slotOf(name)].slices))]);
  return [dependencies, inferred];
}

function described(kind: OperandKind): string {
  if (kind.description !== "") return kind.description;
  if (kind.type === "compound" && kind.operands.length === 1) return described(kind.operands[0].kind);
  return kind.type === "names" ? `'${kind.names[0][0]}'` : kind.name;
}
