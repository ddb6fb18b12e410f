// Copies between registers, by the description's `Move` records.

import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { treeBuilder } from "../graph/builders.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Move } from "../patterns/tables.ts";
import { type MachineInstruction, machineInstruction, Unit } from "./code.ts";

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
  const outputs = mapList(instruction.outputs, ({ registers: [{ bank, length }] }, index) =>
    index === move.output ? destination : newUnits(bank, length),
  );
  const inputs = mapList(move.args, (arg) => ("slot" in arg ? source : patterns.build(arg, noMatch, treeBuilder)));
  return machineInstruction(instruction, outputs, inputs, move.origin);
}

/** How many of a bank's registers a value takes. A mask takes as many as a move of one writes. */
export function unitCount(patterns: Patterns, bank: number, type: ValueType): number {
  const move =
    type.laneBits === 1 && patterns.processor.moves.find((each) => each.to === bank && each.type === type.name);
  return move ? moveLength(patterns, move) : Math.ceil(type.bits / patterns.table.banks[bank].bits);
}

export function newUnits(bank: number, length: number): Unit[] {
  const units = [new Unit(bank)];
  while (units.length < length) units.push(new Unit(bank));
  return units;
}

export interface Transfer {
  readonly step: { readonly kind: "move"; readonly move: Move };
  readonly cost: number;
  readonly ifUniform: boolean;
}

/** The ways for values to change banks, on one processor. */
export class Transfers {
  private static readonly all = new WeakMap<Patterns, Transfers>();
  private readonly patterns: Patterns;
  private readonly byType = new Map<ValueType, Transfer[]>();

  private constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  static of(patterns: Patterns): Transfers {
    return remember(Transfers.all, patterns, () => new Transfers(patterns));
  }

  for(type: ValueType): readonly Transfer[] {
    return this.byType.get(type) ?? this.list(type);
  }

  private list(type: ValueType): Transfer[] {
    const { patterns } = this;
    const { banks } = patterns.table;
    const transfers = patterns.processor.moves.flatMap((move): Transfer[] => {
      const { from, to } = move;
      if (from === to || findMove(patterns, from, to, type) !== move) return [];
      const count = Math.ceil(type.bits / banks[to].bits / moveLength(patterns, move));
      const ifUniform = move.ifUniform || (banks[from].perThread && !banks[to].perThread);
      return [{ step: { kind: "move", move }, cost: count * patterns.instruction(move.instruction).cost, ifUniform }];
    });
    this.byType.set(type, transfers);
    return transfers;
  }
}
