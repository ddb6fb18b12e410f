import type { Bytes, ShufflePlanner, Vector } from "./plan.js";

/** An instruction that always moves bytes in the same way. */
export interface FixedMove {
  readonly instruction: string;
  readonly inputs: number;
  /** For each byte of the result, a byte of the last input followed by the one before it, or -1 for none. */
  readonly bytes: Bytes;
}

export interface Machine {
  /** Of a vector, in bytes. */
  readonly length: number;
  readonly moves: readonly FixedMove[];
  /** Whether `vlut32` takes its segment as an immediate. */
  readonly hasImmediateLookup: boolean;
}

export interface Problem {
  readonly machine: Machine;
  readonly planner: ShufflePlanner;
  readonly wanted: Bytes;
  /** The first place where it is not `ANY`. */
  readonly first: number;
  /** Each holds a wanted byte. */
  readonly sources: readonly Vector[];
  /** What a plan may add to the cost of its sources. A router may stop early on one that costs more. */
  readonly budget: number;
}

/** One way to make a vector. It adds to `found` any that hold the wanted bytes. */
export interface Router {
  /** The least that it can add to a plan whose constants are already paid for. */
  readonly floor: number;
  route(problem: Problem, found: Vector[]): void;
}

/** Each way to give one or two sources to an instruction as its low and high input. */
export function orders(sources: readonly Vector[]): (readonly [low: Vector, high: Vector])[] {
  if (sources.length > 2) return [];
  const first = sources[0];
  const last = sources[sources.length - 1];
  return first === last
    ? [[first, first]]
    : [
        [first, last],
        [last, first],
      ];
}
