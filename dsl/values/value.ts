// What expressions evaluate to. Values are immutable, so records share them.
import type { Def } from "../engine/def.ts";
import type { Bits, FieldBit } from "./bits.ts";

/** `undefined` is `?`, a bit is the number 0 or 1, and code is a string. */
export type Value = number | bigint | string | undefined | Bits | readonly Value[] | Dag | Def | Unresolved;

/** A value inside the evaluator, where a string remembers that it was written as `[{…}]`. */
export type Raw = Value | Code | readonly Raw[];

export class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** An expression that has no value, because it needs one that is `?`. */
export class Unresolved {
  /** An operator such as `!add`, or the name of an unset field. */
  readonly head: string;
  /** @internal */
  readonly operands: readonly Raw[] | undefined;
  /** The field bit that it stands for, if it is no more than that. */
  readonly bit: FieldBit | undefined;

  constructor(head: string, operands?: readonly Raw[], bit?: FieldBit) {
    this.head = head;
    this.operands = operands;
    this.bit = bit;
  }
}

export class Dag {
  readonly operator: Value;
  readonly name: string | undefined;
  readonly names: readonly (string | undefined)[];
  /** @internal */
  readonly items: readonly Raw[];
  /** @internal */
  readonly resolved: boolean;
  private plainItems: readonly Value[] | undefined = undefined;

  constructor(operator: Raw, name: string | undefined, items: readonly Raw[], names: readonly (string | undefined)[]) {
    this.operator = plain(operator);
    this.name = name;
    this.names = names;
    this.items = items;
    this.resolved = isResolved(operator) && isResolved(items);
  }

  get args(): readonly Value[] {
    this.plainItems ??= plain(this.items) as readonly Value[];
    return this.plainItems;
  }
}

export function isList(value: Raw): value is readonly Raw[] {
  return Array.isArray(value);
}

export function isResolved(value: Raw): boolean {
  if (typeof value !== "object") return true;
  if (isList(value)) return value.every(isResolved);
  return value instanceof Dag ? value.resolved : !(value instanceof Unresolved);
}

function holdsCode(value: Raw): boolean {
  return value instanceof Code || (isList(value) && value.some(holdsCode));
}

/** A value as the library shows it. */
export function plain(value: Raw): Value {
  if (value instanceof Code) return value.text;
  return isList(value) && holdsCode(value) ? value.map(plain) : (value as Value);
}

export function asString(value: Raw): string | undefined {
  return typeof value === "string" ? value : value instanceof Code ? value.text : undefined;
}
