// vISA's files: a header, and for each kernel or function its strings, declarations, attributes and code.
import { bytecode, type Output } from "tdgen/runtime";
import type { ContainerFormat, Visitor } from "./format.js";
import { BinaryReader, hasMagic } from "./read-binary.js";
import { readText } from "./read-text.js";
import { UndeclaredNames } from "./undeclared.js";
import { BinaryWriter } from "./write-binary.js";
import { TextWriter } from "./write-text.js";

export class VisaContainer implements bytecode.Container {
  readonly format: ContainerFormat;

  constructor(format: ContainerFormat) {
    this.format = format;
  }

  assemble(text: Uint8Array, path: string): bytecode.ByteAssembly {
    const writer = new BinaryWriter(this.format);
    return writer.finish(readText(this.format, text, path, writer));
  }

  disassemble(bytes: Uint8Array, path: string, out: Output, listing: boolean): void {
    new BinaryReader(this.format, bytes, path).read(
      new TextWriter(new bytecode.LinePrinter(this.format.code, out, bytes, listing)),
    );
  }

  processorOf(bytes: Uint8Array, path: string): string | undefined {
    return new BinaryReader(this.format, bytes, path).processor;
  }

  routines(bytes: Uint8Array, path: string): Iterable<bytecode.RoutineCode> | undefined {
    return hasMagic(this.format, bytes) ? new BinaryReader(this.format, bytes, path).routines() : undefined;
  }

  namesOutsideFiles(numbered: bytecode.NameScope): bytecode.NameScope {
    return new UndeclaredNames(this.format.facts, numbered);
  }

  /** Reads a file of either kind. */
  visit(file: Uint8Array, path: string, visitor: Visitor): void {
    if (hasMagic(this.format, file)) new BinaryReader(this.format, file, path).read(visitor);
    else readText(this.format, file, path, visitor);
  }
}

export function openContainer(format: ContainerFormat): VisaContainer {
  return new VisaContainer(format);
}
