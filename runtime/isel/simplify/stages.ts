// Rewrites a function until the patterns can cover it. Each pass builds a new graph from the last, in order.
import { Graph, liveNodes } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import type { Patterns } from "../patterns.ts";
import { markDemandedBits, narrow } from "./demanded-bits.ts";
import { splitVector } from "./split.ts";

export interface Body {
  readonly graph: Graph;
  /** The effects, in order, and then what is returned. */
  readonly roots: readonly Node[];
}

/** The rules of `simplify` run in every stage, before the stage's own. */
const STAGES = ["simplify", "split", "legalize"];
/** Rules whose results nest deeper than this are taken to be going round in circles. */
const DEEPEST = 40;

export function runStages(body: Body, patterns: Patterns): Body {
  let current = body;
  let changed = true;
  for (const stage of STAGES) ({ body: current, changed } = rebuild(current, stage, patterns));
  // Only a new pass knows which bits of the nodes that the last one made are used.
  if (changed) current = rebuild(current, "legalize", patterns).body;
  current.graph.rewrite = undefined;
  return current;
}

function rebuild({ roots }: Body, stage: string, patterns: Patterns): { body: Body; changed: boolean } {
  const nodes = liveNodes(roots);
  markDemandedBits(nodes, roots);
  const graph = new Graph(patterns.table.operations);
  const { splitsVectors, hooks } = patterns.table;
  const splits = (node: Node): boolean =>
    hooks?.splits?.(node, graph, patterns) ??
    (splitsVectors && involvesVector(node) && !patterns.match("select", node, graph));
  let changed = false;
  let depth = 0;
  graph.rewrite = (node) => {
    if (depth === DEEPEST) return undefined;
    depth++;
    let result = patterns.apply("simplify", node, graph)?.result;
    if (stage !== "simplify") result ??= patterns.apply(stage, node, graph)?.result;
    if (stage === "split" && result === undefined && splits(node)) {
      result = splitVector(graph, node);
    }
    depth--;
    changed ||= result !== undefined;
    return result;
  };

  const copyOf = (node: Node): Node => node.copy as Node;
  for (const node of nodes) {
    graph.start = node.start;
    const args = node.args.map(copyOf);
    let copy: Node | undefined;
    if (node.op === "imm") copy = graph.constant(node.type, node.value);
    else if (node.op === "text") copy = graph.text(node.data as string);
    else if (node.pinned || node.op === "argument") {
      copy = graph.unique(node.op, node.type, args, node.data);
      copy.pinned = node.pinned;
      copy.divergent = node.divergent;
      copy.zeros = node.zeros;
      copy.signBits = node.signBits;
    } else {
      const { demand } = node;
      copy = node.op === "undef" ? undefined : narrow(graph, node, args, demand);
      changed ||= copy !== undefined;
      copy ??= graph.make(node.op, node.type, args, node.data);
      if (demand !== 0n && demand !== node.type.mask && (demand & ~(copy.zeros | copy.ones)) === 0n)
        copy = graph.constant(node.type, copy.ones);
    }
    copy.uses += node.uses;
    node.copy = copy;
  }
  return { body: { graph, roots: roots.map(copyOf) }, changed };
}

function involvesVector({ op, type }: Node): boolean {
  return type.lanes > 1 || op === "extractelement";
}
