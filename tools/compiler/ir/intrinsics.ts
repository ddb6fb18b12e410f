// The intrinsics that are read as other operations, on every target. A description that declares one has it instead.

import type { Span } from "../../../runtime/diagnostics/index.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { UNTYPED, withLanes } from "../../../runtime/match/value-type.ts";
import { copyMemory, fillMemory } from "../abi/memory.ts";
import type { MemoryPlace } from "../graph/accesses.ts";
import { TypedBuilder } from "../legalize/builder.ts";
import { bitsOfOne, testFloatClass } from "../legalize/float-classes.ts";
import type { CallArgument } from "./calls.ts";
import { canFuse } from "./floats.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrType } from "./types.ts";
import type { IrValue } from "./values.ts";

export interface IntrinsicCall {
  readonly reading: FunctionScope;
  readonly type: IrType;
  readonly passed: readonly CallArgument[];
  readonly args: readonly Node[];
  readonly span: Span;
}

/** Gives undefined if the arguments are not its own. */
type IntrinsicBuilder = (call: IntrinsicCall) => IrValue | undefined;

/** For one with `count` arguments, of which the first `alike` have one type. */
function onValues(
  count: number,
  alike: number,
  build: (on: TypedBuilder, args: readonly Node[], call: IntrinsicCall) => IrValue,
): IntrinsicBuilder {
  return (call) => {
    const { args, reading } = call;
    const fits = args.length === count && args.slice(0, alike).every(({ type }) => type === args[0].type);
    return fits ? build(new TypedBuilder(reading.values.graph, args[0].type), args, call) : undefined;
  };
}

const first = (count: number): IntrinsicBuilder => onValues(count, 1, (_, [value]) => value);
const renamed = (op: string, count = 1): IntrinsicBuilder => onValues(count, 1, (on, [value]) => on.make(op, value));
const funnel = (shift: string, rotation: string): IntrinsicBuilder =>
  onValues(3, 3, (on, [a, b, count]) => (a === b ? on.make(rotation, a, count) : on.make(shift, a, b, count)));

const overflowing = (
  op: string,
  overflows: (on: TypedBuilder, a: Node, b: Node, result: Node) => Node,
): IntrinsicBuilder => onValues(2, 2, (on, [a, b]) => [on.make(op, a, b), overflows(on, a, b, on.make(op, a, b))]);
const isNegative = (on: TypedBuilder, value: Node): Node => on.make("setlt", value, on.value(0n));

const ordering = (less: string): IntrinsicBuilder =>
  onValues(2, 2, (on, [a, b], { reading, type }) => {
    const result = new TypedBuilder(reading.values.graph, type.value);
    return result.make("sub", result.make("zext", on.make(less, b, a)), result.make("zext", on.make(less, a, b)));
  });

/** A shift has overflowed if `back` does not undo it. */
const saturatingShift = (back: string, limit: (on: TypedBuilder, value: Node) => Node): IntrinsicBuilder =>
  onValues(2, 2, (on, [a, count]) => {
    const shifted = on.make("shl", a, count);
    return on.make("select", on.make("seteq", on.make(back, shifted, count), a), shifted, limit(on, a));
  });

/** A NaN gives way to the other operand. */
const ofNumbers = (op: string): IntrinsicBuilder =>
  onValues(2, 2, (on, [a, b]) => {
    const orElse = (value: Node, other: Node): Node => on.make("select", on.make("setuo", value, value), other, value);
    return on.make(op, orElse(a, b), orElse(b, a));
  });

/** Floats are joined in order, from a first value, and integers by halves. */
const reduction = (op: string, hasStart = false): IntrinsicBuilder =>
  onValues(
    hasStart ? 2 : 1,
    1,
    (
      _,
      args,
      {
        reading: {
          values: { graph },
        },
      },
    ) => {
      let vector = args[args.length - 1];
      while (!vector.type.isFloat && vector.type.lanes % 2 === 0) {
        const half = withLanes(vector.type, vector.type.lanes / 2);
        vector = graph.make(op, half, [graph.extract(half, vector, 0), graph.extract(half, vector, half.bits)]);
      }
      const type = withLanes(vector.type, 1);
      const lanes = Array.from({ length: vector.type.lanes }, (__, lane) =>
        graph.extract(type, vector, lane * type.bits),
      );
      return [...args.slice(0, -1), ...lanes].reduce((sum, lane) => graph.make(op, type, [sum, lane]));
    },
  );

const placeOf = ({ node, space, alignment }: CallArgument): MemoryPlace => ({ address: node, space, alignment });
const effect = (count: number, perform: (call: IntrinsicCall) => unknown): IntrinsicBuilder =>
  onValues(count, 1, (_, __, call) => {
    perform(call);
    return NO_NODES;
  });
const copy = (mayOverlap: boolean): IntrinsicBuilder =>
  effect(4, ({ reading: { ssa }, passed: [to, from, size] }) =>
    copyMemory(ssa, placeOf(to), placeOf(from), size.node, mayOverlap),
  );
const fill = effect(4, ({ reading: { ssa }, passed: [to, byte, size] }) =>
  fillMemory(ssa, placeOf(to), byte.node, size.node),
);

const INTRINSICS = new Map<string, IntrinsicBuilder>(
  Object.entries({
    abs: onValues(2, 1, (on, [a]) => on.make("smax", a, on.make("sub", on.value(0n), a))),
    ctlz: renamed("ctlz", 2),
    cttz: renamed("cttz", 2),
    rint: renamed("froundeven"),
    nearbyint: renamed("froundeven"),
    fmuladd: onValues(3, 3, (_, [a, b, c], { reading, span }) => {
      const { patterns } = reading.ssa.facts;
      const make = (op: string, ...args: Node[]): Node => reading.arithmetic(op, a.type, args, span);
      const isFused = patterns.table.wordBits === 0 || canFuse(patterns, a.type);
      return isFused ? make("fmuladd", a, b, c) : make("fadd", make("fmul", a, b), c);
    }),
    minimumnum: ofNumbers("fminimum"),
    maximumnum: ofNumbers("fmaximum"),
    canonicalize: onValues(1, 1, (on, [a], { reading, span }) =>
      reading.arithmetic("fmul", a.type, [a, on.value(bitsOfOne(a.type))], span),
    ),
    frexp: onValues(1, 1, (on, [value], { reading, type: { fields } }) => {
      const counts = new TypedBuilder(
        reading.values.graph,
        fields?.[1]?.type.value ?? reading.refuse("this must give a structure"),
      );
      const exponent = counts.make("fexponent", value);
      return [on.make("fldexp", value, counts.make("sub", counts.value(0n), exponent)), exponent];
    }),
    fshl: funnel("fshl", "rotl"),
    fshr: funnel("fshr", "rotr"),
    scmp: ordering("setlt"),
    ucmp: ordering("setult"),
    "ushl.sat": saturatingShift("srl", (on) => on.value(-1n)),
    "sshl.sat": saturatingShift("sra", (on, a) => {
      const least = 1n << BigInt(a.type.laneBits - 1);
      return on.make("select", isNegative(on, a), on.value(least), on.value(least - 1n));
    }),
    sincos: onValues(1, 1, (on, [a]) => [on.make("fsin", a), on.make("fcos", a)]),
    modf: onValues(1, 1, (on, [a]) => {
      const whole = on.make("ftrunc", a);
      // Infinity less itself would be a NaN.
      const fraction = on.make("select", on.make("setoeq", a, whole), on.value(0n), on.make("fsub", a, whole));
      return [on.make("fcopysign", fraction, a), whole];
    }),
    ptrmask: onValues(2, 2, (on, [address, mask]) => on.make("and", address, mask)),
    "is.fpclass": onValues(2, 1, (_, [value, classes], { reading }) =>
      testFloatClass(reading.values.graph, value, Number(classes.value)),
    ),

    "uadd.with.overflow": overflowing("add", (on, a, _, sum) => on.make("setult", sum, a)),
    "usub.with.overflow": overflowing("sub", (on, a, b) => on.make("setult", a, b)),
    "umul.with.overflow": overflowing("mul", (on, a, b) => on.make("setne", on.make("mulhu", a, b), on.value(0n))),
    "sadd.with.overflow": overflowing("add", (on, a, b, sum) =>
      isNegative(on, on.make("and", on.make("xor", sum, a), on.make("xor", sum, b))),
    ),
    "ssub.with.overflow": overflowing("sub", (on, a, b, rest) =>
      isNegative(on, on.make("and", on.make("xor", rest, a), on.make("xor", a, b))),
    ),
    "smul.with.overflow": overflowing("mul", (on, a, b, product) =>
      on.make("setne", on.make("mulhs", a, b), on.make("sra", product, on.value(BigInt(a.type.laneBits - 1)))),
    ),

    ...Object.fromEntries(
      "add mul and or xor smin smax umin umax".split(" ").map((op) => [`vector.reduce.${op}`, reduction(op)]),
    ),
    "vector.reduce.fadd": reduction("fadd", true),
    "vector.reduce.fmul": reduction("fmul", true),
    "vector.reduce.fmin": reduction("fminnum"),
    "vector.reduce.fmax": reduction("fmaxnum"),
    "vector.reduce.fminimum": reduction("fminimum"),
    "vector.reduce.fmaximum": reduction("fmaximum"),

    // Hints, and questions that nothing more will be known about.
    expect: first(2),
    "expect.with.probability": first(3),
    "launder.invariant.group": first(1),
    "strip.invariant.group": first(1),
    "arithmetic.fence": first(1),
    "invariant.start": ({ reading, type }) => reading.values.graph.undef(type.value),
    "is.constant": ({ reading, type }) => reading.values.graph.constant(type.value, 0n),
    objectsize: onValues(4, 1, (_, [, wantsLeast], { reading, type }) =>
      reading.values.graph.constant(type.value, wantsLeast.value - 1n),
    ),

    memcpy: copy(false),
    "memcpy.inline": copy(false),
    memmove: copy(true),
    memset: fill,
    "memset.inline": fill,
    "threadlocal.address": renamed("thread_address"),
    stacksave: ({ reading, span }) => reading.stackPointer(span),
    stackrestore: effect(1, ({ reading, args, span }) => reading.moveStackPointer(args[0], span)),
    va_start: effect(1, ({ reading: { ssa, signature }, args }) =>
      ssa.perform("va_start", UNTYPED, [args[0], ...signature.entry.variadicAreas()]),
    ),
    va_copy: effect(2, ({ reading: { ssa }, passed }) => {
      const { convention, frame } = ssa.facts;
      const [to, from] = passed.map((each) => ({ ...placeOf(each), alignment: frame.pointer.bits / 8 }));
      copyMemory(ssa, to, from, ssa.graph.constant(frame.pointer, BigInt(convention.vaListSize)));
    }),
  } satisfies Record<string, IntrinsicBuilder>),
);

export function intrinsicNamed(name: string): IntrinsicBuilder | undefined {
  return INTRINSICS.get(name.slice("llvm.".length));
}
