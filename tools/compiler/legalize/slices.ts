// Extensions, and parts of values that do not start where a register does, as shifts and masks of words.
import { blankList, emptyList, mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { I1, integerType, isScalarInteger } from "../../../runtime/match/value-type.ts";
import { lowMask } from "../graph/bit-counts.ts";
import { TypedBuilder } from "./builder.ts";
import type { Legalizer } from "./legalizer.ts";

export function legalizeExtension(legalizer: Legalizer, node: Node): Node | undefined {
  const { graph, word } = legalizer;
  const { op, type } = node;
  const value = node.args[0];
  const { bits } = value.type;
  const on = new TypedBuilder(graph, word);
  const fillsRegister = type.bits <= word.bits || (bits % word.bits === 1 && type.bits === bits - 1 + word.bits);
  if (type.lanes > 1 || (op === "anyext" && bits > 1 && fillsRegister)) return undefined;
  if (type.bits < word.bits) {
    const wide = on.make(op, value);
    // The low bits of an extension that a pattern takes would only be this node again.
    return graph.extract(type, (wide.op === op && extendToWord(legalizer, op, value)) || wide, 0);
  }
  if (type.bits > word.bits) {
    const words: Node[] = [];
    for (let at = 0; at < bits; at += word.bits) words.push(on.field(value, at, Math.min(word.bits, bits - at), op));
    const top = words[words.length - 1];
    const filler =
      op === "anyext" ? graph.undef(word) : op === "zext" ? on.value(0) : on.make("sra", top, word.bits - 1);
    while (words.length * word.bits < type.bits) words.push(filler);
    return joined(legalizer, node, words);
  }
  return extendToWord(legalizer, op, value);
}

/** Undefined where the register already holds the result. */
function extendToWord({ graph, word, patterns }: Legalizer, op: string, value: Node): Node | undefined {
  const { bits } = value.type;
  const on = new TypedBuilder(graph, word);
  if (bits > 1) {
    const any = on.make("anyext", value);
    return op === "zext"
      ? on.make("and", any, lowMask(bits))
      : on.make("sra", on.make("shl", any, word.bits - bits), word.bits - bits);
  }
  if (!patterns.table.banks.some(({ holdsBooleans }) => holdsBooleans))
    return on.make("select", value, op === "sext" ? -1 : 1, 0);
  return op === "sext" ? on.make("sub", 0, on.make("zext", value)) : undefined;
}

export function legalizeSlice(legalizer: Legalizer, node: Node): Node | undefined {
  const { graph, word, patterns } = legalizer;
  const { op, args } = node;
  if (isInRegisters(node, word.bits) || isCondition(legalizer, node)) return undefined;
  for (let at = 0; at < args.length; at++) if (isCondition(legalizer, args[at])) return undefined;
  if (patterns.match("select", node, graph)) return undefined;
  return op === "concat" ? concatInWords(legalizer, node) : extractInWords(legalizer, node);
}

function concatInWords(legalizer: Legalizer, node: Node): Node {
  const { graph, word } = legalizer;
  const { type, args } = node;
  const on = new TypedBuilder(graph, word);
  const words = blankList<Node>(Math.ceil(type.bits / word.bits));
  for (let place = 0, at = 0; place < args.length; place++) {
    const part = args[place];
    for (let done = 0, count = 0; done < part.type.bits; done += count, at += count) {
      const index = Math.floor(at / word.bits);
      const shift = at % word.bits;
      count = Math.min(part.type.bits - done, word.bits - shift);
      if (part.op === "undef") continue;
      const isTop = shift + count === word.bits || at + count === type.bits;
      const field = on.field(part, done, count, isTop ? "anyext" : "zext");
      const placed = shift === 0 ? field : on.make("shl", field, shift);
      const below = words[index];
      words[index] = below ? on.make("or", below, placed) : placed;
    }
  }
  return joined(
    legalizer,
    node,
    mapList(words, (each) => each ?? graph.undef(word)),
  );
}

function extractInWords(legalizer: Legalizer, node: Node): Node {
  const { graph, word } = legalizer;
  const { type, args } = node;
  const on = new TypedBuilder(graph, word);
  const words = emptyList<Node>();
  const [whole, { value }] = args;
  const shift = Number(value) % word.bits;
  const wordAt = (at: number): Node => {
    const left = whole.type.bits - at;
    if (left > 1) return on.field(whole, at, Math.min(word.bits, left), "anyext");
    // A single bit is a condition, so the top one is taken with the rest of its register.
    const bits = graph.make("bitcast", integerType(whole.type.bits), [whole]);
    return graph.extract(word, graph.make("anyext", integerType(at + word.bits), [bits]), at);
  };
  if (type === I1) return on.make("setne", on.make("and", on.make("srl", wordAt(Number(value) - shift), shift), 1), 0);
  for (let done = 0, at = Number(value) - shift; done < type.bits; done += word.bits, at += word.bits) {
    const isAcross = shift + Math.min(word.bits, type.bits - done) > word.bits;
    words.push(
      isAcross ? on.make("fshr", wordAt(at + word.bits), wordAt(at), shift) : on.make("srl", wordAt(at), shift),
    );
  }
  return joined(legalizer, node, words);
}

/** Bits of a wide integer that is shifted by a constant, as bits of that integer. Its other words are then never shifted. */
export function extractUnshifted({ graph, word, support }: Legalizer, { type, args }: Node): Node | undefined {
  const { op, type: wide, args: operands, divergent } = args[0];
  const isShift = op === "shl" || op === "srl" || op === "sra";
  if (!isShift || wide.bits <= 2 * word.bits || operands[1].op !== "imm" || !isScalarInteger(wide)) return undefined;
  const from = Number(args[1].value) + (op === "shl" ? -1 : 1) * Number(operands[1].value);
  if (from < 0 || from >= wide.bits || support.selects(op, wide, [wide, wide], divergent)) return undefined;
  if (from + type.bits <= wide.bits) return graph.extract(type, operands[0], from);
  const top = graph.extract(integerType(wide.bits - from), operands[0], from);
  return isScalarInteger(type) ? graph.make(op === "sra" ? "sext" : "zext", type, [top]) : undefined;
}

function isInRegisters({ op, type, args }: Node, size: number): boolean {
  if (op === "extract") return type.bits > 1 && Number(args[1].value) % size === 0;
  for (let at = 0; at < args.length; at++)
    if (args[at].type.bits <= 1 || (at < args.length - 1 && args[at].type.bits % size !== 0)) return false;
  return true;
}

/** Whether it is a vector of conditions that has a bank of its own, where its bits are not a word's. */
function isCondition({ patterns }: Legalizer, { type }: Node): boolean {
  return type.laneBits === 1 && type.lanes > 1 && patterns.table.banks.some(({ types }) => types.includes(type.name));
}

function joined({ graph, word }: Legalizer, { type }: Node, words: readonly Node[]): Node {
  const last = type.bits - (words.length - 1) * word.bits;
  // The last part is a whole word if it would be a single bit, which is a condition and has other registers.
  if (words.length === 1 || last === 1)
    return graph.extract(type, graph.make("concat", integerType(words.length * word.bits), words), 0);
  const top = graph.extract(integerType(last), words[words.length - 1], 0);
  return graph.make("concat", type, words.with(-1, top));
}
