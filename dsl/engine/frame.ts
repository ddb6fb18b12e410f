// Where compiled expressions find their variables.
import type { Raw } from "../values/value.ts";
import type { Def } from "./def.ts";
import type { Class } from "./shape.ts";

/** A compiled expression. */
export type Run = (frame: Frame) => Raw;

/** A variable holds the code for its value until it is first read. */
export type Slot = Raw | Run;

/** The variables of a class within one record, of a def's body, of a multiclass call, or of one turn of a loop. */
export class Frame {
  readonly slots: Slot[];
  /** The enclosing frame. For a class or multiclass it is the one in which its arguments were written. */
  readonly up: Frame;
  /** The record whose fields are in scope. */
  readonly self: Def;
  readonly owner: Class | undefined;
  /** The frames of one record form a list. */
  readonly next: Frame | undefined;

  constructor(slots: Slot[], up?: Frame, self?: Def, owner?: Class, next?: Frame) {
    this.slots = slots;
    // Name resolution makes sure that code never reads what its frame lacks.
    this.up = up as Frame;
    this.self = self as Def;
    this.owner = owner;
    this.next = next;
  }
}
