// What the router needs to know of a processor, from the rules of select/lanes.td.
import { I32, Node, type Patterns, treeBuilder, UNTYPED } from "../../../runtime/isel/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { FixedMove, Machine } from "./router.ts";

const machines = new WeakMap<Patterns, Machine>();

/** In bytes. */
export function vectorLength({ table }: Patterns): number {
  return (table.banks.find(({ name }) => name === "Vectors")?.bits ?? 0) / 8;
}

export function machineOf(patterns: Patterns): Machine {
  return remember(machines, patterns, () => ({
    length: vectorLength(patterns),
    moves: fixedMoves(patterns),
    hasImmediateLookup: patterns.findInstruction("V6_vlutvvbi") !== undefined,
  }));
}

function fixedMoves(patterns: Patterns): FixedMove[] {
  const length = vectorLength(patterns);
  const numbers = Array.from({ length: length + 1 }, (_, value) => treeBuilder.constant(I32, BigInt(value)));
  const root = new Node("result_lane", UNTYPED, [numbers[0], numbers[0], numbers[length]]);
  return patterns.candidates("lanes", root).flatMap((match) => {
    const { result } = match.rule;
    const [{ instruction, args }, { value }] = patterns.build(result, match, treeBuilder).args;
    if (instruction === undefined || !("args" in result)) return [];
    const size = Number(value);
    const lanes = length / size;
    const bytes: number[] = [];
    for (let half = 0; half < instruction.outputs[0].registers[0].length; half++) {
      for (let lane = 0; lane < lanes; lane++) {
        const slots = [numbers[half], numbers[lane], numbers[lanes]];
        const from = Number(patterns.build(result.args[2], { root, slots }, treeBuilder).signed);
        for (let byte = 0; byte < size; byte++) bytes.push(from < 0 ? -1 : from * size + byte);
      }
    }
    return { instruction: instruction.name, inputs: args.length, bytes };
  });
}
