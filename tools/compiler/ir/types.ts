// LLVM IR's types, as far as values and addresses need them.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { integerType, typeNamed, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import type { DataLayout } from "./data-layout.ts";
import type { Tokens } from "./tokens.ts";

export interface IrType {
  /** `UNTYPED` for `void` and aggregates. */
  readonly value: ValueType;
  /** In memory, in bytes. */
  readonly size: number;
  readonly alignment: number;
  readonly addressSpace?: number;
  /** Of a pointer: the width of the arithmetic on it. */
  readonly indexBits?: number;
  readonly element?: IrType;
  readonly fields?: readonly { readonly type: IrType; readonly offset: number }[];
}

const FLOATS = new Map(Object.entries({ half: "f16", float: "f32", double: "f64" }));
const WIDEST = 1 << 14;
const LONGEST_VECTOR = "<1024 x float>".length;
const DEEPEST = 64;
const roundUp = (size: number, to: number): number => Math.ceil(size / to) * to;

function sized(value: ValueType, alignment: number): IrType {
  return { value, size: roundUp(Math.ceil(value.bits / 8), alignment), alignment };
}

export class TypeReader {
  private readonly tokens: Tokens;
  private readonly layout: DataLayout;
  private readonly named = new Map<string, IrType>([["void", { value: UNTYPED, size: 0, alignment: 1 }]]);

  constructor(tokens: Tokens, layout: DataLayout) {
    this.tokens = tokens;
    this.layout = layout;
    for (const [name, type] of FLOATS) this.named.set(name, this.scalar(type));
  }

  get isNext(): boolean {
    return this.named.has(this.tokens.text) || /^(i\d+|ptr|bfloat|metadata|[<[{])$/.test(this.tokens.text);
  }

  define(name: string, type: IrType): void {
    this.named.set(name, type);
  }

  read(depth = 0): IrType {
    const { tokens } = this;
    if (depth > DEEPEST) tokens.fail(`this type nests more than ${DEEPEST} deep`);
    let type = this.readKnown() ?? this.readNew(depth);
    while (tokens.at("*") || tokens.at("addrspace")) {
      type = this.readPointer();
      tokens.expect("*");
    }
    return type;
  }

  /** A type that one node can hold. */
  readValue(): IrType {
    const { span } = this.tokens;
    const type = this.read();
    return type.value === UNTYPED ? fail("expected an integer, float, pointer or vector type", span) : type;
  }

  private scalar(name: string): IrType {
    const value = typeNamed(name);
    return sized(value, this.layout.alignment(name[0], value.bits));
  }

  private readKnown(): IrType | undefined {
    const { tokens } = this;
    const text = this.spelling();
    const known = this.named.get(text);
    if (known) tokens.moveTo(tokens.start + text.length);
    return known;
  }

  private readNew(depth: number): IrType {
    const text = this.spelling();
    const type = this.readUnpointed(depth);
    if (/^(i\d+|<\d+ x (i\d+|float)>)$/.test(text)) this.define(text, type);
    return type;
  }

  /** A vector type is remembered by its whole text. */
  private spelling(): string {
    const { tokens } = this;
    return (tokens.at("<") && tokens.upTo(">", LONGEST_VECTOR)) || tokens.text;
  }

  private readUnpointed(depth: number): IrType {
    const { tokens } = this;
    const { text, span } = tokens;
    if (!/^(i[1-9]\d{0,2}|ptr|[<[{])$/.test(text)) {
      return /^[%a-z]/.test(text) ? tokens.fail(`the type '${text}' is not supported`) : tokens.expected("a type");
    }
    tokens.next();
    if (text === "ptr") return this.readPointer();
    if (text === "{") return this.readStruct(depth, false);
    if (text[0] === "i") return this.scalar(text);
    if (text === "<" && tokens.accept("{")) {
      const packed = this.readStruct(depth, true);
      tokens.expect(">");
      return packed;
    }
    const count = tokens.count();
    tokens.expect("x");
    const element = this.read(depth + 1);
    tokens.expect(text === "<" ? ">" : "]");
    if (text === "[") return { value: UNTYPED, size: count * element.size, alignment: element.alignment, element };
    const bits = count * element.value.bits;
    if (bits === 0 || bits > WIDEST || element.value.lanes > 1)
      fail(`a vector has 1 to ${WIDEST} bits, in scalar lanes`, span);
    return { ...sized(withLanes(element.value, count), this.layout.alignment("v", bits)), element };
  }

  private readPointer(): IrType {
    const { tokens, layout } = this;
    const { span } = tokens;
    let addressSpace = 0;
    if (tokens.accept("addrspace")) {
      tokens.expect("(");
      addressSpace = tokens.count();
      tokens.expect(")");
    }
    const { bits, alignment, indexBits } = layout.pointer(addressSpace);
    // Such a pointer is a descriptor and an offset, which are not passed or stored as one integer is.
    if (indexBits < bits && bits !== 8 * alignment)
      fail(`pointers to address space ${addressSpace} are not supported`, span);
    return { ...sized(integerType(bits), alignment), addressSpace, indexBits };
  }

  private readStruct(depth: number, isPacked: boolean): IrType {
    let [size, alignment] = [0, isPacked ? 1 : this.layout.alignment("a", 0)];
    const fields = this.tokens.list("}", () => {
      const type = this.read(depth + 1);
      const offset = isPacked ? size : roundUp(size, type.alignment);
      size = offset + type.size;
      if (!isPacked) alignment = Math.max(alignment, type.alignment);
      return { type, offset };
    });
    return { value: UNTYPED, size: roundUp(size, alignment), alignment, fields };
  }
}
