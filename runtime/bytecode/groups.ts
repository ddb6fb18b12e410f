// The operands that are made of others, besides records: choices and counted lists.
import type { Output } from "../operands/output.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import type { Node } from "./node.ts";
import type { Shape } from "./shape.ts";
import type { TextReader } from "./text-reader.ts";
import type { Kind, Value } from "./types.ts";

export class Choice implements Kind<Node> {
  private readonly alternatives: readonly Shape[];
  private readonly inTextOrder: readonly Shape[];

  constructor(alternatives: readonly Shape[]) {
    this.alternatives = alternatives;
    this.inTextOrder = alternatives.toSorted((a, b) => Number(a.isBlank) - Number(b.isBlank));
  }

  parse(input: TextReader): Node | undefined {
    const start = input.at;
    for (const shape of this.inTextOrder) {
      const node = shape.parse(input);
      if (node !== undefined) return node;
      input.at = start;
    }
    return undefined;
  }

  print(out: Output, node: Node): void {
    node.shape.print(out, node);
  }

  encode(out: BitWriter, node: Node): void {
    node.shape.encode(out, node);
  }

  decode(input: BitReader): Node | undefined {
    const { bit, detour } = input;
    for (const shape of this.alternatives) {
      input.bit = bit;
      input.detour = detour;
      const node = shape.decode(input);
      if (node !== undefined) return node;
    }
    return undefined;
  }
}

export class Counted implements Kind<readonly Value[]> {
  private readonly item: Kind;
  private readonly width: number;
  private readonly separator: string;
  private readonly min: number;
  private readonly max: number;

  constructor(item: Kind, width: number, separator: string, min: number, max: number) {
    this.item = item;
    this.width = width;
    this.separator = separator;
    this.min = min;
    this.max = max;
  }

  parse(input: TextReader): Value[] | undefined {
    const items: Value[] = [];
    const separator = this.separator.trim();
    input.peek();
    const start = input.at;
    let end = start;
    while (items.length === 0 || separator === "" || input.expect(separator)) {
      const item = this.item.parse(input);
      if (item === undefined || input.at === end) break;
      items.push(item);
      end = input.at;
    }
    input.at = end;
    if (items.length > this.max) input.reject(start, `has ${items.length} items, and ${this.max} are the most allowed`);
    return items.length >= this.min && items.length <= this.max ? items : undefined;
  }

  print(out: Output, items: readonly Value[]): void {
    for (const [index, item] of items.entries()) {
      if (index > 0) out.unicode(this.separator);
      this.item.print(out, item);
    }
  }

  encode(out: BitWriter, items: readonly Value[]): void {
    out.write(items.length, this.width);
    for (const item of items) this.item.encode(out, item);
  }

  decode(input: BitReader): Value[] | undefined {
    const count = input.read(this.width);
    if (count === undefined) return undefined;
    if (count < this.min || count > this.max)
      return input.refuse(`a count is ${count}, and not ${this.min} to ${this.max}`);
    const items: Value[] = [];
    while (items.length < count) {
      const item = this.item.decode(input);
      if (item === undefined) return undefined;
      items.push(item);
    }
    return items;
  }
}
