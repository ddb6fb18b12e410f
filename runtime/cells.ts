/** A growing array of numbers, for data that must lie close together. Nothing is at place 0. */
export class Cells {
  all = new Int32Array(1024);
  length = 1;

  /** Returns where they start. */
  append(cells: readonly number[]): number {
    const start = this.length;
    this.length += cells.length;
    if (this.length > this.all.length) {
      const old = this.all;
      this.all = new Int32Array(4 * this.length);
      this.all.set(old);
    }
    this.all.set(cells, start);
    return start;
  }
}
