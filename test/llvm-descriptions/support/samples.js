import fc from "fast-check";

/** `count` instances of each of a codec's instructions, with seeded random bits wherever none are fixed. */
export function randomInstances(codec, count) {
  const { entries } = codec.decoder;
  const noise = fc.sample(fc.noBias(fc.integer()), { seed: 7, numRuns: 4 * count * entries.length });
  return entries.flatMap(({ mask, match, form }) =>
    Array.from({ length: count }, () => {
      const words = Int32Array.from(match, (fixed, index) => fixed | (noise.pop() & ~mask[index]));
      return new Uint8Array(words.buffer, 0, form.layout.size);
    }),
  );
}

/** How often `ours` and `theirs` name different records, by pair of names. Weighted by `count`, where there is one. */
export function disagreements(ours, theirs, counts = []) {
  const found = new Map();
  for (const [index, record] of ours.entries()) {
    const key = `${record} for ${theirs[index]}`;
    if (record !== theirs[index]) found.set(key, (found.get(key) ?? 0) + (counts[index] ?? 1));
  }
  return new Map([...found].sort((a, b) => b[1] - a[1]));
}
