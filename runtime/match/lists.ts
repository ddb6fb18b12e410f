// Lists that V8 takes for one kind, since code that meets a second kind is thrown away and compiled again. Most are
// short, and those are made as literals: the first `push` makes room for 17 items.

/** V8 takes `[]` for a list of numbers. */
export function emptyList<T>(): T[] {
  return [undefined as T].slice(1);
}

/** One empty list, for all that never add to it. */
export const NOTHING: readonly never[] = emptyList();

export function blankList<T>(length: number): (T | undefined)[] {
  const list = emptyList<T | undefined>();
  while (list.length < length) list.push(undefined);
  return list;
}

/** As `map`, whose result becomes another kind of list once its caller is optimised. */
export function mapList<T, Result>(items: readonly T[], each: (item: T, index: number) => Result): Result[] {
  if (items.length === 0) return emptyList();
  const first = each(items[0], 0);
  if (items.length === 1) return [first];
  const second = each(items[1], 1);
  if (items.length === 2) return [first, second];
  const list = [first, second, each(items[2], 2)];
  for (let index = 3; index < items.length; index++) list.push(each(items[index], index));
  return list;
}

/** Returns the list with one more item. A long one is changed, so only the result may be used. */
export function append<T>(list: readonly T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  if (list.length === 2) return [list[0], list[1], item];
  (list as T[]).push(item);
  return list as T[];
}

export function appendAll<T>(list: readonly T[], items: readonly T[]): readonly T[] {
  let all = list;
  for (let at = 0; at < items.length; at++) all = append(all, items[at]);
  return all;
}
