// Expressions that a description gives as text, and the functions that it defines with them.
import { terminated } from "../../runtime/text/characters.ts";
import { type Callable, type Resolve, readExpression } from "../../runtime/text/expression.ts";
import { Scanner } from "../../runtime/text/scanner.ts";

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
      return value === undefined ? undefined : { value, pending: false };
    };
    const input = this.scannerOf(formula);
    const term = readExpression(input, resolve);
    return input.atEnd() ? term?.value : undefined;
  }

  /** At the formula's start. */
  scannerOf(formula: string): Scanner {
    const input =
      this.scanners.get(formula) ??
      new Scanner(terminated(new TextEncoder().encode(formula)), { comments: [], ignoreCase: false });
    this.scanners.set(formula, input);
    input.functions = this.functions;
    input.at = 0;
    return input;
  }
}
