// `.reloc place, kind[, address]` asks for a relocation that no operand or data would.
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { DIGIT } from "../../../runtime/text/characters.ts";
import type { ExpressionValue } from "../../../runtime/text/expression.ts";
import type { TranslationUnit } from "../unit.ts";
import { readName, readNumber } from "./arguments.ts";
import { readExpressionValue, readValue } from "./symbols.ts";

const NOTHING: ExpressionValue = { value: 0n, pending: false };

export function relocation(unit: TranslationUnit, start: number): boolean {
  const { input, faults, sections } = unit;
  if (!unit.isLinked) return input.reject(start, "needs a linker: use --format elf");
  const place = readExpressionValue(unit);
  const type = place !== undefined && input.expect(",") ? readKind(unit) : undefined;
  if (place === undefined || type === undefined) return false;
  const address = input.accept(",") ? readValue(unit) : { ...place, term: NOTHING };
  if (address === undefined) return false;
  unit.endings.push(() => {
    const { term } = address;
    if (place.term === undefined || term === undefined) return;
    const { base, minus, value } = place.term;
    const section = base === undefined ? place.section : sections.all.find((each) => each === base.section);
    if (section === undefined || minus || value < 0n || value > section.size)
      faults.add({
        start: place.start,
        end: place.end,
        message: "a relocation's place must be in a section of this file",
      });
    else if (term.minus || term.suffix)
      faults.add({ start: address.start, end: address.end, message: "a relocation takes a symbol plus a number" });
    else section.relocations.push({ offset: Number(value), type, term, keepsSymbol: true });
  });
  return input.expectEnd();
}

/** A name of the description's, one of GNU as's names for plain data, or a number. */
function readKind({ input, set }: TranslationUnit): number | undefined {
  const { relocationNames, dataRelocations, addressSize } = set.objects;
  if (DIGIT[input.peek()] < 10) return readNumber(input, 0, addressSize === 8 ? 2 ** 32 - 1 : 0xff);
  const start = input.at;
  const name = readName(input);
  if (name === undefined) return undefined;
  const names = relocationNames?.names.map((each) => each && relocationNames.prefix + each) ?? [];
  if (names.includes(name)) return names.indexOf(name);
  if (name === "BFD_RELOC_NONE") return 0;
  const plain = dataRelocations.find(
    ({ size, relative, suffix }) => name === `BFD_RELOC_${8 * size}` && !relative && !suffix,
  );
  return plain?.type ?? void input.reject(start, `is not a relocation of ${set.name}${didYouMean(name, names)}`);
}
