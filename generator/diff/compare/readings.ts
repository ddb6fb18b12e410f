// What a field's value means, from a table alone: a saved table has no description to generate a decoder from.

import { hex } from "../../../runtime/diagnostics/wording.ts";
import { memoizePair, memoizeWeakly } from "../../../runtime/memo.ts";
import { extract, maskOf, ones, place } from "../table/bits.ts";
import { unique } from "../table/collections.ts";
import {
  fillSyntax,
  type LinkedChoice,
  type LinkedCompound,
  type LinkedForm,
  type LinkedOperand,
  type LinkedSyntax,
  type OperandType,
  valueIn,
} from "../table/linked.ts";
import { type NumberChoice, OMITTED_PICK } from "../table/types.ts";

export interface DecodedOperand {
  readonly choice: LinkedChoice;
  readonly value: number;
  readonly text: string;
  /** For a compound, a reading of each of its operands. */
  readonly parts?: readonly DecodedOperand[];
}

/** What examples put in a literal. No inline constant is likely to stand for it. */
export const SAMPLE_LITERAL = 0x7b;
const MOST_RUNS = 1024;

export const read = memoizePair((type: OperandType, value: number): DecodedOperand | undefined => {
  for (const choice of type) {
    const parts = choice.kind === "compound" ? readParts(choice, value) : undefined;
    const text = choice.kind === "compound" ? parts && print(choice, parts) : spell(choice, value);
    if (text) return { choice, value, text, parts };
  }
  return undefined;
});

const operandBits = memoizeWeakly(({ operands }: LinkedCompound) =>
  Number(maskOf(operands.flatMap(({ slices }) => slices))),
);

function readParts(compound: LinkedCompound, value: number): DecodedOperand[] | undefined {
  const rest = value - ((value & operandBits(compound)) >>> 0);
  return compound.printed && rest === compound.match >>> 0 ? readOperands(compound, BigInt(value)) : undefined;
}

/** A reading of each operand, unless one of them holds a value that it cannot take. */
export function readOperands({ operands }: LinkedSyntax, word: bigint): DecodedOperand[] | undefined {
  const readings: DecodedOperand[] = [];
  for (const operand of operands) {
    const reading = readOperand(operand, word);
    if (!reading) return undefined;
    readings.push(reading);
  }
  return readings;
}

const LEFT_OUT: LinkedChoice = { kind: "names", names: [] };

const NO_VALUES: OperandType = [];

/** What the word's other fields leave of the operand's type. */
export function typeIn({ type, lookup }: LinkedOperand, word: bigint): OperandType | "omitted" {
  if (!lookup?.picks.length) return type;
  const index = lookup.keys.reduceRight((high, { slices, width }) => high * 2 ** width + extract(slices, word), 0);
  const pick = lookup.picks[index];
  return pick === OMITTED_PICK ? "omitted" : (lookup.alternatives[pick] ?? NO_VALUES);
}

export function readOperand(operand: LinkedOperand, word: bigint): DecodedOperand | undefined {
  const value = valueIn(operand, word);
  const type = typeIn(operand, word);
  if (type === "omitted") return value === 0 ? { choice: LEFT_OUT, value, text: "" } : undefined;
  const reading = read(type, value);
  if (value === operand.default) return reading ?? { choice: LEFT_OUT, value, text: "" };
  return reading ?? (operand.slices.length === 0 ? { choice: LEFT_OUT, value, text: `<${operand.name}>` } : undefined);
}

export function print(subject: LinkedForm | LinkedCompound, readings: readonly DecodedOperand[]): string {
  const { operands } = subject;
  const compound = "kind" in subject ? subject : undefined;
  const syntax = ("ownSyntax" in subject && subject.ownSyntax) || subject.syntax;
  const printsAll =
    compound?.allIfNone && operands.every((operand, index) => readings[index].value === operand.default);
  // In a compound, nothing stands before the first option.
  let isFirst = compound !== undefined && syntax.startsWith("$");
  return fillSyntax(syntax, (name) => {
    const index = operands.findIndex((operand) => operand.name === name);
    if (index < 0) return "";
    const [operand, { value, text, choice }] = [operands[index], readings[index]];
    if (value === operand.default && !operand.alwaysPrinted && !printsAll) return "";
    const lead = operand.default === undefined || isFirst ? "" : (compound?.separator ?? " ");
    isFirst = false;
    if (text.startsWith("raw(")) return `${lead}<${name}=${text.slice(4, -1)}>`;
    return lead + (choice.kind === "opaque" ? `<${name}${operand.slices.length > 0 ? `=${text}` : ""}>` : text);
  });
}

function spell(choice: Exclude<LinkedChoice, LinkedCompound>, value: number): string | undefined {
  switch (choice.kind) {
    case "names":
    case "registers":
      return choice.names.find(([, named]) => named === value)?.[0];
    case "run": {
      const { prefix, count, encoding, length, alignment } = choice;
      const first = value - encoding;
      if (first < 0 || first + length > count || first % alignment !== 0) return undefined;
      return length === 1 ? `${prefix}${first}` : `${prefix}[${first}:${first + length - 1}]`;
    }
    case "number": {
      const number = numberIn(choice, value);
      if (value >= 2 ** choice.width || number < choice.min || number > choice.max) return undefined;
      return choice.hexAbove === undefined || (number >= 0 && number <= choice.hexAbove) ? `${number}` : hex(number);
    }
    case "literal":
      return value === choice.marker ? hex(SAMPLE_LITERAL) : undefined;
    case "opaque":
    case "record":
      return `${value}`;
  }
}

export function numberIn({ width, signed, scale, bias }: NumberChoice, value: number): number {
  return (signed && value >= 2 ** (width - 1) ? value - 2 ** width : value) * scale + bias;
}

/** Every name and register of a type, and the numbers that show a range's edges and each of its bits. */
export const samples = memoizeWeakly((type: OperandType): readonly number[] =>
  unique(type.flatMap(samplesOf)).filter((value) => read(type, value)),
);

const firstValues = memoizeWeakly(
  (type: OperandType) =>
    new Map(
      samples(type)
        .map((value) => [read(type, value)?.text, value] as const)
        .reverse(),
    ),
);

/** Of the values that are printed alike, the assembler gives the first. */
export function isAssembled(type: OperandType, value: number): boolean {
  return (firstValues(type).get(read(type, value)?.text) ?? value) === value;
}

function samplesOf(choice: LinkedChoice): number[] {
  switch (choice.kind) {
    case "names":
    case "registers":
      return choice.names.map(([, value]) => value);
    case "run":
      return Array.from({ length: Math.min(choice.count, MOST_RUNS) }, (_, index) => choice.encoding + index);
    case "number": {
      const { width, scale, bias, min, max } = choice;
      const edges = [min, max].map((end) => Number(BigInt(Math.trunc((end - bias) / scale)) & ones(width)));
      return [0, ...Array.from({ length: width }, (_, bit) => 2 ** bit), ...edges];
    }
    case "literal":
      return [choice.marker];
    case "opaque":
    case "record":
      return [0, 1];
    case "compound": {
      const { operands } = choice;
      const placed = operands.map(({ slices, type, default: usual }) =>
        [...(usual === undefined ? [] : [usual]), ...samples(type)].map((value) => place(slices, value)),
      );
      const base = placed.reduce((word, [first = 0n]) => word | first, BigInt(choice.match >>> 0));
      const varied = placed.flatMap((all, index) => all.map((bits) => (base & ~maskOf(operands[index].slices)) | bits));
      return [base, ...varied].map(Number);
    }
  }
}
