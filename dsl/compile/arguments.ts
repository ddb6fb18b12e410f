// Template parameters, and the arguments given for them.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { didYouMean } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import type { VariableSlot } from "../engine/environment.ts";
import { ECHO, EvaluationFault } from "../engine/fault.ts";
import type { Parameterized, TemplateParameter } from "../engine/prototype.ts";
import { isConvertible, type Type, UNSET } from "../engine/types.ts";
import { MistypedArgument } from "../engine/value.ts";
import type { Declaration, Expression, ReferenceNode } from "../syntax/ast.ts";
import { coerce, mismatch, POISON, valueIn } from "./expr.ts";
import { compile } from "./expressions.ts";
import { compileType } from "./names.ts";
import type { LexicalScope } from "./scope.ts";

/** An error is reported here, and leaves a value that causes no more of them. */
function compileArgument(
  node: Expression,
  name: string,
  type: Type,
  scope: LexicalScope,
  isLenient = false,
): VariableSlot {
  try {
    const expr = compile(node, scope);
    if (type === UNSET) throw ECHO;
    if (isConvertible(expr.type, type)) return coerce(expr, type, node).slot;
    const fault = mismatch(`the argument '${name}'`, type, expr, node);
    if (!isLenient) throw fault;
    scope.context.report({ ...fault.toDiagnostic(undefined), severity: "warning" });
    return (environment) => new MistypedArgument(name, valueIn(expr.slot, environment));
  } catch (thrown) {
    scope.context.recover(thrown, node);
    return POISON.slot;
  }
}

export function declareParameters(
  declarations: readonly Declaration[],
  template: Parameterized,
  scope: LexicalScope,
): void {
  for (const { name, type: typeNode, value } of declarations) {
    let type = UNSET;
    try {
      type = compileType(typeNode, scope.context);
    } catch (thrown) {
      scope.context.recover(thrown, typeNode);
    }
    try {
      if (name.text === "NAME") throw new EvaluationFault("'NAME' is reserved for the name of the record", name);
      const slot = value && compileArgument(value, name.text, type, scope);
      const { index } = scope.declare("parameter", name, type === UNSET ? POISON : { type, slot });
      template.parameters.push({ name: name.text, type, span: name, index: index as number, optional: !!value });
    } catch (thrown) {
      scope.context.recover(thrown, name);
    }
  }
}

function namedParameter(label: Expression, template: Parameterized, scope: LexicalScope): TemplateParameter {
  if (label.kind !== "name" && label.kind !== "string")
    throw new EvaluationFault("expected the name of a parameter", label);
  const parameter = template.parameters.find(({ name }) => name === label.text);
  if (parameter) {
    if (label.kind === "name") scope.context.referred(label, "parameter", parameter.span, parameter.type);
    return parameter;
  }
  const hint = didYouMean(
    label.text,
    template.parameters.map(({ name }) => name),
  );
  throw new EvaluationFault(`'${template.name}' has no parameter '${label.text}'${hint}`, label);
}

export interface Arguments<Item = VariableSlot> {
  /** The slots that they go to. */
  readonly indices: readonly number[];
  readonly values: readonly Item[];
}

function wrongCall(template: Parameterized, problem: string, span: Span): EvaluationFault {
  return new EvaluationFault(`'${template.name}' ${problem}`, span).note(
    `'${template.name}' is declared`,
    template.span,
  );
}

/** With `isLenient`, an argument of the wrong type is only a warning. */
export function compileArguments(
  node: ReferenceNode,
  template: Parameterized,
  scope: LexicalScope,
  isLenient = false,
): Arguments {
  const { parameters } = template;
  const { pieces } = node;
  const indices = new Array<number>(pieces.length);
  const values = new Array<VariableSlot>(pieces.length);
  let named = false;
  for (let at = 0; at < pieces.length; at++) {
    const { first, last, name } = pieces[at];
    if (last) throw new EvaluationFault(`'${template.name}' takes arguments and not a bit range`, node);
    if (named && !name) throw new EvaluationFault("an argument without a name cannot follow a named one", first);
    named = name !== undefined;
    const parameter = name ? namedParameter(name, template, scope) : parameters[at];
    if (!parameter) {
      throw wrongCall(template, `takes ${count(parameters.length, "argument")}, but is given ${pieces.length}`, first);
    }
    if (name && indices.includes(parameter.index))
      throw new EvaluationFault(`'${parameter.name}' is given twice`, name);
    indices[at] = parameter.index;
    values[at] = compileArgument(first, parameter.name, parameter.type, scope, isLenient);
  }
  for (let at = named ? 0 : pieces.length; at < parameters.length; at++) {
    const { name, type, index, optional } = parameters[at];
    if (!optional && !indices.includes(index))
      throw wrongCall(template, `needs an argument for '${type} ${name}'`, node);
  }
  return { indices, values };
}

/** The slots of a new environment of the template. */
export function withArguments(template: Parameterized, { indices, values }: Arguments): VariableSlot[] {
  const slots = template.slots.slice();
  for (let at = 0; at < indices.length; at++) slots[indices[at]] = values[at];
  return slots;
}
