/** Which of a record's fields have been read, by their slots. */
export class FieldReads {
  /** Whether a getter of the record has read any, and not only expressions. */
  byGetter = false;
  /** Whether an expression has taken one from outside, as in `other.field`. */
  byAccess = false;
  private low = 0;
  /** Few records have more than 32 fields. */
  private high: number[] | undefined = undefined;

  add(slot: number): void {
    if (slot < 32) this.low |= 1 << slot;
    else {
      this.high ??= [];
      this.high[(slot >> 5) - 1] |= 1 << slot;
    }
  }

  has(slot: number): boolean {
    const word = slot < 32 ? this.low : (this.high?.[(slot >> 5) - 1] ?? 0);
    return (word & (1 << slot)) !== 0;
  }
}
