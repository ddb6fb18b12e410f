// One pass assembles every statement. Those that name a later symbol keep their size, and are read again at the end.
import type { Encoder } from "../codec/encoder.ts";
import { Input } from "../codec/input.ts";
import type { InstructionSet } from "../codec/types.ts";
import { didYouMean } from "../diagnostics/index.ts";
import { code, terminated } from "../text/characters.ts";
import { Complaints } from "../text/complaints.ts";
import { FaultLog } from "../text/fault-log.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { DATA_DIRECTIVES, readData } from "./data.ts";
import { SymbolTable } from "./symbol-table.ts";

export interface Assembly {
  readonly bytes: Uint8Array;
  /** Where each instruction or data directive ends in `bytes`. */
  readonly ends: Uint32Array;
}

const DOT = code(".");
const HASH = code("#");
/** Directives about symbols and sections, which change nothing in plain bytes. */
const IGNORED = new Set([".text", ".globl", ".global", ".type", ".size"]);

export class Assembler {
  private readonly instructionSet: InstructionSet;
  private readonly encoder: Encoder;
  private readonly input: Input;
  private readonly faults: FaultLog;
  private readonly symbols: SymbolTable;
  private readonly output = new ByteBuffer();
  private readonly deferred: { at: number; address: number; size: number }[] = [];
  // What `readBytes` last read.
  private bytes: Uint8Array;
  private size = 0;

  constructor(instructionSet: InstructionSet, encoder: Encoder, source: Uint8Array, path: string) {
    const text = terminated(source);
    const { conventions, registerNames } = instructionSet;
    this.instructionSet = instructionSet;
    this.encoder = encoder;
    this.bytes = encoder.bytes;
    this.input = new Input(text, conventions);
    this.faults = new FaultLog(text, path);
    this.symbols = new SymbolTable(registerNames, conventions.ignoreCase, () => this.input.address);
  }

  run(): Assembly {
    const { input } = this;
    while (input.at < input.bytes.length) {
      while (!input.atEnd() && input.peek() !== HASH && this.statement());
      input.nextLine();
    }
    this.resolveDeferred();
    this.faults.throwIfAny();
    return this.output.finish();
  }

  /** Returns whether another statement may follow on the line. */
  private statement(): boolean {
    const { input, output, symbols } = this;
    const start = input.at;
    input.address = output.length;
    if (this.readBytes(start)) {
      output.append(this.bytes, this.size);
      return false;
    }
    input.symbols = symbols;
    input.at = start;
    const name = input.symbol();
    if (name !== undefined && input.accept(":")) {
      const label = { value: BigInt(output.length), labels: 1, pending: false };
      this.define(name, start, label, true);
      return true;
    }
    if (name !== undefined && IGNORED.has(name.toLowerCase())) return false;
    if (this.assignment(start)) return false;
    symbols.allowsPending = true;
    const isDeferred = this.readBytes(start);
    symbols.allowsPending = false;
    if (isDeferred) {
      this.deferred.push({ at: start, address: output.length, size: this.size });
      output.append(this.bytes, this.size);
    } else {
      this.explain(start);
    }
    return false;
  }

  /** Reads an instruction or a data directive. */
  private readBytes(start: number): boolean {
    const { input, encoder } = this;
    input.at = start;
    const itemSize = input.peek() === DOT ? DATA_DIRECTIVES.get(input.symbol()?.toLowerCase() ?? "") : undefined;
    if (itemSize !== undefined) {
      const data = readData(input, itemSize, this.instructionSet.conventions.bigEndian);
      if (data === undefined) return false;
      this.bytes = data;
      this.size = data.length;
      return true;
    }
    input.at = start;
    if (encoder.read(input) === undefined) return false;
    this.bytes = encoder.bytes;
    this.size = encoder.size;
    return true;
  }

  /** Reads `name = value`, `.set name, value` or `.equ name, value`. */
  private assignment(start: number): boolean {
    const { input } = this;
    input.at = start;
    const isDirective = input.accept(".set") || input.accept(".equ");
    const name = input.symbol();
    if (name === undefined) return isDirective && input.expected("a name");
    if (!(isDirective ? input.expect(",") : input.accept("="))) return false;
    if (!input.target()) return input.expected("a number, or a symbol that is already defined");
    if (!input.expectEnd()) return false;
    const value = (BigInt(input.high) << 32n) | BigInt(input.low >>> 0);
    this.define(name, start, { value, labels: input.labels, pending: false }, false);
    return true;
  }

  private define(...definition: Parameters<SymbolTable["define"]>): void {
    const [name, start] = definition;
    const earlier = this.symbols.define(...definition);
    if (earlier === undefined) return;
    this.faults.add({ start, end: this.input.at, message: `'${name}' is already defined` }, earlier);
  }

  private resolveDeferred(): void {
    if (this.deferred.length > 0) this.symbols.rewind();
    for (const { at, address, size } of this.deferred) {
      this.symbols.replayTo(at);
      this.input.address = address;
      if (!this.readBytes(at)) this.explain(at);
      else if (this.size === size) this.output.overwrite(address, this.bytes, size);
      else
        this.faults.add({ start: at, end: at, message: "its size depends on a symbol: define the symbol before it" });
    }
  }

  /** Reads a statement that failed once more, this time listening to why. */
  private explain(start: number): void {
    const { input } = this;
    const complaints = new Complaints();
    input.complaints = complaints;
    this.readBytes(start);
    this.assignment(start);
    input.complaints = undefined;
    input.at = start;
    const name = input.symbol();
    if (complaints.gotPast(start)) {
      this.faults.add(complaints.verdict(input));
    } else if (name === undefined) {
      complaints.expected(start, "an instruction, a label or a directive");
      this.faults.add(complaints.verdict(input));
    } else {
      const message = name.startsWith(".")
        ? `the directive '${name}' is not supported${didYouMean(name, DATA_DIRECTIVES.keys())}`
        : `${this.instructionSet.name} has no instruction '${name}'${didYouMean(name, this.encoder.mnemonics)}`;
      this.faults.add({ start, end: input.at, message });
    }
  }
}
