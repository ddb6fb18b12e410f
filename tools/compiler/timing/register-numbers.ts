/** A number above 0 for each of a few keys, from -1 up. A `Map` would hold the same, at several times the cost. */
export class RegisterNumbers {
  size = 0;
  /** The first `size` are those that have a number. */
  readonly keys: number[] = [];
  private numbers = new Int32Array(2);

  /** 0 if it has none. */
  get(key: number): number {
    return key + 1 < this.numbers.length ? this.numbers[key + 1] : 0;
  }

  set(key: number, number: number): void {
    if (key + 1 >= this.numbers.length) {
      const longer = new Int32Array(2 * key + 4);
      longer.set(this.numbers);
      this.numbers = longer;
    }
    if (this.numbers[key + 1] === 0) this.keys[this.size++] = key;
    this.numbers[key + 1] = number;
  }

  get greatest(): number {
    let most = 0;
    for (let at = 0; at < this.size; at++) most = Math.max(most, this.get(this.keys[at]));
    return most;
  }

  /** Takes an amount from each number, down to `least`. */
  lower(amount: number, least: number): void {
    const { keys, numbers } = this;
    for (let at = 0; at < this.size; at++) numbers[keys[at] + 1] = Math.max(least, numbers[keys[at] + 1] - amount);
    if (least === 0) this.forgetUpTo(0);
  }

  /** Forgets the keys whose numbers are no more than this. */
  forgetUpTo(most: number): void {
    const { keys, numbers } = this;
    let kept = 0;
    for (let at = 0; at < this.size; at++) {
      if (numbers[keys[at] + 1] > most) keys[kept++] = keys[at];
      else numbers[keys[at] + 1] = 0;
    }
    this.size = kept;
  }

  clear(): void {
    while (this.size > 0) this.numbers[this.keys[--this.size] + 1] = 0;
  }
}
