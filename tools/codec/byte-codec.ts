import type { RecordOperand } from "../../runtime/bytecode/record.ts";
import type { RecordValue } from "../../runtime/bytecode/record-value.ts";
import type { ByteTable, NameScope } from "../../runtime/bytecode/types.ts";
import type { Undecoded } from "../../runtime/codec/instruction.ts";
import { didYouMean, fail } from "../../runtime/diagnostics/index.ts";
import { Output } from "../../runtime/operands/output.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { collectText, type Sink } from "../../runtime/text/writer.ts";
import type { ByteAssembly, Container, RoutineCode } from "../bytecode/container.ts";
import { byteEffectsOf } from "../bytecode/effects.ts";
import { FileReader } from "../bytecode/file-reader.ts";
import {
  type ByteEffects,
  type ByteEncodable,
  type ByteInstruction,
  type ByteSignature,
  type InRoutine,
  NAMES,
} from "../bytecode/instruction.ts";
import { InstructionCodec } from "../bytecode/instruction-codec.ts";
import { textOf } from "../bytecode/line-printer.ts";
import { MeaningReader } from "../bytecode/meanings.ts";
import { NumberedNames } from "../bytecode/names.ts";
import { ValueBuilder } from "../bytecode/value-builder.ts";
import type { DisassembleOptions } from "../disassembler/disassembler.ts";
import type { Section } from "../disassembler/section.ts";

export interface ByteDisassembleOptions extends Pick<DisassembleOptions, "listing"> {
  /** What errors call the file. */
  readonly path?: string;
}

const NO_PATH = "<input>";

/** One processor's assembler and disassembler for a byte code. Faults are thrown as a `DiagnosticError`. */
export class ByteCodec<C extends Container = Container, S extends ByteSignature = ByteSignature> {
  readonly name: string;
  private readonly table: ByteTable;
  private readonly open: (code: InstructionCodec) => C;
  private builtCode: InstructionCodec | undefined;
  private builtContainer: C | undefined;
  private builtNames: NameScope | undefined;
  private builtRecords: ReadonlyMap<string, RecordOperand> | undefined;

  constructor(name: string, table: ByteTable, open: (code: InstructionCodec) => C) {
    this.name = name;
    this.table = table;
    this.open = open;
  }

  named(name: string): ByteCodec<C, S> {
    return new ByteCodec<C, S>(name, this.table, this.open);
  }

  get code(): InstructionCodec {
    this.builtCode ??= new InstructionCodec(this.name, this.table);
    return this.builtCode;
  }

  get container(): C {
    this.builtContainer ??= this.open(this.code);
    return this.builtContainer;
  }

  /** The names of an instruction that stands in no file. */
  get names(): NameScope {
    if (this.builtNames === undefined) {
      const numbered = new NumberedNames(this.table);
      this.builtNames = this.container.namesOutsideFiles?.(numbered) ?? numbered;
    }
    return this.builtNames;
  }

  assemble(source: string | Uint8Array, path = NO_PATH): ByteAssembly {
    return this.container.assemble(toUtf8(source), path);
  }

  disassemble(bytes: Uint8Array, options: ByteDisassembleOptions = {}): string {
    return collectText((sink) => this.disassembleTo(sink, bytes, options));
  }

  /** Streams the text as UTF-8. */
  disassembleTo(sink: Sink, bytes: Uint8Array, { path = NO_PATH, listing = false }: ByteDisassembleOptions = {}): void {
    const out = new Output(sink);
    this.container.disassemble(bytes, path, out, listing);
    out.flush();
  }

  /** The kernels and functions of a container's file. */
  routines(file: Uint8Array, path = NO_PATH): RoutineCode[] {
    return [...(this.container.routines?.(file, path) ?? fail(`'${path}' is not a file of ${this.name}'s container`))];
  }

  /** The instruction at an offset, or undefined if there is none. With a routine, it has that routine's names. */
  decode(bytes: Uint8Array, offset = 0, address = offset, routine?: RoutineCode): ByteInstruction<S> | undefined {
    return this.read(bytes, offset, bytes.length, address, routine);
  }

  /** Each instruction of a container's file, or of bare code. After bytes that are none, the rest of that code is data. */
  *instructions(code: Uint8Array | Pick<Section, "address" | "bytes">): Generator<ByteInstruction<S> | Undecoded> {
    const { bytes, address } = code instanceof Uint8Array ? { bytes: code, address: 0 } : code;
    for (const routine of (code === bytes && this.container.routines?.(bytes, NO_PATH)) || [undefined]) {
      const { start, end } = routine ?? { start: 0, end: bytes.length };
      for (let at = start; at < end; ) {
        const found = this.read(bytes, at, end, address + at, routine);
        yield found ?? { record: undefined, address: address + at, size: end - at, bytes: bytes.subarray(at, end) };
        at = found ? at + found.size : end;
      }
    }
  }

  /** The instruction that a line of assembly text gives. */
  parse(text: string, address = 0, routine?: RoutineCode): ByteInstruction<S> {
    const names = routine?.names ?? this.names;
    const input = new FileReader(this.code, toUtf8(text), NO_PATH, names);
    const nodes: RecordValue[] = [];
    input.eachLine(() => {
      const node = input.instruction();
      return node !== undefined && nodes.push(node) > 0;
    });
    input.faults.throwIfAny();
    if (nodes.length !== 1) fail("the text is not one instruction");
    return this.instructionOf(nodes[0], this.bytesOf(nodes[0], names).length, address, routine);
  }

  /** The reverse of `decode`. It refuses what the assembler would. */
  encode(instruction: ByteEncodable<S>): Uint8Array {
    return this.bytesOf(this.valueFor(instruction), this.namesFor(instruction));
  }

  /** The reverse of `parse`. */
  print(instruction: ByteEncodable<S>): string {
    const node = this.valueFor(instruction);
    return textOf(node.record, node);
  }

  /** What it reads and writes, and what it does to memory and to the flow of control. */
  effects(instruction: ByteEncodable<S>): ByteEffects {
    return byteEffectsOf(this.valueFor(instruction), this.namesFor(instruction), instruction.address ?? 0);
  }

  private read(
    bytes: Uint8Array,
    offset: number,
    end: number,
    address: number,
    routine: RoutineCode | undefined,
  ): ByteInstruction<S> | undefined {
    if (!(offset >= 0 && offset < end)) return undefined;
    const node = this.code.decode(
      this.code.bitReader(bytes.subarray(offset, end), NO_PATH, routine?.names ?? this.names),
    );
    return node && this.instructionOf(node, node.end, address, routine);
  }

  private instructionOf(node: RecordValue, size: number, address: number, routine?: RoutineCode): ByteInstruction<S> {
    const { name: record, mnemonic, format } = node.record;
    const opcode = node.record.opcode.slice(0, 2).reduce((value, byte) => value * 256 + byte, 0);
    const reader = new MeaningReader(routine?.names ?? this.names, address);
    const operands = reader.operands(node);
    const place = routine && { routine: routine.name, [NAMES]: routine.names };
    const instruction = { record, mnemonic, format, opcode, size, address, operands, fields: reader.fields, ...place };
    return instruction as ByteInstruction<S>;
  }

  private namesFor(instruction: InRoutine): NameScope {
    return instruction[NAMES] ?? this.names;
  }

  private valueFor(instruction: ByteEncodable<S>): RecordValue {
    const given = instruction as ByteEncodable;
    this.builtRecords ??= new Map(this.table.instructions.map((record) => [record.name, record]));
    const record = this.builtRecords.get(given.record);
    if (record === undefined) {
      fail(
        `this processor has no record '${given.record}'${didYouMean(String(given.record), this.builtRecords.keys())}`,
      );
    }
    return new ValueBuilder(given, this.namesFor(given)).record(record, given.operands ?? {});
  }

  private bytesOf(node: RecordValue, names: NameScope): Uint8Array {
    const out = this.code.bitWriter(names);
    node.record.encode(out, node);
    return out.bytes.slice();
  }
}
