// Compiles terms to closures, each when it is first used.
import { remember } from "../memo.ts";
import type { Node, NodeBuilder } from "./graph/node.ts";
import { answerQuery, canEvaluate, evaluate, isQuery } from "./graph/operators.ts";
import { conditionType, I1, splatValue, typeNamed, type ValueType } from "./graph/value-type.ts";
import type { Instruction, Operations, Term, TypeRef } from "./tables.ts";

export type Build = (slots: Node[], builder: NodeBuilder, root: Node) => Node;
/** A term's value, where that takes only constants and what is known of the nodes in the slots. */
export type Fold = (slots: readonly Node[]) => bigint | undefined;
type TypeOf = (slots: readonly Pick<Node, "type">[]) => ValueType;

export function compileType(type: TypeRef): TypeOf {
  if (typeof type === "number") return (slots) => slots[type].type;
  if (typeof type === "object") return (slots) => conditionType(slots[type.conditionOf].type);
  const named = typeNamed(type);
  return () => named;
}

export function compileBuild(
  term: Term,
  operations: Operations,
  instructionNamed: (name: string) => Instruction,
): Build {
  if ("slot" in term) return (slots) => slots[term.slot];
  if ("text" in term) return (_, builder) => builder.text(term.text);
  const typeOf = compileType(term.type);
  if ("value" in term)
    return (slots, builder) => builder.constant(typeOf(slots), splatValue(typeOf(slots), term.value));
  const parts = term.args.map((arg) => compileBuild(arg, operations, instructionNamed));
  const instruction = "instruction" in term ? instructionNamed(term.instruction) : undefined;
  const op = "op" in term ? term.op : "";
  const { hook } = operations[op] ?? {};
  const { keep } = term;
  return (slots, builder, root) => {
    const args: Node[] = [];
    for (const part of parts) args.push(part(slots, builder, root));
    const built = instruction
      ? builder.instruction(instruction, typeOf(slots), args)
      : (hook?.(args, builder, root) ?? builder.make(op, typeOf(slots), args));
    const node = typeof built === "boolean" ? builder.constant(I1, built ? 1n : 0n) : built;
    if (keep !== undefined) slots[keep] = node;
    return node;
  };
}

export function typeOfTerm(term: Term): TypeOf {
  return compileType("slot" in term ? term.slot : "type" in term ? term.type : "untyped");
}

export function compileFold(term: Term): Fold {
  if ("slot" in term) return (slots) => (slots[term.slot].op === "imm" ? slots[term.slot].value : undefined);
  const typeOf = typeOfTerm(term);
  if ("value" in term) return (slots) => splatValue(typeOf(slots), term.value);
  if (!("op" in term) || term.keep !== undefined) return () => undefined;
  const { op, args } = term;
  const [subject] = args;
  if (isQuery(op)) return "slot" in subject ? (slots) => answerQuery(op, slots[subject.slot]) : () => undefined;
  if (!canEvaluate(op)) return () => undefined;
  const parts = args.map(compileFold);
  const partTypes = args.map(typeOfTerm);
  const values: bigint[] = [];
  const types: ValueType[] = [];
  const fold: Fold = (slots) => {
    for (let index = 0; index < parts.length; index++) {
      const value = parts[index](slots);
      if (value === undefined) return undefined;
      values[index] = value;
      types[index] = partTypes[index](slots);
    }
    return evaluate(op, typeOf(slots), values, types);
  };
  const byType = new Map<ValueType, bigint | undefined>();
  return isFixed(term) ? (slots) => remember(byType, typeOf(slots), () => fold(slots)) : fold;
}

/** Whether its value depends on nothing but its type. */
function isFixed(term: Term): boolean {
  return (
    "value" in term ||
    ("op" in term && term.args.every((arg) => isFixed(arg) && "type" in arg && arg.type === term.type))
  );
}
