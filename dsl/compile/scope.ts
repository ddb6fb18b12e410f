// Lexical scopes. Every name is resolved here, once, to a constant or to a numbered slot of a frame.
import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Frame, Run, Slot } from "../engine/frame.ts";
import type { Assignment, Shape } from "../engine/shape.ts";
import type { Name } from "../syntax/ast.ts";
import type { Type } from "../values/types.ts";
import type { Raw } from "../values/value.ts";
import { type Context, duplicate } from "./context.ts";
import { dynamic, type Expr, isConstant, POISON } from "./expr.ts";

export interface Variable {
  readonly role: "parameter" | "defvar" | "iterator" | "operand";
  readonly span: Span;
  /** For a defvar, its value. Otherwise its type, and what its slot holds at first. */
  readonly expr: Expr;
  /** Absent for a constant. */
  readonly index: number | undefined;
  readonly depth: number;
  readonly serial: number;
  /** Whether it is a multiclass's NAME, or is made from that. */
  readonly holdsName: boolean;
}

/** A binding of a `let … in` statement. */
export interface OuterLet {
  readonly name: Name;
  readonly assignment: Assignment;
  readonly variable: Variable;
}

/** The class or def whose body is being compiled. */
export interface RecordScope {
  readonly shape: Shape;
  readonly isClass: boolean;
  /** The name by which a def can refer to itself. */
  readonly name: string | undefined;
}

export class Scope {
  readonly context: Context;
  readonly parent: Scope | undefined;
  /** What the slots of the frame hold at first. */
  readonly slots: Slot[];
  /** How many frames lie around this one. */
  readonly depth: number;
  variables: Map<string, Variable> | undefined = undefined;
  /** Set only in the scope that opens the record. */
  record: RecordScope | undefined = undefined;
  lets: readonly OuterLet[];
  letAssignments: Assignment[];
  /** The NAME of the enclosing multiclass. */
  multiclassName: Variable | undefined;

  /** With `slots`, the scope has a frame of its own. */
  constructor(context: Context, parent: Scope | undefined, slots?: Slot[]) {
    this.context = context;
    this.parent = parent;
    this.slots = slots ?? parent?.slots ?? context.root.slots;
    this.depth = (parent?.depth ?? 0) + (slots ? 1 : 0);
    this.lets = parent?.lets ?? [];
    this.letAssignments = parent?.letAssignments ?? [];
    this.multiclassName = parent?.multiclassName;
  }

  nested(slots?: Slot[]): Scope {
    return new Scope(this.context, this, slots);
  }

  /** A variable that no name leads to. */
  allocate(role: Variable["role"], span: Span, expr: Expr, holdsName = false): Variable {
    const index = role === "defvar" && isConstant(expr) ? undefined : this.slots.push(expr.slot) - 1;
    return { role, span, expr, index, depth: this.depth, serial: ++this.context.variableCount, holdsName };
  }

  bind(name: string, variable: Variable): void {
    this.variables ??= new Map();
    const variables = this.parent ? this.variables : this.context.globals;
    const first = variables.get(name) ?? (this.parent ? undefined : this.context.records.get(name));
    if (first) throw duplicate(name, variable.span, first.span);
    variables.set(name, variable);
  }

  declare(role: Variable["role"], name: Name, expr: Expr, holdsName = false): Variable {
    const variable = this.allocate(role, name, expr, holdsName);
    this.bind(name.text, variable);
    this.context.declared(role === "parameter" ? role : "variable", name.text, name, expr.type);
    return variable;
  }

  /** A variable that is given its values from outside. It has no type if they have an error. */
  declareInput(role: "iterator" | "operand", name: Name, type: Type | undefined): number {
    return this.declare(role, name, type ? { type, slot: undefined } : POISON).index as number;
  }

  read(variable: Variable): Expr {
    const { context } = this;
    const { expr, index, depth, role } = variable;
    context.readName ||= variable.holdsName;
    if (index === undefined) return expr;
    context.oldestRead = Math.min(context.oldestRead, variable.serial);
    if (role === "operand") return dynamic(expr.type, (frame) => frame.slots[index] as Raw);
    const own = expr.slot;
    const read: Run = (frame) => {
      const held = frame.slots[index];
      if (typeof held !== "function") return held;
      // Code that is not the variable's own is an argument, which was written in the caller.
      const value = held(held === own ? frame : frame.up);
      frame.slots[index] = value;
      return value;
    };
    return dynamic(expr.type, depth === 0 ? () => read(context.root) : outward(read, this.depth - depth));
  }
}

function outward(read: Run, hops: number): Run {
  if (hops === 0) return read;
  if (hops === 1) return (frame) => read(frame.up);
  return (frame) => {
    let outer: Frame = frame;
    for (let hop = 0; hop < hops; hop++) outer = outer.up;
    return read(outer);
  };
}
