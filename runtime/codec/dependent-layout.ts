// Ties each choice of a form to the fields that pick its alternative.
import { CHOICE_BITS, type Choice } from "../operands/choice.ts";
import type { Input } from "../operands/input.ts";
import { INVALID } from "../operands/operand.ts";
import { IS_BLANK } from "../text/characters.ts";
import type { FormatLayout } from "./types.ts";

/** In a dependency's `picks`, this and the characters after it are the alternatives in order. The one before is none. */
export const FIRST_PICK = 48;

/** A field's slot and width. */
type KeySlot = readonly [slot: number, width: number];
type Dependency = readonly [slot: number, keys: readonly KeySlot[], picks: string, choice: Choice];

/** The layout of a form that has choices. */
export class DependentLayout implements FormatLayout {
  readonly format: string;
  readonly size: number;
  readonly fields: readonly string[];
  readonly plain: FormatLayout;
  readonly nameFields: FormatLayout["nameFields"];
  private readonly dependencies: readonly Dependency[];
  private readonly inferred: readonly KeySlot[];
  private readonly guesses: number;

  constructor(plain: FormatLayout, dependencies: readonly Dependency[], inferred: readonly KeySlot[] = []) {
    this.format = plain.format;
    this.size = plain.size;
    this.fields = plain.fields;
    this.plain = plain;
    this.nameFields = plain.nameFields;
    this.dependencies = dependencies;
    this.inferred = inferred;
    this.guesses = 2 ** inferred.reduce((bits, [, width]) => bits + width, 0);
  }

  encode(words: Int32Array, opcode: number, values: Int32Array): void {
    this.plain.encode(words, opcode, values);
  }

  decode(words: Int32Array, values: Int32Array): void {
    const { dependencies } = this;
    this.plain.decode(words, values);
    for (let index = 0; index < dependencies.length; index++) {
      values[dependencies[index][0]] |= pick(dependencies[index], values) << CHOICE_BITS;
    }
    if (this.guesses > 1 && !this.isLowest(values)) values[dependencies[0][0]] = INVALID;
  }

  settle(input: Input, start: number, values: Int32Array): boolean {
    for (let guess = 0; guess < this.guesses; guess++) if (this.misfit(values, guess) === undefined) return true;
    const misfit = input.complaints && this.misfit(values, 0);
    if (misfit === undefined) return false;
    while (IS_BLANK[input.bytes[start]] === 1) start++;
    const [slot, keys, , { descriptions }] = misfit;
    const given = keys.filter(([key]) => !this.inferred.some(([each]) => each === key));
    const names = new Intl.ListFormat("en-GB").format(given.map(([key]) => this.fields[key]));
    const wanted = descriptions[pick(misfit, values)];
    if (wanted === undefined) return input.reject(start, `has no ${this.fields[slot]} that suits its ${names}`);
    return input.reject(start, `needs ${wanted} as ${this.fields[slot]}, to suit its ${names || "other operands"}`);
  }

  /** Whether the inferred fields have the values that the assembler would give them. */
  private isLowest(values: Int32Array): boolean {
    const actual = indexOf(this.inferred, values);
    let guess = 0;
    while (guess < actual && this.misfit(values, guess) !== undefined) guess++;
    return actual === 0 || (this.misfit(values, actual) === undefined && guess === actual);
  }

  /** Sets the inferred fields from `guess`, and finds an operand that was not read as the lookup has it. */
  private misfit(values: Int32Array, guess: number): Dependency | undefined {
    const { dependencies, inferred } = this;
    for (let index = 0, rest = guess; index < inferred.length; rest >>= inferred[index++][1]) {
      values[inferred[index][0]] = rest & ((1 << inferred[index][1]) - 1);
    }
    for (let index = 0; index < dependencies.length; index++) {
      const dependency = dependencies[index];
      if (values[dependency[0]] >> CHOICE_BITS !== pick(dependency, values)) return dependency;
    }
    return undefined;
  }
}

function pick(dependency: Dependency, values: Int32Array): number {
  return dependency[2].charCodeAt(indexOf(dependency[1], values)) - FIRST_PICK;
}

function indexOf(keys: readonly KeySlot[], values: Int32Array): number {
  let index = 0;
  for (let key = keys.length - 1; key >= 0; key--) {
    index = (index << keys[key][1]) | (values[keys[key][0]] & ((1 << keys[key][1]) - 1));
  }
  return index;
}
