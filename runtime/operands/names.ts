import type { Input } from "../codec/input.ts";
import type { Output } from "../codec/output.ts";
import { INVALID, type Operand } from "../codec/types.ts";
import { TokenMap } from "../text/token-map.ts";

export type NamedValue = readonly [text: string, value: number];

/** Values with names. The first name of a value is the one printed. */
export class Names implements Operand {
  private readonly description: string;
  private readonly texts: readonly string[];
  private readonly byValue: (string | undefined)[] = [];
  private readonly byText: TokenMap<number>;

  constructor(description: string, names: readonly NamedValue[]) {
    this.description = description;
    this.texts = names.map(([text]) => text);
    for (const [text, value] of names) this.byValue[value >>> 0] ??= text;
    this.byText = new TokenMap(names);
  }

  measure(value: number): number {
    return this.name(value) === undefined ? INVALID : 0;
  }

  print(out: Output, value: number): boolean {
    const text = this.name(value);
    return text !== undefined && out.text(text);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    const value = this.byText.read(input);
    if (value === undefined) return input.expected(this.description, this.texts);
    values[slot] = value;
    return true;
  }

  private name(value: number): string | undefined {
    return value >>> 0 < this.byValue.length ? this.byValue[value >>> 0] : undefined;
  }
}
