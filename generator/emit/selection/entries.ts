// The lines of one entry in a generated table. The tables of selection are plain data.
import { type Data, propertyKey, wrapped } from "../code.ts";

const INDENT = "  ";

export function property(name: string, value: unknown): string {
  const key = propertyKey(name);
  return `${INDENT}${key}: ${wrapped(value as Data, INDENT, key.length + 3)},`;
}

/** A function that makes the value. */
export function lazyEntry(name: string, value: unknown): string {
  const start = `${propertyKey(name)}: () => (`;
  return `${INDENT}${start}${wrapped(value as Data, INDENT, start.length + 2)}),`;
}

export function item(value: unknown): string {
  return `${INDENT}${wrapped(value as Data, INDENT, 1)},`;
}
