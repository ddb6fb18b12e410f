// What `explain` finds, as plain data. Bits are numbered as in the description's `Inst`.

export interface Explanation {
  /** The bytes explained, with any literal. */
  readonly bytes: readonly number[];
  /** The instruction that they are, or else the one that they are nearest to. */
  readonly text: string;
  readonly format: string;
  /** In bytes, without a literal. */
  readonly size: number;
  /** Why a disassembler shows these bytes as data, if it does. */
  readonly problem?: string;
  /** With a problem: the bytes of `text`, and the bits in which they differ. */
  readonly nearest?: { readonly bytes: readonly number[]; readonly differingBits: readonly number[] };
  /** By word, and then highest first. They are disjoint, and cover every bit. */
  readonly fields: readonly ExplainedField[];
  /** Left out if there is a problem. */
  readonly effects?: ExplainedEffects;
}

export interface ExplainedEffects {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** What it does to memory and to the flow of control. */
  readonly actions: readonly string[];
}

export interface ExplainedField {
  /** A `constant` is a field for which this instruction has no operand. */
  readonly role: "opcode" | "operand" | "constant" | "fixed" | "reserved" | "bundle" | "literal";
  readonly name: string;
  /** From the value's highest bit down. */
  readonly pieces: readonly FieldPiece[];
  readonly value: string;
  /** The value in the nearest instruction, if that is another. */
  readonly expected?: string;
  readonly meaning: string;
  readonly places: readonly Place[];
}

export interface FieldPiece {
  readonly high: number;
  readonly low: number;
  /** The bit of the field's value that `low` holds. */
  readonly from: number;
  /** Highest first, with `?` for a bit past the end of the input. */
  readonly digits: string;
}

/** A statement of a description. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

export interface ExplainOptions {
  /** Where the first byte stands, from which branch targets are counted. */
  readonly address?: number;
  /** What placed a bit of the instruction in a row of the generated table. Generated code does not know. */
  readonly placeOf?: (row: number, bit: number) => Place | undefined;
}
