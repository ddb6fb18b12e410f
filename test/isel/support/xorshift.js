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
