// Seeded values and types to try a pattern on, drawn mostly from where arithmetic goes wrong.
import { fromLanes, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";

const COMMON = ["i8", "i16", "i32", "i32", "i64", "i64", "v2i16", "v2i32"].map(typeNamed);
const RARE = [
  "i1",
  "f32",
  "v2i8",
  "v4i16",
  ...[3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16].map((words) => `v${words}i32`),
].map(typeNamed);

export class Sampler {
  private state: number;
  /** The lanes drawn for this sample, to which later ones are often related. */
  private drawn: bigint[] = [];

  constructor(seed: number) {
    this.state = seed || 1;
  }

  below(bound: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  begin(): void {
    this.drawn = [];
  }

  type(): ValueType {
    return this.pick(this.below(3) > 0 ? COMMON : RARE);
  }

  noise({ bits, mask }: ValueType): bigint {
    let value = 0n;
    for (let filled = 0; filled < bits; filled += 32) value = (value << 32n) | BigInt(this.below(2 ** 32));
    return value & mask;
  }

  value(type: ValueType): bigint {
    const lane = typeNamed(`i${type.laneBits}`);
    const first = this.lane(lane);
    const isSplat = this.below(2) === 0;
    this.drawn.push(first);
    return fromLanes(type, (index) => (index === 0 || isSplat ? first : this.lane(lane)));
  }

  private lane(type: ValueType): bigint {
    const power = 1n << BigInt(this.below(type.bits));
    const earlier = this.drawn.length > 0 ? this.pick(this.drawn) : power;
    switch (this.below(10)) {
      case 0:
        return this.pick([0n, 1n, -1n, type.mask >> 1n, ~(type.mask >> 1n)]);
      case 1:
        return this.pick([power, power - 1n, -power, ~power]);
      case 2:
      case 3:
        return BigInt(this.below(type.bits + 1));
      case 4:
        return BigInt(4 << this.below(5));
      case 5:
        return this.pick([earlier, ~earlier, -earlier, earlier + 1n, earlier - 1n, BigInt(type.bits) - earlier]);
      case 6:
        return this.noise(type) % power;
      case 7:
        return this.pick([-(this.noise(type) % power), this.noise(type) << BigInt(type.bits >> 1)]);
      default:
        return this.noise(type);
    }
  }
}
