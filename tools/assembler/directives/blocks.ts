// What the directives that run from `.name` to `.end_name` share.

import { IS_SYMBOL, LOWER_CASE } from "../../../runtime/text/characters.ts";
import type { Scanner } from "../../../runtime/text/scanner.ts";
import { closerOf } from "../dialect.ts";
import type { TranslationUnit } from "../unit.ts";

export interface Block {
  /** Where its first inner line starts, and where its closing line does. */
  readonly start: number;
  readonly end: number;
}

/**
 * Finds the lines of the block whose directive is at `start`, and moves past its closing word. Without one, that is
 * reported, and what would have been the block's lines are skipped.
 */
export function findBlock({ input, faults }: TranslationUnit, name: string, start: number): Block | undefined {
  const closer = closerOf(name);
  input.nextLine();
  const first = input.at;
  for (; input.at < input.end; input.nextLine()) {
    const end = input.at;
    input.peek();
    if (acceptName(input, closer)) return { start: first, end };
    if (!acceptName(input, name)) continue;
    input.at = end;
    break;
  }
  input.at--;
  faults.add({ start, end: start + name.length, message: `'${name}' has no ${closer} after it` });
  return undefined;
}

function acceptName(input: Scanner, name: string): boolean {
  const isNext = input.startsWith(name, LOWER_CASE) && IS_SYMBOL[input.bytes[input.at + name.length]] === 0;
  if (isNext) input.at += name.length;
  return isNext;
}
