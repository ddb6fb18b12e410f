// Follows what is under way along every path of a laid-out function, and puts in the instructions that it calls for.
import { remember } from "../../../runtime/memo.ts";
import { treeBuilder } from "../graph/builders.ts";
import { isRegisters, LABEL, type MachineInstruction, machineInstruction } from "../machine/code.ts";
import { textOf } from "../output/values.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { SpeltInstruction } from "../patterns/timing-rules.ts";

/** For each rule, a number for each register that it is concerned with, from -1 up. */
export type UnderWay = readonly Map<number, number>[];

export interface TimingTracker {
  /** Where paths meet, the greater number counts. For the rules from this one on, numbers are sets of bits. */
  readonly firstOfBits: number;
  start(): UnderWay;
  /** Adds to `code` what must come before an instruction, or without one before the function's end, and notes both. */
  step(state: UnderWay, machine: MachineInstruction | undefined, code: MachineInstruction[]): void;
}

const RULE_SHIFT = 18;

/** What may be under way at a label, for all rules in one map. */
class Meeting {
  isPassed = false;
  private readonly known = new Map<number, number>();

  /** Returns whether any of it is news. */
  add(state: UnderWay, firstOfBits: number): boolean {
    const { known } = this;
    let isNews = false;
    for (let rule = 0; rule < state.length; rule++) {
      if (state[rule].size === 0) continue;
      for (const [register, number] of state[rule]) {
        const key = (rule << RULE_SHIFT) + register + 1;
        const old = known.get(key) ?? 0;
        const met = rule < firstOfBits ? Math.max(old, number) : old | number;
        if (met === old) continue;
        known.set(key, met);
        isNews = true;
      }
    }
    return isNews;
  }

  /** `state` is empty, or has been added. */
  copyTo(state: UnderWay): void {
    for (const [key, number] of this.known) state[key >> RULE_SHIFT].set((key & ((1 << RULE_SHIFT) - 1)) - 1, number);
  }
}

export function track(code: readonly MachineInstruction[], tracker: TimingTracker): MachineInstruction[] {
  const meetings = new Map<string, Meeting>();
  const meetingAt = (label: string): Meeting => meetings.get(label) ?? remember(meetings, label, () => new Meeting());
  for (;;) {
    const result: MachineInstruction[] = [];
    const state = tracker.start();
    let isSettled = true;
    for (const machine of code) {
      if (machine.instruction === LABEL) {
        const meeting = meetingAt(textOf(machine, 0));
        meeting.add(state, tracker.firstOfBits);
        meeting.copyTo(state);
        meeting.isPassed = true;
      } else tracker.step(state, machine, result);
      if (machine.targets)
        for (const meeting of machine.targets.map(meetingAt))
          if (meeting.add(state, tracker.firstOfBits) && meeting.isPassed) isSettled = false;
      if (machine.flow === "jump" || machine.flow === "return") clear(state);
      result.push(machine);
    }
    tracker.step(state, undefined, result);
    if (isSettled) return result;
    for (const meeting of meetings.values()) meeting.isPassed = false;
  }
}

export function clear(state: UnderWay): void {
  for (const registers of state) if (registers.size > 0) registers.clear();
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
