/** A growing array of numbers, which lie close together and which the garbage collector skips. Place 0 holds 0. */
export class Cells {
  /** The first `length` are in use. */
  all = new Int32Array(64);
  length = 1;

  push(cell: number): void {
    if (this.length === this.all.length) this.grow(this.length + 1);
    this.all[this.length++] = cell;
  }

  /** Returns where they start. */
  append(cells: readonly number[]): number {
    const start = this.length;
    this.length += cells.length;
    if (this.length > this.all.length) this.grow(this.length);
    this.all.set(cells, start);
    return start;
  }

  private grow(needed: number): void {
    const old = this.all;
    this.all = new Int32Array(4 * needed);
    this.all.set(old);
  }
}
