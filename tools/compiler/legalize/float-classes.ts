// Whether a float is in one of some classes, as `llvm.is.fpclass` numbers them, from its bits.
import type { Node } from "../../../runtime/match/node.ts";
import { asIntegers, conditionType, splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import { floatOfSize } from "../../semantics/scalar-types.ts";
import type { Graph } from "../graph/graph.ts";

const QUAD_FRACTION = 112;

/** The bits of the least normal number of a lane. */
function leastNormal({ laneBits }: ValueType): bigint {
  return 1n << BigInt(floatOfSize(laneBits)?.fractionBits ?? QUAD_FRACTION);
}

export function bitsOfOne(type: ValueType): bigint {
  return (1n << BigInt(type.laneBits - 2)) - leastNormal(type);
}

export function testFloatClass(graph: Graph, value: Node, classes: number): Node {
  const { laneBits } = value.type;
  const type = asIntegers(value.type);
  const truth = conditionType(type);
  const number = (bits: bigint): Node => graph.constant(type, splatValue(type, bits));
  const sign = 1n << BigInt(laneBits - 1);
  const normal = leastNormal(value.type);
  const infinity = sign - normal;
  const quiet = infinity + normal / 2n;
  const bits = graph.make("bitcast", type, [value]);
  const magnitude = graph.make("and", type, [bits, number(sign - 1n)]);
  // In order of magnitude: where each kind starts, and its bits in `classes` if it is positive and negative.
  const kinds: readonly (readonly [start: bigint, positive: number, negative: number])[] = [
    [0n, 6, 5],
    [1n, 7, 4],
    [normal, 8, 3],
    [infinity, 9, 2],
    [infinity + 1n, 0, 0],
    [quiet, 1, 1],
  ];
  const signsOf = (at: number): number => ((classes >> kinds[at][1]) & 1) | (((classes >> kinds[at][2]) & 1) << 1);
  let result = graph.constant(truth, 0n);
  for (let first = 0, next = 1; first < kinds.length; first = next++) {
    const signs = signsOf(first);
    while (next < kinds.length && signsOf(next) === signs) next++;
    if (signs === 0) continue;
    const [start] = kinds[first];
    const distance = graph.make("sub", type, [
      signs === 3 ? magnitude : bits,
      number(signs === 2 ? start + sign : start),
    ]);
    const isWithin = graph.make("setult", truth, [distance, number((kinds.at(next)?.[0] ?? sign) - start)]);
    result = graph.make("or", truth, [result, isWithin]);
  }
  return result;
}
