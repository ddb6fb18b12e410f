import type { Output } from "../codec/output.ts";

const MOST_TARGETS = 1 << 16;

/** The texts of one operand's values that are known to read back. A slot keeps the first value that it is given. */
export class Spellings {
  /** Per slot: the value, the length of its text, where that is in the pool, and 1 if it is in use. */
  private readonly slots: Int32Array;
  /** ASCII, eight bytes to a number. No such number is a NaN, whose bits a copy could change. */
  private pool = new Float64Array(8);
  private used = 0;

  /** `capacity` is a power of two. */
  constructor(capacity = 1024) {
    this.slots = new Int32Array(4 * capacity);
  }

  /** Prints the value if its text is known. */
  print(out: Output, value: number): boolean {
    const { slots, pool } = this;
    const slot = this.slotOf(value);
    const length = slots[slot + 1];
    if (slots[slot] !== value || slots[slot + 3] === 0) return false;
    const { view, length: at } = out;
    const first = slots[slot + 2];
    view.setFloat64(at, pool[first], true);
    view.setFloat64(at + 8, pool[first + 1], true);
    for (let done = 16; done < length; done += 8) view.setFloat64(at + done, pool[first + (done >> 3)], true);
    out.length = at + length;
    return true;
  }

  /** Keeps what was printed from `start` on as the value's text. */
  keep(out: Output, start: number, value: number): void {
    const slot = this.slotOf(value);
    if (this.slots[slot + 3] !== 0) return;
    const length = out.length - start;
    const count = Math.max(2, (length + 7) >> 3);
    if (this.used + count > this.pool.length) {
      const larger = new Float64Array(2 * (this.used + count));
      larger.set(this.pool);
      this.pool = larger;
    }
    const { pool, slots, used } = this;
    // What lies past the text is copied too, and must not make a NaN.
    out.view.setFloat64(out.length, 0);
    out.view.setFloat64(out.length + 8, 0);
    for (let index = 0; index < count; index++) pool[used + index] = out.view.getFloat64(start + 8 * index, true);
    slots[slot] = value;
    slots[slot + 1] = length;
    slots[slot + 2] = used;
    slots[slot + 3] = 1;
    this.used += count;
  }

  private slotOf(value: number): number {
    return (4 * (value ^ (value >>> 10) ^ (value >>> 20))) & (this.slots.length - 1);
  }
}

/** Also for the values whose texts depend on a literal, and for branches. */
export class OperandSpellings extends Spellings {
  /** The value that calls for a literal, and the texts by that literal. */
  literalMarker: number | undefined = undefined;
  literals: Spellings | undefined = undefined;
  /** The branch offsets that are known to read back. */
  targets: Set<number> | undefined = undefined;

  keepLiteral(out: Output, start: number, marker: number): void {
    this.literalMarker ??= marker;
    this.literals ??= new Spellings(4096);
    if (marker === this.literalMarker) this.literals.keep(out, start, out.literalLow);
  }

  keepTarget(value: number): void {
    this.targets ??= new Set();
    if (this.targets.size < MOST_TARGETS) this.targets.add(value);
  }
}
