import type { Def } from "../../../dsl/index.ts";
import { appendBit } from "../types/bits.ts";
import type { Field, Slice } from "../types/index.ts";
import { failAt } from "./record-fields.ts";

export interface BitFields {
  /** In order of their lowest bit. */
  readonly fields: readonly Field[];
  /** The constant bits, in 32-bit words from bit 0 up. */
  readonly mask: readonly number[];
  readonly match: readonly number[];
}

/** Sorts the bits of `Inst` or `Value` into constants and fields. The rest are unset. */
export function readBitFields(def: Def, name: string, width: number): BitFields {
  const bits = def.bits(name);
  if (bits.width < width) failAt(def, name, `${name} has ${bits.width} bits, and the instruction has ${width}`);
  const mask: number[] = new Array(Math.ceil(width / 32)).fill(0);
  const match = mask.slice();
  const fields: OpenField[] = [];
  let field: OpenField | undefined;
  for (let index = 0; index < bits.width; index++) {
    const bit = bits.bit(index);
    if (bit === undefined) {
      if (bits.unresolved(index) === undefined) continue;
      failAt(def, name, `${name}<${index}> is computed from a field, and must be a constant or one of a field's bits`);
    }
    if (index >= width) {
      if (bit === 0) continue;
      failAt(def, name, `${name}<${index}> is set, and the format has only ${width} bits`);
    }
    if (typeof bit === "number") {
      mask[index >> 5] |= 1 << index;
      match[index >> 5] |= bit << index;
    } else {
      if (bit.index >= 32) failAt(def, bit.field, `the field '${bit.field}' is wider than 32 bits: split it in two`);
      if (field?.name !== bit.field) field = fieldCalled(bit.field, fields);
      appendBit(field.slices, bit.index, index);
    }
  }
  return { fields, mask, match };
}

export type OpenField = { readonly name: string; readonly slices: Slice[] };

/** Adds the field if it is new. */
export function fieldCalled(name: string, fields: OpenField[]): OpenField {
  return fields.find((field) => field.name === name) ?? fields[fields.push({ name, slices: [] }) - 1];
}
