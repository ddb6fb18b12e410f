// Replaces the nodes that stood for parts of the frame while its size was not known.
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { offsetBy } from "../graph/accesses.ts";
import type { Graph } from "../graph/graph.ts";
import type { FrameRules } from "../patterns/tables.ts";
import type { SsaFunction } from "../ssa/function.ts";

/** The value of a register that does not change. */
export function registerValue(graph: Graph, type: ValueType, { bank, index }: BankRegister): Node {
  return graph.make("register", type, NO_NODES, [bank, index]);
}

export function placeInFrame({ graph, facts: { frame } }: SsaFunction, { op, type }: Node): Node | undefined {
  if (op !== "variables" && op !== "outgoing" && op !== "outgoing_size") return undefined;
  const { stackPointer } = frame.rules as FrameRules;
  if (op === "outgoing_size") return graph.constant(type, BigInt(frame.outgoingSize));
  if (op === "variables") return offsetBy(graph, registerValue(graph, type, frame.base), frame.variablesStart);
  return frame.isDynamic
    ? graph.effect("get_register", type, NO_NODES, stackPointer)
    : registerValue(graph, type, stackPointer);
}
