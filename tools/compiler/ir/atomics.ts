// Atomic operations. The description's patterns decide how each ordering and scope is kept.

import { interned } from "../../../runtime/match/names.ts";
import { Node } from "../../../runtime/match/node.ts";
import { I1, I32, integerType, isScalarInteger, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { type MemoryPlace, VOLATILE } from "../graph/accesses.ts";
import { reinterpret } from "../graph/byte-order.ts";
import { isUpdate, updateInLoop } from "../legalize/updates.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { callAtomic } from "./atomic-calls.ts";
import { readAlignment, readPointer } from "./memory.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrValue } from "./values.ts";

const [MONOTONIC, ACQUIRE, RELEASE, SEQUENTIAL] = [0, 1, 2, 4];
const SYSTEM = 0;
const ORDERINGS = new Map(
  Object.entries({
    unordered: MONOTONIC,
    monotonic: MONOTONIC,
    acquire: ACQUIRE,
    release: RELEASE,
    acq_rel: ACQUIRE | RELEASE,
    seq_cst: SEQUENTIAL,
  }),
);

/** These only move their value, whatever its type. */
const MOVES = new Set(["atomic_load", "atomic_store", "atomic_xchg"]);

interface AtomicOrder {
  readonly ordering: number;
  readonly scope: number;
}

/** A compare-and-exchange has two orderings, and gets one that covers both. */
function readOrdering({ values: { tokens }, ssa }: FunctionScope): AtomicOrder {
  let scope = SYSTEM;
  if (tokens.accept("syncscope")) {
    tokens.expect("(");
    scope = ssa.facts.patterns.table.scopes.indexOf(tokens.text.slice(1, -1)) + 1;
    // The system's scope holds every other.
    if (scope === SYSTEM && !tokens.at('"singlethread"') && !tokens.at('""'))
      tokens.fail(`the scope ${tokens.text} is not supported`);
    tokens.next();
    tokens.expect(")");
  }
  let ordering = MONOTONIC;
  do {
    ordering |= ORDERINGS.get(tokens.text) ?? tokens.expected("an ordering, such as 'monotonic'");
    tokens.next();
  } while (ORDERINGS.has(tokens.text));
  return { ordering: Math.min(SEQUENTIAL, ordering), scope };
}

function numbers({ graph }: SsaFunction, ...values: number[]): Node[] {
  return values.map((value) => graph.constant(I32, BigInt(value)));
}

function hasRule({ facts: { patterns } }: SsaFunction, op: string, type: ValueType, args: readonly Node[]): boolean {
  const node = new Node(op, type, args);
  return ["select", "legalize", "expand"].some((stage) => patterns.match(stage, node));
}

function perform(
  reading: FunctionScope,
  op: string,
  type: ValueType,
  operands: readonly Node[],
  { address, space }: { address: Node; space: number },
): Node {
  const { ssa, values } = reading;
  const order = readOrdering(reading);
  const size = (operands.at(0)?.type ?? type).bits / 8;
  const alignment = readAlignment(values.tokens, size);
  if (alignment < size) reading.refuse("an atomic access must be aligned to its size");
  return performAtomic(ssa, op, type, operands, { address, space, alignment }, order);
}

/** By a pattern, by a loop around a compare-and-exchange, by a pattern for its bits, or else by the library. */
function performAtomic(
  ssa: SsaFunction,
  op: string,
  type: ValueType,
  operands: readonly Node[],
  place: MemoryPlace,
  order: AtomicOrder,
): Node {
  const { graph, facts } = ssa;
  const { ordering, scope } = order;
  const { address, space } = place;
  const args = (kept: number, values = operands): Node[] => [...values, address, ...numbers(ssa, space, kept, scope)];
  if (hasRule(ssa, op, type, args(ordering))) return ssa.perform(op, type, args(ordering));

  const moved = operands.at(0)?.type ?? type;
  const word = integerType(Math.max(moved.bits, facts.patterns.table.wordBits));
  const anyWord = new Node("argument", word);
  const isDirect = hasRule(ssa, op, type, args(MONOTONIC));
  if (isDirect || (isUpdate(op) && hasRule(ssa, "atomic_cmpxchg", word, args(MONOTONIC, [anyWord, anyWord])))) {
    const fence = (kind: number): Node => ssa.perform("atomic_fence", UNTYPED, numbers(ssa, kind, scope));
    if (ordering & RELEASE) fence(RELEASE);
    else if (ordering === SEQUENTIAL && hasRule(ssa, "seq_cst_start", UNTYPED, numbers(ssa, scope)))
      ssa.perform("seq_cst_start", UNTYPED, numbers(ssa, scope));
    else if (ordering === SEQUENTIAL) fence(SEQUENTIAL);
    const result = isDirect
      ? ssa.perform(op, type, args(MONOTONIC))
      : updateInLoop(ssa, op, operands, place, numbers(ssa, space, MONOTONIC, scope));
    if (ordering & (ACQUIRE | SEQUENTIAL) && op !== "atomic_store") fence(ACQUIRE);
    return result;
  }
  if (!isScalarInteger(moved) && MOVES.has(op)) {
    const bits = integerType(moved.bits);
    const as = (to: ValueType, node: Node): Node => reinterpret(graph, to, node, facts.patterns.layout.isBigEndian);
    const values = operands.map((each) => as(bits, each));
    if (op === "atomic_store") return performAtomic(ssa, op, type, values, place, order);
    return as(type, performAtomic(ssa, op, bits, values, place, order));
  }
  return callAtomic(ssa, op, type, [address, ...operands], ordering) ?? ssa.perform(op, type, args(ordering));
}

/** Where caches need not agree, only an atomic access is sure to reach memory. */
export function performVolatile(ssa: SsaFunction, op: string, type: ValueType, args: readonly Node[]): Node {
  const atomic = [...args.slice(0, -1), ...numbers(ssa, MONOTONIC, SYSTEM)];
  const isAligned = 8n * args[args.length - 1].value >= (op === "load" ? type : args[0].type).bits;
  const asAtomic = op === "load" ? "atomic_load" : "atomic_store";
  return isAligned && hasRule(ssa, asAtomic, type, atomic)
    ? ssa.perform(asAtomic, type, atomic)
    : ssa.perform(op, type, args, VOLATILE);
}

export function readAtomicAccess(reading: FunctionScope, op: string, type: ValueType, operands: readonly Node[]): Node {
  reading.values.tokens.expect(",");
  return perform(reading, op, type, operands, readPointer(reading.values));
}

export function readReadModifyWrite(reading: FunctionScope): Node {
  const { values } = reading;
  const op = interned(`atomic_${values.tokens.next()}`);
  const place = readPointer(values);
  values.tokens.expect(",");
  const operand = values.typed();
  return perform(reading, op, operand.type, [operand], place);
}

export function readCompareExchange(reading: FunctionScope): IrValue {
  const { values } = reading;
  const place = readPointer(values);
  values.tokens.expect(",");
  const expected = values.typed();
  const old = perform(reading, "atomic_cmpxchg", expected.type, [expected, values.another(expected.type)], place);
  return [old, values.graph.make("seteq", I1, [old, expected])];
}

export function readFence(reading: FunctionScope): Node {
  const { ssa, module } = reading;
  const { scopes } = ssa.facts.patterns.table;
  const { ordering, scope } = readOrdering(reading);
  const tagged = scopes.indexOf(`${scopes[scope - 1]} ${module.readAttached("mmra").join(":")}`) + 1;
  return ssa.perform("atomic_fence", UNTYPED, numbers(ssa, ordering, tagged || scope));
}
