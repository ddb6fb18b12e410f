// Reads a YAML document and checks it against a shape. The build puts off loading the library until it is first called.
import { isMap, type ParsedNode, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import { didYouMean } from "../diagnostics/index.ts";
import type { Packable, Scalar } from "../elf/message-pack.ts";
import { LONGEST_QUOTE } from "../text/complaints.ts";
import type { DocumentKey, DocumentShape } from "./dialect.ts";
import { scalarOf, TAGS } from "./yaml-scalars.ts";

/** Takes offsets in the document's text. */
export type Report = (start: number, end: number, message: string) => void;

const DEEPEST = 200;
const KIND_NAMES = {
  integer: "an integer",
  boolean: "true or false",
  string: "a string",
  list: "a list",
  map: "a map",
};

export function readDocument(text: string, shape: DocumentShape, report: Report): Packable {
  // The library's own search for repeated keys takes quadratic time.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  const { contents, errors } = parseDocument(text, options);
  if (errors.length === 0) return new DocumentReader(report).read(contents, shape, "the document", [0, 0]);
  const [{ pos, code, message }] = errors;
  const reason = code === "MULTIPLE_DOCS" ? "there must be one document" : message.slice(0, 2 * LONGEST_QUOTE);
  report(pos[0], pos[1], `this is not YAML: ${reason[0].toLowerCase()}${reason.slice(1).replace(/\p{Cc}/gu, " ")}`);
  return null;
}

type Range = readonly number[];

class DocumentReader {
  private readonly report: Report;
  private depth = 0;

  constructor(report: Report) {
    this.report = report;
  }

  /** `name` and `around` say what and where the node is, in case it is empty. */
  read(node: ParsedNode | null, shape: DocumentShape | undefined, name: string, around: Range): Packable {
    const range = node?.range ?? around;
    if (this.depth === DEEPEST) return this.refuse(range, `the document is nested more than ${DEEPEST} deep`);
    if (node !== null && "items" in node) {
      if (shape && shape.kind !== (isMap(node) ? "map" : "list")) return this.refuseKind(range, name, shape);
      this.depth++;
      const value = isMap(node)
        ? this.map(node, shape?.kind === "map" ? shape.keys : [], name)
        : this.list(node, shape?.kind === "list" ? shape : undefined, name);
      this.depth--;
      return value;
    }
    if (node !== null && !("value" in node)) return this.refuse(range, "an alias is not supported");
    const isEmpty = node === null || (node.type === "PLAIN" && node.source === "" && node.tag === undefined);
    if (isEmpty) {
      const suits = shape === undefined || (shape.kind === "list" && !shape.length);
      return suits ? [] : this.refuseKind(around, name, shape);
    }
    const value = scalarOf(node.source, node.tag);
    if (value === undefined)
      return this.refuse(range, `${name} does not suit its tag, which may be ${TAGS.join(", ")}`);
    const kind = value instanceof Uint8Array ? "string" : typeof value === "bigint" ? "integer" : typeof value;
    if (shape && shape.kind !== kind)
      return this.refuseKind(range, name, shape, shape.kind === "string" ? ": write !str before it" : "");
    if (shape?.kind !== "string" || !shape.choices || shape.choices.includes(node.source)) return value;
    const hint = didYouMean(node.source, shape.choices) || `: it may be ${shape.choices.join(", ")}`;
    return this.refuse(range, `${name} cannot be ${quoted(node.source)}${hint}`);
  }

  private list(node: YAMLSeq.Parsed, shape: (DocumentShape & { kind: "list" }) | undefined, name: string): Packable {
    const { items, range } = node;
    if ((shape?.length ?? items.length) !== items.length)
      this.refuse(range, `${name} must have ${shape?.length} items`);
    const itemName = this.depth < 8 ? `an item of ${name}` : "an item";
    return items.map((item) => this.read(item, shape?.item, itemName, range));
  }

  private map({ items, range }: YAMLMap.Parsed, keys: readonly DocumentKey[], name: string): Packable {
    const map = new Map<Scalar, Packable>();
    const seen = new Map<string, Range>();
    for (const { key, value } of items) {
      if (!key || !("value" in key)) return this.refuse(key?.range ?? range, "a key must be a word or a number");
      const scalar = scalarOf(key.source) ?? null;
      if (seen.has(key.source) || map.has(scalar)) this.refuse(key.range, `${quoted(key.source)} is already set`);
      seen.set(key.source, key.range);
      const shape = keys.find(([known]) => known === key.source)?.[1];
      map.set(scalar, this.read(value, shape, quoted(key.source), key.range));
    }
    const missing = keys.filter(([key, , isRequired]) => isRequired && !seen.has(key)).map(([key]) => key);
    if (missing.length === 0) return map;
    for (const [key, place] of seen) {
      const hint = keys.some(([known]) => known === key) ? "" : didYouMean(key, missing);
      if (hint) return this.refuse(place, `${quoted(key)} is not known${hint}`);
    }
    return this.refuse([range[0], range[0]], `${name} needs ${missing.map(quoted).join(", ")}`);
  }

  private refuseKind(range: Range, name: string, { kind }: DocumentShape, hint = ""): null {
    return this.refuse(range, `${name} must be ${KIND_NAMES[kind]}${hint}`);
  }

  private refuse([start, end]: Range, message: string): null {
    this.report(start, end, message);
    return null;
  }
}

function quoted(text: string): string {
  return `'${text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, "\ufffd")}'`;
}
