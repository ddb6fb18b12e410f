// What reads and writes a byte code's whole files.

import type { ByteOperand, NameScope } from "../../runtime/bytecode/types.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { countBefore } from "../../runtime/sorted.ts";
import { NEWLINE, terminated } from "../../runtime/text/characters.ts";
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

export interface ByteAssembly extends Assembly {
  /** For each of `ends`, where the instruction that it ends starts in the text. It is -1 for what is no instruction. */
  readonly textStarts?: Int32Array;
}

/** Faults are thrown as a `DiagnosticError`. */
export interface Container {
  assemble(text: Uint8Array, path: string): ByteAssembly;
  disassemble(bytes: Uint8Array, path: string, out: Output, listing: boolean): void;
  /** The processor that a file says it is for. */
  processorOf?(bytes: Uint8Array, path: string): string | undefined;
  /** Undefined if the bytes are not one of its files. */
  routines?(bytes: Uint8Array, path: string): Iterable<RoutineCode> | undefined;
  /** The names of an instruction that stands in no file. They may add to those that go by their index. */
  namesOutsideFiles?(numbered: NameScope): NameScope;
}

/** From the offset of each instruction in a file to its line in the text that gave the file, counted from 1. */
export function linesByOffset({ ends, textStarts }: ByteAssembly, source: Uint8Array): Map<number, number> {
  const text = terminated(source);
  const lineEnds: number[] = [];
  for (let at = text.indexOf(NEWLINE); at >= 0; at = text.indexOf(NEWLINE, at + 1)) lineEnds.push(at);
  const lines = new Map<number, number>();
  textStarts?.forEach((start, index) => {
    if (start >= 0) lines.set(ends[index - 1] ?? 0, 1 + countBefore(lineEnds, (end) => end < start));
  });
  return lines;
}

/** A file that is its instructions and nothing else. */
export function bareContainer(code: InstructionCodec, names: NameScope = new NumberedNames(code.table)): Container {
  return {
    assemble(text, path) {
      const input = new FileReader(code, text, path, names);
      const out = code.bitWriter(names);
      const ends: number[] = [];
      const textStarts: number[] = [];
      input.eachLine(() => {
        const node = input.instruction();
        if (node === undefined) return false;
        node.record.encode(out, node);
        ends.push(out.offset);
        textStarts.push(node.start);
        return true;
      });
      input.faults.throwIfAny();
      return { bytes: out.bytes.slice(), ends: Uint32Array.from(ends), textStarts: Int32Array.from(textStarts) };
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
