// The part that classes and defs share: parents apply left to right, then the enclosing lets, then the body.

import { spend } from "../engine/budget.ts";
import { asInteger } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import type { Run } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { checkRedeclaration, inherit } from "../engine/inherit.ts";
import { RecordField, type RecordLayout } from "../engine/layout.ts";
import { clientKey } from "../engine/library.ts";
import { Assignment, type Class, type ClassApplication, Prototype } from "../engine/prototype.ts";
import { showBriefly, showRecord } from "../engine/show.ts";
import { INT, type Type } from "../engine/types.ts";
import { asString } from "../engine/value.ts";
import type {
  AssertNode,
  BodyItem,
  Declaration,
  Defvar,
  Expression,
  LetBinding,
  Name,
  ReferenceNode,
} from "../syntax/ast.ts";
import { compileArguments, withArguments } from "./arguments.ts";
import { assign, assignmentOf } from "./assignments.ts";
import { duplicate, type Evaluator } from "./context.ts";
import { type Expr, expectKnownType, expectType, isConstant, POISON, runOf } from "./expr.ts";
import { compile } from "./expressions.ts";
import { compileType, findClass, findLocal } from "./names.ts";
import type { LexicalScope, OuterLet } from "./scope.ts";

/** Reports an error in the expression, and gives a value that causes no more of them. */
export function compileOrPoison(node: Expression, scope: LexicalScope, standalone = false): Expr {
  try {
    const expr = compile(node, scope);
    if (standalone) expectKnownType(expr, node);
    return expr;
  } catch (thrown) {
    scope.context.recover(thrown, node);
    return POISON;
  }
}

/** As `compileOrPoison`, where nothing says what type is wanted. */
export function compileStandalone(node: Expression, scope: LexicalScope): Expr {
  return compileOrPoison(node, scope, true);
}

export function compileApplication(
  node: ReferenceNode,
  scope: LexicalScope,
  heir: Class | undefined,
): ClassApplication {
  const target = findClass(node.name, scope.context);
  if (!target.complete || (heir && target.isA(heir)))
    throw new EvaluationFault(`'${heir?.name}' cannot inherit from itself`, node);
  return { target, slots: withArguments(target, compileArguments(node, target, scope)), heir };
}

export function compileDefvar({ name, value }: Defvar, scope: LexicalScope): void {
  const { context } = scope;
  context.readName = false;
  const expr = compileStandalone(value, scope);
  scope.declare("defvar", name, expr, context.readName);
}

/** An `assert` throws when it fails. A `dump` leaves a note. */
export function compileCheck({ condition, message }: AssertNode, scope: LexicalScope): Run {
  const test = condition && compile(condition, scope);
  const readMessage = runOf(compile(message, scope));
  const text: (...environment: Parameters<Run>) => string = (environment) => {
    const value = readMessage(environment);
    return asString(value) ?? (value instanceof Def ? showRecord(value) : showBriefly(value));
  };
  if (!test)
    return (environment) =>
      void scope.context.report({ severity: "note", message: text(environment), span: message, notes: [] });
  expectType(test, INT, condition, "the condition of an assert");
  const readTest = runOf(test);
  return (environment) => {
    const value = readTest(environment);
    const holds = asInteger(value);
    if (holds === undefined)
      throw new EvaluationFault(`this condition has no value: it is ${showBriefly(value)}`, condition);
    if (!holds) throw new EvaluationFault(`assertion failed: ${text(environment)}`, condition);
    return undefined;
  };
}

/** A client means the library's closed field only if it gives it the same type, and that names a class. */
function fieldKey(name: Name, type: Type, { records: { provenance }, closedFields }: Evaluator): string {
  const { text } = name;
  if (provenance.isLibrary(name)) {
    if (!provenance.library?.openFields.has(text)) closedFields.set(text, type);
    return text;
  }
  const closed = closedFields.get(text);
  return closed === undefined || (closed === type && type.innermost.kind === "record") ? text : clientKey(text);
}

const isConstantLet = ({ variable }: OuterLet): boolean => isConstant(variable.expr);
const NO_CELLS: never[] = [];
const NO_CHECKS: readonly never[] = [];

/** Builds the prototype of one class or def. */
export class BodyCompiler {
  prototype: Prototype;
  readonly applications: ClassApplication[] = [];
  assignments: Assignment[] = [];
  private readonly scope: LexicalScope;
  private readonly owner: Class | undefined;
  /** A layout is shared with others until this body declares a field. */
  private ownsLayout = false;

  /** `scope` is the record's own, and `owner` is the class, if it is one. */
  constructor(scope: LexicalScope, owner: Class | undefined, name: Name | undefined) {
    this.scope = scope;
    this.owner = owner;
    this.prototype = new Prototype(scope.context.emptyPrototype.layout, NO_CELLS, NO_CHECKS);
    scope.record = { prototype: this.prototype, isClass: owner !== undefined, name };
  }

  compile(parents: readonly ReferenceNode[], items: readonly BodyItem[]): void {
    const { scope } = this;
    const { context } = scope;
    const { lets } = scope;
    const merged = this.inherit(parents);
    // Many defs differ only in their arguments, and can have one prototype.
    const isCommon = !this.owner && items.length === 0 && !this.ownsLayout && lets.every(isConstantLet);
    const common = isCommon ? merged.extensions?.get(lets) : undefined;
    if (common) {
      this.prototype = common;
      this.assignments = scope.letAssignments;
      return;
    }
    this.prototype.cells = merged.cells.slice();
    this.prototype.checks = merged.checks;
    if (parents.length > 0) spend(merged.cells.length >> 2, parents[0]);
    if (isCommon) merged.remember(lets, this.prototype);
    for (const { name, assignment, variable } of lets) {
      try {
        this.assign(name, assignment, scope.read(variable));
      } catch (thrown) {
        context.recover(thrown, name);
      }
    }
    if (items.length > 0) this.compileItems(items, scope.nested());
  }

  private compileItems(items: readonly BodyItem[], inner: LexicalScope): void {
    const { prototype } = this;
    const { context } = inner;
    for (const item of items) {
      try {
        if (item.kind === "binding") this.bind(item, inner);
        else if (item.kind === "declaration") this.declare(item, inner);
        else if (item.kind === "check")
          prototype.checks = [...prototype.checks, { run: compileCheck(item, inner), home: this.owner }];
        else if (item.kind === "include") context.within(item, (unit) => this.compileItems(unit.items(), inner));
        else if (item.kind === "broken") this.ownLayout().damaged = true;
        else {
          const field = prototype.layout.field(item.name.text);
          if (field && !context.givesWay(field)) throw duplicate(field.name, item.name, field.span);
          compileDefvar(item, inner);
        }
      } catch (thrown) {
        context.recover(thrown, "name" in item ? item.name : undefined);
      }
    }
  }

  private inherit(parents: readonly ReferenceNode[]): Prototype {
    const { scope, prototype } = this;
    let merged = scope.context.emptyPrototype;
    let damaged = false;
    for (const parent of parents) {
      try {
        const application = compileApplication(parent, scope, this.owner);
        merged = inherit(merged, application.target, parent);
        this.applications.push(application);
        prototype.layout = merged.layout;
      } catch (thrown) {
        scope.context.recover(thrown, parent);
        damaged = true;
      }
    }
    if (damaged) this.ownLayout().damaged = true;
    return merged;
  }

  private ownLayout(): RecordLayout {
    if (!this.ownsLayout) this.prototype.layout = this.prototype.layout.copy();
    this.ownsLayout = true;
    return this.prototype.layout;
  }

  private assign(name: Name, assignment: Assignment, expr: Expr): void {
    assign(this.prototype, name, assignment, expr, this.owner, this.scope.context);
    this.assignments.push(assignment);
  }

  private bind(node: LetBinding, scope: LexicalScope): void {
    const { name, value, pieces } = node;
    if (
      !pieces &&
      value.kind === "name" &&
      value.text === name.text &&
      findLocal(name.text, scope) instanceof RecordField
    ) {
      throw new EvaluationFault(`'${name.text}' is assigned to itself: here the name means the field`, value);
    }
    this.assign(name, assignmentOf(node, this.assignments, scope), compileOrPoison(value, scope));
  }

  private declare({ name, type, value, mayStayUnresolved }: Declaration, scope: LexicalScope): void {
    const { prototype } = this;
    const { context } = scope;
    let field: RecordField;
    try {
      const declared = compileType(type, context);
      const inherited = prototype.layout.field(name.text);
      const isOwn = inherited !== undefined && context.records.provenance.isClient(inherited.span);
      const key = isOwn ? inherited.key : fieldKey(name, declared, context);
      field = new RecordField(name.text, declared, name, mayStayUnresolved, key);
    } catch (thrown) {
      this.ownLayout().damaged = true;
      throw thrown;
    }
    spend(field.type.width, name);
    if (name.text === "NAME") throw new EvaluationFault("'NAME' is reserved for the name of the record", name);
    const variable = scope.variables?.get(name.text);
    if (variable) throw duplicate(name.text, name, variable.span);
    const slot = prototype.layout.slots.get(field.key) ?? this.ownLayout().add(field);
    const first = prototype.layout.fields[slot];
    if (first === field) context.declared("field", name.text, name, field.type);
    else {
      context.referred(name, "field", first.span, first.type);
      checkRedeclaration(first, field, field.unset, name);
    }
    prototype.cells[slot] = first.unset;
    if (!value) return;
    const assignment = new Assignment(name.text, name, value, undefined, this.assignments);
    this.assign(name, assignment, compileOrPoison(value, scope));
  }
}
