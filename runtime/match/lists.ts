/** V8 takes `[]` for a list of numbers, and code that meets lists of two kinds is compiled twice. */
export function emptyList<T>(): T[] {
  return [undefined as T].slice(1);
}

export function blankList<T>(length: number): (T | undefined)[] {
  const list = emptyList<T | undefined>();
  while (list.length < length) list.push(undefined);
  return list;
}
