// States that a rule is right, at one choice of types, as conditions that no values may meet.

import { hex } from "../../../runtime/diagnostics/wording.ts";
import type { DagTerm } from "../../../runtime/match/types.ts";
import { integerType, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { laneOperatorOf } from "../../../tools/compiler/graph/operators.ts";
import {
  applyOperation,
  evaluateTerm,
  resized,
  sizeOfType,
  type TypedBits,
  typedBits,
  typedNumber,
} from "../../../tools/compiler/patterns/meaning.ts";
import { termsWithin } from "../../../tools/compiler/patterns/terms.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, isZero, variable } from "../../../tools/symbolic/expression.ts";
import { allOf, anyOf, equals, isBelow, not } from "../../../tools/symbolic/simplify.ts";
import { join } from "../../../tools/symbolic/slices.ts";
import type { NodePattern, RuleModel, Selection } from "../../model/types/patterns.ts";
import { isScratch } from "./assignments.ts";
import { compareJumps, compareStores, compareTraps, compareValues, type SideComparison } from "./comparisons.ts";
import { type RuleSetting, RuleSide } from "./side.ts";
import { shapesWithin, type TypeChoice } from "./type-choices.ts";

export interface Claim extends SideComparison {
  readonly assumptions: readonly BitVector[];
  /** When one of the result's instructions traps, and the source does not. */
  readonly traps: BitVector;
  /** What is wrong whatever the values. */
  readonly fault: string | undefined;
}

/** A source and a result, as functions of the named values that they share. */
export interface Equation {
  source(side: RuleSide): TypedBits;
  /** Undefined if its guards cannot hold. */
  result(side: RuleSide): TypedBits | undefined;
  /** Whether its source is arithmetic on floats, which may give any NaN. */
  readonly computesFloat: boolean;
  /** Whether its source is there only for its effect. */
  readonly isUnused?: boolean;
  readonly named: ReadonlyMap<string, TypedBits>;
}

/** Each lane is a variable of its own, so that lanes can be checked one by one. */
export function unknownValue(name: string, type: ValueType, isConstant: boolean): TypedBits {
  const lanes = Array.from({ length: type.lanes }, (_, lane) =>
    variable(`${name}[${lane}]`, type.laneBits || sizeOfType(type)),
  );
  return typedBits(type, join(lanes), { isConstant });
}

export const computesFloat = (op = ""): boolean => op === "fmuladd" || /[Ff]/.test(laneOperatorOf(op)?.result ?? "");

export function equationOf(rule: RuleModel, typeOf: TypeChoice, { operations }: Selection): Equation {
  const leaves = new Map<NodePattern | number, TypedBits>();
  const named = new Map<string, TypedBits>();
  const evaluate = (shape: NodePattern, slots: TypedBits[], side: RuleSide): TypedBits => {
    const { op, slot, value } = shape;
    const type = typeOf(shape);
    const args = shape.args.map((arg) => evaluate(arg, slots, side));
    const leaf = (): TypedBits => {
      if (value !== undefined) return typedNumber(type, value);
      const unknown = unknownValue(`leaf ${leaves.size}`, type, op === "imm");
      const name = slot === undefined ? "" : rule.names[slot];
      if (name) named.set(named.has(name.split(".")[0]) ? name : name.split(".")[0], unknown);
      return unknown;
    };
    if (op === "extract") side.setting.assumptions.push(isBelow(args[1].bits, args[0].type.bits - type.bits + 1));
    const result =
      op === undefined || op === "imm" ? remember(leaves, slot ?? shape, leaf) : applyOperation(op, type, args, side);
    if (slot !== undefined) slots[slot] = result;
    return result;
  };
  return {
    named,
    computesFloat: computesFloat(rule.shape.op),
    // An effect's place in its block counts as one use.
    isUnused: rule.shape.checks.includes("one_use") && operations.get(rule.shape.op ?? "")?.hasEffects,
    source: (side) => evaluate(rule.shape, [], side),
    result(side) {
      const { setting } = side;
      const slots: TypedBits[] = [];
      // The result may use the nodes that were matched, whose undefined bits are then really unknown.
      const matched = new RuleSide(setting, "result");
      evaluate(rule.shape, slots, matched);
      for (const guard of rule.guards) {
        const { bits, poison } = evaluateTerm(guard, slots, matched);
        setting.assumptions.push(equals(bits, -1), equals(poison, 0));
        if (setting.assumptions.some(isZero)) return undefined;
      }
      const reused = new RuleSide(setting, "result");
      for (const shape of reusedNodes(rule)) evaluate(shape, [], reused);
      for (const name of reused.undefinedOperations) side.undefinedOperations.add(name);
      const value = evaluateTerm(rule.result, slots, side);
      return typeOf(rule.shape).bits === 0 ? withAllOutputs(rule.result, value, side) : value;
    },
  };
}

/** A call with several results has no type. They are compared as one value. */
function withAllOutputs(term: DagTerm, value: TypedBits, side: RuleSide): TypedBits {
  if (!("instruction" in term)) return value;
  const { outputs } = side.setting.ask((processor) => processor.spec(term.instruction));
  const all = outputs.flatMap((_, index) => value.output?.(index, UNTYPED) ?? []);
  const bits = all.reduce((sum, each) => sum + each.bits.bits, 0);
  return all.length > 1 ? applyOperation("concat", integerType(bits), all, side) : value;
}

/** The matched operations that the result uses as they are. */
function reusedNodes({ shape, result }: RuleModel): NodePattern[] {
  const used = new Set(termsWithin(result).flatMap((term) => ("slot" in term ? term.slot : [])));
  return shapesWithin(shape).filter(({ op, slot = -1 }) => op !== undefined && op !== "imm" && used.has(slot));
}

/** Undefined if the rule never applies. A `SemanticsError` says why it cannot be stated. */
export function claimOf(equation: Equation, setting: RuleSetting): Claim | undefined {
  const [source, other, result] = (["source", "other source", "result"] as const).map(
    (role) => new RuleSide(setting, role),
  );
  const given = equation.result(result);
  if (given === undefined) return undefined;
  const expected = equation.source(source);
  const alternative = source.hasChosen ? equation.source(other) : expected;
  const assumptions = [...setting.assumptions, not(anyOf(source.undefinedCases))];
  if (assumptions.some(isZero)) return undefined;
  // An operation that both sides have can stand for any function of its operands.
  const [before, after] = [source, result].map(({ undefinedOperations }) => [...undefinedOperations].sort().join());
  if (before !== after) refuse("an operation has no definition");

  const hasValue = expected.type.bits > 0 || source.stores.length + source.jumps.length + source.traps.length === 0;
  // A rule may give a copy in place of an operand.
  const [wanted, otherwise, actual] = isScratch(given.bits)
    ? [
        source.assignments.held(expected.bits),
        source.assignments.held(alternative.bits),
        result.assignments.held(given.bits),
      ]
    : [expected, alternative, resized(given, expected.type, result)];
  const comparisons = [
    ...(hasValue && !equation.isUnused ? [compareValues(wanted, otherwise, actual, equation.computesFloat)] : []),
    compareStores(source, result),
    compareJumps(source, result),
    compareTraps(source, result),
    source.assignments.comparedWith(result.assignments),
  ];
  const isUndefined = anyOf(result.undefinedCases);
  const traps = allOf([anyOf(result.traps), not(anyOf(source.traps))]);
  const named = [...equation.named];
  return {
    assumptions,
    traps,
    fault: result.clobber,
    goals: [...comparisons.flatMap(({ goals }) => goals), isUndefined],
    isWrong: () => allOf([anyOf([...comparisons.map((each) => each.isWrong()), isUndefined]), not(traps)]),
    isExact: expected.bits === alternative.bits,
    describe(evaluate) {
      const values = named.map(([name, { type, bits }]) => `$${name} = ${type.name} ${hex(evaluate(bits))}`);
      const difference =
        comparisons.find((each) => evaluate(each.isWrong()))?.describe(evaluate) ??
        "the result has an access that is not aligned as it says, or uses poison in one";
      return `${values.length > 0 ? `with ${values.join(", ")}, ` : ""}${difference}`;
    },
  };
}
