// Breaks a claim into small questions, each with only the assumptions that bear on it.
import { remember } from "../../../runtime/memo.ts";
import { type BitVector, isZero, number } from "../../../tools/symbolic/expression.ts";
import { not } from "../../../tools/symbolic/simplify.ts";
import { partsInOrder, substitution } from "../../../tools/symbolic/walks.ts";

/** Whether a goal can hold together with some assumptions. */
export interface Obligation {
  readonly goal: BitVector;
  readonly assumptions: readonly BitVector[];
}

/** Conditions that all hold where one does. */
export function conjuncts(condition: BitVector): BitVector[] {
  const found = new Set<BitVector>();
  const pending = [condition];
  for (let each = pending.pop(); each; each = pending.pop()) {
    const inverse = each.op === "xor" && each.args[1].value === 1n ? each.args[0] : undefined;
    if (each.op === "and") pending.push(each.args[1], each.args[0]);
    else if (inverse?.op === "or") pending.push(not(inverse.args[1]), not(inverse.args[0]));
    else if (each.value !== 1n) found.add(each);
  }
  return [...found];
}

/** A variable, and what an assumption says that it equals. */
function solvedBy(condition: BitVector): [BitVector, BitVector] | undefined {
  const { op, args } = condition;
  if (op === "variable") return [condition, number(1, 1)];
  if (op === "xor" && args[0].op === "variable" && args[1].value === 1n) return [args[0], number(0, 1)];
  if (op !== "seteq" || args.some((arg) => arg.args.length > 0)) return undefined;
  return args[1].op === "variable" ? [args[1], args[0]] : [args[0], args[1]];
}

/** A claim's assumptions, in groups that share no unknown. */
export class AssumptionGroups {
  /** Puts in what the assumptions say that variables equal. Everything else here has been through it. */
  readonly solved: (expression: BitVector) => BitVector;
  readonly all: readonly BitVector[];
  private readonly groupOf = new Map<BitVector | string, BitVector[]>();

  constructor(given: readonly BitVector[]) {
    const stated = given.flatMap(conjuncts);
    const equal = new Map<BitVector, BitVector>();
    const used = new Set<BitVector>();
    for (const [name, value] of stated.map(solvedBy).filter((each) => each !== undefined)) {
      if (name.op !== "variable" || equal.has(name) || equal.has(value) || used.has(name)) continue;
      equal.set(name, value);
      used.add(value);
    }
    this.solved = equal.size === 0 ? (expression) => expression : substitution((part) => equal.get(part));
    this.all = [...new Set(stated.map(this.solved).flatMap(conjuncts))];
    const members = new Map<BitVector[], (BitVector | string)[]>();
    for (const assumption of this.all) {
      const unknowns = unknownsIn(assumption);
      const touched = [
        ...new Set(unknowns.flatMap((each) => (this.groupOf.has(each) ? [this.groupOf.get(each) as BitVector[]] : []))),
      ];
      const [group = [], ...others] = touched;
      const joined = [...unknowns, ...others.flatMap((other) => members.get(other) ?? [])];
      group.push(...others.flat(), assumption);
      remember(members, group, () => []).push(...joined);
      for (const each of joined) this.groupOf.set(each, group);
    }
  }

  get isContradictory(): boolean {
    return this.all.some(isZero);
  }

  get groups(): BitVector[][] {
    return [...new Set(this.groupOf.values())];
  }

  obligation(given: BitVector): Obligation {
    const goal = this.solved(given);
    const groups = this.groupOf.size === 0 ? [] : unknownsIn(goal).map((each) => this.groupOf.get(each) ?? []);
    return { goal, assumptions: [...new Set(groups)].flat() };
  }
}

/** Its variables, and the names of its functions. */
function unknownsIn(root: BitVector): (BitVector | string)[] {
  return partsInOrder([root]).flatMap(
    (part) => (part.op === "variable" ? [part] : part.op === "function" ? [part.name] : []) as (BitVector | string)[],
  );
}

/** The same for questions that differ only in the names of their unknowns. */
export function keyOf({ goal, assumptions }: Obligation): string {
  const places = new Map<BitVector | string, number>();
  const placeOf = (part: BitVector | string): number => remember(places, part, () => places.size);
  let key = "";
  for (const part of partsInOrder([goal, ...assumptions])) {
    const { op, bits, args, value, offset, types, name } = part;
    const detail = op === "function" ? placeOf(name) : (value ?? (types ? types.from.name + types.to.name : offset));
    key += `${placeOf(part)}${op}${bits}:${detail}(${args.map(placeOf)})`;
  }
  return key + [goal, ...assumptions].map(placeOf);
}
