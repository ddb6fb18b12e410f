import { DATA_DIRECTIVES } from "../data.ts";
import { Formulas } from "../formula.ts";
import type { TranslationUnit } from "../unit.ts";
import type { Directive } from "./arguments.ts";
import { CONDITIONAL_DIRECTIVES } from "./conditionals.ts";
import { CONTENT_DIRECTIVES } from "./contents.ts";
import { CONTROL_DIRECTIVES } from "./control.ts";
import { FRAME_DIRECTIVES } from "./frames.ts";
import { LINE_DIRECTIVES } from "./lines.ts";
import { MACRO_DIRECTIVES } from "./macros.ts";
import { noteDirective } from "./notes.ts";
import { NUMBER_DIRECTIVES } from "./numbers.ts";
import { optionDirectives } from "./options.ts";
import { recordDirective } from "./records.ts";
import { relocation } from "./relocations.ts";
import { SECTION_DIRECTIVES } from "./sections.ts";
import { SYMBOL_DIRECTIVES } from "./symbols.ts";
import { runTargetDirective } from "./target.ts";

const COMMON: ReadonlyMap<string, Directive | number> = new Map<string, Directive | number>([
  ...DATA_DIRECTIVES,
  ...Object.entries({
    ...CONTENT_DIRECTIVES,
    ...SECTION_DIRECTIVES,
    ...SYMBOL_DIRECTIVES,
    ...MACRO_DIRECTIVES,
    ...CONDITIONAL_DIRECTIVES,
    ...CONTROL_DIRECTIVES,
    ...NUMBER_DIRECTIVES,
    ...LINE_DIRECTIVES,
    ...FRAME_DIRECTIVES,
    ".reloc": relocation,
  }),
]);

/** A processor's directives by name. For those that are a list of integers, the size of each. */
export function directivesOf({
  set: { objects, dialect, rewrites },
  input,
}: TranslationUnit): ReadonlyMap<string, Directive | number> {
  const all = new Map(COMMON);
  for (const each of objects.directives) {
    all.set(each.name, each.kind === "data" ? each.size : (unit, start) => runTargetDirective(each, unit, start));
  }
  for (const each of dialect?.records ?? []) all.set(each.name, recordDirective(each, new Formulas(input.functions)));
  for (const each of dialect?.notes ?? []) all.set(each.name, noteDirective(each));
  for (const [name, directive] of optionDirectives(rewrites?.options ?? [])) all.set(name, directive);
  return all;
}
