// What a function keeps on the stack. From the stack pointer up: the arguments of its calls, some slots for spills, its
// variables, more slots, the registers that it preserves, and a variadic function's argument registers.
// Where each thread has a stack, it starts with the function's own arguments, and a call's arguments lie past its end.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import { typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import type { FrameRules, SpillRule, ThreadFrameRules } from "../patterns/tables.ts";

/** Past variables of this size, an offset may take several instructions, so some slots are kept below them. */
const FAR = 512;
const NEAR_SLOTS = 256;
const LARGEST = 2 ** 30;
/** From here up, a slot is a lane of a register, and not an offset. */
export const FIRST_LANE = 2 ** 31 - 2 ** 20;

/** Thrown when registers must be set aside for the frame, and so must be allocated again. */
export class FrameOutgrown extends Error {}

export class StackFrame {
  readonly rules: FrameRules | undefined;
  readonly pointer: ValueType;
  alignment = 1;
  /** Whether the stack pointer moves after the prologue. */
  isDynamic = false;
  makesCalls = false;
  /** Whether a call may return twice, so that no slot can be used again. */
  returnsTwice = false;
  savedArgumentBytes = 0;
  /** The symbols that it calls. Undefined stands for any that it calls by address. */
  readonly callees = new Set<string | undefined>();
  /** For each register whose lanes hold others: where its old value is kept. */
  laneSlots: readonly number[] = [];
  private readonly isEntryPoint: boolean;
  private groupSize = 1;
  private spills = false;
  private laneRegisterCount = 0;
  private laneCount = 0;
  private beforeSlots: readonly [variableBytes: number, nextNear: number] | undefined = undefined;
  private argumentBytes = 0;
  private variableBytes = 0;
  private start: number | undefined = undefined;
  private nextNear = 0;

  constructor(rules: FrameRules | undefined, pointer: ValueType, isEntryPoint = false) {
    this.isEntryPoint = isEntryPoint;
    this.rules = rules;
    this.pointer = pointer;
  }

  /** Returns its offset from `variablesStart`. */
  addVariable(size: number, alignment: number): number {
    this.alignment = Math.max(this.alignment, alignment);
    const start = this.start ?? 0;
    const offset = roundUp(start + this.variableBytes, alignment) - start;
    this.variableBytes = offset + size;
    return offset;
  }

  get isTooLarge(): boolean {
    return this.variableBytes > LARGEST;
  }

  addCall(stackBytes: number): void {
    const isSettled = this.start !== undefined && !this.makesCalls;
    if (this.rules?.threads && isSettled) fail("a library call needs a frame pointer, and none was kept for it");
    this.makesCalls = true;
    if (stackBytes <= this.argumentBytes || this.rules?.threads) return;
    if (this.start !== undefined) fail("a library call needs more of the stack than was kept for it");
    this.argumentBytes = roundUp(stackBytes, this.rules?.alignment ?? 1);
  }

  /** For calls that are made once the variables have their places. */
  keepForCalls(stackBytes: number): void {
    if (this.start === undefined && stackBytes > this.argumentBytes && !this.rules?.threads)
      this.argumentBytes = roundUp(stackBytes, this.rules?.alignment ?? 1);
  }

  addIncoming(stackBytes: number): void {
    if (this.rules?.threads) this.argumentBytes = stackBytes;
  }

  /** `attribute` ends in the most threads that a group may have. */
  limitRegisters(attribute: (name: string) => string | undefined): void {
    if (this.rules?.threads === undefined) return;
    const { groupSizeAttribute, largestGroup, groupSizeStep } = this.rules.threads;
    const size = Math.min(Number(attribute(groupSizeAttribute)?.match(/\d+\s*$/)?.[0]) || largestGroup, largestGroup);
    this.groupSize = roundUp(size, groupSizeStep);
  }

  /** The most registers that each thread may have. */
  get registerLimit(): number {
    const { groupRegisters, callRegisters, registerStep } = (this.rules as FrameRules).threads as ThreadFrameRules;
    const all = this.isEntryPoint && !this.makesCalls ? groupRegisters : callRegisters;
    return Math.floor(all / this.groupSize / registerStep) * registerStep;
  }

  /** Asking fixes it. */
  get outgoingSize(): number {
    return Math.min(this.argumentBytes, this.variablesStart);
  }

  /** Asking fixes it. */
  get variablesStart(): number {
    if (this.start === undefined) {
      const far = this.rules?.threads ? this.rules.threads.reach / 2 : FAR;
      this.nextNear = this.argumentBytes;
      this.start = roundUp(this.argumentBytes + (this.variableBytes > far ? NEAR_SLOTS : 0), this.alignment);
    }
    return this.start;
  }

  /** Returns its offset from the stack pointer, as that is after the prologue. */
  addSlot(size: number): number {
    const { variablesStart } = this;
    const near = roundUp(this.nextNear, size);
    if (near + size > variablesStart) return variablesStart + this.addVariable(size, size);
    this.alignment = Math.max(this.alignment, size);
    this.nextNear = near + size;
    return near;
  }

  spillRule(bank: number): SpillRule | undefined {
    return this.rules?.spills.find((each) => each.bank === bank);
  }

  spillsToLanes(bank: number): boolean {
    return this.rules?.threads !== undefined && this.rules.threads.bank !== bank;
  }

  /** For a bank that can be spilled. */
  addSpillSlot(bank: number): number {
    if (this.spillsToLanes(bank)) return FIRST_LANE + this.laneCount++;
    return this.addSlot(typeNamed((this.spillRule(bank) as SpillRule).type).bits / 8);
  }

  /** An entry point has none until it is found to need one. */
  get hasStack(): boolean {
    return !this.isEntryPoint || this.spills || this.makesCalls || (this.beforeSlots?.[0] ?? this.variableBytes) > 0;
  }

  /** Forgets the slots of an earlier allocation. Returns the registers that are not to be allocated. */
  beginAllocation(): BankRegister[] {
    const { rules } = this;
    if (rules?.threads === undefined) return this.isDynamic ? [this.base as BankRegister] : [];
    const { bank, laneRegisters, reserved } = rules.threads;
    const savesLinks = this.makesCalls && !this.isEntryPoint;
    this.beforeSlots ??= [this.size - this.variablesStart, this.nextNear];
    [this.variableBytes, this.nextNear] = this.beforeSlots;
    this.laneCount = 0;
    this.laneRegisterCount = Math.max(this.laneRegisterCount, savesLinks ? 1 : 0);
    const holders = laneRegisters.slice(0, this.laneRegisterCount).map((index) => ({ bank, index }));
    this.laneSlots = this.isEntryPoint ? [] : holders.map(() => this.addSpillSlot(bank));
    return [
      ...holders,
      ...(this.hasStack ? [...reserved, ...(rules.temporary ? [rules.temporary] : [])] : []),
      ...(this.makesCalls ? [rules.stackPointer, ...rules.returnAddress] : []),
    ];
  }

  /** Throws if the slots that have been given need more than `beginAllocation` set aside. */
  checkRoom(): void {
    const { lanes, laneRegisters } = (this.rules as FrameRules).threads as ThreadFrameRules;
    const needed = Math.ceil(this.laneCount / lanes);
    const lacksStack = this.size > 0 && !this.hasStack;
    if (needed <= this.laneRegisterCount && !lacksStack) return;
    if (needed > laneRegisters.length)
      fail(`this function spills more than ${lanes * laneRegisters.length} shared registers`);
    this.laneRegisterCount = Math.max(this.laneRegisterCount, needed);
    this.spills ||= lacksStack;
    throw new FrameOutgrown();
  }

  /** Of all that is below the preserved registers. */
  get size(): number {
    return this.variablesStart + this.variableBytes;
  }

  /** The register that has what the stack pointer had after the prologue. Without one, the frame starts at 0. */
  get base(): BankRegister | undefined {
    const { stackPointer, framePointer = stackPointer, threads } = this.rules as FrameRules;
    if (threads) return this.isEntryPoint ? undefined : this.makesCalls ? framePointer : stackPointer;
    return this.isDynamic ? framePointer : stackPointer;
  }

  /** The most that a variable's offset can align it to. */
  get surestAlignment(): number {
    return this.rules?.threads && !this.isEntryPoint ? this.rules.alignment : LARGEST;
  }

  get isRealigned(): boolean {
    return this.alignment > (this.rules?.alignment ?? 1);
  }
}
