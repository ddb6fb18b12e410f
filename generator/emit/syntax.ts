// The straight-line printer and parser of an instruction's or a compound's text.

import type { OperandList } from "../model/operand-list.ts";
import type { CompoundKind, Field, Operand, Piece } from "../model/types.ts";
import { Code, type Data, literal } from "./code.ts";
import type { Reference } from "./declarations.ts";

export type OptionsStyle = Pick<CompoundKind, "separators" | "allIfNone">;

export interface OperandSource {
  operand(operand: Operand): Reference;
  options(members: readonly (readonly [Operand, slot: number])[], style?: OptionsStyle): Reference;
}

export class SyntaxWriter {
  /** The fields' names, then those of operands that have no field. */
  readonly slots: readonly string[];
  private readonly operands: readonly Operand[];
  private readonly source: OperandSource;
  private readonly style: OptionsStyle | undefined;

  constructor(fields: readonly Field[], operands: readonly Operand[], source: OperandSource, style?: OptionsStyle) {
    this.slots = [...new Set([...fields, ...operands].map(({ name }) => name))];
    this.operands = operands;
    this.source = source;
    this.style = style;
  }

  operandsBySlot(): (Reference | undefined)[] {
    return this.slots.map((name) => {
      const operand = this.operands.find((each) => each.name === name);
      return operand && this.source.operand(operand);
    });
  }

  printer(pieces: readonly Piece[]): string {
    const steps = pieces.map((piece) => {
      if (piece.type === "text") return `out.text(${literal(piece.text)})`;
      if (piece.type === "options") return `${this.options(piece.operands)}.print(out, v)`;
      return `${this.source.operand(piece.operand).text}.print(out, v[${this.slot(piece.operand)}])`;
    });
    return steps.join(" && ") || "true";
  }

  parser(pieces: readonly Piece[]): string {
    const read = new Set<Operand>();
    const steps = pieces.flatMap((piece, index) => {
      if (piece.type === "text") return expectations(piece.text, pieces[index + 1]?.type === "operand");
      if (piece.type === "options") return `${this.options(piece.operands)}.parse(input, v)`;
      const name = this.source.operand(piece.operand).text;
      const slot = this.slot(piece.operand);
      if (read.has(piece.operand)) return `input.again(${name}, v, ${slot})`;
      read.add(piece.operand);
      return `${name}.parse(input, v, ${slot})`;
    });
    return steps.join(" && ") || "true";
  }

  list({ required, optional }: OperandList): Data {
    const options = optional.length === 0 ? undefined : new Code(this.options(optional));
    return { slots: required.map((operand) => this.slot(operand)), options };
  }

  private options(operands: readonly Operand[]): string {
    const members = operands.map((operand) => [operand, this.slot(operand)] as const);
    return this.source.options(members, this.style).text;
  }

  private slot({ name }: Operand): number {
    return this.slots.indexOf(name);
  }
}

/** Blanks are free between the words and the marks of a text. */
function expectations(text: string, beforeOperand: boolean): string[] {
  const tokens = text.match(/\w+|\S/g) ?? [];
  const lastIsPrefix = beforeOperand && /\w$/.test(text);
  return tokens.map((token, index) => {
    return `input.${lastIsPrefix && index === tokens.length - 1 ? "expectPrefix" : "expect"}(${literal(token)})`;
  });
}
