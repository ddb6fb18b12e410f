// Looks into the values of operands.
import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import type { ByteValue, Named } from "../../runtime/bytecode/types.ts";

export function isList(value: ByteValue): value is readonly ByteValue[] {
  return Array.isArray(value);
}

/** In the order of their bytes. */
export function namesIn(value: ByteValue): Named[] {
  if (typeof value !== "object") return [];
  if (isList(value)) return value.flatMap(namesIn);
  if (!(value instanceof RecordValue)) return [value];
  return value.record.fields.flatMap(({ kind, slot }) => (kind ? namesIn(value.values[slot]) : []));
}

/** Whether two values are the same records with the same fields. Names count, and their indexes do not. */
export function isSameValue(a: ByteValue, b: ByteValue): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object") return false;
  if (a instanceof RecordValue) {
    if (!(b instanceof RecordValue) || a.record !== b.record) return false;
    const { values: ours } = a;
    const { values: theirs } = b;
    for (let slot = 0; slot < a.record.encodedSlots; slot++) {
      if (ours[slot] !== theirs[slot] && !isSameValue(ours[slot], theirs[slot])) return false;
    }
    return true;
  }
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, at) => isSameValue(item, b[at]));
  return "name" in b && a.name === b.name && a.kind === b.kind;
}
