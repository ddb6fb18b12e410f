// Writes an .isa file. Code is encoded as it is read, and the tables that precede it once the text has ended.
import { bytecode } from "tdgen/runtime";
import type { ContainerFormat, Version, Visitor } from "./format.js";
import { notesOf } from "./notes.js";
import { type DeclaredNames, LABEL_KINDS, type Routine, TABLES, TABLES_BEFORE_LABELS } from "./routine.js";

const GLOBAL_LINKAGE = 2;
/** In bits: where a kernel's entry lists its machine codes, from its offset on, and the size of each. */
const MACHINE_CODES_AT = 4 * 32 + 8;
const MACHINE_CODE_BITS = 8 + 2 * 32;

interface RoutineBody {
  readonly routine: Routine;
  readonly code: bytecode.BitWriter;
  /** Where each instruction ends in the code, and where it starts in the text. */
  readonly ends: number[];
  readonly textStarts: number[];
}

export class BinaryWriter implements Visitor {
  private readonly format: ContainerFormat;
  private readonly bodies: RoutineBody[] = [];

  constructor(format: ContainerFormat) {
    this.format = format;
  }

  begin(routine: Routine): void {
    this.bodies.push({ routine, code: this.format.code.bitWriter(routine), ends: [], textStarts: [] });
  }

  instruction(node: bytecode.RecordValue): undefined {
    const { code, ends, textStarts } = this.bodies[this.bodies.length - 1];
    node.record.encode(code, node);
    ends.push(code.offset);
    textStarts.push(node.start);
  }

  /** `ends` marks off the header, each routine's tables, and each instruction. */
  finish(version: Version): bytecode.ByteAssembly {
    const out = this.format.code.bitWriter(bytecode.NO_NAMES);
    const kernels = this.bodies.filter(({ routine }) => routine.isKernel);
    const functions = this.bodies.filter(({ routine }) => !routine.isKernel);
    out.append(new TextEncoder().encode(this.format.magic));
    for (const part of version) out.write(part, 8);
    out.write(kernels.length, 16);
    const places = kernels.map(({ routine }) => writeEntry(out, routine));
    out.write(0, 16);
    out.write(functions.length, 16);
    for (const { routine } of functions) places.push(writeEntry(out, routine));
    const ends: number[] = [];
    const textStarts: number[] = [];
    const mark = (end: number, textStart = -1): void => {
      ends.push(end);
      textStarts.push(textStart);
    };
    mark(out.offset);
    for (const [index, body] of [...kernels, ...functions].entries()) {
      const start = out.offset;
      const inputs = this.writeTables(out, body);
      const entry = out.offset;
      mark(entry);
      for (let at = 0; at < body.ends.length; at++) mark(entry + body.ends[at], body.textStarts[at]);
      out.append(body.code.bytes);
      out.fill(places[index], start, 32);
      out.fill(places[index] + 32, out.offset - start, 32);
      if (body.routine.isKernel) out.fill(places[index] + 64, inputs, 32);
    }
    for (const [index, { routine }] of kernels.entries()) {
      for (const [which, { parts }] of routine.machineCodes.entries()) {
        const [start, place] = [out.offset, places[index] + MACHINE_CODES_AT + which * MACHINE_CODE_BITS];
        for (const part of parts) out.append(part);
        out.fill(place + 8, start, 32);
        out.fill(place + 40, out.offset - start, 32);
        mark(out.offset);
      }
    }
    return { bytes: out.bytes.slice(), ends: Uint32Array.from(ends), textStarts: Int32Array.from(textStarts) };
  }

  /** Returns the offset of the inputs. */
  private writeTables(file: bytecode.BitWriter, { routine, code }: RoutineBody): number {
    const { parts } = this.format;
    // The strings come first, and are known only when the rest has been written.
    const out = this.format.code.bitWriter(routine);
    const list = (nodes: readonly bytecode.RecordValue[], width: number): void => {
      out.write(nodes.length, width);
      for (const node of nodes) node.record.encode(out, node);
    };
    const table = ({ kind, width }: DeclaredNames): void => list(routine.declarations.get(kind) ?? [], width);
    out.write(0, 32);
    TABLES.slice(0, TABLES_BEFORE_LABELS).forEach(table);
    out.write(routine.labels.length, 16);
    for (const { name, kind, attributes } of routine.labels) {
      parts.text.encode(out, { kind, name });
      out.write(LABEL_KINDS.indexOf(kind), 8);
      list(attributes, 8);
    }
    TABLES.slice(TABLES_BEFORE_LABELS).forEach(table);
    out.write(0, 8);
    const inputs = out.offset;
    if (routine.isKernel) list(routine.inputs, 32);
    out.write(code.offset, 32);
    const entry = out.skip(32);
    if (!routine.isKernel) for (const name of ["ArgSize", "RetValSize"]) out.write(routine.attribute(name) ?? 0, 8);
    list(routine.attributes, 16);

    const start = file.offset;
    const strings = [...routine.strings, ...notesOf(routine, this.format.code.processor)];
    file.write(strings.length, 32);
    file.append(new TextEncoder().encode(`${strings.join("\0")}\0`));
    const tables = file.offset;
    out.fill(entry, tables - start + out.offset, 32);
    file.append(out.bytes);
    return tables + inputs;
  }
}

/** Returns the bit where the routine's offset, its size and a kernel's offset of inputs are to go. */
function writeEntry(out: bytecode.BitWriter, { name, isKernel, machineCodes }: Routine): number {
  const bytes = new TextEncoder().encode(name);
  if (!isKernel) out.write(GLOBAL_LINKAGE, 8);
  out.write(bytes.length, 16);
  out.append(bytes);
  const place = out.skip(32);
  // After those come the counts of relocations and, for a kernel, of machine codes.
  out.append(new Uint8Array(isKernel ? 12 : 8));
  if (isKernel) out.write(machineCodes.length, 8);
  for (const { platform } of machineCodes) out.append(Uint8Array.of(platform, ...new Uint8Array(8)));
  return place;
}
