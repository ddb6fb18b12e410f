// Does an operation on integers by operations on their halves.

import { interned } from "../../../runtime/match/names.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { I1, integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { TypedBuilder } from "./builder.ts";
import { divideByBits } from "./division.ts";
import type { Legalizer } from "./legalizer.ts";

/** The low half, and the high one. */
type NodePair = readonly [Node, Node];

export function inHalves(legalizer: Legalizer, node: Node, type: ValueType): Node | undefined {
  const { graph, patterns, support, word } = legalizer;
  const { op, args } = node;
  const half = integerType(type.bits / 2);
  const on = new TypedBuilder(graph, half);
  const halves = (at: number): NodePair => [graph.extract(half, args[at], 0), graph.extract(half, args[at], half.bits)];
  const whole = (low: Node | number, high: Node | number): Node =>
    graph.make("concat", type, [on.value(low), on.value(high)]);
  switch (op) {
    case "and":
    case "or":
    case "xor": {
      const [[a, ah], [b, bh]] = [halves(0), halves(1)];
      return whole(on.make(op, a, b), on.make(op, ah, bh));
    }
    case "select": {
      const [[a, ah], [b, bh]] = [halves(1), halves(2)];
      return whole(on.make(op, args[0], a, b), on.make(op, args[0], ah, bh));
    }
    case "add":
    case "sub": {
      const [[a, ah], [b, bh]] = [halves(0), halves(1)];
      const low = on.make(op, a, b);
      const carry = b.is(0n)
        ? graph.constant(I1, 0n)
        : op === "add"
          ? on.make("setult", low, a)
          : on.make("setult", a, b);
      return whole(low, on.make(op, on.make(op, ah, bh), on.make("zext", carry)));
    }
    case "mul": {
      // With no multiplier, one call is better than four.
      if (!support.selects(op, word, [word, word], node.divergent) && type.bits <= 64) return undefined;
      const [[a, ah], [b, bh]] = [halves(0), halves(1)];
      if (args.every(({ signBits }) => signBits > half.bits) && !(ah.is(0n) && bh.is(0n)))
        return whole(on.make(op, a, b), on.make("mulhs", a, b));
      const crossed = on.make("add", on.make(op, a, bh), on.make(op, ah, b));
      return whole(on.make(op, a, b), on.make("add", on.make("mulhu", a, b), crossed));
    }
    case "udiv":
    case "urem":
    case "sdiv":
    case "srem":
      // The library divides numbers of up to two words.
      return half === word && patterns.table.hasLibrary ? undefined : divideByBits(graph, node);
    case "shl":
    case "srl":
    case "sra":
      return whole(...shift(on, op, halves(0), halves(1)[0]));
    case "seteq":
    case "setne": {
      const [[a, ah], [b, bh]] = [halves(0), halves(1)];
      return on.make(op, on.make("or", on.make("xor", a, b), on.make("xor", ah, bh)), 0);
    }
    case "setult":
    case "setule":
    case "setlt":
    case "setle":
      return compare(
        on,
        op,
        halves(0),
        halves(1),
        args.every(({ signBits }) => signBits > half.bits),
      );
    case "ctpop": {
      const [low, high] = halves(0);
      return whole(on.make("add", on.make(op, low), on.make(op, high)), 0);
    }
    case "ctlz":
    case "cttz": {
      const [near, far] = op === "cttz" ? halves(0) : halves(0).toReversed();
      const isEmpty = on.make("seteq", near, 0);
      const count = on.make(op, on.make("select", isEmpty, far, near));
      return whole(on.make("add", count, on.make("select", isEmpty, half.bits, 0)), 0);
    }
    case "bswap":
    case "bitreverse": {
      const [low, high] = halves(0);
      return whole(on.make(op, high), on.make(op, low));
    }
    case "umin":
    case "umax":
    case "smin":
    case "smax": {
      const operands = op.endsWith("min") ? args : args.toReversed();
      return graph.make("select", type, [graph.make(op[0] === "u" ? "setult" : "setlt", I1, operands), ...args]);
    }
    default:
      return undefined;
  }
}

function shift(on: TypedBuilder, op: string, [low, high]: NodePair, amount: Node): NodePair {
  const { bits } = on.type;
  const count = on.make("and", amount, bits - 1);
  const isLong = on.make("setne", on.make("and", amount, bits), 0);
  const choose = (long: () => Node, short: () => Node): Node =>
    isLong.op === "imm" ? (isLong.value ? long : short)() : on.make("select", isLong, long(), short());
  const moved = on.make(op, op === "shl" ? low : high, count);
  const emptied = choose(
    () => (op === "sra" ? on.make(op, high, bits - 1) : on.value(0)),
    () => moved,
  );
  const mixed = choose(
    () => moved,
    () => on.make(op === "shl" ? "fshl" : "fshr", high, low, count),
  );
  return op === "shl" ? [emptied, mixed] : [mixed, emptied];
}

/** `areExtended` is whether the high halves only repeat the signs of the low ones. */
function compare(on: TypedBuilder, op: string, [a, ah]: NodePair, [b, bh]: NodePair, areExtended: boolean): Node {
  if (areExtended) return on.make(op, a, b);
  const isStrict = op.endsWith("t");
  if (isStrict ? b.is(0n) || a.is(-1n) : a.is(0n) || b.is(-1n)) return on.make(op, ah, bh);
  const truth = new TypedBuilder(on.graph, I1);
  const byLow = truth.make("and", on.make("seteq", ah, bh), on.make(isStrict ? "setult" : "setule", a, b));
  return truth.make("or", on.make(interned(`${op.slice(0, -1)}t`), ah, bh), byLow);
}
