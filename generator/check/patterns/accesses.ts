// The prelude's loads, stores and atomic operations, as one thread sees them.
import { integerType, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { applyOperation, type TypedBits, typedBits, typedNumber } from "../../../tools/compiler/patterns/meaning.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, number } from "../../../tools/symbolic/expression.ts";
import { byteAfter, inByteOrder } from "../../../tools/symbolic/machine-state.ts";
import { allOf, apply, equals, not, plus } from "../../../tools/symbolic/simplify.ts";
import { join, resize, split } from "../../../tools/symbolic/slices.ts";
import { bytesAt } from "../../../tools/symbolic/start.ts";
import type { RuleSide } from "./side.ts";

/** Undefined leaves it to be an operation with no definition. */
export type SpecialOperation = (side: RuleSide, type: ValueType, args: readonly TypedBits[]) => TypedBits | undefined;

/** Thrown where an operand's type is one that the operation never has. */
export class NeverTyped extends Error {}

export const nothing = (): TypedBits => typedNumber(UNTYPED, 0n);

/** The memory that holds an address space. Undefined if the description does not say. */
export function memoryOf({ setting }: RuleSide, space: BitVector | bigint): string | undefined {
  const { table, addressSpaces } = setting.target.semantics ?? {};
  const names = new Set(table?.memories.map(({ name }) => name));
  const isOnly = names.size === 1 && addressSpaces?.size === 0;
  return isOnly ? [...names][0] : addressSpaces?.get(Number(typeof space === "bigint" ? space : space.value));
}

/** One that no memory holds is a memory of its own. It may overlap the others, so both sides of a rule must use it. */
export const spaceAsMemory = (space: number | bigint | string): string => `address space ${space}`;

/** An access that is not aligned as it says is undefined. */
function access(side: RuleSide, type: ValueType, [at, space, alignment]: readonly TypedBits[]): [string, BitVector] {
  const memory = memoryOf(side, space.bits);
  const { addressBits = at.type.bits } =
    side.setting.target.semantics?.table.memories.find(({ name }) => name === memory) ?? {};
  if (type.bits % 8 !== 0 || at.type.lanes > 1 || at.type.isFloat || addressBits !== at.type.bits)
    throw new NeverTyped();
  const own = spaceAsMemory(space.bits.value ?? `#${space.bits.id}`);
  if (memory === undefined) side.undefinedOperations.add(own);
  const address = side.definite(at);
  const below = plus(alignment.bits, -1);
  const isPower = allOf([not(equals(alignment.bits, 0)), equals(apply("and", alignment.bits, below), 0)]);
  side.undefinedCases.push(not(isPower), not(equals(apply("and", address, resize(below, address.bits)), 0)));
  return [memory ?? own, address];
}

/** Lanes lie in order, whatever the order of the bytes within them. */
function lanesInByteOrder({ setting }: RuleSide, bits: BitVector, { laneBits }: ValueType): BitVector {
  const { bigEndian } = setting.target.conventions;
  return bigEndian && laneBits % 8 === 0 ? join(split(bits, laneBits).map((lane) => inByteOrder(lane, true))) : bits;
}

function load(side: RuleSide, type: ValueType, args: readonly TypedBits[]): TypedBits {
  const [memory, address] = access(side, type, args);
  const old = split(bytesAt(memory, address, type.bits / 8), 8);
  const bytes = old.map((byte, at) => byteAfter(side.stores, memory, plus(address, at), byte));
  return typedBits(type, lanesInByteOrder(side, join(bytes), type));
}

function extendingLoad(extension: string): SpecialOperation {
  return (side, type, args) => {
    const size = Number(args[3].bits.value ?? refuse("the size of a load is not a constant"));
    return applyOperation(extension, type, [load(side, integerType(size), args)], side);
  };
}

const store: SpecialOperation = (side, _, [value, ...place]) => {
  const [memory, address] = access(side, value.type, place);
  for (const [at, byte] of split(lanesInByteOrder(side, side.definite(value), value.type), 8).entries())
    side.stores.push({ memory, address: plus(address, at), byte, when: number(1, 1) });
  return nothing();
};

/** An atomic access is aligned to its size. Its ordering and scope matter only to other threads. */
function atomicPlace(type: ValueType, args: readonly TypedBits[]): TypedBits[] {
  return [...args.slice(-4, -2), typedNumber(integerType(32), BigInt(type.bits >> 3))];
}

type OperationApplier = (op: string, ...args: TypedBits[]) => TypedBits;
type AtomicUpdate = (compute: OperationApplier, old: TypedBits, value: TypedBits, other: TypedBits) => TypedBits;

const constant = ({ type }: TypedBits, value: bigint): TypedBits => typedNumber(type, value);
const by =
  (op: string): AtomicUpdate =>
  (compute, old, value) =>
    compute(op, old, value);

const UPDATES: Record<string, AtomicUpdate> = {
  ...Object.fromEntries("add sub and or xor umin umax fadd fsub".split(" ").map((op) => [op, by(op)])),
  ...{ min: by("smin"), max: by("smax"), fmin: by("fminnum"), fmax: by("fmaxnum") },
  xchg: (_, __, value) => value,
  nand: (compute, old, value) => compute("xor", compute("and", old, value), constant(old, -1n)),
  cmpxchg: (compute, old, expected, value) => compute("select", compute("seteq", old, expected), value, old),
  uinc_wrap: (compute, old, limit) =>
    compute("select", compute("setult", old, limit), compute("add", old, constant(old, 1n)), constant(old, 0n)),
  udec_wrap: (compute, old, limit) => compute("umin", compute("add", old, constant(old, -1n)), limit),
};

function atomic(update: AtomicUpdate): SpecialOperation {
  return (side, type, args) => {
    const place = atomicPlace(type, args);
    const old = load(side, type, place);
    const compute: OperationApplier = (op, ...all) =>
      applyOperation(op, op.startsWith("set") ? integerType(1) : type, all, side);
    store(side, UNTYPED, [update(compute, old, args[0], args[1]), ...place]);
    return old;
  };
}

export const ACCESSES: Readonly<Record<string, SpecialOperation>> = {
  ...{ load, zextload: extendingLoad("zext"), sextload: extendingLoad("sext"), store },
  ...Object.fromEntries(Object.entries(UPDATES).map(([name, update]) => [`atomic_${name}`, atomic(update)])),
  atomic_load: (side, type, args) => load(side, type, atomicPlace(type, args)),
  atomic_store: (side, type, args) => store(side, type, [args[0], ...atomicPlace(args[0].type, args)]),
  atomic_fence: () => refuse("it orders accesses, which matters only to other threads"),
};
