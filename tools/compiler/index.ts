// `tdgen/runtime/isel`: what generated selection code and its hooks import.
export * from "../../runtime/diagnostics/index.ts";
export { Node, type NodeBuilder } from "../../runtime/match/node.ts";
export type * from "../../runtime/match/types.ts";
export * from "../../runtime/match/value-type.ts";
export { memoize, memoizeWeakly, remember } from "../../runtime/memo.ts";
export { treeBuilder } from "./graph/builders.ts";
export { Graph } from "./graph/graph.ts";
export { evaluatorOf, isLanewise } from "./graph/operators.ts";
export type * from "./hooks.ts";
export { Interpreter, type InterpreterOptions, UnknownMeaning } from "./interpreter.ts";
export { OutOfRegisters } from "./machine/allocate.ts";
export * from "./machine/code.ts";
export { functionEnding, functionHeading, type LinkedSymbol } from "./machine/symbols.ts";
export type { SelectedFunction, SelectedInstruction } from "./machine/values.ts";
export { type Match, Patterns } from "./patterns/patterns.ts";
export * from "./patterns/tables.ts";
export { type SelectOptions, Selector } from "./selector.ts";
