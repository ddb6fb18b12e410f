// Reads the operands of a function's instructions: names and constants.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { append, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { fromLanes, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { classOf } from "../../../runtime/text/characters.ts";
import { bitsOf, infinityOf, numberOf, signOf } from "../../semantics/floats.ts";
import { F64, floatOfSize, type ScalarType } from "../../semantics/scalar-types.ts";
import { offsetBy } from "../graph/accesses.ts";
import { dominates, type Graph } from "../graph/graph.ts";
import { type Attribute, readAttribute } from "./attributes.ts";
import { VALUE_ATTRIBUTES } from "./harmless.ts";
import { readConstantExpression } from "./instructions.ts";
import type { IrModule } from "./module.ts";
import type { Tokens } from "./tokens.ts";
import { type IrType, leavesOf, type TypeReader } from "./types.ts";

/** A structure or an array is its leaves. */
export type IrValue = Node | readonly Node[];

const STARTS_WORD = classOf('abcdefghijklmnopqrstuvwxyz"');
const EXPRESSIONS = new Set([
  "getelementptr",
  "bitcast",
  "inttoptr",
  "ptrtoint",
  "ptrtoaddr",
  "addrspacecast",
  "trunc",
  "add",
  "sub",
  "xor",
]);
const FLOAT = /^(0x[\da-fA-F]{1,16}|0xH[\da-fA-F]{4}|0xL[\da-fA-F]{32}|[-+]?\d+\.\d*([eE][-+]?\d+)?)$/;
const QUAD: ScalarType = { name: "f128", bits: 128, fractionBits: 112, mask: (1n << 128n) - 1n };
const SHORT_INTEGER = /^-?\d{1,9}$/;
const ADDRESSES = /@/;
const DEEPEST = 64;
const LONGEST_LIST = 1 << 12;
const VALUE_WORDS = new Set([
  ...EXPRESSIONS,
  "true",
  "false",
  "null",
  "undef",
  "poison",
  "zeroinitializer",
  "splat",
  "asm",
  "blockaddress",
]);

export class ValueReader {
  readonly module: IrModule;
  readonly tokens: Tokens;
  readonly types: TypeReader;
  readonly graph: Graph;
  private depth = 0;
  private readonly named = new Map<string, IrValue>();
  /** The message for each name that may not be used. */
  readonly unusable = new Map<string, string>();

  constructor(module: IrModule, graph: Graph) {
    this.module = module;
    this.tokens = module.tokens;
    this.types = module.types;
    this.graph = graph;
  }

  define(name: string, value: IrValue, start: number): void {
    const { size } = this.named;
    if (this.named.set(name, value).size === size) fail(`${name} is defined twice`, this.tokens.spanAt(start));
  }

  /** Words such as `noundef` and `align 4`, up to a type, a name or a constant. */
  attributes(): readonly Attribute[] {
    const { tokens } = this;
    let attributes: readonly Attribute[] = NOTHING;
    while (
      isWordOrString(tokens.text) &&
      (VALUE_ATTRIBUTES.has(tokens.text) || !(this.types.isNext || VALUE_WORDS.has(tokens.text)))
    )
      attributes = append(attributes, readAttribute(tokens));
    return attributes;
  }

  /** A type and a value of it. */
  typed(): Node {
    return this.read(this.types.readValue().value);
  }

  /** A comma, and then a value that has to be of this type. */
  another(type: ValueType): Node {
    this.tokens.expect(",");
    const { span } = this.tokens;
    const node = this.typed();
    return node.type === type ? node : fail(`expected a value of type ${type.name}`, span);
  }

  private readBlockAddress(): bigint {
    const { tokens, module } = this;
    tokens.expect("(");
    if (tokens.text[0] !== "@") tokens.expected("a function");
    const owner = module.readSymbol();
    tokens.expect(",");
    if (tokens.text[0] !== "%") tokens.expected("a label");
    const number = module.blockAddresses.numberOf(owner, tokens.next());
    tokens.expect(")");
    return number;
  }

  read(type: ValueType): Node {
    const { tokens, graph } = this;
    const { text } = tokens;
    if (text[0] === "%") {
      const node = this.lookUp();
      if (isLeaves(node) || node.type !== type) tokens.fail(`${text} is not of type ${type.name}`);
      tokens.next();
      return node as Node;
    }
    if (text[0] === "@" && type.lanes === 1 && !type.isFloat) {
      const address = this.module.groupMemory.addressOf(text);
      const name = this.module.readSymbol();
      if (address !== undefined) return graph.constant(type, BigInt(address));
      if (this.module.isShared(text)) return graph.unique("shared_address", type, [graph.symbol(type, name)]);
      const near = this.module.neighbours.placeOf(name);
      return near ? offsetBy(graph, graph.symbol(type, near.group), near.offset) : graph.symbol(type, name);
    }
    if (type.lanes === 1 && !type.isFloat && SHORT_INTEGER.test(text))
      return graph.integer(type, Number(tokens.next()));
    if (tokens.accept("blockaddress")) return graph.constant(type, this.readBlockAddress());
    if (EXPRESSIONS.has(text)) return readConstantExpression(this, type);
    if (tokens.accept("undef") || tokens.accept("poison")) return graph.undef(type);
    if (type.lanes === 1 && text !== "splat" && text !== "<") return graph.constant(type, this.scalar(type) ?? 0n);
    if (text === "<" && ADDRESSES.test(tokens.upTo(">", LONGEST_LIST) ?? "")) {
      tokens.next();
      const parts = tokens.list(">", () => this.typed());
      return parts.length === type.lanes
        ? graph.make("concat", type, parts)
        : tokens.fail(`expected ${type.lanes} lanes`);
    }
    const lanes = this.lanes(type);
    return graph.constant(
      type,
      fromLanes(type, (lane) => lanes[lane] ?? 0n),
    );
  }

  /** The lanes of a constant, with undefined for those that are `undef` or `poison`. */
  lanes(type: ValueType): (bigint | undefined)[] {
    const { tokens } = this;
    const all = (lane: bigint | undefined): (bigint | undefined)[] => Array(type.lanes).fill(lane);
    const laneType = withLanes(type, 1);
    const element = (): bigint | undefined => {
      if (!laneType.isFloat && tokens.accept(laneType.name)) return this.scalar(laneType);
      const { span } = tokens;
      if (this.types.read().value !== laneType) fail(`expected a lane of ${type.name}`, span);
      return this.scalar(laneType);
    };
    if (tokens.accept("splat")) {
      tokens.expect("(");
      const lane = element();
      tokens.expect(")");
      return all(lane);
    }
    const { span } = tokens;
    if (!tokens.accept("<")) return all(this.scalar(type));
    const lanes = tokens.list(">", element);
    return lanes.length === type.lanes ? lanes : fail(`expected ${type.lanes} lanes`, span);
  }

  /** Reads a constant within another. */
  nested<T>(read: () => T): T {
    if (++this.depth > DEEPEST) this.tokens.fail(`this constant nests more than ${DEEPEST} deep`);
    const value = read();
    this.depth--;
    return value;
  }

  /** A value of any type. */
  value(type: IrType): IrValue {
    return type.value === UNTYPED ? this.leaves(type) : this.read(type.value);
  }

  leaves(type: IrType): readonly Node[] {
    const { tokens, graph } = this;
    if (type.value !== UNTYPED) return [this.read(type.value)];
    const { span, text } = tokens;
    const types = leavesOf(type, span).map((leaf) => leaf.type);
    if (tokens.accept("undef") || tokens.accept("poison")) return types.map((each) => graph.undef(each));
    if (tokens.accept("zeroinitializer")) return types.map((each) => graph.constant(each, 0n));
    const value = text[0] === "%" ? this.lookUp() : this.listedLeaves();
    if (text[0] === "%") tokens.next();
    const matches =
      isLeaves(value) && value.length === types.length && value.every((each, at) => each.type === types[at]);
    return matches ? (value as readonly Node[]) : fail("this is not a value of that type", span);
  }

  private listedLeaves(): Node[] {
    const { tokens } = this;
    const isPacked = tokens.accept("<");
    const closer = tokens.accept("{") ? "}" : tokens.accept("[") ? "]" : tokens.expected("a structure or an array");
    const leaves = this.nested(() => tokens.list(closer, () => this.leaves(this.types.read())).flat());
    if (isPacked) tokens.expect(">");
    return leaves;
  }

  private lookUp(): IrValue {
    const { tokens, graph } = this;
    const { text } = tokens;
    const value = this.named.get(text);
    if (value !== undefined && !isElsewhere(value, graph)) return value;
    return tokens.fail(this.unusable.get(text) ?? `${text} is not defined on every path to this line`);
  }

  private scalar(type: ValueType): bigint | undefined {
    const { tokens } = this;
    const { text } = tokens;
    let value: bigint | undefined;
    if (type.lanes === 1 && !type.isFloat && /^-?\d{1,400}$/.test(text)) value = BigInt(text) & type.mask;
    else if (text === "zeroinitializer" || text === "null" || text === "false") value = 0n;
    else if (text === "undef" || text === "poison") value = undefined;
    else if (type.lanes > 1) tokens.expected("a vector");
    else if (text === "true") value = 1n;
    else if (type.isFloat && FLOAT.test(text)) value = floatValue(text, type);
    else if (/^[@a-z\d]/.test(text)) tokens.fail(`'${text}' is not supported as a value of type ${type.name}`);
    else tokens.expected("a value");
    tokens.next();
    return value;
  }
}

function isElsewhere(value: IrValue, graph: Graph): boolean {
  if (isLeaves(value)) return value.length > 0 && anyIsElsewhere(value, graph);
  return (value.args.length > 0 || value.op === "parameter") && !dominates(value.home, graph.home);
}

function anyIsElsewhere(leaves: readonly Node[], graph: Graph): boolean {
  return leaves.some((leaf) => isElsewhere(leaf, graph));
}

function isLeaves(value: IrValue): value is readonly Node[] {
  return Array.isArray(value);
}

function isWordOrString(text: string): boolean {
  return STARTS_WORD[text.charCodeAt(0)] === 1;
}

/** In hexadecimal, a half has its own bits, a quad has its two halves swapped, and any other has those of a double. */
function floatValue(text: string, { bits }: ValueType): bigint {
  if (text.startsWith("0xH")) return BigInt(`0x${text.slice(3)}`);
  if (text.startsWith("0xL")) return BigInt(`0x${text.slice(19)}${text.slice(3, 19)}`);
  const type = floatOfSize(bits) ?? QUAD;
  const double = text.startsWith("0x") ? BigInt(text) : bitsOf(Number(text), F64);
  const number = numberOf(double, F64);
  if (!Number.isNaN(number)) return bitsOf(number, type);
  // A NaN keeps its sign and payload.
  const payload = BigInt.asUintN(F64.fractionBits, double) >> BigInt(F64.fractionBits - type.fractionBits);
  return (double >> 63n ? signOf(type) : 0n) | infinityOf(type) | payload;
}
