// Reads the functions and block directives that a processor adds to the assembly language.
import type { Def, Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type {
  AsmConstant,
  Dialect,
  DocumentKey,
  DocumentShape,
  NoteDirective,
} from "../../../tools/assembler/dialect.ts";
import { type FormulaFunction, Formulas, functionsOf } from "../../../tools/assembler/formula.ts";
import type { FeatureSet } from "../records/features.ts";
import { assemblyName, failAt, intIn } from "../records/record-fields.ts";
import { formulaIn } from "./formulas.ts";
import { readLayout } from "./layout.ts";
import { directiveName } from "./objects.ts";
import { formulaName, readRecordDirective } from "./record-directives.ts";

/** Undefined if the processor adds nothing. */
export function readDialect(all: Records, features: FeatureSet): Dialect | undefined {
  const present = (className: string): Def[] => all.derivedFrom(className).filter((def) => features.has(def));
  const functions: FormulaFunction[] = [];
  for (const def of present("AsmFunction")) {
    const name = formulaName(def);
    if (functions.some((other) => other.name === name))
      failAt(def, "Name", `${features.processor} already has a function '${name}'`);
    const parameters = def.strings("Parameters");
    const formula = formulaIn(def, "Formula", new Formulas(functionsOf(functions)), parameters);
    if (formula === undefined || parameters.length === 0)
      failAt(def, undefined, "a function needs a parameter and a formula");
    functions.push({ name, parameters, formula });
  }
  const formulas = new Formulas(functionsOf(functions));
  const records = present("RecordDirective").map((def) => readRecordDirective(def, all, features, formulas));
  const notes = present("NoteDirective").map(readNote);
  const constants = readConstants(present("AsmConstant"), all);
  const counters = present("RegisterCounter").map((def) => ({
    name: assemblyName(def, "Name"),
    prefix: assemblyName(def, "Prefix"),
  }));
  const paddedBranches = present("PaddedBranch").map((def) => ({
    prefixes: def.strings("Prefixes"),
    distance: intIn(def, "Distance", 1, 2 ** 31),
  }));
  const dialect = { functions, records, notes, constants, counters, paddedBranches };
  const layout = readLayout(present);
  return Object.values(dialect).some((list) => list.length > 0) || layout ? { ...dialect, layout } : undefined;
}

/** Processors that give a name the same value share an entry. */
function readConstants(defs: readonly Def[], all: Records): AsmConstant[] {
  const known = new Set(all.derivedFrom("Processor").map((def) => def.string("Name")));
  const constants = new Map<string, AsmConstant & { readonly processors?: string[] }>();
  const owners = new Map<string, string[]>();
  for (const def of defs) {
    const [name, value, processor] = [assemblyName(def, "Name"), def.int("Value"), def.string("OnlyOn")];
    if (processor !== "" && !known.has(processor)) failAt(def, "OnlyOn", `there is no processor '${processor}'`);
    const earlier = remember(owners, name, () => []);
    if (earlier.some((other) => other === processor || other === "" || processor === ""))
      failAt(def, "Name", `there is already a constant '${name}'`);
    earlier.push(processor);
    const entry = remember(constants, `${name} ${value}`, () => ({
      name,
      value,
      processors: processor ? [] : undefined,
    }));
    entry.processors?.push(processor);
  }
  return [...constants.values()];
}

function readNote(def: Def): NoteDirective {
  const [name, owner] = [directiveName(def), assemblyName(def, "Owner")];
  return { name, owner, type: intIn(def, "Type", 0, 2 ** 32 - 1), shape: readShape(def.def("Shape"), []) };
}

function readShape(def: Def, outer: readonly Def[]): DocumentShape {
  if (outer.includes(def)) failAt(def, undefined, "a shape cannot hold itself");
  const inner = (shape: Def): DocumentShape => readShape(shape, [...outer, def]);
  const keys = (field: string): DocumentKey[] =>
    def.defs(field).flatMap((group) => {
      const shape = inner(group.def("Shape"));
      return group.strings("Names").map((name): DocumentKey => [name, shape, field === "Required"]);
    });
  if (def.isA("AMap")) return { kind: "map", keys: [...keys("Required"), ...keys("Optional")] };
  if (def.isA("AList")) {
    const length = def.int("Length");
    return { kind: "list", item: inner(def.def("Item")), length: length < 0 ? undefined : length };
  }
  if (def.isA("AString")) {
    const choices = def.strings("Choices");
    return { kind: "string", choices: choices.length > 0 ? choices : undefined };
  }
  const kind = def.string("Kind");
  return kind === "integer" || kind === "boolean" ? { kind } : failAt(def, "Kind", "use one of the prelude's shapes");
}
