// One pass assembles every statement. Those that name a later symbol, or one for the linker, keep their size and are
// read again at the end.
import type { Bundler } from "../../../runtime/codec/bundles.ts";
import type { Encoder } from "../../../runtime/codec/encoder.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import type { Input, Link } from "../../../runtime/operands/input.ts";
import { code, IS_SYMBOL, IS_WORD, LOWER_CASE, NEWLINE, SPACE } from "../../../runtime/text/characters.ts";
import { Complaints } from "../../../runtime/text/complaints.ts";
import { storeInteger } from "../../elf/writer.ts";
import { readData } from "../data.ts";
import type { PaddedBranch } from "../dialect.ts";
import type { Directive } from "../directives/arguments.ts";
import { directivesOf } from "../directives/index.ts";
import { assign } from "../directives/symbols.ts";
import type { InstructionSet } from "../instruction-set.ts";
import type { OutputSection } from "../sections.ts";
import { addressOf } from "../symbol-table.ts";
import type { Unit } from "../unit.ts";
import { countRegisters } from "./register-counters.ts";
import type { Relaxer } from "./relaxation.ts";

interface Deferred {
  readonly at: number;
  readonly section: OutputSection;
  readonly address: number;
  readonly size: number;
}

const DOT = code(".");
const COLON = code(":");
const EQUALS = code("=");
const HASH = code("#");

export class Assembler {
  private readonly unit: Unit;
  private readonly instructionSet: InstructionSet;
  private readonly encoder: Encoder | Bundler;
  private readonly bundler: Bundler | undefined;
  private readonly input: Input;
  private readonly directives: ReadonlyMap<string, Directive | number>;
  private readonly relaxer: Relaxer;
  private readonly countsRegisters: boolean;
  private readonly paddedBranches: readonly PaddedBranch[];
  private readonly deferred: Deferred[] = [];
  private readonly links = new Map<number, Link>();
  // What `readBytes` last read.
  private bytes: Uint8Array;
  private size = 0;

  constructor(unit: Unit, encoder: Encoder | Bundler, relaxer: Relaxer, countsRegisters: boolean) {
    this.relaxer = unit.input.relaxation = relaxer;
    this.countsRegisters = countsRegisters;
    this.paddedBranches = unit.set.dialect?.paddedBranches ?? [];
    this.unit = unit;
    this.instructionSet = unit.set;
    this.encoder = encoder;
    this.bundler = "skip" in encoder ? encoder : undefined;
    this.bytes = encoder.bytes;
    this.input = unit.input;
    this.directives = directivesOf(unit);
  }

  /** Fills the unit, or throws with every fault found. Returns false if it must start again and count registers. */
  run(): boolean {
    const { input, unit } = this;
    while (input.at < input.bytes.length) {
      while (!input.atEnd() && input.peek() !== HASH && this.statement());
      if (unit.symbols.usedCounter && !this.countsRegisters) return false;
      input.nextLine();
    }
    unit.symbols.isComplete = true;
    this.resolveValues();
    for (const ending of unit.endings) ending();
    this.resolveDeferred();
    unit.faults.throwIfAny();
    return true;
  }

  /** Returns whether another statement may follow on the line. */
  private statement(): boolean {
    const { input } = this;
    const section = this.unit.sections.current;
    const start = input.at;
    const { symbols } = this.unit;
    input.address = section.size;
    if (this.countsRegisters) countRegisters(this.unit);
    symbols.gavePending = false;
    input.labels = 0;
    if (this.isLoneLabel(start) || !this.readBytes(start)) return this.otherStatement(start, section);
    return this.append(start, section, symbols.gavePending);
  }

  /** As compilers write them, at the start of a line. No instruction looks so, and trying all is slow. */
  private isLoneLabel(start: number): boolean {
    const { bytes } = this.input;
    if (start > 0 && bytes[start - 1] !== NEWLINE) return false;
    let end = start;
    while (IS_SYMBOL[bytes[end]] === 1) end++;
    return bytes[end] === COLON && bytes[end + 1] <= SPACE;
  }

  private append(start: number, section: OutputSection, isDeferred: boolean): boolean {
    if (isDeferred) this.deferred.push({ at: start, section, address: section.size, size: this.size });
    if (this.size > 0) section.buffer.append(this.bytes, this.size);
    if (this.paddedBranches.length > 0) {
      if (!isDeferred) this.checkPadding(start, false);
      if (this.relaxer.isRelaxed(start)) this.pad(section);
    }
    return this.continues();
  }

  /** Asks for padding after the statement just read, if it is a branch that the description says needs some. */
  private checkPadding(start: number, isLinked: boolean): void {
    const { input } = this;
    if (!isLinked && input.labels !== 1) return;
    const { at } = input;
    input.at = start;
    for (const { prefixes, distance } of this.paddedBranches) {
      const mayBeThere = isLinked || input.value - input.address === distance;
      if (mayBeThere && prefixes.some((prefix) => input.startsWith(prefix, LOWER_CASE))) this.relaxer.relax(start);
    }
    input.at = at;
  }

  private pad(section: OutputSection): void {
    const { wordSize, bigEndian } = this.unit.set.conventions;
    const word = new Uint8Array(wordSize);
    storeInteger(word, 0, wordSize, BigInt(this.unit.set.objects.padding), bigEndian);
    section.buffer.append(word, wordSize);
  }

  /** Whether the `name =` or `name:` just read starts an instruction, right or wrong, as `acc = 256` may. */
  private startsInstruction(start: number): boolean {
    const { input } = this;
    const { at, bytes } = input;
    let equals = start;
    while (bytes[equals] !== EQUALS && bytes[equals] !== NEWLINE) equals++;
    if (bytes[equals] === NEWLINE) return false;
    const complaints = new Complaints();
    input.complaints = complaints;
    this.unit.symbols.allowsPending = true;
    const isRead = this.readLinked(start);
    this.unit.symbols.allowsPending = false;
    input.complaints = undefined;
    const isInstruction = isRead || (complaints.gotPast(equals) && complaints.verdict(input).start > equals);
    input.at = at;
    return isInstruction;
  }

  /** A bundle ends by itself, and an instruction only at the end of its line. */
  private continues(): boolean {
    if (this.bundler === undefined) return false;
    this.input.accept(";");
    return true;
  }

  private otherStatement(start: number, section: OutputSection): boolean {
    const { input, unit } = this;
    const { symbols } = unit;
    input.symbols = symbols;
    input.at = start;
    const name = input.symbol();
    // In `r1:0 = r3:2`, r1 is no label.
    if (
      name !== undefined &&
      input.accept(":") &&
      (IS_WORD[input.bytes[input.at]] === 0 || symbols.mayBeVariable(name)) &&
      !this.startsInstruction(start)
    ) {
      unit.define(name, start, symbols.valueOf(start, addressOf(name, section, section.size)), true);
      return true;
    }
    const directive = name?.startsWith(".") ? this.directives.get(name.toLowerCase()) : undefined;
    if (typeof directive === "function") {
      unit.attempt(() => directive(unit, start));
      symbols.section = unit.sections.current;
    } else if (
      name !== undefined &&
      symbols.mayBeVariable(name) &&
      input.accept("=") &&
      !this.startsInstruction(start)
    ) {
      unit.attempt(() => assign(unit, name, start));
    } else {
      symbols.allowsPending = true;
      const isDeferred = this.readLinked(start);
      symbols.allowsPending = false;
      if (isDeferred) return this.append(start, section, true);
      if (this.bundler === undefined) this.explain(start);
      else this.explainBundle(start, this.bundler);
    }
    return false;
  }

  /** Reads an instruction or a data directive. */
  private readBytes(start: number): boolean {
    const { input, encoder } = this;
    input.at = start;
    const itemSize = input.peek() === DOT ? this.directives.get(input.symbol()?.toLowerCase() ?? "") : undefined;
    if (typeof itemSize === "number") {
      const data = readData(input, itemSize, this.instructionSet);
      if (data === undefined) return false;
      this.bytes = data;
      this.size = data.length;
      return true;
    }
    input.at = start;
    if (!encoder.read(input)) return false;
    this.bytes = encoder.bytes;
    this.size = encoder.size;
    return true;
  }

  /** As `readBytes`, and leaves in `links` the addresses that the linker must fill in. */
  private readLinked(start: number): boolean {
    if (this.links.size > 0) this.links.clear();
    this.input.links = this.links;
    const isRead = this.readBytes(start);
    this.input.links = undefined;
    return isRead;
  }

  private resolveValues(): void {
    const { input, unit } = this;
    for (const value of unit.symbols.pending) {
      // One that has already failed was part of an earlier fault.
      if (value.term === undefined) continue;
      input.at = value.start;
      unit.attempt(() => unit.symbols.evaluate(value) !== undefined || input.expected("a symbol that has a value"));
    }
  }

  private resolveDeferred(): void {
    const { input, unit } = this;
    for (const { at, section, address, size } of this.deferred) {
      unit.symbols.section = section;
      input.address = address;
      if (!this.readLinked(at)) {
        this.explain(at);
        continue;
      }
      if (this.paddedBranches.length > 0) this.checkPadding(at, this.links.size > 0);
      // Another round follows, and places the bytes.
      if (this.relaxer.hasGrown) continue;
      if (this.size !== size)
        unit.faults.add({ start: at, end: at, message: "its size depends on a symbol: define the symbol before it" });
      else {
        section.place(address, this.bytes, size);
        if (this.links.size > 0) this.relocate(section, address, size);
      }
    }
  }

  private relocate(section: OutputSection, address: number, size: number): void {
    const { input, unit } = this;
    for (const [start, { term, end, rules, inLiteral }] of this.links) {
      const origin = inLiteral ? address + size - input.literalSize : address;
      for (const { type, offset, bias } of rules) {
        const biased = bias ? { ...term, value: term.value + BigInt(bias) } : term;
        section.relocations.push({ offset: origin + offset, type, term: biased });
      }
      if (unit.isLinked) continue;
      const message = `'${input.slice(start, end).trim()}' is not known until the code is linked: use --format elf`;
      unit.faults.add({ start, end, message });
    }
  }

  /** A later symbol in one of its instructions must not hide the fault in another. */
  private explainBundle(start: number, bundler: Bundler): void {
    const { input, unit } = this;
    unit.symbols.allowsPending = true;
    this.explain(start);
    unit.symbols.allowsPending = false;
    const { at } = input;
    input.at = start;
    bundler.skip(input);
    input.at = Math.max(input.at, at);
  }

  /** Reads a statement that failed once more, this time listening to why. */
  private explain(start: number): void {
    const { input } = this;
    const { faults } = this.unit;
    const complaints = new Complaints();
    input.complaints = complaints;
    this.readLinked(start);
    input.complaints = undefined;
    input.at = start;
    const name = input.symbol();
    if (complaints.gotPast(start)) {
      faults.add(complaints.verdict(input));
    } else if (name === undefined) {
      complaints.clear();
      complaints.expected(start, "an instruction, a label or a directive");
      faults.add(complaints.verdict(input));
    } else if (name.startsWith(".")) {
      const message = `the directive '${name}' is not supported${didYouMean(name, this.directives.keys())}`;
      faults.add({ start, end: input.at, message });
      this.skipBlock(name);
    } else {
      const mnemonics = "mnemonics" in this.encoder ? this.encoder.mnemonics : [];
      const message = `${this.instructionSet.name} has no instruction '${name}'${didYouMean(name, mnemonics)}`;
      faults.add({ start, end: input.at, message });
    }
  }

  /** What stands between an unknown `.name` and its `.end_name` is no further fault. */
  private skipBlock(name: string): void {
    const { input } = this;
    const { at } = input;
    const end = `.end_${name.slice(1)}`;
    for (input.nextLine(); input.at < input.bytes.length; input.nextLine()) if (input.accept(end)) return;
    input.at = at;
  }
}
