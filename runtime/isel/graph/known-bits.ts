// Works out which bits of a new node are known, from what is known of its arguments.
import type { Node } from "./node.ts";
import { bitLength, signBitsOf, trailingZeros } from "./operators.ts";

const WIDEST = 64;

const LOW_MASKS = Array.from({ length: 2 * WIDEST + 1 }, (_, bits) => (1n << BigInt(bits)) - 1n);
export const lowMask = (bits: number): bigint => LOW_MASKS[bits] ?? (1n << BigInt(bits)) - 1n;
const largest = (node: Node): bigint => ~node.zeros & node.type.mask;
const lowZeros = (node: Node): number => trailingZeros(largest(node), node.type.bits);
/** The bits that no number up to this has. */
const above = (bound: bigint): bigint => ~lowMask(bitLength(bound));

export function inferBits(node: Node): void {
  const { op, type } = node;
  const { bits, mask } = type;
  if (bits > WIDEST || bits === 0) return;
  if (op === "imm") know(node, ~node.value, node.value);
  else if (node.args.length === 0) return;
  else if (!inferMoved(node) && type.lanes === 1) inferComputed(node);
  if (type.lanes > 1 || (node.zeros | node.ones) >> BigInt(bits - 1) === 0n) return;
  const run = node.zeros > mask >> 1n ? node.zeros : node.ones;
  node.signBits = Math.max(node.signBits, signBitsOf(run & mask, bits));
}

function know(node: Node, zeros: bigint, ones: bigint, signBits = 1): true {
  node.zeros = zeros & node.type.mask;
  node.ones = ones & node.type.mask;
  node.signBits = node.type.lanes === 1 ? Math.max(1, Math.min(signBits, node.type.bits)) : 1;
  return true;
}

/** Operations for which lanes do not matter. */
function inferMoved(node: Node): boolean {
  const [a, b] = node.args;
  switch (node.op) {
    case "and":
      return know(node, a.zeros | b.zeros, a.ones & b.ones, Math.min(a.signBits, b.signBits));
    case "or":
      return know(node, a.zeros & b.zeros, a.ones | b.ones, Math.min(a.signBits, b.signBits));
    case "xor": {
      const zeros = (a.zeros & b.zeros) | (a.ones & b.ones);
      return know(node, zeros, (a.zeros & b.ones) | (a.ones & b.zeros), Math.min(a.signBits, b.signBits));
    }
    case "bitcast":
      return know(node, a.zeros, a.ones);
    case "extract": {
      const dropped = a.type.bits - node.type.bits - Number(b.value);
      return know(node, a.zeros >> b.value, a.ones >> b.value, a.signBits - dropped);
    }
    case "concat": {
      const join = (part: (each: Node) => bigint): bigint =>
        node.args.reduceRight((high, each) => (high << BigInt(each.type.bits)) | part(each), 0n);
      return know(
        node,
        join(({ zeros }) => zeros),
        join(({ ones }) => ones),
        signBitsOfPair(node.args),
      );
    }
    default:
      return false;
  }
}

function inferComputed(node: Node): boolean {
  const [a, b, c] = node.args;
  const { bits, mask } = node.type;
  switch (node.op) {
    case "add":
      return sum(node, a, b.zeros, b.ones, 0n, b.signBits);
    case "sub":
      return sum(node, a, b.ones, b.zeros, 1n, b.signBits);
    case "mul": {
      const zeros = lowMask(lowZeros(a) + lowZeros(b)) | above(largest(a) * largest(b));
      return know(node, zeros, 0n, a.signBits + b.signBits - bits - 1);
    }
    case "mulhu":
      return know(node, above((largest(a) * largest(b)) >> BigInt(bits)), 0n);
    case "shl":
    case "srl":
    case "sra":
      return b.ones < bits && shift(node, a, b);
    case "select":
      return know(node, b.zeros & c.zeros, b.ones & c.ones, Math.min(b.signBits, c.signBits));
    case "umin":
    case "umax":
    case "smin":
    case "smax": {
      const bound = node.op === "umin" ? above(largest(a)) | above(largest(b)) : 0n;
      return know(node, (a.zeros & b.zeros) | bound, a.ones & b.ones, Math.min(a.signBits, b.signBits));
    }
    case "zext":
      return know(node, a.zeros | (mask ^ a.type.mask), a.ones);
    case "sext": {
      const extend = (known: bigint): bigint => BigInt.asIntN(a.type.bits, known);
      return know(node, extend(a.zeros), extend(a.ones), a.signBits + bits - a.type.bits);
    }
    case "anyext":
      return know(node, a.zeros, a.ones);
    case "seteq":
    case "setne":
      return ((a.ones & b.zeros) | (a.zeros & b.ones)) !== 0n && decide(node, node.op === "setne");
    case "setult":
    case "setule":
      return order(node, [a.ones, largest(a)], [b.ones, largest(b)], node.op === "setult");
    case "setlt":
    case "setle":
      return order(node, signedRange(a), signedRange(b), node.op === "setlt");
    default:
      return false;
  }
}

/** A bit of a sum is known where both operands' bits and the carry into it are. */
function sum(node: Node, a: Node, zeros: bigint, ones: bigint, carry: bigint, signBits: number): true {
  const most = ~a.zeros + ~zeros + carry;
  const least = a.ones + ones + carry;
  const carries = ~(most ^ a.zeros ^ zeros) | (least ^ a.ones ^ ones);
  const known = (a.zeros | a.ones) & (zeros | ones) & carries;
  return know(node, ~most & known, least & known, Math.min(a.signBits, signBits) - 1);
}

function shift(node: Node, a: Node, amount: Node): true {
  const { bits, mask } = node.type;
  const least = amount.ones;
  if (amount.op !== "imm") {
    if (node.op === "sra") return know(node, above(largest(a)) & (a.zeros > mask >> 1n ? mask : 0n), 0n, a.signBits);
    if (node.op === "srl") return know(node, above(largest(a) >> least), 0n);
    const reach = largest(amount) < bits ? above(largest(a) << largest(amount)) : 0n;
    return know(node, lowMask(lowZeros(a) + Number(least)) | reach, 0n);
  }
  const count = Number(least);
  if (node.op === "shl") return know(node, (a.zeros << least) | lowMask(count), a.ones << least, a.signBits - count);
  if (node.op === "srl") return know(node, (a.zeros | ~mask) >> least, a.ones >> least);
  return know(node, BigInt.asIntN(bits, a.zeros) >> least, BigInt.asIntN(bits, a.ones) >> least, a.signBits + count);
}

type Range = readonly [least: bigint, most: bigint];

function signedRange(node: Node): Range {
  const { bits } = node.type;
  const sign = 1n << BigInt(bits - 1);
  const limit = 1n << BigInt(bits - node.signBits);
  const least = BigInt.asIntN(bits, node.ones | (sign & ~node.zeros));
  const most = BigInt.asIntN(bits, largest(node) & ~(sign & ~node.ones));
  return [least < -limit ? -limit : least, most >= limit ? limit - 1n : most];
}

function order(node: Node, [aLeast, aMost]: Range, [bLeast, bMost]: Range, strict: boolean): boolean {
  if (strict ? aMost < bLeast : aMost <= bLeast) return decide(node, true);
  return (strict ? aLeast >= bMost : aLeast > bMost) && decide(node, false);
}

function decide(node: Node, holds: boolean): true {
  return know(node, holds ? 0n : 1n, holds ? 1n : 0n);
}

/** The high part may be the sign of the low one. */
function signBitsOfPair(parts: readonly Node[]): number {
  const [low, high] = parts.slice(-2);
  const isSign = high.op === "sra" && high.args[0] === low && high.args[1].is(BigInt(low.type.bits - 1));
  return isSign && low.type.lanes === 1 ? high.type.bits + low.signBits : high.signBits;
}
