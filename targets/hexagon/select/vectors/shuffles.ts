// Gives the router every operation that moves bytes within vectors: shuffles, subvectors and inserted lanes.
import {
  type Graph,
  I32,
  isScalarInteger,
  type Node,
  type Patterns,
  typeNamed,
  type ValueType,
  withLanes,
} from "tdgen/runtime/isel";
import { machineOf, routeShuffle, type ShuffleArgument, type ShuffleSequence } from "../../shuffle/index.js";
import { vectorLength } from "../../shuffle/machine.js";
import { ANY, MOST_SOURCES } from "../../shuffle/plan.js";
import { joinVectors, loadTable } from "./constants.js";
import { type ByteOrigin, byteOrigins } from "./origins.js";
import { bytesType, hasHvxLanes, isInVectors, isVector } from "./types.js";
import { insertWords, intoScalars, vectorHolding, WORD } from "./words.js";

/** Bounds the time that a long chain of shuffles takes. */
const MOST_FOLDED = 8;
/** More scalars than this are inserted one by one. */
const MOST_SPLATS = 1;
/** About what a shuffle costs, in words that are taken out of a vector. */
const SHUFFLE_COST = 3;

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

export function lowerShuffle(node: Node, graph: Graph, patterns: Patterns): Node {
  const best = lowered.get(node) ?? cheapest(node, graph, patterns);
  lowered.set(node, best);
  return joined(node.type, best.routes, graph, patterns);
}

export function intoVectors(type: ValueType, origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Node {
  return joined(type, routeAll(origins, graph, patterns), graph, patterns);
}

export function intoVector(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Node {
  return intoVectors(bytesType(vectorLength(patterns)), origins, graph, patterns);
}

/** Bytes that are scattered over a vector are brought together before they are taken out. */
export function packIntoScalars(
  type: ValueType,
  origins: readonly ByteOrigin[],
  graph: Graph,
  patterns: Patterns,
): Node {
  const words = new Set(
    origins.map(
      (each) => each && isInVectors(each.node, patterns) && `${each.node.id} ${Math.floor(each.byte / WORD)}`,
    ),
  );
  if (words.size <= origins.length / WORD + SHUFFLE_COST) return intoScalars(type, origins, graph, patterns);
  const length = vectorLength(patterns);
  const vectors = routeAll(origins, graph, patterns).flatMap((each) => instructionsOf(each, graph, patterns));
  const packed = origins.map((each, at) => each && { node: vectors[Math.floor(at / length)], byte: at % length });
  return intoScalars(type, packed, graph, patterns);
}

function joined(type: ValueType, routes: readonly Route[], graph: Graph, patterns: Patterns): Node {
  return joinVectors(
    type,
    routes.flatMap((each) => instructionsOf(each, graph, patterns)),
    graph,
  );
}

/** A shuffle of shuffles is routed as one, if that is no dearer than each in turn. */
function cheapest(node: Node, graph: Graph, patterns: Patterns): Lowered {
  const opening = (opens: (shuffle: Node) => boolean): Lowered => {
    const origins = byteOrigins(node, (shuffle) => !isVector(shuffle.type, patterns) || opens(shuffle));
    const routes = routeAll(origins, graph, patterns);
    let cost = routes.reduce((sum, { sequence }) => sum + sequence.cost, 0);
    for (const source of new Set(origins.map((origin) => origin?.node)))
      if (source?.uses === 1) cost += lowered.get(source)?.cost ?? 0;
    // The routes leave out the cost of joining more sources than they take.
    const isWhole = startsOf(origins, vectorLength(patterns)).length <= MOST_SOURCES * routes.length;
    return { routes, cost: isWhole ? cost : Number.POSITIVE_INFINITY };
  };
  const inner = new Set<Node>();
  const apart = opening((shuffle) => inner.add(shuffle).size === 0);
  if (inner.size === 0) return apart;
  const opened = new Set<Node>();
  const folded = opening((shuffle) => opened.has(shuffle) || (opened.size < MOST_FOLDED && !!opened.add(shuffle)));
  return folded.cost <= apart.cost ? folded : apart;
}

function routeAll(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Route[] {
  const length = vectorLength(patterns);
  const vectors = Array.from({ length: Math.ceil(origins.length / length) }, (_, index) =>
    withoutScalars(
      Array.from({ length }, (__, at) => origins[index * length + at]),
      graph,
      patterns,
    ),
  );
  const routes: Route[] = [];
  for (let index = 0; index < vectors.length; index += routes[routes.length - 1].sequence.results.length) {
    const [low, high] = vectors.slice(index, index + 2);
    // A half that is all undefined needs no register.
    const pair = low.some(Boolean) && high?.some(Boolean) ? [...low, ...high] : undefined;
    const isPair = pair && startsOf(pair, length).length <= MOST_SOURCES;
    routes.push(route(isPair ? pair : withFewSources(low, graph, patterns), graph, patterns));
  }
  return routes;
}

/** Puts the bytes that are in scalar registers in a vector. */
function withoutScalars(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): readonly ByteOrigin[] {
  const nodes = new Set(origins.flatMap((origin) => origin?.node ?? []));
  const scalars = [...nodes].filter((node) => !isInVectors(node, patterns));
  const isScalar = (origin: ByteOrigin): boolean => origin !== undefined && scalars.includes(origin.node);
  if (scalars.length === 0) return origins;
  const [{ type }] = scalars;
  if (scalars.length > MOST_SPLATS || !isScalarInteger(type) || !hasHvxLanes(type)) {
    const node = insertWords(
      origins.map((origin) => (isScalar(origin) ? origin : undefined)),
      graph,
      patterns,
    );
    return origins.map((origin, byte) => (isScalar(origin) ? { node, byte } : origin));
  }
  // A scalar is in every lane of its splat, so the nearest copy serves.
  const size = type.bits / 8;
  const node = graph.make("splat", withLanes(type, origins.length / size), scalars);
  return origins.map((origin, at) =>
    origin && isScalar(origin) ? { node, byte: at - (at % size) + origin.byte } : origin,
  );
}

/** Where a vector's bytes come from more sources than the router takes, some are joined first. */
function withFewSources(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): readonly ByteOrigin[] {
  const { length } = origins;
  const starts = startsOf(origins, length);
  if (starts.length <= MOST_SOURCES) return origins;
  const isTaken = (origin: ByteOrigin): boolean =>
    origin !== undefined && indexOf(starts, origin, length) < MOST_SOURCES;
  const node = intoVector(
    origins.map((origin) => (isTaken(origin) ? origin : undefined)),
    graph,
    patterns,
  );
  return withFewSources(
    origins.map((origin, byte) => (isTaken(origin) ? { node, byte } : origin)),
    graph,
    patterns,
  );
}

/** The first byte of each vector that holds some of the bytes. */
function startsOf(origins: readonly ByteOrigin[], length: number): NonNullable<ByteOrigin>[] {
  const starts: NonNullable<ByteOrigin>[] = [];
  for (const origin of origins)
    if (origin && indexOf(starts, origin, length) < 0)
      starts.push({ node: origin.node, byte: origin.byte - (origin.byte % length) });
  return starts.sort((a, b) => a.node.id - b.node.id || a.byte - b.byte);
}

function indexOf(
  starts: readonly NonNullable<ByteOrigin>[],
  { node, byte }: NonNullable<ByteOrigin>,
  length: number,
): number {
  for (let index = 0; index < starts.length; index++)
    if (starts[index].node === node && starts[index].byte === byte - (byte % length)) return index;
  return -1;
}

function route(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Route {
  const length = vectorLength(patterns);
  const starts = startsOf(origins, length);
  const mask = origins.map((origin) =>
    origin ? indexOf(starts, origin, length) * length + (origin.byte % length) : ANY,
  );
  const sources = starts.map(({ node, byte }) => vectorHolding(node, byte, length, graph));
  return { sequence: routeShuffle(machineOf(patterns), mask), sources };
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
