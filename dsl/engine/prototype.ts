// A class compiles to a prototype: a layout that its records share, and the values with which each of them starts.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { spanOf } from "../syntax/ast.ts";
import type { Def } from "./def.ts";
import type { Run, VariableSlot } from "./environment.ts";
import { type RecordField, RecordLayout } from "./layout.ts";
import { Type } from "./types.ts";
import type { Raw } from "./value.ts";

/** Where code runs: in the environment of one of the record's classes, or else in that of the record's own body. */
export type Home = Class | undefined;

/** One `let`, or one declaration with a value. It holds offsets and no nodes, so that records keep no tree alive. */
export class Assignment {
  readonly field: string;
  /** Where each bit of the value goes, from its lowest up. Absent for the whole field. */
  readonly bits: readonly number[] | undefined;
  /** Identifies the body or the outer `let` that holds it. */
  readonly body: object;
  readonly valueSpan: Span;
  private readonly start: number;
  private readonly end: number;

  constructor(field: string, target: Span, value: Span, bits: readonly number[] | undefined, body: object) {
    this.field = field;
    this.bits = bits;
    this.body = body;
    this.valueSpan = spanOf(value);
    this.start = target.start;
    this.end = target.end;
  }

  /** The field's name, with its bit range. */
  get span(): Span {
    return { source: this.valueSpan.source, start: this.start, end: this.end };
  }
}

/** The value of a field that has yet to be worked out. An assignment to some bits lies over the earlier value. */
export class Pending {
  readonly source: VariableSlot;
  readonly home: Home;
  readonly assignment: Assignment;
  readonly under: FieldCell;
  /** Whether it comes out the same in every record, in which case `known` keeps the result. */
  readonly constant: boolean;
  known: Raw = undefined;

  constructor(source: VariableSlot, home: Home, assignment: Assignment, under?: FieldCell) {
    this.source = source;
    this.home = home;
    this.assignment = assignment;
    this.under = under;
    this.constant = typeof source !== "function" && (!(under instanceof Pending) || under.constant);
  }
}

export type FieldCell = Raw | Pending;

/** In a sealed prototype, it stands for a value that each record keeps for itself. */
export class ValueIndex {
  readonly index: number;

  constructor(index: number) {
    this.index = index;
  }
}

const places: ValueIndex[] = [];

export interface TemplateParameter {
  readonly name: string;
  readonly type: Type;
  readonly span: Span;
  readonly index: number;
  readonly optional: boolean;
}

/** What a class and a multiclass have in common. */
export interface Parameterized {
  readonly name: string;
  readonly span: Span;
  readonly parameters: TemplateParameter[];
  /** A new environment's slots: default arguments and local variables. */
  readonly slots: VariableSlot[];
}

/** A class as a parent, with its arguments in place among its slots. */
export interface ClassApplication {
  readonly target: Class;
  readonly slots: VariableSlot[];
  /** The class that names it as a parent, if it is a class that does. */
  readonly heir: Class | undefined;
}

/** A record made by `Class<args>`. Those whose arguments have the same hash form a list. */
export interface Instance {
  readonly values: readonly Raw[];
  readonly indices: readonly number[];
  readonly def: Def;
  unchecked: boolean;
  readonly next: Instance | undefined;
}

export class Class implements Parameterized {
  readonly name: string;
  /** What it is filed under, which tells it from a library's class of the same name. */
  readonly key: string;
  span: Span;
  readonly parameters: TemplateParameter[] = [];
  readonly slots: VariableSlot[] = [];
  readonly type: Type = new Type("record", 0, undefined, [this]);
  prototype = new Prototype(new RecordLayout(), [], []);
  applications: readonly ClassApplication[] = [];
  assignments: readonly Assignment[] = [];
  complete = false;
  /** Its instances, by the hash of their arguments. */
  readonly instances = new Map<number, Instance>();
  instanceShape: Prototype | undefined = undefined;

  constructor(name: string, key: string, span: Span) {
    this.name = name;
    this.key = key;
    this.span = span;
  }

  get parents(): readonly Class[] {
    return this.prototype.layout.parents;
  }

  isA(base: Class): boolean {
    return this === base || this.prototype.layout.ancestors.has(base.key);
  }
}

/** An `assert` or a `dump` in a body. */
export interface BodyCheck {
  readonly run: Run;
  readonly home: Home;
}

const NONE: readonly never[] = [];

/** Before its first record is made, a prototype is sealed: records then share its constants, and copy only the rest. */
export class Prototype {
  layout: RecordLayout;
  cells: FieldCell[];
  checks: readonly BodyCheck[];
  /** Shapes with one more parent, or with the lets around a defm. */
  extensions: Map<object, Prototype> | undefined = undefined;
  /** Once it is sealed, the fields that are not constant, and what each of them starts as. */
  varying: readonly RecordField[] = NONE;
  initial: readonly Pending[] = NONE;
  private sealed = false;

  constructor(layout: RecordLayout, cells: FieldCell[], checks: readonly BodyCheck[]) {
    this.layout = layout;
    this.cells = cells;
    this.checks = checks;
  }

  remember(key: object, extension: Prototype): Prototype {
    this.extensions ??= new Map();
    this.extensions.set(key, extension);
    return extension;
  }

  seal(): void {
    if (this.sealed) return;
    this.sealed = true;
    const cells: (FieldCell | ValueIndex)[] = this.cells;
    let count = 0;
    for (let slot = 0; slot < cells.length; slot++) if (cells[slot] instanceof Pending) count++;
    if (count === 0) return;
    const varying = new Array<RecordField>(count);
    const initial = new Array<Pending>(count);
    for (let slot = 0, index = 0; index < count; slot++) {
      const cell = cells[slot];
      if (!(cell instanceof Pending)) continue;
      varying[index] = this.layout.fields[slot];
      initial[index] = cell;
      places[index] ??= new ValueIndex(index);
      cells[slot] = places[index++];
    }
    this.varying = varying;
    this.initial = initial;
  }

  copyCells(): FieldCell[] {
    const cells = this.cells.slice();
    for (let slot = 0, index = 0; index < this.initial.length; slot++) {
      if (cells[slot] instanceof ValueIndex) cells[slot] = this.initial[index++];
    }
    return cells;
  }

  copy(): Prototype {
    return new Prototype(this.layout, this.copyCells(), this.checks);
  }
}
