import { INVALID, MOST_SLOTS, type Operand } from "./operand.ts";

/** Values below this remember whether they count. */
const REMEMBERED = 1024;
const COUNTS = 1;
const IGNORED = 2;

/** Counts different values of one kind of operand, for a rule. It allocates nothing. */
export class Tally {
  count = 0;
  private readonly kind: Operand;
  private readonly seen = new Int32Array(MOST_SLOTS);
  private readonly verdicts = new Uint8Array(REMEMBERED);

  constructor(kind: Operand) {
    this.kind = kind;
  }

  start(): this {
    this.count = 0;
    return this;
  }

  add(value: number): this {
    if (!this.counts(value)) return this;
    const { seen, count } = this;
    for (let index = 0; index < count; index++) if (seen[index] === value) return this;
    seen[this.count++] = value;
    return this;
  }

  private counts(value: number): boolean {
    if (value >>> 0 >= REMEMBERED) return this.kind.measure(value) !== INVALID;
    this.verdicts[value] ||= this.kind.measure(value) === INVALID ? IGNORED : COUNTS;
    return this.verdicts[value] === COUNTS;
  }
}
