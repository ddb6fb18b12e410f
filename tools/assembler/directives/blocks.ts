// What the directives that run from `.name` to `.end_name` share.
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
  const closer = `.end_${name.slice(1)}`;
  input.nextLine();
  const first = input.at;
  for (; input.at < input.end; input.nextLine()) {
    const end = input.at;
    const word = input.symbol()?.toLowerCase();
    if (word === closer) return { start: first, end };
    if (word !== name) continue;
    input.at = end;
    break;
  }
  input.at--;
  faults.add({ start, end: start + name.length, message: `'${name}' has no ${closer} after it` });
  return undefined;
}
