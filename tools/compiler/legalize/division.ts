// Division without a divide instruction or a library call.
import type { Node } from "../../../runtime/match/node.ts";
import { trailingZeros } from "../graph/bit-counts.ts";
import type { Graph } from "../graph/graph.ts";
import { TypedBuilder } from "./builder.ts";

/** The sizes that the library has no function for, and whose code is not too long. */
const LONG_DIVISIONS = [128, 256];

/** Long division, with a step for each bit. */
export function divideByBits(graph: Graph, { op, type, args }: Node): Node | undefined {
  if (!LONG_DIVISIONS.includes(type.bits)) return undefined;
  const on = new TypedBuilder(graph, type);
  const signs = args.map((each) => (op[0] === "s" ? on.make("sra", each, type.bits - 1) : on.value(0)));
  const withSign = (value: Node, sign: Node): Node => on.make("sub", on.make("xor", value, sign), sign);
  const [dividend, divisor] = args.map((each, at) => withSign(each, signs[at]));
  let [quotient, rest] = [on.value(0), on.value(0)];
  // The rest has no more bits than have been brought down, so doubling it cannot overflow.
  for (let bit = type.bits - 1; bit >= 0; bit--) {
    rest = on.make("or", on.make("shl", rest, 1), on.make("and", on.make("srl", dividend, bit), 1));
    const fits = on.make("zext", on.make("setule", divisor, rest));
    rest = on.make("sub", rest, on.make("and", divisor, on.make("sub", 0, fits)));
    quotient = on.make("or", quotient, on.make("shl", fits, bit));
  }
  return op.endsWith("rem") ? withSign(rest, signs[0]) : withSign(quotient, on.make("xor", signs[0], signs[1]));
}

/** By shifts, or by multiplying with its reciprocal, as Granlund and Montgomery show. */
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
