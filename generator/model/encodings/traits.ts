// Traits are plain data for a hook. tdgen gives their fields no meaning.
import { Def, type Value } from "../../../dsl/index.ts";
import type { OperandReader } from "../operands/operands.ts";
import { failAt } from "../records/record-fields.ts";
import type { Traits, TraitValue } from "../types/index.ts";

const DEEPEST = 4;

/** Merges those of the traits that the processor has. */
export function readTraits(defs: readonly Def[], operands: OperandReader, depth = 0): Traits {
  const present = defs.filter((def) => operands.features.has(def));
  const fields = new Map<string, TraitValue>();
  for (const def of present) {
    if (!def.isA("Trait")) failAt(def, undefined, `'${def.name}' is not a Trait`);
    for (const field of def.fieldNames.filter((name) => name !== "Predicates" && name !== "Effects")) {
      if (!/^[a-z]\w*$/i.test(field)) failAt(def, field, "the name of a trait's field must start with a letter");
      const plain = (value: Value): TraitValue => {
        if (typeof value === "number" || typeof value === "string") return value;
        if (Array.isArray(value)) return value.map(plain);
        if (value instanceof Def && value.isA("Trait") && depth < DEEPEST)
          return readTraits([value], operands, depth + 1);
        const operand = value instanceof Def && value.isA("Operand") ? operands.kind(value) : undefined;
        return operand
          ? { operand }
          : failAt(def, field, "a trait holds bits, ints, strings, operands, lists and other traits");
      };
      const value = def.typeOf(field) === "bit" ? def.int(field) !== 0 : plain(def.get(field));
      fields.set(field[0].toLowerCase() + field.slice(1), value);
    }
  }
  return { name: present.flatMap((def) => (def.anonymous ? [] : def.name)).join("_"), fields };
}
