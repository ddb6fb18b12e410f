// Replaces the nodes that stood for parts of the frame while its size was not known.

import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { offsetBy } from "../graph/accesses.ts";
import type { Graph } from "../graph/graph.ts";
import { know } from "../graph/known-bits.ts";
import type { FrameRules } from "../patterns/tables.ts";
import type { StackFrame } from "../ssa/frame.ts";
import type { SsaFunction } from "../ssa/function.ts";

/** The value of a register that does not change. */
export function registerValue(graph: Graph, type: ValueType, { bank, index }: BankRegister): Node {
  return graph.make("register", type, NO_NODES, [bank, index]);
}

/** What a stack pointer or a frame pointer points at. Without one, that is 0. */
export function stackAddress(graph: Graph, { pointer, rules }: StackFrame, register: BankRegister | undefined): Node {
  if (register === undefined) return graph.constant(pointer, 0n);
  const value = registerValue(graph, pointer, register);
  if (rules?.threads === undefined) return value;
  if (rules.threads.scale > 1) return graph.make("stack_address", pointer, [value]);
  // A thread's stack starts at 0, and no frame may take a quarter of all addresses.
  know(value, ~(pointer.mask >> 2n), 0n);
  return value;
}

export function placeInFrame({ graph, facts: { frame } }: SsaFunction, { op, type }: Node): Node | undefined {
  if (op === "incoming" && frame.rules?.threads) return stackAddress(graph, frame, frame.base);
  if (op !== "variables" && op !== "outgoing" && op !== "outgoing_size") return undefined;
  const { stackPointer } = frame.rules as FrameRules;
  if (op === "outgoing_size") return graph.constant(type, BigInt(frame.outgoingSize));
  if (op === "variables") return offsetBy(graph, stackAddress(graph, frame, frame.base), frame.variablesStart);
  return frame.isDynamic
    ? graph.effect("get_register", type, NO_NODES, stackPointer)
    : stackAddress(graph, frame, stackPointer);
}
