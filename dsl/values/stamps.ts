// Recognises a record from an earlier evaluation, wherever in the text it has moved to.
import { Def } from "../engine/def.ts";
import type { Layout } from "../engine/layout.ts";
import { Bits } from "./bits.ts";
import { Code, Dag, type Raw, Unresolved } from "./value.ts";

/** A record that reaches further than this through others, as one that holds itself does, is never recognised. */
const TALLEST = 64;

/** Gives out a number for each distinct text. */
export class Stamps {
  private readonly byText = new Map<string, number>();

  get size(): number {
    return this.byText.size;
  }

  of(text: string): number {
    return this.byText.get(text) ?? this.byText.set(text, this.byText.size).size - 1;
  }

  unique(): number {
    return this.of(`unique ${this.size}`);
  }
}

/**
 * Stamps the records of one evaluation, which has no errors. No two of them get one stamp. A record gets an earlier
 * one's stamp only if their names, classes and values are the same, and so on through the records in those values.
 */
export class RecordStamps {
  private readonly stamps: Stamps;
  private readonly known = new Map<object, { readonly stamp: number; readonly height: number }>();
  private readonly layouts = new Map<Layout, number>();
  /** How many records have had each content. Only those with no name can be twins. */
  private readonly twins = new Map<number, number>();
  private depth = 0;
  /** Of the tallest part met so far in the value being described. */
  private height = 0;

  constructor(stamps: Stamps) {
    this.stamps = stamps;
  }

  of(value: Def | Dag | Bits | readonly Raw[]): number {
    const known = this.known.get(value) ?? this.stamp(value);
    if (known.height > this.height) this.height = known.height;
    return known.stamp;
  }

  private stamp(value: Def | Dag | Bits | readonly Raw[]): { stamp: number; height: number } {
    const outer = this.height;
    this.height = this.depth < TALLEST ? 0 : TALLEST;
    this.depth++;
    const text = this.height === 0 ? this.describe(value) : "";
    this.depth--;
    const height = this.height + 1;
    this.height = outer;
    // One that holds itself has been stamped on the way.
    const result = this.known.get(value) ?? {
      stamp: height > TALLEST ? this.stamps.unique() : this.stamps.of(text),
      height,
    };
    this.known.set(value, result);
    return result;
  }

  private describe(value: Def | Dag | Bits | readonly Raw[]): string {
    if (value instanceof Def) return this.describeRecord(value);
    if (value instanceof Dag)
      return `(${this.text([value.operator, value.name])} ${this.text(value.names)} ${this.text(value.items)}`;
    if (!(value instanceof Bits)) return `[${this.text(value)}`;
    const bits = value.items?.map((_, index) => {
      const bit = value.bit(index);
      return typeof bit === "object" ? `${bit.field}.${bit.index}` : (bit ?? (value.unresolved(index) ? "!" : "?"));
    });
    return `{${value.width} ${bits?.join() ?? value.value}`;
  }

  private describeRecord(def: Def): string {
    const { layout } = def;
    if (!this.layouts.has(layout)) {
      this.layouts.set(
        layout,
        this.stamps.of(`:${def.classes} ${layout.fields.map(({ name, type }) => `${type} ${name}`)}`),
      );
    }
    const contents = `${this.layouts.get(layout)} ${this.text(layout.fields.map((_, slot) => def.raw(slot)))}`;
    if (!def.anonymous) return `def ${contents} ${def.name}`;
    const stamp = this.stamps.of(`anonymous ${contents}`);
    const earlier = this.twins.get(stamp) ?? 0;
    this.twins.set(stamp, earlier + 1);
    return `twin ${stamp} ${earlier}`;
  }

  private text(values: readonly Raw[]): string {
    return values.map((value) => this.word(value)).join();
  }

  private word(value: Raw): string | number | bigint {
    if (typeof value === "string") return `"${value.length} ${value}`;
    if (typeof value !== "object") return value ?? "?";
    if (value instanceof Code) return this.word(value.text);
    return `#${value instanceof Unresolved ? this.stamps.unique() : this.of(value)}`;
  }
}
