import { MOST_SLOTS } from "../../runtime/codec/types.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Options } from "../../runtime/operands/options.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { IS_WORD, NEWLINE } from "../../runtime/text/characters.ts";
import type { EarlierParsers } from "./earlier-forms.ts";

const readBack = new Int32Array(MOST_SLOTS);

/** Prints the optional operands that end a list form, and reads them back. False if the line needs the full check. */
export function printOptions(
  options: Options,
  earlierParsers: EarlierParsers["endings"],
  { out, echo }: { readonly out: Output; readonly echo: Input },
  values: Int32Array,
): boolean {
  const start = out.length;
  if (!options.print(out, values)) return false;
  if (out.length === start) return earlierParsers.length === 0 && !options.needsSome;
  // The operand before is known to stop at a blank and a word, but might go on at anything else.
  if (IS_WORD[out.buffer[start + 1]] === 0) return false;
  out.buffer[out.length] = NEWLINE;
  for (const parser of earlierParsers) {
    echo.at = start;
    parser?.parse(echo, readBack);
    if (echo.atEnd()) return false;
  }
  echo.at = start;
  echo.usedContext = false;
  options.parse(echo, readBack);
  const { slots } = options;
  for (let index = 0; index < slots.length; index++) if (readBack[slots[index]] !== values[slots[index]]) return false;
  return echo.at === out.length && !echo.usedContext && out.targetStart < 0;
}
