// Integer expressions, with GNU as's precedence. Values are exact: one that leaves 64 bits is refused, not wrapped.
import { DIGIT, IS_SYMBOL } from "./characters.ts";
import type { Scanner } from "./scanner.ts";

export interface Term {
  readonly value: bigint;
  /** Labels added less labels subtracted: 0 for a number, 1 for an address. */
  readonly labels: number;
  /** Whether it depends on a symbol that is not defined yet, so that `value` means nothing. */
  readonly pending: boolean;
}

export type Resolve = (name: string) => Term | undefined;

interface Operator {
  readonly token: string;
  readonly precedence: number;
  /** Undefined where the result has no value. */
  readonly apply: (a: bigint, b: bigint) => bigint | undefined;
}

const OPERATORS: readonly Operator[] = [
  { token: "*", precedence: 3, apply: (a, b) => a * b },
  { token: "/", precedence: 3, apply: (a, b) => (b === 0n ? undefined : a / b) },
  { token: "%", precedence: 3, apply: (a, b) => (b === 0n ? undefined : a % b) },
  { token: "<<", precedence: 3, apply: (a, b) => (b < 0n || b > 63n ? undefined : a << b) },
  { token: ">>", precedence: 3, apply: (a, b) => (b < 0n || b > 63n ? undefined : BigInt.asUintN(64, a) >> b) },
  { token: "|", precedence: 2, apply: (a, b) => a | b },
  { token: "&", precedence: 2, apply: (a, b) => a & b },
  { token: "^", precedence: 2, apply: (a, b) => a ^ b },
  { token: "+", precedence: 1, apply: (a, b) => a + b },
  { token: "-", precedence: 1, apply: (a, b) => a - b },
];

export const STARTS_OPERATOR = new Uint8Array(256);
for (const { token } of OPERATORS) STARTS_OPERATOR[token.charCodeAt(0)] = 1;

const DEEPEST = 200;
const INTEGER = /^(?:0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{0,64}|[1-9]\d{0,64})$/i;

/** Reads the longest expression that is next. An operator with no operand after it is left unread. */
export function readExpression(input: Scanner, resolve: Resolve, precedence = 0, depth = 0): Term | undefined {
  input.peek();
  const start = input.at;
  let left = readOperand(input, resolve, depth);
  while (left !== undefined) {
    const end = input.at;
    const operator = input.atEnd() ? undefined : OPERATORS.find(({ token }) => input.accept(token));
    const binds = operator !== undefined && operator.precedence > precedence;
    const right = binds ? readExpression(input, resolve, operator.precedence, depth) : undefined;
    if (operator === undefined || right === undefined) {
      input.at = end;
      return left;
    }
    left = combine(input, start, operator, left, right);
  }
  input.at = start;
  return undefined;
}

function combine(input: Scanner, start: number, { token, apply }: Operator, a: Term, b: Term): Term | undefined {
  if (a.pending || b.pending) return { value: 0n, labels: 0, pending: true };
  if (token !== "+" && token !== "-" && (a.labels !== 0 || b.labels !== 0)) {
    return refuse(input, start, `applies '${token}' to an address`);
  }
  const labels = token === "-" ? a.labels - b.labels : a.labels + b.labels;
  return checked(input, start, apply(a.value, b.value), labels);
}

function readOperand(input: Scanner, resolve: Resolve, depth: number): Term | undefined {
  const first = input.peek();
  const start = input.at;
  if (DIGIT[first] < 10) return readInteger(input);
  const sign = String.fromCharCode(first);
  if (!"-~+(".includes(sign)) {
    const name = input.symbol();
    return name === undefined ? undefined : resolve(name);
  }
  input.at++;
  if (depth > DEEPEST) return refuse(input, start, `is nested more than ${DEEPEST} deep`);
  if (sign === "(") {
    const inner = readExpression(input, resolve, 0, depth + 1);
    return inner && input.expect(")") ? inner : undefined;
  }
  const term = readOperand(input, resolve, depth + 1);
  if (term === undefined || term.pending || sign === "+") return term;
  return checked(input, start, sign === "-" ? -term.value : ~BigInt.asIntN(64, term.value), -term.labels);
}

function readInteger(input: Scanner): Term | undefined {
  const start = input.at;
  while (IS_SYMBOL[input.bytes[input.at]] === 1) input.at++;
  const text = input.slice(start, input.at);
  if (!INTEGER.test(text)) return refuse(input, start, "is not an integer");
  return checked(input, start, BigInt(text.replace(/^0(?=\d)/, "0o")), 0);
}

function checked(input: Scanner, start: number, value: bigint | undefined, labels: number): Term | undefined {
  if (value === undefined) return refuse(input, start, "divides by zero or shifts by more than 63");
  if (value < -(2n ** 63n) || value >= 2n ** 64n) return refuse(input, start, "does not fit in 64 bits");
  return { value, labels, pending: false };
}

function refuse(input: Scanner, start: number, reason: string): undefined {
  input.reject(start, reason);
  return undefined;
}
