// What the router needs to know of a processor, from the rules of select/lanes.td.
import {
  type DagTerm,
  evaluatorOf,
  fail,
  I32,
  memoizeWeakly,
  Node,
  type Patterns,
  treeBuilder,
  UNTYPED,
} from "tdgen/runtime/isel";
import type { FixedMove, Machine } from "./router.js";

/** In bytes. */
export function vectorLength({ table }: Patterns): number {
  return (table.banks.find(({ name }) => name === "Vectors")?.bits ?? 0) / 8;
}

export const machineOf = memoizeWeakly(
  (patterns: Patterns): Machine => ({
    length: vectorLength(patterns),
    moves: fixedMoves(patterns),
    hasImmediateLookup: patterns.findInstruction("V6_vlutvvbi") !== undefined,
  }),
);

const number = (value: number): Node => treeBuilder.constant(I32, BigInt(value));

function fixedMoves(patterns: Patterns): FixedMove[] {
  const length = vectorLength(patterns);
  const root = new Node("result_lane", UNTYPED, [0, 0, length].map(number));
  return patterns.candidates("lanes", root).flatMap((match) => {
    const { result } = match.rule;
    const [{ instruction, args }, { value }] = patterns.build(result, match, treeBuilder).args;
    if (instruction === undefined || !("args" in result)) return [];
    const size = Number(value);
    const lanes = length / size;
    const bytes = new Int16Array(instruction.outputs[0].registers[0].length * length);
    const laneFor = wordFunction(result.args[2]);
    for (let lane = 0; lane * size < bytes.length; lane++) {
      const from = laneFor([Math.floor(lane / lanes), lane % lanes, lanes]);
      for (let byte = 0; byte < size; byte++) bytes[lane * size + byte] = from < 0 ? -1 : from * size + byte;
    }
    return { instruction: instruction.name, inputs: args.length, bytes };
  });
}

/** A term on words as a function of its slots. Building its nodes for each of thousands of lanes would be slow. */
function wordFunction(term: DagTerm): (slots: readonly number[]) => number {
  const types = [I32, I32, I32];
  function compile(each: DagTerm): (slots: readonly bigint[]) => bigint {
    if ("slot" in each) return (slots) => slots[each.slot];
    if ("value" in each) return () => each.value & I32.mask;
    const evaluate = "op" in each ? evaluatorOf(each.op) : undefined;
    if (!evaluate || !("args" in each)) return fail("a rule in lanes.td must work out its lane by arithmetic alone");
    const args = each.args.map(compile);
    return (slots) =>
      evaluate(
        I32,
        args.map((arg) => arg(slots)),
        types,
      ) ?? 0n;
  }
  const compiled = compile(term);
  return (slots) => Number(compiled(slots.map(BigInt))) | 0;
}
