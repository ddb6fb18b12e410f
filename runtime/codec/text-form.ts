// A row that is written as syntax and bits has no printer or parser of its own: its template drives both.
import type { Output } from "../operands/output.ts";
import type { RowLayout } from "./row-layout.ts";
import type { Templated } from "./text-state.ts";
import { TextTree } from "./text-tree.ts";
import type { Form, Operand, Row, Syntax } from "./types.ts";

/** All that such rows share when they differ only in their text and their constant bits. */
export interface Shape<Role = unknown> {
  readonly layout: RowLayout;
  readonly mask: readonly number[];
  readonly priority?: number;
  readonly operands: readonly Operand[];
  /** Each operand's traits, if there is a bundle hook. */
  readonly roles?: readonly Role[];
}

export type TextRow<Traits = unknown, Role = unknown> = readonly [
  mnemonic: "",
  opcode: number,
  form: TextForm<Traits, Role>,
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

  constructor(template: string, shape: Shape<Role>, traits: Traits) {
    this.template = template;
    this.layout = shape.layout;
    this.mask = shape.mask;
    this.priority = shape.priority ?? 0;
    this.operands = shape.operands;
    this.roles = shape.roles ?? [];
    this.traits = traits;
  }

  /** Text, and between it the operands' slots. */
  get pieces(): string[] {
    return this.template.replace(/[[\]]/g, "").split(/\$(\d)/);
  }

  get parse(): Syntax["parse"] {
    const tree = new TextTree([this], () => true);
    return (input, values) => tree.parse(input, values) !== undefined;
  }

  print(out: Output, values: Int32Array): boolean {
    return this.pieces.every((piece, index) =>
      index % 2 === 0 ? out.text(piece) : this.operands[Number(piece)].print(out, values[Number(piece)]),
    );
  }
}

export function isTextRow(row: Row): row is TextRow {
  return row[2] instanceof TextForm;
}

/** The rows of an earlier table but for those at the `dropped` places, and then new ones. */
export function textRows(
  added: readonly (readonly [template: string, opcode: number, shape: Shape, traits?: unknown])[],
  earlier: readonly TextRow[] = [],
  dropped: readonly number[] = [],
): readonly TextRow[] {
  const gone = new Set(dropped);
  const kept = gone.size === 0 ? earlier : earlier.filter((_, index) => !gone.has(index));
  return kept.concat(added.map((row): TextRow => ["", row[1], new TextForm(row[0], row[2], row[3])]));
}
