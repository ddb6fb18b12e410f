// LLVM IR's types, as far as values and addresses need them.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { emptyList } from "../../../runtime/match/lists.ts";
import { integerType, typeNamed, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import type { DataLayout } from "../patterns/data-layout.ts";
import type { ValueLeaf } from "../ssa/argument-memory.ts";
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
  /** Of an array. */
  readonly count?: number;
  readonly fields?: readonly { readonly type: IrType; readonly offset: number }[];
}

const FLOATS = new Map(Object.entries({ half: "f16", float: "f32", double: "f64", fp128: "f128" }));
const WIDEST = 1 << 14;
const LONGEST_VECTOR = "<1024 x double>".length;
const DEEPEST = 64;
const DEFINITION = /(%(?:"[^"]*"|[-\w.$]+))\s*=\s*type\b/g;
const MOST_LEAVES = 1 << 10;

/** Every type has every property, which keeps the code that reads them quick. */
function irType(value: ValueType, size: number, alignment: number, parts: Partial<IrType> = {}): IrType {
  const { addressSpace, indexBits, element, count, fields } = parts;
  return { value, size, alignment, addressSpace, indexBits, element, count, fields };
}

const OPAQUE = irType(UNTYPED, 0, 1);

function sized(value: ValueType, alignment: number, parts?: Partial<IrType>): IrType {
  return irType(value, roundUp(Math.ceil(value.bits / 8), alignment), alignment, parts);
}

export function arrayOf(element: IrType, count: number): IrType {
  return irType(UNTYPED, count * element.size, element.alignment, { element, count });
}

/** The values that a structure or an array is made of, in order. */
export function leavesOf(type: IrType, span: Span): ValueLeaf[] {
  return type.value === UNTYPED ? addLeaves(type, span, 0, emptyList()) : [{ type: type.value, offset: 0 }];
}

function addLeaves(type: IrType, span: Span, offset: number, leaves: ValueLeaf[]): ValueLeaf[] {
  const { value, fields = [], element, count = 0 } = type;
  if (value !== UNTYPED && leaves.push({ type: value, offset }) > MOST_LEAVES)
    fail(`a value may have at most ${MOST_LEAVES} parts`, span);
  for (const field of fields) addLeaves(field.type, span, offset + field.offset, leaves);
  for (let at = 0; element?.size && at < count; at++) addLeaves(element, span, offset + at * element.size, leaves);
  return leaves;
}

export class TypeReader {
  private readonly tokens: Tokens;
  readonly layout: DataLayout;
  /** Where each named type is defined. It is read when it is first used, as it may name later ones. */
  private definitions: Map<string, number> | undefined = undefined;
  private readonly pointers = new Map<number, IrType>();
  private readonly named = new Map<string, IrType>([["void", OPAQUE]]);

  constructor(tokens: Tokens, layout: DataLayout) {
    this.tokens = tokens;
    this.layout = layout;
    for (const [name, type] of FLOATS) this.named.set(name, this.scalar(type));
  }

  get isNext(): boolean {
    return this.named.has(this.tokens.text) || /^(i\d+|ptr|bfloat|metadata|[<[{])$/.test(this.tokens.text);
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
    const { start } = this.tokens;
    const type = this.read();
    if (type.value === UNTYPED) fail("expected an integer, float, pointer or vector type", this.tokens.spanAt(start));
    return type;
  }

  private scalar(name: string): IrType {
    const value = typeNamed(name);
    return sized(value, this.layout.alignment(name[0], value.bits));
  }

  private readKnown(): IrType | undefined {
    const { tokens } = this;
    const text = this.spelling();
    if (text === "ptr") {
      tokens.next();
      return this.readPointer();
    }
    const known = this.named.get(text);
    if (known) tokens.moveTo(tokens.start + text.length);
    return known;
  }

  private readNew(depth: number): IrType {
    const text = this.spelling();
    if (text[0] === "%") return this.readNamed(depth);
    const { span } = this.tokens;
    const type = this.readUnpointed(depth);
    if (!Number.isSafeInteger(type.size)) fail("a type of 2^53 bytes or more is not supported", span);
    if (/^(i\d+|<\d+ x (i\d+|float|half|double)>)$/.test(text)) this.named.set(text, type);
    return type;
  }

  private readNamed(depth: number): IrType {
    const { tokens } = this;
    const { text, start, span } = tokens;
    this.definitions ??= new Map(
      Array.from(span.source.text.matchAll(DEFINITION), (found) => [found[1], found.index + found[0].length]),
    );
    const definition = this.definitions.get(text) ?? tokens.fail(`the type '${text}' is not defined`);
    // While it is read, it can only be pointed to.
    this.named.set(text, OPAQUE);
    tokens.moveTo(definition);
    const type = tokens.at("opaque") ? OPAQUE : this.read(depth + 1);
    this.named.set(text, type);
    tokens.moveTo(start + text.length);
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
    if (!/^(i[1-9]\d{0,2}|[<[{])$/.test(text)) {
      return /^[%a-z]/.test(text) ? tokens.fail(`the type '${text}' is not supported`) : tokens.expected("a type");
    }
    tokens.next();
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
    if (text === "[") return arrayOf(element, count);
    const bits = count * element.value.bits;
    if (bits === 0 || bits > WIDEST || element.value.lanes > 1)
      fail(`a vector has 1 to ${WIDEST} bits, in scalar lanes`, span);
    return sized(withLanes(element.value, count), this.layout.alignment("v", bits), { element });
  }

  /** Reads `addrspace(N)`, if it is next. */
  readAddressSpace(): number {
    const { tokens } = this;
    if (!tokens.accept("addrspace")) return 0;
    tokens.expect("(");
    const addressSpace = tokens.count();
    tokens.expect(")");
    return addressSpace;
  }

  private readPointer(): IrType {
    const { start } = this.tokens;
    const addressSpace = this.readAddressSpace();
    return this.pointers.get(addressSpace) ?? this.addPointer(addressSpace, this.tokens.spanAt(start));
  }

  private addPointer(addressSpace: number, span: Span): IrType {
    const { bits, alignment, indexBits } = this.layout.pointer(addressSpace);
    // Such a pointer is a descriptor and an offset, which are not passed or stored as one integer is.
    if (indexBits < bits && bits !== 8 * alignment)
      fail(`pointers to address space ${addressSpace} are not supported`, span);
    return remember(this.pointers, addressSpace, () =>
      sized(integerType(bits), alignment, { addressSpace, indexBits }),
    );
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
    return irType(UNTYPED, roundUp(size, alignment), alignment, { fields });
  }
}
