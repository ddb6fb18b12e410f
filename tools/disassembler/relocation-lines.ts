// Relocations on lines of their own: in a listing, and wherever no operand can show one.

import type { Conventions } from "../../runtime/codec/types.ts";
import { hex } from "../../runtime/diagnostics/wording.ts";
import { DATA_DIRECTIVES } from "../assembler/data.ts";
import { loadInteger } from "../elf/integers.ts";
import type { ElfRelocation } from "../elf/reader.ts";
import type { ObjectConventions } from "../elf/types.ts";
import { expressionOf, type RelocationNamer } from "./references.ts";

export function relocationName({ relocationNames }: ObjectConventions, type: number): string {
  const name = relocationNames?.names[type];
  return name ? relocationNames.prefix + name : String(type);
}

/** As `llvm-objdump -dr` prints it. */
export function listedRelocation(objects: ObjectConventions, { address, type, symbol, addend }: ElfRelocation): string {
  const place = address.toString(16).padStart(2 * objects.addressSize, "0");
  const offset = !addend ? "" : `${addend < 0n ? "" : "+"}${hex(addend)}`;
  const indent = objects.addressSize === 8 ? "\t\t" : "\t\t\t";
  return `${indent}${place}:  ${relocationName(objects, type)}\t${symbol?.name ?? "*ABS*"}${offset}`;
}

/** The directive for it, to stand before the statement at `address`. */
export function relocDirective(
  objects: ObjectConventions,
  references: RelocationNamer,
  relocation: ElfRelocation,
  address: number,
): string {
  const { type, symbol, addend = 0n } = relocation;
  const { name, addend: offset } = references.of(relocation) ?? { name: symbol?.name, addend };
  const distance = relocation.address - address;
  const place = distance === 0 ? "." : `.${distance > 0 ? "+" : ""}${distance}`;
  return `.reloc ${place}, ${relocationName(objects, type)}, ${name ? expressionOf(name, "", offset) : offset}`;
}

/** A directive for the data that a relocation changes, which starts `bytes`, if it is of a kind for data. */
export function relocatedData(
  { objects, conventions }: { readonly objects: ObjectConventions; readonly conventions: Conventions },
  references: RelocationNamer,
  relocation: ElfRelocation,
  bytes: Uint8Array,
): { text: string; size: number } | undefined {
  const rule = objects.dataRelocations.find(({ type }) => type === relocation.type);
  const directive = rule && [...DATA_DIRECTIVES].find(([, size]) => size === rule.size)?.[0];
  if (rule === undefined || directive === undefined || rule.size > bytes.length) return undefined;
  const held = loadInteger(bytes, 0, rule.size, conventions.bigEndian);
  const reference = references.of(relocation, BigInt.asIntN(8 * rule.size, held));
  if (reference === undefined || (held !== 0n && relocation.addend !== undefined)) return undefined;
  const address = expressionOf(reference.name, rule.suffix, reference.addend);
  return { text: `${directive} ${address}${rule.relative ? "-." : ""}`, size: rule.size };
}
