// Gives the router every operation that moves bytes within vectors: shuffles, subvectors and inserted lanes.
import { type Graph, I32, type Node, type Patterns, typeNamed, withLanes } from "tdgen/runtime/isel";
import { machineOf, routeShuffle, type ShuffleArgument, type ShuffleSequence } from "../shuffle/index.js";
import { vectorLength } from "../shuffle/machine.js";
import { ANY, MOST_SOURCES } from "../shuffle/plan.js";
import { bytesType, joinVectors, loadTable } from "./constants.js";
import { type ByteOrigin, movesBytes, originOf } from "./origins.js";

/** Bounds the time that a long chain of shuffles takes. */
const MOST_FOLDED = 8;

/** A vector or a pair of the result. */
interface Route {
  readonly sequence: ShuffleSequence;
  readonly sources: readonly Node[];
}

interface Lowered {
  readonly routes: readonly Route[];
  /** With that of the shuffles that are computed only for it. */
  readonly cost: number;
}

const lowered = new WeakMap<Node, Lowered>();

export function lowerShuffle(node: Node, graph: Graph, patterns: Patterns): Node | undefined {
  // A node that no other uses is part of a result, and is in whole registers.
  if (node.uses === 0 || !movesBytes(node) || node.op === "bitcast") return undefined;
  const best = lowered.get(node) ?? cheapest(node, graph, patterns);
  if (best === undefined) return undefined;
  lowered.set(node, best);
  const parts = best.routes.flatMap((route) => instructionsOf(route, graph, patterns));
  return joinVectors(node.type, parts, graph);
}

/** A shuffle of shuffles is routed as one, if that is no dearer than each in turn. */
function cheapest(node: Node, graph: Graph, patterns: Patterns): Lowered | undefined {
  const inner = new Set<Node>();
  const apart = routeAll(node, (shuffle) => inner.add(shuffle).size === 0, graph, patterns);
  if (inner.size === 0) return apart;
  const opened = new Set<Node>();
  const opens = (shuffle: Node): boolean => opened.has(shuffle) || (opened.size < MOST_FOLDED && !!opened.add(shuffle));
  const folded = routeAll(node, opens, graph, patterns);
  if (apart === undefined || folded === undefined) return apart ?? folded;
  return folded.cost <= apart.cost ? folded : apart;
}

function routeAll(
  node: Node,
  opens: (shuffle: Node) => boolean,
  graph: Graph,
  patterns: Patterns,
): Lowered | undefined {
  const length = vectorLength(patterns);
  const size = node.type.bits / 8;
  const origins: ByteOrigin[] = [];
  const sources = new Set<Node>();
  while (origins.length < size || origins.length % length !== 0) {
    const origin = origins.length < size ? originOf(node, origins.length, opens) : undefined;
    if (origin && origin.node !== origins.at(-1)?.node) sources.add(origin.node);
    origins.push(origin);
  }
  const routes: Route[] = [];
  for (let at = 0; at < origins.length; at += routes[routes.length - 1].sequence.results.length * length) {
    const next = (count: number): Route | undefined => route(origins.slice(at, at + count * length), graph, patterns);
    // A half that is all undefined needs no register.
    const isUsed = (half: number): boolean => origins.slice(at + half * length, at + (half + 1) * length).some(Boolean);
    const found = (isUsed(0) && isUsed(1) ? next(2) : undefined) ?? next(1);
    if (found === undefined) return undefined;
    routes.push(found);
  }
  let cost = routes.reduce((sum, { sequence }) => sum + sequence.cost, 0);
  for (const source of sources) if (source.uses === 1) cost += lowered.get(source)?.cost ?? 0;
  return { routes, cost };
}

/** Undefined if the bytes come from more vectors than the router takes. */
function route(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Route | undefined {
  const length = vectorLength(patterns);
  // The first byte of each vector that holds some of them.
  const starts: NonNullable<ByteOrigin>[] = [];
  const indexOf = ({ node, byte }: NonNullable<ByteOrigin>): number => {
    const start = byte - (byte % length);
    for (let index = 0; index < starts.length; index++) {
      if (starts[index].node === node && starts[index].byte === start) return index;
    }
    return starts.push({ node, byte: start }) - 1;
  };
  if (origins.some((origin) => origin && indexOf(origin) === MOST_SOURCES)) return undefined;
  starts.sort((a, b) => a.node.id - b.node.id || a.byte - b.byte);
  const mask = origins.map((origin, at) => {
    if (origin === undefined) return ANY;
    // A scalar is in every lane of its vector, so the nearest copy serves.
    const { lanes, bits } = origin.node.type;
    const lane = lanes === 1 ? at - (at % (bits / 8)) : 0;
    return indexOf(origin) * length + ((lane + origin.byte) % length);
  });
  const sources = starts.map((start) => vectorHolding(start, length, graph));
  return { sequence: routeShuffle(machineOf(patterns), mask), sources };
}

function vectorHolding({ node, byte }: NonNullable<ByteOrigin>, length: number, graph: Graph): Node {
  const { type } = node;
  if (type.lanes === 1) return graph.make("splat", withLanes(type, Math.ceil((8 * length) / type.bits)), [node]);
  return type.bits <= 8 * length ? node : graph.extract(bytesType(length), node, 8 * byte);
}

function instructionsOf({ sequence, sources }: Route, graph: Graph, patterns: Patterns): Node[] {
  const length = vectorLength(patterns);
  const vector = bytesType(length);
  const steps: Node[] = [];
  const nodeOf = (input: ShuffleArgument): Node => {
    if ("table" in input) return loadTable(input.table, graph, patterns);
    if ("immediate" in input) return graph.constant(I32, BigInt(input.immediate));
    if ("scalar" in input) return graph.constant(I32, BigInt(input.scalar));
    if ("source" in input) {
      const source = sources[input.source] ?? graph.make("undef", vector, []);
      return source.type.bits === vector.bits ? source : graph.unique("bitcast", vector, [source]);
    }
    const step = steps[input.step];
    return step.type.bits > vector.bits ? graph.extract(vector, step, input.part * vector.bits) : step;
  };
  for (const { instruction: name, inputs } of sequence.steps) {
    const instruction = patterns.instruction(name);
    const [{ bank, length: count }] = instruction.outputs[0].registers;
    const isCondition = patterns.table.banks[bank].name === "Masks";
    const type = isCondition ? typeNamed(`v${length}i1`) : bytesType(count * length);
    steps.push(graph.instruction(instruction, type, inputs.map(nodeOf)));
  }
  return sequence.results.map(nodeOf);
}
