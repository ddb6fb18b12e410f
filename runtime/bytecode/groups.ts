// The operands that are made of others, besides records: choices and counted lists.
import type { Output } from "../operands/output.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import type { RecordOperand } from "./record.ts";
import type { RecordValue } from "./record-value.ts";
import type { TextReader } from "./text-reader.ts";
import type { ByteOperand, ByteValue } from "./types.ts";

export class ChoiceOperand implements ByteOperand<RecordValue> {
  readonly alternatives: readonly RecordOperand[];
  private readonly inTextOrder: readonly RecordOperand[];

  constructor(alternatives: readonly RecordOperand[]) {
    this.alternatives = alternatives;
    this.inTextOrder = alternatives.toSorted((a, b) => Number(a.isBlank) - Number(b.isBlank));
  }

  parse(input: TextReader): RecordValue | undefined {
    const start = input.at;
    for (const record of this.inTextOrder) {
      const node = record.parse(input);
      if (node !== undefined) return node;
      input.at = start;
    }
    return undefined;
  }

  print(out: Output, node: RecordValue): void {
    node.record.print(out, node);
  }

  encode(out: BitWriter, node: RecordValue): void {
    node.record.encode(out, node);
  }

  decode(input: BitReader): RecordValue | undefined {
    const { bit, detour } = input;
    for (const record of this.alternatives) {
      input.bit = bit;
      input.detour = detour;
      const node = record.decode(input);
      if (node !== undefined) return node;
    }
    return undefined;
  }
}

export class CountedOperand implements ByteOperand<readonly ByteValue[]> {
  readonly item: ByteOperand;
  readonly width: number;
  private readonly separator: string;
  readonly min: number;
  readonly max: number;

  constructor(item: ByteOperand, width: number, separator: string, min: number, max: number) {
    this.item = item;
    this.width = width;
    this.separator = separator;
    this.min = min;
    this.max = max;
  }

  parse(input: TextReader): ByteValue[] | undefined {
    const items: ByteValue[] = [];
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

  print(out: Output, items: readonly ByteValue[]): void {
    for (const [index, item] of items.entries()) {
      if (index > 0) out.unicode(this.separator);
      this.item.print(out, item);
    }
  }

  encode(out: BitWriter, items: readonly ByteValue[]): void {
    out.write(items.length, this.width);
    for (const item of items) this.item.encode(out, item);
  }

  decode(input: BitReader): ByteValue[] | undefined {
    const count = input.read(this.width);
    if (count === undefined) return undefined;
    if (count < this.min || count > this.max)
      return input.refuse(`a count is ${count}, and not ${this.min} to ${this.max}`);
    const items: ByteValue[] = [];
    while (items.length < count) {
      const item = this.item.decode(input);
      if (item === undefined) return undefined;
      items.push(item);
    }
    return items;
  }
}
