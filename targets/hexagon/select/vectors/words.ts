// Takes bytes between vector registers and scalar ones, a word at a time.
import { fromLanes, type Graph, I32, integerType, type Node, type Patterns, type ValueType } from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import type { ByteOrigin } from "./origins.js";
import { bytesType, isInVectors, vectorOf } from "./types.js";

export const WORD = 4;

/** The word that holds a byte of a value, in a scalar register. */
export function wordHolding({ node, byte }: NonNullable<ByteOrigin>, graph: Graph, patterns: Patterns): Node {
  const start = byte - (byte % WORD);
  if (node.op === "imm") return graph.constant(I32, node.value >> BigInt(8 * start));
  if (isInVectors(node, patterns)) {
    const length = vectorLength(patterns);
    const offset = graph.constant(I32, BigInt(start % length));
    return graph.instruction(patterns.instruction("V6_extractw"), I32, [
      vectorHolding(node, byte, length, graph),
      offset,
    ]);
  }
  const part = integerType(Math.min(I32.bits, node.type.bits - 8 * start));
  return graph.make("anyext", I32, [graph.extract(part, node, 8 * start)]);
}

/** Of a value that is in vector registers. */
export function vectorHolding(node: Node, byte: number, length: number, graph: Graph): Node {
  const vector = bytesType(length);
  if (node.type.bits === vector.bits) return node;
  return graph.unique("extract", vector, [node, graph.constant(I32, BigInt(8 * (byte - (byte % length))))]);
}

/** Each run of neighbouring bytes is shifted into its place. Undefined if any word will do. */
function wordOf(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Node | undefined {
  const apply = (op: string, value: Node, number: number): Node =>
    number === 0 ? value : graph.make(op, I32, [value, graph.constant(I32, BigInt(number))]);
  let word: Node | undefined;
  for (let at = 0, end = 1; at < origins.length; at = end++) {
    const origin = origins[at];
    if (origin === undefined) continue;
    const from = origin.byte % WORD;
    const follows = (next: ByteOrigin): boolean =>
      next?.node === origin.node && next.byte === origin.byte + end - at && from + end - at < WORD;
    while (follows(origins[end])) end++;
    let run = apply("srl", wordHolding(origin, graph, patterns), 8 * from);
    if (from + end - at < WORD && origins.slice(end).some(Boolean)) run = apply("and", run, 2 ** (8 * (end - at)) - 1);
    run = apply("shl", run, 8 * at);
    word = word ? graph.make("or", I32, [word, run]) : run;
  }
  return word;
}

function wordsOf(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): (Node | undefined)[] {
  return Array.from({ length: Math.ceil(origins.length / WORD) }, (_, index) =>
    wordOf(origins.slice(WORD * index, WORD * (index + 1)), graph, patterns),
  );
}

export function intoScalars(type: ValueType, origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Node {
  const words = wordsOf(origins, graph, patterns).map((word) => word ?? graph.undef(I32));
  const whole = graph.unique("concat", integerType(I32.bits * words.length), words);
  // A type of conditions would not be taken for a part of the words.
  return graph.unique("extract", integerType(Math.max(8, type.bits)), [whole, graph.constant(I32, 0n)]);
}

/** One vector. It starts as the constant words, or as a splat, and turns so that each other word can go in its front. */
export function insertWords(origins: readonly ByteOrigin[], graph: Graph, patterns: Patterns): Node {
  const words = wordsOf(origins, graph, patterns);
  const type = vectorOf(I32.bits, vectorLength(patterns) / WORD);
  const apply = (name: string, ...args: Node[]): Node => graph.instruction(patterns.instruction(name), type, args);
  const constant = words.find((word) => word?.op === "imm");
  const first = constant ?? words.find(Boolean) ?? graph.undef(I32);
  const constantAt = (index: number): bigint => (words[index]?.op === "imm" ? words[index] : first).value;
  let vector = constant ? graph.constant(type, fromLanes(type, constantAt)) : apply("V6_lvsplatw", first);
  let front = 0;
  const turnTo = (index: number): Node => {
    const bytes = graph.constant(I32, BigInt(WORD * (index - front)));
    if (bytes.value === 0n || index - front === type.lanes) return vector;
    return index - front === 1 ? apply("V6_valignbi", vector, vector, bytes) : apply("V6_vror", vector, bytes);
  };
  for (const [index, word] of words.entries()) {
    if (word === undefined || word === first || word.op === "imm") continue;
    vector = apply("V6_vinsertwr", turnTo(index), word);
    front = index;
  }
  return turnTo(type.lanes);
}
