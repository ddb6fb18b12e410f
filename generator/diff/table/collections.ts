import { remember } from "../../../runtime/memo.ts";

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

export interface Pairing<Item> {
  readonly pairs: readonly (readonly [before: Item, after: Item])[];
  readonly removed: readonly Item[];
  readonly added: readonly Item[];
}

/** An item's identity by one rule, or nothing when the rule does not apply to it. */
export type Identity<Item> = (item: Item, side: "before" | "after") => string | number | undefined;

/** Pairs items by each identity in turn, the surest first. Pairs come in the order of `after`. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  identities: readonly Identity<Item>[],
): Pairing<Item> {
  const unpaired = new Set(before);
  const partners = new Map<Item, Item>();
  for (const identity of identities) {
    const candidates = groupBy([...unpaired].reverse(), (item) => identity(item, "before"));
    candidates.delete(undefined);
    for (const item of after) {
      const partner = partners.has(item) ? undefined : candidates.get(identity(item, "after"))?.pop();
      if (partner === undefined) continue;
      partners.set(item, partner);
      unpaired.delete(partner);
    }
  }
  return {
    pairs: after.filter((item) => partners.has(item)).map((item) => [partners.get(item) as Item, item]),
    removed: [...unpaired],
    added: after.filter((item) => !partners.has(item)),
  };
}
