/** Millions of 32-bit numbers, which the garbage collector need not look at. */
export class NumberList {
  /** The first `length` are in use. */
  all = new Int32Array(64);
  length = 0;

  push(number: number): void {
    if (this.length === this.all.length) {
      const larger = new Int32Array(4 * this.length);
      larger.set(this.all);
      this.all = larger;
    }
    this.all[this.length++] = number;
  }
}
