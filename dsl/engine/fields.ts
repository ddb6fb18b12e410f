// Evaluates a field on first use, against the finished record.
import { LIMITS } from "../limits.ts";
import { Bits, type RawBit } from "./bits.ts";
import { spend } from "./budget.ts";
import { convertForField, toBits } from "./convert.ts";
import type { Def } from "./def.ts";
import { Environment } from "./environment.ts";
import { EvaluationFault, isStackOverflow, tooDeep } from "./fault.ts";
import { bitOf, fits } from "./integers.ts";
import type { RecordField } from "./layout.ts";
import {
  type Assignment,
  type Class,
  type ClassApplication,
  type FieldCell,
  type Home,
  Pending,
  ValueIndex,
} from "./prototype.ts";
import type { Raw } from "./value.ts";

/** Stands in a field while it is being evaluated. */
const BUSY = new Pending(() => undefined, undefined, undefined as unknown as Assignment);

/** The fields being evaluated, outermost first: each one's record, and its place among the record's values. */
const activeDefs: (Def | undefined)[] = [];
const activePlaces: number[] = [];
let depth = 0;

/** The environments of a record's ancestors are made when their code first runs. */
export function frameOf(def: Def, home: Home): Environment {
  for (let environment = def.environments; environment; environment = environment.next)
    if (environment.owner === home) return environment;
  const { slots, heir } = def.layout.ancestors.get((home as Class).key) as ClassApplication;
  const caller = frameOf(def, heir);
  def.environments = new Environment(slots.slice(), caller, def, home, def.environments);
  return def.environments;
}

function run(def: Def, { source, home }: Pending): Raw {
  return typeof source === "function" ? source(frameOf(def, home)) : source;
}

const OPEN = 2;

/** Lays assignments to bit ranges over each other, and evaluates only those that show at a wanted position. */
function assemble(def: Def, top: Pending, width: number, wanted?: readonly number[]): Bits {
  spend(width >> 2, top.assignment.valueSpan);
  const bits = new Array<RawBit | typeof OPEN>(width);
  let open = wanted ? new Set(wanted).size : width;
  for (let at = 0; at < (wanted ? wanted.length : width); at++) bits[wanted ? wanted[at] : at] = OPEN;
  let cell: FieldCell = top;
  for (; open > 0 && cell instanceof Pending && cell.assignment.bits; cell = cell.under) {
    const { bits: positions, valueSpan } = cell.assignment;
    const count = positions.length;
    let at = 0;
    while (at < count && bits[positions[at]] !== OPEN) at++;
    if (at === count) continue;
    const value = run(def, cell);
    const direct = typeof value === "number" && count <= 64 && fits(value, count);
    const source = direct ? undefined : toBits(value, count, valueSpan, cell.assignment);
    for (; at < count; at++) {
      if (bits[positions[at]] !== OPEN) continue;
      bits[positions[at]] = source ? source.raw(at) : bitOf(value as number, at);
      open--;
    }
  }
  if (open > 0) {
    const base = cell instanceof Pending ? toBits(run(def, cell), width, cell.assignment.valueSpan) : (cell as Bits);
    for (let index = 0; index < width; index++) if (bits[index] === OPEN) bits[index] = base.raw(index);
  }
  return Bits.of(bits as RawBit[]);
}

function cycle(def: Def, place: number): EvaluationFault {
  let first = depth - 1;
  while (activeDefs[first] !== def || activePlaces[first] !== place) first--;
  const members = activePlaces.slice(first, depth).map((at, step) => {
    const { varying, initial } = (activeDefs[first + step] as Def).prototype;
    return { name: varying[at].name, span: initial[at].assignment.valueSpan };
  });
  // It reads the same from whichever member it is entered, and so is reported once.
  const head = members.reduce((best, { span }, at) => (span.start > members[best].span.start ? at : best), 0);
  const path = [...members.slice(head), ...members.slice(0, head)].map(({ name }) => name);
  const shown = path.length > 8 ? [...path.slice(0, 7), "…"] : path;
  return new EvaluationFault(`'${path[0]}' depends on itself: ${[...shown, path[0]].join(" → ")}`, members[head].span);
}

interface Goal {
  readonly def: Def;
  readonly place: number;
  readonly depth: number;
}

/** The field that was halfway up the stack when that last overflowed. */
let halfway: Goal | undefined;

function evaluate(def: Def, place: number, pending: Pending): Raw {
  if (pending === BUSY) throw cycle(def, place);
  const { values } = def;
  const { type } = def.prototype.varying[place];
  const level = depth++;
  values[place] = BUSY;
  activeDefs[level] = def;
  activePlaces[level] = place;
  let result: FieldCell = pending;
  try {
    if (!pending.assignment.bits) {
      const value = run(def, pending);
      result = type.numeric ? convertForField(value, type, pending.assignment.valueSpan) : value;
    } else {
      result = pending.known ?? assemble(def, pending, type.width);
      if (pending.constant) pending.known = result;
    }
    return result;
  } catch (thrown) {
    halfway ??= { def: activeDefs[level >> 1] as Def, place: activePlaces[level >> 1], depth: level >> 1 };
    throw thrown;
  } finally {
    values[place] = result;
    activeDefs[level] = undefined;
    depth = level;
  }
}

/**
 * Recursion may go deeper than the stack. After an overflow, the field that was halfway up is evaluated on its own,
 * and as its value is kept, the next try of the outer field gets further.
 */
function evaluateInStages(def: Def, place: number): Raw {
  const goals: Goal[] = [{ def, place, depth: 0 }];
  for (;;) {
    const goal = goals[goals.length - 1];
    if (halfway) {
      const reached = goal.depth + halfway.depth;
      if (halfway.depth === 0 || reached > LIMITS.recursion) {
        throw tooDeep(halfway.def.prototype.initial[halfway.place].assignment.valueSpan);
      }
      goals.push({ ...halfway, depth: reached });
      halfway = undefined;
      continue;
    }
    try {
      const held = goal.def.values[goal.place];
      const value = held instanceof Pending ? evaluate(goal.def, goal.place, held) : held;
      goals.pop();
      if (goals.length === 0) return value;
    } catch (thrown) {
      if (!isStackOverflow(thrown) || !halfway) throw thrown;
    }
  }
}

/** The value at a place among those that differ between the records of a prototype. */
export function valueAt(def: Def, place: number): Raw {
  const held = def.values[place];
  if (!(held instanceof Pending)) return held;
  if (depth > 0) return evaluate(def, place, held);
  halfway = undefined;
  try {
    return evaluate(def, place, held);
  } catch (thrown) {
    if (!isStackOverflow(thrown) || !halfway) throw thrown;
    return evaluateInStages(def, place);
  }
}

function withReferences(bits: Bits, field: RecordField): Bits {
  if (!bits.items) return bits;
  const reference = field.reference as Bits;
  if (bits === field.unset) return reference;
  if (!bits.items.includes(undefined)) return bits;
  const items = bits.items.slice();
  for (let at = 0; at < items.length; at++) items[at] ??= reference.raw(at);
  return Bits.of(items);
}

/** A field as its own record reads it: what is unset reads as a reference to itself. */
export function readOwn(def: Def, slot: number): Raw {
  def.reads?.add(slot);
  let value = def.prototype.cells[slot];
  if (typeof value === "number" || typeof value === "string") return value;
  const field = def.layout.fields[slot];
  if (value instanceof ValueIndex) {
    if (field.unset && def.values[value.index] === BUSY) return field.reference;
    value = valueAt(def, value.index);
  }
  if (value === undefined) return field.reference;
  return field.unset ? withReferences(value as Bits, field) : (value as Raw);
}

const partialReads: { def: Def; indices: readonly number[] }[] = [];

/** Some bits of a record's own field. Other bits of that field may depend on them. */
export function readOwnBits(def: Def, slot: number, indices: readonly number[]): Raw {
  const cell = def.prototype.cells[slot];
  if (!(cell instanceof ValueIndex) || def.values[cell.index] !== BUSY) return readOwn(def, slot);
  const field = def.layout.fields[slot];
  if (partialReads.some((read) => read.def === def && read.indices === indices)) return field.reference;
  const count = partialReads.length;
  try {
    partialReads.push({ def, indices });
    return withReferences(assemble(def, def.prototype.initial[cell.index], field.type.width, indices), field);
  } finally {
    partialReads.length = count;
  }
}
