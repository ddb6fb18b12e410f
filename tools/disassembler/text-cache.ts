import type { Output } from "../../runtime/operands/output.ts";

const INDEX_BITS = 15;
/** A slot is the value, its owner, the text's length, where the rest of it is in the pool, and its first 16 bytes. */
const SLOT_WORDS = 8;
const HEAD = 16;
const MASK = (SLOT_WORDS << INDEX_BITS) - 1;
const POOL_SIZE = 1 << 15;

/** What `TextCache.print` returns when it has printed the text. */
export const PRINTED = -1;
/** And when it knows nothing of the value. */
export const UNKNOWN = 0;

/** Texts that are known to read back, by value and by owner, such as an operand. Once it is full, it starts again. */
export class TextCache {
  private readonly slots = new Int32Array(SLOT_WORDS << INDEX_BITS);
  /** The same memory. Text is ASCII, so no eight bytes of it are a NaN, whose bits a copy could change. */
  private readonly heads = new Float64Array(this.slots.buffer);
  private readonly pool = new Float64Array(POOL_SIZE);
  private count = 0;
  private used = 0;
  private owners = 0;

  /** A positive number that nothing else has. */
  newOwner(): number {
    return ++this.owners;
  }

  /** Returns `PRINTED`, `UNKNOWN`, or the note that was kept in place of a text. */
  print(out: Output, owner: number, value: number): number {
    const { slots, heads } = this;
    const slot = slotOf(slots, owner, value);
    const length = slots[slot + 2];
    let rest = slots[slot + 3];
    if (slots[slot + 1] === 0 || length < 0) return rest;
    const { view, length: at } = out;
    view.setFloat64(at, heads[(slot >> 1) + 2], true);
    view.setFloat64(at + 8, heads[(slot >> 1) + 3], true);
    for (let done = HEAD; done < length; done += 8) view.setFloat64(at + done, this.pool[rest++], true);
    out.length = at + length;
    return PRINTED;
  }

  /** Keeps what was printed from `start` on as the value's text. */
  keep(out: Output, start: number, owner: number, value: number): void {
    const { view } = out;
    const length = out.length - start;
    const slot = this.claim(owner, value, length);
    this.slots[slot + 3] = this.used;
    // What lies past the text is copied too, and must not make a NaN.
    view.setFloat64(out.length, 0);
    view.setFloat64(out.length + 8, 0);
    this.heads[(slot >> 1) + 2] = view.getFloat64(start, true);
    this.heads[(slot >> 1) + 3] = view.getFloat64(start + 8, true);
    for (let done = HEAD; done < length; done += 8) this.pool[this.used++] = view.getFloat64(start + done, true);
  }

  /** Keeps a number, other than `PRINTED` and `UNKNOWN`, for a value that does not give a text by itself. */
  keepNote(owner: number, value: number, note: number): void {
    this.slots[this.claim(owner, value, -1) + 3] = note;
  }

  private claim(owner: number, value: number, length: number): number {
    const { slots } = this;
    if (++this.count > 1 << (INDEX_BITS - 1) || this.used + (length >> 3) > POOL_SIZE) {
      slots.fill(0);
      this.count = 1;
      this.used = 0;
    }
    const slot = slotOf(slots, owner, value);
    slots[slot] = value;
    slots[slot + 1] = owner;
    slots[slot + 2] = length;
    return slot;
  }
}

/** The value's slot, or the free one that it would take. */
function slotOf(slots: Int32Array, owner: number, value: number): number {
  // Neighbouring values, such as the registers that a function uses, get neighbouring slots.
  let slot =
    ((Math.imul((value >> 5) + (owner << 13), 0x9e3779b1 | 0) >>> (32 - INDEX_BITS)) + (value & 31)) * SLOT_WORDS;
  do slot = (slot + 33 * SLOT_WORDS) & MASK;
  while ((slots[slot] !== value || slots[slot + 1] !== owner) && slots[slot + 1] !== 0);
  return slot;
}
