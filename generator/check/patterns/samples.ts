// Seeded values to try a pattern on, drawn mostly from where arithmetic goes wrong.
import { memoize } from "../../../runtime/memo.ts";
import { integerType, type ScalarType } from "../../../tools/semantics/scalar-types.ts";
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { UNKNOWN } from "./operations.ts";

const edgesOf = memoize((bits: number) => {
  const powers = Array.from({ length: bits }, (_, at) => 1n << BigInt(at));
  const sign = powers[bits - 1];
  return { ends: [0n, 1n, -1n, sign, sign - 1n], powers: powers.flatMap((each) => [each, each - 1n, -each, ~each]) };
});

/** Each power of two, with its neighbour below and their negations. */
export function powersOf(bits: number): bigint[] {
  return edgesOf(bits).powers.map((each) => BigInt.asUintN(bits, each));
}

export const isGarbage = ({ op, name }: BitVector): boolean => op === "variable" && name.startsWith("garbage");

const RELATIONS: readonly ((earlier: bigint, bits: number) => bigint)[] = [
  ...[(x: bigint) => x, (x: bigint) => ~x, (x: bigint) => -x, (x: bigint) => x + 1n, (x: bigint) => x - 1n],
  (x, bits) => BigInt(bits) - x,
];

export class Sampler {
  private state: number;
  /** The values drawn for this sample, to which later ones are often related. */
  private drawn: bigint[] = [];

  constructor(seed: number) {
    this.state = seed || 1;
  }

  private next(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return this.state >>> 0;
  }

  below(bound: number): number {
    return (this.next() >>> 2) % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  begin(): void {
    this.drawn = [];
  }

  /** For a variable. Guards hold most often where the selector has missed nothing. */
  value(variable: BitVector): bigint {
    const { name, bits } = variable;
    const type = integerType(bits);
    if (name.startsWith(UNKNOWN) && this.below(8) > 0) return 0n;
    if (isGarbage(variable)) return this.noise(type);
    const value = this.draw(type) & type.mask;
    this.drawn.push(value);
    return value;
  }

  private noise({ bits, mask }: ScalarType): bigint {
    let value = BigInt(this.next());
    for (let filled = 32; filled < bits; filled += 32) value = (value << 32n) | BigInt(this.next());
    return value & mask;
  }

  private draw(type: ScalarType): bigint {
    const { bits } = type;
    switch (this.below(10)) {
      case 0:
        return this.pick(edgesOf(bits).ends);
      case 1:
        return this.pick(edgesOf(bits).powers);
      case 2:
      case 3:
        return BigInt(this.below(bits + 1));
      case 4:
        return BigInt(4 << this.below(7));
      case 5:
        return this.pick(RELATIONS)(this.pick(this.drawn) ?? 1n, bits);
      case 6:
        return this.noise(integerType(1 + this.below(bits)));
      case 7:
        return this.below(2)
          ? -this.noise(integerType(1 + this.below(bits)))
          : this.noise(type) << BigInt(this.below(bits));
      default:
        return this.noise(type);
    }
  }
}
