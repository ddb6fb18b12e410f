// Integer expressions. Values are exact: one that leaves 64 bits is refused, not wrapped.
import { count } from "../diagnostics/wording.ts";
import { classOf, code, DIGIT, IS_SYMBOL, IS_WORD, NEWLINE } from "./characters.ts";
import { type BinaryOperator, readOperator, signed } from "./operators.ts";
import type { NumberPrefix, Scanner } from "./scanner.ts";
import { bigValue, combineSmall, numberValue } from "./small-values.ts";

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
  /** Whether its text subtracts something from the added place. */
  readonly hasMinus?: boolean;
  /** Whether it is a symbol that is defined further on. */
  readonly late?: boolean;
  /** Whether it depends on a symbol that is not defined yet, so that `value` means nothing. */
  readonly pending: boolean;
}

export type Resolve = (name: string) => ExpressionValue | undefined;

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

const IS_PREFIX = classOf("-~!+(");
const [APOSTROPHE, BACKSLASH, ZERO, AT, OPEN] = [..."'\\0@("].map(code);
const CHARACTER_ESCAPES: Readonly<Record<string, number>> = { b: 8, t: 9, n: 10, f: 12, r: 13 };
const DEEPEST = 200;
const [LEAST, MOST] = [-(2n ** 63n), 2n ** 64n - 1n];
/** C's suffixes change nothing. */
const INTEGER = /^(0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{0,64}|[1-9]\d{0,64})u?l{0,2}$/i;
/** `1b` is the last `1:` before it, and `1f` the next. */
const NUMERIC_LABEL = /^\d{1,9}[bf]$/;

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
    const operator = readOperator(input, precedence);
    const binds = operator !== undefined && (depth > 0 || operator.token[0] !== input.closer);
    const right = binds ? readExpression(input, resolve, operator.precedence, depth) : undefined;
    if (operator === undefined || right === undefined) {
      input.at = end;
      // As in llvm-mc, a suffix may follow a whole address: table+4@lo is table@lo+4.
      const isSuffixed = precedence === 0 && input.bytes[end] === AT && (left.base !== undefined || left.pending);
      return isSuffixed ? withSuffix(input, start, left) : left;
    }
    left = combineSmall(operator.token, left, right) ?? combine(input, start, operator, left, right);
  }
  input.at = start;
  return undefined;
}

function combine(
  input: Scanner,
  start: number,
  { token, apply }: BinaryOperator,
  left: ExpressionValue,
  right: ExpressionValue,
): ExpressionValue | undefined {
  const absolute = token === "+" || token === "-" ? undefined : input.absolute;
  const a = absolute?.(left) ?? left;
  const b = absolute?.(right) ?? right;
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
  let [base, otherBase] = [a.base, token === "+" ? b.base : b.minus];
  let [minus, otherMinus] = [a.minus, token === "+" ? b.minus : b.base];
  if (!suffix) {
    if (cancel(base, minus)) base = minus = undefined;
    else if (cancel(otherBase, minus)) otherBase = minus = undefined;
    if (cancel(base, otherMinus)) base = otherMinus = undefined;
    else if (cancel(otherBase, otherMinus)) otherBase = otherMinus = undefined;
  }
  if ((base && otherBase) || (minus && otherMinus)) return refuse(input, start, "adds two addresses");
  const hasMinus = token === "-" || (a.base ? a : b).hasMinus === true;
  return { value: result.value, pending: false, base: base ?? otherBase, minus: minus ?? otherMinus, suffix, hasMinus };
}

/** The distance between two places of one section is a number. */
function cancel(added: Anchor | undefined, subtracted: Anchor | undefined): boolean {
  return added?.section !== undefined && added.section === subtracted?.section;
}

function readOperand(input: Scanner, resolve: Resolve, depth: number): ExpressionValue | undefined {
  const first = input.peek();
  const start = input.at;
  if (DIGIT[first] < 10) return readInteger(input, resolve);
  if (first === APOSTROPHE) return readCharacter(input);
  const prefixed = input.numberPrefixes && readPrefixed(input, input.numberPrefixes);
  if (prefixed !== undefined) return checked(input, start, prefixed);
  const sign = IS_PREFIX[first] === 1 ? String.fromCharCode(first) : undefined;
  const name = sign ?? input.symbol();
  if (name === undefined) return undefined;
  if (sign !== undefined) input.at++;
  else if (input.bytes[input.at] !== OPEN || !functionNamed(input, name))
    return withSuffix(input, start, resolve(name));
  if (depth > DEEPEST) return refuse(input, start, `is nested more than ${DEEPEST} deep`);
  if (sign === undefined) return readCall(input, resolve, name, start, depth);
  if (sign === "(") {
    const inner = readExpression(input, resolve, 0, depth + 1);
    return inner && input.expect(")") ? inner : undefined;
  }
  const term = readOperand(input, resolve, depth + 1);
  if (term === undefined || sign === "+") return term;
  const negate: BinaryOperator["apply"] = (_, value) =>
    sign === "-" ? -value : sign === "~" ? ~signed(value) : BigInt(value === 0n);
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
  if (arity !== terms.length) return refuse(input, start, `must have ${count(arity, "argument")}`);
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
  if (term === undefined || input.bytes[input.at] !== AT) return term?.hasMinus ? { ...term, hasMinus: false } : term;
  const suffixStart = input.at;
  while (IS_WORD[input.bytes[input.at]] === 1 || input.bytes[input.at] === AT) input.at++;
  if (!term.pending && (!term.base || term.minus || term.suffix)) return refuse(input, start, "is not an address");
  // A spread would take most of the time that a relocated operand costs.
  const { value, pending, base, minus, hasMinus, late } = term;
  return { value, pending, base, minus, suffix: input.slice(suffixStart, input.at), hasMinus, late };
}

function readInteger(input: Scanner, resolve: Resolve): ExpressionValue | undefined {
  const { bytes, at: start } = input;
  const isOctal = bytes[start] === ZERO && DIGIT[bytes[start + 1]] < 10;
  if (!isOctal && input.smallNumber() && IS_SYMBOL[bytes[input.at]] === 0) return numberValue(input.small);
  while (IS_SYMBOL[bytes[input.at]] === 1) input.at++;
  const text = input.slice(start, input.at);
  const value = integerOf(text);
  if (value !== undefined) return checked(input, start, value);
  return NUMERIC_LABEL.test(text) ? withSuffix(input, start, resolve(text)) : refuse(input, start, "is not an integer");
}

/** The value of a number's text, in any base. */
export function integerOf(text: string): bigint | undefined {
  const digits = INTEGER.exec(text)?.[1];
  return digits === undefined ? undefined : BigInt(digits.replace(/^0(?=\d)/, "0o"));
}

/** A number such as $ff. Text that has other characters than its digits is a symbol. */
function readPrefixed(input: Scanner, prefixes: readonly NumberPrefix[]): bigint | undefined {
  for (const [prefix, radix] of prefixes) {
    if (!input.startsWith(prefix)) continue;
    const first = input.at + prefix.length;
    let end = first;
    while (DIGIT[input.bytes[end]] < radix && end - first < 256) end++;
    if (end === first || IS_SYMBOL[input.bytes[end]] === 1) continue;
    input.at = end;
    return BigInt((radix === 2 ? "0b" : "0x") + input.slice(first, end));
  }
  return undefined;
}

function readCharacter(input: Scanner): ExpressionValue | undefined {
  const { bytes, at } = input;
  const isEscaped = bytes[at + 1] === BACKSLASH;
  const last = at + (isEscaped ? 2 : 1);
  if (bytes[last] === NEWLINE || bytes[last + 1] !== APOSTROPHE) return undefined;
  input.at = last + 2;
  const escaped = isEscaped ? CHARACTER_ESCAPES[String.fromCharCode(bytes[last])] : undefined;
  return { value: BigInt(escaped ?? bytes[last]), pending: false };
}

function checked(input: Scanner, start: number, value: bigint | undefined): ExpressionValue | undefined {
  if (value === undefined) return refuse(input, start, "divides by zero or shifts by more than 63");
  return value < LEAST || value > MOST ? refuse(input, start, "does not fit in 64 bits") : bigValue(value);
}

function refuse(input: Scanner, start: number, reason: string): undefined {
  input.reject(start, reason);
  return undefined;
}
