// Reads the definition of a global variable, with its first value.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { UNTYPED, withLanes } from "../../../runtime/match/value-type.ts";
import { reverseLanes } from "../graph/byte-order.ts";
import { Graph } from "../graph/graph.ts";
import { linkText } from "../graph/symbols.ts";
import { type GlobalVariable, VariableData } from "../output/variables.ts";
import { type Attribute, readAttachment, readAttribute, requireHarmless } from "./attributes.ts";
import type { IrModule } from "./module.ts";
import { bytesOf, defineSymbol, type Linkage } from "./symbols.ts";
import type { IrType } from "./types.ts";
import { ValueReader } from "./values.ts";

const WORDS = /^((local_)?unnamed_addr|externally_initialized)$/;
const INTEGER = /^-?\d+$/;
const USUAL_PRIORITY = 65535n;

/** Reads from after the linkage. */
export function readVariable(module: IrModule, global: string, span: Span, linkage: Linkage): GlobalVariable[] {
  const { tokens, types, patterns } = module;
  const isThreadLocal = tokens.accept("thread_local");
  if (isThreadLocal && tokens.at("(")) tokens.skip();
  while (WORDS.test(tokens.text)) tokens.next();
  const addressSpace = types.readAddressSpace();
  tokens.accept("externally_initialized");
  const isConstant = tokens.accept("constant");
  if (!isConstant) tokens.expect("global");
  const type = types.read();
  const values = new ValueReader(module, new Graph(patterns.commutative));
  if (global.startsWith("@llvm.global_")) return readStartAndExit(values, global, span);
  const data = new VariableData();
  const isUndefined = tokens.at("undef") || tokens.at("poison");
  readConstant(values, type, data);
  const attributes = readTrailer(module);
  const usual = isThreadLocal
    ? data.isZero
      ? ".tbss"
      : ".tdata"
    : isConstant
      ? ".rodata"
      : data.isZero
        ? ".bss"
        : ".data";
  const check = (each: Attribute): void => requireHarmless(each, module.harmless);
  const least = attributes.some(({ name }) => name === "align") ? 1 : type.alignment;
  const symbol = defineSymbol(global, span, linkage, attributes, check, least, usual);
  module.define(global, span, symbol);
  const section = symbol.section ?? usual;
  const isCommon = linkage.kind === "common";
  return [
    { symbol: { ...symbol, section }, span, addressSpace, isConstant, isThreadLocal, isCommon, isUndefined, data },
  ];
}

/** Reads from after the linkage, if the variable is in the memory that a group of threads shares. */
export function readGroupVariable(module: IrModule, global: string, span: Span, isElsewhere: boolean): boolean {
  const { tokens, types, patterns } = module;
  const { start } = tokens;
  while (WORDS.test(tokens.text)) tokens.next();
  if (types.readAddressSpace() !== patterns.table.groupSpace) {
    tokens.moveTo(start);
    return false;
  }
  tokens.expect("global");
  const { size, alignment } = types.read();
  if (isElsewhere && size > 0) fail("another module cannot define a variable in this address space", span);
  if (!isElsewhere && !tokens.accept("undef") && !tokens.accept("poison"))
    tokens.fail("a variable in this address space cannot have a first value");
  const attributes = readTrailer(module);
  const least = attributes.some(({ name }) => name === "align") ? 1 : alignment;
  const check = (each: Attribute): void => requireHarmless(each, module.harmless);
  const symbol = defineSymbol(global, span, { kind: "internal", visibility: undefined }, attributes, check, least);
  const isInTime = module.groupMemory.add(global, size, symbol.alignment) && !module.isUsed(global);
  return isInTime || fail("a variable in this address space must come before the functions", span);
}

function readTrailer({ tokens, groups, harmless }: IrModule): Attribute[] {
  const attributes: Attribute[] = [];
  while (tokens.accept(",")) {
    if (tokens.text[0] === "!") readAttachment(tokens, harmless);
    else attributes.push(readAttribute(tokens));
  }
  while (tokens.text[0] === "#") for (const each of groups.read(tokens)) attributes.push(each);
  return attributes;
}

/** Adds all of the type's bytes. */
function readConstant(values: ValueReader, type: IrType, data: VariableData): void {
  const { tokens } = values;
  const { text, start } = tokens;
  const { isBigEndian } = values.types.layout;
  const end = data.size + type.size;
  const bytes = Math.ceil(type.value.bits / 8);
  if (text === "zeroinitializer" || text === "undef" || text === "poison") tokens.next();
  else if (text.startsWith('c"')) data.addBytes(bytesOf(tokens.next().slice(2, -1)));
  else if (type.value === UNTYPED) values.nested(() => readParts(values, type, data));
  else if (!type.value.isFloat && INTEGER.test(text))
    data.addNumber(BigInt(tokens.next()) & type.value.mask, bytes, isBigEndian);
  else {
    for (const part of partsInMemory(values.graph, values.read(type.value), isBigEndian)) {
      // The linker checks that an address fits in less than a pointer's size.
      const whole = part.op === "extract" && part.args[1].is(0n) ? part.args[0] : part;
      const size = Math.ceil(part.type.bits / 8);
      if (part.op === "imm" || part.op === "undef") data.addNumber(part.value, size, isBigEndian);
      else data.addAddress(linkText(whole) ?? fail("a linker cannot work out this value", tokens.spanAt(start)), size);
    }
  }
  if (data.size > end) fail("this value is larger than its type", tokens.spanAt(start));
  data.padTo(end);
}

/** From the lowest address. */
function partsInMemory(graph: Graph, node: Node, isBigEndian: boolean): readonly Node[] {
  const { lanes, laneBits } = node.type;
  if (!isBigEndian) return node.op === "concat" ? node.args : [node];
  if (lanes === 1) return node.op === "concat" ? [...node.args].reverse() : [node];
  if (laneBits % 8 !== 0) return [reverseLanes(graph, node)];
  return Array.from({ length: lanes }, (_, at) => graph.extract(withLanes(node.type, 1), node, at * laneBits));
}

function readParts(values: ValueReader, { fields, element, count }: IrType, data: VariableData): void {
  const { tokens, types } = values;
  const { span } = tokens;
  const start = data.size;
  const isPacked = tokens.accept("<");
  let index = 0;
  tokens.expect(fields ? "{" : "[");
  tokens.list(fields ? "}" : "]", () => {
    const { start: at } = tokens;
    const type = types.read();
    const expected = fields ? fields.at(index)?.type : element;
    if (expected?.size !== type.size || expected.value !== type.value)
      fail("this is not the type of this part", tokens.spanAt(at));
    if (fields) data.padTo(start + fields[index].offset);
    index++;
    readConstant(values, type, data);
  });
  if (isPacked) tokens.expect(">");
  if (index !== (fields?.length ?? count)) fail(`expected ${fields?.length ?? count} values`, span);
}

/** The lists of the functions that run before and after `main`. */
function readStartAndExit(values: ValueReader, global: string, span: Span): GlobalVariable[] {
  const { tokens, types } = values;
  if (tokens.accept("zeroinitializer")) return [];
  tokens.expect("[");
  return tokens.list("]", (): GlobalVariable => {
    const [priority, callee] = values.leaves(types.read());
    const data = new VariableData();
    const alignment = callee.type.bits / 8;
    data.addAddress(linkText(callee) ?? fail("expected a function", span), alignment);
    const kind = global.endsWith("ctors") ? ".init_array" : ".fini_array";
    const section = priority.value === USUAL_PRIORITY ? kind : `${kind}.${priority.value}`;
    const symbol = { name: "", binding: "local", visibility: undefined, section, group: undefined, alignment } as const;
    return {
      symbol,
      span,
      addressSpace: 0,
      isConstant: false,
      isThreadLocal: false,
      isCommon: false,
      isUndefined: false,
      data,
    };
  });
}
