// A number that may outgrow its field, name a label, or be left to the linker. An instruction has at most one.
import {
  type ExpressionValue,
  type Immediate,
  type Input,
  isSuffixOf,
  type Operand,
  type Output,
  rejectSuffix,
} from "tdgen/runtime";
import { WORD } from "./bits.js";
import type { Fixup, HexagonOperandTraits } from "./traits.js";

const HASH = "#".charCodeAt(0);

/** An address for the linker, and where its text is. */
export interface LinkedAddress {
  readonly term: ExpressionValue;
  readonly fixup: Fixup;
  readonly start: number;
  readonly end: number;
}

/** What does not fit in the field is left in its own fields, until it is next asked to parse. */
export class ExtendableNumber implements Operand {
  isExtended = false;
  /** All 32 bits, if it is extended. */
  value = 0;
  reference: LinkedAddress | undefined = undefined;
  readonly isRelative: boolean;
  /** Whether it may not reach a symbol of another object without an extender. */
  readonly isNear: boolean;
  readonly isExtendable: boolean;
  readonly isAlwaysExtended: boolean;
  private readonly immediate: Immediate;
  private readonly fixups: readonly Fixup[];
  private readonly halfAt: number | undefined;
  private readonly upperWordBits: number | undefined;
  /** The bits of an extended value that stay in the instruction. */
  private readonly lowMask: number;

  constructor(immediate: Immediate, traits: HexagonOperandTraits, lowMask: number) {
    this.immediate = immediate;
    this.isRelative = traits.relative ?? false;
    this.isNear = traits.near ?? false;
    this.isExtendable = traits.extendable ?? false;
    this.isAlwaysExtended = traits.alwaysExtended ?? false;
    this.fixups = traits.fixups ?? [];
    this.halfAt = traits.halfAt;
    this.upperWordBits = traits.upperWordBits;
    this.lowMask = lowMask;
  }

  measure(value: number): number {
    return this.immediate.measure(value);
  }

  print(out: Output, value: number): boolean {
    return this.immediate.print(out, value);
  }

  /** The number that 32 bits stand for here. */
  numberOf(bits: number): number {
    return this.immediate.min < 0 ? bits | 0 : bits >>> 0;
  }

  /** Whether this number is extended even if its text does not ask for that. */
  needsExtender(number: number): boolean {
    const { min, max, scale } = this.immediate;
    return (number < min || number > max) && (!this.isRelative || number % scale === 0);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    // Elsewhere the first # is part of the instruction's syntax.
    if (input.peek() === HASH && this.isRelative) input.at++;
    const isForced = this.isExtendable && input.bytes[input.at] === HASH;
    if (isForced) input.at++;
    input.peek();
    const start = input.at;
    if (!input.target()) return input.expected(this.isRelative ? "a label" : "a number");
    this.reference = undefined;
    this.isExtended = isForced || this.isAlwaysExtended;
    if (input.labels === 0 && !input.needsLiteral && !input.pending) return this.store(input, start, values, slot);
    // What a later symbol will be is not known when the packet's size is settled. A branch is relaxed in a later round.
    const staysShort = this.fixupFor(input.term)?.staysShort === true;
    this.isExtended ||= this.isRelative
      ? input.relaxation?.isRelaxed(start) === true
      : this.isExtendable && !staysShort;
    if (input.pending) return this.leaveZero(values, slot);
    return input.labels === 0 ? this.store(input, start, values, slot) : this.address(input, start, values, slot);
  }

  private fixupFor(term: ExpressionValue): Fixup | undefined {
    return this.fixups.find(({ suffix }) => isSuffixOf(term.suffix, suffix));
  }

  private address(input: Input, start: number, values: Int32Array, slot: number): boolean {
    const { term, symbols } = input;
    if (term.minus !== undefined)
      return input.reject(start, "is a distance between sections, which only data can hold");
    const fixup = this.fixupFor(term);
    if (fixup?.relative && term.base?.section === symbols?.section && !symbols?.isPreemptible(term)) {
      input.value -= input.address;
      if (this.isExtendable && !this.isExtended) this.noteBranch(input, start);
      return this.store(input, start, values, slot);
    }
    if (fixup === undefined || (this.isExtended ? fixup.extended : fixup.alone) === 0) {
      if (fixup?.staysShort && !this.isExtended && fixup.extended !== 0)
        return input.reject(start, "needs an extender here: write ##");
      const usable = this.fixups.filter((each) => (this.isExtended ? each.extended : each.alone) !== 0);
      return rejectSuffix(input, start, usable);
    }
    this.reference = { term, fixup, start, end: input.at };
    return input.links !== undefined && this.leaveZero(values, slot);
  }

  private noteBranch({ relaxation, term, value, address, needsLiteral }: Input, start: number): void {
    // One that goes too far back is extended at once, and the addresses after it allow for that.
    if (term.base === undefined || (!needsLiteral && this.needsExtender(value))) return;
    const { section, offset } = term.base;
    const reach = this.immediate;
    relaxation?.noteBranch({
      start,
      section,
      from: address,
      label: Number(offset),
      distance: value,
      reach,
      growth: WORD,
    });
  }

  private leaveZero(values: Int32Array, slot: number): true {
    this.value = 0;
    values[slot] = 0;
    return true;
  }

  private storeWide(input: Input, start: number, upperBits: number, values: Int32Array, slot: number): boolean {
    const bits = input.bits();
    const upper = BigInt.asIntN(32, bits >> 32n);
    if (BigInt.asIntN(upperBits, upper) !== upper)
      return input.reject(start, `does not fit in ${32 + upperBits} bits with a sign`);
    // A shorter text holds a small number with no extender.
    if (!this.isExtended && BigInt.asIntN(upperBits, bits) === BigInt.asIntN(64, bits)) return false;
    this.value = Number(BigInt.asIntN(32, bits));
    this.isExtended ||= this.value >>> 0 > this.lowMask;
    values[slot] = ((this.value & this.lowMask) << upperBits) | Number(BigInt.asUintN(upperBits, upper));
    return true;
  }

  private store(input: Input, start: number, values: Int32Array, slot: number): boolean {
    if (this.upperWordBits !== undefined) return this.storeWide(input, start, this.upperWordBits, values, slot);
    if (input.value < -(2 ** 31) || input.value >= 2 ** 32) return input.reject(start, "does not fit in 32 bits");
    if (this.halfAt !== undefined) input.value = (input.value >>> this.halfAt) & this.immediate.max;
    else if (this.isExtendable || this.isRelative) input.value = this.numberOf(input.value);
    if (!this.isExtended && this.isExtendable && this.needsExtender(input.value)) {
      this.isExtended = true;
      if (input.needsLiteral) input.relaxation?.relax(start);
    }
    if (!this.isExtended) return this.immediate.store(input, start, values, slot);
    this.value = input.value | 0;
    values[slot] = this.value & this.lowMask;
    return true;
  }
}
