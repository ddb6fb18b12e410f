// Copies between registers, by the description's `Move` records.
import { remember } from "../../memo.ts";
import type { Node } from "../graph/node.ts";
import { typeNamed, type ValueType } from "../graph/value-type.ts";
import { type Patterns, treeBuilder } from "../patterns.ts";
import type { Move } from "../tables.ts";
import { type MachineInstruction, Unit } from "./code.ts";

/** The move for a whole value of this type, or else for each of its registers. */
export function findMove(patterns: Patterns, from: number, to: number, type?: ValueType): Move | undefined {
  const { bits, isFlag } = patterns.table.banks[from];
  const between = patterns.processor.moves.filter((move) => move.from === from && move.to === to);
  const whole = between.find((move) => move.type === type?.name);
  if (whole || isFlag || (type?.laneBits === 1 && from !== to)) return whole;
  return between.find((move) => typeNamed(move.type).bits === bits);
}

/** How many registers a move writes. */
export function moveLength(patterns: Patterns, { instruction, output, to }: Move): number {
  return patterns.instruction(instruction).outputs[output].registers.find(({ bank }) => bank === to)?.length ?? 1;
}

export function moveInstruction(
  patterns: Patterns,
  move: Move,
  source: readonly Unit[],
  destination: readonly Unit[],
): MachineInstruction {
  const instruction = patterns.instruction(move.instruction);
  const noMatch = { root: undefined as unknown as Node, slots: [] };
  return {
    instruction,
    origin: move.origin,
    inputs: move.args.map((arg) => ("slot" in arg ? source : patterns.build(arg, noMatch, treeBuilder))),
    outputs: instruction.outputs.map(({ registers: [{ bank, length }] }, index) =>
      index === move.output ? destination : newUnits(bank, length),
    ),
  };
}

export function newUnits(bank: number, length: number): Unit[] {
  const units: Unit[] = [];
  while (units.length < length) units.push(new Unit(bank));
  return units;
}

export interface Transfer {
  readonly step: { readonly kind: "move"; readonly move: Move };
  readonly cost: number;
  readonly ifUniform: boolean;
}
const transfers = new WeakMap<Patterns, Map<ValueType, Transfer[]>>();

/** The ways for a value of a type to change banks. */
export function transfersOf(patterns: Patterns, type: ValueType): readonly Transfer[] {
  const { banks } = patterns.table;
  const list = (): Transfer[] =>
    patterns.processor.moves.flatMap((move) => {
      const { from, to } = move;
      if (from === to || findMove(patterns, from, to, type) !== move) return [];
      const count = Math.ceil(type.bits / banks[to].bits / moveLength(patterns, move));
      const ifUniform = move.ifUniform || (banks[from].perThread && !banks[to].perThread);
      return { step: { kind: "move", move }, cost: count * patterns.instruction(move.instruction).cost, ifUniform };
    });
  return (
    transfers.get(patterns)?.get(type) ??
    remember(
      remember(transfers, patterns, () => new Map()),
      type,
      list,
    )
  );
}
