// A row that is written as syntax and bits has no printer or parser of its own: its template drives both.

import type { Operand, OperandNamer, Operands } from "../operands/operand.ts";
import type { Output } from "../operands/output.ts";
import { IS_WORD } from "../text/characters.ts";
import type { RowLayout } from "./row-layout.ts";
import { type Form, type Row, reservedBits } from "./types.ts";

export interface RowShapeDefinition<Role> extends Pick<Form, "mask" | "priority" | "fault"> {
  readonly layout: RowLayout;
  readonly operands: OperandNamer;
  /** Each operand's traits, if there is a bundle hook. */
  readonly roles?: readonly Role[];
}

/** All that such rows share when they differ only in their text and their constant bits. */
export class RowShape<Role = unknown> {
  readonly definition: RowShapeDefinition<Role>;
  readonly operands: readonly Operand[];
  readonly textOrder: readonly number[];
  private reservedBits: Int32Array | undefined = undefined;

  constructor(definition: RowShapeDefinition<Role>) {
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
];

const NO_BITS = [0];

export class TextForm<Traits = unknown, Role = unknown> implements Form {
  readonly mnemonic: string;
  /** Its text, in which `$name` is an operand. */
  readonly text: string;
  fault: Form["fault"];
  readonly layout: RowLayout;
  readonly mask: readonly number[];
  readonly match = NO_BITS;
  readonly priority: number;
  readonly operands: readonly Operand[];
  readonly roles: readonly Role[];
  readonly traits: Traits;
  private readonly shape: RowShape<Role>;
  private numbered: string | undefined = undefined;

  constructor(mnemonic: string, text: string, shape: RowShape<Role>, traits: Traits) {
    const { layout, mask, priority = 0, roles = [] } = shape.definition;
    this.mnemonic = mnemonic;
    this.text = text;
    this.fault = shape.definition.fault;
    this.layout = layout;
    this.mask = mask;
    this.priority = priority;
    this.operands = shape.operands;
    this.roles = roles;
    this.traits = traits;
    this.shape = shape;
  }

  /** Its text with each operand's slot in place of its name. */
  get template(): string {
    this.numbered ??= withSlots(this.text, this.layout.fields);
    return this.numbered;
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

  print(out: Output, values: Int32Array, operands: Operands = this.operands): boolean {
    return this.pieces.every((piece, index) =>
      index % 2 === 0 ? out.text(piece) : operands[Number(piece)]?.print(out, values[Number(piece)]),
    );
  }
}

export function isTextRow(row: Row): row is TextRow {
  return row[2] instanceof TextForm;
}

/** An assembler's start does this for thousands of rows, and a regular expression would be slower. */
function withSlots(text: string, names: readonly string[]): string {
  let template = "";
  let from = 0;
  for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", from)) {
    let end = at + 1;
    while (IS_WORD[text.charCodeAt(end)] === 1) end++;
    template += text.slice(from, at + 1) + names.indexOf(text.slice(at + 1, end));
    from = end;
  }
  return template + text.slice(from);
}

/** For spellings, `spelt` has the rows that they spell. */
export function templateRows(
  rows: readonly (readonly [
    record: string,
    mnemonic: string,
    text: string,
    opcode: number,
    shape: RowShape,
    traits?: unknown,
  ])[],
  spelt: readonly TextRow[] = [],
): readonly TextRow[] {
  const ruled = new Map(spelt.filter((row) => row[2].fault).map((row) => [row[3], row[2]]));
  return rows.map((row): TextRow => {
    const form = new TextForm(row[1], row[2], row[4], row[5]);
    const original = ruled.get(row[0]);
    if (original) inheritRules(form, row[3], original);
    return ["", row[3], form, row[0]];
  });
}

/** A spelling may swap or repeat operands, so its bits are read back as the original's before its rules are asked. */
function inheritRules(spelling: TextForm, opcode: number, original: TextForm): void {
  const own = spelling.fault;
  const word = new Int32Array(1);
  const fields = new Int32Array(original.operands.length);
  spelling.fault = (values) => {
    word[0] = 0;
    spelling.layout.encode(word, opcode, values);
    original.layout.decode(word, fields);
    return own?.(values) ?? original.fault?.(fields);
  };
}
