// `tdgen/runtime/isel`: what generated selection code and its hooks import.
export * from "../../runtime/diagnostics/index.ts";
export { memoize, memoizeWeakly, remember } from "../../runtime/memo.ts";
export { treeBuilder } from "./graph/builders.ts";
export { Graph } from "./graph/graph.ts";
export { Node, type NodeBuilder } from "./graph/node.ts";
export { evaluatorOf, isLanewise } from "./graph/operators.ts";
export * from "./graph/value-type.ts";
export { Interpreter, type InterpreterOptions, UnknownMeaning } from "./interpreter.ts";
export * from "./machine/code.ts";
export { printInstruction } from "./machine/print.ts";
export { type Match, Patterns } from "./patterns.ts";
export { type SelectOptions, Selector } from "./selector.ts";
export type * from "./tables.ts";
