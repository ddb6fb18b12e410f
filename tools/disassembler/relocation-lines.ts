// Relocations on lines of their own: in a listing, and wherever no operand can show one.
import type { ElfRelocation } from "../elf/reader.ts";
import type { ObjectConventions } from "../elf/types.ts";
import { expressionOf, type References } from "./references.ts";

export function relocationName({ relocationNames }: ObjectConventions, type: number): string {
  const name = relocationNames?.names[type];
  return name ? relocationNames.prefix + name : String(type);
}

/** As `llvm-objdump -dr` prints it. */
export function listedRelocation(objects: ObjectConventions, { address, type, symbol, addend }: ElfRelocation): string {
  const place = address.toString(16).padStart(2 * objects.addressSize, "0");
  const offset = !addend ? "" : addend < 0n ? `-0x${(-addend).toString(16)}` : `+0x${addend.toString(16)}`;
  const indent = objects.addressSize === 8 ? "\t\t" : "\t\t\t";
  return `${indent}${place}:  ${relocationName(objects, type)}\t${symbol?.name ?? "*ABS*"}${offset}`;
}

/** The directive for it, to stand before the statement at `address`. */
export function relocDirective(
  objects: ObjectConventions,
  references: References,
  relocation: ElfRelocation,
  address: number,
): string {
  const { type, symbol, addend = 0n } = relocation;
  const { name, addend: offset } = references.of(relocation) ?? { name: symbol?.name, addend };
  const distance = relocation.address - address;
  const place = distance === 0 ? "." : `.${distance > 0 ? "+" : ""}${distance}`;
  return `.reloc ${place}, ${relocationName(objects, type)}, ${name ? expressionOf(name, "", offset) : offset}`;
}
