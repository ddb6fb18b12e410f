// Which record is the target, and what each processor is called. Both kinds of description share this.
import type { Def, Records } from "../../../dsl/index.ts";
import { fail } from "../../../runtime/diagnostics/index.ts";
import { failAt } from "./record-fields.ts";

/** The record of a class of which a description has at most one. */
export function onlyOne(records: Records, className: string): Def | undefined {
  const [def, second] = records.derivedFrom(className);
  if (second)
    failAt(second, undefined, `a description has one ${className}`, { message: "the first is", span: def.span });
  return def;
}

export function onlyTarget(records: Records, ifNone: string): Def {
  return onlyOne(records, "Target") ?? fail(ifNone);
}

/** The first processor of a name is known by it, and later ones by their records' names. Each names a file. */
export function uniqueId(def: Def, taken: Map<string, Def>): string {
  const name = def.string("Name");
  if (!/^\w[\w.+-]*$/.test(name)) failAt(def, "Name", "a processor's name is made of letters, digits and _ . + -");
  const id = (taken.has(name.toLowerCase()) && !def.anonymous ? def.name : name).replace(/[^\w-]/g, "_");
  const earlier = taken.get(id.toLowerCase());
  if (earlier) {
    const message = `two processors are called '${id}': if both are meant, give this def a name of its own`;
    failAt(def, undefined, message, { message: "the first is", span: earlier.span });
  }
  if (/^(index|isel|semantics)$/i.test(id))
    failAt(def, "Name", `'${id}' names a generated file, and cannot name a processor`);
  taken.set(id.toLowerCase(), def);
  return id;
}
