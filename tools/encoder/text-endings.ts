// What a text has come to where it ends: which template it is, and which of its words and operands fill the slots.

import { Cells } from "../../runtime/cells.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Cursor, Templated } from "./text-state.ts";

export const NO_TEMPLATE = -1;
/** More words than the longest template can have. */
const MOST_POSITIONS = 512;

export class Endings {
  /** By position: a word's number or an operand's value, and where its text starts. */
  readonly read = new Int32Array(MOST_POSITIONS);
  readonly starts = new Int32Array(MOST_POSITIONS);
  /** A bit for each slot that the last text had an operand for. The others were left out. */
  given = 0;
  /**
   * For each template that ends in a state: its rank, how many slots it has, and where the next starts, and then for
   * each operand in the text its slot, its position and its list of values. `NO_TEMPLATE` follows the last.
   */
  private readonly cells = new Cells();
  /** The rules of the templates that have some, by where they start in `cells`. */
  private readonly rules = new Map<number, Templated["fault"]>();
  private readonly valueLists: Int32Array[] = [];

  /** Returns where they start. */
  add(complete: readonly Cursor<Templated>[]): number {
    const start = this.cells.length;
    for (const { item, rank, found } of complete) {
      const operands: number[] = [];
      for (let each = found; each !== undefined; each = each.earlier) {
        const { slot, position, values } = each;
        if (values !== undefined && !this.valueLists.includes(values)) this.valueLists.push(values);
        operands.unshift(slot, position, values === undefined ? -1 : this.valueLists.indexOf(values));
      }
      if (item.fault) this.rules.set(this.cells.length, item.fault);
      this.cells.append([rank, item.operands.length, this.cells.length + 3 + operands.length, ...operands]);
    }
    this.cells.append([NO_TEMPLATE]);
    return start;
  }

  /** Fills `values` for the first template whose repeated operands agree and whose rules hold, and returns its rank. */
  choose(start: number, input: Input, values: Int32Array): number {
    const cells = this.cells.all;
    let at = start;
    while (cells[at] !== NO_TEMPLATE && !this.assign(at, input, values)) at = cells[at + 2];
    return cells[at];
  }

  private assign(start: number, input: Input, values: Int32Array): boolean {
    const cells = this.cells.all;
    let given = 0;
    for (let slot = cells[start + 1] - 1; slot >= 0; slot--) values[slot] = 0;
    for (let at = start + 3; at < cells[start + 2]; at += 3) {
      const slot = cells[at];
      const read = this.read[cells[at + 1]];
      const value = cells[at + 2] < 0 ? read : this.valueLists[cells[at + 2]][read];
      if ((given >> slot) & 1 && values[slot] !== value) {
        const message = "this operand must be the same as the earlier one that it repeats";
        input.complaints?.rejected(this.starts[cells[at + 1]], input.at, message);
        return false;
      }
      values[slot] = value;
      given |= 1 << slot;
    }
    this.given = given;
    const fault = this.rules.size === 0 ? undefined : this.rules.get(start)?.(values);
    if (fault !== undefined) input.refuse(this.starts[0], fault);
    return fault === undefined;
  }
}
