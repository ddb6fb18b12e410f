// An instruction's or a compound's operands and text, by slot.

import type { OperandList } from "../model/operands/operand-list.ts";
import type { CompoundKind, Field, Operand, Piece } from "../model/types/index.ts";
import type { Data } from "./code.ts";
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
    const slots = fields.map(({ name }) => name);
    for (const { name } of operands) if (!slots.includes(name)) slots.push(name);
    this.slots = slots;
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

  text(pieces: readonly Piece[]): Data {
    return pieces.map((piece) => {
      if (piece.type === "text") return piece.text;
      return piece.type === "options" ? this.options(piece.operands) : this.slot(piece.operand);
    });
  }

  list({ required, joints, optional }: OperandList): Data {
    return {
      slots: required.map((operand) => this.slot(operand)),
      joints: joints.every((joint) => joint === ", ") ? undefined : joints,
      options: optional.length === 0 ? undefined : this.options(optional),
    };
  }

  private options(operands: readonly Operand[]): Reference {
    const members = operands.map((operand) => [operand, this.slot(operand)] as const);
    return this.source.options(members, this.style);
  }

  private slot({ name }: Operand): number {
    return this.slots.indexOf(name);
  }
}
