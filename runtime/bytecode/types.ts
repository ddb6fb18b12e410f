// The contract between a byte code's generated tables, its container and the runtime.
import type { Assembly } from "../../tools/assembler/results.ts";
import type { Output } from "../operands/output.ts";
import type { Lexicon } from "../text/scanner.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import type { InstructionCodec } from "./instructions.ts";
import type { Node } from "./node.ts";
import type { Shape } from "./shape.ts";
import type { TextReader } from "./text-reader.ts";

/** Something that has a name in the text and an index in the bytes. */
export interface Named {
  readonly kind: string;
  readonly name: string;
}

/** A `bigint` is a 64-bit constant. */
export type Value = number | bigint | Named | Node | readonly Value[];

/** An operand. Reading gives undefined if the input is something else, and may then have moved. */
export interface Kind<V extends Value = Value> {
  parse(input: TextReader): V | undefined;
  print(out: Output, value: V): void;
  encode(out: BitWriter, value: V): void;
  decode(input: BitReader): V | undefined;
}

/** The names that a container knows at one point of a file. */
export interface Scope {
  /** A string says why the name cannot be used, as in "is not declared". */
  find(kind: string, name: string): Named | string;
  /** A hint to follow that, as in "; did you mean 'x'?". */
  suggest?(name: string): string;
  at(kind: string, index: number): Named | undefined;
  indexOf(named: Named): number;
}

export interface Refusal {
  readonly node: Node;
  /** Follows the node's text, as in "is out of bounds". */
  readonly reason: string;
}

export type RecordCheck<S extends Scope = Scope> = (node: Node, scope: S, isText: boolean) => Refusal | undefined;

/** An instruction that a processor does not have, and why. */
export type Absence = readonly [mnemonic: string, opcode: readonly number[], reason?: string];

export interface ByteTable {
  readonly lexicon: Lexicon;
  readonly bigEndian: boolean;
  readonly prefix?: Kind;
  readonly instructions: readonly Shape[];
  readonly absent: readonly Absence[];
}

export interface ContainerParts<Part extends string, Facts> {
  readonly code: InstructionCodec;
  readonly magic: string;
  readonly parts: Readonly<Record<Part, Kind>>;
  readonly facts: Facts;
}

/** Reads and writes whole files. Faults are thrown as a `DiagnosticError`. */
export interface Container {
  assemble(text: Uint8Array, path: string): Assembly;
  disassemble(bytes: Uint8Array, path: string, out: Output, listing: boolean): void;
  /** The processor that a file says it is for. */
  processorOf?(bytes: Uint8Array, path: string): string | undefined;
}
