import type { Form, Operand } from "../../runtime/codec/types.ts";
import type { Options } from "../../runtime/operands/options.ts";

/** The parsers that the assembler tries before a list form's own. Each must fail on the form's text. */
export interface EarlierParsers {
  /** For each of its operands. */
  readonly operands: readonly (readonly Operand[])[];
  /** The optional operands of forms that differ from it in nothing else. */
  readonly endings: readonly (Options | undefined)[];
}

/**
 * The assembler reaches a form only if those that it tries earlier fail. An earlier list fails if, at the first position
 * where it differs, it has other words or an operand that fails.
 * Undefined if some earlier form cannot be ruled out in this way.
 */
export function findEarlierParsers(form: Form, earlier: readonly Form[]): EarlierParsers | undefined {
  const own = listed(form);
  const earlierParsers = own.map((): Operand[] => []);
  const endings: (Options | undefined)[] = [];
  for (const other of earlier) {
    const theirs = listed(other);
    const position = own.findIndex(
      (operand, index) => operand !== theirs[index] || separatorBefore(form, index) !== separatorBefore(other, index),
    );
    if (position < 0 && other.list?.slots.length === own.length && form.list?.options) {
      endings.push(other.list.options);
      continue;
    }
    const [separator, theirSeparator] = [separatorBefore(form, position), separatorBefore(other, position)];
    if (separator !== theirSeparator) {
      if (separator.startsWith(theirSeparator) || theirSeparator.startsWith(separator)) return undefined;
      continue;
    }
    const parser = theirs[position];
    // The operand that ends a form may read on past a comma or a blank, so it must see the same end here.
    if (parser === undefined || (endsAt(other, position) && !endsAt(form, position))) return undefined;
    earlierParsers[position].push(parser);
  }
  return { operands: earlierParsers, endings };
}

export function sameParsers(a: EarlierParsers, b: EarlierParsers): boolean {
  return sameItems(a.endings, b.endings) && a.operands.every((some, position) => sameItems(some, b.operands[position]));
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function listed({ list, operands }: Form): (Operand | undefined)[] {
  return list?.slots.map((slot) => operands[slot]) ?? [];
}

/** Empty where the form has no operand, or its first. */
function separatorBefore({ list }: Form, position: number): string {
  return position <= 0 || position >= (list?.slots.length ?? 0) ? "" : (list?.separators?.[position - 1] ?? ", ");
}

function endsAt({ list }: Form, position: number): boolean {
  return list?.options === undefined && list?.slots.length === position + 1;
}
