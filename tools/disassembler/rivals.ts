import type { Form, Operand } from "../../runtime/codec/types.ts";
import type { Options } from "../../runtime/operands/options.ts";

/** What must fail to read the text of a list form. */
export interface Rivals {
  /** For each of its operands. */
  readonly operands: readonly (readonly Operand[])[];
  /** The optional operands of forms that differ from it in nothing else. */
  readonly endings: readonly (Options | undefined)[];
}

/**
 * The assembler reaches a form only if those that it tries earlier fail. An earlier list fails if, at the first place
 * where it differs, it has other words or an operand that fails.
 * Undefined if some earlier form cannot be ruled out in this way.
 */
export function findRivals(form: Form, earlier: readonly Form[]): Rivals | undefined {
  const own = listed(form);
  const rivals = own.map((): Operand[] => []);
  const endings: (Options | undefined)[] = [];
  for (const other of earlier) {
    const theirs = listed(other);
    const place = own.findIndex(
      (operand, index) => operand !== theirs[index] || jointBefore(form, index) !== jointBefore(other, index),
    );
    if (place < 0 && other.list?.slots.length === own.length && form.list?.options) {
      endings.push(other.list.options);
      continue;
    }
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
  return { operands: rivals, endings };
}

export function sameRivals(a: Rivals, b: Rivals): boolean {
  return sameItems(a.endings, b.endings) && a.operands.every((some, place) => sameItems(some, b.operands[place]));
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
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
