// Does an operation on integers in a wider type.
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { TypedBuilder } from "./builder.ts";
import type { Legalizer } from "./legalizer.ts";

/** For the operations whose low bits are the result: how each operand is extended. */
const EXTENSIONS = new Map<string, readonly string[]>(
  [
    ["add sub mul and or xor", "anyext anyext"],
    ["shl", "anyext zext"],
    ["srl udiv urem umin umax usubsat", "zext zext"],
    ["sra", "sext zext"],
    ["sdiv srem smin smax setlt setle", "sext sext"],
    ["ctpop uint_to_fp", "zext"],
    ["sint_to_fp", "sext"],
  ].flatMap(([ops, kinds]) => ops.split(" ").map((op) => [op, kinds.split(" ")] as const)),
);

export function widen({ graph }: Legalizer, node: Node, type: ValueType, wide: ValueType): Node | undefined {
  const { op, args } = node;
  const on = new TypedBuilder(graph, wide);
  // A small negative constant fits more operands than a large positive one.
  const extend = (kind: string, at: number): Node =>
    on.make(kind === "anyext" && args[at].op === "imm" && type.bits > 1 ? "sext" : kind, args[at]);
  const low = (result: Node): Node => (result.type === wide ? graph.extract(type, result, 0) : result);
  const clamped = (exact: Node): Node => low(on.make("smin", on.make("smax", exact, -type.signBit), type.signBit - 1n));
  const spare = wide.bits - type.bits;
  const kinds = EXTENSIONS.get(op);
  if (kinds)
    return op.endsWith("_to_fp")
      ? graph.make(op, node.type, mapList(kinds, extend))
      : low(on.make(op, extend(kinds[0], 0), kinds.length > 1 ? extend(kinds[1], 1) : undefined));
  switch (op) {
    case "seteq":
    case "setne":
    case "setult":
    case "setule": {
      // Either extension keeps the order, so it takes the one that has been done.
      const kind = args.every(isSignExtended) && !args.every(isZeroExtended) ? "sext" : "zext";
      return on.make(op, extend(kind, 0), extend(kind, 1));
    }
    case "select":
      return low(on.make(op, args[0], extend("anyext", 1), extend("anyext", 2)));
    case "ctlz":
      return low(on.make("sub", on.make(op, extend("zext", 0)), spare));
    case "cttz":
      return low(on.make(op, on.make("or", extend("anyext", 0), 1n << BigInt(type.bits))));
    case "bswap":
    case "bitreverse":
      return low(on.make("srl", on.make(op, extend("anyext", 0)), spare));
    case "fp_to_sint":
    case "fp_to_uint":
      return low(on.make(op, args[0]));
    case "fp_to_uint_sat":
      return low(on.make("umin", on.make(op, args[0]), type.mask));
    case "fp_to_sint_sat":
      return clamped(on.make(op, args[0]));
    case "mulhu":
    case "mulhs": {
      const kind = op === "mulhu" ? "zext" : "sext";
      const double = new TypedBuilder(graph, 2 * type.bits <= wide.bits ? wide : integerType(2 * wide.bits));
      return graph.extract(type, double.make("mul", double.make(kind, args[0]), double.make(kind, args[1])), type.bits);
    }
    case "uaddsat":
      return low(on.make("umin", on.make("add", extend("zext", 0), extend("zext", 1)), type.mask));
    case "saddsat":
    case "ssubsat":
      return clamped(on.make(op === "saddsat" ? "add" : "sub", extend("sext", 0), extend("sext", 1)));
    default:
      return undefined;
  }
}

function isSignExtended({ op, type, args }: Node): boolean {
  return op === "imm" || (op === "extract" && args[1].value === 0n && args[0].signBits > args[0].type.bits - type.bits);
}

function isZeroExtended({ op, type, args }: Node): boolean {
  return (
    op === "imm" || (op === "extract" && args[1].value === 0n && (args[0].zeros | type.mask) === args[0].type.mask)
  );
}
