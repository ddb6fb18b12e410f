// The contract with a target whose instructions come in bundles, and mean something only as a whole.
import type { Input } from "../operands/input.ts";
import type { Output } from "../operands/output.ts";
import type { Encodable, Instruction } from "./instruction.ts";
import type { EncodablePacket, Packet } from "./packet.ts";
import { isTextRow, type TextRow } from "./text-form.ts";
import type { Form, Row, Table } from "./types.ts";

/** One processor's rows, with the traits that the description gives them and their operands. */
export interface BundleRows<Traits = unknown, Role = unknown> {
  readonly rows: readonly TextRow<Traits, Role>[];
  /** Read, but never decoded. */
  readonly spellings: readonly TextRow<Traits, Role>[];
  /** Rows that stand only inside a bundle. */
  readonly parts: readonly TextRow<Traits, Role>[];
  readonly effects: Table["effects"];
}

/** What a description's `Bundles` record names. */
export type BundleHook<Traits, Role, Parameters> = (rows: BundleRows<Traits, Role>, parameters: Parameters) => Bundler;

// Generated code declares each set of traits with one of these types, so that the hook and the description must agree.
export type InstructionTraits<H> = H extends BundleHook<infer Traits, infer _Role, infer _Parameters> ? Traits : never;
export type OperandTraits<H> = H extends BundleHook<infer _Traits, infer Role, infer _Parameters> ? Role : never;
export type ParameterTraits<H> =
  H extends BundleHook<infer _Traits, infer _Role, infer Parameters> ? Parameters : never;

/** Names for the addresses that a bundle refers to. */
export interface AddressNames {
  /** A label that assembly text can use for exactly this address. */
  labelAt(address: number): string | undefined;
  /** Prints `lead` and something like `<main+0x1c>`, if a symbol comes before the address. */
  describe(out: Output, address: number, lead: string): void;
  /** The relocation of the word at an address. `bias` is the part of its addend that the assembler adds by itself. */
  referenceAt?(address: number): { readonly type: number; text(suffix: string, bias: number): string } | undefined;
}

/** An instruction within a bundle. */
export interface BundleMember {
  /** Which of the bundle's words holds it. */
  readonly word: number;
  readonly form: Form;
  readonly opcode: number;
  /** From each of its own bits to the bit of the word that holds it. The rest of the word is the bundle's. */
  readonly positions: Readonly<Record<number, number>>;
  readonly values: Int32Array;
  /** By slot, the meaning of fields whose operand would print something misleading. */
  readonly notes: Readonly<Record<number, string>>;
  print(out: Output): boolean;
}

/** The bytes of some assembly text. It throws what the assembler finds wrong. */
export type Assemble = (text: string) => Uint8Array;

/** Bundles and their instructions as values. `encode` and `print` throw a `DiagnosticError` for a fault. */
export interface PacketCodec {
  /** The first instruction of the bundle at `at`, which stands at `address` when it runs. */
  decode(bytes: Uint8Array, at: number, address: number): Instruction | undefined;
  /** Sets the bundler's `size`, as its `decode` does. */
  decodePacket(bytes: Uint8Array, at: number, address: number): Packet | undefined;
  encode(value: Encodable | EncodablePacket, assemble: Assemble): Uint8Array;
  print(value: Encodable | EncodablePacket): string;
}

/** It keeps its results in its own fields, and need allocate nothing. */
export interface Bundler {
  /** Without this, a codec decodes and encodes each row by itself. */
  readonly packets?: PacketCodec;
  /** The two marks that enclose a bundle. With them, macros, conditionals and labels may stand within one. */
  readonly brackets?: string;
  /** What `read` last made. */
  readonly bytes: Uint8Array;
  /** How many bytes `read` made, or `decode` covered, whether or not they were a bundle. */
  readonly size: number;
  /** Why `decode` failed, or the rule that made `read` fail, if one did. */
  readonly reason: string;
  /** Reads a bundle, which may span lines. Says why it cannot to `input.complaints`. */
  read(input: Input): boolean;
  /** Lets the bundle just read take up to `room` bytes of the padding that follows it. */
  grow?(input: Input, room: number): void;
  /** Makes `print` give another text of the bundle last decoded. Returns false, and goes back to the first, if none is left. */
  reorder?(): boolean;
  /** Moves past a bundle that could not be read. */
  skip(input: Input): void;
  decode(bytes: Uint8Array, at: number, end: number): boolean;
  /** Prints the bundle last decoded, which is at `out.address`, as assembly text with no final newline. */
  print(out: Output, names?: AddressNames): void;
  /** Prints it with its addresses and bytes, or those alone if it was no bundle. */
  list(out: Output, names: AddressNames): void;
  /** The instructions of the bundle last decoded. */
  members(): readonly BundleMember[];
}

/** Binds a hook to a table. The types of the traits have been checked where they are declared. */
export function bundlerOf<Traits, Role, Parameters>(
  hook: BundleHook<Traits, Role, Parameters>,
  parameters: Parameters,
): (table: Table) => Bundler {
  const written = (rows: readonly Row[] = []) => rows.filter(isTextRow) as TextRow<Traits, Role>[];
  return ({ rows, spellings, parts, effects }) =>
    hook({ rows: written(rows), spellings: written(spellings), parts: written(parts), effects }, parameters);
}
