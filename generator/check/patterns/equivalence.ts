// Evaluates both sides of a rule on samples. The result must have each bit that the source defines.

import type { DagTerm, InstructionSpec } from "../../../runtime/match/types.ts";
import { conditionType, I1, splatValue, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { evaluatorOf } from "../../../tools/compiler/graph/operators.ts";
import { heldNumber } from "../../../tools/compiler/machine/numbers.ts";
import {
  applyOperation,
  evaluateTerm,
  resized,
  type TypedBits,
  type World,
} from "../../../tools/compiler/patterns/meaning.ts";
import type { NodePattern, ProcessorSelection, RuleModel, Selection } from "../../model/types/patterns.ts";
import { Sampler } from "./samples.ts";

export type Verdict =
  | { readonly kind: "right" }
  | { readonly kind: "wrong"; readonly counterexample: string }
  | { readonly kind: "unchecked"; readonly reason: string };

const SAMPLES = 96;
const MOST_TRIES = 1200;
/** Tried for a rule whose guards no sample has met yet. */
const MOST_SEARCHES = 20_000;
const STRUCTURAL = ["imm", "undef", "output", "no_carry", "load"];

export function testRule(rule: RuleModel, processors: readonly ProcessorSelection[], selection: Selection): Verdict {
  const reason = obstacle(rule, processors[0], selection);
  if (reason !== undefined) return { kind: "unchecked", reason };
  const sampler = new Sampler(0x9e3779b9 ^ rule.origin.span.start);
  let met = 0;
  for (let tries = 0; met < SAMPLES && tries < (met > 0 ? MOST_TRIES : MOST_SEARCHES); tries++) {
    const outcome = trySample(rule, sampler.pick(processors), sampler);
    if (typeof outcome === "string") return { kind: "wrong", counterexample: outcome };
    if (outcome) met++;
  }
  return met > 0 ? { kind: "right" } : { kind: "unchecked", reason: "no sample met its guards" };
}

function obstacle(
  { shape, guards, result }: RuleModel,
  { instructions }: ProcessorSelection,
  selection: Selection,
): string | undefined {
  const shapes = (each: NodePattern): NodePattern[] => [each, ...each.args.flatMap(shapes)];
  const terms = (term: DagTerm): DagTerm[] => [term, ...("args" in term ? term.args.flatMap(terms) : [])];
  const opsOf = (all: readonly DagTerm[]): string[] => all.flatMap((term) => ("op" in term ? term.op : []));
  const parts = [result, ...guards].flatMap(terms);
  const used = parts.flatMap((term) => ("instruction" in term ? (instructions.get(term.instruction) ?? []) : []));
  const before = shapes(shape).flatMap(({ op }) => op ?? []);
  const after = opsOf([
    ...parts,
    ...used.flatMap(({ meaning }) => meaning?.outputs.flatMap((term) => (term ? terms(term) : [])) ?? []),
  ]);
  const all = [...before, ...after];
  if (all.some((op) => op === "store" || selection.operations.get(op)?.hasEffects)) return "it has an effect";
  if (all.some((op) => selection.operations.get(op)?.hook)) return "it calls a hook";
  if (used.some(({ meaning }) => meaning === undefined)) return "an instruction has no meaning";
  const hasBits = ({ inferred }: NodePattern): boolean => typeof inferred !== "string" || typeNamed(inferred).bits > 0;
  if (parts.some((term) => "text" in term) || !shapes(shape).every(hasBits)) return "an operand is not a number";
  // An operation that both sides have can stand for any function of its operands.
  const isKnown = (op: string): boolean =>
    evaluatorOf(op) !== undefined || STRUCTURAL.includes(op) || (before.includes(op) && after.includes(op));
  return all.every(isKnown) ? undefined : "an operation has no definition";
}

/** A counterexample, or whether the rule applied to the sample. */
function trySample(rule: RuleModel, processor: ProcessorSelection, sampler: Sampler): string | boolean {
  sampler.begin();
  const types = new Map<number, ValueType>();
  const typeOf = ({ inferred = -1 }: NodePattern): ValueType => {
    if (typeof inferred === "string") return typeNamed(inferred);
    const open = remember(types, typeof inferred === "number" ? inferred : inferred.conditionOf, () => sampler.type());
    return typeof inferred === "number" ? open : conditionType(open);
  };
  const leaves = new Map<NodePattern | number, TypedBits>();
  let applies = true;
  const source = (shape: NodePattern, slots: TypedBits[], world: World): TypedBits => {
    const { op, slot, value, checks } = shape;
    const type = typeOf(shape);
    const args = shape.args.map((arg) => source(arg, slots, world));
    applies &&= isWellTyped(op, type, args) && !(checks.includes("scalar") && type.lanes > 1);
    const draw = (): TypedBits => ({
      type,
      bits: value === undefined ? sampler.value(type) : splatValue(type, value),
      isConstant: op === "imm",
    });
    if (!applies) return { type, bits: undefined };
    const result =
      op === undefined || op === "imm" ? remember(leaves, slot ?? shape, draw) : applyOperation(op, type, args, world);
    if (slot !== undefined) slots[slot] = result;
    return result;
  };

  const slots: TypedBits[] = [];
  const { type, bits: expected } = source(rule.shape, slots, { garbage: () => 0n, opaque });
  if (!applies || expected === undefined) return false;
  const world: World = {
    garbage: (each) => sampler.noise(each),
    opaque,
    instruction(term, wanted, args) {
      const instruction = processor.instructions.get(term.instruction) as InstructionSpec;
      const inputs = args.map((arg, index) => {
        const spec = instruction.inputs[index];
        const read = typeNamed(instruction.meaning?.inputs[index] ?? "");
        const held = arg.isConstant && arg.bits !== undefined ? heldNumber(spec, arg.type, arg.bits) : undefined;
        applies &&= held !== undefined || spec.registers.length > 0;
        return held ? { type: read, bits: held.number & read.mask } : resized(arg, read, world);
      });
      const outputs = instruction.meaning?.outputs.map((each) => each && evaluateTerm(each, inputs, world)) ?? [];
      return { ...resized(outputs[0], wanted, world), outputs };
    },
  };
  const holds = (guard: DagTerm): boolean => {
    const verdict = evaluateTerm(guard, slots, world);
    return verdict.bits === verdict.type.mask;
  };
  if (!rule.guards.every(holds)) return false;
  const { bits: actual } = evaluateTerm(rule.result, slots, world);
  if (!applies || actual === expected) return applies;
  const free = expected ^ (source(rule.shape, [], { garbage: ({ mask }) => mask, opaque }).bits ?? 0n);
  if (!applies || (actual !== undefined && ((actual ^ expected) & ~free) === 0n)) return applies;
  const shown = (bits: bigint | undefined): string => (bits === undefined ? "poison" : `0x${bits.toString(16)}`);
  const given = rule.names.flatMap((name, slot) =>
    leaves.has(slot) && name ? `$${name.split(".")[0]} = ${slots[slot].type.name} ${shown(slots[slot].bits)}` : [],
  );
  return `${given.length > 0 ? `with ${given.join(", ")}, ` : ""}the source is ${type.name} ${shown(expected)} and the result is ${shown(actual)}`;
}

/** Memory holds a hash of each address, and any other operation gives a hash of its operands. */
function opaque(op: string, type: ValueType, args: readonly bigint[]): bigint {
  const seed = op === "load" ? args[0] : args.reduce((hash, arg) => hash * 0x100000001b3n + arg, 0n);
  const low = Number(BigInt.asUintN(32, seed));
  const high = Number(BigInt.asUintN(32, seed >> 32n));
  let value = 0n;
  let word = 0;
  for (let byte = Math.ceil(type.bits / 8) - 1; byte >= 0; byte--) {
    const carried = high + (low + byte > 0xffffffff ? 1 : 0);
    const mixed = Math.imul((low + byte) ^ Math.imul(carried, 0x85ebca6b), 0x9e3779b1);
    word = (word << 8) | (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 24);
    if (byte % 4 === 0) value = (value << 32n) | BigInt(word >>> 0);
  }
  return value;
}

function isWellTyped(op: string | undefined, type: ValueType, args: readonly TypedBits[]): boolean {
  const from = args[0]?.type;
  switch (op) {
    case "zext":
    case "sext":
    case "anyext":
      return from.lanes === type.lanes && from.bits < type.bits && !from.isFloat && !type.isFloat;
    case "vtrunc":
      return from.lanes === type.lanes && from.bits > type.bits;
    case "bitcast":
      return from.bits === type.bits;
    case "splat":
      return from.bits === type.laneBits;
    case "extract":
      return type.bits < from.bits && (args[1].bits ?? 0n) <= from.bits - type.bits;
    case "concat":
      return args.reduce((sum, arg) => sum + arg.type.bits, 0) === type.bits;
    case "select":
      return from === I1 || from === conditionType(type);
    case "load":
      return type.bits % 8 === 0 && from.lanes === 1;
    default:
      return true;
  }
}
