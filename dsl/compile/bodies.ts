// The part that classes and defs share: parents apply left to right, then the enclosing lets, then the body.

import { Def } from "../engine/def.ts";
import { ECHO, Fault } from "../engine/fault.ts";
import type { Run } from "../engine/frame.ts";
import { checkRedeclaration, inheritShared } from "../engine/inherit.ts";
import {
  type Application,
  type Assignment,
  type Class,
  Field,
  type Home,
  Layout,
  Pending,
  type Shape,
} from "../engine/shape.ts";
import type { Binding, BodyItem, Check, Declaration, Defvar, Expression, Name, Reference } from "../syntax/ast.ts";
import { textOf } from "../syntax/ast.ts";
import { Bits } from "../values/bits.ts";
import { asInteger, convertForField } from "../values/convert.ts";
import { showBriefly, showRecord } from "../values/show.ts";
import { bitsType, INT, isConvertible } from "../values/types.ts";
import { asString, isResolved } from "../values/value.ts";
import { compileArguments, withArguments } from "./arguments.ts";
import { type Context, duplicate } from "./context.ts";
import { type Expr, expectType, mismatch, POISON, runOf } from "./expr.ts";
import { compile } from "./expressions.ts";
import { compileType, findClass } from "./names.ts";
import type { Scope } from "./scope.ts";
import { bitPositions, checkPositions } from "./slices.ts";

/** Reports an error in the expression, and gives a value that causes no more of them. */
export function compileOrPoison(node: Expression, scope: Scope): Expr {
  try {
    return compile(node, scope);
  } catch (thrown) {
    scope.context.recover(thrown, node);
    return POISON;
  }
}

export function compileApplication(node: Reference, scope: Scope, heir: Class | undefined): Application {
  const target = findClass(node.name, scope.context);
  if (!target.complete || (heir && target.isA(heir)))
    throw new Fault(`'${heir?.name}' cannot inherit from itself`, node);
  const { indices, values } = compileArguments(node, target, scope);
  return { target, slots: withArguments(target, indices, values), heir };
}

export function assignmentOf(node: Binding, body: object, scope: Scope): Assignment {
  const bits = node.pieces && bitPositions(node.pieces, scope, node);
  if (bits && node.pieces.length > 1 && new Set(bits).size < bits.length)
    throw new Fault("this sets a bit twice", node);
  return { field: node.name.text, span: node, valueSpan: node.value, bits, body };
}

/** Gives a field of the shape a new value. */
export function assign(
  shape: Shape,
  name: Name,
  assignment: Assignment,
  expr: Expr,
  home: Home,
  context: Context,
): void {
  const { layout, cells } = shape;
  const slot = layout.slots.get(name.text);
  if (slot === undefined) throw layout.damaged ? ECHO : context.unknown("field", name, layout.slots.keys());
  const field = layout.fields[slot];
  const { bits, span, valueSpan } = assignment;
  const under = cells[slot];
  try {
    if (bits) {
      if (field.type.kind !== "bits")
        throw new Fault(`'${name.text}' has type ${field.type}, so it has no bits to set`, span);
      checkPositions(bits, field.type.width, `'${name.text}'`, span);
    }
    const type = bits ? bitsType(bits.length) : field.type;
    if (!isConvertible(expr.type, type)) throw mismatch(`'${textOf(span)}'`, type, expr, valueSpan);
    const value = expr.slot;
    if (bits) cells[slot] = new Pending(value, home, assignment, under);
    else if (typeof value === "function") cells[slot] = new Pending(value, home, assignment);
    else {
      const stored = type.numeric ? convertForField(value, type, valueSpan) : value;
      // What is unresolved stays pending, so that each record checks whether it may be.
      cells[slot] = isConcrete(stored) ? stored : new Pending(stored, home, assignment);
    }
  } catch (thrown) {
    cells[slot] = new Pending(POISON.slot, context.root, { ...assignment, bits: undefined });
    throw thrown;
  }
}

export function isConcrete(value: ReturnType<Run>): boolean {
  if (!(value instanceof Bits)) return isResolved(value);
  return !value.items?.some((_, index) => value.unresolved(index));
}

export function compileDefvar({ name, value }: Defvar, scope: Scope): void {
  const { context } = scope;
  context.readName = false;
  const expr = compileOrPoison(value, scope);
  scope.declare("defvar", name, expr, context.readName);
}

/** An `assert` throws when it fails. A `dump` leaves a note. */
export function compileCheck({ condition, message }: Check, scope: Scope): Run {
  const test = condition && compile(condition, scope);
  const readMessage = runOf(compile(message, scope));
  const text: (...frame: Parameters<Run>) => string = (frame) => {
    const value = readMessage(frame);
    return asString(value) ?? (value instanceof Def ? showRecord(value) : showBriefly(value));
  };
  if (!test)
    return (frame) => void scope.context.report({ severity: "note", message: text(frame), span: message, notes: [] });
  expectType(test, INT, condition, "the condition of an assert");
  const readTest = runOf(test);
  return (frame) => {
    const value = readTest(frame);
    const holds = asInteger(value);
    if (holds === undefined) throw new Fault(`this condition has no value: it is ${showBriefly(value)}`, condition);
    if (!holds) throw new Fault(`assertion failed: ${text(frame)}`, condition);
    return undefined;
  };
}

/** Builds the shape of one class or def. */
export class BodyCompiler {
  readonly shape: Shape;
  readonly applications: Application[] = [];
  readonly assignments: Assignment[] = [];
  private readonly scope: Scope;
  private readonly owner: Class | undefined;
  /** A layout is shared with others until this body declares a field. */
  private ownsLayout = false;

  /** `scope` is the record's own, and `owner` is the class, if it is one. */
  constructor(scope: Scope, owner: Class | undefined, name: string | undefined) {
    this.scope = scope;
    this.owner = owner;
    this.shape = scope.context.emptyShape.copy();
    scope.record = { shape: this.shape, isClass: owner !== undefined, name };
  }

  compile(parents: readonly Reference[], items: readonly BodyItem[]): void {
    const { scope, shape } = this;
    const { context } = scope;
    this.inherit(parents);
    for (const { name, assignment, variable } of scope.lets) {
      try {
        this.assign(name, assignment, scope.read(variable));
      } catch (thrown) {
        context.recover(thrown, name);
      }
    }
    if (items.length === 0) return;
    const inner = scope.nested();
    for (const item of items) {
      try {
        if (item.kind === "binding") this.bind(item, inner);
        else if (item.kind === "declaration") this.declare(item, inner);
        else if (item.kind === "check")
          shape.checks = [...shape.checks, { run: compileCheck(item, inner), home: this.owner }];
        else if (item.kind === "broken") this.ownLayout().damaged = true;
        else {
          const field = shape.layout.field(item.name.text);
          if (field) throw duplicate(field.name, item.name, field.span);
          compileDefvar(item, inner);
        }
      } catch (thrown) {
        context.recover(thrown, "name" in item ? item.name : undefined);
      }
    }
  }

  private inherit(parents: readonly Reference[]): void {
    const { scope, shape } = this;
    let merged = scope.context.emptyShape;
    let damaged = false;
    for (const parent of parents) {
      try {
        const application = compileApplication(parent, scope, this.owner);
        merged = inheritShared(merged, application.target, parent);
        this.applications.push(application);
        shape.layout = merged.layout;
      } catch (thrown) {
        scope.context.recover(thrown, parent);
        damaged = true;
      }
    }
    shape.cells = merged.cells.slice();
    shape.checks = merged.checks;
    if (damaged) this.ownLayout().damaged = true;
  }

  private ownLayout(): Layout {
    if (!this.ownsLayout) this.shape.layout = new Layout(this.shape.layout);
    this.ownsLayout = true;
    return this.shape.layout;
  }

  private assign(name: Name, assignment: Assignment, expr: Expr): void {
    const { context } = this.scope;
    const field = context.listener && this.shape.layout.field(name.text);
    if (field && field.span !== name) context.referred(name, "field", field.span, field.type);
    assign(this.shape, name, assignment, expr, this.owner, context);
    this.assignments.push(assignment);
  }

  private bind(node: Binding, scope: Scope): void {
    this.assign(node.name, assignmentOf(node, this.assignments, scope), compileOrPoison(node.value, scope));
  }

  private declare({ name, type, value, mayStayUnresolved }: Declaration, scope: Scope): void {
    const { shape } = this;
    const { context } = scope;
    let field: Field;
    try {
      field = new Field(name.text, compileType(type, context), name, mayStayUnresolved);
    } catch (thrown) {
      this.ownLayout().damaged = true;
      throw thrown;
    }
    if (name.text === "NAME") throw new Fault("'NAME' is reserved for the name of the record", name);
    const variable = scope.variables?.get(name.text);
    if (variable) throw duplicate(name.text, name, variable.span);
    const slot = shape.layout.slots.get(name.text) ?? this.ownLayout().add(field);
    const first = shape.layout.fields[slot];
    if (first === field) context.declared("field", name.text, name, field.type);
    else checkRedeclaration(first, field, field.unset, name);
    shape.cells[slot] = first.unset;
    if (!value) return;
    const assignment = { field: name.text, span: name, valueSpan: value, bits: undefined, body: this.assignments };
    this.assign(name, assignment, compileOrPoison(value, scope));
  }
}
