// The parts of SMT-LIB that operators' terms are written in. Every value is a bit vector, as it is in folding.
import { nanOf } from "./floats.ts";
import type { ScalarType } from "./scalar-types.ts";

export type Smt = string;

export function smtNumber(value: bigint | number, bits: number): Smt {
  return `(_ bv${BigInt.asUintN(bits, BigInt(value))} ${bits})`;
}

export const smtTruth = (holds: Smt): Smt => `(ite ${holds} #b1 #b0)`;

export function smtSlice(value: Smt, offset: number, bits: number): Smt {
  return `((_ extract ${offset + bits - 1} ${offset}) ${value})`;
}

export function smtResized(value: Smt, from: number, to: number, isSigned = false): Smt {
  if (to <= from) return to === from ? value : smtSlice(value, 0, to);
  return `((_ ${isSigned ? "sign" : "zero"}_extend ${to - from}) ${value})`;
}

/** The sizes of a float's exponent and significand. */
export const smtFormat = ({ bits, fractionBits }: ScalarType): Smt => `${bits - fractionBits - 1} ${fractionBits + 1}`;

export const smtFloat = (bits: Smt, type: ScalarType): Smt => `((_ to_fp ${smtFormat(type)}) ${bits})`;

/** The solver has one NaN, which has no bits. */
export function smtBits(float: Smt, type: ScalarType): Smt {
  return `(let ((f ${float})) (ite (fp.isNaN f) ${smtNumber(nanOf(type), type.bits)} (fp.to_ieee_bv f)))`;
}
