// Makes calls. One is a `call_sequence` node, whose operands are the callee and then what goes in registers.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { append, mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { asIntegers, I32, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { offsetBy } from "../graph/accesses.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention } from "../patterns/tables.ts";
import type { ValueLeaf } from "../ssa/argument-memory.ts";
import type { Outgoing } from "../ssa/blocks.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { copyMemory, loadLeaves, newVariable, storeLeaves } from "./memory.ts";
import { extensionOf, receive, send, stackArea } from "./pieces.ts";
import { type ArgumentPlace, ArgumentPlacer, type Passed, without } from "./places.ts";

/** The data of a `call_sequence` or a `tail_sequence`. */
export interface CallSite {
  readonly convention: Convention;
  /** For each operand after the callee. */
  readonly arguments: readonly Omit<Outgoing, "node">[];
  readonly results: readonly ArgumentPiece[];
}

/** What a function returns. */
export interface ResultShape {
  readonly leaves: readonly ValueLeaf[];
  readonly attributes: readonly string[];
  readonly size: number;
  readonly alignment: number;
}

export interface CallRequest {
  readonly callee: Node;
  readonly convention: Convention;
  readonly args: readonly (Passed & { readonly node: Node })[];
  readonly result: ResultShape;
  /** Whether the caller has nothing left to do but return the result. */
  readonly isLast: boolean;
  /** Whether the callee is known to have an attribute that is a string. */
  readonly has?: (attribute: string) => boolean;
}

/** The most that a library call is given, as three doubles. */
const LIBRARY_BYTES = 24;

export function findConvention({ processor }: Patterns, name: string): Convention | undefined {
  return processor.conventions.find((each) => each.name === name || each.otherNames.includes(name));
}

/** Undefined if they do not fit. The caller then passes an address for them, before the other arguments. */
export function placeResults(
  { facts }: SsaFunction,
  convention: Convention,
  result: ResultShape,
): ArgumentPlace[] | undefined {
  const placer = new ArgumentPlacer(facts.patterns, convention.results, facts.frame.pointer);
  const places: ArgumentPlace[] = [];
  for (const { type } of result.leaves) {
    const place = placer.place({ type, attributes: result.attributes });
    if (place === undefined) return undefined;
    places.push(place);
  }
  return places;
}

/** Returns the results, or undefined after a tail call. */
export function makeCall(
  ssa: SsaFunction,
  { callee, convention, args, result, isLast, has = () => false }: CallRequest,
): Node[] | undefined {
  const { patterns, frame } = ssa.facts;
  if (frame.rules === undefined) fail(`${patterns.name} cannot make a call, as its description has no Frame`);
  const results = placeResults(ssa, convention, result);
  const memory = results ? undefined : newVariable(ssa, result.size, result.alignment);
  const all = memory ? [{ type: frame.pointer, attributes: [], node: memory.address }, ...args] : args;
  const reserved = convention.reserved.filter(({ unlessAttributes }) => !unlessAttributes.every(has));
  const placer = new ArgumentPlacer(patterns, without(convention.arguments, reserved), frame.pointer, convention);
  const places = mapList(
    all,
    (each) => placer.place(each) ?? fail(`'${convention.name}' has no place for this ${each.type.name}`),
  );
  const isTail =
    isLast &&
    callee.op === "symbol" &&
    convention === ssa.facts.convention &&
    placer.stackSize === (convention.stackStart ?? 0) &&
    !memory &&
    !places.some(({ isIndirect }) => isIndirect) &&
    patterns.stage("select").has("tailcall");
  if (!isTail) frame.addCall(placer.stackSize);
  frame.callees.add(callee.op === "symbol" ? String(callee.data) : undefined);
  // A copy may be a call itself, so all come before the first argument is stored.
  const nodes = mapList(all, (each, at) => copyForCallee(ssa, each, places[at]));
  const outgoing = entryValuesFor(ssa, convention, has);
  for (let at = 0; at < all.length; at++) {
    const { pieces, isIndirect } = places[at];
    if (isIndirect || !all[at].copied) for (const each of send(ssa, nodes[at], all[at], pieces)) outgoing.push(each);
  }
  const site: CallSite = { convention, arguments: outgoing, results: results?.flatMap(({ pieces }) => pieces) ?? [] };
  let operands = [callee];
  for (let at = 0; at < outgoing.length; at++) operands = append(operands, outgoing[at].node);
  ssa.perform(isTail ? "tail_sequence" : "call_sequence", UNTYPED, operands, site);
  if (isTail) return undefined;
  if (memory) return loadLeaves(ssa, result.leaves, memory);
  const attributes = convention.extendsArguments ? result.attributes : [];
  return mapList(result.leaves, ({ type }, at) =>
    receive(ssa, { type, attributes }, (results as ArgumentPlace[])[at].pieces),
  );
}

/** Where a function's attribute says that it needs no such value, neither does its callee. */
function entryValuesFor(
  ssa: SsaFunction,
  { entryValues }: Convention,
  has: (attribute: string) => boolean,
): Outgoing[] {
  const { attributes, patterns, entryValues: own } = ssa.facts;
  const needed = entryValues.filter(({ unlessAttribute: name = "" }) => !has(name) && !attributes.has(`"${name}"`));
  return needed.flatMap((value) => {
    const { bank, register = fail(`a call cannot pass '${value.op}', which has no register of its own`) } = value;
    const sharers = needed.filter((each) => each.bank === bank && each.register === register);
    const node = sharers[0] === value ? own.passOn(ssa, sharers) : undefined;
    if (node === undefined) return [];
    const length = Math.ceil(node.type.bits / patterns.table.banks[bank].bits);
    return { node, bank, registers: Array.from({ length }, (_, at) => register + at) };
  });
}

/** Returns what is then passed. */
function copyForCallee(ssa: SsaFunction, passed: Passed & { node: Node }, place: ArgumentPlace): Node {
  const { graph } = ssa;
  const { node, copied } = passed;
  if (copied === undefined && !place.isIndirect) return node;
  const { widened } = place;
  const value = widened
    ? graph.make(extensionOf(passed), widened, [graph.make("bitcast", asIntegers(node.type), [node])])
    : node;
  const { size, alignment } = copied ?? shapeOf(value.type, ssa);
  const area = place.isIndirect ? newVariable(ssa, size, alignment) : stackArea(ssa, "outgoing");
  const address = offsetBy(graph, area.address, Math.max(0, place.isIndirect ? 0 : place.pieces[0].stackOffset));
  const to = { address, space: area.space, alignment };
  if (copied) copyMemory(ssa, to, { ...to, address: node }, graph.constant(node.type, BigInt(size)));
  else storeLeaves(ssa, [{ type: value.type, offset: 0 }], [value], to);
  return address;
}

function shapeOf(type: ValueType, { facts }: SsaFunction): ResultShape {
  const size = 2 ** Math.ceil(Math.log2(Math.ceil(type.bits / 8)));
  const leaves = type === UNTYPED ? [] : [{ type, offset: 0 }];
  return { leaves, attributes: [], size, alignment: Math.min(size, facts.frame.rules?.alignment ?? 1) };
}

/** C's `int`, which is narrower than 32 bits where a pointer is. */
export function libraryInt({ facts: { frame } }: SsaFunction): ValueType {
  return frame.pointer.bits < I32.bits ? frame.pointer : I32;
}

export function callLibrary(ssa: SsaFunction, name: string, type: ValueType, operands: readonly Node[]): Node {
  const { graph, facts } = ssa;
  const { patterns } = facts;
  const convention = findConvention(patterns, "ccc");
  if (!patterns.table.hasLibrary) fail(`this needs a call of ${name}, and ${patterns.name} has no library`);
  if (convention === undefined || !patterns.stage("select").has("call"))
    fail(`this needs a call of ${name}, and ${patterns.name} has no pattern for one`);
  // These functions' narrow integers are C's `int`, or have only their low bits read.
  const args = mapList(operands, (node) => ({ type: node.type, attributes: ["signext"], node }));
  const callee = graph.symbol(patterns.pointerTo(0), name);
  const results = makeCall(ssa, { callee, convention, args, result: shapeOf(type, ssa), isLast: false });
  return results?.[0] ?? graph.make("sequence", UNTYPED, []);
}

/** Library calls are made after the variables have their places, so the room for their arguments is kept before. */
export function keepRoomForLibraryCalls({ facts: { patterns, frame } }: SsaFunction): void {
  const convention = findConvention(patterns, "ccc");
  if (convention === undefined || convention.stackSlot === 0) return;
  const { bank, registers } = new ArgumentPlacer(patterns, convention.arguments, frame.pointer).remaining();
  const inRegisters = (registers.length * patterns.table.banks[bank].bits) / 8;
  frame.keepForCalls((convention.stackStart ?? 0) + Math.max(0, LIBRARY_BYTES - inRegisters));
}
