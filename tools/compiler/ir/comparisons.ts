// Comparisons. There are few operations for them, as the rest are those swapped, negated or joined.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { interned } from "../../../runtime/match/names.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { conditionType } from "../../../runtime/match/value-type.ts";
import type { FunctionScope } from "./reading.ts";
import type { ValueReader } from "./values.ts";

/** The operation, and whether its operands are swapped. */
const OF_INTEGERS = new Map<string, readonly [string, boolean]>([
  ["eq", ["seteq", false]],
  ["ne", ["setne", false]],
  ["ult", ["setult", false]],
  ["ule", ["setule", false]],
  ["ugt", ["setult", true]],
  ["uge", ["setule", true]],
  ["slt", ["setlt", false]],
  ["sle", ["setle", false]],
  ["sgt", ["setlt", true]],
  ["sge", ["setle", true]],
]);

/** Each of these is true where the other is false. */
const OF_FLOATS: readonly (readonly [string, string])[] = [
  ["false", "true"],
  ["oeq", "une"],
  ["olt", "uge"],
  ["ole", "ugt"],
  ["ogt", "ule"],
  ["oge", "ult"],
  ["one", "ueq"],
  ["uno", "ord"],
];

export function readPair(values: ValueReader, isFloat: boolean, span: Span): [Node, Node] {
  const first = values.typed();
  if (first.type.isFloat !== isFloat) fail(`this needs ${isFloat ? "floating-point" : "integer"} operands`, span);
  values.tokens.expect(",");
  return [first, values.read(first.type)];
}

export function readIntegerComparison({ values }: FunctionScope, _: readonly string[], span: Span): Node {
  const { tokens, graph } = values;
  const [op, swaps] = OF_INTEGERS.get(tokens.text) ?? tokens.expected("a condition, such as 'eq' or 'ult'");
  tokens.next();
  const args = readPair(values, false, span);
  return graph.make(op, conditionType(args[0].type), swaps ? args.reverse() : args);
}

export function readFloatComparison(reading: FunctionScope, _: readonly string[], span: Span): Node {
  const { tokens, graph } = reading.values;
  const [plain] = OF_FLOATS.find((pair) => pair.includes(tokens.text)) ?? tokens.expected("a condition, such as 'oeq'");
  const isNegated = tokens.next() !== plain;
  const [a, b] = readPair(reading.values, true, span);
  const type = conditionType(a.type);
  const test = (condition: string): Node => {
    if (condition === "false") return graph.constant(type, 0n);
    if (condition === "one") return graph.make("or", type, [test("olt"), test("ogt")]);
    if (condition[1] === "g") return reading.arithmetic(interned(`setol${condition[2]}`), type, [b, a], span);
    return reading.arithmetic(condition === "uno" ? "setuo" : interned(`set${condition}`), type, [a, b], span);
  };
  return isNegated ? graph.make("xor", type, [test(plain), graph.constant(type, -1n)]) : test(plain);
}
