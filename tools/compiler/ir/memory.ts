// Variables on the stack, loads, stores and address arithmetic. A pointer is an integer.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { newVariable, storeLeaves } from "../abi/memory.ts";
import { accessArgs, argsAt, type MemoryPlace, resize } from "../graph/accesses.ts";
import type { Graph } from "../graph/graph.ts";
import { performVolatile, readAtomicAccess } from "./atomics.ts";
import type { FunctionScope } from "./reading.ts";
import type { Tokens } from "./tokens.ts";
import { arrayOf, type IrType, leavesOf } from "./types.ts";
import type { IrValue, ValueReader } from "./values.ts";

/** Reads a pointer's type and its value. */
export function readPointer(values: ValueReader): { address: Node; space: number } {
  const { start } = values.tokens;
  const { value, addressSpace: space = fail("expected a pointer", values.tokens.spanAt(start)) } = values.types.read();
  return { address: values.read(value), space };
}

/** Reads `, align N`, if it is there. */
export function readAlignment(tokens: Tokens, usual: number): number {
  if (!tokens.accept(",") || !tokens.accept("align")) return usual;
  const { start } = tokens;
  const bytes = tokens.count();
  const isPower = bytes > 0 && 2 ** (31 - Math.clz32(bytes)) === bytes;
  return isPower || bytes === 2 ** 32 ? bytes : fail("an alignment must be a power of two", tokens.spanAt(start));
}

function readPlace(values: ValueReader, accessed: IrType): MemoryPlace {
  values.tokens.expect(",");
  const { address, space } = readPointer(values);
  return { address, space, alignment: readAlignment(values.tokens, accessed.alignment) };
}

export function readLoad(reading: FunctionScope, flags: readonly string[], span: Span): IrValue {
  const { values, ssa } = reading;
  const { graph } = values;
  if (flags.includes("atomic")) return readAtomicAccess(reading, "atomic_load", values.types.readValue().value, []);
  const type = values.types.read();
  const place = readPlace(values, type);
  const load = (leaf: ValueType, args: readonly Node[]): Node => {
    if (flags.includes("volatile")) return performVolatile(ssa, "load", leaf, args);
    return reading.ordersLoads ? graph.effect("load", leaf, args) : graph.make("load", leaf, args);
  };
  if (type.value !== UNTYPED) return load(type.value, accessArgs(graph, place.address, place.space, place.alignment));
  return leavesOf(type, span).map((leaf) => load(leaf.type, argsAt(graph, place, leaf.offset)));
}

export function readStore(reading: FunctionScope, flags: readonly string[], span: Span): IrValue {
  const { values, ssa } = reading;
  if (flags.includes("atomic")) return readAtomicAccess(reading, "atomic_store", UNTYPED, [values.typed()]);
  const type = values.types.read();
  const stored = values.value(type);
  const place = readPlace(values, type);
  if ("op" in stored) {
    const args = [stored, place.address, values.graph.word(place.space), values.graph.word(place.alignment)];
    if (flags.includes("volatile")) performVolatile(ssa, "store", UNTYPED, args);
    else ssa.perform("store", UNTYPED, args);
  } else storeLeaves(ssa, leavesOf(type, span), stored, place);
  return NO_NODES;
}

export function readAlloca(reading: FunctionScope, _: readonly string[], span: Span): Node {
  const { values, ssa } = reading;
  const { tokens, types, graph } = values;
  const { frame } = ssa.facts;
  const type = types.read();
  let count: Node | undefined;
  let { alignment } = type;
  let space = 0;
  while (tokens.accept(",") && tokens.text[0] !== "!") {
    if (tokens.accept("align")) alignment = 2 ** Math.ceil(Math.log2(tokens.count() || 1));
    else if (tokens.at("addrspace")) space = types.readAddressSpace();
    else count = values.typed();
  }
  const rules = reading.needsFrame(span);
  if (space !== rules.addressSpace) fail(`the stack is in address space ${rules.addressSpace}`, span);
  if (graph.home.enter === ssa.blocks[0].enter && (count === undefined || count.op === "imm")) {
    const { address } = newVariable(ssa, type.size * Number(count?.value ?? 1n), alignment);
    return frame.isTooLarge ? fail("a function's variables may take at most 1 GiB", span) : address;
  }
  const word = frame.pointer;
  const constant = (value: number): Node => graph.constant(word, BigInt(value));
  const size = count
    ? graph.make("mul", word, [resize(graph, count, word, "zext"), constant(type.size)])
    : constant(type.size);
  // The arguments of calls stay at the bottom of the stack.
  const outgoing = graph.make("outgoing_size", word, NO_NODES);
  const top = graph.make("add", word, [reading.stackPointer(span), outgoing]);
  const address = graph.make("and", word, [
    graph.make("sub", word, [top, size]),
    constant(-Math.max(alignment, rules.alignment)),
  ]);
  reading.moveStackPointer(graph.make("sub", word, [address, outgoing]), span);
  return address;
}

export function readAddress(values: ValueReader, span: Span): Node {
  const { tokens, graph } = values;
  let indexed = arrayOf(values.types.read(), 0);
  tokens.expect(",");
  const pointer = values.types.readValue();
  const { value: word, indexBits = word.bits } = pointer.element ?? pointer;
  if (indexBits !== word.bits) fail("arithmetic on pointers to this address space is not supported", span);
  let address = values.read(pointer.value);
  // It is added last, where a load or a store can take it.
  let offset = 0n;
  while (tokens.accept(",") && tokens.text[0] !== "!") {
    let index = values.typed();
    const field = index.op === "imm" ? indexed.fields?.[Number(BigInt.asUintN(32, index.value))] : undefined;
    indexed = field?.type ?? indexed.element ?? fail("an index selects nothing in this type", span);
    const type = withLanes(word, Math.max(address.type.lanes, index.type.lanes));
    address = inEachLane(graph, address, type);
    const size = BigInt(indexed.size);
    const isSum = index.op === "add" || (index.op === "or" && index.data === "nuw");
    if (isSum && index.type === word && index.args[1].op === "imm") {
      offset += index.args[1].signed * size;
      index = index.args[0];
    }
    if (field) offset += BigInt(field.offset);
    else if (index.op === "imm" && index.type.lanes === 1) offset += index.signed * size;
    else {
      const count = inEachLane(graph, resize(graph, index, withLanes(word, index.type.lanes), "sext"), type);
      const scaled =
        size === 1n ? count : graph.make("mul", type, [count, inEachLane(graph, graph.constant(word, size), type)]);
      address = graph.make("add", type, [address, scaled]);
    }
  }
  const { type } = address;
  return offset === 0n
    ? address
    : graph.make("add", type, [address, inEachLane(graph, graph.constant(word, offset), type)]);
}

function inEachLane(graph: Graph, node: Node, type: ValueType): Node {
  return node.type === type ? node : graph.make("splat", type, [node]);
}
