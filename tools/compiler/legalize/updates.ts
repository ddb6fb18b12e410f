// An atomic update that no pattern takes, as a loop that compares and exchanges the word that has the value.
import type { Node } from "../../../runtime/match/node.ts";
import { integerType } from "../../../runtime/match/value-type.ts";
import { argsAt, type MemoryPlace, resize } from "../graph/accesses.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { addLoop } from "../ssa/inner-loops.ts";
import { TypedBuilder } from "./builder.ts";

/** The new value, from the old one and the operands. */
type LoopedUpdate = (on: TypedBuilder, old: Node, value: Node, other: Node) => Node;

const by =
  (op: string): LoopedUpdate =>
  (on, old, value) =>
    on.make(op, old, value);
const keepingNaN =
  (op: string): LoopedUpdate =>
  (on, old, value) =>
    on.make("select", on.make("setuo", old, value), on.make("fadd", old, value), on.make(op, old, value));

const UPDATES = new Map<string, LoopedUpdate>(
  Object.entries({
    ...Object.fromEntries("add sub and or xor umin umax fadd fsub".split(" ").map((op) => [op, by(op)])),
    min: by("smin"),
    max: by("smax"),
    fmin: by("fminnum"),
    fmax: by("fmaxnum"),
    fminimum: keepingNaN("fminnum"),
    fmaximum: keepingNaN("fmaxnum"),
    usub_sat: by("usubsat"),
    xchg: (_, __, value) => value,
    nand: (on, old, value) => on.make("xor", on.make("and", old, value), -1),
    usub_cond: (on, old, value) => on.make("umin", old, on.make("sub", old, value)),
    uinc_wrap: (on, old, value) => on.make("select", on.make("setult", old, value), on.make("add", old, 1), 0),
    udec_wrap: (on, old, value) => on.make("umin", on.make("sub", old, 1), value),
    cmpxchg: (on, old, expected, value) => on.make("select", on.make("seteq", old, expected), value, old),
  } satisfies Record<string, LoopedUpdate>).map(([name, update]) => [`atomic_${name}`, update]),
);

export function isUpdate(op: string): boolean {
  return UPDATES.has(op);
}

/** Returns the old value. `rest` are the operands that follow an atomic operation's address. */
export function updateInLoop(
  ssa: SsaFunction,
  op: string,
  [value, other]: readonly Node[],
  place: MemoryPlace,
  rest: readonly Node[],
): Node {
  const { graph } = ssa;
  const { table, layout } = ssa.facts.patterns;
  const { type } = value;
  const word = new TypedBuilder(graph, integerType(Math.max(type.bits, table.wordBits)));
  const pointer = new TypedBuilder(graph, place.address.type);
  const bytes = word.type.bits / 8;
  const spare = place.alignment >= bytes ? 0 : bytes - 1;
  const address = pointer.make("and", place.address, ~spare);
  const offset = word.make("and", resize(graph, place.address, word.type, "zext"), spare);
  const shift = word.make("shl", word.make("xor", offset, layout.isBigEndian ? bytes - type.bits / 8 : 0), 3);
  const others = word.make("xor", word.make("shl", type.mask, shift), -1);
  const partOf = (whole: Node): Node => graph.extract(type, word.make("srl", whole, shift), 0);

  // A stale first guess only costs a trip.
  let found = graph.effect("load", word.type, argsAt(graph, { ...place, address, alignment: bytes }, 0));
  addLoop(ssa, found, (guess) => {
    const updated = (UPDATES.get(op) as LoopedUpdate)(new TypedBuilder(graph, type), partOf(guess), value, other);
    const placed = word.make("shl", word.field(updated, 0, type.bits, "zext"), shift);
    const wanted = word.make("or", word.make("and", guess, others), placed);
    found = ssa.perform("atomic_cmpxchg", word.type, [guess, wanted, address, ...rest]);
    return { next: found, repeats: word.make("setne", found, guess) };
  });
  return partOf(found);
}
