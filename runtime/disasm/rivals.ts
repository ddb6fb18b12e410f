import type { Form, Operand } from "../codec/types.ts";

/** For each operand of a list form, the operands that must fail to read its text. */
export type Rivals = readonly (readonly Operand[])[];

/**
 * The assembler reaches a form only if those that it tries earlier fail. An earlier list fails if, at the first place
 * where it differs, it has other words or an operand that fails.
 * Undefined if some earlier form cannot be ruled out in this way.
 */
export function findRivals(form: Form, earlier: readonly Form[]): Rivals | undefined {
  const own = listed(form);
  const rivals = own.map((): Operand[] => []);
  for (const other of earlier) {
    const theirs = listed(other);
    const place = own.findIndex(
      (operand, index) => operand !== theirs[index] || jointBefore(form, index) !== jointBefore(other, index),
    );
    const [joint, theirJoint] = [jointBefore(form, place), jointBefore(other, place)];
    if (joint !== theirJoint) {
      if (joint.startsWith(theirJoint) || theirJoint.startsWith(joint)) return undefined;
      continue;
    }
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

/** Empty where the form has no operand, or its first. */
function jointBefore({ list }: Form, place: number): string {
  return place <= 0 || place >= (list?.slots.length ?? 0) ? "" : (list?.joints?.[place - 1] ?? ", ");
}

function endsAt({ list }: Form, place: number): boolean {
  return list?.options === undefined && list?.slots.length === place + 1;
}
