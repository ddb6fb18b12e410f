// Reads the operands of a function's instructions: names and constants.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { fromLanes, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { classOf } from "../../../runtime/text/characters.ts";
import { doubleFromBits, floatBits } from "../graph/floats.ts";
import type { Graph } from "../graph/graph.ts";
import { type Attribute, checkValueAttributes, readAttribute } from "./attributes.ts";
import type { Tokens } from "./tokens.ts";
import type { IrType, TypeReader } from "./types.ts";

/** A structure is its fields. */
export type IrValue = Node | readonly Node[];

const STARTS_WORD = classOf('abcdefghijklmnopqrstuvwxyz"');
const VALUE_WORDS = /^(true|false|null|undef|poison|zeroinitializer|splat|getelementptr|bitcast|inttoptr|ptrtoint)$/;

export class ValueReader {
  readonly tokens: Tokens;
  readonly types: TypeReader;
  readonly graph: Graph;
  private readonly named = new Map<string, IrValue>();
  /** The message for each name that may not be used. */
  readonly unusable = new Map<string, string>();

  constructor(tokens: Tokens, types: TypeReader, graph: Graph) {
    this.tokens = tokens;
    this.types = types;
    this.graph = graph;
  }

  define(name: string, value: IrValue, span: Span): void {
    if (this.named.has(name)) fail(`${name} is defined twice`, span);
    this.named.set(name, value);
  }

  /** Words such as `noundef` and `align 4`, up to a type, a name or a constant. */
  attributes(): Attribute[] {
    const { tokens } = this;
    const attributes: Attribute[] = [];
    while (isWordOrString(tokens.text) && !this.types.isNext && !VALUE_WORDS.test(tokens.text))
      attributes.push(readAttribute(tokens));
    return attributes;
  }

  /** A type and a value of it. */
  typed(): Node {
    return this.read(this.types.readValue().value);
  }

  /** As `typed`, with attributes between the two. */
  argument(): Node {
    const { value } = this.types.readValue();
    checkValueAttributes(this.attributes());
    return this.read(value);
  }

  /** A comma, and then a value that has to be of this type. */
  another(type: ValueType): Node {
    this.tokens.expect(",");
    const { span } = this.tokens;
    const node = this.typed();
    return node.type === type ? node : fail(`expected a value of type ${type.name}`, span);
  }

  read(type: ValueType): Node {
    const { tokens, graph } = this;
    const { text } = tokens;
    if (text[0] === "%") {
      const node = this.lookUp();
      if (!("op" in node) || node.type !== type) tokens.fail(`${text} is not of type ${type.name}`);
      tokens.next();
      return node as Node;
    }
    if (tokens.accept("undef") || tokens.accept("poison")) return graph.undef(type);
    if (type.lanes === 1 && text !== "splat" && text !== "<") return graph.constant(type, this.scalar(type) ?? 0n);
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

  structure({ fields = [] }: IrType): readonly Node[] {
    const { tokens, graph } = this;
    const types = fields.map(({ type }) => type.value);
    if (types.some(({ bits }) => bits === 0)) tokens.fail("nested structures are not supported");
    if (tokens.accept("undef") || tokens.accept("poison")) return types.map((type) => graph.undef(type));
    if (tokens.accept("zeroinitializer")) return types.map((type) => graph.constant(type, 0n));
    const { span } = tokens;
    const isListed = tokens.accept("{");
    const value = isListed ? tokens.list("}", () => this.typed()) : this.lookUp();
    if (!isListed) tokens.next();
    const matches =
      !("op" in value) && value.length === types.length && value.every(({ type }, at) => type === types[at]);
    return matches ? (value as readonly Node[]) : fail("this is not a structure of that type", span);
  }

  private lookUp(): IrValue {
    const { tokens } = this;
    const { text } = tokens;
    return this.named.get(text) ?? tokens.fail(this.unusable.get(text) ?? `${text} is not defined before this line`);
  }

  private scalar(type: ValueType): bigint | undefined {
    const { tokens } = this;
    const { text } = tokens;
    let value: bigint | undefined;
    if (type.lanes === 1 && !type.isFloat && /^-?\d{1,400}$/.test(text))
      value = BigInt(text.length < 10 ? Number(text) : text) & type.mask;
    else if (text === "zeroinitializer" || text === "null" || text === "false") value = 0n;
    else if (text === "undef" || text === "poison") value = undefined;
    else if (type.lanes > 1) tokens.expected("a vector");
    else if (text === "true") value = 1n;
    else if (type.name === "f32" && /^0x[\da-f]{1,16}$/i.test(text)) value = singleFromDouble(BigInt(text));
    else if (type.name === "f32" && /^[-+]?\d+\.\d*(e[-+]?\d+)?$/i.test(text)) value = floatBits(Number(text));
    else if (/^[@a-z\d]/.test(text)) tokens.fail(`'${text}' is not supported as a value of type ${type.name}`);
    else tokens.expected("a value");
    tokens.next();
    return value;
  }
}

function isWordOrString(text: string): boolean {
  return STARTS_WORD[text.charCodeAt(0)] === 1;
}

/** A NaN keeps its sign and payload. */
function singleFromDouble(bits: bigint): bigint {
  const number = doubleFromBits(bits);
  return Number.isNaN(number) ? ((bits >> 63n) << 31n) | 0x7f800000n | ((bits >> 29n) & 0x7fffffn) : floatBits(number);
}
