// The contract of an operand: it maps between the value of a bit field, text, and what that text means.
import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import { Output } from "./output.ts";

/** What `Operand.measure` returns for a value that has no spelling. */
export const INVALID = -1;
/** The most operands that an instruction or a compound operand can have. */
export const MOST_SLOTS = 64;

/** What an operand's meaning may depend on besides its field. */
export class Context {
  /** The instruction's address. */
  address = 0;
  // The literal that follows the instruction's format.
  literalLow = 0;
  literalHigh = 0;
  /** Set by an operand that may read the address, so that its meaning is not remembered. */
  wasUsed = false;
}

export interface Operand {
  /** All that it reads, if it reads only names. Of two with one text, the first counts. */
  readonly allNames?: readonly (readonly [text: string, value: number, ...unknown[]])[];
  /** The size in bytes of the literal that this value calls for, which is usually 0, or `INVALID`. */
  measure(value: number): number;
  /** Returns false, perhaps having written part of a text, for a value that it cannot spell. */
  print(out: Output, value: number): boolean;
  /** Reads the operand into `values[slot]`. */
  parse(input: Input, values: Int32Array, slot: number): boolean;
  /** What its text means, or undefined where `print` would fail. Without this method, it means its text. */
  meaning?(value: number, context: Context): OperandMeaning | undefined;
  /** The reverse: text for `parse` to check and read. Undefined if the meaning is of another kind. */
  spell?(meaning: OperandMeaning, context: Context): string | undefined;
}

/** By slot. A field with no operand has none. */
export type Operands = readonly (Operand | undefined)[];

/** Builds an object with a property for each operand, in the order of the text. */
export type OperandNamer = <T>(each: (operand: Operand) => T) => Record<string, T>;

/** Field values as generated code sees them: each slot that it names is there. */
export type Slots<Values = Int32Array> = Values & Record<SlotNumber, number>;
type SlotNumber<Known extends number[] = []> = Known["length"] extends typeof MOST_SLOTS
  ? Known[number]
  : SlotNumber<[...Known, Known["length"]]>;

/** How a linker fills in an address that an operand holds. */
export type RelocationRule = {
  readonly type: number;
  readonly suffix: string;
  readonly offset: number;
  /** Added to the addend. */
  readonly bias?: number;
  /** Set if it is a distance from its own place, which the assembler can fill in for a label nearby: its size. */
  readonly distanceSize?: number;
  /** Whether `symbol - number` gets it, in place of the others. */
  readonly isAfterMinus?: boolean;
  /** Whether it names a label on its statement, and not the operand's symbol. */
  readonly namesStart?: boolean;
  /** Set if `suffix` is the name of a function. `formula` then gives the operand, where its `x` is known. */
  readonly countsFrom?: "zero" | "instruction" | "pair";
  readonly formula?: string;
};

/** The size of the literal that these values call for, or `INVALID` if one of them has no spelling. */
export function measureAll(operands: Operands, values: Int32Array): number {
  let size = 0;
  for (let slot = 0; slot < operands.length; slot++) {
    const needed = operands[slot]?.measure(values[slot]) ?? 0;
    if (needed === INVALID) return INVALID;
    if (needed > size) size = needed;
  }
  return size;
}

let scratch: Output | undefined;

/** The text that `print` writes, unless it fails. */
export function printed(context: Context, print: (out: Output) => boolean): string | undefined {
  scratch ??= new Output(() => {});
  scratch.length = 0;
  scratch.address = context.address;
  scratch.literalLow = context.literalLow;
  scratch.literalHigh = context.literalHigh;
  context.wasUsed = true;
  return print(scratch) ? scratch.takeBack(0) : undefined;
}

export function meaningOf(operand: Operand, value: number, context: Context): OperandMeaning | undefined {
  return operand.meaning ? operand.meaning(value, context) : printed(context, (out) => operand.print(out, value));
}

export function spellingOf(operand: Operand, meaning: OperandMeaning, context: Context): string | undefined {
  if (operand.spell) return operand.spell(meaning, context);
  return typeof meaning === "string" ? meaning : undefined;
}
