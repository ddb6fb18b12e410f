// Lexical scopes. Every name is resolved here, once, to a constant or to a numbered slot of an environment.
import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Environment, Run, VariableSlot } from "../engine/environment.ts";
import type { Assignment, Prototype } from "../engine/prototype.ts";
import type { Type } from "../engine/types.ts";
import type { Raw } from "../engine/value.ts";
import type { Name } from "../syntax/ast.ts";
import { duplicate, type Evaluator } from "./context.ts";
import { dynamic, type Expr, isConstant, POISON } from "./expr.ts";

export interface BoundVariable {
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
  readonly variable: BoundVariable;
}

/** The class or def whose body is being compiled. */
export interface RecordScope {
  readonly prototype: Prototype;
  readonly isClass: boolean;
  /** The name by which a def can refer to itself. */
  readonly name: Name | undefined;
}

export class LexicalScope {
  readonly context: Evaluator;
  readonly parent: LexicalScope | undefined;
  /** What the slots of the environment hold at first. */
  readonly slots: VariableSlot[];
  /** How many environments lie around this one. */
  readonly depth: number;
  variables: Map<string, BoundVariable> | undefined = undefined;
  /** Set only in the scope that opens the record. */
  record: RecordScope | undefined = undefined;
  lets: readonly OuterLet[];
  letAssignments: Assignment[];
  /** The NAME of the enclosing multiclass. */
  multiclassName: BoundVariable | undefined;

  /** With `slots`, the scope has an environment of its own. */
  constructor(context: Evaluator, parent: LexicalScope | undefined, slots?: VariableSlot[]) {
    this.context = context;
    this.parent = parent;
    this.slots = slots ?? parent?.slots ?? context.root.slots;
    this.depth = (parent?.depth ?? 0) + (slots ? 1 : 0);
    this.lets = parent?.lets ?? [];
    this.letAssignments = parent?.letAssignments ?? [];
    this.multiclassName = parent?.multiclassName;
  }

  nested(slots?: VariableSlot[]): LexicalScope {
    return new LexicalScope(this.context, this, slots);
  }

  /** A variable that no name leads to. */
  allocate(role: BoundVariable["role"], span: Span, expr: Expr, holdsName = false): BoundVariable {
    const index = role === "defvar" && isConstant(expr) ? undefined : this.slots.push(expr.slot) - 1;
    return { role, span, expr, index, depth: this.depth, serial: ++this.context.variableCount, holdsName };
  }

  bind(name: string, variable: BoundVariable): void {
    this.variables ??= new Map();
    const variables = this.parent ? this.variables : this.context.globals;
    const first = variables.get(name) ?? (this.parent ? undefined : this.context.records.clientDef(name));
    if (first) throw duplicate(name, variable.span, first.span);
    variables.set(name, variable);
  }

  declare(role: BoundVariable["role"], name: Name, expr: Expr, holdsName = false): BoundVariable {
    const variable = this.allocate(role, name, expr, holdsName);
    this.bind(name.text, variable);
    this.context.declared(role === "parameter" ? role : "variable", name.text, name, expr.type);
    return variable;
  }

  /** A variable that is given its values from outside. It has no type if they have an error. */
  declareInput(role: "iterator" | "operand", name: Name, type: Type | undefined): number {
    return this.declare(role, name, type ? { type, slot: undefined } : POISON).index as number;
  }

  read(variable: BoundVariable): Expr {
    const { context } = this;
    const { expr, index, depth, role } = variable;
    context.readName ||= variable.holdsName;
    if (index === undefined) return expr;
    context.oldestRead = Math.min(context.oldestRead, variable.serial);
    if (role === "operand") return dynamic(expr.type, (environment) => environment.slots[index] as Raw);
    const own = expr.slot;
    const read: Run = (environment) => {
      const held = environment.slots[index];
      if (typeof held !== "function") return held;
      // Code that is not the variable's own is an argument, which was written in the caller.
      const value = held(held === own ? environment : environment.up);
      environment.slots[index] = value;
      return value;
    };
    return dynamic(expr.type, depth === 0 ? () => read(context.root) : outward(read, this.depth - depth));
  }
}

function outward(read: Run, hops: number): Run {
  if (hops === 0) return read;
  if (hops === 1) return (environment) => read(environment.up);
  return (environment) => {
    let outer: Environment = environment;
    for (let hop = 0; hop < hops; hop++) outer = outer.up;
    return read(outer);
  };
}
