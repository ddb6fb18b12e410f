// The fields and classes that many records have in common.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Bits, type FieldBit } from "./bits.ts";
import { clientKey } from "./library.ts";
import type { Class, ClassApplication, Prototype } from "./prototype.ts";
import { recordType, type Type } from "./types.ts";
import { Unresolved } from "./value.ts";

export class RecordField {
  readonly name: string;
  /** What it is filed under, which tells it from a library's field of the same name. */
  readonly key: string;
  readonly type: Type;
  readonly span: Span;
  /** Declared with the keyword `field`. */
  readonly mayStayUnresolved: boolean;
  /** Its value until it is given one. */
  readonly unset: Bits | undefined;
  private selfReference: Bits | Unresolved | undefined = undefined;

  constructor(name: string, type: Type, span: Span, mayStayUnresolved: boolean, key = name) {
    this.name = name;
    this.key = key;
    this.type = type;
    this.span = span;
    this.mayStayUnresolved = mayStayUnresolved;
    this.unset = type.kind === "bits" ? Bits.filled(type.width, undefined) : undefined;
  }

  /** What its own record reads while it has no value. */
  get reference(): Bits | Unresolved {
    this.selfReference ??= this.makeReference();
    return this.selfReference;
  }

  private makeReference(): Bits | Unresolved {
    const bit = (index: number): FieldBit => ({ field: this.name, index });
    if (this.unset) return Bits.of(Array.from({ length: this.type.width }, (_, index) => bit(index)));
    return new Unresolved(this.name, undefined, this.type.kind === "bit" ? bit(0) : undefined);
  }
}

/** It changes only while its first user is being compiled. */
export class RecordLayout {
  fields: RecordField[];
  /** By key. */
  slots: Map<string, number>;
  readonly parents: readonly Class[];
  /** How each ancestor gets its arguments. A direct parent has no application here: it gets them from the record. */
  readonly ancestors: Map<string, ClassApplication | undefined>;
  readonly lineageLength: number;
  /** Whether an error may have cost it fields. */
  damaged = false;
  /** Layouts with one more parent. */
  extensions: Map<Prototype, RecordLayout> | undefined = undefined;
  /** The fields are another layout's until one is added. */
  private ownsFields = false;
  private hasClientKeys: boolean;
  private cachedType: Type | undefined = undefined;
  private cachedLineage: readonly string[] | undefined = undefined;

  constructor(fieldsOf?: RecordLayout, parents: readonly Class[] = [], ancestors = new Map(), lineageLength = 0) {
    this.fields = fieldsOf?.fields ?? [];
    this.slots = fieldsOf?.slots ?? new Map();
    this.hasClientKeys = fieldsOf?.hasClientKeys ?? false;
    this.parents = parents;
    this.ancestors = ancestors;
    this.lineageLength = lineageLength;
  }

  copy(): RecordLayout {
    const layout = new RecordLayout(this, this.parents, this.ancestors, this.lineageLength);
    layout.damaged = this.damaged;
    return layout;
  }

  add(field: RecordField): number {
    if (!this.ownsFields) {
      this.ownsFields = true;
      this.fields = this.fields.slice();
      this.slots = new Map();
      for (let slot = 0; slot < this.fields.length; slot++) this.slots.set(this.fields[slot].key, slot);
    }
    this.hasClientKeys ||= field.key !== field.name;
    this.slots.set(field.key, this.fields.length);
    return this.fields.push(field) - 1;
  }

  /** The field that a name in the text stands for. */
  slotOf(name: string): number | undefined {
    return (this.hasClientKeys ? this.slots.get(clientKey(name)) : undefined) ?? this.slots.get(name);
  }

  field(name: string): RecordField | undefined {
    const slot = this.slotOf(name);
    return slot === undefined ? undefined : this.fields[slot];
  }

  get fieldNames(): string[] {
    return this.fields.map(({ name }) => name);
  }

  keyed(key: string): RecordField | undefined {
    const slot = this.slots.get(key);
    return slot === undefined ? undefined : this.fields[slot];
  }

  get type(): Type {
    this.cachedType ??= recordType(this.parents);
    return this.cachedType;
  }

  /** Every ancestor after its own, once for each way that it is inherited. */
  get lineage(): readonly string[] {
    this.cachedLineage ??= this.parents.flatMap((parent) => [...parent.prototype.layout.lineage, parent.name]);
    return this.cachedLineage;
  }
}
