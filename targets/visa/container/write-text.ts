// Prints a .visaasm file as Intel's tools lay it out.
import { bytecode, type Output } from "tdgen/runtime";
import type { Format, Version, Visitor } from "./format.ts";
import type { Label, Routine } from "./routine.ts";

export class TextWriter implements Visitor {
  private readonly format: Format;
  private readonly out: Output;
  private readonly listed: Uint8Array | undefined;
  private isFirst = true;

  /** With `listed`, each instruction is followed by its bytes there. */
  constructor(format: Format, out: Output, listed?: Uint8Array) {
    this.format = format;
    this.out = out;
    this.listed = listed;
  }

  begin(routine: Routine, version: Version): void {
    const { out } = this;
    const { code } = this.format;
    this.line(this.isFirst ? `.version ${version.join(".")}` : "");
    this.isFirst = false;
    this.line(`${routine.isKernel ? ".kernel" : ".global_function"} ${bytecode.quote(routine.name)}`);
    for (const nodes of routine.declarations.values()) for (const node of nodes) code.print(out, node, ".decl ");
    for (const node of routine.inputs) code.print(out, node, "");
    for (const node of routine.attributes) code.print(out, node, ".kernel_attr ");
  }

  instruction(node: bytecode.Node): undefined {
    const label = node.named<Label>("label");
    if (label) this.line("");
    this.format.code.print(this.out, node, label ? "" : "    ", this.listed);
    if (label?.kind === "subroutine" && /^[a-z_]\w*$/i.test(label.name)) this.line(`${label.name}:`);
  }

  private line(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }
}
