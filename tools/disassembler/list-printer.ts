// Each operand of a list form reads the same wherever it stands, so the line reads back if each operand does alone.
// That is checked once per value, where the whole line would have to be checked every time.

import { type Form, INVALID, MOST_SLOTS, type Operand, type OperandList } from "../../runtime/codec/types.ts";
import { Immediate } from "../../runtime/operands/immediate.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { NEWLINE, SPACE } from "../../runtime/text/characters.ts";
import type { EarlierParsers } from "./earlier-forms.ts";
import { printOptions } from "./options-printer.ts";
import { PRINTED, type TextCache, UNKNOWN } from "./text-cache.ts";

const COMMA_SPACE = 0x202c;
/** The size of the literals whose texts are remembered. */
const KEYED_LITERAL = 4;
/** The cache's note on a branch offset that reads back. A note on a literal's marker is the owner of the literals. */
const BRANCH = -2;

/** What a list printer needs from the instruction printer that it works for. */
export interface PrintContext {
  readonly out: Output;
  readonly echo: Input;
  readonly texts: TextCache;
  /** Who owns the texts of an operand that must fail these parsers. */
  ownerOf(operand: Operand, earlierParsers: readonly Operand[]): number;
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
  private readonly separators: readonly string[] | undefined;
  private readonly operands: readonly Operand[];
  private readonly owners: Int32Array;
  private readonly fault: Form["fault"];
  private readonly texts: TextCache;
  readonly earlierParsers: EarlierParsers;
  private readonly options: OperandList["options"];

  constructor(form: Form, list: OperandList, earlierParsers: EarlierParsers, context: PrintContext) {
    this.context = context;
    this.size = form.layout.size;
    this.reserved = form.reserved;
    this.slots = Int32Array.from(list.slots);
    this.separators = list.separators;
    this.operands = list.slots.flatMap((slot) => form.operands[slot] ?? []);
    this.owners = Int32Array.from(this.operands, (each, index) =>
      context.ownerOf(each, earlierParsers.operands[index]),
    );
    this.fault = form.fault;
    this.texts = context.texts;
    this.earlierParsers = earlierParsers;
    this.options = list.options;
  }

  /** Returns the instruction's size, or 0 if it needs the full check. */
  print(out: Output, words: Int32Array, values: Int32Array): number {
    const { reserved, slots, owners, separators, texts, options, fault } = this;
    for (let index = 0; index < reserved.length; index++) if ((words[index] & reserved[index]) !== 0) return 0;
    let literalSize = 0;
    for (let index = 0; index < slots.length; index++) {
      const value = values[slots[index]];
      if (index === 0) {
        out.buffer[out.length++] = SPACE;
      } else if (separators === undefined) {
        out.view.setUint16(out.length, COMMA_SPACE, true);
        out.length += 2;
      } else {
        out.text(separators[index - 1]);
      }
      const note = texts.print(out, owners[index], value);
      if (note === PRINTED) continue;
      const needed = this.printUnlisted(index, value, note);
      if (needed === INVALID || (needed !== 0 && literalSize !== 0 && needed !== literalSize)) return 0;
      literalSize ||= needed;
    }
    if (options !== undefined && !printOptions(options, this.earlierParsers.endings, this.context, values)) return 0;
    return fault === undefined || fault(values) === undefined ? this.size + literalSize : 0;
  }

  /** An operand whose value alone does not give its text. Returns the size of its literal, or `INVALID`. */
  private printUnlisted(index: number, value: number, note: number): number {
    const { out } = this.context;
    // A branch's text is the same anywhere, but printing it tells its target.
    if (note === BRANCH) return this.operands[index].print(out, value) ? 0 : INVALID;
    if (note !== UNKNOWN) {
      this.context.loadLiteral(this.size, KEYED_LITERAL);
      if (this.texts.print(out, note, out.literalLow) === PRINTED) return KEYED_LITERAL;
    }
    return this.printChecked(index, value, note);
  }

  /** Prints an operand and reads it back. Returns the size of its literal, or `INVALID`. */
  private printChecked(index: number, value: number, note: number): number {
    const { out, echo } = this.context;
    const operand = this.operands[index];
    const { texts } = this;
    const owner = this.owners[index];
    // A plain number reads back by its nature.
    const isNumber = operand instanceof Immediate;
    const size = isNumber ? 0 : operand.measure(value);
    const start = out.length;
    if (size > 0) this.context.loadLiteral(this.size, size);
    if (size === INVALID || !operand.print(out, value)) return INVALID;
    out.buffer[out.length] = NEWLINE;
    echo.address = out.address;
    for (const parser of this.earlierParsers.operands[index]) if (this.read(parser, start)) return INVALID;
    if (!isNumber && !this.readsBack(operand, start, value, size)) return INVALID;
    if (size === 0 && out.targetStart < 0) {
      texts.keep(out, start, owner, value);
    } else if (size === 0 && out.targetStart >= start) {
      texts.keepNote(owner, value, BRANCH);
    } else if (size === KEYED_LITERAL && out.targetStart < 0 && out.usualText === undefined) {
      const literals = note === UNKNOWN ? texts.newOwner() : note;
      if (note === UNKNOWN) texts.keepNote(owner, value, literals);
      texts.keep(out, start, literals, out.literalLow);
    }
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
