// Copies and fills memory for a processor that has no library. Accesses are wide, and are split later if they must be.
import type { Node } from "../../../runtime/match/node.ts";
import { I32, integerType, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { accessArgs, type MemoryPlace, resize } from "../graph/accesses.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { addLoop } from "../ssa/inner-loops.ts";
import { TypedBuilder } from "./builder.ts";

/** In bytes. */
const WIDEST = 16;
/** A longer one is a loop. */
const MOST_UNROLLED = 256;

/** The value to store at an offset. */
type PieceSource = (type: ValueType, offset: Node) => Node;

export function copyInPlace(
  ssa: SsaFunction,
  to: MemoryPlace,
  from: MemoryPlace,
  size: Node,
  mayOverlap: boolean,
): void {
  const { graph } = ssa;
  const source: PieceSource = (type, offset) => graph.effect("load", type, argsFor(ssa, from, type, offset));
  if (!mayOverlap || isShort(size)) {
    fill(ssa, to, size, source);
    return;
  }
  const on = new TypedBuilder(graph, size.type);
  const isForward = on.make("setult", inDefaultSpace(ssa, to), inDefaultSpace(ssa, from));
  const last = on.make("sub", size, 1);
  repeat(ssa, on.value(0), size, 1, (count) => {
    const offset = on.make("select", isForward, count, on.make("sub", last, count));
    store(ssa, to, source(integerType(8), offset), offset);
  });
}

export function fillInPlace(ssa: SsaFunction, to: MemoryPlace, byte: Node, size: Node): void {
  const { graph } = ssa;
  const on = new TypedBuilder(graph, I32);
  const word = on.make("mul", on.make("zext", byte), 0x01010101);
  const widest = graph.make("concat", integerType(8 * WIDEST), Array(WIDEST / 4).fill(word));
  fill(ssa, to, size, (type) => graph.extract(type, widest, 0));
}

const isShort = ({ op, value }: Node): boolean => op === "imm" && value <= MOST_UNROLLED;

/** A short one reads all before it writes, which also hides the time that loads take. */
function fill(ssa: SsaFunction, to: MemoryPlace, size: Node, source: PieceSource): void {
  const on = new TypedBuilder(ssa.graph, size.type);
  const move = (bytes: number) => (offset: Node) => store(ssa, to, source(integerType(8 * bytes), offset), offset);
  const looped = isShort(size) ? on.value(0) : on.make("and", size, -WIDEST);
  if (!isShort(size)) repeat(ssa, on.value(0), looped, WIDEST, move(WIDEST));
  if (size.op !== "imm") {
    repeat(ssa, looped, size, 1, move(1));
    return;
  }
  const pieces: [Node, Node][] = [];
  for (let offset = Number(looped.value), bytes = WIDEST; offset < size.value; offset += bytes) {
    while (offset + bytes > size.value) bytes /= 2;
    pieces.push([source(integerType(8 * bytes), on.value(offset)), on.value(offset)]);
  }
  for (const [value, offset] of pieces) store(ssa, to, value, offset);
}

function repeat(ssa: SsaFunction, start: Node, end: Node, step: number, body: (offset: Node) => void): void {
  const on = new TypedBuilder(ssa.graph, end.type);
  const trip = (offset: Node): { next: Node; repeats: Node } => {
    body(offset);
    const next = on.make("add", offset, step);
    return { next, repeats: on.make("setne", next, end) };
  };
  addLoop(ssa, start, trip, end.op === "imm" ? undefined : on.make("setne", start, end));
}

function store(ssa: SsaFunction, to: MemoryPlace, value: Node, offset: Node): void {
  ssa.perform("store", UNTYPED, [value, ...argsFor(ssa, to, value.type, offset)]);
}

/** An offset is a multiple of the access's size. */
function argsFor(
  { graph }: SsaFunction,
  { address, space, alignment }: MemoryPlace,
  type: ValueType,
  offset: Node,
): Node[] {
  const at = graph.make("add", address.type, [address, resize(graph, offset, address.type, "zext")]);
  return accessArgs(graph, at, space, Math.min(alignment, type.bits / 8));
}

function inDefaultSpace({ graph, facts }: SsaFunction, { address, space }: MemoryPlace): Node {
  const spaces = [space, 0].map((each) => graph.constant(I32, BigInt(each)));
  return space === 0 ? address : graph.make("addrspacecast", facts.patterns.pointerTo(0), [address, ...spaces]);
}
