// How the linker sees a definition: its name, linkage, visibility, section and alignment.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { LinkedSymbol } from "../output/symbols.ts";
import type { Attribute } from "./attributes.ts";
import type { Tokens } from "./tokens.ts";

const BINDINGS = new Map<string, LinkedSymbol["binding"]>([
  ["external", "global"],
  ["internal", "local"],
  ["private", "local"],
  ["available_externally", "local"],
  ["linkonce", "weak"],
  ["linkonce_odr", "weak"],
  ["common", "global"],
  ["extern_weak", "weak"],
  ["weak", "weak"],
  ["weak_odr", "weak"],
]);
/** These change nothing in code that is linked statically. */
const HARMLESS = /^(default|dso_local|dso_preemptable|dllexport|(local_)?unnamed_addr)$/;
const UTF8 = new TextEncoder();
const BACKSLASH = 0x5c;
const PLAIN_NAME = /^[a-z_.$][\w.$]*$/i;

export interface Linkage {
  /** As the IR spells it. */
  readonly kind: string;
  readonly visibility: LinkedSymbol["visibility"];
}

/** Reads the words that start a definition. */
export function readLinkage(tokens: Tokens, refused = /^appending$/): Linkage {
  if (refused.test(tokens.text)) tokens.fail(`the linkage '${tokens.text}' is not supported`);
  const kind = BINDINGS.has(tokens.text) ? tokens.next() : "external";
  let visibility: Linkage["visibility"];
  for (; ; tokens.next()) {
    const { text } = tokens;
    if (text === "hidden" || text === "protected") visibility = text;
    else if (!HARMLESS.test(text)) return { kind, visibility };
  }
}

/** Takes the attributes that place a definition, and passes the others to `other`. */
export function defineSymbol(
  global: string,
  span: Span,
  { kind, visibility }: Linkage,
  attributes: readonly Attribute[],
  other: (attribute: Attribute) => void,
  leastAlignment = 1,
  usualSection = ".text",
): LinkedSymbol {
  const name = nameOf(global, span);
  let section: string | undefined;
  let group: string | undefined;
  let alignment = leastAlignment;
  for (const attribute of attributes) {
    const { name: word, value } = attribute;
    if (word === "section") section = value === "" ? undefined : decode(value, attribute.span);
    else if (word === "comdat") group = value === "" ? name : nameOf(value, attribute.span);
    else if (word === "align") alignment = Math.max(readAlignment(attribute), leastAlignment);
    else if (!HARMLESS.test(word) && !(word === "addrspace" && value === "0")) other(attribute);
  }
  const spelt = spelling(global, name, kind === "private");
  section ??= group === undefined ? undefined : `${usualSection}.${spelt}`;
  return {
    name: quoted(spelt),
    binding: BINDINGS.get(kind) ?? "global",
    visibility,
    section: section && quoted(section),
    group: group && quoted(group),
    alignment,
  };
}

/** As assembly has it. */
export function symbolName(global: string, span: Span, isPrivate: boolean): string {
  return quoted(spelling(global, nameOf(global, span), isPrivate));
}

function spelling(global: string, name: string, isPrivate: boolean): string {
  return isPrivate && !global.startsWith('@"\\01') ? `.L${name}` : name;
}

/** The bytes of a string, given without its quotes. */
export function bytesOf(text: string): Uint8Array {
  const bytes = UTF8.encode(text);
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    const hex = bytes[at] === BACKSLASH ? String.fromCharCode(bytes[at + 1], bytes[at + 2]) : "";
    const isHex = hex !== "" && /^[\da-f]{2}$/i.test(hex);
    bytes[count++] = isHex ? Number.parseInt(hex, 16) : bytes[at];
    at += isHex ? 2 : hex[0] === "\\" ? 1 : 0;
  }
  return bytes.subarray(0, count);
}

/** The name that `@name` or `$name` stands for. A leading `\01` only asks that it be kept as it is. */
export function nameOf(token: string, span: Span): string {
  if (token[1] === '"') return decode(token.slice(2, -1).replace(/^\\01/, ""), span);
  if (token.length === 1) fail("expected a name", span);
  return /^.\d+$/.test(token) ? `__unnamed_${Number(token.slice(1)) + 1}` : token.slice(1);
}

function readAlignment({ value, span }: Attribute): number {
  const bytes = Number(value);
  return Number.isInteger(Math.log2(bytes)) && bytes >= 1 ? bytes : fail("an alignment must be a power of two", span);
}

function decode(text: string, span: Span): string {
  const name = new TextDecoder().decode(bytesOf(text));
  if (name === "" || /["\\\p{Cc}\ufffd]/u.test(name))
    fail("a name must be UTF-8 text, without quotes, backslashes or control characters", span);
  return name;
}

function quoted(name: string): string {
  return PLAIN_NAME.test(name) && name !== "." ? name : `"${name}"`;
}
