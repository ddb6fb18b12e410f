const SLOT_BITS = 16;

/** The sizes of instructions that were seen before, by their first 4 or 8 bytes. Compiled code repeats itself. */
export class SizeCache {
  /** Each slot has two words and a size. */
  private readonly slots = new Int32Array(3 << SLOT_BITS);

  /** 0 if it is not known. */
  sizeOf(first: number, second: number): number {
    const { slots } = this;
    const short = slotOf(first, 0);
    if (slots[short] === first && slots[short + 2] <= 4 && slots[short + 2] > 0) return slots[short + 2];
    const long = slotOf(first, second);
    return slots[long] === first && slots[long + 1] === second ? slots[long + 2] : 0;
  }

  keep(first: number, second: number, size: number): void {
    if (size > 8) return;
    const key = size > 4 ? second : 0;
    const at = slotOf(first, key);
    this.slots[at] = first;
    this.slots[at + 1] = key;
    this.slots[at + 2] = size;
  }
}

function slotOf(first: number, second: number): number {
  return 3 * (Math.imul(first ^ Math.imul(second, 0x85ebca6b), 0x9e3779b1) >>> (32 - SLOT_BITS));
}
