// Orders copies that are meant to happen at once.
import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { type MachineInstruction, Unit } from "./code.ts";
import { findMove, moveInstruction, moveLength } from "./moves.ts";

export interface Copy {
  from: Unit;
  readonly to: Unit;
}

const same = (a: Unit, b: Unit, distance = 0): boolean => a.bank === b.bank && a.register + distance === b.register;

/** `spare` gives a free register, through which a cycle is broken. */
export function sequenceCopies(
  copies: readonly Copy[],
  spare: (bank: number) => number | undefined,
  patterns: Patterns,
): MachineInstruction[] {
  const code: MachineInstruction[] = [];
  let pending = copies.filter(({ from, to }) => !same(from, to));
  const isFree = ({ to }: Copy): boolean => !pending.some(({ from }) => same(from, to));
  while (pending.length > 0) {
    const next = pending.find(isFree);
    const { from } = next ?? pending[0];
    const { name } = patterns.table.banks[from.bank];
    const single = findMove(patterns, from.bank, from.bank) ?? fail(`the description has no Move within ${name}`);
    if (next === undefined) {
      const saved = new Unit(from.bank, spare(from.bank) ?? fail(`no register of ${name} is left to swap two others`));
      code.push(moveInstruction(patterns, single, [from], [saved]));
      for (const copy of pending) if (same(copy.from, from)) copy.from = saved;
      continue;
    }
    const double = patterns.processor.moves.find(
      (move) => move.from === from.bank && move.to === from.bank && moveLength(patterns, move) === 2,
    );
    const startsPair = double && from.register % 2 === 0 && next.to.register % 2 === 0;
    const second =
      startsPair && pending.find((copy) => same(from, copy.from, 1) && same(next.to, copy.to, 1) && isFree(copy));
    const done = second ? [next, second] : [next];
    code.push(
      moveInstruction(
        patterns,
        second ? double : single,
        done.map((copy) => copy.from),
        done.map((copy) => copy.to),
      ),
    );
    pending = pending.filter((copy) => !done.includes(copy));
  }
  return code;
}
