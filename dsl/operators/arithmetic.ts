// Arithmetic on 64-bit integers, and comparisons.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { derived, type Expr, runOf, unify } from "../compile/expr.ts";
import { asInteger } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { type Integer, POWERS, wrap } from "../engine/integers.ts";
import { compareText } from "../engine/show.ts";
import { ANY_RECORD, BIT, INT, STRING, type Type } from "../engine/types.ts";
import { asString, type Raw } from "../engine/value.ts";
import {
  type BangOperator,
  type Call,
  compileOperands,
  integer,
  type Operators,
  operand,
  STUCK,
  strict,
  stuck,
} from "./operator.ts";

type Binary = (a: Integer, b: Integer) => Integer;

/** Uses `fast` while its result is exact. */
function exact(fast: (a: number, b: number) => number, slow: (a: bigint, b: bigint) => bigint): Binary {
  return (a, b) => {
    const result = typeof a === "number" && typeof b === "number" ? fast(a, b) : Number.NaN;
    return Number.isSafeInteger(result) ? result + 0 : wrap(slow(BigInt(a), BigInt(b)));
  };
}

function bitwise(fast: (a: number, b: number) => number, slow: (a: bigint, b: bigint) => bigint): Binary {
  return exact((a, b) => ((a | 0) === a && (b | 0) === b ? fast(a, b) : Number.NaN), slow);
}

/** Once the operands so far give `final`, the rest are not evaluated. */
function chain(combine: Binary, final?: number): BangOperator {
  return {
    arity: [2, Number.POSITIVE_INFINITY],
    compile(call) {
      const exprs = compileOperands(call, [integer]);
      const runs = exprs.map(runOf);
      return derived(INT, exprs, (environment) => {
        let result = runs[0](environment);
        for (let at = 1; at < runs.length; at++) {
          const a = typeof result === "number" ? result : asInteger(result);
          if (a === final && a !== undefined) return a;
          const next = runs[at](environment);
          const b = typeof next === "number" ? next : asInteger(next);
          result = a === undefined || b === undefined ? stuck(call, [result, next]) : combine(a, b);
        }
        return result;
      });
    },
  };
}

function shift(by: Binary): BangOperator {
  return strict([integer, integer], INT, (span, value, count) => {
    if (count < 0 || count > 63)
      throw new EvaluationFault(`a shift must be by 0 to 63 bits, and not by ${count}`, span);
    return by(value, count);
  });
}

export const add = exact(
  (a, b) => a + b,
  (a, b) => a + b,
);
const subtract = exact(
  (a, b) => a - b,
  (a, b) => a - b,
);

function divide(span: Span, a: Integer, b: Integer): Integer {
  if (b === 0) throw new EvaluationFault("division by zero", span);
  if (a === -(2n ** 63n) && b === -1) throw new EvaluationFault("this quotient does not fit in 64 bits", span);
  return typeof a === "number" && typeof b === "number" ? (a - (a % b)) / b + 0 : wrap(BigInt(a) / BigInt(b));
}

function logarithm(span: Span, value: Integer): number {
  if (value <= 0) throw new EvaluationFault(`${value} has no logarithm`, span);
  return value.toString(2).length - 1;
}

/** What `!eq` compares. */
export function comparand(value: Raw): Integer | string | Def | undefined {
  return typeof value !== "object" || value instanceof Def ? value : (asString(value) ?? asInteger(value));
}

function comparable(operands: readonly Expr[], { node }: Call): Type {
  unify(operands, node.operands, `the operands of ${node.operator}`);
  return BIT;
}

function equality(whenSame: 0 | 1): BangOperator {
  const kind = operand("a number, a string or a record", [INT, STRING, ANY_RECORD], comparand);
  return strict([kind, kind], comparable, (_, a, b) => (a === b ? whenSame : 1 - whenSame));
}

function ordering(holds: (a: Integer, b: Integer) => boolean): BangOperator {
  const kind = operand("a number or a string", [INT, STRING], (value) => asInteger(value) ?? asString(value));
  return strict([kind, kind], comparable, (_, a, b) => {
    if (typeof a !== "string") return typeof b === "string" ? STUCK : Number(holds(a, b));
    return typeof b === "string" ? Number(holds(compareText(a, b), 0)) : STUCK;
  });
}

export const arithmetic = (): Operators => ({
  "!add": chain(add),
  "!mul": chain(
    exact(
      (a, b) => a * b,
      (a, b) => a * b,
    ),
  ),
  "!and": chain(
    bitwise(
      (a, b) => a & b,
      (a, b) => a & b,
    ),
    0,
  ),
  "!or": chain(
    bitwise(
      (a, b) => a | b,
      (a, b) => a | b,
    ),
    -1,
  ),
  "!xor": chain(
    bitwise(
      (a, b) => a ^ b,
      (a, b) => a ^ b,
    ),
  ),
  "!sub": strict([integer, integer], INT, (_, a, b) => subtract(a, b)),
  "!div": strict([integer, integer], INT, divide),
  "!shl": shift(
    exact(
      (a, b) => a * POWERS[b],
      (a, b) => a << b,
    ),
  ),
  "!sra": shift(
    exact(
      (a, b) => Math.floor(a / POWERS[b]),
      (a, b) => a >> b,
    ),
  ),
  "!srl": shift(
    exact(
      (a, b) => (a < 0 ? Number.NaN : Math.floor(a / POWERS[b])),
      (a, b) => BigInt.asUintN(64, a) >> b,
    ),
  ),
  "!not": strict([integer], INT, (_, a) => (a ? 0 : 1)),
  "!logtwo": strict([integer], INT, logarithm),
  "!eq": equality(1),
  "!ne": equality(0),
  "!lt": ordering((a, b) => a < b),
  "!le": ordering((a, b) => a <= b),
  "!gt": ordering((a, b) => a > b),
  "!ge": ordering((a, b) => a >= b),
});
