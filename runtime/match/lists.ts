/** V8 takes `[]` for a list of numbers, and code that meets lists of two kinds is compiled twice. */
export function emptyList<T>(): T[] {
  return [undefined as T].slice(1);
}

export function blankList<T>(length: number): (T | undefined)[] {
  const list = emptyList<T | undefined>();
  while (list.length < length) list.push(undefined);
  return list;
}

/** As `map`, whose result becomes another kind of list once its caller is optimised, and so deoptimises its readers. */
export function mapList<T, Result>(items: readonly T[], each: (item: T, index: number) => Result): Result[] {
  const list = emptyList<Result>();
  for (let index = 0; index < items.length; index++) list.push(each(items[index], index));
  return list;
}
