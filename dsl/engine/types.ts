// Static types, with LLVM's rules for conversion.

import { LIMITS, TooLarge } from "../limits.ts";
import type { Class } from "./prototype.ts";

export type TypeKind = "bit" | "int" | "string" | "dag" | "bits" | "list" | "record" | "unset";

/** Types other than record types exist once each, so `===` compares them. */
export class Type {
  readonly kind: TypeKind;
  readonly width: number;
  readonly element: Type;
  /** The type inside all lists. */
  readonly innermost: Type;
  /** A record of this type derives from all of these. */
  readonly classes: readonly Class[];
  /** Whether values change their form when they are stored as this type. */
  readonly numeric: boolean;
  private readonly nesting: number;
  private listType: Type | undefined = undefined;

  constructor(kind: TypeKind, width = 0, element?: Type, classes: readonly Class[] = []) {
    this.kind = kind;
    this.width = width;
    this.element = element ?? this;
    this.innermost = element?.innermost ?? this;
    this.classes = classes;
    this.nesting = element ? element.nesting + 1 : 0;
    this.numeric = element ? element.numeric : kind === "bit" || kind === "int" || kind === "bits";
  }

  get list(): Type {
    if (this.nesting >= LIMITS.nesting) throw new TooLarge(`this nests lists more than ${LIMITS.nesting} deep`);
    this.listType ??= new Type("list", 0, this);
    return this.listType;
  }

  toString(): string {
    if (this.kind === "bits") return `bits<${this.width}>`;
    if (this.kind === "list") return `list<${this.element}>`;
    if (this.kind !== "record") return this.kind === "unset" ? "?" : this.kind;
    return this.classes.map(({ name }) => name).join(" & ") || "record";
  }
}

export const BIT = new Type("bit");
export const INT = new Type("int");
export const STRING = new Type("string");
export const DAG = new Type("dag");
export const ANY_RECORD = new Type("record");
/** The type of `?` and of the elements of `[]`, which converts to every other. */
export const UNSET = new Type("unset");

const bitsTypes: Type[] = [];

export function bitsType(width: number): Type {
  bitsTypes[width] ??= new Type("bits", width);
  return bitsTypes[width];
}

export function recordType(classes: readonly Class[]): Type {
  return classes.length === 1 ? classes[0].type : new Type("record", 0, undefined, classes);
}

function derivesFrom(type: Type, base: Class): boolean {
  const { classes } = type;
  for (let at = 0; at < classes.length; at++) if (classes[at].isA(base)) return true;
  return false;
}

export function isConvertible(from: Type, to: Type): boolean {
  if (from === to) return true;
  switch (from.kind) {
    case "unset":
      return true;
    case "bit":
      return to === INT || (to.kind === "bits" && to.width === 1);
    case "bits":
      return to === INT || (to === BIT && from.width === 1);
    case "int":
      return to === BIT || to.kind === "bits";
    case "list":
      return to.kind === "list" && isConvertible(from.element, to.element);
    case "record":
      if (to.kind !== "record") return false;
      for (let at = 0; at < to.classes.length; at++) if (!derivesFrom(from, to.classes[at])) return false;
      return true;
    default:
      return false;
  }
}

/** The type of a value that is one or the other. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (isConvertible(a, b)) return b;
  if (isConvertible(b, a)) return a;
  if (a.kind === "list" && b.kind === "list") return commonType(a.element, b.element)?.list;
  if (a.kind !== "record" || b.kind !== "record") return undefined;
  return commonRecordType(a, b);
}

function commonRecordType(a: Type, b: Type): Type {
  const shared: Class[] = [];
  const candidates = new Set(a.classes);
  for (const candidate of candidates) {
    if (derivesFrom(b, candidate)) shared.push(candidate);
    else for (const parent of candidate.parents) candidates.add(parent);
  }
  return recordType(shared.filter((base) => !shared.some((other) => other !== base && other.isA(base))));
}
