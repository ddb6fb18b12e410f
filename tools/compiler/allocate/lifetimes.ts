// When each unit holds its value, and where it is used.
import { append, emptyList, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { OperandSpec } from "../../../runtime/match/types.ts";
import {
  COPY,
  carriesBank,
  choiceOf,
  isRegisters,
  type MachineBlock,
  type MachineInstruction,
  type Unit,
} from "../machine/code.ts";
import type { Bank } from "../patterns/tables.ts";
import type { Bundle } from "./bundles.ts";
import type { RegisterGroup } from "./groups.ts";
import { type Timeline, timeOf } from "./timeline.ts";

export const ANY_REGISTER = 1 << 20;
export const IN_MEMORY = -1;

/** What a use needs, if it is not a copy to or from a certain register, whose number then stands in its place. */
export const COPIED = -1;
export const NEEDS_REGISTER = -2;
export const PASSED_ON = -3;

/** From `from` up to but not including `to`. */
export class LiveRange {
  /** A register that a convention takes has none. */
  readonly lifetime: Lifetime | undefined;
  readonly from: number;
  to: number;
  register = IN_MEMORY;
  bundle: Bundle | undefined = undefined;

  constructor(lifetime: Lifetime | undefined, from: number, to: number) {
    this.lifetime = lifetime;
    this.from = from;
    this.to = to;
  }
}

const NO_USES = emptyList<number>();

export class Lifetime {
  readonly unit: Unit;
  readonly writtenAt: number;
  ranges: readonly LiveRange[] = NOTHING;
  /** In order, with the write first unless it is a parameter, and what each of them needs. */
  uses: number[] = NO_USES;
  needs: number[] = NO_USES;
  /** Its register's number must be lower than this. */
  below = ANY_REGISTER;
  group: RegisterGroup | undefined = undefined;
  place = 0;
  /** The instructions that make it again from nothing, so that it never has to be stored. */
  recipe: readonly MachineInstruction[] | undefined = undefined;
  isSplit = false;

  constructor(unit: Unit, writtenAt: number) {
    this.unit = unit;
    this.writtenAt = writtenAt;
  }

  use(time: number, need: number): void {
    this.uses = append(this.uses, time);
    this.needs = append(this.needs, need);
  }

  /** The index of its first use from a time on. */
  firstUseFrom(time: number): number {
    const { uses } = this;
    let low = 0;
    for (let high = uses.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (uses[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  registerAt(time: number): number {
    return this.ranges[this.isSplit ? Math.max(0, firstAfter(this.ranges, time) - 1) : 0].register;
  }
}

/** The index of the first of some ordered ranges that starts after a time. */
export function firstAfter(ranges: readonly LiveRange[], time: number): number {
  let low = 0;
  for (let high = ranges.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (ranges[middle].from <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function isSlowAt(code: readonly MachineInstruction[], index: number): boolean {
  return index >= 0 && code[index].instruction.isSlow === true;
}

export class Lifetimes {
  readonly all = emptyList<Lifetime>();
  /** By bank: the registers that hold arguments and results, and when. */
  readonly reserved: readonly LiveRange[][];
  readonly timeline: Timeline;
  readonly banks: readonly Bank[];
  private readonly highest: readonly number[];
  private readonly latestReserved: readonly LiveRange[][];
  /** By block: the last lifetime that was found to be live into it and out of it. */
  private readonly liveIn: Int32Array;
  private readonly liveOut: Int32Array;
  /** The blocks that the lifetime which is being measured is live in. */
  private readonly live: Int32Array;
  private liveCount = 0;

  /** `highest` has the last register that each bank can give. */
  constructor(timeline: Timeline, banks: readonly Bank[], highest: readonly number[]) {
    this.highest = highest;
    this.timeline = timeline;
    this.banks = banks;
    this.reserved = mapList(banks, emptyList<LiveRange>);
    this.latestReserved = mapList(banks, emptyList<LiveRange>);
    this.liveIn = new Int32Array(timeline.blocks.length).fill(-1);
    this.liveOut = this.liveIn.slice();
    this.live = this.liveIn.slice();
    for (let at = 0; at < timeline.blocks.length; at++) this.scan(timeline.blocks[at]);
    for (let at = 0; at < this.all.length; at++) this.measure(this.all[at]);
  }

  /** A unit that nothing writes has none, and neither has a flag or a fixed register. */
  of({ index }: Unit): Lifetime | undefined {
    return index < 0 ? undefined : this.all[index];
  }

  add(unit: Unit, time: number): Lifetime {
    unit.index = this.all.length;
    this.all.push(new Lifetime(unit, time));
    return this.all[unit.index];
  }

  /** What the numbers of an operand's registers must be lower than. A pseudo-instruction has no specs. */
  limitOf(spec: OperandSpec | undefined, bank: number): number {
    const below = spec && choiceOf(spec, bank).below;
    return below !== undefined && below <= this.highest[bank] ? below : ANY_REGISTER;
  }

  private scan(block: MachineBlock): void {
    const { code, parameters, successors } = block;
    for (let at = 0; at < parameters.length; at++) this.add(parameters[at], block.start);
    for (let index = 0; index < code.length; index++) {
      const machine = code[index];
      const time = timeOf(block, index);
      if (machine.instruction === COPY) this.scanCopy(machine.outputs[0], machine.inputs[0] as readonly Unit[], time);
      else {
        // Slow instructions in a row may be repeated together, so it pays to keep their inputs intact.
        const lingers = isSlowAt(code, index) && (isSlowAt(code, index - 1) || isSlowAt(code, index - 2));
        this.scanInputs(machine, lingers ? time + 1 : time);
        this.scanOutputs(machine, time);
      }
    }
    for (let edge = 0; edge < successors.length; edge++) {
      const { args } = successors[edge];
      for (let at = 0; at < args.length; at++) this.of(args[at])?.use(block.end - 1, PASSED_ON);
    }
  }

  private scanCopy(to: readonly Unit[], from: readonly Unit[], time: number): void {
    for (let at = 0; at < from.length; at++) {
      if (from[at].register >= 0) this.keepReserved(from[at], time);
      else this.of(from[at])?.use(time, to[at].register);
    }
    for (let at = 0; at < to.length; at++) {
      if (to[at].register >= 0) this.reserve(to[at], time + 1);
      else this.add(to[at], time + 1).use(time + 1, from[at].register);
    }
  }

  private scanInputs({ instruction, inputs, implicit }: MachineInstruction, time: number): void {
    for (let at = 0; at < inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units)) continue;
      const below = this.limitOf(instruction.inputs.at(at), units[0].bank);
      for (let place = 0; place < units.length; place++) {
        const lifetime = this.of(units[place]);
        lifetime?.use(time, NEEDS_REGISTER);
        if (lifetime && below < lifetime.below) lifetime.below = below;
      }
    }
    for (let at = 0; implicit && at < implicit.reads.length; at++) this.keepReserved(implicit.reads[at], time);
  }

  private scanOutputs(machine: MachineInstruction, time: number): void {
    const { instruction, outputs, implicit } = machine;
    const written = instruction.earlyClobber || machine.earlyClobber ? time : time + 1;
    for (let at = 0; at < outputs.length; at++) {
      const units = outputs[at];
      if (this.banks[units[0].bank].isFlag || units[0].register >= 0) continue;
      const below = this.limitOf(instruction.outputs.at(at), units[0].bank);
      for (let place = 0; place < units.length; place++) {
        const lifetime = this.add(units[place], written);
        lifetime.use(written, NEEDS_REGISTER);
        if (below !== ANY_REGISTER) lifetime.below = below;
        else if (outputs.length === 1 && units.length === 1) lifetime.recipe = this.recipeOf(machine);
      }
    }
    for (let at = 0; implicit && at < implicit.writes.length; at++) this.reserve(implicit.writes[at], time + 1);
  }

  /** It has one instruction, or two. */
  private recipeOf(machine: MachineInstruction): readonly MachineInstruction[] | undefined {
    const { instruction, inputs, outputs } = machine;
    if (machine.pinned || instruction.accessesMemory || instruction.isSlow) return undefined;
    let before: readonly MachineInstruction[] | undefined;
    for (let at = 0; at < inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units) || (units[0].register >= 0 && !instruction.ties)) continue;
      const isChained = before === undefined && units.length === 1 && units[0].bank === outputs[0][0].bank;
      before =
        isChained && !instruction.earlyClobber && this.limitOf(instruction.inputs[at], units[0].bank) === ANY_REGISTER
          ? this.of(units[0])?.recipe
          : undefined;
      if (before === undefined || before.length > 1) return undefined;
    }
    return before ? [before[0], machine] : [machine];
  }

  private reserve({ bank, register }: Unit, time: number): LiveRange {
    const range = new LiveRange(undefined, time, time + 1);
    range.register = register;
    this.reserved[bank].push(range);
    this.latestReserved[bank][register] = range;
    return range;
  }

  private keepReserved(unit: Unit, time: number): void {
    (this.latestReserved[unit.bank][unit.register] ?? this.reserve(unit, 0)).to = time + 1;
  }

  /** Follows each use back to the write, which comes first because it dominates them. */
  private measure(lifetime: Lifetime): void {
    const { uses, writtenAt } = lifetime;
    const home = this.timeline.blockAt(writtenAt);
    const last = uses.length > 0 ? uses[uses.length - 1] : writtenAt;
    if (last < home.end) lifetime.ranges = [new LiveRange(lifetime, writtenAt, Math.max(last, writtenAt | 1) + 1)];
    else this.measureAcrossBlocks(lifetime, home);
  }

  private measureAcrossBlocks(lifetime: Lifetime, home: MachineBlock): void {
    const { timeline, liveOut, live } = this;
    const { uses, needs, writtenAt } = lifetime;
    const { index, bank } = lifetime.unit;
    this.liveCount = 0;
    this.enter(home.index, index);
    for (let at = 0; at < uses.length; at++) {
      const block = timeline.blockAt(uses[at]).index;
      if (needs[at] === PASSED_ON) liveOut[block] = index;
      this.enter(block, index);
    }
    for (let at = 1; at < this.liveCount; at++) {
      const { predecessors } = timeline.blocks[live[at]];
      for (let edge = 0; edge < predecessors.length; edge++) {
        if (!carriesBank(predecessors[edge], this.banks[bank])) continue;
        liveOut[predecessors[edge].from.index] = index;
        this.enter(predecessors[edge].from.index, index);
      }
    }
    const ordered = live.subarray(0, this.liveCount).sort();
    let last: LiveRange | undefined;
    for (let at = 0; at < ordered.length; at++) {
      const { start, end } = timeline.blocks[ordered[at]];
      const to = liveOut[ordered[at]] === index ? end : uses[lifetime.firstUseFrom(end) - 1] + 1;
      if (last?.to === start) last.to = to;
      else {
        last = new LiveRange(lifetime, Math.max(start, writtenAt), to);
        lifetime.ranges = append(lifetime.ranges, last);
      }
    }
  }

  private enter(block: number, lifetime: number): void {
    if (this.liveIn[block] !== lifetime) this.live[this.liveCount++] = block;
    this.liveIn[block] = lifetime;
  }
}
