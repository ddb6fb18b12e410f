// Reads a YAML document and checks it against a shape. The build puts off running this module until it is first called.
import { EVENT_ID, type Event, getScalarValue, parseEvents, type ScalarEvent, YAMLException } from "js-yaml";
import { didYouMean } from "../../runtime/diagnostics/index.ts";
import { printable } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { LONGEST_QUOTE } from "../../runtime/text/complaints.ts";
import type { Packable, Scalar } from "../elf/message-pack.ts";
import type { DocumentKey, DocumentShape } from "./dialect.ts";
import { kindOf, scalarOf, TAGS } from "./yaml-scalars.ts";

/** Takes offsets in the document's text. */
export type Report = (start: number, end: number, message: string) => void;

const DEEPEST = 200;
const KINDS = { integer: "an integer", boolean: "true or false", string: "a string", list: "a list", map: "a map" };

export function readDocument(text: string, shape: DocumentShape, report: Report): Packable {
  let events: Event[];
  try {
    events = parseEvents(text, { maxDepth: DEEPEST });
  } catch (failure) {
    if (!(failure instanceof YAMLException)) throw failure;
    const at = failure.mark?.position ?? 0;
    report(at, at, `this YAML cannot be read: ${printable(failure.reason.slice(0, 2 * LONGEST_QUOTE))}`);
    return null;
  }
  if (events.filter(({ type }) => type === EVENT_ID.DOCUMENT).length === 1)
    return new DocumentReader(text, events, report).read(shape, undefined, 0);
  report(0, 0, "there must be one YAML document here");
  return null;
}

class DocumentReader {
  private readonly text: string;
  private readonly events: readonly Event[];
  private readonly report: Report;
  /** A document repeats its keys and most of its values. */
  private readonly scalars = new Map<string, Scalar>();
  private next = 1;

  constructor(text: string, events: readonly Event[], report: Report) {
    this.text = text;
    this.events = events;
    this.report = report;
  }

  /** Reads the next node, which is `depth` lists inside the value of `key`. */
  read(shape: DocumentShape | undefined, key: ScalarEvent | undefined, depth: number): Packable {
    const event = this.events[this.next++];
    const name = (): string => `${depth > 0 ? "an item of " : ""}${key ? this.quoted(key) : "the document"}`;
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event, shape, name, key);
    if (event.type !== EVENT_ID.MAPPING && event.type !== EVENT_ID.SEQUENCE)
      return this.refuse(event, "an alias is not supported");
    if (shape && shape.kind !== (event.type === EVENT_ID.MAPPING ? "map" : "list"))
      this.refuse(event, `${name()} must be ${KINDS[shape.kind]}`);
    if (event.type === EVENT_ID.MAPPING) return this.map(event, shape?.kind === "map" ? shape.keys : [], name);
    const { item, length } = shape?.kind === "list" ? shape : { item: undefined, length: undefined };
    const items: Packable[] = [];
    while (this.hasMore()) items.push(this.read(item, key, depth + 1));
    return (length ?? items.length) === items.length
      ? items
      : this.refuse(event, `${name()} must have ${length} items`);
  }

  private scalar(event: ScalarEvent, shape: DocumentShape | undefined, name: () => string, key?: Event): Packable {
    const text = getScalarValue(this.text, event);
    const isTagged = event.tagStart >= 0;
    if (event.valueStart < 0 && !isTagged) {
      const mayBeEmpty = shape === undefined || (shape.kind === "list" && !shape.length);
      return mayBeEmpty ? [] : this.refuse(key ?? event, `${name()} must be ${KINDS[shape.kind]}`);
    }
    const value = isTagged ? TAGS.get(this.text.slice(event.tagStart, event.tagEnd))?.(text) : this.untagged(text);
    if (value === undefined)
      return this.refuse(event, `${name()} does not suit its tag, which may be ${[...TAGS.keys()].join(", ")}`);
    if (shape && shape.kind !== kindOf(value)) {
      const hint = shape.kind === "string" ? ": write !str before it" : "";
      return this.refuse(event, `${name()} must be ${KINDS[shape.kind]}${hint}`);
    }
    if (shape?.kind !== "string" || !shape.choices || shape.choices.includes(text)) return value;
    const hint = didYouMean(text, shape.choices) || `: it may be ${shape.choices.join(", ")}`;
    return this.refuse(event, `${name()} cannot be ${this.quoted(event)}${hint}`);
  }

  private map(start: Event, keys: readonly DocumentKey[], name: () => string): Packable {
    const map = new Map<Scalar, Packable>();
    const seen = new Map<string, ScalarEvent>();
    while (this.hasMore()) {
      const key = this.events[this.next];
      if (key.type !== EVENT_ID.SCALAR) {
        this.refuse(key, "a key must be a word or a number");
        for (let skipped = 0; skipped < 2; skipped++) this.read(undefined, undefined, 0);
        continue;
      }
      this.next++;
      const text = getScalarValue(this.text, key);
      const scalar = this.untagged(text);
      if (map.has(scalar)) this.refuse(key, `${this.quoted(key)} is already set`);
      seen.set(text, key);
      map.set(scalar, this.read(keys.find((each) => each[0] === text)?.[1], key, 0));
    }
    const missing = keys.filter((each) => each[2] && !seen.has(each[0])).map(([key]) => key);
    if (missing.length === 0) return map;
    for (const [text, key] of seen) {
      const hint = keys.some(([known]) => known === text) ? "" : didYouMean(text, missing);
      if (hint) return this.refuse(key, `${this.quoted(key)} is not known${hint}`);
    }
    return this.refuse(start, `${name()} needs ${missing.map((key) => `'${key}'`).join(", ")}`);
  }

  /** Whether a list or a map goes on. If not, its end is skipped. */
  private hasMore(): boolean {
    if (this.events[this.next].type !== EVENT_ID.POP) return true;
    this.next++;
    return false;
  }

  private untagged(text: string): Scalar {
    return remember(this.scalars, text, () => scalarOf(text));
  }

  private quoted(event: ScalarEvent): string {
    return `'${printable(getScalarValue(this.text, event).slice(0, LONGEST_QUOTE))}'`;
  }

  private refuse(event: Event, message: string): null {
    const start = "valueStart" in event ? event.valueStart : "start" in event ? event.start : -1;
    const at = Math.max(0, start < 0 && "anchorStart" in event ? event.anchorStart : start);
    this.report(at, "valueEnd" in event ? Math.max(at, event.valueEnd) : at, message);
    return null;
  }
}
