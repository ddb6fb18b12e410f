// What expressions evaluate to. Values are immutable, so records share them.

import { LIMITS, TooLarge } from "../limits.ts";
import type { Bits, FieldBit } from "./bits.ts";
import type { Def } from "./def.ts";

/** `undefined` is `?`, a bit is the number 0 or 1, and code is a string. */
export type Value = number | bigint | string | undefined | Bits | readonly Value[] | Dag | Def | Unresolved;

/** A value inside the evaluator, where a string remembers that it was written as `[{…}]`. */
export type Raw = Value | CodeString | readonly Raw[];

export class CodeString {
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

/** An argument of the wrong type for a multiclass's parent. It may go unused or into a dag, and is unresolved elsewhere. */
export class MistypedArgument extends Unresolved {
  readonly given: Raw;

  constructor(parameter: string, given: Raw) {
    super(parameter);
    this.given = given;
  }
}

export class Dag {
  readonly operator: Value;
  readonly name: string | undefined;
  readonly names: readonly (string | undefined)[];
  /** @internal */
  readonly items: readonly Raw[];
  /** @internal See `measure`. */
  readonly size: number;
  /** @internal */
  readonly depth: number;

  constructor(operator: Raw, name: string | undefined, items: readonly Raw[], names: readonly (string | undefined)[]) {
    this.operator = plain(operator);
    this.name = name;
    this.names = names;
    this.items = items;
    this.size = measure(items, operator);
    if (measuredDepth >= LIMITS.dagDepth) throw new TooLarge(`this nests dags more than ${LIMITS.dagDepth} deep`);
    this.depth = measuredDepth + 1;
  }

  get args(): readonly Value[] {
    return plain(this.items) as readonly Value[];
  }
}

export const isList: (value: Raw) => value is readonly Raw[] = Array.isArray;

const WORTH_KEEPING = 64;
const measures = new WeakMap<readonly Raw[], { size: number; depth: number }>();
/** How deep dags nest in what was last measured. */
let measuredDepth = 0;

/** A short list that stands alone is quicker to measure than to look up. */
function measureList(list: readonly Raw[], isPart: boolean): number {
  const mayBeKept = isPart || list.length > WORTH_KEEPING;
  const kept = mayBeKept ? measures.get(list) : undefined;
  const size = kept ? kept.size : measure(list, undefined);
  if (kept) measuredDepth = kept.depth;
  else if (mayBeKept && Math.abs(size) > WORTH_KEEPING) measures.set(list, { size, depth: measuredDepth });
  return size;
}

/**
 * The number of parts, negated if one is unresolved. Sharing makes it cheap to build a value that could never be
 * printed, so a part counts at each use.
 */
function measure(items: readonly Raw[], extra: Raw): number {
  let resolved = true;
  let size = items.length + 1;
  let depth = 0;
  for (let at = -1; at < items.length; at++) {
    const item = at < 0 ? extra : items[at];
    if (typeof item !== "object") {
      if (typeof item === "string") size += item.length >> 3;
    } else if (item instanceof Dag || isList(item)) {
      const part = item instanceof Dag ? item.size : measureList(item, true);
      resolved &&= part > 0;
      size += Math.abs(part);
      depth = Math.max(depth, item instanceof Dag ? item.depth : measuredDepth);
    } else if (item instanceof Unresolved) resolved = false;
  }
  if (size > LIMITS.valueSize) throw new TooLarge(`this makes a value of more than ${LIMITS.valueSize} parts`);
  measuredDepth = depth;
  return resolved ? size : -size;
}

export function isResolved(value: Raw): boolean {
  if (typeof value !== "object") return true;
  if (isList(value)) return value.length === 0 || measureList(value, false) > 0;
  return value instanceof Dag ? value.size > 0 : !(value instanceof Unresolved);
}

function holdsCode(value: Raw): boolean {
  return value instanceof CodeString || (isList(value) && value.some(holdsCode));
}

/** A value as the library shows it. */
export function plain(value: Raw): Value {
  if (value instanceof CodeString) return value.text;
  return isList(value) && holdsCode(value) ? value.map(plain) : (value as Value);
}

export function asString(value: Raw): string | undefined {
  return typeof value === "string" ? value : value instanceof CodeString ? value.text : undefined;
}
