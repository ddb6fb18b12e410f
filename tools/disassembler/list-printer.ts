// Each operand of a list form reads the same wherever it stands, so the line reads back if each operand does alone.
// That is checked once per value, where the whole line would have to be checked every time.

import {
  type Form,
  INVALID,
  LONGEST_FORMAT,
  MOST_SLOTS,
  type Operand,
  type OperandList,
} from "../../runtime/codec/types.ts";
import { Immediate } from "../../runtime/operands/immediate.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { NEWLINE } from "../../runtime/text/characters.ts";
import { OptionsPrinter } from "./options-printer.ts";
import type { Rivals } from "./rivals.ts";
import type { OperandSpellings } from "./spellings.ts";

const COMMA_SPACE = 0x202c;
/** The size of the literals whose texts are remembered. */
const KEYED_LITERAL = 4;

/** What a list printer needs from the instruction printer that it works for. */
export interface PrintContext {
  readonly out: Output;
  readonly echo: Input;
  spellingsOf(operand: Operand, rivals: readonly Operand[]): OperandSpellings;
  /** Loads the literal that follows a format of this size. */
  loadLiteral(formatSize: number, literalSize: number): void;
}

const readBack = new Int32Array(MOST_SLOTS);

/** Prints the operands of a list form. */
export class ListPrinter {
  private readonly context: PrintContext;
  private readonly size: number;
  private readonly reserved: Int32Array;
  private readonly slots: Int32Array;
  private readonly joints: readonly string[] | undefined;
  private readonly operands: readonly Operand[];
  private readonly spellings: readonly OperandSpellings[];
  readonly rivals: Rivals;
  private readonly options: OptionsPrinter | undefined;

  constructor(form: Form, list: OperandList, rivals: Rivals, context: PrintContext) {
    this.context = context;
    this.size = form.layout.size;
    const covered = new Int32Array(LONGEST_FORMAT / 4);
    covered.set(form.mask);
    form.layout.encode(covered, -1, new Int32Array(MOST_SLOTS).fill(-1));
    new Uint8Array(covered.buffer).fill(0xff, this.size);
    this.reserved = covered.slice(0, form.mask.length).map((word) => ~word);
    this.slots = Int32Array.from(list.slots);
    this.joints = list.joints;
    this.operands = list.slots.flatMap((slot) => form.operands[slot] ?? []);
    this.spellings = this.operands.map((operand, index) => context.spellingsOf(operand, rivals.operands[index]));
    this.rivals = rivals;
    this.options = list.options && new OptionsPrinter(form, list.options, rivals.endings, context.echo);
  }

  /** Returns the instruction's size, or 0 if it needs the full check. */
  print(out: Output, words: Int32Array, values: Int32Array): number {
    const { reserved, slots, joints, spellings } = this;
    for (let index = 0; index < reserved.length; index++) if ((words[index] & reserved[index]) !== 0) return 0;
    let literalSize = 0;
    for (let index = 0; index < slots.length; index++) {
      const value = values[slots[index]];
      if (index > 0 && joints !== undefined) {
        out.text(joints[index - 1]);
      } else if (index > 0) {
        out.view.setUint16(out.length, COMMA_SPACE, true);
        out.length += 2;
      }
      if (spellings[index].print(out, value)) continue;
      const needed = this.printUnlisted(index, value);
      if (needed === INVALID || (needed !== 0 && literalSize !== 0 && needed !== literalSize)) return 0;
      literalSize ||= needed;
    }
    return this.options === undefined || this.options.print(out, values) ? this.size + literalSize : 0;
  }

  /** An operand whose value alone does not give its text. Returns the size of its literal, or `INVALID`. */
  private printUnlisted(index: number, value: number): number {
    const { out } = this.context;
    const known = this.spellings[index];
    if (value === known.literalMarker) {
      this.context.loadLiteral(this.size, KEYED_LITERAL);
      if (known.literals?.print(out, out.literalLow)) return KEYED_LITERAL;
    }
    // A branch's text is the same anywhere, but printing it tells its target.
    if (known.targets?.has(value)) return this.operands[index].print(out, value) ? 0 : INVALID;
    return this.printChecked(index, value);
  }

  /** Prints an operand and reads it back. Returns the size of its literal, or `INVALID`. */
  private printChecked(index: number, value: number): number {
    const { out, echo } = this.context;
    const operand = this.operands[index];
    const known = this.spellings[index];
    // A plain number reads back by its nature.
    const isNumber = operand instanceof Immediate;
    const size = isNumber ? 0 : operand.measure(value);
    const start = out.length;
    if (size > 0) this.context.loadLiteral(this.size, size);
    if (size === INVALID || !operand.print(out, value)) return INVALID;
    out.buffer[out.length] = NEWLINE;
    echo.address = out.address;
    for (const rival of this.rivals.operands[index]) if (this.read(rival, start)) return INVALID;
    if (!isNumber && !this.readsBack(operand, start, value, size)) return INVALID;
    if (size === 0 && out.targetStart < 0) known.keep(out, start, value);
    else if (size === 0 && out.targetStart >= start) known.keepTarget(value);
    else if (size === KEYED_LITERAL && out.targetStart < 0 && out.usualText === undefined)
      known.keepLiteral(out, start, value);
    return size;
  }

  private readsBack(operand: Operand, start: number, value: number, literalSize: number): boolean {
    const { out, echo } = this.context;
    if (!this.read(operand, start) || readBack[0] !== value) return false;
    if (echo.at !== out.length || echo.literalSize !== literalSize) return false;
    return literalSize === 0 || (echo.literalLow === out.literalLow && echo.literalHigh === out.literalHigh);
  }

  private read(operand: Operand, start: number): boolean {
    const { echo } = this.context;
    echo.at = start;
    echo.literalSize = 0;
    return operand.parse(echo, readBack, 0);
  }
}
