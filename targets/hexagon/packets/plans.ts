// How to take each operation's word apart and print it, as numbers side by side. A listing meets thousands of
// operations in no order, and would spend its time waiting for their objects to come from memory.
import { Cells, INVALID, type Operand, type Output, remember } from "tdgen/runtime";
import { isImmediate, type Operation } from "./operation.js";

/** The start of a plan. Its pieces, its checks and its steps follow. */
export const HEAD = { flags: 0, kinds: 1, constantSlot: 2, slotCount: 3, checks: 4, steps: 5, size: 6 } as const;
export const FLAG = { extendable: 1, alwaysExtended: 2, relative: 4, hasRules: 8 } as const;

/** A step is a text, and then a slot and what to print for it: one of these, or a register from a place in `cells`. */
export const STEP = { end: -1, number: -2, other: -3 } as const;
/** For a number: its slot, `STEP.number`, the bits above its sign, its scale and its bias. */
export const NUMBER_CELLS = 5;
/** A register's name is its length, or 0 if there is none, and its text. */
const NAME_CELLS = 4;
const MOST_NAMES = 128;

export class PacketPlans {
  readonly cells = new Cells();
  private readonly names = new Map<Operand, number>();
  /** Whether some value of a field has no spelling. */
  private readonly partial = new Map<Operand, Map<number, boolean>>();

  /** Returns where the plan starts, which is never 0. */
  add({ form, kinds, constant, constantSlot, operands }: Operation): number {
    const { pieces } = form.layout;
    const largest = form.operands.map(() => 0);
    const packed: number[] = [];
    for (let at = 0; at < pieces.length; at += 4) {
      largest[pieces[at]] |= pieces[at + 3] << pieces[at + 1];
      packed.push(pieces[at] | (pieces[at + 1] << 8) | (pieces[at + 2] << 16), pieces[at + 3]);
    }
    const checked = largest.flatMap((most, slot) => (this.isPartial(form.operands[slot], most) ? slot : []));
    const steps: number[] = [];
    const texts = form.pieces;
    for (let index = 0; index < texts.length; index += 2) {
      const slot = Number(texts[index + 1] ?? 0);
      const field = form.operands[slot];
      steps.push(texts[index].length, ...cellsOf(texts[index]), slot);
      if (index === texts.length - 1) steps.push(STEP.end);
      else if (!isImmediate(field)) steps.push(this.namesOf(operands[slot]));
      else steps.push(STEP.number, field.signed ? 32 - field.width : 0, field.scale, field.toNumber(0));
    }
    const flags =
      (form.fault ? FLAG.hasRules : 0) |
      (constant?.isExtendable ? FLAG.extendable : 0) |
      (constant?.isAlwaysExtended ? FLAG.alwaysExtended : 0) |
      (constant?.isRelative ? FLAG.relative : 0);
    const checks = this.cells.length + HEAD.size + packed.length;
    const head = [flags, kinds, constantSlot, operands.length, checks, checks + checked.length];
    return this.cells.append(head.concat(packed, checked, steps));
  }

  /** Reads a word's fields. Returns whether all of them have a spelling. */
  decode(plan: number, operation: Operation, word: number, values: Int32Array): boolean {
    const cells = this.cells.all;
    const checks = cells[plan + HEAD.checks];
    for (let slot = cells[plan + HEAD.slotCount] - 1; slot >= 0; slot--) values[slot] = 0;
    for (let at = plan + HEAD.size; at < checks; at += 2) {
      const piece = cells[at];
      values[piece & 0xff] |= ((word >>> (piece >> 16)) & cells[at + 1]) << (piece >> 8);
    }
    for (let at = checks; at < cells[plan + HEAD.steps]; at++) {
      if (operation.form.operands[cells[at]].measure(values[cells[at]]) === INVALID) return false;
    }
    return true;
  }

  /** Prints the text at a place, and returns the place after it. */
  printText(out: Output, place: number): number {
    const cells = this.cells.all;
    const { view, length: start } = out;
    const length = cells[place];
    let at = place + 1;
    for (let done = 0; done < length; done += 4) view.setInt32(start + done, cells[at++], true);
    out.length = start + length;
    return at;
  }

  printName(out: Output, names: number, value: number): void {
    this.printText(out, names + NAME_CELLS * value);
  }

  private isPartial(operand: Operand, largest: number): boolean {
    const byLargest = remember(this.partial, operand, () => new Map<number, boolean>());
    return remember(byLargest, largest, () => {
      // The numbers that an immediate lacks are at one end of its range.
      const ends = [0, largest >> 1, (largest + 1) >> 1, largest];
      const values = isImmediate(operand) ? ends : Array.from({ length: largest + 1 }, (_, value) => value);
      return values.some((value) => operand.measure(value) === INVALID);
    });
  }

  private namesOf(operand: Operand): number {
    return remember(this.names, operand, () => {
      const { allNames: names } = operand;
      if (!names?.every(([text, value]) => text.length <= 4 * (NAME_CELLS - 1) && value >>> 0 < MOST_NAMES))
        return STEP.other;
      const cells = new Array<number>(NAME_CELLS * (1 + Math.max(...names.map(([, value]) => value)))).fill(0);
      for (const [text, value] of names.toReversed()) {
        for (const [index, cell] of [text.length, ...cellsOf(text)].entries()) cells[NAME_CELLS * value + index] = cell;
      }
      return this.cells.append(cells);
    });
  }
}

/** Four characters to a number. */
function cellsOf(text: string): number[] {
  const cells: number[] = [];
  for (let index = 0; index < text.length; index++) cells[index >> 2] |= text.charCodeAt(index) << (8 * index);
  return cells;
}
