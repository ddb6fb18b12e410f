// Tells which kinds an instruction is of, and which registers it deals in.
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { isRegisters, type MachineInstruction, type MachineOperand, PSEUDO } from "../machine/code.ts";
import { namedResultOf } from "../machine/named-results.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { type InstructionKind, matchesName } from "../patterns/timing-rules.ts";

const BANK_SIZE = 1 << 12;

/** A register of any bank, as one number. */
export type RegisterKey = number;

export const bankOfKey = (key: RegisterKey): number => Math.floor(key / BANK_SIZE);

export class Kinds {
  private readonly patterns: Patterns;
  private readonly byName: ReadonlyMap<string, InstructionKind>;
  private readonly bySpec = new Map<InstructionSpec, ReadonlySet<string>>();
  private current: MachineInstruction | undefined = undefined;
  private allRead: readonly RegisterKey[] = [];
  private allWritten: readonly RegisterKey[] = [];

  constructor(patterns: Patterns) {
    this.patterns = patterns;
    this.byName = new Map(patterns.processor.timing.flatMap(({ kind }) => (kind ? [[kind.name, kind]] : [])));
  }

  of(spec: InstructionSpec): ReadonlySet<string> {
    return this.bySpec.get(spec) ?? remember(this.bySpec, spec, () => this.classify(spec));
  }

  /** Only those in the operands that count for a kind, if one is given. */
  reads(machine: MachineInstruction, kind = ""): readonly RegisterKey[] {
    const { instruction, inputs, outputs } = machine;
    const counted = this.byName.get(kind)?.operands;
    return counted ? this.keysOf(instruction, inputs, outputs.length, counted) : this.turnTo(machine).allRead;
  }

  writes(machine: MachineInstruction, kind = ""): readonly RegisterKey[] {
    const counted = this.byName.get(kind)?.operands;
    return counted ? this.keysOf(machine.instruction, machine.outputs, 0, counted) : this.turnTo(machine).allWritten;
  }

  /** Each rule asks about the same instruction in turn. */
  private turnTo(machine: MachineInstruction): this {
    if (machine === this.current) return this;
    this.current = machine;
    this.allRead = this.keysOf(machine.instruction, machine.inputs, 0);
    this.allWritten = this.keysOf(machine.instruction, machine.outputs, 0);
    return this;
  }

  private keysOf(
    spec: InstructionSpec,
    given: readonly MachineOperand[],
    first: number,
    counted?: readonly string[],
  ): RegisterKey[] {
    const keys: RegisterKey[] = [];
    for (let at = 0; at < given.length; at++) {
      const units = given[at];
      if (!isRegisters(units) || (counted && !counted.includes(spec.operandNames[first + at]))) continue;
      // A flag has no number.
      for (const { bank, register } of units) keys.push(bank * BANK_SIZE + Math.max(0, register));
    }
    return keys;
  }

  /** A kind comes after those that it is made of. */
  private classify(spec: InstructionSpec): Set<string> {
    const format = spec === PSEUDO ? "" : this.patterns.codec.rowOf(spec.name)[2].layout.format;
    const found = new Set<string>();
    const has = (kind: string): boolean => found.has(kind);
    for (const [name, { formats, names, among, except, hasResult, sets }] of this.byName) {
      const holds =
        (formats?.some((each) => matchesName(each, format)) ?? true) &&
        (names?.some((each) => matchesName(each, spec.name)) ?? true) &&
        (among?.some(has) ?? true) &&
        (sets?.includes(namedResultOf(spec) ?? "") ?? true) &&
        !except?.some(has) &&
        !(hasResult && spec.outputs.length === 0);
      if (holds) found.add(name);
    }
    return found;
  }
}
