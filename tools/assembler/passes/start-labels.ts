import type { ExpressionValue } from "../../../runtime/text/expression.ts";
import type { OutputSection } from "../sections.ts";
import { addressOf } from "../symbol-table.ts";
import type { TranslationUnit } from "../unit.ts";

/** Makes a label for a relocation that names its own statement. The suffix keeps its name in the object. */
export function startLabel({ symbols }: TranslationUnit, section: OutputSection, address: number): ExpressionValue {
  let number = symbols.entries.size;
  while (symbols.isDeclared(`.Lpair${number}`)) number++;
  const term = addressOf(`.Lpair${number}`, section, address);
  symbols.define(`.Lpair${number}`, 0, symbols.valueOf(0, term), true);
  return { ...term, suffix: "@pair" };
}
