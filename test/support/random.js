/** Seeded numbers, for inputs that fast-check would make too slowly. */
export function xorshift(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  const below = (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
  const bits = (count) => BigInt.asUintN(count, (BigInt(below(2 ** 32)) << 32n) | BigInt(below(2 ** 32)));
  return { below, bits, pick: (items) => items[below(items.length)] };
}

/** A source of numbers below a bound, which by default have 32 bits. */
export function seeded(seed) {
  const { below } = xorshift(seed);
  return (bound = 2 ** 32) => below(bound);
}

export const range = (count, value = (index) => index) => Array.from({ length: count }, (_, index) => value(index));
