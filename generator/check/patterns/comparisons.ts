// Says when two sides of a rule differ: in their values, in what they store, or in where they jump.
import { hex } from "../../../runtime/diagnostics/wording.ts";
import { isAnySet, type TypedBits } from "../../../tools/compiler/patterns/meaning.ts";
import { infinityOf, signOf } from "../../../tools/semantics/floats.ts";
import { floatOfSize } from "../../../tools/semantics/scalar-types.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, number, variable } from "../../../tools/symbolic/expression.ts";
import { byteAfter, type ConditionalJump } from "../../../tools/symbolic/machine-state.ts";
import { allOf, anyOf, apply, choose, not } from "../../../tools/symbolic/simplify.ts";
import { alongside, repeatedBit, resize, split } from "../../../tools/symbolic/slices.ts";
import { bytesAt } from "../../../tools/symbolic/start.ts";
import type { RuleSide } from "./side.ts";

export interface SideComparison {
  /** The sides agree if none of these can hold. They are small, and many are alike. */
  readonly goals: readonly BitVector[];
  /** Where this holds, the sides differ. It is large, and needed only once a goal has been met. */
  isWrong(): BitVector;
  /** Whether they agree wherever it does not. */
  readonly isExact?: boolean;
  describe(evaluate: (expression: BitVector) => bigint): string;
}

/** Two bytes of one memory may differ only if their addresses do. */
function mayDiffer(a: BitVector, b: BitVector): BitVector {
  const pairs = alongside(a, b).flatMap(([x, y]) =>
    x.op === "function" && y.op === "function" && x.name === y.name
      ? x.args.map((arg, index) => [arg, y.args[index]])
      : [[x, y]],
  );
  return anyOf(pairs.map((pair) => apply("setne", ...pair)));
}

function isNotNumber(lane: BitVector): BitVector {
  const type = floatOfSize(lane.bits) ?? refuse("it has a float that semantics do not have");
  return apply("setult", number(infinityOf(type), lane.bits), apply("and", lane, number(signOf(type) - 1n, lane.bits)));
}

/** The result must have each bit that the source defines. `other` is the source with the other choice of what is open. */
export function compareValues(
  source: TypedBits,
  other: TypedBits,
  result: TypedBits,
  allowsAnyNaN: boolean,
): SideComparison {
  const { type } = source;
  // An instruction with several results has no type of its own.
  if (source.bits.bits !== result.bits.bits) refuse("an operation has no definition");
  const lanesOf = (bits: BitVector): BitVector[] => split(bits, bits.bits / type.lanes);
  const [actual, actualPoison] = [result.bits, result.poison].map(lanesOf);
  const careOf = ({ poison, free }: TypedBits): BitVector => not(apply("or", poison, free));
  const differences = (bits: BitVector, care: BitVector, differ: typeof mayDiffer): BitVector[] => {
    const cares = lanesOf(care);
    return lanesOf(bits).map((lane, at) => {
      const all = repeatedBit(cares[at]);
      const differs = all
        ? allOf([all, anyOf([differ(lane, actual[at]), isAnySet(actualPoison[at])])])
        : isAnySet(apply("and", apply("or", apply("xor", lane, actual[at]), actualPoison[at]), cares[at]));
      return allowsAnyNaN && differs.value !== 0n
        ? allOf([differs, not(allOf([isNotNumber(lane), isNotNumber(actual[at]), not(isAnySet(actualPoison[at]))]))])
        : differs;
    });
  };
  const first = differences(source.bits, careOf(source), mayDiffer);
  const second = other === source ? first : differences(other.bits, careOf(other), mayDiffer);
  const settled = (): BitVector =>
    apply("and", apply("and", careOf(source), careOf(other)), not(apply("xor", source.bits, other.bits)));
  return {
    goals: first.map((goal, at) => allOf([goal, second[at]])),
    isWrong: () => anyOf(differences(source.bits, settled(), (a, b) => apply("setne", a, b))),
    describe(evaluate) {
      const given = evaluate(result.poison) & evaluate(settled()) ? "poison" : hex(evaluate(result.bits));
      return `the source is ${type.name} ${hex(evaluate(source.bits))} and the result is ${given}`;
    },
  };
}

/** Memory must be the same afterwards, at any address. It is enough that the same bytes are stored in the same order. */
export function compareStores({ stores: expected }: RuleSide, { stores: actual }: RuleSide): SideComparison {
  const all = [...expected, ...actual];
  const memories = [...new Set(all.map(({ memory }) => memory))];
  const probes = () =>
    memories.map((memory) => {
      const { address } = all.find((store) => store.memory === memory) ?? all[0];
      const at = apply("add", address, variable("distance", address.bits));
      const [before, after] = [expected, actual].map((stores) => byteAfter(stores, memory, at, bytesAt(memory, at, 1)));
      return { at, before, after, differs: apply("setne", before, after) };
    });
  const isWrong = (): BitVector => anyOf(probes().map(({ differs }) => differs));
  const isPaired = expected.length === actual.length && memories.length === 1;
  const parts = ["address", "byte", "when"] as const;
  return {
    goals: isPaired
      ? expected.flatMap((store, at) => parts.map((part) => apply("setne", store[part], actual[at][part])))
      : [isWrong()],
    isWrong,
    describe(evaluate) {
      const { at, before, after } = probes().find(({ differs }) => evaluate(differs)) ?? probes()[0];
      return `the source leaves ${hex(evaluate(before))} at ${hex(evaluate(at))} and the result leaves ${hex(evaluate(after))}`;
    },
  };
}

export function compareJumps({ jumps: expected }: RuleSide, { jumps: actual }: RuleSide): SideComparison {
  const { bits = 1 } = (expected[0] ?? actual[0])?.target ?? {};
  const outcome = (jumps: readonly ConditionalJump[]): ConditionalJump => ({
    when: anyOf(jumps.map(({ when }) => when)),
    target: jumps.reduceRight((later, { when, target }) => choose(when, resize(target, bits), later), number(0, bits)),
  });
  const [before, after] = [outcome(expected), outcome(actual)];
  const goals = [apply("setne", before.when, after.when), apply("setne", before.target, after.target)];
  return {
    goals,
    isWrong: () => anyOf(goals),
    describe(evaluate) {
      const [source, result] = [before, after].map(({ when, target }) =>
        evaluate(when) ? `jumps to ${hex(evaluate(target))}` : "does not jump",
      );
      return `the source ${source} and the result ${result}`;
    },
  };
}

export function compareTraps(source: RuleSide, result: RuleSide): SideComparison {
  const goesOn = allOf([anyOf(source.traps), not(anyOf(result.traps))]);
  return { goals: [goesOn], isWrong: () => goesOn, describe: () => "the source traps and the result does not" };
}
