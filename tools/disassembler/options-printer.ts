import { MOST_SLOTS } from "../../runtime/codec/types.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Options } from "../../runtime/operands/options.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { IS_WORD, NEWLINE } from "../../runtime/text/characters.ts";
import type { EarlierParsers } from "./earlier-forms.ts";

const readBack = new Int32Array(MOST_SLOTS);

/** Prints the optional operands that end a list form, and reads them back. */
export class OptionsPrinter {
  private readonly options: Options;
  private readonly earlierParsers: EarlierParsers["endings"];
  private readonly echo: Input;
  private readonly slots: Int32Array;

  constructor(options: Options, earlierParsers: EarlierParsers["endings"], echo: Input) {
    this.options = options;
    this.earlierParsers = earlierParsers;
    this.echo = echo;
    this.slots = Int32Array.from(options.slots);
  }

  /** Returns false if the text needs the full check. */
  print(out: Output, values: Int32Array): boolean {
    const start = out.length;
    return this.options.print(out, values) && this.readsBack(out, start, values);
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
