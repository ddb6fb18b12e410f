// What code refers to: branch targets, and addresses that are only numbers by now. Each gets a name, or is reported.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { remember } from "../../runtime/memo.ts";
import { expressionOf, quoted } from "../disassembler/references.ts";
import { describeAddress, relocationsBetween } from "../disassembler/section.ts";
import type { RelativeConstant } from "../elf/address-rules.ts";
import type { ElfRelocation, ElfSection } from "../elf/reader.ts";
import { EXECUTABLE } from "../elf/types.ts";
import { type CodeScanner, type CodeStatement, constantsOf, isOneOf, type ScannedCode, targetOf } from "./code-scan.ts";
import type { Labels, NamedAddress } from "./labels.ts";
import { LinkerTables, TABLE_SECTION, TABLE_SYMBOL } from "./linker-tables.ts";
import { isWithin, type RebuiltObject } from "./object.ts";
import { type FoundPart, partsAfter } from "./sequences.ts";

/** Text in place of a number of one of a statement's instructions. */
export interface NamedNumber {
  readonly member: number;
  readonly value: bigint;
  readonly text: string;
}

export interface CodeFindings extends ScannedCode {
  /** By the address of their statement. */
  readonly replacements: Map<number, NamedNumber[]>;
}

/** A place that code makes the address of. */
export interface TakenAddress {
  readonly section: ElfSection;
  readonly address: number;
  /** The code that does. */
  readonly user: ElfSection;
  readonly usedAt: number;
}

export class CodeReferences {
  readonly findings = new Map<ElfSection, CodeFindings>();
  /** For a relative relocation, the address that the code counts its distance from. */
  readonly origins = new Map<ElfRelocation, number>();
  /** The relocations of branches, each with its statement. */
  readonly branches = new Map<ElfRelocation, CodeStatement>();
  readonly taken: TakenAddress[] = [];
  /** How many numbers were taken for addresses only because they lie in a section. */
  guesses = 0;
  private readonly object: RebuiltObject;
  private readonly labels: Labels;
  private readonly tables: LinkerTables;
  /** With a label this far on, the assembler would add padding. */
  private readonly paddedDistances: readonly number[];

  constructor(object: RebuiltObject, labels: Labels, scanner: CodeScanner) {
    this.object = object;
    this.labels = labels;
    this.paddedDistances = object.codec.instructionSet.dialect?.paddedBranches.map(({ distance }) => distance) ?? [];
    this.tables = new LinkerTables(object, labels, scanner);
    for (const section of object.sections.filter(({ isCode }) => isCode))
      this.findings.set(section, { ...scanner.scan(section), replacements: new Map() });
    for (const [section, { statements, branches }] of this.findings) {
      for (let at = 0; at < branches.length; at += 2)
        if (!this.nameTarget(section, branches[at + 1], branches[at])) this.reportNumber(section, branches[at]);
      for (const statement of statements)
        for (let member = 0; member < statement.instructions.length; member++) this.follow(section, statement, member);
    }
  }

  isStart(section: ElfSection, address: number): boolean {
    return this.findings.get(section)?.sizes[address - section.address] !== 0;
  }

  /** The start of the statement that holds an address, since a label must not split one. */
  startAround(section: ElfSection, address: number): number {
    const sizes = this.findings.get(section)?.sizes;
    for (let back = 1; sizes && back < 256; back++)
      if (sizes[address - section.address - back] > back) return address - back;
    return address;
  }

  /** A name for an address of a linked file. */
  nameAt(address: number): NamedAddress | undefined {
    if (address === this.tables.base) return { name: TABLE_SYMBOL, addend: 0n };
    const section = this.object.sectionAt(address);
    if (!this.object.isGiven(section)) return undefined;
    const start = this.startAround(section, address);
    const { name, addend } = this.labels.linkedAt(section, start);
    return { name, addend: addend + BigInt(address - start) };
  }

  /** The same for a number that may be no address. */
  guess(value: bigint): NamedAddress | undefined {
    const section = this.object.sectionAt(Number(value));
    const named = section && this.isStart(section, Number(value)) ? this.nameAt(Number(value)) : undefined;
    if (named) this.guesses++;
    return named;
  }

  private follow(section: ElfSection, statement: CodeStatement, member: number): void {
    const { sequences = [], relative = [] } = this.object.codec.instructionSet.objects.addresses ?? {};
    const instruction = statement.instructions[member];
    const target = targetOf(instruction);
    const rule = target === undefined ? relative.find((each) => isOneOf(instruction, each.instructions)) : undefined;
    const relocations = pendingIn(section, instruction);
    let isNamed = true;
    if (relocations.length > 0) {
      for (const relocation of relocations) {
        if (target !== undefined || rule) this.origins.set(relocation, statement.address);
        if (target !== undefined) this.branches.set(relocation, statement);
      }
    } else if (target !== undefined) isNamed = this.nameTarget(section, target, statement.address);
    else if (rule) isNamed = this.nameRelative(section, statement, member, rule);
    else if (sequences.some(({ starts }) => isOneOf(instruction, starts)))
      isNamed = this.nameSequence(section, instruction);
    else isNamed = this.nameConstant(section, statement, member);
    if (!isNamed) this.reportNumber(section, statement.address);
  }

  reportNumber(section: ElfSection, address: number): void {
    this.object.warn(
      `the address made at ${describeAddress(section, address)} stays a number, so moving code can break it`,
    );
  }

  /** What a branch in `section` can call its target, once all names are made. */
  labelAt(section: ElfSection, target: number): string | undefined {
    const holder = this.holderOf(section, target);
    return holder ? this.labels.knownAt(holder, target) : this.stubAt(target);
  }

  private nameTarget(section: ElfSection, target: number, from: number): boolean {
    if (this.paddedDistances.includes(target - from)) return false;
    const holder = this.holderOf(section, target);
    return (holder ? this.labels.localAt(holder, target) : this.stubAt(target)) !== undefined;
  }

  /** The section in which a label can stand at the target of a branch. */
  private holderOf(section: ElfSection, target: number): ElfSection | undefined {
    const { object } = this;
    const other = object.isLinked ? object.sectionAt(target) : undefined;
    const holder = other ?? (isWithin(section, target) ? section : undefined);
    return object.isGiven(holder) && this.isStart(holder, target) ? holder : undefined;
  }

  private stubAt(address: number): string | undefined {
    return this.object.isLinked ? this.tables.symbolOfStub(address) : undefined;
  }

  private nameRelative(section: ElfSection, statement: CodeStatement, member: number, rule: RelativeConstant): boolean {
    const instruction = statement.instructions[member];
    const [value] = constantsOf(instruction, this.object.elf.bigEndian);
    if (value === undefined) return false;
    const origin = rule.isFromEnd ? instruction.address + instruction.size : statement.address;
    const target = origin + Number(BigInt.asIntN(8 * this.object.elf.addressSize, value));
    const named = this.object.isLinked && rule.suffix !== "" ? this.take(section, origin, target) : undefined;
    const text = named ? expressionOf(named.name, rule.suffix, named.addend) : this.distance(section, origin, target);
    return text !== undefined && this.replace(section, statement.address, { member, value, text });
  }

  private nameSequence(section: ElfSection, start: Instruction): boolean {
    const { object } = this;
    const origin = start.address + start.size;
    const parts = partsAfter(object, section, start);
    if (parts === undefined) return false;
    const relocations = parts.flatMap(({ instruction }) => pendingIn(section, instruction));
    for (const relocation of relocations) this.origins.set(relocation, origin);
    if (relocations.length > 0) return true;
    const values = parts.map(({ instruction }) => constantsOf(instruction, object.elf.bigEndian)[0]);
    if (values.some((value) => value === undefined)) return false;
    const target = origin + Number(distanceOf(parts, values));
    const from = this.labels.localAt(section, origin);
    this.labels.counterValues.add(from);
    const slot = object.isLinked ? this.tables.symbolInSlot(target) : undefined;
    const named =
      slot !== undefined ? { name: slot, addend: 0n } : object.isLinked && this.take(section, origin, target);
    if (!named || parts.some(({ instruction }) => !instruction.literal)) {
      // Within a section, an edit changes only the lowest part.
      const text = this.distance(section, origin, target);
      const { address } = parts[0].instruction;
      return text !== undefined && this.replace(section, address, { member: 0, value: values[0], text });
    }
    return parts.every(({ rule, instruction: { address, size, literal } }, index) => {
      // The linker counts from the literal, and the code from the origin.
      const addend = named.addend + BigInt(size - (literal?.length ?? 0));
      const text = `${expressionOf(named.name, slot === undefined ? rule.suffix : rule.slotSuffix, addend)}+(.-${from})`;
      return this.replace(section, address, { member: 0, value: values[index], text });
    });
  }

  private nameConstant(section: ElfSection, statement: CodeStatement, member: number): boolean {
    const { elf, codec, isLinked } = this.object;
    const { objects, conventions } = codec.instructionSet;
    const { slotOffsetSuffix = "", hasAbsoluteConstants } = objects.addresses?.linked ?? {};
    const instruction = statement.instructions[member];
    if (!isLinked || instruction.size <= conventions.wordSize) return true;
    const { base } = this.tables;
    for (const value of constantsOf(instruction, elf.bigEndian)) {
      const slot = (base ?? 0) + Number(BigInt.asIntN(32, value));
      // The offset is added to a register that holds the table's address.
      const mayBeOffset = slotOffsetSuffix !== "" && base !== undefined && codec.effects(instruction).reads.length > 0;
      if (mayBeOffset && this.object.sectionAt(slot)?.name === TABLE_SECTION && this.tables.isSlot(slot)) {
        const name = this.tables.symbolInSlot(slot);
        const text = name && expressionOf(name, slotOffsetSuffix, 0n);
        return text !== undefined && this.replace(section, statement.address, { member, value, text });
      }
      const named = hasAbsoluteConstants && elf.type === EXECUTABLE && this.guess(BigInt.asUintN(32, value));
      if (named)
        this.replace(section, statement.address, { member, value, text: expressionOf(named.name, "", named.addend) });
    }
    return true;
  }

  private take(user: ElfSection, usedAt: number, address: number): NamedAddress | undefined {
    const section = this.object.sectionAt(address);
    if (this.object.isGiven(section)) this.taken.push({ section, address, user, usedAt });
    return this.nameAt(address);
  }

  /** As the difference of two labels, which needs no linker. */
  private distance(section: ElfSection, origin: number, target: number): string | undefined {
    if (!isWithin(section, target) || !this.isStart(section, target)) return undefined;
    return [target, origin].map((address) => quoted(this.labels.localAt(section, address))).join("-");
  }

  private replace(section: ElfSection, address: number, replacement: NamedNumber): boolean {
    const findings = this.findings.get(section);
    if (findings === undefined || !this.isStart(section, address)) return false;
    remember(findings.replacements, address, () => []).push(replacement);
    return true;
  }
}

/** The relocations that the linker has yet to apply to an instruction. */
function pendingIn(section: ElfSection, { address, size }: Instruction): ElfRelocation[] {
  return relocationsBetween(section, address, address + size).filter(({ isApplied }) => !isApplied);
}

/** Each part gives the bits up to the next one's. */
function distanceOf(parts: readonly FoundPart[], values: readonly bigint[]): bigint {
  let distance = 0n;
  for (const [index, { rule }] of parts.entries()) {
    const width = (parts[index + 1]?.rule.shift ?? 64) - rule.shift;
    distance |= BigInt.asUintN(width, values[index]) << BigInt(rule.shift);
  }
  return BigInt.asIntN(64, distance);
}
