// Compiles terms to closures, each when it is first used.

import { mapList } from "../../../runtime/match/lists.ts";
import type { Node, NodeBuilder } from "../../../runtime/match/node.ts";
import type { DagTerm, TypeRef } from "../../../runtime/match/types.ts";
import { conditionType, I1, I32, splatValue, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { newEvaluator, queryOf } from "../graph/operators.ts";
import { spell } from "../graph/symbols.ts";
import { withModifiers } from "./modifiers.ts";
import type { Patterns } from "./patterns.ts";

export type Build = (slots: Node[], builder: NodeBuilder, root: Node) => Node;
export type BuildArgs = (slots: Node[], builder: NodeBuilder, root: Node) => Node[];
/** A term's value, where that takes only constants and what is known of the nodes in the slots. */
export type FoldTerm = (slots: readonly Node[]) => bigint | undefined;
/** A type, or the slot whose node has it, or the complement of the slot that it is the condition of. */
export type TypeOf = ValueType | number;

export function compileType(type: TypeRef): TypeOf {
  return typeof type === "number" ? type : typeof type === "object" ? ~type.conditionOf : typeNamed(type);
}

export function typeIn(type: TypeOf, slots: readonly Pick<Node, "type">[]): ValueType {
  return typeof type !== "number" ? type : type >= 0 ? slots[type].type : conditionType(slots[~type].type);
}

export function modifiedInstruction(term: DagTerm): { term: DagTerm; suffix: string } | undefined {
  if (!("op" in term) || term.op !== "modified") return undefined;
  const [inner, suffix] = term.args;
  return "instruction" in inner && "text" in suffix
    ? { term: { ...inner, keep: term.keep }, suffix: suffix.text }
    : undefined;
}

export function compileBuild(term: DagTerm, patterns: Patterns, suffix = ""): Build {
  const modified = modifiedInstruction(term);
  if (modified) return compileBuild(modified.term, patterns, modified.suffix);
  if ("slot" in term) return slotReader(term.slot);
  if ("text" in term) return (_, builder) => builder.text(term.text);
  const typeOf = compileType(term.type);
  if ("value" in term) {
    const { value } = term;
    const number = Number(value);
    const isSmall = Math.abs(number) < 2 ** 30;
    return (slots, builder) => {
      const type = typeIn(typeOf, slots);
      if (isSmall && type === I32 && builder.word) return builder.word(number);
      return builder.constant(type, type.lanes === 1 ? value : splatValue(type, value));
    };
  }
  const buildArgs = compileArgs(term.args, patterns);
  const plain = "instruction" in term ? patterns.instruction(term.instruction) : undefined;
  const instruction = plain && suffix ? withModifiers(plain, { suffix }) : plain;
  const op = "op" in term ? term.op : "";
  const hook = op === "spell" ? spell : patterns.table.operations[op]?.hook;
  const { keep } = term;
  return (slots, builder, root) => {
    const args = buildArgs(slots, builder, root);
    const built = instruction
      ? builder.instruction(instruction, typeIn(typeOf, slots), args)
      : (hook?.(args, builder, root) ?? builder.make(op, typeIn(typeOf, slots), args));
    const node = typeof built === "boolean" ? builder.constant(I1, built ? 1n : 0n) : built;
    if (keep !== undefined) slots[keep] = node;
    return node;
  };
}

export function compileArgs(terms: readonly DagTerm[], patterns: Patterns): BuildArgs {
  const [first, second] = terms;
  // Literals are the cheapest lists to make, and most operations take two slots.
  if (terms.length === 2 && "slot" in first && "slot" in second) return pairOfSlots(first.slot, second.slot);
  const parts = terms.map((term) => compileBuild(term, patterns));
  const [a, b, c, d] = parts;
  switch (parts.length) {
    case 1:
      return (slots, builder, root) => [a(slots, builder, root)];
    case 2:
      return (slots, builder, root) => [a(slots, builder, root), b(slots, builder, root)];
    case 3:
      return (slots, builder, root) => [a(slots, builder, root), b(slots, builder, root), c(slots, builder, root)];
    case 4:
      return (slots, builder, root) => [
        a(slots, builder, root),
        b(slots, builder, root),
        c(slots, builder, root),
        d(slots, builder, root),
      ];
    default:
      return (slots, builder, root) => mapList(parts, (part) => part(slots, builder, root));
  }
}

function pairOfSlots(first: number, second: number): BuildArgs {
  return (slots) => [slots[first], slots[second]];
}

function slotReader(slot: number): Build {
  return (slots) => slots[slot];
}

export function typeOfTerm(term: DagTerm): TypeOf {
  return compileType("slot" in term ? term.slot : "type" in term ? term.type : "untyped");
}

export function compileFold(term: DagTerm): FoldTerm {
  if ("slot" in term) {
    const { slot } = term;
    return (slots) => (slots[slot].op === "imm" ? slots[slot].value : undefined);
  }
  const typeOf = typeOfTerm(term);
  if ("value" in term && typeof typeOf !== "number") {
    const value = splatValue(typeOf, term.value);
    return () => value;
  }
  if ("value" in term) return untilTypeChanges(typeOf, (slots) => splatValue(typeIn(typeOf, slots), term.value));
  if (!("op" in term) || term.keep !== undefined) return () => undefined;
  const { op, args } = term;
  const [subject] = args;
  const query = queryOf(op);
  if (query && "slot" in subject) {
    const { slot } = subject;
    return (slots) => query(slots[slot]);
  }
  const evaluate = query ? undefined : newEvaluator(op);
  if (evaluate === undefined) return () => undefined;
  const parts = mapList(args, compileFold);
  const partTypes = mapList(args, typeOfTerm);
  const values = mapList(args, () => 0n);
  const types = mapList(args, () => I1);
  const fold: FoldTerm = (slots) => {
    for (let index = 0; index < parts.length; index++) {
      const value = parts[index](slots);
      if (value === undefined) return undefined;
      values[index] = value;
      types[index] = typeIn(partTypes[index], slots);
    }
    return evaluate(typeIn(typeOf, slots), values, types);
  };
  return isFixed(term) ? untilTypeChanges(typeOf, fold) : fold;
}

function untilTypeChanges(typeOf: TypeOf, fold: FoldTerm): FoldTerm {
  let lastType: ValueType | undefined;
  let value: bigint | undefined;
  return (slots) => {
    const type = typeIn(typeOf, slots);
    if (type !== lastType) value = fold(slots);
    lastType = type;
    return value;
  };
}

/** The term and all its parts. */
export function termsWithin(term: DagTerm, found: DagTerm[] = []): DagTerm[] {
  found.push(term);
  if ("args" in term) for (const arg of term.args) termsWithin(arg, found);
  return found;
}

/** Whether its value depends on nothing but its type. */
function isFixed(term: DagTerm): boolean {
  return (
    "value" in term ||
    ("op" in term && term.args.every((arg) => isFixed(arg) && "type" in arg && arg.type === term.type))
  );
}
