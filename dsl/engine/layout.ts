// The fields and classes that many records have in common.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Bits, type FieldBit } from "../values/bits.ts";
import { recordType, type Type } from "../values/types.ts";
import { Unresolved } from "../values/value.ts";
import type { Application, Class, Shape } from "./shape.ts";

export class Field {
  readonly name: string;
  readonly type: Type;
  readonly span: Span;
  /** Declared with the keyword `field`. */
  readonly mayStayUnresolved: boolean;
  /** Its value until it is given one. */
  readonly unset: Bits | undefined;
  private selfReference: Bits | Unresolved | undefined = undefined;

  constructor(name: string, type: Type, span: Span, mayStayUnresolved: boolean) {
    this.name = name;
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
export class Layout {
  fields: Field[];
  slots: Map<string, number>;
  readonly parents: readonly Class[];
  /** How each ancestor gets its arguments. A direct parent has no application here: it gets them from the record. */
  readonly ancestors: Map<string, Application | undefined>;
  readonly lineageLength: number;
  /** Whether an error may have cost it fields. */
  damaged = false;
  /** Layouts with one more parent. */
  extensions: Map<Shape, Layout> | undefined = undefined;
  /** The fields are another layout's until one is added. */
  private ownsFields = false;
  private cachedType: Type | undefined = undefined;
  private cachedLineage: readonly string[] | undefined = undefined;

  constructor(fieldsOf?: Layout, parents: readonly Class[] = [], ancestors = new Map(), lineageLength = 0) {
    this.fields = fieldsOf?.fields ?? [];
    this.slots = fieldsOf?.slots ?? new Map();
    this.parents = parents;
    this.ancestors = ancestors;
    this.lineageLength = lineageLength;
  }

  copy(): Layout {
    const layout = new Layout(this, this.parents, this.ancestors, this.lineageLength);
    layout.damaged = this.damaged;
    return layout;
  }

  add(field: Field): number {
    if (!this.ownsFields) {
      this.ownsFields = true;
      this.fields = this.fields.slice();
      this.slots = new Map();
      for (let slot = 0; slot < this.fields.length; slot++) this.slots.set(this.fields[slot].name, slot);
    }
    this.slots.set(field.name, this.fields.length);
    return this.fields.push(field) - 1;
  }

  field(name: string): Field | undefined {
    const slot = this.slots.get(name);
    return slot === undefined ? undefined : this.fields[slot];
  }

  get type(): Type {
    this.cachedType ??= recordType(this.parents);
    return this.cachedType;
  }

  /** Every ancestor after its own, once for each way that it is inherited. */
  get lineage(): readonly string[] {
    this.cachedLineage ??= this.parents.flatMap((parent) => [...parent.shape.layout.lineage, parent.name]);
    return this.cachedLineage;
  }
}
