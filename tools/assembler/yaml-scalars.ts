// A YAML scalar's type, as LLVM decides it: by its tag, or else by its text, whether or not that is in quotes.
import type { Scalar } from "../elf/message-pack.ts";

const INTEGER = /^(-?)(0x[\da-f]{1,64}|0b[01]{1,256}|0o?[0-7]{1,64}|0|[1-9]\d{0,64})$/i;
const FLOAT = /^([-+]?)(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|(inf(?:inity)?)|nan)$|^$/i;
const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const encoder = new TextEncoder();

/** Each gives undefined for a text that does not suit it. */
export const TAGS = new Map<string, (text: string) => Scalar | undefined>([
  ["!int", integer],
  ["!bool", (text) => (TRUE.test(text) ? true : FALSE.test(text) ? false : undefined)],
  ["!float", float],
  ["!nil", () => null],
  ["!str", (text) => encoder.encode(text)],
]);

export function scalarOf(text: string): Scalar {
  if (text === "true" || text === "false") return text === "true";
  return integer(text) ?? float(text) ?? encoder.encode(text);
}

/** As a shape calls it. */
export function kindOf(value: unknown): string {
  return value instanceof Uint8Array ? "string" : typeof value === "bigint" ? "integer" : typeof value;
}

function integer(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, "0o")) * (sign ? -1n : 1n);
  return value >= -(2n ** 63n) && value < 2n ** 64n ? value : undefined;
}

function float(text: string): number | undefined {
  const match = FLOAT.exec(text);
  return match === null ? undefined : Number(match[2] ? `${match[1]}Infinity` : text);
}
