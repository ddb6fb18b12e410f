// Expressions that a description gives as text, and the functions that it defines with them.
import { remember } from "../../runtime/memo.ts";
import { Input } from "../../runtime/operands/input.ts";
import { terminated, toUtf8 } from "../../runtime/text/characters.ts";
import { type Callable, type Resolve, readExpression } from "../../runtime/text/expression.ts";
import type { Scanner } from "../../runtime/text/scanner.ts";
import { bigValue } from "../../runtime/text/small-values.ts";

export type FormulaFunction = {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly formula: string;
};

export type Functions = ReadonlyMap<string, Callable>;

const IF: Callable = { arity: 3, apply: ([condition, then, otherwise]) => (condition === 0n ? otherwise : then) };

export function functionsOf(defined: readonly FormulaFunction[]): Functions {
  const functions = new Map<string, Callable>();
  for (const { name, parameters, formula } of defined) {
    // Each sees only those before it, so none can recurse.
    const formulas = new Formulas(functions);
    const apply: Callable["apply"] = (values) => formulas.evaluate(formula, (each) => values[parameters.indexOf(each)]);
    functions.set(name, { arity: parameters.length, apply });
  }
  return functions;
}

/** An `Input`, as the source's scanner is, so that the engine sees one kind of them. */
const scannerOf = (formula: string): Scanner =>
  new Input(terminated(toUtf8(formula)), { comments: [], ignoreCase: false });

export class Formulas {
  private readonly functions: Functions;
  private readonly scanners = new Map<string, Scanner>();

  constructor(functions: Functions = new Map()) {
    this.functions = new Map([...functions, ["if", IF]]);
  }

  /** Undefined if it has no value, as when it divides by zero. */
  evaluate(formula: string, valueNamed: (name: string) => bigint | undefined): bigint | undefined {
    const resolve: Resolve = (name) => {
      const value = valueNamed(name);
      return value === undefined ? undefined : bigValue(value);
    };
    const input = this.scannerOf(formula);
    const term = readExpression(input, resolve);
    return input.atEnd() ? term?.value : undefined;
  }

  /** At the formula's start. */
  scannerOf(formula: string): Scanner {
    const input = remember(this.scanners, formula, scannerOf);
    input.functions = this.functions;
    input.at = 0;
    return input;
  }
}
