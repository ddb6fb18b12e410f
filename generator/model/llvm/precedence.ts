// Which of two encodings that match one word is decoded: the longer, then that of the earlier decoder namespace,
// then the one with more fixed bits.
import { DecodeTree } from "../../../runtime/codec/decode-tree.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Processors } from "../records/features.ts";
import { compatible, withField } from "../types/bits.ts";
import type { BitPattern } from "../types/index.ts";
import type { LlvmEncoding } from "./encodings.ts";
import type { Supplement } from "./supplement.ts";

/** More than this only repeats one mistake, such as a format that leaves out its opcode. */
const MOST_OVERLAPS = 100_000;

export interface Precedence {
  /** By encoding: the lowest that puts it above all those that it wins over. */
  readonly priorities: readonly number[];
  readonly overlaps: readonly EncodingOverlap[];
}

/** Two encodings, by index, whose fixed bits agree and of which neither is a special case of the other. */
export interface EncodingOverlap {
  readonly first: number;
  readonly second: number;
  /** Whether they fix the same bits. */
  readonly isTwin: boolean;
}

interface Contender extends BitPattern {
  readonly index: number;
  readonly size: number;
  readonly listed: number;
  readonly fixedCount: number;
  readonly namespace: number;
  readonly processors: Processors;
  readonly beaten: Contender[];
}

export function readPrecedence(
  encodings: readonly LlvmEncoding[],
  availability: readonly Processors[],
  { decoderOrder, overlapping }: Pick<Supplement, "decoderOrder" | "overlapping">,
): Precedence {
  const stated = new Set(["", ...decoderOrder, ...overlapping]);
  const namespaces = new Map<string, number>();
  const contenders = encodings.map(({ template: { layout, fixed }, opcode, namespace }, index): Contender => {
    const { mask, match } = withField(fixed, layout, layout.opcode, opcode);
    return {
      mask,
      match,
      index,
      size: layout.size,
      listed: decoderOrder.includes(namespace) ? decoderOrder.indexOf(namespace) : decoderOrder.length,
      fixedCount: mask.reduce((sum, word) => sum + countOnes(word), 0),
      namespace: remember(namespaces, namespace, () => namespaces.size),
      processors: availability[index],
      beaten: [],
    };
  });
  const overlaps = new Map<number, EncodingOverlap>();
  for (const leaf of new DecodeTree(contenders).leaves()) {
    for (let second = 1; second < leaf.length; second++) {
      for (let first = 0; first < second; first++) {
        const [a, b] = [leaf[first], leaf[second]];
        if (!compatible(a, b)) continue;
        const advantage = (a.processors & b.processors) === 0n ? 0 : compare(a, b);
        if (advantage !== 0) (advantage > 0 ? a : b).beaten.push(advantage > 0 ? b : a);
        // Namespaces that the supplement lists are meant to overlap each other and the default one.
        if (a.namespace !== b.namespace && [a, b].every(({ index }) => stated.has(encodings[index].namespace)))
          continue;
        if (a.size !== b.size || narrows(a, b) || narrows(b, a)) continue;
        if (overlaps.size === MOST_OVERLAPS) continue;
        const isTwin = a.mask.every((word, index) => word === b.mask[index]);
        overlaps.set(a.index * encodings.length + b.index, { first: a.index, second: b.index, isTwin });
      }
    }
  }
  const priorities = encodings.map(() => 0);
  for (const { index, beaten } of contenders.filter(({ beaten }) => beaten.length > 0).sort(compare)) {
    priorities[index] = 1 + beaten.reduce((highest, loser) => Math.max(highest, priorities[loser.index]), 0);
  }
  return { priorities, overlaps: [...overlaps.values()] };
}

/** Where all else is equal, a namespace that is defined later is a variant of an earlier one. */
function compare(a: Contender, b: Contender): number {
  return a.size - b.size || b.listed - a.listed || a.fixedCount - b.fixedCount || a.namespace - b.namespace;
}

/** Whether `a` is a special case of `b`. */
function narrows(a: Contender, b: Contender): boolean {
  return a.fixedCount > b.fixedCount && b.mask.every((word, index) => (word & ~a.mask[index]) === 0);
}

function countOnes(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
