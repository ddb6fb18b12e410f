import { code, DIGIT, IS_BLANK, IS_SYMBOL, LOWER_CASE } from "../text/characters.ts";
import { type ExpressionValue, type Resolve, readExpression } from "../text/expression.ts";
import { STARTS_OPERATOR } from "../text/operators.ts";
import { Scanner } from "../text/scanner.ts";
import type { Operand, RelocationRule } from "./operand.ts";

const MINUS = code("-");
const ZERO = code("0");
const LOWER_X = code("x");
const FRACTION = /^[-+]?(?:\d+\.\d*(?:e[-+]?\d+)?|\.\d+(?:e[-+]?\d+)?|\d+e[-+]?\d+)(?![\w.])/i;
const LONGEST_FRACTION = 400;
const IN_FRACTION = new Set([..."+-.eE0123456789"].map(code));

export interface Symbols {
  /** `isTarget` is true where only an address makes sense, so that a register's name cannot be meant. */
  lookUp(name: string, isTarget: boolean): ExpressionValue | undefined;
  /** Whether the linker may put another definition in place of the one that an address has here. */
  isPreemptible(address: ExpressionValue): boolean;
  /** Whether a directive has named the symbol. */
  isDeclared?(name: string): boolean;
  /** The section of the statement being read. */
  readonly section: object;
}

/** An address that the linker fills in, and where its text ends. */
export interface Link {
  readonly term: ExpressionValue;
  readonly end: number;
  readonly rules: readonly RelocationRule[];
  /** Whether the rules count from the literal, and not from the statement. */
  readonly inLiteral: boolean;
}

/** A branch to a label of its own section, in a short form that has a longer one. */
export interface Branch {
  /** Where the operand's text starts. */
  readonly start: number;
  readonly section: object | undefined;
  /** The addresses of its statement and of its label. */
  readonly from: number;
  readonly label: number;
  readonly distance: number;
  readonly reach: { readonly min: number; readonly max: number };
  /** The bytes that the longer form adds. */
  readonly growth: number;
}

/** Chooses between short and long forms. An operand is known by where its text starts. */
export interface Relaxation {
  isRelaxed(start: number): boolean;
  /** Asks for the long form. The source is then assembled again. */
  relax(start: number): void;
  noteBranch(branch: Branch): void;
}

/** Which forms the assembler may put in place of an instruction. */
export interface FormOptions {
  readonly compresses: boolean;
  readonly relaxes: boolean;
}

export const ALL_FORMS: FormOptions = { compresses: true, relaxes: true };

const ZERO_TERM: ExpressionValue = { value: 0n, pending: false };

/** What an operand's parser reads from, and where it leaves what does not fit in its field. */
export class Input extends Scanner {
  /** Where the instruction being read will be. */
  address = 0;
  symbols: Symbols | undefined = undefined;
  /** Where relocations are allowed, those that the statement needs, by where their text starts. */
  links: Map<number, Link> | undefined = undefined;
  relaxation: Relaxation | undefined = undefined;
  /** Whether blanks will do between an instruction's operands. */
  commasAreOptional = false;
  forms = ALL_FORMS;
  /** The size that the statement must at least have, as it has been found to need it. */
  leastSize = 0;
  /** Set by a branch that has a longer form. */
  branch: Pick<Branch, "distance" | "reach"> | undefined = undefined;
  /** Set by an operand that is written with a function. Its instruction is not compressed. */
  usedFunction = false;
  /** Set while an operand reads an address that it leaves to the linker. */
  zeroesAddresses = false;

  // The last integer read, as a signed 64-bit number and, where exact, as `value`.
  value = 0;
  low = 0;
  high = 0;
  /** 0 for a number, 1 for an address in this section, and 2 for any other. Where not 0, `term` has the rest. */
  labels = 0;
  term = ZERO_TERM;
  pending = false;
  /** Whether it used a symbol defined further on. It was given a literal then, and must keep it. */
  needsLiteral = false;
  /** Where the last name of an address ended. */
  addressEnd = -1;

  /** Set by whatever makes a text's value depend on more than the text: a symbol, a label or a literal. */
  usedContext = false;

  // The literal that follows the instruction.
  literalSize = 0;
  literalLow = 0;
  literalHigh = 0;
  literalIsLinked = false;

  private readonly resolveValue: Resolve = (name) => this.resolve(name, false);
  private readonly resolveTarget: Resolve = (name) => this.resolve(name, true);

  /** An input for text that has no comments. */
  static of(text: string): Input {
    return new Input(new TextEncoder().encode(`${text}\n`), { comments: [], ignoreCase: true });
  }

  /** Reads the comma between two of an instruction's operands. */
  operandComma(): boolean {
    return this.expect(",") || (this.commasAreOptional && !this.atEnd());
  }

  /** Reads an integer expression that is not an address. */
  integer(): boolean {
    if (this.plainInteger()) return true;
    const start = this.at;
    if (!this.expression(false)) return false;
    return (
      this.labels === 0 ||
      this.toNumber() ||
      this.reject(start, "is an address, which is not known until the code is linked")
    );
  }

  /** Makes a number of the address just read, if the code is loaded at a known address. */
  toNumber(term = this.term): boolean {
    const placed = this.absolute?.(term);
    if (placed !== undefined) this.take(placed);
    return placed !== undefined;
  }

  /** Reads an integer expression that may be an address. */
  target(): boolean {
    return this.plainInteger() || this.expression(true);
  }

  /** Reads any expression into `term`. */
  anyTerm(): boolean {
    return this.expression(true);
  }

  /** The last integer read, exactly. */
  bits(): bigint {
    return (BigInt(this.high) << 32n) | BigInt(this.low >>> 0);
  }

  /** Reads a number with a point or an exponent into `value`. */
  fraction(): boolean {
    this.peek();
    let end = this.at;
    while (end - this.at < LONGEST_FRACTION && IN_FRACTION.has(this.bytes[end])) end++;
    if (end - this.at < 2) return false;
    const text = FRACTION.exec(this.slice(this.at, end + 1))?.[0];
    if (text === undefined) return false;
    this.at += text.length;
    // A number too small even for a double has vanished, and must not pass for zero.
    this.value = Number(text) === 0 && /^[^e]*[1-9]/i.test(text) ? Number.NaN : Number(text);
    this.pending = false;
    this.needsLiteral = false;
    return true;
  }

  /** Reads an operand that the text names for a second time. */
  again(operand: Operand, values: Int32Array, slot: number): boolean {
    const earlier = values[slot];
    this.peek();
    const start = this.at;
    if (!operand.parse(this, values, slot)) return false;
    return values[slot] === earlier || this.reject(start, "must be the same as the earlier operand that it repeats");
  }

  /** The usual case, a lone decimal or hex number, without `bigint`. */
  plainInteger(): boolean {
    const { bytes } = this;
    this.peek();
    const start = this.at;
    const digits = this.numeral();
    if (digits === 0) return false;
    const { at } = this;
    const isOctal = digits > 1 && at - digits <= start + 1 && bytes[at - digits] === ZERO;
    let next = at;
    while (IS_BLANK[bytes[next]] === 1) next++;
    if (digits > 13 || isOctal || IS_SYMBOL[bytes[at]] === 1 || STARTS_OPERATOR[bytes[next]] === 1) {
      this.at = start;
      return false;
    }
    this.labels = 0;
    this.pending = false;
    this.needsLiteral = false;
    return true;
  }

  /** Reads decimal or hex digits, with any minus and `0x`, and returns how many. Past 53 bits, the value is rounded. */
  protected numeral(): number {
    const { bytes } = this;
    const negative = bytes[this.at] === MINUS;
    let at = negative ? this.at + 1 : this.at;
    const base = bytes[at] === ZERO && LOWER_CASE[bytes[at + 1]] === LOWER_X ? 16 : 10;
    if (base === 16) at += 2;
    const first = at;
    let value = 0;
    for (; DIGIT[bytes[at]] < base; at++) value = value * base + DIGIT[bytes[at]];
    if (at === first) return 0;
    this.at = at;
    this.setExact(negative ? 0 - value : value);
    return at - first;
  }

  private expression(isTarget: boolean): boolean {
    this.needsLiteral = false;
    const read = readExpression(this, isTarget ? this.resolveTarget : this.resolveValue);
    if (read === undefined) return false;
    this.take(this.zeroesAddresses ? ZERO_TERM : read);
    return true;
  }

  private take(term: ExpressionValue): void {
    const { base, minus, suffix } = term;
    const rounded = Number(term.value);
    if (Number.isSafeInteger(rounded)) this.setExact(rounded);
    else this.setWide(BigInt.asIntN(64, term.value));
    this.labels = minus || suffix ? 2 : base === undefined ? 0 : base.section === this.symbols?.section ? 1 : 2;
    this.term = term;
    this.pending = term.pending;
  }

  private setExact(value: number): void {
    this.value = value;
    this.low = value | 0;
    this.high = Math.floor(value / 2 ** 32) | 0;
  }

  protected setWide(value: bigint): void {
    this.value = Number(value);
    this.low = Number(BigInt.asIntN(32, value));
    this.high = Number(value >> 32n);
  }

  private resolve(name: string, isTarget: boolean): ExpressionValue | undefined {
    const symbol = this.symbols?.lookUp(name, isTarget);
    this.usedContext = true;
    if (symbol?.late) this.needsLiteral = true;
    if (symbol?.base) this.addressEnd = this.at;
    return symbol;
  }
}
