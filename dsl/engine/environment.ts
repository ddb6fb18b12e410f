// Where compiled expressions find their variables.

import type { Def } from "./def.ts";
import type { Class } from "./prototype.ts";
import type { Raw } from "./value.ts";

/** A compiled expression. */
export type Run = (environment: Environment) => Raw;

/** A variable holds the code for its value until it is first read. */
export type VariableSlot = Raw | Run;

/** The variables of a class within one record, of a def's body, of a multiclass call, or of one turn of a loop. */
export class Environment {
  readonly slots: VariableSlot[];
  /** The enclosing environment. For a class or multiclass it is the one in which its arguments were written. */
  readonly up: Environment;
  /** The record whose fields are in scope. */
  readonly self: Def;
  readonly owner: Class | undefined;
  /** The environments of one record form a list. */
  readonly next: Environment | undefined;

  constructor(slots: VariableSlot[], up?: Environment, self?: Def, owner?: Class, next?: Environment) {
    this.slots = slots;
    // Name resolution makes sure that code never reads what its environment lacks.
    this.up = up as Environment;
    this.self = self as Def;
    this.owner = owner;
    this.next = next;
  }
}
