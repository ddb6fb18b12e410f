// Values for several turns of an `each` at once, in lanes of 8, 16 or 32 bits.
// Descriptions compute in wide integers that cannot overflow. A lane holds only the low bits, so each value has a range,
// and an operator that needs the whole number checks that it fits.

import { memoize } from "../../../runtime/memo.ts";
import { bitLength } from "../../semantics/floats.ts";
import { asNumber, type ScalarOperator } from "../../semantics/operator.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import { I32, integerType, rangeOf, type ScalarType } from "../../semantics/scalar-types.ts";
import { getLocal, i32, setLocal, type Wasm } from "../../semantics/wasm.ts";
import { type Computed, constantOf, type FunctionBuilder } from "../wasm/function-builder.ts";
import { forLanesOf, type SizedName, V128_KIND, v128 } from "../wasm/simd.ts";

/** Each lane stands for a number in the range, and holds its low bits. `scalar`, `constants` or `code` gives the lanes. */
export interface VectorValue {
  readonly type: ScalarType;
  readonly least: bigint;
  readonly most: bigint;
  /** The same in every lane, or with `constants` what is added to each of them. */
  readonly scalar?: Computed;
  readonly constants?: readonly bigint[];
  readonly code?: Wasm;
}

/** Thrown at what these lanes cannot do. With `isTooNarrow`, wider ones may. */
export class NotVectorizable {
  readonly isTooNarrow: boolean;

  constructor(isTooNarrow: boolean) {
    this.isTooNarrow = isTooNarrow;
  }
}
export function giveUp(isTooNarrow = false): never {
  throw new NotVectorizable(isTooNarrow);
}

/** The operators that need whole numbers: their code, and whether they read them with a sign. */
const EXACT: Readonly<Record<string, readonly ["min" | "max" | "lt" | "le" | "eq" | "ne", boolean] | undefined>> = {
  ...{ smin: ["min", true], smax: ["max", true], umin: ["min", false], umax: ["max", false] },
  ...{ setlt: ["lt", true], setle: ["le", true], setult: ["lt", false], setule: ["le", false] },
  ...{ seteq: ["eq", true], setne: ["ne", true] },
} as const;

type Range = Pick<VectorValue, "least" | "most">;
const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const greater = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const spanning = (numbers: readonly bigint[]): Range => ({
  least: numbers.reduce(lesser),
  most: numbers.reduce(greater),
});
const rangesOf = memoize((type: ScalarType) => [false, true].map((isSigned) => spanning(rangeOf(type, isSigned))));
const wholeRange = (type: ScalarType, isSigned: boolean): Range => rangesOf(type)[Number(isSigned)];

/** All are made here, since the engine is much quicker with objects of one shape. */
function valueIn(
  type: ScalarType,
  { least, most }: Range,
  { scalar, constants, code }: Partial<VectorValue>,
): VectorValue {
  return { type, least, most, scalar, constants, code };
}

/** Lanes of which nothing more is known. */
export const computed = (type: ScalarType, code: Wasm): VectorValue => valueIn(type, wholeRange(type, false), { code });
const TRUTH: Range = { least: -1n, most: 0n };
/** Lanes of all ones or all zeros. */
export const truths = (type: ScalarType, code: Wasm): VectorValue => valueIn(type, TRUTH, { code });

function fits({ least, most }: Range, type: ScalarType, isSigned: boolean): boolean {
  const whole = wholeRange(type, isSigned);
  return least >= whole.least && most <= whole.most;
}

/** Undefined if the operator has no such rule. */
function rangeAfter(name: string, a: Range, b: Range): Range | undefined {
  const corners = (of: (x: bigint, y: bigint) => bigint): Range =>
    spanning([of(a.least, b.least), of(a.least, b.most), of(a.most, b.least), of(a.most, b.most)]);
  if (name === "add") return corners((x, y) => x + y);
  if (name === "sub") return corners((x, y) => x - y);
  if (name === "mul") return corners((x, y) => x * y);
  if (name === "shl" && b.most < 64n) return corners((x, y) => x << y);
  if ((name === "srl" || name === "sra") && b.most < 64n) return corners((x, y) => x >> y);
  if (name === "smin" || name === "umin") return corners(lesser);
  if (name === "smax" || name === "umax") return corners(greater);
  if (name !== "and" && name !== "or" && name !== "xor") return undefined;
  const masks = [a, b].filter(({ least }) => least >= 0n);
  if (name === "and" && masks.length > 0) return { least: 0n, most: masks.map(({ most }) => most).reduce(lesser) };
  const most = (1n << BigInt(bitLength([a.most, b.most, ~a.least, ~b.least, 0n].reduce(greater)))) - 1n;
  return { least: masks.length === 2 ? 0n : ~most, most };
}

export function uniform(scalar: Computed, range?: Range): VectorValue {
  const { type, constant } = scalar;
  if (constant !== undefined) return valueIn(type, spanning([asNumber(constant, type, true)]), { scalar });
  const isKnown = range && (fits(range, type, true) || fits(range, type, false));
  return valueIn(type, isKnown ? range : wholeRange(type, false), { scalar });
}

export function known(type: ScalarType, constants: readonly bigint[]): VectorValue {
  if (constants.every((each) => each === constants[0])) return uniform(constantOf(type, constants[0]));
  return valueIn(type, spanning(constants), { constants });
}

export const vectorOfBytes = (bytes: readonly number[]): Wasm => [v128.const, bytes];

export class VectorBuilder {
  /** The statements, in the order in which they are made. */
  readonly code: Wasm[] = [];
  readonly scalar: FunctionBuilder;
  readonly lane: ScalarType;
  readonly lanes: readonly number[];

  constructor(scalar: FunctionBuilder, bits: number) {
    this.scalar = scalar;
    this.lane = integerType(bits);
    this.lanes = Array.from({ length: 128 / bits }, (_, lane) => lane);
  }

  op(name: SizedName): Wasm {
    return forLanesOf(this.lane.bits, name) ?? giveUp(true);
  }

  held(code: Wasm): Wasm {
    const local = this.scalar.temporary(V128_KIND);
    this.code.push(code, setLocal(local));
    return getLocal(local);
  }

  hold(value: VectorValue): VectorValue {
    const { type, scalar, constants, code } = value;
    return valueIn(type, value, {
      scalar: scalar && this.scalar.hold(scalar, this.code),
      constants,
      code: code && this.held(code),
    });
  }

  /** The bits of each lane's value, if they are known when translating. */
  constantsOf({ type, scalar, constants, code }: VectorValue): readonly bigint[] | undefined {
    if (code || (scalar && constants)) return undefined;
    if (constants) return constants.map((each) => each & type.mask);
    const constant = scalar?.constant;
    return constant === undefined ? undefined : this.lanes.map(() => constant);
  }

  codeOf(value: VectorValue): Wasm {
    const { scalar, constants, code } = value;
    if (code) return code;
    const bytes = (each: bigint): number[] =>
      Array.from({ length: this.lane.bits / 8 }, (_, at) => Number(BigInt.asUintN(8, each >> BigInt(8 * at))));
    if (!scalar) return vectorOfBytes((constants ?? []).flatMap(bytes));
    if (constants) giveUp();
    const word = this.scalar.apply(value.least < 0n && scalar.type.bits < 32 ? "sext" : "zext", I32, scalar);
    return [word.code, this.op("splat")];
  }

  /** The same value, whose lanes stand for the numbers that its type gives with or without a sign. */
  exact(value: VectorValue, isSigned: boolean): VectorValue {
    const { type, constants, scalar } = value;
    if (fits(value, type, isSigned)) return value;
    if (constants && !scalar) {
      const numbers = constants.map((each) => asNumber(each & type.mask, type, isSigned));
      return valueIn(type, spanning(numbers), { constants: numbers });
    }
    if (scalar?.constant !== undefined && !constants) return valueIn(type, spanning([scalar.constant]), value);
    const range = wholeRange(type, isSigned);
    const spare = this.lane.bits - type.bits;
    if (!value.code || spare <= 0) return valueIn(type, range, value);
    const by = i32.of(spare);
    const code = isSigned ? [by, this.op("shl"), by, this.op("shrS")] : [i32.of(type.mask), this.op("splat"), v128.and];
    return valueIn(type, range, { code: [value.code, code] });
  }

  apply(name: string, to: ScalarType, ...given: VectorValue[]): VectorValue {
    if ([to, ...given.map(({ type }) => type)].some(({ fractionBits }) => fractionBits > 0)) giveUp();
    const columns = given.map((each) => this.constantsOf(each));
    if (!columns.includes(undefined)) return this.folded(name, to, given, columns as bigint[][]);
    const [a, b, c] = given;
    if (name === "select") return this.select(to, a, b, c);
    const isSigned = EXACT[name]?.[1] ?? (name === "sra" || name === "sext");
    const isShift = name === "shl" || name === "srl" || name === "sra";
    const needsExact = name in EXACT || ["srl", "sra", "zext", "sext"].includes(name);
    const x = needsExact ? this.exact(a, isSigned) : a;
    const y = b && (isShift || needsExact ? this.exact(b, isSigned && !isShift) : b);
    const range = ["zext", "sext", "trunc"].includes(name) ? x : y && rangeAfter(name, x, y);
    if (given.every(({ scalar, constants }) => scalar && !constants))
      return uniform(this.scalar.apply(name, to, ...given.map(({ scalar }) => scalar as Computed)), range);
    // An address stays apart from its lanes' offsets.
    if (name === "add" && a.scalar && !a.constants && columns[1])
      return valueIn(to, wholeRange(to, false), { scalar: a.scalar, constants: columns[1] });
    if (range === x) return x.scalar ? giveUp() : valueIn(to, x, x);
    const [left, right] = [this.codeOf(x), () => this.codeOf(y ?? giveUp())];
    const result = (...code: Wasm[]): VectorValue => valueIn(to, range ?? TRUTH, { code });
    const [kind] = EXACT[name] ?? [];
    if (kind) {
      const sign = this.signFor(x, y);
      return result(left, right(), this.op(kind === "eq" || kind === "ne" ? kind : `${kind}${sign}`));
    }
    if (isShift) {
      if (!y.scalar || y.constants) giveUp();
      if (y.most >= this.lane.bits) giveUp(true);
      return result(
        left,
        this.scalar.resize(y.scalar, I32).code,
        this.op(name === "shl" ? name : `shr${this.signFor(x)}`),
      );
    }
    if (name === "add" || name === "sub" || name === "mul") return result(left, right(), this.op(name));
    return name === "and" || name === "or" || name === "xor" ? result(left, right(), v128[name]) : giveUp();
  }

  /** How lanes must be read to give these values' whole numbers. */
  private signFor(...values: VectorValue[]): "S" | "U" {
    if (values.every((each) => fits(each, this.lane, true))) return "S";
    return values.every((each) => fits(each, this.lane, false)) ? "U" : giveUp(true);
  }

  private select(type: ScalarType, condition: VectorValue, yes: VectorValue, no: VectorValue): VectorValue {
    const code = [this.codeOf(yes), this.codeOf(no), this.codeOf(this.exact(condition, true)), v128.select];
    return valueIn(type, spanning([yes.least, yes.most, no.least, no.most]), { code });
  }

  private folded(name: string, to: ScalarType, given: VectorValue[], columns: bigint[][]): VectorValue {
    const { fold } = OPERATORS.get(name) as ScalarOperator;
    const [a, b = a, c = a] = columns;
    const types = { from: given[0].type, second: (given[1] ?? given[0]).type, to };
    const inLane = (lane: number): bigint => (fold(types, a[lane], b[lane], c[lane]) ?? giveUp()) & to.mask;
    return given.some(({ constants }) => constants)
      ? known(to, this.lanes.map(inLane))
      : uniform(constantOf(to, inLane(0)));
  }
}
