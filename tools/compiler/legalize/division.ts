// Divides by a constant with shifts, or by multiplying with its reciprocal, as Granlund and Montgomery show.
import type { Node } from "../../../runtime/match/node.ts";
import { trailingZeros } from "../graph/bit-counts.ts";
import type { Graph } from "../graph/graph.ts";
import { TypedBuilder } from "./builder.ts";

export function divideByConstant(
  graph: Graph,
  { op, type, args: [x, by] }: Node,
  multiplies: boolean,
): Node | undefined {
  const on = new TypedBuilder(graph, type);
  const isSigned = op[0] === "s" && !(x.zeros >= type.signBit && by.signed > 0n);
  const size = isSigned && by.signed < 0n ? -by.signed : by.value;
  if (size === 0n) return graph.undef(type);
  const isPower = (size & (size - 1n)) === 0n;
  if (!isPower && !multiplies) return undefined;
  if (!isSigned && isPower && op.endsWith("rem")) return on.make("and", x, size - 1n);
  const quotient = isSigned ? signedQuotient(on, x, size) : unsignedQuotient(on, x, size);
  if (op.endsWith("rem")) return on.make("sub", x, on.make("mul", quotient, size));
  return size === by.value && !(isSigned && by.signed < 0n) ? quotient : on.make("sub", 0, quotient);
}

/** The least shift for which the reciprocal, rounded up, is exact on every number up to `largest`. */
function reciprocal(divisor: bigint, largest: bigint, bits: number): { factor: bigint; shift: number } {
  for (let shift = 0; ; shift++) {
    const scale = 1n << BigInt(bits + shift);
    const factor = (scale + divisor - 1n) / divisor;
    if ((factor * divisor - scale) * largest < scale) return { factor, shift };
  }
}

function unsignedQuotient(on: TypedBuilder, x: Node, divisor: bigint, largest = x.zeros ^ x.type.mask): Node {
  const { bits, mask } = on.type;
  const twos = trailingZeros(divisor, bits);
  const odd = divisor >> BigInt(twos);
  if (odd === 1n) return on.make("srl", x, twos);
  if (divisor > mask >> 1n) return on.make("zext", on.make("setule", divisor, x));
  const { factor, shift } = reciprocal(divisor, largest, bits);
  if (factor <= mask) return on.make("srl", on.make("mulhu", x, factor), shift);
  if (twos > 0) return unsignedQuotient(on, on.make("srl", x, twos), odd, largest >> BigInt(twos));
  // The factor has one bit too many, for which x is added, in a way that cannot overflow.
  const product = on.make("mulhu", x, factor & mask);
  return on.make("srl", on.make("add", on.make("srl", on.make("sub", x, product), 1), product), shift - 1);
}

function signedQuotient(on: TypedBuilder, x: Node, divisor: bigint): Node {
  const { bits, signBit } = on.type;
  const twos = trailingZeros(divisor, bits);
  if (divisor === 1n) return x;
  if (divisor === 1n << BigInt(twos)) {
    const bias = on.make("srl", twos === 1 ? x : on.make("sra", x, bits - 1), bits - twos);
    return on.make("sra", on.make("add", x, bias), twos);
  }
  const { factor, shift } = reciprocal(divisor, signBit, bits);
  const product = on.make("mulhs", x, factor);
  const floor = on.make("sra", factor >= signBit ? on.make("add", product, x) : product, shift);
  return on.make("add", floor, on.make("srl", x, bits - 1));
}
