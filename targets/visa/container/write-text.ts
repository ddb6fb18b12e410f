// Prints a .visaasm file as Intel's tools lay it out.
import { bytecode } from "tdgen/runtime";
import type { Version, Visitor } from "./format.js";
import type { Routine, RoutineLabel } from "./routine.js";

const BYTES_PER_LINE = 16;
const WORD = /^[a-z_]\w*$/i;

export class TextWriter implements Visitor {
  private readonly printer: bytecode.LinePrinter;
  private isFirst = true;

  constructor(printer: bytecode.LinePrinter) {
    this.printer = printer;
  }

  begin(routine: Routine, version: Version): void {
    const { printer } = this;
    printer.text(this.isFirst ? `.version ${version.join(".")}` : "");
    this.isFirst = false;
    printer.text(`${routine.isKernel ? ".kernel" : ".global_function"} ${bytecode.quote(routine.name)}`);
    for (const name of routine.declaredFunctions) printer.text(`.funcdecl ${bytecode.quote(name)}`);
    for (const nodes of routine.declarations.values()) for (const node of nodes) this.declaration(node);
    for (const node of routine.inputs) printer.record(node, "");
    for (const node of routine.attributes) printer.record(node, ".kernel_attr ");
    for (const { kind, name, attributes } of routine.labels) {
      const start = (): string => `.label_attr ${bytecode.quote(kind)} ${bytecode.quote(name)}`;
      for (const node of attributes) printer.text(`${start()} ${bytecode.textOf(node.record, node)}`);
    }
    for (const { platform, parts } of routine.machineCodes) {
      printer.text(`.machine_code ${platform}`);
      for (const part of parts) {
        for (let at = 0; at < part.length; at += BYTES_PER_LINE) {
          printer.text(`.machine_bytes ${bytecode.byteList(part.subarray(at, at + BYTES_PER_LINE))}`);
        }
      }
    }
  }

  private declaration(node: bytecode.RecordValue): void {
    const debugName = node.named("debugName")?.name;
    if (debugName === undefined) this.printer.record(node, ".decl ");
    else {
      const word = WORD.test(debugName) ? debugName : bytecode.quote(debugName);
      this.printer.text(`.decl ${bytecode.textOf(node.record, node)} v_name=${word}`);
    }
  }

  instruction(node: bytecode.RecordValue, routine: Routine): undefined {
    const { printer } = this;
    const label = node.record.hasNames ? node.named<RoutineLabel>("label") : undefined;
    if (label) printer.text("");
    printer.instruction(node, label ? "" : "    ", routine);
    if (label?.kind === "subroutine" && WORD.test(label.name)) printer.text(`${label.name}:`);
  }
}
