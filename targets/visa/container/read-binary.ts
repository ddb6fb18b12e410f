// Reads an .isa file's tables, and passes its instructions on. Every count and offset is checked against the file.
import { bytecode, type Diagnostic, DiagnosticError, MOST_FAULTS } from "tdgen/runtime";
import { type ContainerFormat, CURRENT, type Version, type Visitor } from "./format.js";
import { PLATFORM_MARK, readNotes } from "./notes.js";
import {
  type DeclaredNames,
  faultInName,
  LABEL_KINDS,
  type MachineCode,
  Routine,
  TABLES,
  TABLES_BEFORE_LABELS,
} from "./routine.js";

interface DirectoryEntry {
  readonly name: string;
  readonly isKernel: boolean;
  readonly offset: number;
  readonly size: number;
  readonly machineCodes: MachineCode[];
}

export class BinaryReader {
  private readonly format: ContainerFormat;
  private readonly input: bytecode.BitReader;
  private readonly version: Version;
  private readonly entries: DirectoryEntry[] = [];

  constructor(format: ContainerFormat, bytes: Uint8Array, path: string) {
    this.format = format;
    this.input = format.code.bitReader(bytes, path, bytecode.NO_NAMES);
    if (!hasMagic(format, bytes)) this.input.fail(`a vISA file starts with '${format.magic}'`);
    this.input.bit = 8 * format.magic.length;
    this.version = [this.number(8, "the version"), this.number(8, "the version")];
    if (this.version[0] !== CURRENT[0])
      this.input.fail(`the version is ${this.version.join(".")}, and only ${CURRENT[0]} is read`, 4);
    this.repeat(16, "the count of kernels", () => this.entry(true));
    this.zero(16, "the count of file-scope variables");
    this.repeat(16, "the count of functions", () => this.entry(false));
    if (this.entries.length === 0) this.input.fail("the file has no kernel or function");
    const sizes = this.entries.flatMap(({ size, machineCodes }) => [
      size,
      ...machineCodes.map(({ parts }) => parts[0].length),
    ]);
    if (sizes.reduce((total, size) => total + size, 0) > bytes.length) this.input.fail("the routines overlap");
  }

  get processor(): string | undefined {
    const marked = this.strings(this.entries[0]).findLast((text) => text.startsWith(PLATFORM_MARK));
    const { platforms } = this.format.facts;
    const compiledFor = this.entries.flatMap(({ machineCodes }) => machineCodes.map(({ platform }) => platform));
    return platforms.find(({ name, code }) => (marked ? marked === PLATFORM_MARK + name : compiledFor.includes(code)))
      ?.name;
  }

  *routines(): Generator<bytecode.RoutineCode> {
    for (const entry of this.entries) {
      const names = this.routine(entry);
      yield { name: entry.name, start: this.input.offset, end: this.input.end, names };
    }
  }

  read(visitor: Visitor): void {
    const { input } = this;
    const { code } = this.format;
    const faults: Diagnostic[] = [];
    for (const entry of this.entries) {
      const routine = this.routine(entry);
      visitor.begin?.(routine, this.version);
      for (let at = input.offset; at < input.end; at = input.offset) {
        const node = code.decode(input) ?? code.refuse(input, at);
        const repeated = routine.track(node);
        const fault = repeated ? `'${repeated.name}' is already defined` : visitor.instruction(node, routine);
        if (fault !== undefined && faults.length < MOST_FAULTS) faults.push(input.error(fault, node.start));
      }
      for (const { kind, name, usedBy } of routine.undefinedLabels)
        input.fail(`the ${kind} '${name}' is not defined`, usedBy?.start);
    }
    if (faults.length > 0) throw new DiagnosticError(faults);
  }

  private entry(isKernel: boolean): void {
    const { input } = this;
    if (!isKernel) this.number(8, "a function's linkage");
    const name = this.text(this.number(16, "a name's length"));
    const at = input.offset;
    const [offset, size] = [this.number(32, "a routine's offset"), this.number(32, "a routine's size")];
    if (offset + size > input.end) {
      input.fail(
        `the file ends too soon: it has ${input.end} bytes, and ${bytecode.quote(name)} ends at byte ${offset + size}`,
        at,
      );
    }
    if (isKernel) this.number(32, "the inputs' offset");
    this.zero(32, "the counts of relocations");
    const machineCodes: MachineCode[] = [];
    this.entries.push({ name, isKernel, offset, size, machineCodes });
    if (!isKernel) return;
    this.repeat(8, "the count of machine codes", () => {
      const platform = this.number(8, "a platform");
      const [start, length] = ["offset", "size"].map((what) => this.number(32, `a machine code's ${what}`));
      if (start + length > input.end)
        input.fail("the file ends too soon, in a kernel's machine code", input.offset - 8);
      machineCodes.push({ platform, parts: [input.bytes.subarray(start, start + length)] });
    });
  }

  private strings({ offset, size }: DirectoryEntry): string[] {
    const { input } = this;
    const strings: string[] = [];
    input.bit = 8 * offset;
    input.end = offset + size;
    this.repeat(32, "the count of strings", () => {
      const end = input.bytes.indexOf(0, input.offset);
      strings.push(this.text(end < 0 ? input.end : end - input.offset));
      this.zero(8, "a string's end");
    });
    return strings;
  }

  /** Leaves the input at the routine's code. */
  private routine(entry: DirectoryEntry): Routine {
    const { input } = this;
    const { parts, facts } = this.format;
    const routine = new Routine(entry.name, entry.isKernel, facts);
    const record = (kind: bytecode.ByteOperand, what: string): bytecode.RecordValue =>
      input.require(kind.decode(input), what) as bytecode.RecordValue;
    const name = (what: string): string => (input.require(parts.text.decode(input), what) as bytecode.Named).name;
    const table = (each: DeclaredNames): void =>
      this.repeat(each.width, `the count of each ${each.kind}`, () => {
        const node = record(parts[each.part], `the declaration of a ${each.part} variable`);
        const fault = routine.declare(each, node, true);
        if (fault !== undefined) input.fail(fault, node.start);
      });
    routine.complete(this.strings(entry));
    routine.machineCodes.push(...entry.machineCodes);
    input.scope = routine;
    name("the routine's name");
    TABLES.slice(0, TABLES_BEFORE_LABELS).forEach(table);
    this.repeat(16, "the count of labels", () => {
      const wanted = name("a label");
      const kind =
        LABEL_KINDS[this.number(8, "a label")] ?? input.fail("a label has an unknown kind", input.offset - 1);
      const { attributes } = routine.addLabel(kind, wanted);
      this.repeat(8, "a label's count of attributes", () => attributes.push(record(parts.attribute, "an attribute")));
    });
    TABLES.slice(TABLES_BEFORE_LABELS).forEach(table);
    readNotes(routine);
    this.zero(8, "the count of VME variables");
    if (entry.isKernel)
      this.repeat(32, "the count of inputs", () => routine.inputs.push(record(parts.input, "an input")));
    const at = input.offset;
    const [size, start] = [this.number(32, "the code's size"), this.number(32, "the code's offset")];
    if (!entry.isKernel) this.number(16, "the sizes of the arguments and the result");
    this.repeat(16, "the count of attributes", () => routine.attributes.push(record(parts.attribute, "an attribute")));
    if (entry.offset + start < input.offset || start + size > entry.size)
      input.fail("the code is outside its routine", at);
    input.bit = 8 * (entry.offset + start);
    input.end = input.offset + size;
    return routine;
  }

  private text(length: number): string {
    const { input } = this;
    const { offset } = input;
    if (offset + length > input.end) input.fail("the file ends too soon, in a string", input.end);
    const bytes = input.bytes.subarray(offset, offset + length);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    if (text.includes("\ufffd") && `${new TextEncoder().encode(text)}` !== `${bytes}`)
      input.fail("a string is not UTF-8");
    const fault = faultInName(text);
    if (fault !== undefined) input.fail(`a string ${fault}`);
    input.bit += 8 * length;
    return text;
  }

  private number(width: number, what: string): number {
    return this.input.require(this.input.read(width), what);
  }

  private zero(width: number, what: string): void {
    if (this.number(width, what) !== 0) this.input.fail(`${what} must be zero`, this.input.offset - width / 8);
  }

  private repeat(width: number, what: string, each: () => unknown): void {
    for (let count = this.number(width, what); count > 0; count--) each();
  }
}

export function hasMagic({ magic }: ContainerFormat, bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, magic.length)) === magic;
}
