// A row that is written as syntax and bits has no printer or parser of its own: its template drives both.

import type { Operand, OperandNamer, Operands } from "../operands/operand.ts";
import type { Output } from "../operands/output.ts";
import type { Parser } from "../operands/pieces.ts";
import type { EffectsDefinition } from "./effects.ts";
import type { RowLayout } from "./row-layout.ts";
import type { Templated } from "./text-state.ts";
import { TextTree } from "./text-tree.ts";
import { type Form, type Row, reservedBits } from "./types.ts";

export interface ShapeDefinition<Role> extends Pick<Form, "mask" | "priority"> {
  readonly layout: RowLayout;
  readonly operands: OperandNamer;
  /** Each operand's traits, if there is a bundle hook. */
  readonly roles?: readonly Role[];
}

/** All that such rows share when they differ only in their text and their constant bits. */
export class Shape<Role = unknown> {
  readonly definition: ShapeDefinition<Role>;
  readonly operands: readonly Operand[];
  readonly textOrder: readonly number[];
  private reservedBits: Int32Array | undefined = undefined;

  constructor(definition: ShapeDefinition<Role>) {
    this.definition = definition;
    this.operands = Object.values(definition.operands((operand) => operand));
    this.textOrder = [...this.operands.keys()];
  }

  get reserved(): Int32Array {
    this.reservedBits ??= reservedBits(this.definition);
    return this.reservedBits;
  }
}

export type TextRow<Traits = unknown, Role = unknown> = readonly [
  mnemonic: "",
  opcode: number,
  form: TextForm<Traits, Role>,
  record: string,
  effects: EffectsDefinition,
];

const NO_BITS = [0];

export class TextForm<Traits = unknown, Role = unknown> implements Form, Templated {
  readonly template: string;
  readonly layout: RowLayout;
  readonly mask: readonly number[];
  readonly match = NO_BITS;
  readonly priority: number;
  readonly operands: readonly Operand[];
  readonly roles: readonly Role[];
  readonly traits: Traits;
  private readonly shape: Shape<Role>;

  constructor(template: string, shape: Shape<Role>, traits: Traits) {
    const { layout, mask, priority = 0, roles = [] } = shape.definition;
    this.template = template;
    this.layout = layout;
    this.mask = mask;
    this.priority = priority;
    this.operands = shape.operands;
    this.roles = roles;
    this.traits = traits;
    this.shape = shape;
  }

  get operandNames(): readonly string[] {
    return this.layout.fields;
  }

  get textOrder(): readonly number[] {
    return this.shape.textOrder;
  }

  get reserved(): Int32Array {
    return this.shape.reserved;
  }

  get nameOperands(): OperandNamer {
    return this.shape.definition.operands;
  }

  nameFields(values: Uint32Array): Record<string, number> {
    let slot = 0;
    return this.nameOperands(() => values[slot++]);
  }

  /** Text, and between it the operands' slots. */
  get pieces(): string[] {
    return this.template.replace(/[[\]]/g, "").split(/\$(\d)/);
  }

  get parse(): Parser {
    const tree = new TextTree([this], () => true);
    return (input, values) => tree.parse(input, values) !== undefined;
  }

  print(out: Output, values: Int32Array, operands: Operands = this.operands): boolean {
    return this.pieces.every((piece, index) =>
      index % 2 === 0 ? out.text(piece) : operands[Number(piece)]?.print(out, values[Number(piece)]),
    );
  }
}

export function isTextRow(row: Row): row is TextRow {
  return row[2] instanceof TextForm;
}

export function textRows(
  rows: readonly (readonly [
    record: string,
    template: string,
    opcode: number,
    shape: Shape,
    effects: EffectsDefinition,
    traits?: unknown,
  ])[],
): readonly TextRow[] {
  return rows.map((row): TextRow => ["", row[2], new TextForm(row[1], row[3], row[5]), row[0], row[4]]);
}
