// A function in SSA form: blocks, and one graph of nodes for all of them.

import type { Span } from "../../../runtime/diagnostics/index.ts";
import { append, emptyList, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";
import type { LinkedSymbol } from "../output/symbols.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention } from "../patterns/tables.ts";
import type { StoredParameters } from "./argument-memory.ts";
import type { BasicBlock } from "./blocks.ts";
import type { EntryValues } from "./entry-values.ts";
import type { StackFrame } from "./frame.ts";

export interface FunctionFacts {
  readonly symbol: LinkedSymbol;
  readonly span: Span;
  /** Those of the processor in the mode that the function asks for. */
  readonly patterns: Patterns;
  readonly convention: Convention;
  readonly frame: StackFrame;
  /** By name, with its quotes if it is a string. */
  readonly attributes: ReadonlyMap<string, { readonly value: string; readonly span: Span }>;
  /** The items of the node that is attached to it as this kind of metadata. */
  readonly metadata: (kind: string) => readonly string[] | undefined;
  readonly entryValues: EntryValues;
  /** Set if its convention has the arguments in memory. */
  readonly storedParameters: StoredParameters | undefined;
  /** How many bytes it and its callees need of the memory that a group of threads shares. */
  readonly groupBytes: number;
  /** Starts the names of its labels. */
  readonly labelPrefix: string;
}

export class SsaFunction {
  readonly facts: FunctionFacts;
  readonly graph: Graph;
  /** The entry is first. */
  blocks: BasicBlock[] = [];

  constructor(facts: FunctionFacts, graph: Graph) {
    this.facts = facts;
    this.graph = graph;
  }

  /** Adds an effect to the block that the graph is at. */
  perform(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node {
    const node = this.graph.effect(op, type, args, data);
    const block = this.graph.home as BasicBlock;
    block.effects = append(block.effects, node);
    return node;
  }

  /** The nodes that are needed for their own sake. */
  roots(): Node[] {
    const roots = emptyList<Node>();
    for (let index = 0; index < this.blocks.length; index++) {
      const { effects, exit, returned, successors } = this.blocks[index];
      for (let at = 0; at < effects.length; at++) roots.push(effects[at]);
      if (exit) roots.push(exit);
      if (returned) for (let at = 0; at < returned.length; at++) roots.push(returned[at].node);
      for (let edge = 0; edge < successors.length; edge++) {
        const { args } = successors[edge];
        for (let at = 0; at < args.length; at++) roots.push(args[at]);
      }
    }
    return roots;
  }

  replaceRoots(replacement: (root: Node) => Node): void {
    for (let index = 0; index < this.blocks.length; index++) {
      const block = this.blocks[index];
      const { effects, exit, returned, successors } = block;
      for (let at = 0; at < effects.length; at++) effects[at] = replacement(effects[at]);
      if (exit) block.exit = replacement(exit);
      if (returned?.length) block.returned = mapList(returned, (each) => ({ ...each, node: replacement(each.node) }));
      for (let at = 0; at < successors.length; at++) {
        const edge = successors[at];
        if (edge.args.length > 0) edge.args = mapList(edge.args, replacement);
      }
    }
  }
}

/** Some of the nodes, in their order, by the indexes of their blocks. */
export function nodesByBlock(
  { blocks }: SsaFunction,
  nodes: readonly Node[],
  isWanted: (node: Node) => boolean,
): (readonly Node[])[] {
  const lists = mapList(blocks, (): readonly Node[] => NOTHING);
  for (let at = 0; at < nodes.length; at++) {
    if (!isWanted(nodes[at])) continue;
    const { index } = nodes[at].home as BasicBlock;
    lists[index] = append(lists[index], nodes[at]);
  }
  return lists;
}
