// Follows what is under way along every path of a laid-out function, and puts in the instructions that it calls for.
import { emptyList, mapList } from "../../../runtime/match/lists.ts";
import { remember } from "../../../runtime/memo.ts";
import { treeBuilder } from "../graph/builders.ts";
import { isRegisters, LABEL, type MachineInstruction, machineInstruction } from "../machine/code.ts";
import { textOf } from "../output/values.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { SpeltInstruction } from "../patterns/timing-rules.ts";
import { RegisterNumbers } from "./register-numbers.ts";

/** For each rule, a number for each register that it is concerned with. */
export type UnderWay = readonly RegisterNumbers[];

export interface TimingTracker {
  readonly state: UnderWay;
  /** Where paths meet, the greater number counts. For the rules from this one on, numbers are sets of bits. */
  readonly firstOfBits: number;
  /** Makes its state that of a function's start. */
  start(): void;
  /** Adds to `code` what must come before an instruction, or without one before the function's end, and notes both. */
  step(machine: MachineInstruction | undefined, code: MachineInstruction[]): void;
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
      for (let at = 0; at < state[rule].size; at++) {
        const register = state[rule].keys[at];
        const number = state[rule].get(register);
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
  for (;;) {
    const result = emptyList<MachineInstruction>();
    if (follow(code, tracker, meetings, result)) return result;
    for (const meeting of meetings.values()) meeting.isPassed = false;
  }
}

/** One pass over the code. Returns false if a branch back has brought news to its label. */
function follow(
  code: readonly MachineInstruction[],
  tracker: TimingTracker,
  meetings: Map<string, Meeting>,
  result: MachineInstruction[],
): boolean {
  const { state, firstOfBits } = tracker;
  let isSettled = true;
  tracker.start();
  for (let index = 0; index < code.length; index++) {
    const machine = code[index];
    const { targets, flow } = machine;
    if (machine.instruction === LABEL) {
      const meeting = remember(meetings, textOf(machine, 0), newMeeting);
      meeting.add(state, firstOfBits);
      meeting.copyTo(state);
      meeting.isPassed = true;
    } else tracker.step(machine, result);
    for (let at = 0; targets && at < targets.length; at++) {
      const meeting = remember(meetings, targets[at], newMeeting);
      if (meeting.add(state, firstOfBits) && meeting.isPassed) isSettled = false;
    }
    if (flow === "jump" || flow === "return") clear(state);
    result.push(machine);
  }
  tracker.step(undefined, result);
  return isSettled;
}

const newMeeting = (): Meeting => new Meeting();

export function newState(rules: number): UnderWay {
  return Array.from({ length: rules }, () => new RegisterNumbers());
}

export function clear(state: UnderWay): void {
  for (let rule = 0; rule < state.length; rule++) state[rule].clear();
}

/** Those of one name become one, with all their last operands. */
export function spell(patterns: Patterns, all: readonly SpeltInstruction[], origin: string): MachineInstruction[] {
  return [...new Set(all.map(({ instruction }) => instruction))].map((name) => {
    const alike = all.filter(({ instruction }) => instruction === name);
    const last = [...new Set(alike.map(({ operands }) => operands.at(-1)))].join(" ");
    const [{ operands }] = alike;
    const inputs = mapList(operands, (text, at) => treeBuilder.text(at < operands.length - 1 ? text : last));
    return machineInstruction(patterns.instruction(name), emptyList(), inputs, origin, true);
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
