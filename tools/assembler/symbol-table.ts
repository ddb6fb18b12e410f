import { remember } from "../../runtime/memo.ts";
import type { Input, Symbols } from "../../runtime/operands/input.ts";
import { countBefore } from "../../runtime/sorted.ts";
import { DIGIT } from "../../runtime/text/characters.ts";
import type { Anchor, ExpressionValue } from "../../runtime/text/expression.ts";
import { BINDING, type ObjectSymbol } from "../elf/types.ts";
import type { InstructionSet } from "./instruction-set.ts";
import type { OutputSection } from "./sections.ts";
import type { SourceText } from "./source/source-text.ts";

/** An expression's value. One that names a later symbol is pending, and is read again at the end. */
export interface VariableValue {
  /** Where its text starts and ends. */
  readonly start: number;
  readonly end: number;
  /** The source's `shift` there. */
  readonly shift: number;
  /** What `.` was. */
  readonly section: OutputSection;
  readonly address: number;
  /** The moment from which its number is known, which is infinity if that needs the whole source. */
  knownFrom: number;
  /** While it is pending, a name in it that has no value yet. */
  awaited: string;
  /** Undefined while it is read again, and if that fails. */
  term: ExpressionValue | undefined;
}

const NO_VALUES: VariableValue[] = [];

export class SymbolEntry {
  readonly name: string;
  /** In source order. Only a variable has several. */
  values: VariableValue[] = NO_VALUES;
  definedAt = -1;
  isFixed = false;
  /** Whether the caller gave it a value. The object then lists it, as if the source had. */
  isGiven = false;
  /** Whether instructions raise it above the registers that they name. */
  isCounter = false;
  /** Whether its name is also a register's, once that has been asked. */
  isRegisterName: boolean | undefined = undefined;
  binding: number | undefined = undefined;
  visibility = 0;
  type: number | undefined = undefined;
  size: VariableValue | undefined = undefined;
  /** The symbol that it was set to, whose type and size it has unless given its own. */
  aliasOf: string | undefined = undefined;
  /** Set for a symbol that the linker allocates. */
  common: { readonly section: number; readonly alignment: number } | undefined = undefined;
  /** What it has become in the object file. */
  listed: ObjectSymbol | undefined = undefined;

  constructor(name: string) {
    this.name = name;
  }
}

const newEntry = (name: string): SymbolEntry => new SymbolEntry(name);

const PENDING: ExpressionValue = { value: 0n, pending: true, late: true };
const NEVER = Number.POSITIVE_INFINITY;
const LONGEST_CHAIN = 100;

/** Labels and variables. A variable may be set again, so what it means depends on the place in the source. */
export class SymbolTable implements Symbols {
  /** Whether a name that is not defined yet may stand for a value that will be known later. */
  allowsPending = false;
  /** Set when a name stands for such a value. */
  gavePending = false;
  /** Whether all the source has been read. */
  isComplete = false;
  /** Set when an expression names a register counter. */
  usedCounter = false;
  /** The section of the statement being read. */
  section: OutputSection;
  /** The least offset but 0, in any section, that a label or `.` has stood for. */
  firstPlace = Number.POSITIVE_INFINITY;
  readonly entries = new Map<string, SymbolEntry>();
  readonly pending: VariableValue[] = [];
  private readonly input: Input;
  private readonly source: SourceText;
  /** For each numeric label, the moments of its definitions. */
  private readonly numericLabels = new Map<number, number[]>();
  /** The last name that was looked up and had no value yet. */
  private awaited = "";
  private readonly isLinked: boolean;
  private readonly registerNames: ReadonlySet<string>;
  private readonly ignoreCase: boolean;
  private readonly rows: InstructionSet["rows"];
  private lacksMnemonics: boolean | undefined = undefined;
  private depth = 0;
  /** The moment of the name in a statement that is being looked up, however deep in other values that has led. */
  private readingAt = 0;

  /** With `isLinked`, a name that is never defined is another object's. */
  constructor(set: InstructionSet, input: Input, source: SourceText, section: OutputSection, isLinked: boolean) {
    const { ignoreCase } = set.conventions;
    this.registerNames = new Set(set.registerNames.map((name) => (ignoreCase ? name.toLowerCase() : name)));
    this.ignoreCase = ignoreCase;
    this.rows = set.rows;
    this.input = input;
    this.source = source;
    this.section = section;
    this.isLinked = isLinked;
  }

  entry(name: string): SymbolEntry {
    return remember(this.entries, name, newEntry);
  }

  lookUp(written: string, isTarget: boolean): ExpressionValue | undefined {
    if (written === ".") return this.placeAt("", this.section, this.input.address);
    const isNumeric = DIGIT[written.charCodeAt(0)] < 10 && /^\d+[bf]$/.test(written);
    const name = isNumeric ? this.nearestLabel(written) : written;
    const entry = this.entries.get(name);
    if (entry?.isCounter) this.usedCounter = true;
    if (entry && !isTarget) entry.isRegisterName ??= this.isRegisterName(name);
    if (!isTarget && (entry?.isRegisterName ?? this.isRegisterName(name))) return undefined;
    const now = this.input.at + this.source.shift;
    if (this.depth === 0) this.readingAt = now;
    const value = entry && valueAt(entry.values, now);
    if (!this.isComplete) {
      if (value?.knownFrom === NEVER) this.tryAgain(value);
      if (value && value.knownFrom !== NEVER) return value.term;
      if (value === undefined) this.awaited = name;
      // Any other name might be a keyword of a form that has not been tried yet.
      const isPending =
        this.allowsPending || (this.input.links && this.input.startsWith("@")) || (isTarget && isTemporary(name));
      this.gavePending ||= isPending;
      return isPending ? PENDING : undefined;
    }
    if (value === undefined) {
      if (isNumeric) {
        const side = written.endsWith("f") ? "after" : "before";
        this.input.reject(this.input.at - written.length, `has no label ${written.slice(0, -1)}: ${side} it`);
      }
      const isExternal =
        this.isLinked && !isTemporary(name) && (entry?.binding !== undefined || !this.isRegisterName(name));
      return isExternal
        ? { value: 0n, pending: false, base: { name, section: undefined, offset: 0n }, late: true }
        : undefined;
    }
    const term = this.evaluate(value);
    if (term === undefined || value.knownFrom <= now) return term;
    const { base, minus, suffix, pending } = aliased(name, term);
    return { value: term.value, pending, base, minus, suffix, late: true };
  }

  placeAt(name: string, section: OutputSection, offset: number): ExpressionValue {
    if (offset > 0 && offset < this.firstPlace) this.firstPlace = offset;
    return addressOf(name, section, offset);
  }

  isDeclared(name: string): boolean {
    return this.entries.has(name);
  }

  /** Whether the text so far has given the name a value. */
  isDefined(name: string): boolean {
    return (this.entries.get(name)?.values.length ?? 0) > 0;
  }

  /** A name of its own for the label `number:` that was just read. */
  nextNumericLabel(number: number): string {
    const moments = remember(this.numericLabels, number, () => []);
    return numericLabelName(number, moments.push(this.input.at + this.source.shift));
  }

  /** Where instructions are written `r0 = r1` or `v0.b = …`, such a line sets no variable. */
  mayBeVariable(name: string): boolean {
    const [stem] = name.split(".");
    // One that is numbered past the last register is a mistake in an instruction.
    if (!this.isRegisterName(stem) && !this.isRegisterName(stem.replace(/(?<=^\D+)\d\d?$/, "0"))) return true;
    return !this.hasAssignments;
  }

  /** Whether some instructions have no mnemonic, and so may look like assignments. */
  get hasAssignments(): boolean {
    this.lacksMnemonics ??= this.rows.some(([mnemonic]) => mnemonic === "");
    return this.lacksMnemonics;
  }

  isPreemptible({ base }: ExpressionValue): boolean {
    return this.isLinked && (this.entries.get(base?.name ?? "")?.binding ?? BINDING.local) !== BINDING.local;
  }

  /** The value of the expression that was just read from `start`, or of a label. */
  valueOf(start: number, term: ExpressionValue): VariableValue {
    const { at: end, address } = this.input;
    const {
      section,
      awaited,
      source: { shift },
    } = this;
    const value = { start, end, shift, section, address, knownFrom: term.pending ? NEVER : end + shift, awaited, term };
    if (term.pending) this.pending.push(value);
    return value;
  }

  /** Gives a name a value before the source starts. */
  predefine(name: string, value: bigint): SymbolEntry {
    const entry = this.entry(name);
    const term = { value, pending: false };
    entry.values = [
      { start: -1, end: -1, shift: 0, section: this.section, address: 0, knownFrom: -1, awaited: "", term },
    ];
    return entry;
  }

  /** Returns where the name was defined before, or -1 if it is predefined, where that rules this definition out. */
  define(name: string, at: number, value: VariableValue | undefined, isFixed: boolean): number | undefined {
    const entry = this.entry(name);
    if ((entry.definedAt >= 0 || entry.values.length > 0) && (entry.isFixed || isFixed)) return entry.definedAt;
    entry.definedAt = at;
    entry.isFixed = isFixed;
    entry.aliasOf = value?.term?.base?.name;
    if (value?.term) value.term = aliased(name, value.term);
    if (value && entry.values === NO_VALUES) entry.values = [value];
    else if (value) entry.values.push(value);
    return undefined;
  }

  /** Reads a pending value again, now that every symbol is known. */
  evaluate(value: VariableValue): ExpressionValue | undefined {
    if (!value.term?.pending) return value.term;
    const { input, section } = this;
    const { at, address, needsLiteral } = input;
    const { shift } = this.source;
    if (this.depth === LONGEST_CHAIN) {
      input.at = value.end;
      input.reject(value.start, `depends on a chain of over ${LONGEST_CHAIN} later symbols`);
      return undefined;
    }
    value.term = undefined;
    this.depth++;
    this.section = value.section;
    this.source.shift = value.shift;
    Object.assign(input, { at: value.start, address: value.address });
    value.term = input.anyTerm() && input.at === value.end ? input.term : undefined;
    Object.assign(input, { at, address, needsLiteral });
    this.section = section;
    this.source.shift = shift;
    this.depth--;
    return value.term;
  }

  /** A value that named a later variable is a number like any other, once that variable is set. */
  private tryAgain(value: VariableValue): void {
    const { input, allowsPending, gavePending } = this;
    if (this.depth === LONGEST_CHAIN || !value.term?.pending) return;
    if (!this.isDefined(value.awaited)) {
      this.awaited = value.awaited;
      return;
    }
    const { term } = value;
    const { addressEnd, complaints } = input;
    this.awaited = "";
    this.allowsPending = true;
    input.complaints = undefined;
    const result = this.evaluate(value);
    if (result !== undefined && !result.pending && input.addressEnd === addressEnd) value.knownFrom = this.readingAt;
    else Object.assign(value, { term, awaited: this.awaited });
    Object.assign(input, { addressEnd, complaints });
    Object.assign(this, { allowsPending, gavePending });
  }

  /** The symbol that `1b` or `1f` means here. */
  private nearestLabel(reference: string): string {
    const number = Number.parseInt(reference, 10);
    const now = this.input.at + this.source.shift;
    const count = countBefore(this.numericLabels.get(number) ?? [], (moment) => moment < now);
    return numericLabelName(number, reference.endsWith("f") ? count + 1 : count);
  }

  private isRegisterName(name: string): boolean {
    const spelling = this.ignoreCase ? name.toLowerCase() : name;
    return this.registerNames.has(spelling) || this.registerNames.has(spelling.replace(/\d{1,9}$/, "#"));
  }
}

export function addressOf(name: string, section: Anchor["section"], offset: number): ExpressionValue {
  const value = BigInt(offset);
  return { value, pending: false, base: { name, section, offset: value } };
}

/** Such a name is the source's own, and stays out of the object. */
export function isTemporary(name: string): boolean {
  return name.startsWith(".L");
}

/** A name for a place is a symbol in its own right, which may have another binding. */
function aliased(name: string, term: ExpressionValue): ExpressionValue {
  const { base, value } = term;
  if (base?.section === undefined || base.name === name || term.minus || term.suffix || isTemporary(name)) return term;
  return { ...term, base: { name, section: base.section, offset: value } };
}

/** No source can write this name without quotes. */
function numericLabelName(number: number, count: number): string {
  return `.L${number}^${count}`;
}

/** The last value set before a moment, or else the first. */
function valueAt(values: readonly VariableValue[], moment: number): VariableValue | undefined {
  const last = values[values.length - 1];
  if (last === undefined || last.end + last.shift < moment) return last;
  return values[Math.max(0, countBefore(values, ({ end, shift }) => end + shift < moment) - 1)];
}
