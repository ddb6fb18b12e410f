// What a function keeps on the stack. From the stack pointer up: the arguments of its calls, some slots for spills, its
// variables, more slots, the registers that it preserves, and a variadic function's argument registers.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import type { FrameRules } from "../patterns/tables.ts";

/** Past variables of this size, an offset may take several instructions, so some slots are kept below them. */
const FAR = 512;
const NEAR_SLOTS = 256;
const LARGEST = 2 ** 30;

export const roundUp = (size: number, to: number): number => Math.ceil(size / to) * to;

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
  private outgoingBytes = 0;
  private variableBytes = 0;
  private start: number | undefined = undefined;
  private nextNear = 0;

  constructor(rules: FrameRules | undefined, pointer: ValueType) {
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
    this.makesCalls = true;
    if (stackBytes <= this.outgoingBytes) return;
    if (this.start !== undefined) fail("a library call needs more of the stack than was kept for it");
    this.outgoingBytes = roundUp(stackBytes, this.rules?.alignment ?? 1);
  }

  /** For calls that are made once the variables have their places. */
  keepForCalls(stackBytes: number): void {
    if (this.start === undefined && stackBytes > this.outgoingBytes)
      this.outgoingBytes = roundUp(stackBytes, this.rules?.alignment ?? 1);
  }

  /** Asking fixes it. */
  get outgoingSize(): number {
    return Math.min(this.outgoingBytes, this.variablesStart);
  }

  /** Asking fixes it. */
  get variablesStart(): number {
    if (this.start === undefined) {
      this.nextNear = this.outgoingBytes;
      this.start = roundUp(this.outgoingBytes + (this.variableBytes > FAR ? NEAR_SLOTS : 0), this.alignment);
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

  /** Of all that is below the preserved registers. */
  get size(): number {
    return this.variablesStart + this.variableBytes;
  }

  /** The register that has what the stack pointer had after the prologue. */
  get base(): BankRegister {
    const { stackPointer, framePointer = stackPointer } = this.rules as FrameRules;
    return this.isDynamic ? framePointer : stackPointer;
  }

  get isRealigned(): boolean {
    return this.alignment > (this.rules?.alignment ?? 1);
  }
}
