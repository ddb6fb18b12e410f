// The prelude's operations that are more than an operator on each lane: facts for guards, and control flow.
import { I1, integerType, UNTYPED, withLanes } from "../../../runtime/match/value-type.ts";
import { applyOperation, frozen, type TypedBits, typedBits } from "../../../tools/compiler/patterns/meaning.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, number, unknownFunction, variable } from "../../../tools/symbolic/expression.ts";
import { allOf, anyOf, apply, equals, not } from "../../../tools/symbolic/simplify.ts";
import { fill, join, resize, slice, split } from "../../../tools/symbolic/slices.ts";
import { ACCESSES, NeverTyped, nothing, type SpecialOperation } from "./accesses.ts";
import { anyLane } from "./effects.ts";
import type { RuleSide } from "./side.ts";

/** The name of a variable that has a 1 for each fact that the selector may have missed. */
export const UNKNOWN = "unknown";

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

/** Code is in the first memory, at whole words. */
function jump(side: RuleSide, when: BitVector, to: TypedBits): TypedBits {
  const { semantics, conventions } = side.setting.target;
  const { addressBits = 32 } = semantics?.table.memories[0] ?? {};
  if (to.type.bits !== 0 && to.type !== integerType(addressBits)) throw new NeverTyped();
  const target = resize(side.definite(to), addressBits);
  const { wordSize } = conventions;
  side.undefinedCases.push(not(equals(apply("and", target, number((wordSize & -wordSize) - 1, addressBits)), 0)));
  side.jumps.push({ target, when });
  return nothing();
}

/** A number that does not fit is poison. */
function toInteger(saturating: string): SpecialOperation {
  return (side, type, args) => {
    const wider = withLanes(integerType(type.laneBits + 2), type.lanes);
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
    ...ACCESSES,
    ...{ sequence: nothing, br: goTo, brind: goTo, call: goTo, tailcall: goTo },
    ret(side) {
      const [link] = side.setting.ask(({ selection }) => selection.frames[0]?.returnAddress) ?? [];
      return link && jump(side, number(1, 1), side.fixedRegister(link, UNTYPED));
    },
    trap(side) {
      side.traps.push(number(1, 1));
      return nothing();
    },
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
    own_lane({ setting }, type) {
      const lane = setting.ask(({ machine }) => machine && anyLane(machine.semantics));
      return lane && typedBits(type, lane);
    },
    symbol: (_, type) => typedBits(type, variable("symbol", type.bits || 64), { isConstant: true }),
    spell: (_, __, [{ text = "" }, value]) =>
      /^#*\$$/.test(text)
        ? { ...value, text: "" }
        : refuse("an operand is a part of an address, which the linker takes"),
    library_call: () => refuse("it calls a library function"),
    library_int: () => refuse("it calls a library function"),
    pseudo_instruction: () => refuse("it gives a pseudo-instruction, which the assembler expands"),
  } satisfies Record<string, SpecialOperation>),
);
