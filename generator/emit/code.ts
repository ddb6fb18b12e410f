// Every value from a description enters generated code through this file, so text can only ever be text.

/** A piece of TypeScript that the emitter itself wrote. */
export class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Data =
  string | number | bigint | boolean | undefined | Code | readonly Data[] | { readonly [key: string]: Data };

const NEEDS_ESCAPES = /[^ !#-[\]-~]/;

/** A TypeScript expression for a value, on one line. Properties that are undefined are left out. */
export function literal(data: Data): string {
  if (typeof data === "string") return NEEDS_ESCAPES.test(data) ? JSON.stringify(data) : `"${data}"`;
  if (typeof data !== "object") return typeof data === "bigint" ? `${data}n` : String(data);
  if (data instanceof Code) return data.text;
  if (Array.isArray(data)) return `[${data.map(literal).join(", ")}]`;
  const inside = properties(data);
  return inside === "" ? "{}" : `{ ${inside} }`;
}

/** What stands between an object's braces. */
export function properties(data: object): string {
  let text = "";
  for (const name of Object.keys(data)) {
    const value: Data = data[name as keyof object];
    if (value !== undefined) text += `${text === "" ? "" : ", "}${propertyKey(name)}: ${literal(value)}`;
  }
  return text;
}

/** A name as it stands before the colon in an object. Written plainly, `__proto__` would set the prototype. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return /^[a-z_$][\w$]*$/i.test(name) ? name : JSON.stringify(name);
}

/** Text that cannot end the line comment that it is in, nor read as a directive to a tool. */
export function commentText(text: string): string {
  return text.replace(/[^ -~]|[@#]/g, "?");
}

/** An identifier close to `text`. It starts with a capital, so it is no keyword and hides no local name. */
export function identifier(text: string): string {
  if (/^[A-Z]\w*$/.test(text) && !text.endsWith("_")) return text;
  const word = text.replace(/\W+/g, "_").replace(/^_+|_+$/g, "");
  return /^[a-z]/i.test(word) ? word[0].toUpperCase() + word.slice(1) : `N${word}`;
}

export function hex(value: number, digits = 0): string {
  return `0x${(value >>> 0).toString(16).padStart(digits, "0")}`;
}

/** The 32-bit words of a bit pattern. */
export function words(all: readonly number[]): Code[] {
  return all.map((word) => new Code(hex(word, 8)));
}

/** The name that a processor is exported under. */
export function exportName(id: string): string {
  return id.replace(/^(?=\d)|-/g, "_");
}
