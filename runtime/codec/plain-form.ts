import type { Output } from "../operands/output.ts";
import { type Piece, parserOf, printPieces } from "../operands/pieces.ts";
import type { Form, Layout, OperandList, Syntax } from "./types.ts";

export interface FormDefinition extends Omit<Form, "print" | "parse" | "aliases"> {
  /** The text after the mnemonic. A list needs none. */
  readonly text?: readonly Piece[];
  readonly aliases?: readonly (readonly Piece[])[];
}

/** A form whose text follows a mnemonic. Its parsers are made when they are asked for. */
export class PlainForm implements Form {
  readonly layout: Layout;
  readonly mask: readonly number[];
  readonly match: readonly number[];
  readonly priority: number;
  readonly suffix: string | undefined;
  readonly fault: Form["fault"];
  readonly operands: Syntax["operands"];
  readonly list: OperandList | undefined;
  private text: readonly Piece[] | undefined;
  private readonly otherTexts: readonly (readonly Piece[])[] | undefined;
  private parser: Syntax["parse"] | undefined = undefined;

  constructor(definition: FormDefinition) {
    this.layout = definition.layout;
    this.mask = definition.mask;
    this.match = definition.match;
    this.priority = definition.priority ?? 0;
    this.suffix = definition.suffix;
    this.fault = definition.fault;
    this.operands = definition.operands;
    this.list = definition.list;
    this.text = definition.text;
    this.otherTexts = definition.aliases;
  }

  get parse(): Syntax["parse"] {
    this.parser ??= parserOf(this.pieces(), this.operands, true);
    return this.parser;
  }

  get aliases(): Form["aliases"] {
    return this.otherTexts?.map((text) => parserOf(text, this.operands, true));
  }

  print(out: Output, values: Int32Array): boolean {
    return printPieces(this.pieces(), this.operands, out, values);
  }

  private pieces(): readonly Piece[] {
    const { slots = [], joints, options } = this.list ?? {};
    this.text ??= [
      ...slots.flatMap((slot, index) => [index === 0 ? " " : (joints?.[index - 1] ?? ", "), slot]),
      ...(options ? [options] : []),
    ];
    return this.text;
  }
}
