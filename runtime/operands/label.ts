import { fail } from "../diagnostics/index.ts";
import { type Immediate, truncate } from "./immediate.ts";
import type { Input } from "./input.ts";
import { type BranchTarget, type OperandMeaning, onlyPart } from "./meaning.ts";
import type { Context, Operand } from "./operand.ts";
import type { Output } from "./output.ts";

/** A branch target, held as a signed count of units from `base` bytes past the start of the instruction. */
export class Label implements Operand {
  private readonly offset: Immediate;
  private readonly unit: number;
  private readonly base: number;
  private readonly needsSymbol: boolean;

  constructor(
    offset: Immediate,
    { unit, base, needsSymbol = false }: { unit: number; base: number; needsSymbol?: boolean },
  ) {
    this.offset = offset;
    this.unit = unit;
    this.base = base;
    this.needsSymbol = needsSymbol;
  }

  measure(value: number): number {
    return this.offset.measure(value);
  }

  print(out: Output, value: number): boolean {
    const start = out.length;
    if (!this.offset.print(out, value)) return false;
    out.target = this.targetOf(value, out.address);
    out.targetStart = start;
    out.targetEnd = out.length;
    return true;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    input.usedContext = true;
    if (!input.target()) return input.expected("a label");
    const isNumber = input.labels === 0;
    if (input.labels === 2 && !toOwnSection(input)) return input.reject(start, "is not an address in this section");
    // A label that is not known yet is taken to be near, so that a branch starts in its shortest form.
    if (input.pending || input.zeroesAddresses) {
      values[slot] = 0;
      return true;
    }
    if (isNumber)
      return this.needsSymbol ? input.reject(start, "is not a label") : this.offset.store(input, start, values, slot);
    const distance = input.value - input.address - this.base;
    const fault = this.faultOf(distance);
    // The distance to a local label is final: where it does not fit, a relocation cannot help.
    if (fault !== undefined && !input.symbols?.isPreemptible(input.term)) input.labels = 0;
    if (fault !== undefined) return input.reject(start, fault);
    values[slot] = truncate(distance / this.unit, this.offset.width);
    return true;
  }

  meaning(value: number, context: Context): BranchTarget {
    context.wasUsed = true;
    return { target: this.targetOf(value, context.address) };
  }

  spell(meaning: OperandMeaning, context: Context): string | undefined {
    const target = onlyPart(meaning, "target");
    if (typeof target !== "number") return undefined;
    const distance = target - context.address - this.base;
    const fault = this.faultOf(distance);
    if (fault !== undefined) fail(`the target ${target} ${fault}`);
    return String(this.offset.toNumber(truncate(distance / this.unit, this.offset.width)));
  }

  private targetOf(value: number, address: number): number {
    const unused = 32 - this.offset.width;
    return address + this.base + ((value << unused) >> unused) * this.unit;
  }

  private faultOf(distance: number): string | undefined {
    const reach = 2 ** (this.offset.width - 1) * this.unit;
    if (distance < -reach || distance >= reach)
      return `is ${distance} bytes away, and this branch reaches ${-reach} to ${reach - this.unit}`;
    return distance % this.unit === 0 ? undefined : `is not a multiple of ${this.unit} bytes away`;
  }
}

/** Counts the address just read from the start of the statement's section, if both have their places. */
function toOwnSection(input: Input): boolean {
  const { term, symbols } = input;
  return !term.minus && input.toNumber({ ...term, minus: { name: "", section: symbols?.section, offset: 0n } });
}
