// Loads and stores of part of a vector. They reach only the aligned blocks that hold some of its bytes.
import { type Graph, I32, type Node, type Patterns, UNTYPED, type ValueType } from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import { bytesType, isVector, vectorOf } from "./types.js";

export function isPartialAccess(node: Node, patterns: Patterns): boolean {
  const { type } = node.op === "store" ? node.args[0] : node;
  return (
    (node.op === "load" || node.op === "store") && isVector(type, patterns) && type.bits < 8 * vectorLength(patterns)
  );
}

export function lowerPartialAccess(node: Node, graph: Graph, patterns: Patterns): Node {
  const { op, args } = node;
  const [address, , alignment] = args.slice(-3);
  const length = vectorLength(patterns);
  const size = (op === "load" ? node : args[0]).type.bits / 8;
  const [vector, mask] = [bytesType(length), vectorOf(1, length)];
  const number = (value: number): Node => graph.constant(I32, BigInt(value));
  const apply = (name: string, type: ValueType, ...inputs: Node[]): Node =>
    graph.instruction(patterns.instruction(name), type, inputs);
  const last = graph.make("add", I32, [address, number(size - 1)]);
  const isInOneBlock = alignment.value >= size;

  if (op === "load") {
    const block = (at: Node): Node => apply("V6_vL32b_ai", vector, at, number(0));
    const low = block(address);
    return alignment.value >= length
      ? low
      : apply("V6_valignb", vector, isInOneBlock ? low : block(last), low, address);
  }
  const store = (where: Node, at: Node, value: Node): Node =>
    apply("V6_vS32b_qpred_ai", UNTYPED, where, at, number(0), value);
  const value = graph.unique("bitcast", vector, [args[0]]);
  const first = apply("V6_pred_scalar2", mask, number(size));
  if (alignment.value >= length) return store(first, address, value);
  const turned = apply("V6_vlalignb", vector, value, value, address);
  const [ones, zeros] = [apply("V6_vandqrt", vector, first, number(-1)), graph.constant(vector, 0n)];
  const part = (high: Node, low: Node, at: Node): Node =>
    store(apply("V6_vandvrt", mask, apply("V6_vlalignb", vector, high, low, address), number(-1)), at, turned);
  const low = part(ones, zeros, address);
  return isInOneBlock ? low : graph.unique("sequence", UNTYPED, [low, part(zeros, ones, last)]);
}
