/** In bytes. */
export const WORD = 4;

/** A set of small numbers, as a bit for each. */
export function maskOf(numbers: readonly number[] = []): number {
  return numbers.reduce((mask, number) => mask | (1 << number), 0);
}

export function highestBit(mask: number): number {
  return 31 - Math.clz32(mask);
}

/** The bits of `word` under `mask`, packed together. */
export function gather(word: number, mask: number): number {
  let value = 0;
  for (let rest = mask, bit = 1; rest !== 0; rest &= rest - 1, bit <<= 1) if ((word & rest & -rest) !== 0) value |= bit;
  return value;
}

/** The opposite of `gather`. */
export function scatter(value: number, mask: number): number {
  let word = 0;
  for (let rest = mask, bit = 1; rest !== 0; rest &= rest - 1, bit <<= 1) if ((value & bit) !== 0) word |= rest & -rest;
  return word;
}

/** Whether each of the first `count` can have one of its choices, if it has any, with no bit given twice. */
export function canShare(choices: readonly (readonly number[])[], taken: number, count = choices.length): boolean {
  if (count === 0) return true;
  const own = choices[count - 1];
  if (own.length === 0) return canShare(choices, taken, count - 1);
  for (let index = 0; index < own.length; index++) {
    if ((own[index] & taken) === 0 && canShare(choices, taken | own[index], count - 1)) return true;
  }
  return false;
}
