import { INVALID, type Operand } from "../codec/types.ts";
import { TokenMap } from "../text/token-map.ts";
import type { Input } from "./input.ts";
import type { Output } from "./output.ts";

export type NamedValue = readonly [text: string, value: number];

/** Values with names. The first name of a value is the one printed. */
export class Names implements Operand {
  readonly allNames: readonly NamedValue[];
  private readonly description: string;
  // Most operands of a processor are never used in a run, so these are built when first needed.
  private byValue: (string | undefined)[] | undefined = undefined;
  private byText: TokenMap<number> | undefined = undefined;

  constructor(description: string, names: readonly NamedValue[]) {
    this.allNames = names;
    this.description = description;
  }

  measure(value: number): number {
    return this.name(value) === undefined ? INVALID : 0;
  }

  print(out: Output, value: number): boolean {
    const text = this.name(value);
    return text !== undefined && out.text(text);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    this.byText ??= new TokenMap(this.allNames);
    const value = this.byText.read(input);
    if (value === undefined)
      return input.expected(this.description, input.complaints && this.allNames.map(([text]) => text));
    values[slot] = value;
    return true;
  }

  private name(value: number): string | undefined {
    if (this.byValue === undefined) {
      this.byValue = [];
      for (const [text, named] of this.allNames) this.byValue[named >>> 0] ??= text;
    }
    return value >>> 0 < this.byValue.length ? this.byValue[value >>> 0] : undefined;
  }
}
