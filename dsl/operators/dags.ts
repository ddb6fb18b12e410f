import type { Span } from "../../runtime/diagnostics/index.ts";
import { asInteger } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { EvaluationFault } from "../engine/fault.ts";
import type { Integer } from "../engine/integers.ts";
import { showBriefly } from "../engine/show.ts";
import { ANY_RECORD, DAG, INT, STRING } from "../engine/types.ts";
import { asString, Dag, isList, type Raw, Unresolved } from "../engine/value.ts";
import { checkLength } from "./lists.ts";
import {
  anything,
  type BangOperand,
  type Call,
  dag,
  list,
  type Operators,
  operand,
  record,
  STUCK,
  strict,
  string,
  stuck,
  variadic,
} from "./operator.ts";
import { hasType } from "./records.ts";

function concatenate(values: Raw[], call: Call): Raw {
  let operator: Raw;
  let name: string | undefined;
  let items: readonly Raw[] = [];
  let names: readonly (string | undefined)[] = [];
  for (const part of values) {
    if (!(part instanceof Dag) || part.operator instanceof Unresolved) return stuck(call, values);
    if (operator && part.operator && operator !== part.operator) {
      const operators = `'${showBriefly(operator)}' and '${showBriefly(part.operator)}'`;
      throw new EvaluationFault(`!con needs dags with one operator, but these have ${operators}`, call.node);
    }
    operator ??= part.operator;
    name ??= part.name;
    if (part.items.length === 0) continue;
    checkLength(items.length + part.items.length, call.node, 2);
    names = items.length === 0 ? part.names : names.concat(part.names);
    items = items.length === 0 ? part.items : items.concat(part.items);
  }
  return new Dag(operator, name, items, names);
}

function build(span: Span, operator: Raw, items: Raw, labels: Raw): Raw | typeof STUCK {
  const sized = items ?? labels;
  if (!isList(sized) || (labels !== undefined && !isList(labels))) return STUCK;
  if (labels && labels.length !== sized.length) {
    throw new EvaluationFault(`!dag is given ${sized.length} arguments and ${labels.length} names`, span);
  }
  if (labels?.some((label) => label instanceof Unresolved)) return STUCK;
  checkLength(sized.length, span);
  const blanks = sized.map(() => undefined);
  return new Dag(operator, undefined, items ? sized : blanks, labels ? labels.map(asString) : blanks);
}

function indexOf({ items, names }: Dag, key: Integer | string, span: Span): number {
  checkLength(items.length, span, 1);
  const index = typeof key === "string" ? names.indexOf(key) : Number(key);
  if (index >= 0 && index < items.length) return index;
  const missing = typeof key === "string" ? `named '${key}'` : `${key}: it has ${items.length}`;
  throw new EvaluationFault(`this dag has no argument ${missing}`, span);
}

export const dags = (): Operators => {
  const key = operand("an index or a name", [INT, STRING], (value) => asString(value) ?? asInteger(value));
  const index = operand("an index", [INT], asInteger);
  const label: BangOperand<string | undefined> = {
    ...string,
    mayBeUnset: true,
    read: (value) => (value === undefined ? value : string.read(value)),
  };
  const listOrUnset: BangOperand<Raw> = { ...list, mayBeUnset: true, read: anything.read };
  const labels: BangOperand<Raw> = {
    ...operand("a list of strings", [STRING.list], asString),
    mayBeUnset: true,
    read: anything.read,
  };
  return {
    "!con": variadic(dag, DAG, concatenate),
    "!dag": strict([record, listOrUnset, labels], DAG, build),
    "!getdagopname": strict([dag], STRING, (_, { name }) => name),
    "!getdagname": strict([dag, index], STRING, (span, node, at) => node.names[indexOf(node, at, span)]),
    "!setdagop": strict(
      [dag, record],
      DAG,
      (_, { items, names }, operator) => new Dag(operator, undefined, items, names),
    ),
    "!setdagopname": strict(
      [dag, label],
      DAG,
      (_, { operator, items, names }, name) => new Dag(operator, name, items, names),
    ),
    "!setdagarg": strict([dag, key, anything], DAG, (span, node, at, item) => {
      return new Dag(node.operator, node.name, node.items.with(indexOf(node, at, span), item), node.names);
    }),
    "!setdagname": strict([dag, key, label], DAG, (span, node, at, name) => {
      return new Dag(node.operator, node.name, node.items, node.names.with(indexOf(node, at, span), name));
    }),
    "!getdagop": {
      arity: [1, 1],
      typeArgument: "optional",
      compile(call) {
        const type = call.type ?? ANY_RECORD;
        if (type.kind !== "record") throw new EvaluationFault("the operator of a dag is a record", call.node.type);
        return strict([dag], type, (span, { operator }) => {
          if (!(operator instanceof Def) || hasType(operator, type)) return operator;
          throw new EvaluationFault(`the operator '${operator.name}' does not derive from ${type}`, span);
        }).compile(call);
      },
    },
    "!getdagarg": {
      arity: [2, 2],
      typeArgument: "required",
      compile(call) {
        const type = call.type ?? ANY_RECORD;
        return strict([dag, key], type, (span, node, at) => {
          const item = node.items[indexOf(node, at, span)];
          return item instanceof Unresolved || hasType(item, type) ? item : undefined;
        }).compile(call);
      },
    },
  };
};
