import { type Form, LONGEST_FORMAT, MOST_SLOTS } from "../../runtime/codec/types.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Options } from "../../runtime/operands/options.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { IS_WORD, NEWLINE } from "../../runtime/text/characters.ts";
import type { EarlierParsers } from "./earlier-forms.ts";
import { PRINTED, type TextCache } from "./text-cache.ts";

const readBack = new Int32Array(MOST_SLOTS);

/** Prints the optional operands that end a list form, and reads them back. */
export class OptionsPrinter {
  private readonly options: Options;
  private readonly earlierParsers: EarlierParsers["endings"];
  private readonly echo: Input;
  private readonly slots: Int32Array;
  /** The width of each one's field. Side by side, their values are the key to their text. */
  private readonly widths: Int32Array;
  private readonly fitsKey: boolean;
  private readonly texts: TextCache;
  private readonly owner: number;

  constructor(
    { layout }: Form,
    options: Options,
    earlierParsers: EarlierParsers["endings"],
    { echo, texts }: { readonly echo: Input; readonly texts: TextCache },
  ) {
    const highest = new Int32Array(MOST_SLOTS);
    (layout.plain ?? layout).decode(new Int32Array(LONGEST_FORMAT / 4).fill(-1), highest);
    this.options = options;
    this.earlierParsers = earlierParsers;
    this.echo = echo;
    this.slots = Int32Array.from(options.slots);
    this.widths = this.slots.map((slot) => 32 - Math.clz32(highest[slot]));
    this.fitsKey = this.widths.reduce((sum, width) => sum + width, 0) < 32;
    this.texts = texts;
    this.owner = texts.newOwner();
  }

  /** Returns false if the text needs the full check. */
  print(out: Output, values: Int32Array): boolean {
    const { slots, widths } = this;
    let key = 0;
    let excess = 0;
    for (let index = 0; index < slots.length; index++) {
      const value = values[slots[index]];
      key = (key << widths[index]) | value;
      excess |= value >> widths[index];
    }
    // A text that is kept starts with its own space.
    const hasKey = this.fitsKey && excess === 0 && out.needsSpace();
    if (hasKey && this.texts.print(out, this.owner, key) === PRINTED) return out.targetStart < 0;
    return this.printChecked(out, values, hasKey, key);
  }

  private printChecked(out: Output, values: Int32Array, hasKey: boolean, key: number): boolean {
    const start = out.length;
    if (!this.options.print(out, values) || !this.readsBack(out, start, values)) return false;
    if (hasKey && out.usualText === undefined) this.texts.keep(out, start, this.owner, key);
    return true;
  }

  private readsBack(out: Output, start: number, values: Int32Array): boolean {
    const { echo, slots } = this;
    // The operand before is known to stop at a blank and a word, but might go on at anything else.
    if (out.length > start && IS_WORD[out.buffer[start + 1]] === 0) return false;
    out.buffer[out.length] = NEWLINE;
    for (const parser of this.earlierParsers) {
      echo.at = start;
      parser?.parse(echo, readBack);
      if (echo.atEnd()) return false;
    }
    echo.at = start;
    echo.usedContext = false;
    this.options.parse(echo, readBack);
    for (let index = 0; index < slots.length; index++)
      if (readBack[slots[index]] !== values[slots[index]]) return false;
    return echo.at === out.length && !echo.usedContext && out.targetStart < 0;
  }
}
