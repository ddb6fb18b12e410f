// Atomic operations as calls of libatomic.

import type { Node } from "../../../runtime/match/node.ts";
import { UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { callLibrary, libraryInt } from "../abi/calls.ts";
import { canCallLibrary, loadLeaves, newVariable, storeLeaves } from "../abi/memory.ts";
import type { SsaFunction } from "../ssa/function.ts";

const NAMES = new Map([
  ["atomic_load", "load"],
  ["atomic_store", "store"],
  ["atomic_xchg", "exchange"],
  ["atomic_cmpxchg", "compare_exchange"],
  ...["add", "sub", "and", "or", "xor", "nand"].map((name) => [`atomic_${name}`, `fetch_${name}`] as const),
]);
const SIZES = [1, 2, 4, 8, 16];
/** C's `memory_order` for each ordering, and for an exchange that fails, which stores nothing. */
const ORDERS = [0n, 2n, 3n, 4n, 5n];
const FAILURE_ORDERS = [0n, 2n, 0n, 2n, 5n];

/** Its values are integers. Undefined if there is no such function. */
export function callAtomic(
  ssa: SsaFunction,
  op: string,
  type: ValueType,
  [address, ...values]: readonly Node[],
  ordering: number,
): Node | undefined {
  const { graph } = ssa;
  const bits = values.at(0)?.type ?? type;
  const size = bits.bits / 8;
  if (!NAMES.has(op) || !SIZES.includes(size) || !canCallLibrary(ssa)) return undefined;
  const name = `__atomic_${NAMES.get(op)}_${size}`;
  // The callee may count on a narrow value having been extended.
  const int = libraryInt(ssa);
  const passed = values.map((each) => (bits.bits < int.bits ? graph.make("zext", int, [each]) : each));
  const order = graph.constant(int, ORDERS[ordering]);
  if (op !== "atomic_cmpxchg") return callLibrary(ssa, name, type, [address, ...passed, order]);
  // It leaves the old value where the expected one was.
  const [leaves, old] = [[{ type: bits, offset: 0 }], newVariable(ssa, size, size)];
  storeLeaves(ssa, leaves, values, old);
  const failureOrder = graph.constant(int, FAILURE_ORDERS[ordering]);
  callLibrary(ssa, name, UNTYPED, [address, old.address, passed[1], order, failureOrder]);
  return loadLeaves(ssa, leaves, old)[0];
}
