import type { Bundler } from "../../runtime/codec/bundles.ts";
import { Decoder } from "../../runtime/codec/decoder.ts";
import { type Effects, type EffectsByRecord, effectsOf } from "../../runtime/codec/effects.ts";
import type { Encodable, Instruction, Signature, Undecoded } from "../../runtime/codec/instruction.ts";
import { InstructionReader } from "../../runtime/codec/instruction-reader.ts";
import { InstructionWriter } from "../../runtime/codec/instruction-writer.ts";
import type { EncodablePacket, Packet } from "../../runtime/codec/packet.ts";
import { type Row, TABLE_VERSION, type Table } from "../../runtime/codec/types.ts";
import { fail } from "../../runtime/diagnostics/index.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { collectText, type Sink } from "../../runtime/text/writer.ts";
import type { Catalogue } from "../assembler/catalogue.ts";
import type { Dialect } from "../assembler/dialect.ts";
import type { InstructionSet } from "../assembler/instruction-set.ts";
import { type AssembleOptions, assembleInRounds } from "../assembler/passes/rounds.ts";
import { type Assembly, objectFile, plainBytes } from "../assembler/results.ts";
import { TranslationUnit } from "../assembler/unit.ts";
import { type DisassembleOptions, Disassembler } from "../disassembler/disassembler.ts";
import { lengthByRules } from "../disassembler/instruction-length.ts";
import type { Section } from "../disassembler/section.ts";
import type { ObjectConventions } from "../elf/types.ts";
import { writeElf } from "../elf/writer.ts";
import { Encoder } from "../encoder/encoder.ts";
import { RewritingEncoder } from "../rewrites/rewriting-encoder.ts";
import { outdated } from "./outdated.ts";
import { instructionsIn, joinEffects, packetCodecOf, packetsIn } from "./packets.ts";

/** One processor's assembler and disassembler. Its indexes are built when first needed. */
export class Codec<out S extends Signature = Signature> {
  readonly instructionSet: InstructionSet;
  private builtEncoder: Encoder | undefined;
  private builtRewriter: RewritingEncoder | undefined;
  private builtDecoder: Decoder | undefined;
  private builtBundler: Bundler | undefined;
  private builtReader: InstructionReader | undefined;
  private builtWriter: InstructionWriter | undefined;
  private builtEffects: EffectsByRecord | undefined;
  private idleDisassembler: Disassembler | undefined;

  constructor(name: string, table: Table, objects: ObjectConventions, dialect?: Dialect, catalogue?: () => Catalogue) {
    if (table.version !== TABLE_VERSION) outdated();
    this.instructionSet = { ...table, name, objects, dialect, catalogue };
  }

  /** The same codec for another processor that shares its table, or for one with other flags in its ELF header. */
  named(name: string, elfFlags?: number): Codec<S> {
    const { instructionSet } = this;
    const { objects } = instructionSet;
    const flags = elfFlags === undefined ? objects.flags : [[name, elfFlags] as const, ...objects.flags];
    return new Codec(name, instructionSet, { ...objects, flags }, instructionSet.dialect, instructionSet.catalogue);
  }

  get encoder(): Encoder {
    this.builtEncoder ??= new Encoder(this.instructionSet);
    return this.builtEncoder;
  }

  /** Only where there are aliases, compression or relaxation, which `encoder` does not know. */
  get rewritingEncoder(): RewritingEncoder | undefined {
    const { instructionSet } = this;
    this.builtRewriter ??= instructionSet.rewrites && new RewritingEncoder(instructionSet, instructionSet.rewrites);
    return this.builtRewriter;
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
  assemble(source: string | Uint8Array, path = "<input>", options: AssembleOptions = {}): Assembly {
    return plainBytes(this.assembleUnit(source, path, false, options));
  }

  /** As `assemble`, to a relocatable ELF file. */
  assembleObject(source: string | Uint8Array, path = "<input>", options: AssembleOptions = {}): Uint8Array {
    return writeElf(objectFile(this.assembleUnit(source, path, true, options)));
  }

  /** Text that `assemble` turns back into exactly these bytes, whatever they are. */
  disassemble(code: Uint8Array | readonly Section[], options: DisassembleOptions = {}): string {
    return collectText((sink) => this.disassembleTo(sink, code, options));
  }

  /** Streams the text as UTF-8. */
  disassembleTo(sink: Sink, code: Uint8Array | readonly Section[], options: DisassembleOptions = {}): void {
    const sections = code instanceof Uint8Array ? [{ name: "", address: 0, bytes: code, symbols: [] }] : code;
    // It is kept for what it has learnt, but not if it fails midway or the sink starts another.
    const disassembler = this.idleDisassembler ?? new Disassembler(this as unknown as Codec);
    this.idleDisassembler = undefined;
    disassembler.run(sections, sink, options);
    this.idleDisassembler = disassembler;
  }

  /** The instruction at an offset, or undefined if there is none. `address` is where it stands when it runs. */
  decode(bytes: Uint8Array, offset = 0, address = offset): Instruction<S> | undefined {
    const packets = this.bundler?.packets;
    if (packets)
      return isWithin(bytes, offset) ? (packets.decode(bytes, offset, address) as Instruction<S>) : undefined;
    this.builtReader ??= new InstructionReader(this.decoder, this.instructionSet.conventions.bigEndian);
    return this.builtReader.read(bytes, offset, bytes.length, address) as Instruction<S> | undefined;
  }

  /** Each instruction of some code in turn, and the bytes between them that are none. */
  instructions(code: Uint8Array | Pick<Section, "address" | "bytes">): Generator<Instruction<S> | Undecoded> {
    if (!this.bundler?.packets) return this.unbundled(code);
    return instructionsIn(this.packets(code) as Iterable<Packet | Undecoded>) as Generator<Instruction<S> | Undecoded>;
  }

  /** The packet at an offset, where instructions come in packets. */
  decodePacket(bytes: Uint8Array, offset = 0, address = offset): Packet<S> | undefined {
    const packets = packetCodecOf(this.bundler);
    return isWithin(bytes, offset)
      ? (packets.decodePacket(bytes, offset, address) as Packet<S> | undefined)
      : undefined;
  }

  /** Each packet of some code in turn, and the bytes between them that are none. */
  packets(code: Uint8Array | Pick<Section, "address" | "bytes">): Generator<Packet<S> | Undecoded> {
    const { bytes, address } = code instanceof Uint8Array ? { bytes: code, address: 0 } : code;
    return packetsIn(this.bundler, bytes, address) as Generator<Packet<S> | Undecoded>;
  }

  /** The packet that some assembly text gives. */
  parsePacket(text: string, address = 0): Packet<S> {
    const { bytes } = this.assemble(text);
    const packet = this.decodePacket(bytes, 0, address);
    return packet?.size === bytes.length ? packet : fail("the text is not one packet");
  }

  private *unbundled(code: Uint8Array | Pick<Section, "address" | "bytes">): Generator<Instruction<S> | Undecoded> {
    const { bytes, address } = code instanceof Uint8Array ? { bytes: code, address: 0 } : code;
    for (let at = 0; at < bytes.length; ) {
      const found = this.decode(bytes, at, address + at) ?? this.undecoded(bytes, at, address + at);
      at += found.size;
      yield found;
    }
  }

  /** The instruction that a line of assembly text gives. It is not compressed or relaxed. */
  parse(text: string, address = 0): Instruction<S> {
    const { bytes } = this.assemble(text, undefined, { isExact: true });
    const instruction = this.decode(bytes, 0, address);
    return instruction?.size === bytes.length ? instruction : fail("the text is not one instruction");
  }

  /** The reverse of `decode`. It refuses what the assembler would. */
  encode(value: Encodable<S> | EncodablePacket<S>): Uint8Array {
    if (!this.bundler?.packets && !("instructions" in value)) return this.writer.encode(value);
    return packetCodecOf(this.bundler).encode(value, (text) => this.assemble(text).bytes);
  }

  /** The reverse of `parse`. */
  print(value: Encodable<S> | EncodablePacket<S>): string {
    if (!this.bundler?.packets && !("instructions" in value)) return this.writer.print(value);
    return packetCodecOf(this.bundler).print(value);
  }

  /** What it reads and writes, and what it does to memory and to the flow of control. */
  effects(instruction: Instruction<S> | Packet<S>): Effects {
    if ("instructions" in instruction) {
      const marked = instruction.marks.map((mark) =>
        effectsOf(this.instructionSet.marks?.[mark] ?? {}, {}, () => ({})),
      );
      return joinEffects([...instruction.instructions.map((each) => this.effects(each)), ...marked]);
    }
    const { writer } = this;
    const { record, operands }: Instruction = instruction;
    this.builtEffects ??= this.instructionSet.effects();
    return effectsOf(this.builtEffects[writer.rowOf(record)[3]], operands, () =>
      this.bundler?.packets ? instruction.fields : writer.fieldsOf(instruction),
    );
  }

  /** The table's row for a record. */
  rowOf(record: string): Row {
    return this.writer.rowOf(record);
  }

  private get writer(): InstructionWriter {
    this.builtWriter ??= new InstructionWriter(this.instructionSet);
    return this.builtWriter;
  }

  private undecoded(bytes: Uint8Array, at: number, address: number): Undecoded {
    const known = this.decoder.firstMatch(bytes, at, bytes.length)?.form.layout.size;
    const { conventions, disassembly } = this.instructionSet;
    const ruled = lengthByRules(disassembly?.lengths ?? [], conventions, bytes, at);
    const size = Math.min(bytes.length - at, Math.max(ruled, known ?? conventions.wordSize));
    return { record: undefined, address, size, bytes: bytes.subarray(at, at + size) };
  }

  private assembleUnit(
    source: string | Uint8Array,
    path: string,
    isLinked: boolean,
    options: AssembleOptions,
  ): TranslationUnit {
    const bytes = toUtf8(source);
    return assembleInRounds(
      (files) => new TranslationUnit(this.instructionSet, bytes, path, isLinked, files),
      this.bundler ?? this.rewritingEncoder ?? this.encoder,
      path,
      options,
    );
  }
}

function isWithin(bytes: Uint8Array, offset: number): boolean {
  return offset >= 0 && offset < bytes.length;
}
