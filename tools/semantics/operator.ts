// One operator: all that the type checker, constant folding, the emulator and the prover know of it.
import type { ScalarType } from "./scalar-types.ts";
import type { Smt } from "./smt.ts";
import type { CodeContext, Wasm } from "./wasm.ts";

/**
 * `T` is one type wherever it stands, and `F` likewise but a float. `c` is i1. `a` is any type and `f` any float.
 * `t` is any type, and T unless something says otherwise.
 */
export type TypeLetter = "T" | "F" | "c" | "a" | "f" | "t";

/** The types of an operator's operands, and of its result. */
export interface OperatorTypes {
  readonly from: ScalarType;
  readonly second: ScalarType;
  readonly to: ScalarType;
}

export interface ScalarOperator {
  readonly operands: readonly TypeLetter[];
  readonly result: TypeLetter;
  /** How the result's size must compare with the first operand's. With `sum`, it is that of both operands. */
  readonly size?: "wider" | "narrower" | "same" | "sum";
  /** Undefined is poison. Bits above the result's are dropped. */
  readonly fold: (types: OperatorTypes, a: bigint, b: bigint, c: bigint) => bigint | undefined;
  /** It must not trap, even for poison. Without it, the emulator calls `fold`. */
  readonly code?: (types: OperatorTypes, context: CodeContext, a: Wasm, b: Wasm, c: Wasm) => Wasm;
  /** The result for the solver, from the operands' names. An operator that is only approximate has none. */
  readonly term?: (types: OperatorTypes, a: Smt, b: Smt, c: Smt) => Smt;
  /** When the result is poison: if the second operand is 0, or if it is the first one's size or more. */
  readonly poison?: "zero" | "range";
}

/** The rule is written as in `TT>c`. */
export function operator(
  rule: string,
  fold: ScalarOperator["fold"],
  code?: ScalarOperator["code"],
  term?: ScalarOperator["term"],
  { size, poison }: Pick<ScalarOperator, "size" | "poison"> = {},
): ScalarOperator {
  const [operands, result] = rule.split(">");
  return { operands: [...operands] as TypeLetter[], result: result as TypeLetter, size, fold, code, term, poison };
}

export const truth = (holds: boolean): bigint => (holds ? 1n : 0n);

export function asNumber(value: bigint, { bits }: ScalarType, isSigned: boolean): bigint {
  return isSigned ? BigInt.asIntN(bits, value) : value;
}
