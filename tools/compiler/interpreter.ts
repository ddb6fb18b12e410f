// Runs assembly text by the meanings that the description gives its instructions, for a few threads at once.

import type { InstructionSpec, OperandSpec } from "../../runtime/match/types.ts";
import { typeNamed, type ValueType } from "../../runtime/match/value-type.ts";
import { remember } from "../../runtime/memo.ts";
import { floatBits } from "./graph/floats.ts";
import { evaluateTerm, type Value, type World } from "./patterns/meaning.ts";
import type { Patterns } from "./patterns/patterns.ts";

/** Thrown for a line that is no instruction with a meaning. */
export class UnknownMeaning extends Error {}

/** Registers, by the names of their parts from the lowest up, or a number. */
type Place = { readonly names: readonly string[]; readonly bank: number } | bigint;

interface Step {
  readonly instruction: InstructionSpec;
  /** The outputs, then the inputs. */
  readonly places: readonly Place[];
  readonly isPerThread: boolean;
}

export interface InterpreterOptions extends World {
  readonly threads: number;
  /** Names for runs of registers of the first bank, such as a special pair and its halves. */
  readonly named?: Readonly<Record<string, readonly string[]>>;
}

const quoted = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");

export class Interpreter {
  /** By register: a value for each thread, or one for all. One that has not been written holds garbage. */
  readonly registers = new Map<string, bigint[]>();
  private readonly patterns: Patterns;
  private readonly options: InterpreterOptions;
  private readonly steps = new Map<string, Step>();

  constructor(patterns: Patterns, options: InterpreterOptions) {
    this.patterns = patterns;
    this.options = options;
  }

  execute(line: string): void {
    const { instruction, places, isPerThread } = remember(this.steps, line, () => this.parse(line));
    const { outputs, meaning } = instruction;
    const results = Array.from({ length: isPerThread ? this.options.threads : 1 }, (_, thread) => {
      const slots = (meaning?.inputs ?? []).map((name, index): Value => {
        const type = typeNamed(name);
        const bits = this.read(places[outputs.length + index], thread);
        // To an instruction that each thread runs, a condition is a mask.
        return { type, bits: (isPerThread && type.bits === 1 ? bits >> BigInt(thread) : bits) & type.mask };
      });
      return outputs.map(
        (_, index) => meaning?.outputs[index] && evaluateTerm(meaning.outputs[index], slots, this.options),
      );
    });
    for (const index of outputs.keys()) {
      this.write(
        places[index],
        results.map((each) => each[index]),
      );
    }
  }

  private cells(name: string, bank: number): bigint[] {
    const { perThread } = this.patterns.table.banks[bank];
    const garbage = (): bigint => this.options.garbage(this.typeOf(bank));
    return remember(this.registers, name, () => Array.from({ length: perThread ? this.options.threads : 1 }, garbage));
  }

  private typeOf(bank: number): ValueType {
    return typeNamed(`i${this.patterns.table.banks[bank].bits}`);
  }

  private read(place: Place, thread: number): bigint {
    if (typeof place === "bigint") return place;
    const size = BigInt(this.typeOf(place.bank).bits);
    return place.names.reduceRight((high, name) => {
      const cells = this.cells(name, place.bank);
      return (high << size) | (cells[thread] ?? cells[0]);
    }, 0n);
  }

  /** A value that is narrower than its register leaves the rest of it. */
  private write(place: Place, values: readonly (Value | undefined)[]): void {
    if (typeof place === "bigint") return;
    const register = this.typeOf(place.bank);
    const bitsOf = (value: Value | undefined): bigint => value?.bits ?? this.options.garbage(value?.type ?? register);
    const isMask = values[0]?.type.bits === 1;
    const mask = isMask ? values.reduceRight((high, value) => (high << 1n) | bitsOf(value), 0n) : 0n;
    place.names.forEach((name, part) => {
      const cells = this.cells(name, place.bank);
      const shift = BigInt(part * register.bits);
      for (const thread of cells.keys()) {
        const value = values[thread];
        const kept = isMask || value === undefined ? 0n : cells[thread] & ~(value.type.mask >> shift);
        cells[thread] = (kept | ((isMask ? mask : bitsOf(value)) >> shift)) & register.mask;
      }
    });
  }

  private parse(line: string): Step {
    const [mnemonic] = line.split(/\s/);
    for (const instruction of this.patterns.instructions) {
      if (instruction.mnemonic !== mnemonic || instruction.meaning === undefined) continue;
      const { syntax, outputs, inputs, ties } = instruction;
      const shape = syntax.map((piece) => (typeof piece === "string" ? quoted(piece) : "([^\\s,]+)")).join("");
      const texts = new RegExp(`^${shape}$`).exec(line.slice(mnemonic.length))?.slice(1);
      if (texts === undefined) continue;
      const order = syntax.filter((piece) => typeof piece === "number");
      const specs = [...outputs, ...inputs];
      const places = specs.map((spec, index) => {
        const tied = ties?.find(([, input]) => input + outputs.length === index)?.[0];
        return this.placeOf(texts[order.indexOf(tied ?? index)], spec);
      });
      if (places.includes(undefined)) continue;
      const isPerThread = specs.some(({ registers }) =>
        registers.some(({ bank }) => this.patterns.table.banks[bank].perThread),
      );
      return { instruction, places: places as Place[], isPerThread };
    }
    throw new UnknownMeaning(line);
  }

  private placeOf(text: string | undefined, { registers, numbers, inline }: OperandSpec): Place | undefined {
    const { banks } = this.patterns.table;
    if (text === undefined) return { names: [banks[registers[0].bank].prefix], bank: registers[0].bank };
    const named = this.options.named?.[text];
    if (named) return registers.length === 0 ? undefined : named.length === 0 ? 0n : { names: named, bank: 0 };
    if (/^-?(\d+|0x[\da-f]+)$/.test(text)) {
      return numbers.length === 0 && !inline ? undefined : text[0] === "-" ? -BigInt(text.slice(1)) : BigInt(text);
    }
    if (/^-?\d+\.\d+$/.test(text)) return inline?.bits === 32 ? floatBits(Number(text)) : undefined;
    for (const { bank, length, suffix = "" } of registers) {
      const { prefix, runSyntax } = banks[bank];
      const run = quoted(runSyntax).replace("\\$first", "(\\d+)").replace("\\$last", "\\d+");
      const first = new RegExp(`^${quoted(prefix)}${length === 1 ? "(\\d+)" : run}${quoted(suffix)}$`).exec(text)?.[1];
      if (first) return { names: Array.from({ length }, (_, part) => prefix + (Number(first) + part)), bank };
    }
    return undefined;
  }
}
