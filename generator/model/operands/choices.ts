// Operands that depend on other fields: read once for a processor, then narrowed to what each instruction can reach.
import type { Def } from "../../../dsl/index.ts";
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import { CHOICE_BITS } from "../../../runtime/operands/choice.ts";
import { failAt } from "../records/record-fields.ts";
import type { Choice, Key, KindBase, OneOfKind, OperandKind } from "../types/index.ts";
import { commonBits } from "../types/values.ts";
import type { OperandReader } from "./operands.ts";
import { readOperandList } from "./syntax.ts";

const MOST_KEY_BITS = 12;
const MOST_ALTERNATIVES = 64;
const narrowingsOf = memoizeWeakly((_: OperandKind) => new Map<string, OperandKind | undefined>());

export function readChoice(def: Def, base: KindBase, reader: OperandReader): OperandKind | undefined {
  const lookup = def.def("ChosenBy");
  const keys = readOperandList(lookup, "Keys").map(({ name, value }): Key => {
    if (typeof value === "number" && value > 0) return { name, width: value };
    return failAt(lookup, "Keys", `write the width of $${name} before it, as in 1:$${name}`);
  });
  const bits = keys.reduce((sum, { width }) => sum + width, 0);
  if (bits > MOST_KEY_BITS) failAt(lookup, "Keys", `the keys have ${bits} bits, and may have ${MOST_KEY_BITS}`);
  const table = lookup.ints("Table");
  if (table.length !== 0 && table.length !== 2 ** bits)
    failAt(lookup, "Table", `keys of ${bits} bits need a table of ${2 ** bits} numbers, and it has ${table.length}`);
  const listed = def
    .defs("Alternatives")
    .map((each) => (each.libraryName === "Omitted" ? "omitted" : reader.kind(each)));
  if (listed.length > MOST_ALTERNATIVES) failAt(def, "Alternatives", `a choice has at most ${MOST_ALTERNATIVES}`);
  const alternatives = [...new Set(listed.filter((each) => typeof each === "object"))];
  for (const kind of alternatives) {
    const { mask, match } = commonBits({ kind });
    if (isChoice(kind) || (~mask | match) >>> CHOICE_BITS !== 0)
      failAt(def, "Alternatives", `'${kind.name}' is a choice itself, or has more than ${CHOICE_BITS} bits`);
  }
  const picks = Array.from({ length: 2 ** bits }, (_, index) => listed[table[index] ?? index]);
  return alternatives.length === 0 ? undefined : { ...base, type: "oneOf", alternatives, choice: { keys, picks } };
}

export function isChoice(kind: OperandKind): kind is OneOfKind & { readonly choice: Choice } {
  return kind.type === "oneOf" && kind.choice !== undefined;
}

/**
 * What is left of a choice once some of its keys are known: perhaps one plain kind, or nothing if it is always omitted.
 * `fixed` has a number for each such key.
 */
export function narrow(
  kind: OneOfKind & { readonly choice: Choice },
  fixed: readonly (number | undefined)[],
): OperandKind | undefined {
  const { choice } = kind;
  return remember(narrowingsOf(kind), fixed.join(), () => {
    const picks = choice.picks.filter((_, index) => {
      let rest = index;
      return choice.keys.every(({ width }, key) => {
        const value = rest % 2 ** width;
        rest >>= width;
        return fixed[key] === undefined || fixed[key] % 2 ** width === value;
      });
    });
    const [first] = picks;
    if (first !== undefined && picks.every((pick) => pick === first)) return first === "omitted" ? undefined : first;
    const alternatives = kind.alternatives.filter((each) => picks.includes(each));
    return { ...kind, alternatives, choice: { keys: choice.keys.filter((_, key) => fixed[key] === undefined), picks } };
  });
}
