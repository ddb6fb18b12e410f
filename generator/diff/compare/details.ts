// The differences between paired instructions, each said once for a format.
import { remember } from "../../../runtime/memo.ts";
import { groupBy, type Pairing, unique } from "../table/collections.ts";
import type { LinkedForm, LinkedRow } from "../table/linked.ts";
import type { Detail, Difference, Rename } from "./changes.ts";
import { syntaxOf } from "./entries.ts";
import { describeScope } from "./scope.ts";

type RowPairs = Pairing<LinkedRow>["pairs"];
type CompareRows = (old: LinkedRow, row: LinkedRow) => Difference[];

const MOST_SPELT_OUT = 12;

export function modifierRenames(pairs: RowPairs, compare: CompareRows): Rename[] {
  return pairs.flatMap(([old, row]) =>
    compare(old, row)
      .filter(({ aspect }) => aspect === "spelling")
      .map(({ before = "", after = "" }): Rename => ({ format: row.format, before, after, isModifier: true })),
  );
}

export function collectDetails(pairs: RowPairs, compare: CompareRows): Detail[] {
  const keys = new Map<Difference, string>();
  const keyOf = (difference: Difference): string =>
    remember(keys, difference, () => Object.values(difference).join("\n"));
  return [...groupBy(pairs, ([, row]) => row.format)].flatMap(([format, members]) => {
    const found = members.flatMap(([old, row]) => compare(old, row).map((difference) => ({ difference, row })));
    const concerned = new Map<string, LinkedRow[]>();
    const scopes = new Map<string, string | undefined>();
    return [...groupBy(found, ({ difference }) => keyOf(difference)).values()].flatMap((group): Detail[] => {
      const { difference } = group[0];
      const { aspect, subject } = difference;
      if (aspect === "spelling") return [];
      const rows = unique(group.map(({ row }) => row));
      const topic = `${aspect === "fixed"} ${subject.split(".")[0]}`;
      const candidates = remember(concerned, topic, () =>
        members.filter((pair) => pair.some(({ form }) => concerns(difference, form))).map(([, row]) => row),
      );
      const scope = remember(scopes, `${topic} ${rows.map(({ record }) => record)}`, () => scopeOf(rows, candidates));
      return [{ format, ...difference, aspect, instructions: namesOf(rows), scope }];
    });
  });
}

const namesOf = (rows: readonly LinkedRow[]): string[] => unique(rows.map(({ name }) => name));

function scopeOf(rows: readonly LinkedRow[], candidates: readonly LinkedRow[]): string | undefined {
  const names = namesOf(rows);
  const texts = unique(rows.flatMap((row) => syntaxOf(row)?.syntax ?? []));
  if (texts.length > 0 && texts.length <= MOST_SPELT_OUT) return texts.map((text) => `'${text}'`).join(", ");
  const scope = describeScope(names, namesOf(candidates));
  const [chosen, named] = [new Set(rows), new Set(names)];
  const isPartial = candidates.some((row) => named.has(row.name) && !chosen.has(row));
  return isPartial ? `some forms${scope ? ` of ${scope}` : ""}` : scope;
}

/** Whether the form has the operand that the difference is about. */
function concerns({ aspect, subject }: Difference, form: LinkedForm): boolean {
  const [name] = subject.split(".");
  const isIn = (all: readonly { name: string }[]): boolean => all.some((one) => one.name === name);
  const isOperand = isIn((form.stream ?? form).operands);
  return name === "" || name === "opcode" || (aspect === "fixed" ? isIn(form.fields) && !isOperand : isOperand);
}
