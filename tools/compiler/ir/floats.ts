// Arithmetic on floats, where flags and metadata allow a result that is quicker to compute.

import type { Span } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import { interned } from "../../../runtime/match/names.ts";
import { Node } from "../../../runtime/match/node.ts";
import { type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { doubleFromBits } from "../graph/floats.ts";
import type { Graph } from "../graph/graph.ts";
import { byLane } from "../graph/lanes.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { Support } from "../patterns/support.ts";
import type { FunctionScope } from "./reading.ts";

export function canFuse(patterns: Patterns, type: ValueType): boolean {
  const lane = withLanes(type, 1);
  return Support.of(patterns).selects("fma", lane, [lane, lane, lane], true);
}

/** The operation on each lane of its operands that are vectors. */
export function onEachLane(graph: Graph, op: string, type: ValueType, args: readonly Node[]): Node {
  return byLane(graph, type, (lane) => graph.make(op, withLanes(type, 1), lanesAt(graph, args, lane)));
}

function lanesAt(graph: Graph, args: readonly Node[], lane: number): Node[] {
  return mapList(args, (arg) =>
    arg.type.lanes === 1 ? arg : graph.extract(withLanes(arg.type, 1), arg, lane * arg.type.laneBits),
  );
}

/** It is called once the operands have been read. */
export function readArithmetic(
  reading: FunctionScope,
  op: string,
  args: readonly Node[],
  flags: readonly string[],
  span: Span,
): Node {
  const allows = (flag: string): boolean => flags.includes(flag) || flags.includes("fast");
  const exact = reading.arithmetic(op, args[0].type, args, span);
  if (exact.op === "imm") return exact;
  if (op === "fdiv" || op === "fsqrt") return approximate(reading, exact, allows("afn")) ?? exact;
  if (!allows("contract")) return exact;
  if (op === "fmul") reading.fusible.add(exact);
  return ((op === "fadd" || op === "fsub") && fuse(reading, op, args)) || exact;
}

function fuse(
  { ssa: { graph, facts }, fusible }: FunctionScope,
  op: string,
  [a, b]: readonly Node[],
): Node | undefined {
  const { type } = a;
  const signed = (node: Node): Node => (op === "fsub" ? graph.make("fneg", type, [node]) : node);
  if (!(fusible.has(a) || fusible.has(b)) || !canFuse(facts.patterns, type)) return undefined;
  return graph.make("fma", type, fusible.has(a) ? [...a.args, signed(b)] : [signed(b.args[0]), b.args[1], a]);
}

function approximate(reading: FunctionScope, { op, type, args }: Node, isLoose: boolean): Node | undefined {
  const { graph, facts } = reading.ssa;
  const [text = "0"] = reading.module.readAttached("fpmath");
  const units = /^0x[\da-f]+$/i.test(text) ? doubleFromBits(BigInt(text)) : Number(text);
  const allowed = [
    isLoose && "fast",
    (isLoose || units >= (op === "fdiv" ? 2.5 : 1)) && "close",
    reading.signature.flushesDenormals && "flushing",
  ];
  const lane = withLanes(type, 1);
  const anyOperands = mapList(args, () => new Node("argument", lane));
  const found = allowed.find(
    (kind) => kind && facts.patterns.match("legalize", new Node(interned(`${op}_${kind}`), lane, anyOperands)),
  );
  return found ? onEachLane(graph, interned(`${op}_${found}`), type, args) : undefined;
}
