// The one value that stands for an instruction, from the decoder to the selector.
import type { OperandMeaning } from "../operands/meaning.ts";

/** What generated types say about some records: their operands, of which some may be optional, and their fields' names. */
export interface Signature {
  readonly record: string;
  readonly operands: { readonly [name: string]: OperandMeaning };
  readonly field: string;
}

export interface SignatureOf<Record, Operands, Field> {
  readonly record: Record;
  readonly operands: Operands;
  readonly field: Field;
}

/** An instruction as `decode` and `parse` give it. With a processor's signatures, it is a union by `record`. */
export type Instruction<S extends Signature = Signature> = S extends Signature
  ? EachOf<S["record"], Required<S["operands"]>, S["field"]>
  : never;

type EachOf<Record, Operands, Field extends string> = Record extends string
  ? InstructionOf<Record, Operands, Field>
  : never;

export interface InstructionOf<Record, Operands, Field extends string> {
  readonly record: Record;
  readonly mnemonic: string;
  readonly format: string;
  readonly opcode: number;
  /** In bytes, with its literal. */
  readonly size: number;
  /** Where it stands. Branch targets are addresses too. */
  readonly address: number;
  /** What the text means. */
  readonly operands: Readonly<Operands>;
  /** The bits of each of the format's fields. */
  readonly fields: { readonly [Name in Field]: number };
  /** The bytes after the format, if an operand is held there. */
  readonly literal?: Uint8Array;
  /** The bits that are set although no field holds them, if there are any. They are kept, but have no text. */
  readonly reserved?: Uint8Array;
  // Only where instructions come in packets.
  /** Whether it has a constant extender that its number does not need. */
  readonly forcesExtender?: boolean;
  /** How many bytes of its packet come before it. */
  readonly packetOffset?: number;
  /** The bits of its words that belong to the packet, such as those that mark the last word. */
  readonly framing?: number;
}

/** An instruction as `encode` and `print` take it: a record, with its operands or else with its fields. */
export type Encodable<S extends Signature = Signature> = S extends Signature
  ? EncodableOf<S["record"], S["operands"], S["field"]>
  : never;

export interface EncodableOf<Record, Operands, Field extends string>
  extends Partial<Omit<InstructionOf<Record, Operands, Field>, "record" | "fields">> {
  readonly record: Record;
  readonly fields?: { readonly [Name in Field]?: number };
}

/** Bytes among the instructions of a section that are none. */
export interface Undecoded {
  readonly record: undefined;
  readonly address: number;
  readonly size: number;
  readonly bytes: Uint8Array;
}
