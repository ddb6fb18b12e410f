// Calls, of functions and of the intrinsics that the description declares.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import { I32, UNTYPED } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { makeCall } from "../abi/calls.ts";
import { callEach, mayCallApart } from "../abi/each-callee.ts";
import type { Passed } from "../abi/places.ts";
import { requireHarmless } from "./attributes.ts";
import { onEachLane, readArithmetic } from "./floats.ts";
import { FUNCTION_ATTRIBUTES } from "./harmless.ts";
import { type IntrinsicCall, intrinsicNamed } from "./intrinsics.ts";
import type { FunctionScope } from "./reading.ts";
import { readLeading, readPassing, resultShape } from "./signature.ts";
import type { IrType } from "./types.ts";
import type { IrValue } from "./values.ts";

export interface CallArgument extends Passed {
  readonly node: Node;
  /** Of a pointer. */
  readonly space: number;
  readonly alignment: number;
}

/** An instruction that could follow `ret` is on another line, and `ret void` returns no name. */
const RETURNS = /ret\s+(?:void\b|[^%\n\r]*(?:%(?:"[^"]*"|[-\w.$]+)\s+)?(%(?:"[^"]*"|[-\w.$]+))\s*(?:[,}\n\r;]|$))/y;
const IGNORED =
  /^llvm\.(dbg\.|lifetime\.|assume$|experimental\.noalias|va_end|donothing|sideeffect|prefetch|fake\.use|invariant\.end)/;
/** The prelude declares these for patterns, but they are read as simpler operations where that can be done. */
const ALWAYS_BUILT = new Set(["abs", "fshl", "fshr", "fmuladd"]);
const indexes = new WeakMap<Operations, Map<string, string>>();

/** An overloaded intrinsic's name is followed by its types. */
const withoutTypes = (name: string): string => name.replace(/(\.(v\d+)?[ifp]\d+)+$/, "");

export function findIntrinsic(operations: Operations, name: string): string | undefined {
  const index = remember(indexes, operations, () => {
    const named = Object.entries(operations).filter(([, operation]) => operation?.intrinsic);
    return new Map(named.map(([op, operation]) => [operation?.intrinsic ?? "", op]));
  });
  return index.get(name) ?? index.get(withoutTypes(name));
}

export function readCall(reading: FunctionScope, flags: readonly string[], span: Span): IrValue {
  const { values, ssa } = reading;
  const { tokens, types } = values;
  const leading = readLeading(values);
  const type = types.read();
  const fixed = tokens.accept("(") ? tokens.list(")", () => tokens.accept("...") || types.read()).indexOf(true) : -1;
  if (tokens.at("asm")) tokens.fail("inline assembly is not supported");
  const name = tokens.text.slice(1);
  if (tokens.text[0] === "@" && (name.startsWith("llvm.") || findIntrinsic(reading.operations, name)))
    return readIntrinsic(reading, name, type, flags, span);
  const global = tokens.text;
  const callee = values.read(ssa.facts.patterns.pointerTo(0));
  const args = readArguments(reading, fixed);
  const convention = reading.signature.findConvention(leading.convention, span);
  if (convention.isEntryPoint || convention.argumentMemory)
    fail(`a function of '${convention.name}' cannot be called`, span);
  if (fixed >= 0 && args.some(({ isVariadic }) => isVariadic)) reading.signature.checkVariadic(convention, span);
  const result = resultShape(type, leading.attributes, span);
  const isMarked = flags.includes("tail") || flags.includes("musttail");
  const isLast = isMarked && !args.some(({ copied }) => copied) && returnsResult(reading, leading.attributes);
  const has = (attribute: string): boolean =>
    attribute !== "" && reading.module.callees.of(global).has(`"${attribute}"`);
  const request = { callee, convention, args, result, isLast, has };
  const leaves = mayCallApart(ssa, callee)
    ? callEach(ssa, callee, (address) => makeCall(ssa, { ...request, callee: address }) as Node[])
    : makeCall(ssa, request);
  if (leaves === undefined) reading.hasLeft = true;
  else if (flags.includes("musttail")) fail("this call cannot be made as a jump, which 'musttail' needs", span);
  const results = leaves ?? result.leaves.map((leaf) => values.graph.undef(leaf.type));
  return type.value === UNTYPED ? results : results[0];
}

/** Whether the next instruction returns what the call that has just been read does, extended in the same way. */
function returnsResult({ values, module, signature }: FunctionScope, attributes: readonly string[]): boolean {
  const { tokens, graph } = values;
  module.readAttachments();
  const { text } = tokens.span.source;
  RETURNS.lastIndex = tokens.start;
  const found = signature.entry.returnsInRegisters ? RETURNS.exec(text) : null;
  if (found === null || found[1] === undefined) return found !== null;
  const isResult = text.startsWith(found[1], graph.start) && /[\s=]/.test(text[graph.start + found[1].length]);
  return (
    isResult &&
    ["zeroext", "signext"].every((each) => attributes.includes(each) || !signature.resultAttributes.includes(each))
  );
}

/** Those from the `fixed`th on are variadic, unless that is -1. It reads the call's attributes too. */
function readArguments(reading: FunctionScope, fixed: number): CallArgument[] {
  const { values } = reading;
  const { tokens, types } = values;
  const args: CallArgument[] = [];
  let count = 0;
  tokens.expect("(");
  tokens.list(")", () => {
    const type = types.read();
    const { attributes, copied, alignment } = readPassing(values);
    const isVariadic = fixed >= 0 && count++ >= fixed;
    for (const node of values.leaves(type))
      args.push({ type: node.type, attributes, isVariadic, copied, node, space: type.addressSpace ?? 0, alignment });
  });
  readCallAttributes(reading);
  if (tokens.at("[")) tokens.fail("operand bundles are not supported");
  return args;
}

/** Any other word starts the next instruction, or is refused as one. */
function readCallAttributes({ module: { tokens, groups, harmless }, ssa }: FunctionScope): void {
  while (tokens.text[0] === '"' || /^#\d/.test(tokens.text) || FUNCTION_ATTRIBUTES.has(tokens.text)) {
    if (tokens.isBefore(":")) return;
    for (const each of groups.read(tokens)) {
      requireHarmless(each, harmless);
      if (each.name === "returns_twice") ssa.facts.frame.returnsTwice = true;
    }
  }
}

function readIntrinsic(
  reading: FunctionScope,
  name: string,
  type: IrType,
  flags: readonly string[],
  span: Span,
): IrValue {
  const { tokens } = reading.values;
  const build = intrinsicNamed(withoutTypes(name));
  const op = findIntrinsic(reading.operations, name);
  if (op === undefined && build === undefined && !IGNORED.test(name))
    tokens.fail(`the intrinsic ${name} is not supported`);
  tokens.next();
  if (op === undefined && build === undefined) {
    tokens.skip();
    readCallAttributes(reading);
    // The bundles of llvm.assume are more assumptions.
    if (name === "llvm.assume" && tokens.at("[")) tokens.skip();
    return NO_NODES;
  }
  const passed = readArguments(reading, -1);
  const call: IntrinsicCall = { reading, type, passed, args: mapList(passed, ({ node }) => node), span };
  const value = build && (op === undefined || ALWAYS_BUILT.has(op)) ? build(call) : declared(op as string, call, flags);
  return value ?? fail(`these are not the arguments of ${name}`, span);
}

function declared(
  op: string,
  { reading, type: { value: type, fields = [] }, args, span }: IntrinsicCall,
  flags: readonly string[],
): IrValue | undefined {
  const { ssa, operations } = reading;
  const { graph } = ssa;
  const { hasEffects, arity = args.length, isUniformlyTyped, isLanewise } = operations[op] ?? {};
  if (args.length !== arity || (isUniformlyTyped && args.some((arg) => arg.type !== type))) return undefined;
  const given = arity === 0 && (ssa.facts.entryValues.read(ssa, op) ?? ssa.facts.storedParameters?.read(ssa, op));
  if (given) return given.type === type ? given : undefined;
  if (op === "fsqrt") return readArithmetic(reading, op, args, flags, span);
  if (isLanewise && type.lanes > 1) return onEachLane(graph, op, type, args);
  const call = hasEffects ? ssa.perform(op, type, args) : reading.arithmetic(op, type, args, span);
  if (type !== UNTYPED) return call;
  return fields.map((field, index) =>
    graph.make("output", field.type.value, [call, graph.constant(I32, BigInt(index))]),
  );
}
