// Words that two instructions both accept. A word here is bytes in memory order, so that any two sizes compare.
import { hexBytes } from "../../../runtime/diagnostics/wording.ts";
import { memoize } from "../../../runtime/memo.ts";
import { maskOf, ones, place, swapBytes, toBytes } from "../table/bits.ts";
import { groupBy } from "../table/collections.ts";
import type { LinkedForm, LinkedRow } from "../table/linked.ts";
import { PART_PRIORITY } from "../table/types.ts";
import { type DecodedOperand, print, readOperands, SAMPLE_LITERAL } from "./readings.ts";

/** Every bit outside an operand is fixed, since a word with a reserved bit set is no valid instruction. */
export interface RowPattern {
  readonly row: LinkedRow;
  readonly mask: bigint;
  readonly match: bigint;
}

/** Turns a word from the order of its fields to that of memory, or back. */
export function reorder({ layout }: Pick<LinkedForm, "layout">, word: bigint): bigint {
  return layout.bigEndian ? swapBytes(word, layout.size) : word;
}

export class PatternSet {
  readonly of: (row: LinkedRow) => RowPattern;
  /** By mask and then by match. There are few masks, so a search visits few patterns. */
  private readonly groups: readonly { mask: bigint; within: (mask: bigint) => Map<bigint, RowPattern[]> }[];

  constructor(rows: readonly LinkedRow[]) {
    const maskFor = memoize((form: LinkedForm) => {
      return reorder(form, ones(form.layout.size * 8) & ~maskOf(form.operands.flatMap(({ slices }) => slices)));
    });
    this.of = memoize((row: LinkedRow) => {
      const { form, opcode } = row;
      return { row, mask: maskFor(form), match: reorder(form, form.match | place(form.layout.opcode, opcode)) };
    });
    this.groups = [...groupBy(rows.map(this.of), ({ mask }) => mask)].map(([mask, patterns]) => ({
      mask,
      within: memoize((shared: bigint) => groupBy(patterns, ({ match }) => match & shared)),
    }));
  }

  overlapping(mask: bigint, match: bigint): RowPattern[] {
    return this.groups.flatMap((group) => group.within(group.mask & mask).get(match & group.mask & mask) ?? []);
  }

  /** Whether another instruction has as good a claim to the word as this one. */
  hasEqualClaim(other: LinkedRow | undefined, row: LinkedRow, word: bigint): boolean {
    if (other === undefined || other === row || other.form.priority < row.form.priority) return false;
    const { mask, match } = this.of(other);
    return (word & mask) === match && readWord(other, word) !== undefined;
  }

  /** Whether a decoder gives this instruction for the word, and no other that outranks it. */
  decodesAs(word: bigint, row: LinkedRow): boolean {
    if (row.form.priority === PART_PRIORITY) return true;
    const preferred = this.overlapping(-1n, word).filter((other) => other.row.form.priority > row.form.priority);
    return !preferred.some((other) => readWord(other.row, word));
  }
}

export function readWord({ form }: LinkedRow, word: bigint): DecodedOperand[] | undefined {
  return readOperands(form, reorder(form, word));
}

/** The bytes of a word that both instructions accept, with any literal, and its text on each side. */
export function example(rows: readonly LinkedRow[], word: bigint): { bytes: string; before: string; after: string } {
  const sides = rows.map((row) => {
    const readings = readWord(row, word) ?? [];
    return { row, readings, size: row.form.layout.size, literal: literalSize(readings) };
  });
  const size = Math.max(...sides.map((side) => side.size));
  const total = Math.max(...sides.map((side) => side.size + side.literal));
  const tail = toBytes(BigInt(SAMPLE_LITERAL), total - size);
  const bytes = [...toBytes(word, size), ...(rows[0].form.layout.bigEndian ? tail.reverse() : tail)];
  const [before, after] = sides.map(({ row, readings, size, literal }) => {
    const whole = (row.mnemonic + print(row.form, readings)).replace(/\s+/g, " ").trim();
    // A run of raw modifiers that are all zero would bury the one that matters.
    const text = whole.replace(/(?<=>) <\w+=0x0>/g, "");
    return size + literal < total ? `${text} (${size + literal} bytes)` : text;
  });
  return { bytes: hexBytes(bytes), before, after };
}

export function literalSize(readings: readonly DecodedOperand[]): number {
  const sizes = readings.map(({ choice, parts = [] }) =>
    choice.kind === "literal" ? choice.size : literalSize(parts),
  );
  return Math.max(0, ...sizes);
}
