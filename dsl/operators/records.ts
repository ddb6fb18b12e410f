// Operators that test types and look records up.
import { didYouMean, type Span } from "../../runtime/diagnostics/index.ts";
import type { Evaluator } from "../compile/context.ts";
import { constant, derived, describe, dynamic, type Expr, runOf, valueIn } from "../compile/expr.ts";
import { Bits } from "../engine/bits.ts";
import { spend } from "../engine/budget.ts";
import { convert } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { ECHO, EvaluationFault } from "../engine/fault.ts";
import { compareText } from "../engine/show.ts";
import { bitsType, INT, isConvertible, STRING, type Type, UNSET } from "../engine/types.ts";
import { asString, Dag, isList, isResolved, type Raw, Unresolved } from "../engine/value.ts";
import {
  anything,
  type BangOperator,
  type Call,
  compileOperands,
  type Operators,
  STUCK,
  strict,
  string,
  stuck,
} from "./operator.ts";
import { withPattern } from "./patterns.ts";
import { toText } from "./strings.ts";

/** Whether a value converts to a type. */
export function hasType(value: Raw, type: Type): boolean {
  if (value instanceof Def) return isConvertible(value.layout.type, type);
  if (value instanceof Bits) return isConvertible(bitsType(value.width), type);
  if (value instanceof Dag) return type.kind === "dag";
  if (isList(value))
    return type.kind === "list" && value.every((item) => item === undefined || hasType(item, type.element));
  if (typeof value === "number" || typeof value === "bigint") return isConvertible(INT, type);
  return asString(value) !== undefined && type === STRING;
}

function checkClass(def: Def, type: Type, span: Span): Def {
  if (hasType(def, type)) return def;
  if (def.layout.damaged) throw ECHO;
  throw new EvaluationFault(`'${def.name}' does not derive from ${type}`, span).note(
    `'${def.name}' is defined`,
    def.span,
  );
}

/** Finding the nearest name is slow, so it waits until the fault is reported. */
class MissingRecord extends EvaluationFault {
  override premature = true;
  private readonly explain: () => string;

  constructor(name: string, span: Span, context: Evaluator) {
    super(`no record is named '${name}'`, span);
    this.explain = () =>
      didYouMean(
        name,
        context.records.defs.map((def) => def.name),
      );
  }

  override toDiagnostic(
    ...place: Parameters<EvaluationFault["toDiagnostic"]>
  ): ReturnType<EvaluationFault["toDiagnostic"]> {
    return { ...super.toDiagnostic(...place), message: this.message + this.explain() };
  }
}

function compileCast(call: Call, type: Type): Expr {
  const {
    node,
    scope: { context },
  } = call;
  const [source] = compileOperands(call, [anything]);
  const read = runOf(source);
  const from = source.type;
  if (type === STRING && from.kind !== "list" && from.kind !== "dag")
    return derived(type, [source], (environment) => toText(read(environment)));
  if (type.kind === "record" && (from === STRING || from.kind === "record" || from.kind === "dag" || from === UNSET)) {
    return derived(type, [source], (environment) => {
      const value = read(environment);
      if (value instanceof Def) return checkClass(value, type, node);
      const name = asString(value);
      if (name === undefined) return value === undefined ? value : stuck(call, [value]);
      spend(name.length >> 3, node);
      const def = context.records.visible(name);
      if (def) return checkClass(def, type, node);
      throw context.isLost(name) ? ECHO : new MissingRecord(name, node, context);
    });
  }
  const numeric = type.numeric && isConvertible(from, type);
  if (from.kind !== "dag" && !isConvertible(from, type) && !isConvertible(type, from)) {
    throw new EvaluationFault(`${describe(source, node.operands[0])}, which cannot be cast to ${type}`, node);
  }
  return derived(type, [source], (environment) => {
    const value = read(environment);
    const castable = value === undefined || value instanceof Unresolved || numeric || hasType(value, type);
    return castable ? convert(value, type, node.operands[0]) : stuck(call, [value]);
  });
}

function compileIsA(call: Call, type: Type): Expr {
  const [subject] = compileOperands(call, [anything]);
  if (subject.type !== UNSET && isConvertible(subject.type, type)) return constant(INT, 1);
  if (subject.type !== UNSET && (type.kind !== "record" || subject.type.kind !== "record")) return constant(INT, 0);
  return derived(INT, [subject], (environment) => {
    const value = valueIn(subject.slot, environment);
    return value === undefined || value instanceof Unresolved ? stuck(call, [value]) : Number(hasType(value, type));
  });
}

/** Runs of digits compare as numbers: the longer run is the greater. */
function sortKey(name: string): string {
  return name.replace(/\d+/g, (run) => `0${String.fromCharCode(run.length)}${run}`);
}

/** A look-up whose answer changes as records are defined, so it is never constant. */
function lookUp(
  least: number,
  result: (type: Type) => Type,
  find: (text: string | undefined, type: Type, call: Call, self: Def | undefined) => Raw,
): BangOperator {
  return typed([least, 1], (call, type) => {
    if (type.kind !== "record")
      throw new EvaluationFault(`${call.node.operator} needs a class, and not ${type}`, call.node.type);
    const [operand] = compileOperands(call, [string]);
    call.scope.context.oldestRead = 0;
    return dynamic(result(type), (environment) => {
      const value = operand && valueIn(operand.slot, environment);
      const text = asString(value);
      return operand && text === undefined ? stuck(call, [value]) : find(text, type, call, environment.self);
    });
  });
}

function exists(name: string | undefined, type: Type, { scope }: Call): Raw {
  return Number(hasType(scope.context.records.visible(name as string), type));
}

function instances(pattern: string | undefined, type: Type, { scope, node }: Call, self: Def | undefined): Raw {
  const { records } = scope.context;
  const all = records.derivedFromKey(type.classes[0].key).filter((def) => def.id <= records.horizon && def !== self);
  spend(16 * all.length, node);
  const found =
    pattern === undefined
      ? all
      : withPattern(pattern, Number.POSITIVE_INFINITY, node, (matcher) => all.filter((def) => matcher.test(def.name)));
  const keyed = found.map((def) => ({ def, key: sortKey(def.name) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ def }) => def);
}

function typed(arity: BangOperator["arity"], compile: (call: Call, type: Type) => Expr): BangOperator {
  return { arity, typeArgument: "required", compile: (call) => compile(call, call.type as Type) };
}

export const records = (): Operators => ({
  "!cast": typed([1, 1], compileCast),
  "!isa": typed([1, 1], compileIsA),
  "!exists": lookUp(1, () => INT, exists),
  "!instances": lookUp(0, (type) => type.list, instances),
  "!initialized": strict([anything], INT, (_, value) => {
    if (value === undefined || (value instanceof Unresolved && !value.operands)) return 0;
    return isResolved(value) ? 1 : STUCK;
  }),
});
