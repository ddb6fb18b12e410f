// The binary operators of expressions, with GNU as's precedence.
import type { Scanner } from "./scanner.ts";

export interface BinaryOperator {
  readonly token: string;
  readonly precedence: number;
  /** Undefined where the result has no value. */
  readonly apply: (a: bigint, b: bigint, input: Scanner) => bigint | undefined;
}

/** Division, comparison and the bitwise operators see a value as a signed number of 64 bits. */
export const signed = (value: bigint): bigint => BigInt.asIntN(64, value);

function shiftRight(a: bigint, b: bigint, { shiftKeepsSign }: Scanner): bigint | undefined {
  return b < 0n || b > 63n ? undefined : (shiftKeepsSign ? signed(a) : BigInt.asUintN(64, a)) >> b;
}

/** A comparison that holds is -1. */
function comparison(token: string, holds: (a: bigint, b: bigint) => boolean): BinaryOperator {
  return { token, precedence: 3, apply: (a, b) => (holds(signed(a), signed(b)) ? -1n : 0n) };
}

const OPERATORS: readonly BinaryOperator[] = [
  { token: "*", precedence: 6, apply: (a, b) => a * b },
  { token: "/", precedence: 6, apply: (a, b) => (b === 0n ? undefined : signed(a) / signed(b)) },
  { token: "%", precedence: 6, apply: (a, b) => (b === 0n ? undefined : signed(a) % signed(b)) },
  { token: "<<", precedence: 6, apply: (a, b) => (b < 0n || b > 63n ? undefined : a << b) },
  { token: ">>", precedence: 6, apply: shiftRight },
  { token: "|", precedence: 5, apply: (a, b) => signed(a | b) },
  { token: "!", precedence: 5, apply: (a, b) => signed(a | ~b) },
  { token: "&", precedence: 5, apply: (a, b) => signed(a & b) },
  { token: "^", precedence: 5, apply: (a, b) => signed(a ^ b) },
  { token: "+", precedence: 4, apply: (a, b) => a + b },
  { token: "-", precedence: 4, apply: (a, b) => a - b },
  comparison("==", (a, b) => a === b),
  comparison("!=", (a, b) => a !== b),
  comparison("<>", (a, b) => a !== b),
  comparison("<", (a, b) => a < b),
  comparison("<=", (a, b) => a <= b),
  comparison(">", (a, b) => a > b),
  comparison(">=", (a, b) => a >= b),
  { token: "&&", precedence: 2, apply: (a, b) => (a !== 0n && b !== 0n ? 1n : 0n) },
  { token: "||", precedence: 1, apply: (a, b) => (a !== 0n || b !== 0n ? 1n : 0n) },
];

export const STARTS_OPERATOR = new Uint8Array(256);
const SINGLES = new Array<BinaryOperator | undefined>(128).fill(undefined);
const PAIRS = new Map<number, BinaryOperator>();
for (const operator of OPERATORS) {
  const { token } = operator;
  STARTS_OPERATOR[token.charCodeAt(0)] = 1;
  if (token.length === 1) SINGLES[token.charCodeAt(0)] = operator;
  else PAIRS.set(token.charCodeAt(0) | (token.charCodeAt(1) << 8), operator);
}

/** Reads the longest operator that is next, if it binds tighter than `precedence`. */
export function readOperator(input: Scanner, precedence: number): BinaryOperator | undefined {
  const first = input.peek();
  if (STARTS_OPERATOR[first] === 0 || input.atEnd()) return undefined;
  const second = input.bytes[input.at + 1];
  const operator = (STARTS_OPERATOR[second] === 1 ? PAIRS.get(first | (second << 8)) : undefined) ?? SINGLES[first];
  if (operator === undefined || operator.precedence <= precedence) return undefined;
  input.at += operator.token.length;
  return operator;
}
