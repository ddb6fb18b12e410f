// Attributes and attached metadata: reads them, and refuses those that are neither honoured nor harmless.

import { fail, type Source, type Span } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Harmless } from "../patterns/tables.ts";
import { FUNCTION_ATTRIBUTES, METADATA_KINDS, VALUE_ATTRIBUTES } from "./harmless.ts";
import { Tokens } from "./tokens.ts";

export interface Attribute {
  /** With its quotes, if it is a string. */
  readonly name: string;
  /** Without quotes. Empty if it has none. */
  readonly value: string;
  readonly span: Span;
}

/** These decide how a value is passed. */
const PASSING = ["byval", "inreg", "signext", "zeroext"];
const TAKES_WORD = /^(align|cc|section)$/;
const GROUP = /;[^\n\r]*|\/\*[\s\S]*?(?:\*\/|$)|"[^"]*"|attributes\s*(#\d+)\s*=/g;

/** Reads `word`, `word(…)`, `align 4` or `"name"="value"`. */
export function readAttribute(tokens: Tokens): Attribute {
  const { span } = tokens;
  const name = tokens.next();
  let value = "";
  if (tokens.accept("=")) value = tokens.next();
  else if (tokens.at("(")) {
    const { start } = tokens;
    tokens.next();
    value = tokens.text;
    tokens.moveTo(start);
    tokens.skip();
  } else if (TAKES_WORD.test(name)) value = tokens.next();
  return { name, value: value[0] === '"' ? value.slice(1, -1) : value, span };
}

export function refuseAttribute({ name, span }: Attribute): never {
  return fail(`the attribute ${name[0] === '"' ? name : `'${name}'`} is not supported`, span);
}

export function requireHarmless(attribute: Attribute, harmless: Harmless): void {
  const { name, span } = attribute;
  if (isHarmless(attribute, harmless)) return;
  if (name[0] === '"') refuseUnlisted(`the attribute ${name}`, span, "HarmlessAttributes");
  refuseAttribute(attribute);
}

/** For what a description could have said is harmless. `list` is the class that says so. */
export function refuseUnlisted(what: string, span: Span, list: string): never {
  return fail(`${what} is not supported`, span, {
    message: `if it cannot make the code wrong, the description can list it in ${list}`,
  });
}

/** Checks the attributes of a parameter, an argument or a result, and returns their names. */
export function checkValueAttributes(attributes: readonly Attribute[]): string[] {
  return mapList(attributes, (each) =>
    VALUE_ATTRIBUTES.has(each.name) || PASSING.includes(each.name) ? each.name : refuseAttribute(each),
  );
}

export function isHarmless({ name, value }: Attribute, harmless: Harmless): boolean {
  if (FUNCTION_ATTRIBUTES.has(name) || FUNCTION_ATTRIBUTES.has(`${name}="${value}"`)) return true;
  return (
    name.startsWith('"no-builtin-') || (name[0] === '"' && isListed(harmless.attributes, name.slice(1, -1), value))
  );
}

export function isListed(harmless: readonly string[], name: string, value: string): boolean {
  return harmless.includes(name) || harmless.includes(`${name}=${value}`);
}

/** Reads `!kind !node`, and returns the node's name. */
export function readAttachment(tokens: Tokens, harmless: Harmless): string {
  const kind = tokens.text[0] === "!" ? tokens.text.slice(1) : "";
  if (!METADATA_KINDS.has(kind) && !harmless.metadata.includes(kind))
    /^[a-z]/i.test(kind)
      ? refuseUnlisted(`the metadata !${kind}`, tokens.span, "HarmlessMetadata")
      : tokens.expected("metadata");
  tokens.next();
  if (tokens.text[0] !== "!") tokens.expected("a metadata node");
  const node = tokens.next();
  if (!/^!\d/.test(node)) tokens.skip();
  return node;
}

/** A module's `attributes #N = { … }`, which usually come after the functions that name them. */
export class AttributeGroups {
  private readonly source: Source;
  private groups: Map<string, Attribute[]> | undefined = undefined;

  constructor(source: Source) {
    this.source = source;
  }

  /** Reads an attribute, or the name of a group of them. As in LLVM, a group that is not defined is empty. */
  read(tokens: Tokens): readonly Attribute[] {
    if (tokens.text[0] !== "#") return [readAttribute(tokens)];
    this.groups ??= this.readAll();
    return this.groups.get(tokens.next()) ?? [];
  }

  private readAll(): Map<string, Attribute[]> {
    const groups = new Map<string, Attribute[]>();
    const tokens = new Tokens(this.source);
    for (const { 0: text, 1: name, index } of this.source.text.matchAll(GROUP)) {
      if (name === undefined) continue;
      const group = remember(groups, name, () => []);
      tokens.moveTo(index + text.length);
      tokens.expect("{");
      while (!tokens.accept("}")) group.push(tokens.at("") ? tokens.expected("'}'") : readAttribute(tokens));
    }
    return groups;
  }
}
