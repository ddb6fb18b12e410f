// Reads the records of prelude/layout.td.
import type { Def } from "../../../dsl/index.ts";
import type { CodeAlignment, SectionLayout } from "../../../tools/assembler/dialect.ts";
import type { MappingNames } from "../../../tools/elf/mapping-symbols.ts";
import { failAt, intIn } from "../records/record-fields.ts";

/** `present` gives the records of a class that the processor has. */
export function readLayout(present: (className: string) => Def[]): SectionLayout | undefined {
  // A description that does not include the file may have classes of these names.
  const only = (className: string, field: string): Def | undefined => {
    const [first, second] = present(className).filter((def) => def.has(field));
    return second ? failAt(second, undefined, `a processor has one ${className}`) : first;
  };
  const [load, code] = [only("LoadAddress", "DefaultBase"), only("CodeAlignment", "SectionAlignment")];
  const mapping = only("MappingSymbols", "CodeSymbol");
  if (!load && !code && !mapping) return undefined;
  return {
    defaultBase: load && intIn(load, "DefaultBase", 0, 2 ** 53 - 1),
    code: code && readCodeAlignment(code),
    mapping: mapping && readMappingNames(mapping),
  };
}

function readMappingNames(def: Def): MappingNames {
  const [code, data] = [def.string("CodeSymbol"), def.string("DataSymbol")];
  if (data.startsWith(code) || code.startsWith(data)) failAt(def, undefined, "neither name may start with the other");
  return { code, data };
}

function readCodeAlignment(def: Def): CodeAlignment {
  const alignment = intIn(def, "SectionAlignment", 1, 2 ** 30);
  if (alignment & (alignment - 1)) failAt(def, "SectionAlignment", "an alignment is a power of two");
  if (def.ints("Padding").length === 0) failAt(def, "Padding", "padding needs at least one word");
  return { alignment, padding: def.ints("Padding"), filler: def.int("Filler") };
}
