import { type Form, LONGEST_FORMAT, MOST_SLOTS } from "../../runtime/codec/types.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Options } from "../../runtime/operands/options.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { IS_WORD, NEWLINE } from "../../runtime/text/characters.ts";
import type { EarlierParsers } from "./earlier-forms.ts";
import { TextCache } from "./text-cache.ts";

const readBack = new Int32Array(MOST_SLOTS);

/** Prints the optional operands that end a list form, checking each combination of their values once. */
export class OptionsPrinter {
  private readonly options: Options;
  private readonly earlierParsers: EarlierParsers["endings"];
  private readonly echo: Input;
  private readonly slots: Int32Array;
  private readonly widths: Int32Array;
  /** Undefined where the values together are too wide to be a key. */
  private readonly texts: TextCache | undefined;

  constructor({ layout }: Form, options: Options, earlierParsers: EarlierParsers["endings"], echo: Input) {
    const largest = new Int32Array(MOST_SLOTS);
    layout.decode(new Int32Array(LONGEST_FORMAT / 4).fill(-1), largest);
    this.options = options;
    this.earlierParsers = earlierParsers;
    this.echo = echo;
    this.slots = Int32Array.from(options.slots);
    this.widths = this.slots.map((slot) => 32 - Math.clz32(largest[slot]));
    this.texts = this.widths.reduce((sum, width) => sum + width) < 32 ? new TextCache() : undefined;
  }

  /** Returns false if the text needs the full check. */
  print(out: Output, values: Int32Array): boolean {
    const { slots, widths, texts } = this;
    let key = 0;
    for (let index = 0; index < slots.length; index++) key = (key << widths[index]) | values[slots[index]];
    if (texts?.print(out, key)) return true;
    const start = out.length;
    if (!this.options.print(out, values) || !this.readsBack(out, start, values)) return false;
    texts?.keep(out, start, key);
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
