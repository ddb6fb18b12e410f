// Reads what must hold between one form's operands.
import { Dag, Def, type Value } from "../../../dsl/index.ts";
import { failAt } from "../records/record-fields.ts";
import type { Operand } from "../types/index.ts";
import type { Rule, Term } from "../types/rules.ts";
import type { OperandReader } from "./operands.ts";

/** Undefined for any number of terms. */
const ARITY = { all_of: undefined, any_of: undefined, not: 1, sum: undefined, equal: 2, at_most: 2 } as const;
const DEEPEST = 100;

/** `lookUp` gives what a name is in the form: an operand, a fixed number, or nothing. */
export function readRule(
  def: Def,
  lookUp: (name: string) => Operand | number | undefined,
  reader: OperandReader,
): Rule {
  return { message: def.string("Message"), condition: readCondition(def, lookUp, reader) };
}

export function readCondition<Named extends object>(
  def: Def,
  lookUp: (name: string) => Named | number | undefined,
  reader: OperandReader,
): Term<Named> {
  const refuse = (message: string): never => failAt(def, "Condition", message);

  function term(value: Value, name: string | undefined, depth: number): Term<Named> {
    if (name !== undefined) {
      const found = lookUp(name) ?? refuse(`the rule names $${name}, which an instruction that has it lacks`);
      return typeof found === "number" ? { type: "number", value: found } : { type: "operand", operand: found };
    }
    if (typeof value === "number") return { type: "number", value };
    if (depth > DEEPEST) refuse(`the condition nests over ${DEEPEST} deep`);
    if (value instanceof Dag && value.operator instanceof Def) return operation(value.operator.name, value, depth);
    return refuse("a term is a number, a $name or an operation");
  }

  function operation(operator: string, { args, names }: Dag, depth: number): Term<Named> {
    const termAt = (index: number): Term<Named> => term(args[index], names[index], depth + 1);
    const [first, high, low] = args;
    if (operator === "slice") {
      if (typeof high !== "number" || typeof low !== "number" || args.length > 3 || low < 0 || high < low || high > 30)
        return refuse("slice takes a term, then its highest and lowest bits, from 30 to 0");
      return { type: "slice", of: termAt(0), low, width: high - low + 1 };
    }
    if (operator === "distinct") {
      if (!(first instanceof Def)) return refuse("distinct takes a kind of operand, then terms");
      return { type: "distinct", kind: reader.kind(first), terms: args.slice(1).map((_, index) => termAt(index + 1)) };
    }
    if (!isOperator(operator)) return refuse(`'${operator}' is not an operation of a rule`);
    const arity = ARITY[operator] ?? args.length;
    if (args.length !== arity) refuse(`${operator} takes ${arity === 1 ? "one term" : "two terms"}`);
    return { type: operator, terms: args.map((_, index) => termAt(index)) };
  }

  return term(def.dag("Condition"), undefined, 0);
}

function isOperator(name: string): name is keyof typeof ARITY {
  return Object.hasOwn(ARITY, name);
}
