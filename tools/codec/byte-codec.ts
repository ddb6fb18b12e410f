import { InstructionCodec } from "../../runtime/bytecode/instructions.ts";
import type { ByteTable } from "../../runtime/bytecode/types.ts";
import { Output } from "../../runtime/operands/output.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { collectText, type Sink } from "../../runtime/text/writer.ts";
import type { Assembly } from "../assembler/results.ts";
import type { Container } from "../bytecode/container.ts";
import type { DisassembleOptions } from "../disassembler/disassembler.ts";

export interface ByteDisassembleOptions extends Pick<DisassembleOptions, "listing"> {
  /** What errors call the file. */
  readonly path?: string;
}

/** One processor's assembler and disassembler for a byte code. Both throw a `DiagnosticError` for bad input. */
export class ByteCodec<C extends Container = Container> {
  readonly name: string;
  private readonly table: ByteTable;
  private readonly open: (code: InstructionCodec) => C;
  private opened: C | undefined;

  constructor(name: string, table: ByteTable, open: (code: InstructionCodec) => C) {
    this.name = name;
    this.table = table;
    this.open = open;
  }

  named(name: string): ByteCodec<C> {
    return new ByteCodec(name, this.table, this.open);
  }

  get container(): C {
    this.opened ??= this.open(new InstructionCodec(this.name, this.table));
    return this.opened;
  }

  assemble(source: string | Uint8Array, path = "<input>"): Assembly {
    return this.container.assemble(toUtf8(source), path);
  }

  disassemble(bytes: Uint8Array, options: ByteDisassembleOptions = {}): string {
    return collectText((sink) => this.disassembleTo(sink, bytes, options));
  }

  /** Streams the text as UTF-8. */
  disassembleTo(
    sink: Sink,
    bytes: Uint8Array,
    { path = "<input>", listing = false }: ByteDisassembleOptions = {},
  ): void {
    const out = new Output(sink);
    this.container.disassemble(bytes, path, out, listing);
    out.flush();
  }
}
