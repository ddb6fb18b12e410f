// Works out which bits of a new node are known, from what is known of its arguments.

import type { Node } from "../../../runtime/match/node.ts";
import { bitLength, lowMask, trailingZeros } from "./bit-counts.ts";

const WIDEST = 64;

const largest = (node: Node): bigint => node.zeros ^ node.type.mask;
const lowZeros = (node: Node): number => trailingZeros(largest(node), node.type.bits);
/** The bits that no number up to this has. */
const above = (bound: bigint): bigint => ~lowMask(bitLength(bound));

export function inferBits(node: Node): void {
  const { op, type } = node;
  if (type.bits > WIDEST || type.bits === 0) return;
  if (op === "imm") knowValue(node);
  else if (canKnow(node) && !inferMoved(node) && type.lanes === 1) inferComputed(node);
}

/** False where too little is known of the arguments for it to be worth working out. */
function canKnow({ op, args }: Node): boolean {
  switch (op) {
    case "zext":
    case "sext":
    case "zextload":
    case "sextload":
    case "ctpop":
    case "ctlz":
    case "cttz":
      return true;
    case "extract":
      return args[0].hasKnownBits;
    case "add":
    case "sub":
    case "xor":
      return args[0].hasKnownBits && args[1].hasKnownBits;
    case "select":
    case "branch_select":
      return args[1].hasKnownBits && args[2].hasKnownBits;
    default:
      for (let index = 0; index < args.length; index++) if (args[index].hasKnownBits) return true;
      return false;
  }
}

/** Operations for which lanes do not matter. */
function inferMoved(node: Node): boolean {
  const a = node.args[0];
  const b = node.args.at(1) ?? a;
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
      let zeros = 0n;
      let ones = 0n;
      for (let index = node.args.length - 1; index >= 0; index--) {
        const part = node.args[index];
        const bits = BigInt(part.type.bits);
        zeros = (zeros << bits) | part.zeros;
        ones = (ones << bits) | part.ones;
      }
      return know(node, zeros, ones, signBitsOfPair(node.args));
    }
    default:
      return false;
  }
}

function inferComputed(node: Node): boolean {
  const a = node.args[0];
  const b = node.args.at(1) ?? a;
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
    case "branch_select": {
      const c = node.args[2];
      return know(node, b.zeros & c.zeros, b.ones & c.ones, Math.min(b.signBits, c.signBits));
    }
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
    case "zextload":
      return know(node, ~lowMask(Number(node.args[3].value)), 0n);
    case "sextload":
      return know(node, 0n, 0n, bits - Number(node.args[3].value) + 1);
    case "ctpop":
    case "ctlz":
    case "cttz":
      return know(node, above(BigInt(bits)), 0n);
    case "udiv":
      return know(node, above(largest(a) / (b.ones || 1n)), 0n);
    case "urem":
      return know(node, above(largest(a)) | above(largest(b)), 0n);
    case "seteq":
    case "setne":
      return ((a.ones & b.zeros) | (a.zeros & b.ones)) !== 0n && decide(node, node.op === "setne");
    case "setult":
    case "setule":
      return order(node, unsignedRange(a), unsignedRange(b), node.op === "setult");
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

interface ValueRange {
  readonly least: bigint;
  readonly most: bigint;
}

function unsignedRange(node: Node): ValueRange {
  return { least: node.ones, most: largest(node) };
}

function signedRange(node: Node): ValueRange {
  const { bits, signBit: sign } = node.type;
  const limit = 1n << BigInt(bits - node.signBits);
  const least = BigInt.asIntN(bits, node.ones | (sign & ~node.zeros));
  const most = BigInt.asIntN(bits, largest(node) & ~(sign & ~node.ones));
  return { least: least < -limit ? -limit : least, most: most >= limit ? limit - 1n : most };
}

function order(node: Node, a: ValueRange, b: ValueRange, strict: boolean): boolean {
  if (strict ? a.most < b.least : a.most <= b.least) return decide(node, true);
  return (strict ? a.least >= b.most : a.least > b.most) && decide(node, false);
}

function decide(node: Node, holds: boolean): true {
  return know(node, holds ? 0n : 1n, holds ? 1n : 0n);
}

/** The high part may be the sign of the low one. */
function signBitsOfPair(parts: readonly Node[]): number {
  const low = parts[parts.length - 2];
  const high = parts[parts.length - 1];
  const isSign = high.op === "sra" && high.args[0] === low && high.args[1].is(BigInt(low.type.bits - 1));
  return isSign && low.type.lanes === 1 ? high.type.bits + low.signBits : high.signBits;
}

/** Records what is known of a node's bits. It returns true, for the cases above to return. */
export function know(node: Node, zeros: bigint, ones: bigint, signBits = 1): true {
  const { mask, lanes, bits, signBit } = node.type;
  node.zeros = zeros & mask;
  node.ones = ones & mask;
  const run = node.zeros >= signBit ? node.zeros : node.ones >= signBit ? node.ones : undefined;
  const known = run === undefined ? 1 : bits - bitLength(run ^ mask);
  node.signBits = lanes === 1 ? Math.min(bits, Math.max(signBits, known)) : 1;
  node.hasKnownBits = node.signBits > 1 || node.zeros > 0n || node.ones > 0n;
  return true;
}

/** As `know`, for a constant. */
function knowValue(node: Node): void {
  const { mask, lanes, bits, signBit } = node.type;
  node.zeros = node.value ^ mask;
  node.ones = node.value;
  node.signBits = lanes === 1 ? bits - bitLength(node.value < signBit ? node.value : node.zeros) : 1;
  node.hasKnownBits = true;
}
