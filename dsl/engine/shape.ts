// A class compiles to a shape: a layout that its records share, and the values with which each of them starts.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Bits, type FieldBit } from "../values/bits.ts";
import { recordType, Type } from "../values/types.ts";
import { type Raw, Unresolved } from "../values/value.ts";
import type { Def } from "./def.ts";
import type { Frame, Run, Slot } from "./frame.ts";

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
    const bit = (index: number): FieldBit => ({ field: this.name, index });
    this.selfReference ??= this.unset
      ? Bits.of(Array.from({ length: this.type.width }, (_, index) => bit(index)))
      : new Unresolved(this.name, undefined, this.type.kind === "bit" ? bit(0) : undefined);
    return this.selfReference;
  }
}

/** Where code runs: in the frame of a class of the record, in a given frame, or in that of the record's own body. */
export type Home = Class | Frame | undefined;

/** One `let`, or one declaration with a value. */
export interface Assignment {
  readonly field: string;
  /** The field's name, with its bit range. */
  readonly span: Span;
  readonly valueSpan: Span;
  /** Where each bit of the value goes, from its lowest up. Absent for the whole field. */
  readonly bits: readonly number[] | undefined;
  /** Identifies the body or the outer `let` that holds it. */
  readonly body: object;
}

/** The value of a field that has yet to be worked out. An assignment to some bits lies over the earlier value. */
export class Pending {
  readonly source: Slot;
  readonly home: Home;
  readonly assignment: Assignment;
  readonly under: Cell;
  /** Whether it comes out the same in every record, in which case `known` keeps the result. */
  readonly constant: boolean;
  known: Raw = undefined;

  constructor(source: Slot, home: Home, assignment: Assignment, under?: Cell) {
    this.source = source;
    this.home = home;
    this.assignment = assignment;
    this.under = under;
    this.constant = typeof source !== "function" && (!(under instanceof Pending) || under.constant);
  }
}

export type Cell = Raw | Pending;

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly span: Span;
  readonly index: number;
  readonly optional: boolean;
}

/** What a class and a multiclass have in common. */
export interface Template {
  readonly name: string;
  readonly span: Span;
  readonly parameters: Parameter[];
  /** A new frame's slots: default arguments and local variables. */
  readonly slots: Slot[];
}

/** A class as a parent, with its arguments in place among its slots. */
export interface Application {
  readonly target: Class;
  readonly slots: readonly Slot[];
  /** The class that names it as a parent, if it is a class that does. */
  readonly heir: Class | undefined;
}

export class Class implements Template {
  readonly name: string;
  span: Span;
  readonly parameters: Parameter[] = [];
  readonly slots: Slot[] = [];
  readonly type: Type = new Type("record", 0, undefined, [this]);
  shape = new Shape(new Layout(), [], []);
  applications: readonly Application[] = [];
  assignments: readonly Assignment[] = [];
  complete = false;
  /** Its instances, by the hash of their arguments. */
  readonly instances = new Map<number, { args: readonly Raw[]; def: Def }[]>();

  constructor(name: string, span: Span) {
    this.name = name;
    this.span = span;
  }

  isA(base: Class): boolean {
    return this === base || this.shape.layout.ancestors.has(base.name);
  }
}

/** A record's fields and classes. It changes only while its first user is being compiled. */
export class Layout {
  readonly fields: Field[];
  readonly slots: Map<string, number>;
  readonly parents: Class[];
  /** How each ancestor gets its arguments. A direct parent gets them from the record, and has no entry's value. */
  readonly ancestors: Map<string, Application | undefined>;
  /** Whether an error may have cost it fields. */
  damaged: boolean;
  /** Layouts with one more parent. */
  readonly extensions = new Map<Shape, Layout>();
  private cachedType: Type | undefined = undefined;
  private cachedLineage: readonly string[] | undefined = undefined;
  private cachedOrder: readonly number[] | undefined = undefined;

  constructor(base?: Layout) {
    this.fields = base ? base.fields.slice() : [];
    this.slots = new Map(base?.slots);
    this.parents = base ? base.parents.slice() : [];
    this.ancestors = new Map(base?.ancestors);
    this.damaged = base?.damaged ?? false;
  }

  add(field: Field): number {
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

  /** llvm-tblgen prints those declared with `field` first. */
  get printOrder(): readonly number[] {
    const rank = (slot: number): number => (this.fields[slot].mayStayUnresolved ? 0 : 1);
    this.cachedOrder ??= [...this.fields.keys()].sort((a, b) => rank(a) - rank(b));
    return this.cachedOrder;
  }
}

/** An `assert` or a `dump` in a body. */
export interface BodyCheck {
  readonly run: Run;
  readonly home: Home;
}

export class Shape {
  layout: Layout;
  cells: Cell[];
  checks: readonly BodyCheck[];
  /** Shapes with one more parent. */
  extensions: Map<Shape, Shape> | undefined = undefined;

  constructor(layout: Layout, cells: Cell[], checks: readonly BodyCheck[]) {
    this.layout = layout;
    this.cells = cells;
    this.checks = checks;
  }

  copy(): Shape {
    return new Shape(this.layout, this.cells.slice(), this.checks);
  }
}
