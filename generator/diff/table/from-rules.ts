// What limits an instruction besides its bits: rules between its operands, and the traits that a bundle hook reads.
import { memoize } from "../../../runtime/memo.ts";
import type { Form, OperandKind, Traits, TraitValue } from "../../model/types/index.ts";
import type { Rule, Term } from "../../model/types/rules.ts";
import type { TableBuilder } from "./builder.ts";

/** Returns a function that adds a form's rules to the table, and gives their ids. */
export function ruleAdder(
  { rules: pool }: TableBuilder,
  typeOf: (kind: OperandKind) => string,
): (form: Form) => string[] | undefined {
  const addRule = memoize(({ message, condition }: Rule): string => {
    const types: string[] = [];
    const text = termText(condition, (kind) => `$${types.push(typeOf(kind)) - 1}`);
    return pool.add(message, { text: message, condition: text, types: types.length > 0 ? types : undefined });
  });
  const addTraits = memoize((traits: Traits): string[] => traitTexts(traits).map((text) => pool.add(text, { text })));
  return ({ rules = [], row }) => {
    const ids = rules.map(addRule).concat(row ? addTraits(row.traits) : []);
    return ids.length > 0 ? ids : undefined;
  };
}

function termText(term: Term, kindText: (kind: OperandKind) => string): string {
  if (term.type === "number") return `${term.value}`;
  if (term.type === "operand") return `$${term.operand.name}`;
  if (term.type === "slice") return `(slice ${termText(term.of, kindText)}, ${term.low + term.width - 1}, ${term.low})`;
  const kind = term.type === "distinct" ? [term.kind ? kindText(term.kind) : "?"] : [];
  return `(${term.type} ${kind.concat(term.terms.map((each) => termText(each, kindText))).join(", ")})`;
}

function traitTexts({ fields }: Traits): string[] {
  return Array.from(fields, ([name, value]) => (value === true ? name : `${name} = ${valueText(value)}`));
}

function valueText(value: TraitValue): string {
  if (typeof value !== "object") return `${value}`;
  if ("operand" in value) return value.operand.name;
  return "fields" in value ? `{${traitTexts(value).join(", ")}}` : `[${value.map(valueText).join(", ")}]`;
}
