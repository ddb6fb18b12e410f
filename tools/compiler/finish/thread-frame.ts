// Makes and takes down a frame on a stack that each thread has for itself, and which grows up. The registers that threads
// share are kept in the lanes of a thread's register, which a function must put back for all threads, active or not.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import { I32 } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import { MaskCode } from "../divergence/mask-code.ts";
import { treeBuilder } from "../graph/builders.ts";
import {
  fixedUnits,
  type MachineInstruction,
  machineInstruction,
  PSEUDO,
  RELOAD,
  SPILL,
  unitsRead,
} from "../machine/code.ts";
import type { FrameRules, ThreadFrameRules } from "../patterns/tables.ts";
import { FIRST_LANE } from "../ssa/frame.ts";
import type { FunctionFacts } from "../ssa/function.ts";
import type { Snippets } from "./snippets.ts";

export class ThreadFrameBuilder {
  readonly size: number;
  private readonly facts: FunctionFacts;
  private readonly rules: FrameRules;
  private readonly threads: ThreadFrameRules;
  private readonly snippets: Snippets;
  /** Each with its slot. */
  private readonly saved: readonly (readonly [BankRegister, number])[];

  constructor(facts: FunctionFacts, preserved: readonly BankRegister[], snippets: Snippets) {
    const { frame, convention } = facts;
    this.facts = facts;
    this.rules = frame.rules as FrameRules;
    this.threads = this.rules.threads as ThreadFrameRules;
    this.snippets = snippets;
    const links = frame.makesCalls ? [...this.rules.returnAddress, this.rules.framePointer as BankRegister] : [];
    this.saved = (convention.isEntryPoint ? [] : [...links, ...preserved]).map((each) => [
      each,
      frame.addSpillSlot(each.bank),
    ]);
    frame.checkRoom();
    this.size = roundUp(frame.size, frame.makesCalls ? this.rules.alignment : 1);
  }

  prologue(): MachineInstruction[] {
    const { snippets, rules } = this;
    const { frame, convention, entryValues } = this.facts;
    const { stackPointer, framePointer = stackPointer } = rules;
    const step = this.size * this.threads.scale;
    if (convention.isEntryPoint) {
      const lines = entryValues.setupLines().map((line) => {
        const inputs = [treeBuilder.text("setup"), treeBuilder.text(line)];
        return machineInstruction(PSEUDO, [], inputs, "sets up the stack", true);
      });
      return frame.makesCalls ? [...lines, ...snippets.compute(stackPointer, "add", undefined, step)] : lines;
    }
    const code = this.forAllThreads(SPILL);
    for (const [register, slot] of this.saved) code.push(...this.access(SPILL, register, stackPointer, slot));
    if (!frame.makesCalls) return code;
    return code.concat(
      snippets.compute(framePointer, "add", stackPointer, 0),
      snippets.compute(stackPointer, "add", stackPointer, step),
    );
  }

  add(machine: MachineInstruction, code: MachineInstruction[]): void {
    const { instruction, inputs, outputs, flow } = machine;
    if (instruction === SPILL || instruction === RELOAD) {
      const [{ bank, register }] = instruction === SPILL ? unitsRead(machine) : outputs[0];
      code.push(
        ...this.access(
          instruction,
          { bank, index: register },
          this.facts.frame.base,
          Number((inputs[0] as Node).value),
        ),
      );
    } else if (flow === "return" && !this.facts.convention.isEntryPoint) code.push(...this.epilogue(), machine);
    else code.push(machine);
  }

  private epilogue(): MachineInstruction[] {
    const { stackPointer } = this.rules;
    const code = this.snippets.compute(stackPointer, "add", this.facts.frame.base, 0);
    for (const [register, slot] of this.saved) code.push(...this.access(RELOAD, register, stackPointer, slot));
    return code.concat(this.forAllThreads(RELOAD));
  }

  /** Stores or loads the registers whose lanes hold others: for the active threads, and then for the rest. */
  private forAllThreads(kind: typeof SPILL): MachineInstruction[] {
    const { frame, patterns } = this.facts;
    const { bank, laneRegisters, reach } = this.threads;
    if (frame.laneSlots.length === 0) return [];
    if (frame.laneSlots.some((slot) => slot > reach)) fail("this function has too many arguments on the stack");
    const masks = new MaskCode(patterns);
    const half = (): MachineInstruction[] => [
      ...frame.laneSlots.flatMap((slot, at) =>
        this.access(kind, { bank, index: laneRegisters[at] }, this.rules.stackPointer, slot),
      ),
      masks.enable("not", [masks.active]),
    ];
    return [...half(), ...half()];
  }

  private access(
    kind: typeof SPILL,
    register: BankRegister,
    base: BankRegister | undefined,
    slot: number,
  ): MachineInstruction[] {
    if (slot < FIRST_LANE) return this.snippets[kind === SPILL ? "store" : "load"](register, base, slot);
    const { patterns } = this.facts;
    const { bank, laneRegisters, lanes, writeLane, readLane } = this.threads;
    const holder = fixedUnits(bank, laneRegisters[Math.floor((slot - FIRST_LANE) / lanes)], 1);
    const lane = treeBuilder.constant(I32, BigInt((slot - FIRST_LANE) % lanes));
    const units = fixedUnits(register.bank, register.index, 1);
    return kind === SPILL
      ? [machineInstruction(patterns.instruction(writeLane), [holder], [units, lane, holder], "a spill", true)]
      : [machineInstruction(patterns.instruction(readLane), [units], [holder, lane], "a reload", true)];
  }
}
