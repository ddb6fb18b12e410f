// Makes the frame and takes it down, and turns spills into loads and stores.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { emptyList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import {
  type BlockFunction,
  INCOMING,
  type MachineInstruction,
  RELOAD,
  SPILL,
  type Unit,
  unitsRead,
} from "../machine/code.ts";
import type { FrameRules } from "../patterns/tables.ts";
import type { StackFrame } from "../ssa/frame.ts";
import type { Snippets } from "./snippets.ts";
import { ThreadFrameBuilder } from "./thread-frame.ts";

/** Up to this size, one step makes the whole frame. The saved registers of a larger one would be out of reach. */
const LARGEST_STEP = 1024;

const registerOf = ({ bank, register }: Unit): BankRegister => ({ bank, index: register });

/** Returns the frame's size. */
export function buildFrame(
  { facts, blocks }: BlockFunction,
  preserved: readonly BankRegister[],
  snippets: Snippets,
): number {
  const { frame } = facts;
  if (frame.rules === undefined) return 0;
  const builder = frame.rules.threads
    ? new ThreadFrameBuilder(facts, preserved, snippets)
    : new FrameBuilder(frame, frame.rules, preserved, snippets);
  for (let index = 0; index < blocks.length; index++) {
    const given = blocks[index].code;
    const code = index === 0 ? builder.prologue() : emptyList<MachineInstruction>();
    for (let at = 0; at < given.length; at++) builder.add(given[at], code);
    blocks[index].code = code;
  }
  return builder.size;
}

class FrameBuilder {
  readonly size: number;
  private readonly frame: StackFrame;
  private readonly rules: FrameRules;
  private readonly snippets: Snippets;
  /** What the stack pointer moves by before the registers are saved, and after. */
  private readonly first: number;
  private readonly second: number;
  /** Each with its offset after the first step. */
  private readonly saved: readonly (readonly [BankRegister, number])[];
  /** Where a realigned frame keeps what the stack pointer was after the first step. */
  private readonly backLink: number | undefined;
  /** The bytes that `enter_frame` takes for itself, or 0 if the frame is made without it. */
  private readonly link: number;

  constructor(frame: StackFrame, rules: FrameRules, preserved: readonly BankRegister[], snippets: Snippets) {
    this.frame = frame;
    this.rules = rules;
    this.snippets = snippets;
    const isPlain = !frame.isDynamic && !frame.isRealigned && frame.savedArgumentBytes === 0;
    this.link = frame.makesCalls && isPlain ? (rules.linkSize ?? 0) : 0;
    const registers = [...(frame.makesCalls && this.link === 0 ? rules.returnAddress : []), ...preserved];
    if (frame.isDynamic || frame.isRealigned) {
      const { bank, index } =
        rules.framePointer ??
        fail("a frame that is aligned more than the stack needs a FramePointer in the description");
      if (!registers.some((each) => each.bank === bank && each.index === index)) registers.push({ bank, index });
    }
    this.backLink = frame.isRealigned ? frame.addSlot(frame.pointer.bits / 8) : undefined;
    let depth = frame.savedArgumentBytes + this.link;
    const depths = registers.map((register) => {
      const bytes = snippets.spilledType(register).bits / 8;
      depth = roundUp(depth + bytes, bytes);
      return depth;
    });
    const isOneStep = !frame.isRealigned && (depth + frame.size <= LARGEST_STEP || registers.length + this.link === 0);
    this.first = roundUp(isOneStep ? depth + frame.size : depth, rules.alignment);
    this.second = isOneStep ? 0 : roundUp(frame.size, rules.alignment);
    this.size = this.first + this.second;
    this.saved = registers.map((register, at) => [register, this.first - depths[at]]);
  }

  prologue(): MachineInstruction[] {
    const { snippets, backLink, frame } = this;
    const { stackPointer, framePointer = stackPointer } = this.rules;
    const code = this.link > 0 ? snippets.perform("enter_frame", this.first - this.link) : this.step(-this.first);
    for (const [register, offset] of this.saved) code.push(...snippets.store(register, stackPointer, offset));
    if (backLink !== undefined) code.push(...snippets.compute(framePointer, "add", stackPointer, 0));
    code.push(...this.step(-this.second));
    if (backLink !== undefined)
      code.push(
        ...snippets.compute(stackPointer, "and", stackPointer, -frame.alignment),
        ...snippets.store(framePointer, stackPointer, backLink),
      );
    if (frame.isDynamic) code.push(...snippets.compute(framePointer, "add", stackPointer, 0));
    return code;
  }

  add(machine: MachineInstruction, code: MachineInstruction[]): void {
    const { snippets, frame } = this;
    const { instruction, inputs, outputs } = machine;
    if (instruction === SPILL)
      code.push(...snippets.store(registerOf(unitsRead(machine)[0]), frame.base, Number((inputs[0] as Node).value)));
    else if (instruction === RELOAD)
      code.push(...snippets.load(registerOf(outputs[0][0]), frame.base, Number((inputs[0] as Node).value)));
    else if (instruction === INCOMING) code.push(...this.incoming(registerOf(outputs[0][0])));
    else if (machine.flow === "return") code.push(...this.epilogue(), machine);
    else code.push(machine);
  }

  private incoming(register: BankRegister): MachineInstruction[] {
    const { snippets, frame, backLink } = this;
    if (backLink === undefined) return snippets.compute(register, "add", frame.base, this.size);
    return [
      ...snippets.load(register, frame.base, backLink),
      ...snippets.compute(register, "add", register, this.first),
    ];
  }

  private epilogue(): MachineInstruction[] {
    const { snippets, frame, backLink } = this;
    const { stackPointer } = this.rules;
    if (this.link > 0 && this.saved.length === 0) return snippets.perform("leave_frame");
    const code =
      backLink === undefined
        ? snippets.compute(stackPointer, "add", frame.base, this.second)
        : snippets.load(stackPointer, frame.base, backLink);
    for (const [register, offset] of this.saved) code.push(...snippets.load(register, stackPointer, offset));
    return code.concat(this.link > 0 ? snippets.perform("leave_frame") : this.step(this.first));
  }

  private step(bytes: number): MachineInstruction[] {
    const { stackPointer } = this.rules;
    return this.snippets.compute(stackPointer, "add", stackPointer, bytes);
  }
}
