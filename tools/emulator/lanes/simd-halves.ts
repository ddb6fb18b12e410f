// Operators on four lanes of 64 bits, made of operators on their low and high words.

import { I1, I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { word } from "../wasm/function-builder.ts";
import { pair, type SimdValue } from "../wasm/simd.ts";
import type { SimdContext } from "./simd-operators.ts";

/** The comparison of the high words, and that of the low ones if the high ones are equal. */
const ORDERS: Readonly<Record<string, readonly [string, string] | undefined>> = {
  setult: ["setult", "setult"],
  setule: ["setult", "setule"],
  setlt: ["setlt", "setult"],
  setle: ["setlt", "setule"],
};

export function halvesOf(context: SimdContext, value: SimdValue): readonly [SimdValue, SimdValue] {
  if (value.halves) return value.halves;
  const whole = context.hold(value);
  return [context.apply("extract", I32, whole, word(0)), context.apply("extract", I32, whole, word(32))];
}

/** The result or an operand has 64 bits. Undefined if there is no such code. */
export function onHalves(
  context: SimdContext,
  name: string,
  to: ScalarType,
  operands: SimdValue[],
): SimdValue | undefined {
  const of = (operator: string, ...values: SimdValue[]): SimdValue => context.apply(operator, I32, ...values);
  const test = (operator: string, ...values: SimdValue[]): SimdValue => context.apply(operator, I1, ...values);
  const held = (value: SimdValue): readonly SimdValue[] => halvesOf(context, context.hold(value));
  const [a, b, c] = operands;
  if (name === "select") {
    const [condition, yes, no] = [context.hold(a), halvesOf(context, b), halvesOf(context, c)];
    return pair(to, of(name, condition, yes[0], no[0]), of(name, condition, yes[1], no[1]));
  }
  if (a.type.bits <= 32) {
    if (name === "concat") return a.type.bits === 32 ? pair(to, { ...a, type: I32 }, { ...b, type: I32 }) : undefined;
    if (name === "zext" || name === "anyext") return pair(to, of(name, a), word(0));
    if (name !== "sext") return undefined;
    const low = context.hold(of(name, a));
    return pair(to, low, of("sra", low, word(31)));
  }
  switch (name) {
    case "trunc":
    case "zext":
      return context.apply("trunc", to, halvesOf(context, a)[0]);
    case "and":
    case "or":
    case "xor": {
      const [x, y] = [halvesOf(context, a), halvesOf(context, b)];
      return pair(to, of(name, x[0], y[0]), of(name, x[1], y[1]));
    }
    case "fneg":
    case "fabs": {
      const [low, high] = halvesOf(context, a);
      return pair(to, low, of(name, high));
    }
    case "add":
    case "sub": {
      const [x, y] = [held(a), held(b)];
      const low = context.hold(of(name, x[0], y[0]));
      const carry =
        y[0].constant === 0n ? word(0) : of("zext", test("setult", ...(name === "add" ? [low, y[0]] : [x[0], y[0]])));
      return pair(to, low, of(name, of(name, x[1], y[1]), carry));
    }
    case "mul": {
      const [x, y] = [held(a), held(b)];
      const crossed = of("add", of("mul", x[0], y[1]), of("mul", x[1], y[0]));
      return pair(to, of("mul", x[0], y[0]), of("add", of("mulhu", x[0], y[0]), crossed));
    }
    case "shl":
    case "srl":
    case "sra": {
      if (b.constant === undefined || b.constant >= 64n) return undefined;
      const [[low, high], by] = [held(a), Number(b.constant)];
      const across = (left: number): SimdValue =>
        of("or", of("shl", high, word(left)), of("srl", low, word(32 - left)));
      if (name === "shl")
        return by < 32
          ? pair(to, of(name, low, word(by)), across(by))
          : pair(to, word(0), of(name, low, word(by - 32)));
      if (by < 32) return pair(to, across(32 - by), of(name, high, word(by)));
      return pair(to, of(name, high, word(by - 32)), name === "sra" ? of(name, high, word(31)) : word(0));
    }
    case "seteq":
    case "setne": {
      const [x, y] = [halvesOf(context, a), halvesOf(context, b)];
      return test(name === "seteq" ? "and" : "or", test(name, x[0], y[0]), test(name, x[1], y[1]));
    }
    case "umin":
    case "umax":
    case "smin":
    case "smax": {
      const [x, y] = [context.hold(a), context.hold(b)];
      const isLess = test(name.startsWith("u") ? "setult" : "setlt", x, y);
      return context.apply("select", to, isLess, ...(name.endsWith("min") ? [x, y] : [y, x]));
    }
  }
  const order = ORDERS[name];
  if (order === undefined) return undefined;
  const [x, y] = [held(a), held(b)];
  return test("or", test(order[0], x[1], y[1]), test("and", test("seteq", x[1], y[1]), test(order[1], x[0], y[0])));
}
