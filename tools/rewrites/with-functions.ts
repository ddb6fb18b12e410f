// An immediate that may be written with a function, as in %hi(table).
import type { Immediate } from "../../runtime/operands/immediate.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Operand, RelocationRule } from "../../runtime/operands/operand.ts";
import { ReadOtherwise } from "../../runtime/operands/read-otherwise.ts";
import type { ExpressionValue } from "../../runtime/text/expression.ts";
import { Formulas } from "../assembler/formula.ts";
import type { OutputSection } from "../assembler/sections.ts";
import { SymbolTable } from "../assembler/symbol-table.ts";

/** What a function's `x` is. One that is not known yet is "later", and one that only the linker knows is undefined. */
type FunctionInput = bigint | "later" | undefined;

const formulas = /* @__PURE__ */ new Formulas();

export class WithFunctions extends ReadOtherwise {
  private readonly number: Immediate;
  private readonly rules: readonly RelocationRule[];

  /** `operand` reads all other text. It is `number`, perhaps with relocations of its own. */
  constructor(operand: Operand, number: Immediate, rules: readonly RelocationRule[]) {
    super(operand);
    this.number = number;
    this.rules = rules;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    const first = input.peek();
    const start = input.at;
    const rule = this.rules.find(({ suffix }) => suffix.charCodeAt(0) === first && input.accept(suffix));
    if (rule === undefined) return this.operand.parse(input, values, slot) || this.offerFunctions(input, start);
    input.usedContext = input.usedFunction = true;
    const hasBrackets = /\w$/.test(rule.suffix);
    if (hasBrackets && !input.expect("(")) return false;
    input.peek();
    const termStart = input.at;
    if (!input.anyTerm()) return input.expected("a number or a symbol");
    const { term } = input;
    if (rule.countsFrom === "instruction") notePair(input, termStart, rule);
    if (hasBrackets && !input.expect(")")) return false;
    const x = rule.countsFrom === "pair" ? pairedDistance(input, term) : inputOf(input, term, rule, input.address);
    if (x === NO_PAIR)
      return input.reject(start, "needs the label of an instruction that has the other part of an address");
    values[slot] = 0;
    if (x === "later") return true;
    if (x === undefined) return link(input, start, term, rule);
    const result = formulas.evaluate(rule.formula as string, () => x);
    if (result === undefined) return input.reject(start, "has no value");
    input.value = Number(result);
    input.pending = false;
    return this.number.store(input, start, values, slot);
  }

  /** Says which functions would have been right, where the text is another one or a bare address. */
  private offerFunctions(input: Input, start: number): false {
    if (input.complaints === undefined) return false;
    input.at = start;
    const names = this.rules.map(({ suffix }) => suffix);
    if (input.anyTerm() && input.term.base && !input.toNumber())
      return input.reject(start, `is an address, so it needs one of: ${names.join(", ")}`);
    input.at = start;
    if (names.some((name) => name.charCodeAt(0) === input.peek()))
      for (const name of names) input.expected(`'${name}'`);
    return false;
  }
}

const NO_PAIR = Symbol();

/** `address` is that of the instruction that has the function. */
function inputOf(input: Input, term: ExpressionValue, rule: RelocationRule, address: number): FunctionInput {
  const { symbols } = input;
  if (term.pending) return "later";
  if (rule.formula === undefined || term.suffix !== undefined) return undefined;
  const isRelative = rule.countsFrom === "instruction";
  if (isRelative && !term.minus && term.base?.section === symbols?.section && !symbols?.isPreemptible(term))
    return term.value - BigInt(address);
  if (!isRelative && !term.base && !term.minus) return term.value;
  const minus = isRelative ? { name: "", section: symbols?.section, offset: 0n } : term.minus;
  const placed = isRelative && term.minus ? undefined : input.absolute?.({ ...term, minus });
  return placed?.pending ? "later" : placed && placed.value - BigInt(isRelative ? address : 0);
}

function notePair({ symbols, term, address }: Input, start: number, rule: RelocationRule): void {
  if (symbols instanceof SymbolTable && !symbols.isComplete)
    symbols.section.relativeOperands.set(address, { value: symbols.valueOf(start, term), rule });
}

/** The other instruction may come later in the source, so this waits for the end. */
function pairedDistance(input: Input, label: ExpressionValue): FunctionInput | typeof NO_PAIR {
  const { symbols } = input;
  if (!(symbols instanceof SymbolTable)) return undefined;
  if (!symbols.isComplete) {
    symbols.gavePending = true;
    return "later";
  }
  const section = label.base?.section as OutputSection | undefined;
  const pair = section === symbols.section ? section.relativeOperands.get(Number(label.value)) : undefined;
  const term = pair && symbols.evaluate(pair.value);
  return pair && term ? inputOf(input, term, pair.rule, Number(label.value)) : NO_PAIR;
}

function link(input: Input, start: number, term: ExpressionValue, rule: RelocationRule): boolean {
  if (term.base === undefined || term.minus || term.suffix)
    return input.reject(start, "needs a symbol, and at most a number added to it");
  if (rule.type < 0) return input.reject(start, "is not known until the code is linked, and has no relocation");
  input.links?.set(start, { term: { ...term, suffix: rule.suffix }, end: input.at, rules: [rule], inLiteral: false });
  return input.links !== undefined;
}
