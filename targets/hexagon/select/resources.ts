// Puts selected instructions to the assembler's own rules of packets.
import { isRegister, type Register } from "tdgen/runtime";
import {
  heldNumber,
  type InstructionSpec,
  isRegisters,
  type MachineInstruction,
  memoizeWeakly,
  type Node,
  type Patterns,
  remember,
  Unit,
} from "tdgen/runtime/isel";
import type { Catalog, CatalogEntry } from "../packets/catalog.js";
import { checkGrouping } from "../packets/grouping-rules.js";
import type { Packets } from "../packets/hook.js";
import { IS, type Operation } from "../packets/operation.js";
import { PacketBuffer, type PacketMember } from "../packets/packet.js";
import { RegisterRules } from "../packets/register-rules.js";
import { ALL_SLOTS, place, restrictSlots } from "../packets/slots.js";
import type { HexagonTraits } from "../packets/traits.js";

export const traitsOf = ({ instruction }: MachineInstruction): HexagonTraits => instruction.traits as HexagonTraits;

/** A selectable instruction, as the assembler knows it. */
export interface Assembled {
  readonly operation: Operation;
  /** For each output and then each input, its slot among the operation's values, or -1. */
  readonly slots: readonly number[];
  /** The input that may be extended, and the one that names a new value, or -1. */
  readonly constantInput: number;
  readonly newInput: number;
  /** The registers that it does not name. */
  readonly reads: readonly Unit[];
  readonly writes: readonly Unit[];
}

/** An instruction that is to go in a packet. */
export interface Issued {
  readonly machine: MachineInstruction;
  readonly assembled: Assembled;
  /** Whether it has an extender, or the assembler may give it one to reach its label. */
  readonly isExtended: boolean;
}

export class PacketResources {
  readonly patterns: Patterns;
  private readonly catalog: Catalog;
  private readonly rules: RegisterRules;
  private readonly packet: PacketBuffer;
  private readonly order: PacketMember[] = [];
  private readonly known = new Map<InstructionSpec, Assembled>();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
    this.catalog = (patterns.codec.bundler as Packets).catalog;
    this.rules = new RegisterRules(this.catalog.parameters);
    this.packet = new PacketBuffer(this.catalog.nop);
  }

  assembled(spec: InstructionSpec): Assembled {
    return this.known.get(spec) ?? remember(this.known, spec, () => this.lookUp(spec));
  }

  /** `distance` is the farthest that its label may be, if it has one. */
  issued(machine: MachineInstruction, distance = 0): Issued {
    const assembled = this.assembled(machine.instruction);
    const { constant } = assembled.operation;
    const isExtended = constant?.isRelative ? constant.needsExtender(distance) : this.hasExtender(machine, assembled);
    return { machine, assembled, isExtended };
  }

  /** An operand that is text has one if it starts with the second # of its ##. */
  hasExtender({ instruction, inputs }: MachineInstruction, { constantInput, operation }: Assembled): boolean {
    if (constantInput < 0 || operation.constant?.isRelative) return false;
    const { op, type, value, data } = inputs[constantInput] as Node;
    if (op === "text") return String(data).startsWith("#");
    const held = heldNumber(instruction.inputs[constantInput], type, value);
    return held?.literalBits !== 0 || operation.constant?.isAlwaysExtended === true;
  }

  /** Whether a packet can take more instructions. It does not count on a duplex or a compound to save a word. */
  fit(members: readonly Issued[], added: readonly Issued[]): boolean {
    const { packet } = this;
    packet.clear();
    for (const { assembled, isExtended } of members) packet.add(assembled.operation).isExtended = isExtended;
    for (const { assembled, isExtended } of added) packet.add(assembled.operation).isExtended = isExtended;
    if (packet.wordCount > this.catalog.parameters.mostWords || checkGrouping(packet) !== undefined) return false;
    restrictSlots(packet);
    if (!place(packet, this.order, 0, 0, ALL_SLOTS)) return false;
    // The order of the instructions keeps them to the other rules about registers.
    if (!(packet.kinds & (IS.newValue | IS.newCondition | IS.temporary))) return true;
    for (let index = 0; index < packet.count; index++)
      this.setRegisters(index, index < members.length ? members[index] : added[index - members.length]);
    return this.rules.check(packet) === undefined;
  }

  private setRegisters(index: number, { machine: { outputs, inputs }, assembled }: Issued): void {
    const { instructions } = this.packet;
    const { values } = instructions[index];
    for (const [at, slot] of assembled.slots.entries()) {
      const operand = at < outputs.length ? outputs[at] : inputs[at - outputs.length];
      if (slot < 0) continue;
      // A new value that is text is what the instruction before it has gathered.
      values[slot] = isRegisters(operand)
        ? operand[0].register
        : (instructions[index - 1]?.operation.traits.gathers ?? 0);
    }
  }

  private lookUp({ name, operandNames, outputs }: InstructionSpec): Assembled {
    const { codec, table } = this.patterns;
    const [, , form, record] = codec.rowOf(name);
    const { operation } = this.catalog.words.find((entry) => entry.form === form) as CatalogEntry;
    const slots = operandNames.map((each) => form.textOrder[form.operandNames.indexOf(each)] ?? -1);
    const inputAt = (slot: number): number => (slot < 0 ? -1 : slots.slice(outputs.length).indexOf(slot));
    const unitsOf = (registers: readonly (string | Register)[] = []): Unit[] =>
      registers.filter(isRegister).flatMap(({ file, index }) => {
        const bank = table.banks.findIndex(({ prefix }) => prefix === file);
        return bank < 0 ? [] : new Unit(bank, index);
      });
    const { reads, writes } = this.catalog.effects[record];
    return {
      operation,
      slots,
      constantInput: operation.constant?.isExtendable ? inputAt(operation.constantSlot) : -1,
      newInput: inputAt(operation.newValueSlot),
      reads: unitsOf(reads),
      writes: unitsOf(writes),
    };
  }
}

export const resourcesOf = memoizeWeakly((patterns: Patterns) => new PacketResources(patterns));
