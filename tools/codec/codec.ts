import type { Bundler } from "../../runtime/codec/bundles.ts";
import { Decoder } from "../../runtime/codec/decoder.ts";
import { Encoder } from "../../runtime/codec/encoder.ts";
import { encodeFields, type InstructionFields } from "../../runtime/codec/fields.ts";
import type { InstructionSet, Row, Table } from "../../runtime/codec/types.ts";
import { fail } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { collectText, type Sink } from "../../runtime/text/writer.ts";
import { Assembler } from "../assembler/assembler.ts";
import type { Dialect } from "../assembler/dialect.ts";
import { type Assembly, objectFile, plainBytes } from "../assembler/results.ts";
import { Unit } from "../assembler/unit.ts";
import { widenAll } from "../assembler/widening.ts";
import { type DisassembleOptions, Disassembler } from "../disassembler/disassembler.ts";
import type { Section } from "../disassembler/section.ts";
import { writeElf } from "../elf/writer.ts";

export interface DecodedInstruction extends InstructionFields {
  readonly mnemonic: string;
  readonly format: string;
  readonly opcode: number;
  /** In bytes, with its literal. */
  readonly size: number;
}

/** Code with far branches takes two rounds, and more only where alignment moves them again. */
const MOST_ROUNDS = 20;

const blankFields = new WeakMap<readonly string[], Record<string, number>>();

/** One processor's assembler and disassembler. Its indexes are built when first needed. */
export class Codec {
  readonly instructionSet: InstructionSet;
  private builtEncoder: Encoder | undefined;
  private builtDecoder: Decoder | undefined;
  private builtBundler: Bundler | undefined;
  private builtRecords: ReadonlyMap<string, Row> | undefined;
  private idleDisassembler: Disassembler | undefined;

  constructor(name: string, table: Table, dialect?: Dialect) {
    this.instructionSet = { ...table, name, dialect };
  }

  /** The same codec for another processor that shares its table. */
  named(name: string): Codec {
    return new Codec(name, this.instructionSet, this.instructionSet.dialect);
  }

  get encoder(): Encoder {
    this.builtEncoder ??= new Encoder(this.instructionSet);
    return this.builtEncoder;
  }

  get decoder(): Decoder {
    this.builtDecoder ??= new Decoder(this.instructionSet.rows);
    return this.builtDecoder;
  }

  /** Only where instructions come in bundles. */
  get bundler(): Bundler | undefined {
    this.builtBundler ??= this.instructionSet.bundler?.(this.instructionSet);
    return this.builtBundler;
  }

  /** Throws a `DiagnosticError` that holds every fault found, placed in a file called `path`. */
  assemble(source: string | Uint8Array, path = "<input>"): Assembly {
    return plainBytes(this.assembleUnit(source, path, false));
  }

  /** As `assemble`, to a relocatable ELF file. */
  assembleObject(source: string | Uint8Array, path = "<input>"): Uint8Array {
    return writeElf(objectFile(this.assembleUnit(source, path, true)));
  }

  /** Text that `assemble` turns back into exactly these bytes, whatever they are. */
  disassemble(code: Uint8Array | readonly Section[], options: DisassembleOptions = {}): string {
    return collectText((sink) => this.disassembleTo(sink, code, options));
  }

  /** Streams the text as UTF-8. */
  disassembleTo(sink: Sink, code: Uint8Array | readonly Section[], options: DisassembleOptions = {}): void {
    const sections = code instanceof Uint8Array ? [{ name: "", address: 0, bytes: code, symbols: [] }] : code;
    // It is kept for what it has learnt, but not if it fails midway or the sink starts another.
    const disassembler = this.idleDisassembler ?? new Disassembler(this);
    this.idleDisassembler = undefined;
    disassembler.run(sections, sink, options);
    this.idleDisassembler = disassembler;
  }

  /** The instruction at an offset, or undefined if there is none. */
  decode(bytes: Uint8Array, offset = 0): DecodedInstruction | undefined {
    const { decoder } = this;
    const entry = offset >= 0 ? decoder.decode(bytes, offset, bytes.length) : undefined;
    if (entry === undefined) return undefined;
    const { format, fields: names, plain } = entry.form.layout;
    plain?.decode(decoder.words, decoder.values);
    // Copying a blank is several times as fast as adding each property.
    const fields = { ...remember(blankFields, names, () => Object.fromEntries(names.map((name) => [name, 0]))) };
    for (let slot = 0; slot < names.length; slot++) fields[names[slot]] = decoder.values[slot] >>> 0;
    const { mnemonic, opcode, record } = entry;
    const decoded = { mnemonic, format, opcode, size: decoder.size, fields };
    if (record === undefined) return decoded;
    const literal = Uint8Array.from(bytes.subarray(offset + entry.form.layout.size, offset + decoder.size));
    return { record, ...decoded, ...(literal.length > 0 && { literal }) };
  }

  /** The reverse of `decode`, for a table that names its records. Throws a `DiagnosticError` if a value does not fit. */
  encode(instruction: InstructionFields): Uint8Array {
    this.builtRecords ??= new Map(this.instructionSet.rows.flatMap((row) => (row[3] ? [[row[3], row]] : [])));
    return encodeFields(this.builtRecords, instruction);
  }

  private assembleUnit(source: string | Uint8Array, path: string, isLinked: boolean): Unit {
    const bytes = toUtf8(source);
    const widened = new Set<number>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const known = widened.size;
      const unit = new Unit(this.instructionSet, bytes, path, isLinked);
      unit.input.widened = widened;
      new Assembler(unit, this.bundler ?? this.encoder).run();
      if (widened.size === known) return unit;
      widenAll(unit.input.branches.values(), widened);
    }
    return fail(
      `${path}: branches still go out of range after ${MOST_ROUNDS} rounds of widening: write the far ones in full`,
    );
  }
}
