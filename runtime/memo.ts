interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** What the map holds for a key, computed and stored if it holds nothing yet. */
export function remember<K, V>(map: Store<K, V>, key: K, compute: (key: K) => V): V {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as V;
  const value = compute(key);
  map.set(key, value);
  return value;
}

export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => remember(known, key, compute);
}

/** Remembers a result for as long as its object lives. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => remember(known, key, compute);
}

export function memoizePair<Key extends object, Other, Value>(
  compute: (a: Key, b: Other) => Value,
): (a: Key, b: Other) => Value {
  const withFirst = memoizeWeakly((a: Key) => memoize((b: Other) => compute(a, b)));
  return (a, b) => withFirst(a)(b);
}
