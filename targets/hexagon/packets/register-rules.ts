// The rules about what a packet writes, and about values that it uses as soon as it makes them.
import { collectText, Output } from "tdgen/runtime";
import { highestBit, maskOf } from "./bits.js";
import { type Destination, IS } from "./operation.js";
import { MOST_INSTRUCTIONS, type PacketBuffer, type PacketMember } from "./packet.js";
import type { Parameters } from "./traits.js";

/** Each check returns the rule that is broken, if one is. */
export class RegisterRules {
  private readonly parameters: Parameters;
  private readonly fileCount: number;
  /** By instruction and file, the registers written. */
  private readonly writes: Int32Array;
  /** By file, for the whole packet. */
  private readonly written: Int32Array;

  constructor(parameters: Parameters) {
    this.parameters = parameters;
    this.fileCount = parameters.files.length;
    this.writes = new Int32Array(MOST_INSTRUCTIONS * this.fileCount);
    this.written = new Int32Array(this.fileCount);
  }

  check(packet: PacketBuffer): string | undefined {
    const { kinds } = packet;
    return (
      this.checkWrites(packet) ??
      this.checkControl(packet) ??
      this.checkConditions(packet) ??
      (kinds & IS.temporary ? this.checkTemporaries(packet) : undefined) ??
      (kinds & IS.newValue ? this.checkNewValues(packet) : undefined)
    );
  }

  private checkWrites(packet: PacketBuffer): string | undefined {
    const { writes, written, fileCount } = this;
    for (let file = 0; file < fileCount; file++) written[file] = 0;
    for (let index = 0, at = 0; index < packet.count; index++, at += fileCount) {
      const instruction = packet.instructions[index];
      const { targets, alsoWrites, kinds } = instruction.operation;
      for (let file = 0; file < fileCount; file++) writes[at + file] = alsoWrites[file];
      for (let each = 0; each < targets.length; each++) {
        const target = targets[each];
        if (kinds & IS.temporary && !target.isAddress) continue;
        const registers = instruction.registers(target);
        const twice = writes[at + target.file] & registers;
        if (twice !== 0) return packet.blame(instruction, `${this.name(target.file, twice)} is written twice`);
        writes[at + target.file] |= registers;
      }
      for (let file = 0; file < fileCount; file++) {
        const again = written[file] & writes[at + file];
        written[file] |= writes[at + file];
        // The results of several comparisons are anded together.
        if (again === 0 || file === this.parameters.conditionFile) continue;
        const fault = this.checkRewrites(packet, index, file, again);
        if (fault !== undefined) return fault;
      }
    }
    return undefined;
  }

  /** Writes to one register must each have a predicate, and not be bound to clash. */
  private checkRewrites(packet: PacketBuffer, last: number, file: number, registers: number): string | undefined {
    for (let rest = registers; rest !== 0; rest &= rest - 1) {
      const register = rest & -rest;
      const guards = packet.instructions
        .filter((_, index) => index <= last && this.writes[index * this.fileCount + file] & register)
        .map(({ guard }) => guard);
      const isCovered = guards.length > 2 && guards.some((guard) => guards.includes(guard ^ 1));
      if (!guards.includes(-1) && new Set(guards).size === guards.length && !isCovered) continue;
      const message = `${this.name(file, register)} is written more than once, and not under different predicates`;
      return packet.blame(packet.instructions[last], message);
    }
    return undefined;
  }

  private checkControl(packet: PacketBuffer): string | undefined {
    const { controlFile, conditionFile, readOnly, allConditions, status, loopRegisters } = this.parameters;
    const written = this.written[controlFile];
    if (written === 0) return undefined;
    const fault = (registers: number, rule: string): string =>
      packet.blame(this.writer(packet, controlFile, registers), `${this.name(controlFile, registers)} ${rule}`);
    if (written & maskOf(readOnly)) return fault(written & maskOf(readOnly), "is read-only");
    for (const [loop, registers] of loopRegisters.entries()) {
      const clash = (packet.loopEnds >> loop) & 1 ? written & maskOf(registers) : 0;
      if (clash !== 0) return fault(clash, `is written in the packet that ends loop ${loop}`);
    }
    if ((written >> allConditions) & 1 && this.written[conditionFile] !== 0)
      return fault(1 << allConditions, "is written, and so is one of its predicates");
    const setsStatus = packet.instructions.some(({ operation }, i) => i < packet.count && operation.traits.setsStatus);
    return (written >> status) & 1 && setsStatus
      ? fault(1 << status, "is written, and another instruction may set its overflow flag")
      : undefined;
  }

  private checkConditions(packet: PacketBuffer): string | undefined {
    const { conditionFile: file } = this.parameters;
    if (this.written[file] === 0 && !(packet.kinds & IS.newCondition)) return undefined;
    let early = 0;
    let late = 0;
    for (let index = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      const registers = this.writes[index * this.fileCount + file];
      const isLate = registers !== 0 && instruction.operation.traits.lateCondition;
      const clash = registers & (isLate ? early | late : late);
      if (clash !== 0)
        return packet.blame(instruction, `${this.name(file, clash)} is written twice, once too late to be anded`);
      if (isLate) late |= registers;
      else early |= registers;
    }
    for (let index = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      if (!(instruction.operation.kinds & IS.newCondition)) continue;
      const register = 1 << (instruction.guard >> 1);
      if (early & register) continue;
      const why = late & register ? "is written too late in the packet" : "is not written in the packet";
      return packet.blame(instruction, `${this.name(file, register)} is used as .new, and ${why}`);
    }
    return undefined;
  }

  private checkTemporaries(packet: PacketBuffer): string | undefined {
    let first: PacketMember | undefined;
    for (let index = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      if (!(instruction.operation.kinds & IS.temporary)) continue;
      if (first !== undefined) return packet.blame(instruction, "a packet has only one .tmp result or gather");
      first = instruction;
    }
    const temporary = first?.operation.targets.find(({ isAddress }) => !isAddress);
    if (first === undefined || temporary === undefined) return undefined;
    for (let index = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      for (const target of instruction.operation.targets) {
        const clash = target.file === temporary.file ? instruction.registers(target) & first.registers(temporary) : 0;
        if (clash !== 0 && target.isUpdated)
          return packet.blame(instruction, `${this.name(target.file, clash)} is a .tmp result, and cannot accumulate`);
      }
    }
    return undefined;
  }

  private checkNewValues(packet: PacketBuffer): string | undefined {
    for (let index = 0; index < packet.count; index++) {
      const consumer = packet.instructions[index];
      const { newValueSlot: slot, operands } = consumer.operation;
      const why = slot < 0 ? undefined : this.findProducer(packet, consumer);
      if (why === undefined) continue;
      const name = textOf((out) => operands[slot].print(out, consumer.values[slot]));
      return packet.blame(consumer, `${name} is used as .new, and ${why}`);
    }
    return undefined;
  }

  /** Sets the consumer's producer, or says why there is none. */
  private findProducer(packet: PacketBuffer, consumer: PacketMember): string | undefined {
    const { newValueSlot: slot, form, kinds } = consumer.operation;
    let why = "is not written in the packet";
    for (let index = 0; index < packet.count; index++) {
      const producer = packet.instructions[index];
      const { traits } = producer.operation;
      const target = targetFor(producer, form.roles[slot].file, consumer.values[slot]);
      if (target === undefined && traits.gathers !== consumer.values[slot]) continue;
      if (producer.guard >= 0 && producer.guard !== consumer.guard) why = "is written under another condition";
      else if (target?.isAddress) why = "is an address or an index that is updated, and no result";
      else if (target && target.span > (kinds & IS.vector ? 2 : 1)) why = "is part of a wider result";
      else if (kinds & IS.branch && traits.float) why = "comes from floating point, too late for a jump";
      else if (kinds & IS.vector && !traits.vector) why = "does not come from a vector instruction";
      else {
        consumer.producer = producer;
        return undefined;
      }
    }
    return why;
  }

  private writer(packet: PacketBuffer, file: number, registers: number): PacketMember | undefined {
    return packet.instructions.find((_, index) => this.writes[index * this.fileCount + file] & registers);
  }

  private name(file: number, registers: number): string {
    return textOf((out) => this.parameters.files[file].print(out, highestBit(registers & -registers)));
  }
}

/** The operand by which an instruction writes a register. */
export function targetFor(
  instruction: PacketMember,
  file: number | undefined,
  register: number,
): Destination | undefined {
  if (register > 31) return undefined;
  for (const target of instruction.operation.targets) {
    if (target.file === file && (instruction.registers(target) >>> register) & 1) return target;
  }
  return undefined;
}

let scratch: Output | undefined;

function textOf(print: (out: Output) => void): string {
  return collectText((sink) => {
    scratch ??= new Output(sink);
    scratch.sink = sink;
    print(scratch);
    scratch.flush();
  });
}
