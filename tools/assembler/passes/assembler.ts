// One pass assembles every statement. Those that name a later symbol, or one for the linker, keep their size and are
// read again at the end.
import type { Bundler } from "../../../runtime/codec/bundles.ts";
import type { Input } from "../../../runtime/operands/input.ts";
import { code, DIGIT, IS_SYMBOL, IS_WORD, NEWLINE, SPACE } from "../../../runtime/text/characters.ts";
import { storeInteger } from "../../elf/integers.ts";
import { type Encoder, SIZE_FAULT } from "../../encoder/encoder.ts";
import type { Directive } from "../directives/arguments.ts";
import { reportUnclosed } from "../directives/conditionals.ts";
import { moveTo } from "../directives/contents.ts";
import { callMacro } from "../directives/macros.ts";
import { assign } from "../directives/symbols.ts";
import { placeSections } from "../flat-layout.ts";
import type { OutputSection } from "../sections.ts";
import { nextStatement } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";
import { gatherBundle } from "./bundle-gatherer.ts";
import { BundlePadding, type Deferred } from "./bundle-padding.ts";
import { checkPadding, pad } from "./padded-branches.ts";
import { countRegisters } from "./register-counters.ts";
import type { Relaxer } from "./relaxation.ts";
import { startLabel } from "./start-labels.ts";
import { StatementReader } from "./statement-reader.ts";

const COLON = code(":");
const DOT = code(".");
const EQUALS = code("=");
const HASH = code("#");

/** An instruction or a list of integers was added. Any other statement says whether another may follow on its line. */
const APPENDED = 1;
type StatementOutcome = typeof APPENDED | boolean;

export class Assembler {
  private readonly unit: TranslationUnit;
  private readonly bundler: Bundler | undefined;
  private readonly input: Input;
  private readonly relaxer: Relaxer;
  private readonly countsRegisters: boolean;
  private readonly padsBranches: boolean;
  private readonly mapsCode: boolean;
  private readonly deferred: Deferred[] = [];
  private readonly padding: BundlePadding | undefined;
  private readonly reader: StatementReader;

  constructor(unit: TranslationUnit, encoder: Encoder | Bundler, relaxer: Relaxer, countsRegisters: boolean) {
    this.relaxer = unit.input.relaxation = relaxer;
    this.countsRegisters = countsRegisters;
    this.padsBranches = (unit.set.dialect?.paddedBranches.length ?? 0) > 0;
    this.mapsCode = unit.set.dialect?.layout?.mapping !== undefined;
    this.unit = unit;
    this.bundler = "skip" in encoder ? encoder : undefined;
    this.padding = this.bundler?.grow && new BundlePadding(unit, this.deferred);
    this.input = unit.input;
    this.input.symbols = unit.symbols;
    this.reader = new StatementReader(unit, encoder);
  }

  /** Fills the unit, or throws with every fault found. Returns false if it must start again and count registers. */
  run(): boolean {
    const { input, unit } = this;
    while (input.at < input.end || unit.source.leave()) {
      while (!input.atEnd() && input.peek() !== HASH && this.statement());
      if (unit.symbols.usedCounter && !this.countsRegisters) return false;
      nextStatement(input);
    }
    unit.source.finish();
    for (const conditional of unit.source.conditionals) reportUnclosed(unit, conditional);
    unit.symbols.isComplete = true;
    placeSections(unit);
    this.resolveValues();
    for (const ending of unit.endings) ending();
    if (unit.unsettledAt < 0) this.resolveDeferred();
    unit.faults.throwIfAny();
    return true;
  }

  /** Returns whether another statement may follow on the line. */
  private statement(): boolean {
    const { input, unit, reader } = this;
    const section = unit.sections.current;
    const address = section.size;
    const start = input.at;
    input.address = address;
    const outcome = this.carryOut(start, section);
    const bytes = unit.onStatement && outcome === APPENDED ? reader.bytes.slice(0, reader.size) : undefined;
    unit.onStatement?.(unit, { start, section, address, bytes });
    return outcome === APPENDED ? this.continues() : outcome;
  }

  private carryOut(start: number, section: OutputSection): StatementOutcome {
    const { input } = this;
    const { symbols } = this.unit;
    symbols.gavePending = false;
    input.labels = 0;
    const mayBeNamed = input.bytes[start] === DOT || this.unit.macros.byName.size > 0;
    const isDone = mayBeNamed ? this.namedStatement(start) : undefined;
    if (isDone !== undefined) return isDone;
    input.leastSize = this.relaxer.leastSize(start + this.unit.source.shift);
    if (this.countsRegisters) countRegisters(this.unit);
    if (this.isLoneLabel(start) || !this.reader.readBytes(start)) return this.otherStatement(start, section);
    return this.append(start, section, symbols.gavePending);
  }

  /** Carries out a macro's call, a directive, or a new value for a variable. Undefined if the statement is none of them. */
  private namedStatement(start: number): boolean | undefined {
    const { input, unit } = this;
    const { macros, symbols } = unit;
    const name = input.symbol() ?? "";
    const nameEnd = input.at;
    const next = input.peek();
    if (next === EQUALS) {
      if (name === "." && input.accept("=")) return this.runDirective(moveTo, start);
      if (name !== "" && !symbols.hasAssignments && symbols.isDefined(name) && input.accept("="))
        return unit.attempt(() => assign(unit, name, start));
    } else if (next !== COLON) {
      input.at = nameEnd;
      const macro = macros.areOn ? macros.byName.get(name) : undefined;
      if (macro !== undefined) return unit.attempt(() => callMacro(unit, macro, start));
      const directives = input.bytes[start] === DOT ? this.reader.directives : undefined;
      const directive = directives?.get(name) ?? directives?.get(name.toLowerCase());
      if (typeof directive === "function") return this.runDirective(directive, start);
    }
    input.at = start;
    return undefined;
  }

  private runDirective(directive: Directive, start: number): boolean {
    const { unit } = this;
    const isRead = unit.attempt(() => directive(unit, start));
    unit.symbols.section = unit.sections.current;
    return isRead;
  }

  /** As compilers write them, at the start of a line. No instruction looks so, and trying all is slow. */
  private isLoneLabel(start: number): boolean {
    const { bytes } = this.input;
    if (start > 0 && bytes[start - 1] !== NEWLINE) return false;
    let end = start;
    while (IS_SYMBOL[bytes[end]] === 1) end++;
    return bytes[end] === COLON && bytes[end + 1] <= SPACE;
  }

  private append(start: number, section: OutputSection, isDeferred: boolean): typeof APPENDED {
    if (this.unit.lines.isWaiting) this.unit.lines.addRow(section);
    if (isDeferred)
      this.deferred.push({
        at: start,
        shift: this.unit.source.shift,
        section,
        address: section.size,
        size: this.reader.size,
        forms: this.input.forms,
      });
    if (this.mapsCode && this.input.bytes[start] !== DOT)
      section.mapping.note("code", section.size, section.size + this.reader.size);
    this.padding?.note(start, section, this.reader.size);
    if (this.reader.size > 0) section.buffer.append(this.reader.bytes, this.reader.size);
    if (this.padsBranches) {
      if (!isDeferred) checkPadding(this.unit, start, false);
      if (this.relaxer.isRelaxed(start)) pad(this.unit, section);
    }
    return APPENDED;
  }

  /** A bundle ends by itself, and an instruction only at the end of its line. */
  private continues(): boolean {
    if (this.bundler === undefined) return false;
    this.input.accept(";");
    return true;
  }

  private otherStatement(start: number, section: OutputSection): StatementOutcome {
    const { input, unit } = this;
    const { symbols } = unit;
    input.at = start;
    if (DIGIT[input.bytes[start]] < 10 && input.smallNumber() && input.accept(":"))
      return this.defineLabel(symbols.nextNumericLabel(input.small), start, section);
    input.at = start;
    const name = input.symbol();
    // In `r1:0 = r3:2`, r1 is no label.
    if (
      name !== undefined &&
      input.accept(":") &&
      (IS_WORD[input.bytes[input.at]] === 0 || symbols.mayBeVariable(name)) &&
      (this.isLoneLabel(start) || !this.reader.startsInstruction(start))
    )
      return this.defineLabel(name, start, section);
    if (name !== undefined && symbols.mayBeVariable(name) && input.accept("=") && !this.reader.startsInstruction(start))
      return unit.attempt(() => assign(unit, name, start));
    symbols.allowsPending = true;
    const isDeferred = this.reader.readLinked(start);
    symbols.allowsPending = false;
    if (isDeferred) return this.append(start, section, true);
    const brackets = this.bundler?.brackets;
    if (brackets && gatherBundle(unit, start, brackets, (label, at) => this.defineLabel(label, at, section)))
      return true;
    if (this.bundler === undefined) this.reader.explain(start);
    else this.reader.explainBundle(start, this.bundler);
    return false;
  }

  private defineLabel(name: string, start: number, section: OutputSection): true {
    const { symbols } = this.unit;
    this.unit.define(name, start, symbols.valueOf(start, symbols.placeAt(name, section, section.size)), true);
    return true;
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
    for (const statement of this.deferred) {
      const { at, shift, section, address, size } = statement;
      input.forms = statement.forms;
      input.leastSize = size;
      input.branch = undefined;
      unit.source.shift = shift;
      unit.symbols.section = section;
      input.address = address;
      if (!this.reader.readLinked(at)) {
        this.reader.explain(at);
        continue;
      }
      if (this.padsBranches) checkPadding(this.unit, at, this.reader.links.size > 0);
      if (this.bundler === undefined && input.bytes[at] !== DOT)
        this.relaxer.noteStatement(statement, this.reader.size, input.branch, unit.set.conventions.wordSize);
      // Another round follows, and places the bytes.
      if (this.relaxer.hasGrown) continue;
      if (this.reader.size !== size) unit.faults.add({ start: at, end: at, message: SIZE_FAULT });
      else {
        const room = this.padding?.roomAfter(statement) ?? 0;
        if (room > 0) this.reader.grow(room);
        section.place(address, this.reader.bytes, this.reader.size);
        if (this.reader.links.size > 0) this.relocate(section, address, size);
      }
    }
  }

  private relocate(section: OutputSection, address: number, size: number): void {
    const { input, unit } = this;
    for (const [start, { term, end, rules, inLiteral }] of this.reader.links) {
      const origin = inLiteral ? address + size - input.literalSize : address;
      const [{ distanceSize, offset: place }] = rules;
      if (distanceSize && term.base?.section === section && !unit.symbols.isPreemptible(term)) {
        const distance = new Uint8Array(distanceSize);
        storeInteger(distance, 0, distanceSize, term.value - BigInt(origin + place), unit.set.conventions.bigEndian);
        section.place(origin + place, distance, distanceSize);
        continue;
      }
      for (const { type, offset, bias, namesStart } of rules) {
        const biased = bias ? { ...term, value: term.value + BigInt(bias) } : term;
        section.relocations.push({
          offset: origin + offset,
          type,
          term: namesStart ? startLabel(unit, section, address) : biased,
        });
      }
      if (unit.isLinked) continue;
      const message = `'${input.slice(start, end).trim()}' is not known until the code is linked: use --format elf`;
      unit.faults.add({ start, end, message });
    }
  }
}
