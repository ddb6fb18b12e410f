// Loads, stores and address arithmetic. A pointer is an integer.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { I32, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrType } from "./types.ts";
import type { ValueReader } from "./values.ts";

export function resize(graph: Graph, node: Node, type: ValueType, extension: string): Node {
  return graph.make(type.bits < node.type.bits ? "vtrunc" : extension, type, [node]);
}

function readAccessed({ tokens, types }: ValueReader): IrType {
  return tokens.at("atomic") ? tokens.fail("atomic accesses are not supported") : types.readValue();
}

/** The address, its address space and its alignment. */
function readAccess(values: ValueReader, accessed: IrType): Node[] {
  const { tokens, graph } = values;
  tokens.expect(",");
  const { span } = tokens;
  const { value, addressSpace = fail("expected a pointer", span) } = values.types.read();
  const address = values.read(value);
  const alignment = tokens.accept(",") && tokens.accept("align") ? tokens.count() : accessed.alignment;
  return [address, graph.constant(I32, BigInt(addressSpace)), graph.constant(I32, BigInt(alignment))];
}

export function readLoad(reading: FunctionScope, flags: readonly string[]): Node {
  const { values } = reading;
  const type = readAccessed(values);
  const args = readAccess(values, type);
  const isOrdered = reading.writesMemory || flags.includes("volatile");
  return isOrdered ? reading.pin("load", type.value, args) : values.graph.make("load", type.value, args);
}

export function readStore(reading: FunctionScope): Node {
  const { values } = reading;
  const type = readAccessed(values);
  return reading.pin("store", UNTYPED, [values.read(type.value), ...readAccess(values, type)]);
}

export function readAddress({ values }: FunctionScope, _: readonly string[], span: Span): Node {
  const { tokens, graph } = values;
  let indexed: IrType = { value: UNTYPED, size: 0, alignment: 1, element: values.types.read() };
  tokens.expect(",");
  const { value: type, indexBits = type.bits } = values.types.readValue();
  if (indexBits !== type.bits) fail("arithmetic on pointers to this address space is not supported", span);
  let address = values.read(type);
  while (tokens.accept(",") && !tokens.text.startsWith("!")) {
    const index = values.typed();
    if (type.lanes > 1 || index.type.lanes > 1) fail("vectors of addresses are not supported", span);
    const field = index.op === "imm" ? indexed.fields?.[Number(index.value)] : undefined;
    indexed = field?.type ?? indexed.element ?? fail("an index selects nothing in this type", span);
    const offset = field
      ? graph.constant(type, BigInt(field.offset))
      : graph.make("mul", type, [resize(graph, index, type, "sext"), graph.constant(type, BigInt(indexed.size))]);
    address = graph.make("add", type, [address, offset]);
  }
  return address;
}
