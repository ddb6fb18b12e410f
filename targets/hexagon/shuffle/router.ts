import type { Bytes, Planner, Vector } from "./plan.ts";

/** An instruction that always moves bytes in the same way. */
export interface FixedMove {
  readonly instruction: string;
  readonly inputs: number;
  /** For each byte of the result, a byte of the last input followed by the one before it, or -1 for none. */
  readonly bytes: readonly number[];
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
  readonly planner: Planner;
  readonly wanted: Bytes;
  /** Each holds a wanted byte. */
  readonly sources: readonly Vector[];
  /** What a plan may add to the cost of its sources. A router may stop early on one that costs more. */
  readonly budget: number;
}

/** One way to make a vector. It returns the vectors, if any, that hold the wanted bytes. */
export interface Router {
  /** The least that it can add to a plan whose constants are already paid for. */
  readonly floor: number;
  route(problem: Problem): readonly Vector[];
}

/** Each way to give one or two sources to an instruction as its low and high input. */
export function orders(sources: readonly Vector[]): (readonly [low: Vector, high: Vector])[] {
  const [first, second] = sources;
  if (sources.length === 1) return [[first, first]];
  return sources.length === 2
    ? [
        [first, second],
        [second, first],
      ]
    : [];
}
