// A record, and typed access to its fields.

import { DiagnosticError, didYouMean, fail, type Note, type Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import { Bits } from "./bits.ts";
import { Exhausted, spend } from "./budget.ts";
import { asInteger } from "./convert.ts";
import type { Environment } from "./environment.ts";
import { asFault } from "./fault.ts";
import { valueAt } from "./fields.ts";
import { assignmentsOf, type DefinitionSite, type DefmExpansion, isInstance, originOf } from "./history.ts";
import type { RecordLayout } from "./layout.ts";
import { type Assignment, type FieldCell, Pending, type Prototype, ValueIndex } from "./prototype.ts";
import { FieldReads } from "./reads.ts";
import { ANONYMOUS, type Records } from "./records.ts";
import { showBriefly } from "./show.ts";
import { Dag, isList, plain, type Raw, type Value } from "./value.ts";

const asNumber = (value: Value): number | undefined => {
  const integer = asInteger(value);
  return typeof integer === "number" ? integer : undefined;
};
const asText = (value: Value): string | undefined => (typeof value === "string" ? value : undefined);
const asDef = (value: Value): Def | undefined => (value instanceof Def ? value : undefined);
const asDag = (value: Value): Dag | undefined => (value instanceof Dag ? value : undefined);
const asBits = (value: Value): Bits | undefined => (value instanceof Bits ? value : undefined);
const asList = (value: Value): readonly Value[] | undefined => (isList(value) ? value : undefined);

/** The list itself where its items need no conversion. */
function listOf<Item>(read: (value: Value) => Item | undefined): (value: Value) => readonly Item[] | undefined {
  const isAsRead = (item: Value): boolean => item !== undefined && read(item) === item;
  return (value) => {
    if (!isList(value)) return undefined;
    if (value.every(isAsRead)) return value as readonly Item[];
    const items = value.map(read);
    return items.includes(undefined) ? undefined : (items as Item[]);
  };
}

const [asNumbers, asTexts, asDefs] = [listOf(asNumber), listOf(asText), listOf(asDef)];

const STEPS_PER_RECORD = 16;

export class Def {
  /** @internal Rises in order of creation. */
  readonly id: number;
  /** @internal */
  readonly layout: RecordLayout;
  /** @internal */
  readonly prototype: Prototype;
  /** @internal The values of the fields that are not constant in its prototype. */
  readonly values: FieldCell[];
  /** @internal Dropped once every field has its value. */
  environments: Environment | undefined = undefined;
  /** @internal */
  readonly site: DefinitionSite;
  /** @internal */
  readonly expansion: DefmExpansion | undefined;
  /** @internal Whether it is among the records. A class instance of which only fields are read is not. */
  listed = false;
  /** @internal Kept only where a library is used. */
  readonly reads: FieldReads | undefined;
  private readonly records: Records;
  /** Its name, or the number of an anonymous record, which a class instance gets only when it needs one. */
  private label: string | number | undefined;

  /** @internal */
  constructor(
    records: Records,
    name: string | undefined,
    prototype: Prototype,
    site: DefinitionSite,
    expansion?: DefmExpansion,
  ) {
    this.records = records;
    this.id = records.nextId();
    if (this.id >= LIMITS.records) throw new Exhausted(`this makes more than ${LIMITS.records} records`, site.span);
    prototype.seal();
    spend(STEPS_PER_RECORD + prototype.initial.length, site.span);
    this.label = name;
    this.reads = records.provenance.library && new FieldReads();

    this.layout = prototype.layout;
    this.prototype = prototype;
    this.values = prototype.initial.slice();
    this.site = site;
    this.expansion = expansion;
  }

  get name(): string {
    return typeof this.label === "string" ? this.label : ANONYMOUS + this.number;
  }

  get anonymous(): boolean {
    return typeof this.label !== "string";
  }

  /** @internal */
  get number(): number {
    this.label ??= this.records.nextNumber();
    return this.label as number;
  }

  /** Where it is defined. */
  get span(): Span {
    return this.site.span;
  }

  /** The chain of `defm`s that made it, outermost last. */
  get origin(): readonly Note[] {
    return originOf(this.expansion);
  }

  /** Every class that it derives from, each after its own parents. */
  get classes(): readonly string[] {
    return Array.from(this.layout.ancestors.keys(), (key) => this.records.classes.get(key)?.name ?? key);
  }

  isA(className: string): boolean {
    return this.layout.ancestors.has(this.records.classKey(className));
  }

  /** @internal Its name, unless it is a client's record, which only looks like the library's of that name. */
  get libraryName(): string | undefined {
    return this.records.provenance.isClient(this.span) ? undefined : this.name;
  }

  get fieldNames(): readonly string[] {
    return this.layout.fieldNames;
  }

  has(field: string): boolean {
    return this.records.prefersLibrary ? this.layout.slots.has(field) : this.layout.slotOf(field) !== undefined;
  }

  /** A field's declared type as TableGen writes it, such as `bits<8>`. */
  typeOf(field: string): string {
    return String(this.layout.fields[this.slotOf(field)].type);
  }

  /** Whether a field is declared with the keyword `field`. */
  mayStayUnresolved(field: string): boolean {
    return this.layout.fields[this.slotOf(field)].mayStayUnresolved;
  }

  get(field: string): Value {
    const slot = this.slotOf(field);
    if (this.reads) {
      this.reads.add(slot);
      this.reads.byGetter = true;
    }
    try {
      return plain(this.raw(slot));
    } catch (thrown) {
      throw new DiagnosticError([asFault(thrown, this.span).toDiagnostic(this)]);
    }
  }

  /** From an int, a bit, or bits that are all known. */
  int(field: string): number {
    return this.typed(field, "an integer of at most 53 bits", asNumber);
  }

  string(field: string): string {
    return this.typed(field, "a string", asText);
  }

  def(field: string): Def {
    return this.typed(field, "a record", asDef);
  }

  dag(field: string): Dag {
    return this.typed(field, "a dag", asDag);
  }

  bits(field: string): Bits {
    return this.typed(field, "bits", asBits);
  }

  list(field: string): readonly Value[] {
    return this.typed(field, "a list", asList);
  }

  ints(field: string): readonly number[] {
    return this.typed(field, "a list of integers", asNumbers);
  }

  strings(field: string): readonly string[] {
    return this.typed(field, "a list of strings", asTexts);
  }

  defs(field: string): readonly Def[] {
    return this.typed(field, "a list of records", asDefs);
  }

  /** Where a field last got its value, or else where it is declared. */
  spanOf(field: string): Span {
    return this.assignments(field).at(-1)?.valueSpan ?? this.layout.field(field)?.span ?? this.span;
  }

  /** What gave a field its value, in order of application. */
  assignments(field: string): readonly Assignment[] {
    return assignmentsOf(field, this.site, this.expansion);
  }

  /** @internal */
  get rootPath(): string {
    return this.records.rootPath;
  }

  /** @internal Where each of its classes is declared, in the order of `classes`. */
  get classSpans(): readonly Span[] {
    return [...this.layout.ancestors.keys()].flatMap((key) => this.records.classes.get(key)?.span ?? []);
  }

  /** @internal Those that a getter or an expression has read. */
  get fieldsRead(): string[] {
    return this.layout.fieldNames.filter((_, slot) => this.reads?.has(slot));
  }

  /** @internal */
  raw(slot: number): Raw {
    const cell = this.prototype.cells[slot];
    if (typeof cell !== "object" || !(cell instanceof ValueIndex)) return cell as Raw;
    const held = this.values[cell.index];
    if (typeof held !== "object" || !(held instanceof Pending)) return held;
    // However late a field is evaluated, it sees only the records that stood when its own was defined.
    const { records } = this;
    const { horizon } = records;
    if (!isInstance(this.site)) records.horizon = this.id;
    try {
      return valueAt(this, cell.index);
    } finally {
      records.horizon = horizon;
    }
  }

  private slotOf(field: string): number {
    const slot = (this.records.prefersLibrary ? this.layout.slots.get(field) : undefined) ?? this.layout.slotOf(field);
    if (slot !== undefined) return slot;
    return fail(
      `'${this.name}' has no field '${field}'${didYouMean(field, this.fieldNames)}`,
      this.span,
      ...this.origin,
    );
  }

  private typed<Result>(field: string, expected: string, read: (value: Value) => Result | undefined): Result {
    const value = this.get(field);
    const result = read(value);
    if (result !== undefined) return result;
    const found = value === undefined ? "it has no value" : `it is ${showBriefly(value)}`;
    const message = `'${field}' of '${this.name}' must be ${expected}, but ${found}`;
    if (value === undefined) return fail(message, this.span, ...this.origin);
    return fail(message, this.spanOf(field), { message: `'${this.name}' is defined`, span: this.span }, ...this.origin);
  }
}
