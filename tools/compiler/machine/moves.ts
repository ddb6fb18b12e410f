// Copies between registers, by the description's `Move` records.

import { append, mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { typeNamed, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import { treeBuilder } from "../graph/builders.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Move } from "../patterns/tables.ts";
import { choiceOf, type MachineInstruction, machineInstruction, Unit } from "./code.ts";

/** The move for a whole value of this type, or else for each of its registers. */
export function findMove(patterns: Patterns, from: number, to: number, type = UNTYPED): Move | undefined {
  return Transfers.of(patterns).between(from, to, type);
}

function chooseMove(patterns: Patterns, from: number, to: number, type: ValueType): Move | undefined {
  const { bits, isFlag } = patterns.table.banks[from];
  const between = patterns.processor.moves.filter((move) => move.from === from && move.to === to);
  const whole = between.find((move) => move.type === type.name);
  if (whole || isFlag || (type.laneBits === 1 && from !== to)) return whole;
  return between.find((move) => typeNamed(move.type).bits === bits);
}

/** How many registers a move writes. */
export function moveLength(patterns: Patterns, { instruction, output, to }: Move): number {
  const choice = choiceOf(patterns.instruction(instruction).outputs[output], to);
  return choice.bank === to ? choice.length : 1;
}

const NO_BINDINGS = { root: undefined as unknown as Node, slots: [] };

export function moveInstruction(
  patterns: Patterns,
  move: Move,
  source: readonly Unit[],
  destination: readonly Unit[],
): MachineInstruction {
  const instruction = patterns.instruction(move.instruction);
  const outputs = mapList(instruction.outputs, ({ registers }, index) =>
    index === move.output ? destination : newUnits(registers[0].bank, registers[0].length),
  );
  const inputs = mapList(move.args, (arg) => ("slot" in arg ? source : patterns.build(arg, NO_BINDINGS, treeBuilder)));
  return machineInstruction(instruction, outputs, inputs, move.origin);
}

/** How many of a bank's registers a value takes. A mask takes as many as a move of one writes. */
export function unitCount(patterns: Patterns, bank: number, type: ValueType): number {
  const move = type.laneBits === 1 && moveInto(patterns, bank, type);
  return move ? moveLength(patterns, move) : Math.ceil(type.bits / patterns.table.banks[bank].bits);
}

function moveInto({ processor }: Patterns, bank: number, { name }: ValueType): Move | undefined {
  return processor.moves.find(({ to, type }) => to === bank && type === name);
}

export function newUnits(bank: number, length: number): Unit[] {
  let units = [new Unit(bank)];
  while (units.length < length) units = append(units, new Unit(bank));
  return units;
}

export interface Transfer {
  readonly step: { readonly kind: "move"; readonly move: Move };
  readonly cost: number;
  readonly ifUniform: boolean;
}

const newMoves = (): Map<number, Move | undefined> => new Map();

/** The ways for values to change banks, on one processor. */
export class Transfers {
  static readonly of = memoizeWeakly((patterns: Patterns) => new Transfers(patterns));
  private readonly patterns: Patterns;
  private readonly byType = new Map<ValueType, Transfer[]>();
  private readonly moves = new Map<ValueType, Map<number, Move | undefined>>();

  private constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  between(from: number, to: number, type: ValueType): Move | undefined {
    const known = remember(this.moves, type, newMoves);
    const key = from * this.patterns.table.banks.length + to;
    if (!known.has(key)) known.set(key, chooseMove(this.patterns, from, to, type));
    return known.get(key);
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
