// What expressions evaluate to. Values are immutable, so records share them.

import type { Def } from "../engine/def.ts";
import { LIMITS, TooLarge } from "../limits.ts";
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
  /** @internal */
  readonly size: number;
  /** @internal */
  readonly depth: number;
  private plainItems: readonly Value[] | undefined = undefined;

  constructor(operator: Raw, name: string | undefined, items: readonly Raw[], names: readonly (string | undefined)[]) {
    this.operator = plain(operator);
    this.name = name;
    this.names = names;
    this.items = items;
    const { resolved, size, depth } = measure(items, operator);
    if (depth >= LIMITS.dagDepth) throw new TooLarge(`this nests dags more than ${LIMITS.dagDepth} deep`);
    this.resolved = resolved;
    this.size = size;
    this.depth = depth + 1;
  }

  get args(): readonly Value[] {
    this.plainItems ??= plain(this.items) as readonly Value[];
    return this.plainItems;
  }
}

export function isList(value: Raw): value is readonly Raw[] {
  return Array.isArray(value);
}

/** Sharing makes it cheap to build a value that could never be printed, so a size counts each part at each use. */
interface Measure {
  readonly resolved: boolean;
  readonly size: number;
  readonly depth: number;
}

const WORTH_KEEPING = 64;
const measures = new WeakMap<readonly Raw[], Measure>();

function measureList(list: readonly Raw[]): Measure {
  const mayBeKept = list.length > WORTH_KEEPING || list.some(isList);
  const found = (mayBeKept && measures.get(list)) || measure(list, undefined);
  if (mayBeKept && found.size > WORTH_KEEPING) measures.set(list, found);
  return found;
}

function measure(items: readonly Raw[], extra: Raw): Measure {
  let resolved = true;
  let size = items.length + 1;
  let depth = 0;
  for (let at = -1; at < items.length; at++) {
    const item = at < 0 ? extra : items[at];
    if (typeof item !== "object") {
      if (typeof item === "string") size += item.length >> 3;
    } else if (item instanceof Dag || isList(item)) {
      const part = item instanceof Dag ? item : measureList(item);
      resolved &&= part.resolved;
      size += part.size;
      depth = Math.max(depth, part.depth);
    } else if (item instanceof Unresolved) resolved = false;
  }
  if (size > LIMITS.valueSize) throw new TooLarge(`this makes a value of more than ${LIMITS.valueSize} parts`);
  return { resolved, size, depth };
}

export function isResolved(value: Raw): boolean {
  if (typeof value !== "object") return true;
  if (isList(value)) return value.length === 0 || measureList(value).resolved;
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
