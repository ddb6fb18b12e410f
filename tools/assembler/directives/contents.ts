// Directives that add strings, repeated bytes and padding.

import { code } from "../../../runtime/text/characters.ts";
import { SECTION_FLAG } from "../../elf/types.ts";
import { storeInteger } from "../../elf/writer.ts";
import { fits } from "../data.ts";
import { LARGEST_SECTION, type Unit } from "../unit.ts";
import { type Directive, type Directives, readAlignment, readNumber, readOptional, readString } from "./arguments.ts";

export const CONTENT_DIRECTIVES: Directives = {
  ".ascii": strings([]),
  ".asciz": strings([0]),
  ".string": strings([0]),
  ".zero": space,
  ".space": space,
  ".skip": space,
  ".fill": fill,
  ".align": align(1, false),
  ".balign": align(1, false),
  ".balignw": align(2, false),
  ".balignl": align(4, false),
  ".p2align": align(1, true),
  ".p2alignw": align(2, true),
  ".p2alignl": align(4, true),
};

function strings(ending: readonly number[]): Directive {
  return ({ input, sections }) => {
    do {
      const text = readString(input);
      if (text === undefined) return false;
      const bytes = new Uint8Array(text.length + ending.length);
      bytes.set(text);
      sections.current.buffer.fill(bytes, bytes.length);
    } while (input.accept(","));
    return input.expectEnd();
  };
}

function space(unit: Unit, start: number): boolean {
  const size = readNumber(unit.input, 0, LARGEST_SECTION);
  if (size === undefined) return false;
  const pattern = readPattern(unit, 1, 0);
  return pattern !== undefined && unit.input.expectEnd() && unit.fill(start, pattern, size);
}

function fill(unit: Unit, start: number): boolean {
  const count = readNumber(unit.input, 0, LARGEST_SECTION);
  const size = count === undefined ? undefined : readOptional(unit.input, 1, 8, 1);
  if (count === undefined || size === undefined) return false;
  const pattern = readPattern(unit, size, 0);
  return pattern !== undefined && unit.input.expectEnd() && unit.fill(start, pattern, count * size);
}

function align(patternSize: number, isExponent: boolean): Directive {
  return (unit, start) => {
    const { input, set } = unit;
    const section = unit.sections.current;
    const alignment = readAlignment(input, isExponent);
    if (alignment === undefined) return false;
    const isCode = (section.kind.flags & SECTION_FLAG.x) !== 0;
    const pattern = readPattern(unit, patternSize, isCode ? set.objects.padding : 0, set.conventions.wordSize);
    const most = pattern && readOptional(input, 0, LARGEST_SECTION, LARGEST_SECTION);
    if (pattern === undefined || most === undefined || !input.expectEnd()) return false;
    const gap = -section.size & (alignment - 1);
    section.alignment = Math.max(section.alignment, alignment);
    return gap > most || unit.fill(start, pattern, gap);
  };
}

/** Reads `, value` as `size` bytes. */
function readPattern({ input, set }: Unit, size: number, otherwise: number, otherSize = size): Uint8Array | undefined {
  const isGiven = input.accept(",") && input.peek() !== code(",");
  const start = input.at;
  if (isGiven && (readNumber(input, -(2 ** 63), 2 ** 64) === undefined || !fits(input, start, size))) return undefined;
  const pattern = new Uint8Array(isGiven ? size : otherSize);
  storeInteger(pattern, 0, pattern.length, isGiven ? input.bits() : BigInt(otherwise), set.conventions.bigEndian);
  return pattern;
}
