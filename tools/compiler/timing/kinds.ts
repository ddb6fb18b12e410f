// Tells which kinds an instruction is of, and which registers it deals in.
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { isRegisters, type MachineInstruction, type MachineOperand, PSEUDO } from "../machine/code.ts";
import { namedResultOf } from "../machine/named-results.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { type InstructionKind, matchesName } from "../patterns/timing-rules.ts";

const BANK_SIZE = 1 << 12;
const ALL = -1;
/** In place of a register, for a rule that needs none. */
export const NO_REGISTER = -1;

/** Picks some of an instruction's registers. It has a bit for each input, each output and each bank that counts. */
export interface RegisterFilter {
  readonly inputs: number;
  readonly outputs: number;
  readonly banks: number;
}

export const ALL_READ: RegisterFilter = { inputs: ALL, outputs: 0, banks: ALL };
export const ALL_WRITTEN: RegisterFilter = { inputs: 0, outputs: ALL, banks: ALL };
export const ALL_USED: RegisterFilter = { inputs: ALL, outputs: ALL, banks: ALL };

/** Registers of any bank, each as one number. It is filled again for each question, so that none makes a list. */
export class RegisterKeys {
  count = 0;
  readonly keys: number[] = [];

  /** With no filter, it has only `NO_REGISTER`. */
  fill(machine: MachineInstruction, filter: RegisterFilter | undefined): this {
    this.count = 0;
    if (filter === undefined) this.keys[this.count++] = NO_REGISTER;
    else {
      if (filter.outputs !== 0) this.add(machine.outputs, filter.outputs, filter.banks);
      if (filter.inputs !== 0) this.add(machine.inputs, filter.inputs, filter.banks);
    }
    return this;
  }

  private add(operands: readonly MachineOperand[], counted: number, banks: number): void {
    for (let at = 0; at < operands.length; at++) {
      const units = operands[at];
      if (((counted >> at) & 1) === 0 || !isRegisters(units)) continue;
      for (let place = 0; place < units.length; place++) {
        const { bank, register } = units[place];
        // A flag has no number.
        if ((banks >> bank) & 1) this.keys[this.count++] = bank * BANK_SIZE + Math.max(0, register);
      }
    }
  }
}

const maskOf = (indexes: readonly number[]): number => indexes.reduce((mask, index) => mask | (1 << index), 0);

export class Kinds {
  private readonly patterns: Patterns;
  private readonly byName: ReadonlyMap<string, InstructionKind>;
  private readonly bySpec = new Map<InstructionSpec, ReadonlySet<string>>();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
    this.byName = new Map(patterns.processor.timing.flatMap(({ kind }) => (kind ? [[kind.name, kind]] : [])));
  }

  of(spec: InstructionSpec): ReadonlySet<string> {
    return this.bySpec.get(spec) ?? remember(this.bySpec, spec, () => this.classify(spec));
  }

  /** The registers that an instruction reads or writes in the operands that count for a kind, of some banks or of all. */
  filter(spec: InstructionSpec, kind: string, reads: boolean, among: readonly number[] = []): RegisterFilter {
    const { operandNames, outputs } = spec;
    const names = reads ? operandNames.slice(outputs.length) : operandNames;
    const counted = this.byName.get(kind)?.operands;
    const operands = counted ? maskOf(names.flatMap((name, at) => (counted.includes(name) ? at : []))) : ALL;
    return { inputs: reads ? operands : 0, outputs: reads ? 0 : operands, banks: maskOf(among) || ALL };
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
