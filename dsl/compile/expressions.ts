// Checks the types of an expression and compiles it to a closure, or to its value when that is constant.

import { Bits, type RawBit } from "../engine/bits.ts";
import { spend } from "../engine/budget.ts";
import { toBits, toRawBit } from "../engine/convert.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { narrow, wrap } from "../engine/integers.ts";
import { BIT, bitsType, DAG, INT, STRING, UNSET } from "../engine/types.ts";
import { CodeString, Dag, MistypedArgument, type Raw } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import type { DagNode, Expression, LiteralNode, Name, Sequence } from "../syntax/ast.ts";
import {
  areValues,
  constant,
  derived,
  dynamic,
  type Expr,
  expectKnownType,
  expectType,
  mismatch,
  slotsOf,
  unify,
  valueIn,
  valuesIn,
} from "./expr.ts";
import { compileInstance } from "./instances.ts";
import { compileAccess, compileName, compileType, findLocal } from "./names.ts";
import type { LexicalScope } from "./scope.ts";
import { compileBitSlice, compileListSlice } from "./slices.ts";

const UNSET_VALUE = constant(UNSET, undefined);

/** With `asText`, as in the name of a def and right of `#`, a leading name that is not local is its own spelling. */
export function compile(node: Expression, scope: LexicalScope, asText = false): Expr {
  switch (node.kind) {
    case "name":
      return compileName(node, scope, asText);
    case "integer":
      return compileInteger(node);
    case "string":
      return constant(STRING, node.text);
    case "code":
      return constant(STRING, new CodeString(node.text));
    case "unset":
      return UNSET_VALUE;
    case "dag":
      return compileDag(node, scope);
    case "list":
      return compileList(node, scope);
    case "bits":
      return compileBits(node, scope);
    case "operation":
    case "paste":
      return scope.context.compileOperator(node, scope, asText);
    case "access": {
      const { subject } = node;
      const isCall = subject.kind === "reference" && !isBitSlice(subject.name, scope);
      return compileAccess(
        node,
        isCall ? compileInstance(subject, scope, false) : compile(subject, scope, asText),
        scope.context,
      );
    }
    case "reference":
      if (isBitSlice(node.name, scope)) return compileBitSlice(node, node.name, scope, false);
      return compileInstance(node, scope, true);
    case "bitSlice":
      return compileBitSlice(node, node.subject, scope, asText);
    case "listSlice":
      return compileListSlice(node, scope, asText);
  }
}

/** Reports an error in the expression instead of throwing it, so that its neighbours are checked too. */
export function compileAll(nodes: readonly Expression[], scope: LexicalScope): Expr[] {
  let failure: unknown;
  const exprs = new Array<Expr>(nodes.length);
  for (let at = 0; at < nodes.length; at++) {
    try {
      exprs[at] = compile(nodes[at], scope);
    } catch (thrown) {
      if (failure) scope.context.recover(failure, nodes[at]);
      failure = thrown;
    }
  }
  if (failure) throw failure;
  return exprs;
}

/** A class goes before a value of its name, but a library's class does not go before bits. */
function isBitSlice(name: Name, scope: LexicalScope): boolean {
  const { records, globals } = scope.context;
  const found = records.classAt(name.text, name);
  if (found && !records.provenance.isLibrary(found.span)) return false;
  const value = findLocal(name.text, scope) ?? globals.get(name.text);
  return value !== undefined && (!found || ("expr" in value ? value.expr : value).type.kind === "bits");
}

function compileInteger(node: LiteralNode): Expr {
  const { text } = node;
  if (text[1] !== "b" && text.length < 16) return constant(INT, Number(text) + 0);
  const width = text.length - 2;
  if (text[1] === "b" && width <= LIMITS.bitsWidth)
    return constant(bitsType(width), Bits.ofInteger(width, narrow(BigInt(text))));
  const value = text.length > LIMITS.bitsWidth ? undefined : BigInt(text);
  if (value === undefined || value >= 2n ** 64n || value < -(2n ** 63n))
    throw new EvaluationFault("this number does not fit in 64 bits", node);
  return constant(INT, wrap(value));
}

const LITERALS = new Set(["integer", "string", "code", "bits"]);

function compileDag(node: DagNode, scope: LexicalScope): Expr {
  const operator = compile(node.operator, scope);
  if (LITERALS.has(node.operator.kind)) throw mismatch("the operator of a dag", "a record", operator, node.operator);
  const items = compileAll(node.items, scope);
  for (let at = 0; at < items.length; at++) expectKnownType(items[at], node.items[at]);
  const { name, names } = node;
  const head = operator.slot;
  const slots = slotsOf(items);
  if (typeof head !== "function" && areValues(slots)) return constant(DAG, new Dag(head, name, slots, names));
  return dynamic(DAG, (environment) => {
    const dag = new Dag(valueIn(head, environment), name, valuesIn(slots, environment), names);
    return dag.size > 0 ? dag : new Dag(asGiven(dag.operator), name, dag.items.map(asGiven), names);
  });
}

/** A dag holds values of any type. */
const asGiven = (value: Raw): Raw => (value instanceof MistypedArgument ? value.given : value);

function compileList(node: Sequence, scope: LexicalScope): Expr {
  const items = compileAll(node.items, scope);
  let element = unify(items, node.items, "the elements of a list");
  if (node.type) {
    const stated = compileType(node.type, scope.context);
    for (const [at, item] of items.entries()) expectType(item, stated, node.items[at], "an element of this list");
    element = stated;
  }
  const slots = slotsOf(items);
  if (areValues(slots)) return { type: element.list, slot: slots };
  return dynamic(element.list, (environment) => valuesIn(slots, environment));
}

function compileBits(node: Sequence, scope: LexicalScope): Expr {
  const items = compileAll(node.items, scope);
  let width = 0;
  items.forEach((item, at) => {
    if (item.type.kind !== "bits") expectType(item, BIT, node.items[at], "an element of {…}");
    width += item.type.kind === "bits" ? item.type.width : 1;
  });
  if (width > LIMITS.bitsWidth) throw new EvaluationFault(`this is wider than ${LIMITS.bitsWidth} bits`, node);
  return derived(bitsType(width), items, (environment) => {
    spend(width >> 2, node);
    const bits: RawBit[] = [];
    for (let at = items.length - 1; at >= 0; at--) {
      const { type, slot } = items[at];
      const value = valueIn(slot, environment);
      if (type.kind !== "bits") bits.push(toRawBit(value, node.items[at]));
      else {
        const part = toBits(value, type.width, node.items[at]);
        for (let index = 0; index < type.width; index++) bits.push(part.raw(index));
      }
    }
    return Bits.of(bits);
  });
}
