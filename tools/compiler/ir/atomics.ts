// Atomic operations. The description's patterns decide how each ordering and scope is kept.

import type { Node } from "../../../runtime/match/node.ts";
import { I1, I32, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { callAtomic } from "./atomic-calls.ts";
import { readAlignment, readPointer } from "./memory.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrValue } from "./values.ts";

/** Acquire and release are a bit each. */
const ORDERINGS = new Map(
  Object.entries({ unordered: 0, monotonic: 0, acquire: 1, release: 2, acq_rel: 3, seq_cst: 4 }),
);

/** Returns the ordering and the scope. A compare-and-exchange has two orderings, and gets one that covers both. */
function readOrdering({ values: { tokens, graph }, ssa }: FunctionScope): Node[] {
  let scope = 0;
  if (tokens.accept("syncscope")) {
    tokens.expect("(");
    scope = ssa.facts.patterns.table.scopes.indexOf(tokens.text.slice(1, -1)) + 1;
    // The system's scope holds every other.
    if (scope === 0 && !tokens.at('"singlethread"') && !tokens.at('""'))
      tokens.fail(`the scope ${tokens.text} is not supported`);
    tokens.next();
    tokens.expect(")");
  }
  let ordering = 0;
  do {
    ordering = Math.min(
      4,
      ordering | (ORDERINGS.get(tokens.text) ?? tokens.expected("an ordering, such as 'monotonic'")),
    );
    tokens.next();
  } while (ORDERINGS.has(tokens.text));
  return [graph.constant(I32, BigInt(ordering)), graph.constant(I32, BigInt(scope))];
}

function perform(
  reading: FunctionScope,
  op: string,
  type: ValueType,
  operands: readonly Node[],
  place: { address: Node; space: number },
): Node {
  const { tokens, graph } = reading.values;
  const ordering = readOrdering(reading);
  const size = (operands.at(0)?.type ?? type).bits / 8;
  if (readAlignment(tokens, size) < size) reading.refuse("an atomic access must be aligned to its size");
  const called = callAtomic(reading.ssa, op, type, [place.address, ...operands], Number(ordering[0].value));
  return (
    called ??
    reading.ssa.perform(op, type, [...operands, place.address, graph.constant(I32, BigInt(place.space)), ...ordering])
  );
}

export function readAtomicAccess(reading: FunctionScope, op: string, type: ValueType, operands: readonly Node[]): Node {
  reading.values.tokens.expect(",");
  return perform(reading, op, type, operands, readPointer(reading.values));
}

export function readReadModifyWrite(reading: FunctionScope): Node {
  const { values } = reading;
  const op = `atomic_${values.tokens.next()}`;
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
  return reading.ssa.perform("atomic_fence", UNTYPED, readOrdering(reading));
}
