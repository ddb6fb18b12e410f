import type { Form, Operand } from "../codec/types.ts";

/** For each operand of a list form, the operands that must fail to read its text. */
export type Rivals = readonly (readonly Operand[])[];

/**
 * The assembler reaches a form only if those that it tries earlier fail. An earlier list fails if, at the first place
 * where it has another operand, that operand does. Undefined if some earlier form cannot be ruled out in this way.
 */
export function findRivals(form: Form, earlier: readonly Form[]): Rivals | undefined {
  const own = listed(form);
  const rivals = own.map((): Operand[] => []);
  for (const other of earlier) {
    const theirs = listed(other);
    const place = own.findIndex((operand, index) => operand !== theirs[index]);
    const rival = theirs[place];
    // The operand that ends a form may read on past a comma or a blank, so it must see the same end here.
    if (rival === undefined || (endsAt(other, place) && !endsAt(form, place))) return undefined;
    rivals[place].push(rival);
  }
  return rivals;
}

export function sameOperands(a: readonly Operand[], b: readonly Operand[]): boolean {
  return a.length === b.length && a.every((operand, index) => operand === b[index]);
}

function listed({ list, operands }: Form): (Operand | undefined)[] {
  return list?.slots.map((slot) => operands[slot]) ?? [];
}

function endsAt({ list }: Form, place: number): boolean {
  return list?.options === undefined && list?.slots.length === place + 1;
}
