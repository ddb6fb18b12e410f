import type { Output } from "../../runtime/operands/output.ts";

const MOST_TARGETS = 1 << 16;
const MOST_SLOTS = 1 << 13;
/** A slot is the value, the length of its text with where the rest is in the pool, and the text's first eight bytes. */
const SLOT_WORDS = 4;
const LENGTH_BITS = 12;

/** The texts of one operand's values that are known to read back. Once it is full, it keeps no more. */
class TextCache {
  private slots = new Int32Array(SLOT_WORDS * 16);
  /** The same memory. Text is ASCII, so no eight bytes of it are a NaN, whose bits a copy could change. */
  private heads = new Float64Array(this.slots.buffer);
  private pool = new Float64Array(8);
  private mask = this.slots.length - SLOT_WORDS;
  private count = 0;
  private used = 0;

  /** Prints the value if its text is known. */
  print(out: Output, value: number): boolean {
    const slot = this.slotOf(value);
    const extent = this.slots[slot + 1];
    if (extent === 0) return false;
    const { view, length: at } = out;
    const length = (extent & ((1 << LENGTH_BITS) - 1)) - 1;
    view.setFloat64(at, this.heads[(slot >> 1) + 1], true);
    for (let done = 8, from = extent >>> LENGTH_BITS; done < length; done += 8)
      view.setFloat64(at + done, this.pool[from++], true);
    out.length = at + length;
    return true;
  }

  /** Keeps what was printed from `start` on as the value's text. */
  keep(out: Output, start: number, value: number): void {
    const length = out.length - start;
    const rest = length >> 3;
    const isFull = 2 * this.count === MOST_SLOTS || (this.used + rest) >> (32 - LENGTH_BITS) !== 0;
    if (isFull || (length + 1) >> LENGTH_BITS !== 0) return;
    if (2 * SLOT_WORDS * this.count++ === this.slots.length) this.grow();
    if (this.used + rest > this.pool.length) {
      const larger = new Float64Array(2 * (this.used + rest));
      larger.set(this.pool);
      this.pool = larger;
    }
    // What lies past the text is copied too, and must not make a NaN.
    out.view.setFloat64(out.length, 0);
    const slot = this.slotOf(value);
    this.slots[slot] = value;
    this.slots[slot + 1] = (this.used << LENGTH_BITS) | (length + 1);
    this.heads[(slot >> 1) + 1] = out.view.getFloat64(start, true);
    for (let done = 8; done < length; done += 8) this.pool[this.used++] = out.view.getFloat64(start + done, true);
  }

  /** The value's slot, or the free one that it would take. */
  private slotOf(value: number): number {
    const { slots, mask } = this;
    let slot = (Math.imul(value, 0x9e3779b1) >>> Math.clz32(mask)) & mask;
    while (slots[slot] !== value && slots[slot + 1] !== 0) slot = (slot + SLOT_WORDS) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(Math.min(4 * old.length, SLOT_WORDS * MOST_SLOTS));
    this.heads = new Float64Array(this.slots.buffer);
    this.mask = this.slots.length - SLOT_WORDS;
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      if (old[from + 1] === 0) continue;
      const to = this.slotOf(old[from]);
      for (let word = 0; word < SLOT_WORDS; word++) this.slots[to + word] = old[from + word];
    }
  }
}

/** Also for the values whose texts depend on a literal, and for branches. */
export class OperandTextCache extends TextCache {
  /** The value that calls for a literal, and the texts by that literal. */
  literalMarker: number | undefined = undefined;
  literals: TextCache | undefined = undefined;
  /** The branch offsets that are known to read back. */
  targets: Set<number> | undefined = undefined;

  keepLiteral(out: Output, start: number, marker: number): void {
    this.literalMarker ??= marker;
    this.literals ??= new TextCache();
    if (marker === this.literalMarker) this.literals.keep(out, start, out.literalLow);
  }

  keepTarget(value: number): void {
    this.targets ??= new Set();
    if (this.targets.size < MOST_TARGETS) this.targets.add(value);
  }
}
