// Evaluates a field on first use, against the finished record.
import { Bits, type RawBit } from "../values/bits.ts";
import { convertForField, toBits } from "../values/convert.ts";
import { bitOf, fits } from "../values/integers.ts";
import type { Raw } from "../values/value.ts";
import type { Def } from "./def.ts";
import { Fault } from "./fault.ts";
import { Frame } from "./frame.ts";
import { type Application, type Assignment, type Cell, type Class, type Field, type Home, Pending } from "./shape.ts";

/** Stands in a field while it is being evaluated. */
const BUSY = new Pending(() => undefined, undefined, undefined as unknown as Assignment);

/** The fields being evaluated, outermost first, in three parallel stacks. */
const activeDefs: Def[] = [];
const activeSlots: number[] = [];
const activeCells: Pending[] = [];

/** The frames of a record's ancestors are made when their code first runs. */
export function frameOf(def: Def, home: Home): Frame {
  if (home instanceof Frame) return home;
  for (let frame = def.frames; frame; frame = frame.next) if (frame.owner === home) return frame;
  const { slots, heir } = def.layout.ancestors.get((home as Class).name) as Application;
  const caller = frameOf(def, heir);
  def.frames = new Frame(slots.slice(), caller, def, home, def.frames);
  return def.frames;
}

function run(def: Def, { source, home }: Pending): Raw {
  return typeof source === "function" ? source(frameOf(def, home)) : source;
}

const OPEN = 2;

/** Lays assignments to bit ranges over each other, and evaluates only those that show at a wanted position. */
function assemble(def: Def, top: Pending, width: number, wanted?: readonly number[]): RawBit[] {
  const bits = new Array<RawBit | typeof OPEN>(width).fill(wanted ? undefined : OPEN);
  let open = wanted ? new Set(wanted).size : width;
  if (wanted) for (const index of wanted) bits[index] = OPEN;
  let cell: Cell = top;
  for (; open > 0 && cell instanceof Pending && cell.assignment.bits; cell = cell.under) {
    const { bits: positions, valueSpan, span } = cell.assignment;
    const count = positions.length;
    let at = 0;
    while (at < count && bits[positions[at]] !== OPEN) at++;
    if (at === count) continue;
    const value = run(def, cell);
    const direct = typeof value === "number" && count <= 64 && fits(value, count);
    const source = direct ? undefined : toBits(value, count, valueSpan, span);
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
  return bits as RawBit[];
}

function cycle(def: Def, slot: number): Fault {
  let first = activeDefs.length - 1;
  while (activeDefs[first] !== def || activeSlots[first] !== slot) first--;
  const nameAt = (at: number): string => activeDefs[at].layout.fields[activeSlots[at]].name;
  const path = activeSlots.slice(first, first + 10).map((_, at) => nameAt(first + at));
  const message = `'${path[0]}' depends on itself: ${[...path, path[0]].join(" → ")}`;
  return new Fault(message, activeCells[first].assignment.valueSpan);
}

export function force(def: Def, slot: number, pending: Pending): Raw {
  if (pending === BUSY) throw cycle(def, slot);
  const { cells } = def;
  const { type } = def.layout.fields[slot];
  let result: Cell = pending;
  cells[slot] = BUSY;
  activeDefs.push(def);
  activeSlots.push(slot);
  activeCells.push(pending);
  try {
    if (!pending.assignment.bits) {
      const value = run(def, pending);
      result = type.numeric ? convertForField(value, type, pending.assignment.valueSpan) : value;
    } else {
      const bits = pending.known ?? Bits.of(assemble(def, pending, type.width));
      if (pending.constant) pending.known = bits;
      result = bits;
    }
    return result;
  } finally {
    cells[slot] = result;
    activeDefs.pop();
    activeSlots.pop();
    activeCells.pop();
  }
}

function withReferences(bits: Bits, field: Field): Bits {
  const reference = field.reference as Bits;
  if (bits === field.unset) return reference;
  return bits.items?.includes(undefined) ? Bits.of(bits.items.map((bit, at) => bit ?? reference.raw(at))) : bits;
}

/** A field as its own record reads it: what is unset reads as a reference to itself. */
export function readOwn(def: Def, slot: number): Raw {
  let value = def.cells[slot];
  if (typeof value !== "object" && value !== undefined) return value;
  const field = def.layout.fields[slot];
  if (value instanceof Pending) {
    if (value === BUSY && field.unset) return field.reference;
    value = force(def, slot, value);
  }
  if (value === undefined) return field.reference;
  return field.unset ? withReferences(value as Bits, field) : value;
}

const partialReads: { def: Def; indices: readonly number[] }[] = [];

/** Some bits of a record's own field. Other bits of that field may depend on them. */
export function readOwnBits(def: Def, slot: number, indices: readonly number[]): Raw {
  if (def.cells[slot] !== BUSY) return readOwn(def, slot);
  const field = def.layout.fields[slot];
  if (partialReads.some((read) => read.def === def && read.indices === indices)) return field.reference;
  const top = activeCells[activeDefs.findLastIndex((active, at) => active === def && activeSlots[at] === slot)];
  partialReads.push({ def, indices });
  try {
    return withReferences(Bits.of(assemble(def, top, field.type.width, indices)), field);
  } finally {
    partialReads.pop();
  }
}
