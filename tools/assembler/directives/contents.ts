// Directives that add strings, repeated bytes and padding.

import { code } from "../../../runtime/text/characters.ts";
import { storeInteger } from "../../elf/integers.ts";
import { SECTION_FLAG } from "../../elf/types.ts";
import { fits } from "../data.ts";
import { LARGEST_SECTION, type TranslationUnit } from "../unit.ts";
import {
  type Directive,
  type Directives,
  readAlignment,
  readNumber,
  readOptional,
  readString,
  startsString,
} from "./arguments.ts";
import { readSettledValue } from "./settled-values.ts";

/** What a directive repeats if it gives no value. */
const NO_PATTERN = Uint8Array.of(0);

export const CONTENT_DIRECTIVES: Directives = {
  ".ascii": strings([]),
  ".asciz": strings([0]),
  ".string": strings([0]),
  ".zero": space,
  ".space": space,
  ".skip": space,
  ".fill": fill,
  ".org": moveTo,
  ".align": (unit, start) => align(1, unit.set.objects.alignIsExponent === true)(unit, start),
  ".balign": align(1, false),
  ".balignw": align(2, false),
  ".balignl": align(4, false),
  ".p2align": align(1, true),
  ".p2alignw": align(2, true),
  ".p2alignl": align(4, true),
};

function strings(ending: readonly number[]): Directive {
  return ({ input, sections }) => {
    if (input.atEnd()) return true;
    do {
      const text = readString(input);
      if (text === undefined) return false;
      const bytes = new Uint8Array(text.length + ending.length);
      bytes.set(text);
      sections.current.buffer.fill(bytes, bytes.length);
    } while (input.accept(",") || (ending.length === 0 && startsString(input)));
    return input.expectEnd();
  };
}

function readSize(unit: TranslationUnit): number | undefined {
  const check = (value: bigint): string | undefined =>
    value < 0n || value > LARGEST_SECTION ? `is out of range: it must be 0 to ${LARGEST_SECTION}` : undefined;
  const settled = readSettledValue(unit, false, check);
  return settled && Number(settled.value);
}

/** `.org offset[, byte]` */
export function moveTo(unit: TranslationUnit, start: number): boolean {
  const { size } = unit.sections.current;
  const check = (value: bigint): string | undefined =>
    value < size ? `is offset ${value}, and the section already has ${size} bytes` : undefined;
  const settled = readSettledValue(unit, true, check);
  const pattern = settled && readPattern(unit, 1);
  if (settled === undefined || pattern === undefined || !unit.input.expectEnd()) return false;
  return unit.fill(start, pattern, Math.max(0, Number(settled.value) - size));
}

function space(unit: TranslationUnit, start: number): boolean {
  const size = readSize(unit);
  if (size === undefined) return false;
  const pattern = readPattern(unit, 1);
  return pattern !== undefined && unit.input.expectEnd() && unit.fill(start, pattern, size);
}

function fill(unit: TranslationUnit, start: number): boolean {
  const count = readSize(unit);
  const size = count === undefined ? undefined : readOptional(unit.input, 0, 8, 1);
  if (count === undefined || size === undefined) return false;
  // The value has at most four bytes, and zeros follow it.
  const value = readPattern(unit, Math.min(size, 4) || 4);
  const pattern = value && Uint8Array.from({ length: size }, (_, index) => value[index] ?? 0);
  return pattern !== undefined && unit.input.expectEnd() && unit.fill(start, pattern, count * size);
}

function align(patternSize: number, isExponent: boolean): Directive {
  return (unit, start) => {
    const { input } = unit;
    const alignment = readAlignment(input, isExponent);
    if (alignment === undefined) return false;
    const pattern = readPattern(unit, patternSize);
    const most = pattern && readOptional(input, 1, LARGEST_SECTION, LARGEST_SECTION);
    return (
      pattern !== undefined && most !== undefined && input.expectEnd() && alignTo(unit, start, alignment, most, pattern)
    );
  };
}

/** Fills up to a multiple of `alignment`, unless that takes more than `most` bytes. */
function alignTo(unit: TranslationUnit, start: number, alignment: number, most: number, pattern: Uint8Array): boolean {
  const section = unit.sections.current;
  const gap = -(section.size + (section.start ?? 0)) & (alignment - 1);
  section.alignment = Math.max(section.alignment, alignment);
  if (gap > most) return true;
  section.mapping.note("padding", section.size, section.size + gap);
  const isCode = (section.kind.flags & SECTION_FLAG.x) !== 0;
  return isCode && pattern === NO_PATTERN ? padCode(unit, start, gap) : unit.fill(start, pattern, gap);
}

/** Zeros up to the next word, and then instructions that do nothing. */
function padCode(unit: TranslationUnit, start: number, gap: number): boolean {
  unit.beforePadding?.(gap);
  if (gap === 0) return true;
  const { wordSize, bigEndian } = unit.set.conventions;
  const { padding, paddingLead = [] } = unit.set.objects;
  const code = unit.set.dialect?.layout?.code;
  const bytesOf = (words: readonly number[]): Uint8Array => {
    const bytes = new Uint8Array(words.length * wordSize);
    for (let index = 0; index < words.length; index++)
      storeInteger(bytes, index * wordSize, wordSize, BigInt(words[index]), bigEndian);
    return bytes;
  };
  const pattern = bytesOf(code?.padding ?? [...paddingLead, padding]);
  const partial = gap % pattern.length;
  if (partial === 0) return unit.fill(start, pattern, gap);
  const tail = code ? bytesOf([code.filler]) : pattern.subarray(pattern.length - partial + (partial % wordSize));
  return unit.fill(start, tail.length > 0 ? tail : NO_PATTERN, partial) && unit.fill(start, pattern, gap - partial);
}

/** Reads `, value` as `size` bytes. */
function readPattern({ input, set }: TranslationUnit, size: number): Uint8Array | undefined {
  if (!input.accept(",") || input.peek() === code(",")) return NO_PATTERN;
  const start = input.at;
  if (readNumber(input, -(2 ** 63), 2 ** 64) === undefined || !fits(input, start, size)) return undefined;
  const pattern = new Uint8Array(size);
  storeInteger(pattern, 0, size, input.bits(), set.conventions.bigEndian);
  return pattern;
}
