// One entry of a generated table. The tables of selection are plain data.
import { type Data, literal, propertyKey } from "../code.ts";

export function property(name: string, value: unknown): string {
  return `  ${propertyKey(name)}: ${literal(value as Data)},`;
}

/** A function that makes the value. */
export function lazyEntry(name: string, value: unknown): string {
  return `  ${propertyKey(name)}: () => (${literal(value as Data)}),`;
}

export function item(value: unknown): string {
  return `  ${literal(value as Data)},`;
}
