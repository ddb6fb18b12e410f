import { count } from "../diagnostics/wording.ts";
import type { Input } from "./input.ts";
import { isRegister, type OperandMeaning, type Register, registerName } from "./meaning.ts";
import { INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

export interface RegisterRunOptions {
  readonly prefix: string;
  readonly count: number;
  /** The encoding of register 0. */
  readonly encoding: number;
  readonly length: number;
  readonly alignment: number;
}

/** Consecutive registers of one file, encoded as the first: `r4`, `r[4:7]` or `[r4, r5, r6, r7]`. */
export class RegisterRun implements Operand {
  private readonly description: string;
  private readonly prefix: string;
  private readonly count: number;
  private readonly encoding: number;
  private readonly length: number;
  private readonly alignment: number;
  // The run last read.
  private first = 0;
  private last = 0;

  constructor(description: string, options: RegisterRunOptions) {
    this.description = description;
    this.prefix = options.prefix;
    this.count = options.count;
    this.encoding = options.encoding;
    this.length = options.length;
    this.alignment = options.alignment;
  }

  measure(value: number): number {
    const first = value - this.encoding;
    return first >= 0 && first + this.length <= this.count && first % this.alignment === 0 ? 0 : INVALID;
  }

  print(out: Output, value: number): boolean {
    if (this.measure(value) === INVALID) return false;
    const first = value - this.encoding;
    out.text(this.prefix);
    if (this.length === 1) return out.decimal(first);
    return (
      out.text("[") && out.decimal(first) && out.text(":") && out.decimal(first + this.length - 1) && out.text("]")
    );
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    if (!(input.startsWith(this.prefix) ? this.readRange(input) : this.readList(input))) {
      input.at = start;
      return input.expected(this.description);
    }
    const value = this.first + this.encoding;
    if (this.last - this.first + 1 !== this.length || this.measure(value) === INVALID) {
      return input.reject(start, ...this.whyNot());
    }
    values[slot] = value;
    return true;
  }

  meaning(value: number): Register | undefined {
    if (this.measure(value) === INVALID) return undefined;
    return { file: this.prefix, index: value - this.encoding, count: this.length };
  }

  spell(meaning: OperandMeaning): string | undefined {
    if (!isRegister(meaning) || meaning.file !== this.prefix || Object.keys(meaning).length > 3) return undefined;
    return registerName(meaning);
  }

  private readRange(input: Input): boolean {
    input.at += this.prefix.length;
    if (input.smallNumber()) {
      this.first = this.last = input.small;
      return true;
    }
    if (!input.accept("[") || !this.readIndex(input)) return false;
    this.first = this.last;
    return (!input.accept(":") || this.readIndex(input)) && input.expect("]");
  }

  private readIndex(input: Input): boolean {
    if (!input.integer() || input.pending) return input.expected("a register number");
    this.last = input.high === 0 && input.low >= 0 ? input.low : this.count;
    return true;
  }

  private readList(input: Input): boolean {
    if (!input.accept("[")) return false;
    let first = -1;
    let next = -1;
    do {
      input.peek();
      if (!input.startsWith(this.prefix) || !this.readRange(input) || this.last !== this.first) return false;
      if (first < 0) first = this.first;
      else if (this.first !== next) return input.reject(input.at - 1, "does not follow the register before it");
      next = this.first + 1;
    } while (input.accept(","));
    this.first = first;
    return input.expect("]");
  }

  private whyNot(): [reason: string, choice?: string] {
    const { prefix, first, last, length } = this;
    if (Math.max(first, last) >= this.count)
      return [`goes past ${prefix}${this.count - 1}, the last on this processor`];
    if (last < first) return ["ends before it starts"];
    if (last - first + 1 !== length)
      return [`is ${count(last - first + 1, "register")}, and this operand takes`, `${length}`];
    return [`is misaligned: ${count(length, "register")} must start at a multiple of ${this.alignment}`];
  }
}
