// The contract between a byte code's generated tables and the runtime.
import type { Output } from "../operands/output.ts";
import type { Lexicon } from "../text/scanner.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import type { RecordOperand } from "./record.ts";
import type { RecordValue } from "./record-value.ts";
import type { TextReader } from "./text-reader.ts";

/** Something that has a name in the text and an index in the bytes. */
export interface Named {
  readonly kind: string;
  readonly name: string;
}

/** A `bigint` is a 64-bit constant. */
export type ByteValue = number | bigint | Named | RecordValue | readonly ByteValue[];

/** An operand. Reading gives undefined if the input is something else, and may then have moved. */
export interface ByteOperand<V extends ByteValue = ByteValue> {
  parse(input: TextReader): V | undefined;
  print(out: Output, value: V): void;
  encode(out: BitWriter, value: V): void;
  decode(input: BitReader): V | undefined;
}

/** The names that a container knows at one point of a file. */
export interface NameScope {
  /** A string says why the name cannot be used, as in "is not declared". */
  find(kind: string, name: string): Named | string;
  /** A hint to follow that, as in "; did you mean 'x'?". */
  suggest?(name: string): string;
  at(kind: string, index: number): Named | undefined;
  indexOf(named: Named): number;
}

export interface Refusal {
  readonly node: RecordValue;
  /** Follows the node's text, as in "is out of bounds". */
  readonly reason: string;
  /** A rule's message stands alone. */
  readonly isRule?: boolean;
}

export type RecordCheck<S extends NameScope = NameScope> = (
  node: RecordValue,
  scope: S,
  isText: boolean,
) => Refusal | undefined;

/** An instruction that a processor does not have, and why. */
export type Absence = readonly [mnemonic: string, opcode: readonly number[], reason?: string];

export interface ByteTable {
  readonly lexicon: Lexicon;
  readonly bigEndian: boolean;
  readonly prefix?: ByteOperand;
  /** In the order that they are tried in: the highest priority first. */
  readonly instructions: readonly RecordOperand[];
  /** For each kind of name, what stands before its index where no container gives it a name. */
  readonly namePrefixes: readonly (readonly [kind: string, prefix: string])[];
  readonly absent: readonly Absence[];
}
