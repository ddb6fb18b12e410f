// Prints a .visaasm file as Intel's tools lay it out.
import { bytecode } from "tdgen/runtime";
import type { Version, Visitor } from "./format.ts";
import type { Label, Routine } from "./routine.ts";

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
    for (const nodes of routine.declarations.values()) for (const node of nodes) printer.record(node, ".decl ");
    for (const node of routine.inputs) printer.record(node, "");
    for (const node of routine.attributes) printer.record(node, ".kernel_attr ");
  }

  instruction(node: bytecode.RecordValue, routine: Routine): undefined {
    const { printer } = this;
    const label = node.record.hasNames ? node.named<Label>("label") : undefined;
    if (label) printer.text("");
    printer.instruction(node, label ? "" : "    ", routine);
    if (label?.kind === "subroutine" && /^[a-z_]\w*$/i.test(label.name)) printer.text(`${label.name}:`);
  }
}
