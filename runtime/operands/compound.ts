import { INVALID, measureAll, type Operand, type Syntax } from "../codec/types.ts";
import type { Input } from "./input.ts";
import type { Output } from "./output.ts";
import { type Piece, parserOf, printPieces } from "./pieces.ts";

export interface CompoundDefinition {
  readonly operands: Syntax["operands"];
  readonly text: readonly Piece[];
  /** False for a spelling that is only read. */
  readonly printed: boolean;
  pack(values: Int32Array): number;
  unpack(value: number, values: Int32Array): void;
}

/** An operand whose value is packed from the values of other operands. It never prints or reads nothing. */
export class Compound implements Operand {
  private readonly definition: CompoundDefinition;
  private readonly parts: Int32Array;
  private parser: Syntax["parse"] | undefined = undefined;

  constructor(definition: CompoundDefinition) {
    this.definition = definition;
    this.parts = new Int32Array(definition.operands.length);
  }

  measure(value: number): number {
    return this.unpack(value) ? measureAll(this.definition.operands, this.parts) : INVALID;
  }

  print(out: Output, value: number): boolean {
    const start = out.length;
    const { text, operands } = this.definition;
    return this.unpack(value) && printPieces(text, operands, out, this.parts) && out.length > start;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    this.parser ??= parserOf(this.definition.text, this.definition.operands);
    if (!this.parser(input, this.parts) || input.at === start) return false;
    values[slot] = this.definition.pack(this.parts);
    return true;
  }

  private unpack(value: number): boolean {
    const { definition, parts } = this;
    definition.unpack(value, parts);
    return definition.printed && definition.pack(parts) === value;
  }
}
