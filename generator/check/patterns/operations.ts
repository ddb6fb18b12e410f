// The prelude's operations that are more than an operator on each lane: facts for guards, memory, and control flow.
import { I1, integerType, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import {
  applyOperation,
  frozen,
  type TypedBits,
  typedBits,
  typedNumber,
} from "../../../tools/compiler/patterns/meaning.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, number, unknownFunction, variable } from "../../../tools/symbolic/expression.ts";
import { inByteOrder } from "../../../tools/symbolic/machine-state.ts";
import { allOf, anyOf, apply, equals, not, plus } from "../../../tools/symbolic/simplify.ts";
import { fill, join, resize, slice, split } from "../../../tools/symbolic/slices.ts";
import { bytesAt } from "../../../tools/symbolic/start.ts";
import type { RuleSide } from "./side.ts";

/** Undefined leaves it to be an operation with no definition. */
type SpecialOperation = (side: RuleSide, type: ValueType, args: readonly TypedBits[]) => TypedBits | undefined;

/** Thrown where an operand's type is one that the operation never has. */
export class NeverTyped extends Error {}

/** The name of a variable that has a 1 for each fact that the selector may have missed. */
export const UNKNOWN = "unknown";

const nothing = (): TypedBits => typedNumber(UNTYPED, 0n);

/** The selector knows all about a constant, unless it is wide. */
function missed({ bits, isConstant }: TypedBits, fact: string, size: number): BitVector {
  return isConstant && bits.bits <= 64 ? number(0, size) : variable(`${UNKNOWN} ${fact} ${bits.id}`, size);
}

function signBits(value: TypedBits): BitVector {
  const { bits, type } = value;
  if (type.lanes > 1) return number(1, bits.bits);
  const all = apply("ctlz", apply("xor", bits, fill(slice(bits, bits.bits - 1, 1), bits.bits)));
  return apply("umax", apply("usubsat", all, missed(value, "signs", bits.bits)), number(1, bits.bits));
}

/** The memory that holds an address space. Undefined if the description does not say. */
export function memoryOf({ setting }: RuleSide, space: BitVector | bigint): string | undefined {
  const { table, addressSpaces } = setting.target.semantics ?? {};
  const names = new Set(table?.memories.map(({ name }) => name));
  const isOnly = names.size === 1 && addressSpaces?.size === 0;
  return isOnly ? [...names][0] : addressSpaces?.get(Number(typeof space === "bigint" ? space : space.value));
}

/** An access that is not aligned as it says is undefined. */
function access(side: RuleSide, type: ValueType, [at, space, alignment]: readonly TypedBits[]): [string, BitVector] {
  const memory = memoryOf(side, space.bits);
  const { addressBits = at.type.bits } =
    side.setting.target.semantics?.table.memories.find(({ name }) => name === memory) ?? {};
  if (type.bits % 8 !== 0 || at.type.lanes > 1 || at.type.isFloat || addressBits !== at.type.bits)
    throw new NeverTyped();
  if (memory === undefined) side.undefinedOperations.add(`address space ${space.bits.id}`);
  const address = side.definite(at);
  const below = plus(alignment.bits, -1);
  const isPower = allOf([not(equals(alignment.bits, 0)), equals(apply("and", alignment.bits, below), 0)]);
  side.misdeeds.push(not(isPower), not(equals(apply("and", address, resize(below, address.bits)), 0)));
  return [memory ?? `of space ${space.bits.id}`, address];
}

/** Lanes lie in order, whatever the order of the bytes within them. */
function lanesInByteOrder({ setting }: RuleSide, bits: BitVector, { laneBits }: ValueType): BitVector {
  const { bigEndian } = setting.target.conventions;
  return bigEndian && laneBits % 8 === 0 ? join(split(bits, laneBits).map((lane) => inByteOrder(lane, true))) : bits;
}

const load: SpecialOperation = (side, type, args) => {
  if (side.stores.length > 0) refuse("it loads after a store");
  return typedBits(type, lanesInByteOrder(side, bytesAt(...access(side, type, args), type.bits / 8), type));
};

function extendingLoad(extension: string): SpecialOperation {
  return (side, type, args) => {
    const size = Number(args[3].bits.value ?? refuse("the size of a load is not a constant"));
    return applyOperation(extension, type, [load(side, integerType(size), args) as TypedBits], side);
  };
}

const store: SpecialOperation = (side, _, [value, ...place]) => {
  const [memory, address] = access(side, value.type, place);
  for (const [at, byte] of split(lanesInByteOrder(side, side.definite(value), value.type), 8).entries())
    side.stores.push({ memory, address: plus(address, at), byte, when: number(1, 1) });
  return nothing();
};

/** Code is in the first memory, at whole words. */
function jump(side: RuleSide, when: BitVector, to: TypedBits): TypedBits {
  const { semantics, conventions } = side.setting.target;
  const { addressBits = 32 } = semantics?.table.memories[0] ?? {};
  if (to.type.bits !== 0 && to.type !== integerType(addressBits)) throw new NeverTyped();
  const target = resize(side.definite(to), addressBits);
  const { wordSize } = conventions;
  side.misdeeds.push(not(equals(apply("and", target, number((wordSize & -wordSize) - 1, addressBits)), 0)));
  side.jumps.push({ target, when });
  return nothing();
}

/** A number that does not fit is poison. */
function toInteger(saturating: string): SpecialOperation {
  return (side, type, args) => {
    const wider = withLanes(integerType(type.laneBits + 1), type.lanes);
    const exact = split(applyOperation("fp_to_sint_sat", wider, args, side).bits, wider.laneBits);
    const isNotNumber = split(applyOperation("setuo", withLanes(I1, type.lanes), [args[0], args[0]], side).bits, 1);
    const result = applyOperation(saturating, type, args, side);
    const poison = split(result.bits, type.laneBits).map((lane, at) => {
      const differs = apply("setne", resize(lane, wider.laneBits, saturating === "fp_to_sint_sat"), exact[at]);
      return fill(anyOf([isNotNumber[at], differs]), type.laneBits);
    });
    return { ...result, poison: apply("or", result.poison, join(poison)) };
  };
}

const goTo: SpecialOperation = (side, _, [to]) => jump(side, number(1, 1), to);

export const SPECIAL_OPERATIONS: ReadonlyMap<string, SpecialOperation> = new Map(
  Object.entries({
    known_zeros(_, type, [value]) {
      const unknown = split(value.bits, type.laneBits).map((bits) => missed({ ...value, bits }, "zeros", bits.bits));
      return typedBits(type, not(apply("or", value.bits, join(unknown))), { isConstant: true });
    },
    sign_bits: (_, type, [value]) => typedBits(type, signBits(value), { isConstant: true }),
    no_carry(_, type, [value]) {
      const isFlagged = not(missed({ ...value, isConstant: false }, "flag", 1));
      return typedBits(type, allOf([isFlagged, value.isExact?.() ?? isFlagged]), { isConstant: true });
    },
    ...{ load, zextload: extendingLoad("zext"), sextload: extendingLoad("sext"), store, sequence: nothing },
    ...{ br: goTo, brind: goTo, call: goTo, tailcall: goTo },
    brcond: (side, _, [condition, to]) => jump(side, side.definite(condition), to),
    branch_select: (side, type, args) => applyOperation("select", type, args, side),
    fmuladd(side, type, [a, b, c]) {
      const isFused = side.garbage(1).value !== 1n;
      if (side.role === "result") return undefined;
      if (isFused) return applyOperation("fma", type, [a, b, c], side);
      return applyOperation("fadd", type, [applyOperation("fmul", type, [a, b], side), c], side);
    },
    fcopysign(side, type, [a, b]) {
      const sign = applyOperation("xor", type, [b, applyOperation("fabs", type, [b], side)], side);
      return applyOperation("or", type, [applyOperation("fabs", type, [a], side), sign], side);
    },
    ...{ fp_to_sint: toInteger("fp_to_sint_sat"), fp_to_uint: toInteger("fp_to_uint_sat") },
    scratch: ({ assignments }, _, [name]) => assignments.scratch(name),
    held: ({ assignments }, _, [place]) => assignments.held(place.bits),
    assign: (side, _, [place, value, when]) => side.assignments.assign(place.bits, frozen(value, side), when.bits),
    named: (side, type, [{ text }, ...args]) =>
      typedBits(
        type,
        unknownFunction(
          `named ${text}`,
          type.bits,
          args.map((arg) => frozen(arg, side)),
        ),
      ),
    assuming(side, _, [condition, value]) {
      side.setting.assumptions.push(condition.bits);
      return value;
    },
    symbol: (_, type) => typedBits(type, variable("symbol", type.bits || 64), { isConstant: true }),
    spell: (_, __, [{ text = "" }, value]) =>
      /^#*\$$/.test(text)
        ? { ...value, text: "" }
        : refuse("an operand is a part of an address, which the linker takes"),
    library_call: () => refuse("it calls a library function"),
    pseudo_instruction: () => refuse("it gives a pseudo-instruction, which the assembler expands"),
  } satisfies Record<string, SpecialOperation>),
);
