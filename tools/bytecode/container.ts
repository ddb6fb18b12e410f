// What reads and writes a byte code's whole files.

import type { ByteOperand, NameScope } from "../../runtime/bytecode/types.ts";
import type { Output } from "../../runtime/operands/output.ts";
import type { Assembly } from "../assembler/results.ts";
import { FileReader } from "./file-reader.ts";
import type { InstructionCodec } from "./instruction-codec.ts";
import { LinePrinter } from "./line-printer.ts";
import { NumberedNames } from "./names.ts";

export interface ContainerParts<Part extends string, Facts> {
  readonly code: InstructionCodec;
  readonly magic: string;
  readonly parts: Readonly<Record<Part, ByteOperand>>;
  readonly facts: Facts;
}

/** The code of one kernel or function: where it is in its file, and the names that it uses. */
export interface RoutineCode {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly names: NameScope;
}

/** Faults are thrown as a `DiagnosticError`. */
export interface Container {
  assemble(text: Uint8Array, path: string): Assembly;
  disassemble(bytes: Uint8Array, path: string, out: Output, listing: boolean): void;
  /** The processor that a file says it is for. */
  processorOf?(bytes: Uint8Array, path: string): string | undefined;
  /** Undefined if the bytes are not one of its files. */
  routines?(bytes: Uint8Array, path: string): Iterable<RoutineCode> | undefined;
  /** The names of an instruction that stands in no file. They may add to those that go by their index. */
  namesOutsideFiles?(numbered: NameScope): NameScope;
}

/** A file that is its instructions and nothing else. */
export function bareContainer(code: InstructionCodec, names: NameScope = new NumberedNames(code.table)): Container {
  return {
    assemble(text, path) {
      const input = new FileReader(code, text, path, names);
      const out = code.bitWriter(names);
      const ends: number[] = [];
      input.eachLine(() => {
        const node = input.instruction();
        if (node === undefined) return false;
        node.record.encode(out, node);
        ends.push(out.offset);
        return true;
      });
      input.faults.throwIfAny();
      return { bytes: out.bytes.slice(), ends: Uint32Array.from(ends) };
    },
    disassemble(bytes, path, out, listing) {
      const input = code.bitReader(bytes, path, names);
      const printer = new LinePrinter(code, out, bytes, listing);
      for (let at = 0; at < bytes.length; at = input.offset) {
        printer.instruction(code.decode(input) ?? code.refuse(input, at), "", names);
      }
    },
  };
}
