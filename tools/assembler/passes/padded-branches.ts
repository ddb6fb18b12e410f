import { LOWER_CASE } from "../../../runtime/text/characters.ts";
import { storeInteger } from "../../elf/integers.ts";
import type { OutputSection } from "../sections.ts";
import type { TranslationUnit } from "../unit.ts";

/** Asks for padding after the statement just read, if it is a branch that the description says needs some. */
export function checkPadding({ input, set }: TranslationUnit, start: number, isLinked: boolean): void {
  if (!isLinked && input.labels !== 1) return;
  const { at } = input;
  input.at = start;
  for (const { prefixes, distance } of set.dialect?.paddedBranches ?? []) {
    const mayBeThere = isLinked || input.value - input.address === distance;
    if (mayBeThere && prefixes.some((prefix) => input.startsWith(prefix, LOWER_CASE))) input.relaxation?.relax(start);
  }
  input.at = at;
}

export function pad({ set }: TranslationUnit, section: OutputSection): void {
  const { wordSize, bigEndian } = set.conventions;
  const word = new Uint8Array(wordSize);
  storeInteger(word, 0, wordSize, BigInt(set.objects.padding), bigEndian);
  section.buffer.append(word, wordSize);
}
