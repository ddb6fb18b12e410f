// Plain bytes that are loaded at a known address, so that every label is a number.

import { fail } from "../../runtime/diagnostics/index.ts";
import { roundUp } from "../../runtime/round-up.ts";
import type { Anchor, ExpressionValue } from "../../runtime/text/expression.ts";
import { SECTION_TYPE } from "../elf/types.ts";
import type { OutputSection } from "./sections.ts";
import type { TranslationUnit } from "./unit.ts";

const NOT_PLACED: ExpressionValue = { value: 0n, pending: true, late: true };

/** The first section starts at the base address. The others are placed once all the source has been read. */
export function loadAt(unit: TranslationUnit, given: number | undefined): void {
  const { sections, symbols, set, isLinked } = unit;
  if (given !== undefined && isLinked) fail("an object has no base address: the linker gives it one");
  const base = given ?? set.dialect?.layout?.defaultBase;
  if (base === undefined || isLinked) return;
  if (!Number.isSafeInteger(base) || base < 0)
    fail(`the base address must be an integer from 0 to 2^53 - 1, not ${base}`);
  sections.current.start = base;
  const startOf = (place: Anchor | undefined): number | undefined =>
    place === undefined ? 0 : (place.section as OutputSection | undefined)?.start;
  unit.input.absolute = (term) => {
    const { value, base, minus, suffix } = term;
    if (term.pending) return term;
    const [added, subtracted] = [startOf(base), startOf(minus)];
    if (suffix !== undefined) return undefined;
    if (added !== undefined && subtracted !== undefined)
      return { value: value + BigInt(added - subtracted), pending: false };
    symbols.gavePending ||= symbols.allowsPending;
    return symbols.allowsPending ? NOT_PLACED : undefined;
  };
}

/** Those that are loaded, in order: as the source first names them, but with those that have no bytes last. */
export function loadedSections({ sections }: TranslationUnit): OutputSection[] {
  const isZeros = ({ kind }: OutputSection): number => Number(kind.type === SECTION_TYPE.nobits);
  return sections.all.filter(({ name }) => !name.startsWith(".debug_")).sort((a, b) => isZeros(a) - isZeros(b));
}

export function placeSections(unit: TranslationUnit): void {
  let end = unit.sections.all[0].start;
  if (end === undefined) return;
  for (const section of loadedSections(unit)) {
    section.start ??= roundUp(end, section.alignment);
    end = section.start + section.size;
  }
  for (const section of unit.sections.all) section.start ??= 0;
}
