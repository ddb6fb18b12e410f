import type { Input } from "./input.ts";
import type { Operand, RelocationRule } from "./operand.ts";
import { ReadOtherwise } from "./read-otherwise.ts";

/** An operand that also takes an address which only the linker knows. It then holds zero, and asks for relocations. */
export class Relocatable extends ReadOtherwise {
  private readonly rules: readonly RelocationRule[];
  private readonly isLiteral: boolean;

  constructor(operand: Operand, rules: readonly RelocationRule[], isLiteral: boolean) {
    super(operand);
    this.rules = rules;
    this.isLiteral = isLiteral;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    input.labels = 0;
    const isRead = this.operand.parse(input, values, slot);
    if (input.labels === 0) return isRead;
    const mayMove = input.symbols?.isPreemptible(input.term) && this.rules.some(({ suffix }) => suffix === "");
    if (isRead && !mayMove) return true;
    input.at = start;
    return input.links !== undefined && this.link(input, values, slot);
  }

  private link(input: Input, values: Int32Array, slot: number): boolean {
    const start = input.at;
    if (!input.target()) return false;
    const { term } = input;
    // Where a number may stand, a bare name that the source never declares is more likely a misspelt register.
    const isStray = this.isLiteral && !term.base?.section && !input.symbols?.isDeclared?.(term.base?.name ?? "");
    const usable = isStray ? this.rules.filter((rule) => !rule.distanceSize && !rule.isAfterMinus) : this.rules;
    const suited = usable.filter(({ suffix }) => isSuffixOf(term.suffix, suffix));
    const isAfterMinus = term.hasMinus === true && suited.some((rule) => rule.isAfterMinus);
    const rules = suited.filter((rule) => (rule.isAfterMinus ?? false) === isAfterMinus);
    if (term.minus !== undefined)
      return input.reject(start, "is a distance between sections, which only data can hold");
    if (rules.length === 0) return rejectSuffix(input, start, usable);
    input.at = start;
    input.zeroesAddresses = true;
    const isRead = this.operand.parse(input, values, slot);
    input.zeroesAddresses = false;
    if (isRead) input.links?.set(start, { term, end: input.at, rules, inLiteral: this.isLiteral });
    return isRead;
  }
}

export function isSuffixOf(written: string | undefined, suffix: string): boolean {
  return (written ?? "").toLowerCase() === suffix.toLowerCase();
}

/** Refuses the address just read, for which none of the rules has a suffix. */
export function rejectSuffix(input: Input, start: number, rules: readonly { readonly suffix: string }[]): false {
  const suffixes = [...new Set(rules.map(({ suffix }) => suffix || "no suffix"))].join(", ");
  const { base, suffix } = input.term;
  const problem = suffix === undefined && base?.section === undefined ? "is not defined" : "has no relocation here";
  return input.reject(start, rules.length === 0 ? problem : `${problem}, and a symbol takes one of: ${suffixes}`);
}
