// For rules between statements, whose operands are places: what the places hold as the statements run.

import { hex } from "../../../runtime/diagnostics/wording.ts";
import { I32, UNTYPED } from "../../../runtime/match/value-type.ts";
import { type TypedBits, typedBits, typedNumber } from "../../../tools/compiler/patterns/meaning.ts";
import { type BitVector, unknownFunction, variable } from "../../../tools/symbolic/expression.ts";
import { type ByteStore, byteAfter } from "../../../tools/symbolic/machine-state.ts";
import { anyOf, apply } from "../../../tools/symbolic/simplify.ts";
import type { SideComparison } from "./comparisons.ts";

const SCRATCH = "scratch";
const SHARED = "places";

export const isScratch = ({ name }: BitVector): boolean => name.startsWith(SCRATCH);

/** A scratch place is a memory of its own, so that it is no other place. */
const memoryFor = (place: BitVector): string => (isScratch(place) ? place.name : SHARED);

export class Assignments {
  private readonly done: ByteStore[] = [];
  private count = 0;

  scratch(name: TypedBits | undefined): TypedBits {
    return typedBits(UNTYPED, variable(`${SCRATCH} ${name?.text ?? this.count++}`, 64));
  }

  assign(place: BitVector, value: BitVector, when: BitVector): TypedBits {
    this.done.push({ memory: memoryFor(place), address: place, byte: value, when });
    return typedNumber(UNTYPED, 0n);
  }

  held(place: BitVector): TypedBits {
    const memory = memoryFor(place);
    return typedBits(I32, byteAfter(this.done, memory, place, unknownFunction(memory, 32, [place])));
  }

  /** This is the source's. */
  comparedWith(result: Assignments): SideComparison {
    const places = [...new Set([...this.done, ...result.done].map(({ address }) => address))];
    const ends = places
      .filter((place) => !isScratch(place))
      .map((place) => [this, result].map((side) => side.held(place).bits));
    const goals = ends.map((pair) => apply("setne", ...pair));
    return {
      goals,
      isWrong: () => anyOf(goals),
      describe(evaluate) {
        const [before, after] = ends[goals.findIndex(evaluate)].map((value) => hex(evaluate(value)));
        return `the source leaves ${before} in an operand and the result leaves ${after}`;
      },
    };
  }
}
