// Reads the statements that make bytes, and says why one cannot be read.

import type { Bundler } from "../../../runtime/codec/bundles.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import type { Input, Link } from "../../../runtime/operands/input.ts";
import { code, NEWLINE } from "../../../runtime/text/characters.ts";
import { Complaints } from "../../../runtime/text/complaints.ts";
import type { Encoder } from "../../encoder/encoder.ts";
import { readData } from "../data.ts";
import { closerOf } from "../dialect.ts";
import type { Directive } from "../directives/arguments.ts";
import { directivesOf } from "../directives/index.ts";
import { missingInstruction } from "../missing-instruction.ts";
import type { TranslationUnit } from "../unit.ts";

const DOT = code(".");
const EQUALS = code("=");

export class StatementReader {
  // What was last read.
  bytes: Uint8Array;
  size = 0;
  readonly links = new Map<number, Link>();
  private readonly unit: TranslationUnit;
  private readonly input: Input;
  private readonly encoder: Encoder | Bundler;
  private builtDirectives: ReadonlyMap<string, Directive | number> | undefined = undefined;

  constructor(unit: TranslationUnit, encoder: Encoder | Bundler) {
    this.unit = unit;
    this.input = unit.input;
    this.encoder = encoder;
    this.bytes = encoder.bytes;
  }

  /** Making these takes longer than reading a line, and a program often assembles only one. */
  get directives(): ReadonlyMap<string, Directive | number> {
    this.builtDirectives ??= directivesOf(this.unit);
    return this.builtDirectives;
  }

  /** Reads an instruction or a data directive. */
  readBytes(start: number): boolean {
    const { input, encoder } = this;
    input.at = start;
    const itemSize = input.peek() === DOT ? this.directives.get(input.symbol()?.toLowerCase() ?? "") : undefined;
    if (typeof itemSize === "number") {
      const data = readData(input, itemSize, this.unit.set);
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
  readLinked(start: number): boolean {
    if (this.links.size > 0) this.links.clear();
    this.input.links = this.links;
    const isRead = this.readBytes(start);
    this.input.links = undefined;
    return isRead;
  }

  /** Lets the bundle just read take some of the padding after it. */
  grow(room: number): void {
    const { input, encoder } = this;
    if ("grow" in encoder) encoder.grow?.(input, room);
    this.size = encoder.size;
  }

  /** Whether the `name =` or `name:` just read starts an instruction, right or wrong, as `acc = 256` may. */
  startsInstruction(start: number): boolean {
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

  /** A later symbol in one of its instructions must not hide the fault in another. */
  explainBundle(start: number, bundler: Bundler): void {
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
  explain(start: number): void {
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
      const message = missingInstruction(this.unit.set, name, mnemonics);
      faults.add({ start, end: input.at, message });
    }
  }

  /** What stands between an unknown `.name` and its `.end_name` is no further fault. */
  private skipBlock(name: string): void {
    const { input } = this;
    const { at } = input;
    const end = closerOf(name);
    for (input.nextLine(); input.at < input.end; input.nextLine()) if (input.accept(end)) return;
    input.at = at;
  }
}
