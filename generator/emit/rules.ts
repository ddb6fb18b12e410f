// A form's rules as one function, which gives the message of the first that its values break.

import { lowBits } from "../model/types/bits.ts";
import type { OperandKind } from "../model/types/index.ts";
import type { Rule, Term } from "../model/types/rules.ts";
import { type Data, hex } from "./code.ts";
import type { Declarations, Reference } from "./declarations.ts";
import { template } from "./render.ts";
import faultTemplate from "./templates/fault.hbs";

const renderRules = template<Data>(faultTemplate);

/** Declares what counts the values of a kind of operand. */
export type ValuesOf = (kind: OperandKind) => Reference;

export function declareRules(
  rules: readonly Rule[],
  slots: readonly string[],
  valuesOf: ValuesOf,
  declarations: Declarations,
): Reference {
  const code = (condition: Term): string =>
    conditionCode(condition, ({ name }) => `v[${slots.indexOf(name)}]`, valuesOf);
  const view = (): Data => ({ rules: rules.map((rule) => ({ ...rule, condition: code(rule.condition) })) });
  return declarations.use(declarations.declare("Rules", renderRules, view));
}

/** A condition as an expression. `fieldCode` gives the expression for an operand's field. */
export function conditionCode<Named extends { readonly implied: number }>(
  whole: Term<Named>,
  fieldCode: (operand: Named) => string,
  valuesOf: ValuesOf,
): string {
  function number(term: Term<Named>): string {
    switch (term.type) {
      case "number":
        return String(term.value);
      case "operand": {
        const value = fieldCode(term.operand);
        return term.operand.implied === 0 ? value : `(${value} | ${hex(term.operand.implied)})`;
      }
      case "slice":
        return `(${term.low === 0 ? number(term.of) : `(${number(term.of)} >>> ${term.low})`} & ${hex(lowBits(term.width))})`;
      case "sum":
        return `(${term.terms.map(number).join(" + ") || 0})`;
      case "distinct":
        if (term.kind === undefined || term.terms.length === 0) return "0";
        return `${valuesOf(term.kind).text}.start()${term.terms.map((each) => `.add(${number(each)})`).join("")}.count`;
      default:
        return `(${condition(term)} ? 1 : 0)`;
    }
  }

  function condition(term: Term<Named>): string {
    switch (term.type) {
      case "all_of":
        return `(${term.terms.map(condition).join(" && ") || true})`;
      case "any_of":
        return `(${term.terms.map(condition).join(" || ") || false})`;
      case "not":
        return `!${condition(term.terms[0])}`;
      // Subtracting keeps the type checker from objecting to two different constants.
      case "equal":
        return `(${term.terms.map(number).join(" - ")} === 0)`;
      case "at_most":
        return `(${term.terms.map(number).join(" <= ")})`;
      default:
        return `(${number(term)} > 0)`;
    }
  }

  return condition(whole);
}
