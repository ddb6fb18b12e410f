// Checks the types of an expression and compiles it to a closure, or to its value when that is constant.
import { spend } from "../engine/budget.ts";
import { Fault } from "../engine/fault.ts";
import { LIMITS } from "../limits.ts";
import { compileOperation } from "../operators/index.ts";
import { concatenateLists } from "../operators/lists.ts";
import { concatenate, toText } from "../operators/strings.ts";
import type { DagNode, Expression, Literal, Paste, Sequence } from "../syntax/ast.ts";
import { Bits, type RawBit } from "../values/bits.ts";
import { toBits, toRawBit } from "../values/convert.ts";
import { narrow, wrap } from "../values/integers.ts";
import { BIT, bitsType, DAG, INT, STRING, UNSET } from "../values/types.ts";
import { Code, Dag, type Raw } from "../values/value.ts";
import {
  constant,
  derived,
  dynamic,
  type Expr,
  expectKnownType,
  expectType,
  isConstant,
  mismatch,
  unify,
  valueIn,
  valuesIn,
} from "./expr.ts";
import { compileInstance } from "./instances.ts";
import { compileAccess, compileName, compileType, findLocal } from "./names.ts";
import type { Scope } from "./scope.ts";
import { compileBitSlice, compileListSlice } from "./slices.ts";

const UNSET_VALUE = constant(UNSET, undefined);

/** With `asText`, as in the name of a def and right of `#`, a leading name that is not local is its own spelling. */
export function compile(node: Expression, scope: Scope, asText = false): Expr {
  switch (node.kind) {
    case "name":
      return compileName(node, scope, asText);
    case "integer":
      return compileInteger(node);
    case "string":
      return constant(STRING, node.text);
    case "code":
      return constant(STRING, new Code(node.text));
    case "unset":
      return UNSET_VALUE;
    case "dag":
      return compileDag(node, scope);
    case "list":
      return compileList(node, scope);
    case "bits":
      return compileBits(node, scope);
    case "operation":
      return compileOperation(node, scope);
    case "paste":
      return compilePaste(node, scope, asText);
    case "access": {
      const { subject } = node;
      const isCall = subject.kind === "reference" && !isBitSlice(subject.name.text, scope);
      return compileAccess(
        node,
        isCall ? compileInstance(subject, scope, false) : compile(subject, scope, asText),
        scope.context,
      );
    }
    case "reference":
      if (isBitSlice(node.name.text, scope)) return compileBitSlice(node, node.name, scope, false);
      return compileInstance(node, scope, true);
    case "bitSlice":
      return compileBitSlice(node, node.subject, scope, asText);
    case "listSlice":
      return compileListSlice(node, compile(node.subject, scope, asText), scope);
  }
}

/** Reports an error in the expression instead of throwing it, so that its neighbours are checked too. */
export function compileAll(nodes: readonly Expression[], scope: Scope): Expr[] {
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

function isBitSlice(name: string, scope: Scope): boolean {
  const { records, globals } = scope.context;
  return !records.classes.has(name) && (findLocal(name, scope) !== undefined || globals.has(name));
}

function compileInteger(node: Literal): Expr {
  const { text } = node;
  if (text[1] !== "b" && text.length < 16) return constant(INT, Number(text) + 0);
  const width = text.length - 2;
  if (text[1] === "b" && width <= LIMITS.bitsWidth)
    return constant(bitsType(width), Bits.ofInteger(width, narrow(BigInt(text))));
  const value = text.length > LIMITS.bitsWidth ? undefined : BigInt(text);
  if (value === undefined || value >= 2n ** 64n || value < -(2n ** 63n))
    throw new Fault("this number does not fit in 64 bits", node);
  return constant(INT, wrap(value));
}

const LITERALS = new Set(["integer", "string", "code", "bits"]);

const slotOf = (expr: Expr) => expr.slot;

function compileDag(node: DagNode, scope: Scope): Expr {
  const operator = compile(node.operator, scope);
  if (LITERALS.has(node.operator.kind)) throw mismatch("the operator of a dag", "a record", operator, node.operator);
  const items = compileAll(node.items, scope);
  for (let at = 0; at < items.length; at++) expectKnownType(items[at], node.items[at]);
  const { name, names } = node;
  const head = operator.slot;
  const slots = items.map(slotOf);
  if (typeof head !== "function" && items.every(isConstant))
    return constant(DAG, new Dag(head, name, slots as Raw[], names));
  return dynamic(DAG, (frame) => new Dag(valueIn(head, frame), name, valuesIn(slots, frame), names));
}

function compileList(node: Sequence, scope: Scope): Expr {
  const items = compileAll(node.items, scope);
  let element = unify(items, node.items, "the elements of a list");
  if (node.type) {
    const stated = compileType(node.type, scope.context);
    for (const [at, item] of items.entries()) expectType(item, stated, node.items[at], "an element of this list");
    element = stated;
  }
  const slots = items.map(slotOf);
  if (items.every(isConstant)) return constant(element.list, slots as Raw[]);
  return dynamic(element.list, (frame) => valuesIn(slots, frame));
}

function compileBits(node: Sequence, scope: Scope): Expr {
  const items = compileAll(node.items, scope);
  let width = 0;
  items.forEach((item, at) => {
    if (item.type.kind !== "bits") expectType(item, BIT, node.items[at], "an element of {…}");
    width += item.type.kind === "bits" ? item.type.width : 1;
  });
  if (width > LIMITS.bitsWidth) throw new Fault(`this is wider than ${LIMITS.bitsWidth} bits`, node);
  return derived(bitsType(width), items, (frame) => {
    spend(width >> 2, node);
    const bits: RawBit[] = [];
    for (let at = items.length - 1; at >= 0; at--) {
      const { type, slot } = items[at];
      const value = valueIn(slot, frame);
      if (type.kind !== "bits") bits.push(toRawBit(value, node.items[at]));
      else {
        const part = toBits(value, type.width, node.items[at]);
        for (let index = 0; index < type.width; index++) bits.push(part.raw(index));
      }
    }
    return Bits.of(bits);
  });
}

function compilePaste(node: Paste, scope: Scope, asText: boolean): Expr {
  const first = compile(node.operands[0], scope, asText);
  const ofLists = first.type.kind === "list";
  const operands = node.operands.map((operand, at) => (at === 0 ? first : compile(operand, scope, !ofLists)));
  const slots = operands.map(slotOf);
  if (ofLists) {
    const type = unify(operands, node.operands, "pasted lists");
    return derived(type, operands, (frame) => concatenateLists(valuesIn(slots, frame), node, scope.context));
  }
  operands.forEach((operand, at) => {
    const { kind } = operand.type;
    if (kind === "list" || kind === "dag")
      throw mismatch("what is pasted to a string", "a string, a number or a record", operand, node.operands[at]);
  });
  return derived(STRING, operands, (frame) => {
    let text = toText(valueIn(slots[0], frame));
    for (let at = 1; at < slots.length; at++) text = concatenate(text, toText(valueIn(slots[at], frame)), node);
    return text;
  });
}
