// Variables on the stack, and copying and filling memory.

import type { Node } from "../../../runtime/match/node.ts";
import { integerType, UNTYPED } from "../../../runtime/match/value-type.ts";
import { argsAt, type MemoryPlace, offsetBy, resize } from "../graph/accesses.ts";
import { copyInPlace, fillInPlace } from "../legalize/copies.ts";
import type { ValueLeaf } from "../ssa/argument-memory.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { callLibrary, libraryInt } from "./calls.ts";
import { stackArea } from "./pieces.ts";

/** A longer copy or fill is a call. */
const MOST_ACCESSES = 8;

export function newVariable(ssa: SsaFunction, size: number, alignment: number): MemoryPlace {
  const { graph, facts } = ssa;
  const { frame } = facts;
  // What the frame cannot align is given room to be aligned in.
  const slack = Math.max(0, alignment - frame.surestAlignment);
  const offset = frame.addVariable(size + slack, alignment - slack);
  const { address: start, space } = stackArea(ssa, "variables");
  const address = offsetBy(graph, start, offset + slack);
  if (slack === 0) return { address, space, alignment };
  return {
    address: graph.make("and", frame.pointer, [address, graph.constant(frame.pointer, BigInt(-alignment))]),
    space,
    alignment,
  };
}

export function loadLeaves({ graph }: SsaFunction, leaves: readonly ValueLeaf[], from: MemoryPlace): Node[] {
  return leaves.map(({ type, offset }) => graph.effect("load", type, argsAt(graph, from, offset)));
}

export function storeLeaves(
  ssa: SsaFunction,
  leaves: readonly ValueLeaf[],
  values: readonly Node[],
  to: MemoryPlace,
): void {
  for (const [at, { offset }] of leaves.entries())
    if (values[at].op !== "undef") ssa.perform("store", UNTYPED, [values[at], ...argsAt(ssa.graph, to, offset)]);
}

export function copyMemory(ssa: SsaFunction, to: MemoryPlace, from: MemoryPlace, size: Node, mayOverlap = false): void {
  if (!canCallLibrary(ssa)) {
    copyInPlace(ssa, to, from, size, mayOverlap);
    return;
  }
  const leaves = leavesOf(ssa, size, Math.min(to.alignment, from.alignment));
  const { pointer } = ssa.facts.frame;
  if (leaves === undefined)
    callLibrary(ssa, mayOverlap ? "memmove" : "memcpy", UNTYPED, [
      to.address,
      from.address,
      resize(ssa.graph, size, pointer, "zext"),
    ]);
  else if (mayOverlap) storeLeaves(ssa, leaves, loadLeaves(ssa, leaves, from), to);
  else for (const leaf of leaves) storeLeaves(ssa, [leaf], loadLeaves(ssa, [leaf], from), to);
}

export function fillMemory(ssa: SsaFunction, to: MemoryPlace, byte: Node, size: Node): void {
  if (!canCallLibrary(ssa)) {
    fillInPlace(ssa, to, byte, size);
    return;
  }
  const { graph } = ssa;
  const { pointer } = ssa.facts.frame;
  const leaves = leavesOf(ssa, size, to.alignment);
  if (leaves === undefined) {
    const value = graph.make("zext", libraryInt(ssa), [byte]);
    callLibrary(ssa, "memset", UNTYPED, [to.address, value, resize(graph, size, pointer, "zext")]);
  } else if (leaves.length > 0) {
    const [{ type: widest }] = leaves;
    const repeated = graph.make("mul", widest, [
      graph.make("zext", widest, [byte]),
      graph.constant(widest, widest.mask / 255n),
    ]);
    storeLeaves(
      ssa,
      leaves,
      leaves.map(({ type }) => graph.extract(type, repeated, 0)),
      to,
    );
  }
}

export function canCallLibrary({ facts: { patterns } }: SsaFunction): boolean {
  return patterns.table.hasLibrary && patterns.stage("select").has("call");
}

/** The accesses that cover so many bytes, widest first. Undefined if they would be too many. */
function leavesOf({ facts }: SsaFunction, size: Node, alignment: number): ValueLeaf[] | undefined {
  const { frame } = facts;
  if (size.op !== "imm") return undefined;
  const leaves: ValueLeaf[] = [];
  let bytes = Math.min(alignment, frame.pointer.bits / 8);
  for (let offset = 0; offset < size.value; offset += bytes) {
    while (offset + bytes > size.value) bytes /= 2;
    if (leaves.push({ type: integerType(8 * bytes), offset }) > MOST_ACCESSES) return undefined;
  }
  return leaves;
}
