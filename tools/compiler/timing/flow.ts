// Follows what is under way along every path of a laid-out function, and puts in the instructions that it calls for.
import { treeBuilder } from "../graph/builders.ts";
import { isRegisters, LABEL, type MachineInstruction, machineInstruction } from "../machine/code.ts";
import { textOf } from "../output/values.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { SpeltInstruction } from "../patterns/timing-rules.ts";

/** For each rule, a number for each register that it is concerned with. Where paths meet, the greater counts. */
export type UnderWay = Map<number, number>[];

export interface TimingTracker {
  start(): UnderWay;
  /** Adds to `code` what must come before an instruction, or without one before the function's end, and notes both. */
  step(state: UnderWay, machine: MachineInstruction | undefined, code: MachineInstruction[]): void;
}

export function track(code: readonly MachineInstruction[], tracker: TimingTracker): MachineInstruction[] {
  const atLabels = new Map<string, UnderWay>();
  for (;;) {
    const result: MachineInstruction[] = [];
    const passed = new Set<string>();
    let isSettled = true;
    let state: UnderWay | undefined = tracker.start();
    for (const machine of code) {
      if (machine.instruction === LABEL) {
        const label = textOf(machine, 0);
        if (state) arrive(atLabels, label, state);
        state = atLabels.get(label)?.map((each) => new Map(each));
        passed.add(label);
      } else if (state) {
        tracker.step(state, machine, result);
        for (const label of machine.targets ?? [])
          if (arrive(atLabels, label, state) && passed.has(label)) isSettled = false;
        if (machine.flow === "jump" || machine.flow === "return") state = undefined;
      }
      result.push(machine);
    }
    if (state) tracker.step(state, undefined, result);
    if (isSettled) return result;
  }
}

/** Returns whether that is news at the label. */
function arrive(atLabels: Map<string, UnderWay>, label: string, state: UnderWay): boolean {
  const known = atLabels.get(label) ?? state.map(() => new Map());
  let isNews = !atLabels.has(label);
  atLabels.set(label, known);
  for (const [rule, registers] of state.entries()) {
    for (const [register, number] of registers) {
      if (number <= (known[rule].get(register) ?? 0)) continue;
      known[rule].set(register, number);
      isNews = true;
    }
  }
  return isNews;
}

/** Those of one name become one, with all their last operands. */
export function spell(patterns: Patterns, all: readonly SpeltInstruction[], origin: string): MachineInstruction[] {
  return [...new Set(all.map(({ instruction }) => instruction))].map((name) => {
    const alike = all.filter(({ instruction }) => instruction === name);
    const last = [...new Set(alike.map(({ operands }) => operands.at(-1)))].join(" ");
    const inputs = alike[0].operands.map((text, at, { length }) => treeBuilder.text(at < length - 1 ? text : last));
    return machineInstruction(patterns.instruction(name), [], inputs, origin, true);
  });
}

/** The words of an instruction's last operand, if it is the one named. */
export function lastWords(
  { instruction, inputs }: MachineInstruction,
  { instruction: name }: SpeltInstruction,
): string[] {
  const last = instruction.name === name ? inputs.at(-1) : undefined;
  if (last === undefined || isRegisters(last)) return [];
  return String(last.op === "text" ? last.data : last.value).split(" ");
}
