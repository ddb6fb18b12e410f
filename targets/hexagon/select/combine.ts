// Two moves that fill a pair are one vcombine. It reads both before it writes, so a swap needs no third register.
import { type MachineFunction, type MachineInstruction, type Patterns, type Unit, unitsRead } from "tdgen/runtime/isel";

const isSame = (a: Unit, b: Unit): boolean => a.bank === b.bank && a.register === b.register;

export function combineMoves(machine: MachineFunction, patterns: Patterns): void {
  const [assign, combine] = ["V6_vassign", "V6_vcombine"].map((name) => patterns.instruction(name));
  const moveOf = (each: MachineInstruction | undefined): { to: Unit; from: Unit } | undefined =>
    each?.instruction === assign ? { to: each.outputs[0][0], from: unitsRead(each)[0] } : undefined;
  const code: MachineInstruction[] = [];
  machine.code.forEach((each, index) => {
    const [saved, first, second] = [code.at(-2), code.at(-1), each].map(moveOf);
    if (!first || !second || (first.to.register ^ second.to.register) !== 1 || isSame(second.from, first.to)) {
      code.push(each);
      return;
    }
    code.pop();
    const isLast = index === machine.code.length - 1;
    const isSpare = (unit: Unit): boolean =>
      isLast && ![first.from, ...machine.results].some((other) => isSame(unit, other));
    if (saved && isSame(saved.to, second.from) && isSpare(saved.to)) {
      second.from = saved.from;
      code.pop();
    }
    const [low, high] = first.to.register < second.to.register ? [first, second] : [second, first];
    code.push({
      instruction: combine,
      outputs: [[low.to, high.to]],
      inputs: [[high.from], [low.from]],
      origin: each.origin,
    });
  });
  machine.code = code;
}
