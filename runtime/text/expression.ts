// Integer expressions, with GNU as's precedence. Values are exact: one that leaves 64 bits is refused, not wrapped.
import { classOf, DIGIT, IS_SYMBOL, IS_WORD } from "./characters.ts";
import type { Scanner } from "./scanner.ts";

/** A named place. One in another object has no section. */
export interface Anchor {
  readonly name: string;
  readonly section: object | undefined;
  readonly offset: bigint;
}

export interface ExpressionValue {
  /** Counts each place as its offset in its section. */
  readonly value: bigint;
  /** The place that is added, and the one that is subtracted. A number has neither. */
  readonly base?: Anchor;
  readonly minus?: Anchor;
  /** What follows the added place's name and picks a relocation, such as `@lo`. */
  readonly suffix?: string;
  /** Whether it is a symbol that is defined further on. */
  readonly late?: boolean;
  /** Whether it depends on a symbol that is not defined yet, so that `value` means nothing. */
  readonly pending: boolean;
}

export type Resolve = (name: string) => ExpressionValue | undefined;

interface Operator {
  readonly token: string;
  readonly precedence: number;
  /** Undefined where the result has no value. */
  readonly apply: (a: bigint, b: bigint, input: Scanner) => bigint | undefined;
}

/** Division, comparison and the bitwise operators see a value as a signed number of 64 bits. */
const signed = (value: bigint): bigint => BigInt.asIntN(64, value);

function shiftRight(a: bigint, b: bigint, { shiftKeepsSign }: Scanner): bigint | undefined {
  return b < 0n || b > 63n ? undefined : (shiftKeepsSign ? signed(a) : BigInt.asUintN(64, a)) >> b;
}

const OPERATORS: readonly Operator[] = [
  { token: "*", precedence: 3, apply: (a, b) => a * b },
  { token: "/", precedence: 3, apply: (a, b) => (b === 0n ? undefined : signed(a) / signed(b)) },
  { token: "%", precedence: 3, apply: (a, b) => (b === 0n ? undefined : signed(a) % signed(b)) },
  { token: "<<", precedence: 3, apply: (a, b) => (b < 0n || b > 63n ? undefined : a << b) },
  { token: ">>", precedence: 3, apply: shiftRight },
  { token: "|", precedence: 2, apply: (a, b) => signed(a | b) },
  { token: "&", precedence: 2, apply: (a, b) => signed(a & b) },
  { token: "^", precedence: 2, apply: (a, b) => signed(a ^ b) },
  { token: "+", precedence: 1, apply: (a, b) => a + b },
  { token: "-", precedence: 1, apply: (a, b) => a - b },
];

export const STARTS_OPERATOR = new Uint8Array(256);
for (const { token } of OPERATORS) STARTS_OPERATOR[token.charCodeAt(0)] = 1;

export interface Callable {
  /** With none, it takes one argument or more. */
  readonly arity?: number;
  readonly apply: (values: readonly bigint[]) => bigint | undefined;
}

/** Compilers write these in the values of variables. */
const FUNCTIONS = new Map<string, Callable>([
  ["max", { apply: (values) => values.reduce((a, b) => (signed(a) > signed(b) ? a : b)) }],
  ["or", { apply: (values) => values.reduce((a, b) => a | b) }],
]);

const IS_PREFIX = classOf("-~+(");
const [LEAST, MOST] = [-(2n ** 63n), 2n ** 64n - 1n];
const DEEPEST = 200;
const INTEGER = /^(?:0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{0,64}|[1-9]\d{0,64})$/i;

/** Reads the longest expression that is next. An operator with no operand after it is left unread. */
export function readExpression(
  input: Scanner,
  resolve: Resolve,
  precedence = 0,
  depth = 0,
): ExpressionValue | undefined {
  input.peek();
  const start = input.at;
  let left = readOperand(input, resolve, depth);
  while (left !== undefined) {
    const end = input.at;
    const operator = STARTS_OPERATOR[input.peek()] === 1 && !input.atEnd() ? readOperator(input) : undefined;
    const binds =
      operator !== undefined && operator.precedence > precedence && (depth > 0 || operator.token !== input.closer);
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

function readOperator(input: Scanner): Operator | undefined {
  return OPERATORS.find(({ token }) => input.accept(token));
}

function combine(
  input: Scanner,
  start: number,
  { token, apply }: Operator,
  a: ExpressionValue,
  b: ExpressionValue,
): ExpressionValue | undefined {
  const suffix = a.suffix ?? b.suffix;
  if (a.pending || b.pending) return { value: 0n, pending: true, suffix };
  const result = checked(input, start, apply(a.value, b.value, input));
  if (result === undefined || !(a.base || a.minus || b.base || b.minus)) return result;
  if (token !== "+" && (token !== "-" || b.suffix))
    return refuse(
      input,
      start,
      (b.suffix ? undefined : (whyNoNumber(a) ?? whyNoNumber(b))) ?? `applies '${token}' to an address`,
    );
  const added = [a.base, token === "+" ? b.base : b.minus].filter((place) => place !== undefined);
  const [minus, second] = [a.minus, token === "+" ? b.minus : b.base].filter((place) => {
    const twin = added.findIndex(({ section }) => section !== undefined && section === place?.section && !suffix);
    return place !== undefined && (twin < 0 || added.splice(twin, 1).length === 0);
  });
  if (added.length > 1 || second) return refuse(input, start, "adds two addresses");
  return { ...result, base: added[0], minus, suffix };
}

function readOperand(input: Scanner, resolve: Resolve, depth: number): ExpressionValue | undefined {
  const first = input.peek();
  const start = input.at;
  if (DIGIT[first] < 10) return readInteger(input);
  const sign = IS_PREFIX[first] === 1 ? String.fromCharCode(first) : undefined;
  const name = sign ?? input.symbol();
  if (name === undefined) return undefined;
  if (sign !== undefined) input.at++;
  else if (!input.startsWith("(") || !functionNamed(input, name)) return withSuffix(input, start, resolve(name));
  if (depth > DEEPEST) return refuse(input, start, `is nested more than ${DEEPEST} deep`);
  if (sign === undefined) return readCall(input, resolve, name, start, depth);
  if (sign === "(") {
    const inner = readExpression(input, resolve, 0, depth + 1);
    return inner && input.expect(")") ? inner : undefined;
  }
  const term = readOperand(input, resolve, depth + 1);
  if (term === undefined || sign === "+") return term;
  const negate: Operator["apply"] = (_, value) => (sign === "-" ? -value : ~signed(value));
  return combine(input, start, { token: name, precedence: 0, apply: negate }, { value: 0n, pending: false }, term);
}

function readCall(
  input: Scanner,
  resolve: Resolve,
  name: string,
  start: number,
  depth: number,
): ExpressionValue | undefined {
  const terms: ExpressionValue[] = [];
  input.at++;
  do {
    const term = readExpression(input, resolve, 0, depth + 1);
    if (term === undefined) return undefined;
    terms.push(term);
  } while (input.accept(","));
  const callable = functionNamed(input, name);
  if (callable === undefined || !input.expect(")")) return undefined;
  const { arity = terms.length, apply } = callable;
  if (arity !== terms.length)
    return refuse(input, start, `must have ${arity} ${arity === 1 ? "argument" : "arguments"}`);
  if (terms.some(({ pending }) => pending)) return { value: 0n, pending: true };
  const address = terms.find(({ base, minus }) => base || minus);
  if (address) return refuse(input, start, whyNoNumber(address) ?? `applies '${name}' to an address`);
  return checked(input, start, apply(terms.map(({ value }) => value)));
}

function functionNamed(input: Scanner, name: string): Callable | undefined {
  return input.functions?.get(name) ?? FUNCTIONS.get(name);
}

/** Where a number is wanted, a name that would be another object's is more likely misspelt. */
export function whyNoNumber({ base, minus }: ExpressionValue): string | undefined {
  const unknown = [base, minus].find((place) => place !== undefined && place.section === undefined);
  return unknown && `needs a value for '${unknown.name}', which is not defined`;
}

function withSuffix(input: Scanner, start: number, term: ExpressionValue | undefined): ExpressionValue | undefined {
  if (term === undefined || !input.startsWith("@")) return term;
  const suffixStart = input.at;
  while (IS_WORD[input.bytes[input.at]] === 1 || input.startsWith("@")) input.at++;
  if (!term.pending && (!term.base || term.minus || term.suffix)) return refuse(input, start, "is not an address");
  return { ...term, suffix: input.slice(suffixStart, input.at) };
}

function readInteger(input: Scanner): ExpressionValue | undefined {
  const start = input.at;
  while (IS_SYMBOL[input.bytes[input.at]] === 1) input.at++;
  const text = input.slice(start, input.at);
  if (!INTEGER.test(text)) return refuse(input, start, "is not an integer");
  return checked(input, start, BigInt(text.replace(/^0(?=\d)/, "0o")));
}

function checked(input: Scanner, start: number, value: bigint | undefined): ExpressionValue | undefined {
  if (value === undefined) return refuse(input, start, "divides by zero or shifts by more than 63");
  if (value < LEAST || value > MOST) return refuse(input, start, "does not fit in 64 bits");
  return { value, pending: false };
}

function refuse(input: Scanner, start: number, reason: string): undefined {
  input.reject(start, reason);
  return undefined;
}
