// Reads a .visaasm file's directives, and passes its instructions on.
import { bytecode } from "tdgen/runtime";
import { type ContainerFormat, CURRENT, type Version, type Visitor } from "./format.js";
import { LABEL_KINDS, Routine, type RoutineLabel, TABLES } from "./routine.js";

const MOST_ROUTINES = 0xffff;
const MOST_LABELS = 0xffff;

export function readText(format: ContainerFormat, text: Uint8Array, path: string, visitor: Visitor): Version {
  return new SourceReader(format, text, path, visitor).read();
}

class SourceReader {
  private readonly format: ContainerFormat;
  private readonly visitor: Visitor;
  private readonly input: bytecode.FileReader;
  private readonly routines: Routine[] = [];
  /** Stands in until the first routine starts. */
  private routine: Routine;
  private version = CURRENT;
  /** A subroutine's directive may be followed by a label of the same name, which adds nothing. */
  private justStarted: RoutineLabel | undefined;
  private readonly braces: number[] = [];

  constructor(format: ContainerFormat, text: Uint8Array, path: string, visitor: Visitor) {
    this.format = format;
    this.visitor = visitor;
    this.routine = new Routine("", true, format.facts);
    this.input = new bytecode.FileReader(format.code, text, path, this.routine);
  }

  read(): Version {
    const { input } = this;
    input.eachLine(() => this.statement());
    this.closeBraces();
    input.faults.throwIfAny();
    if (this.routines.length === 0)
      input.faults.add({ start: 0, end: 0, message: "the file has no .kernel or .global_function" });
    for (const { kind, name, usedBy } of this.routines.flatMap((routine) => routine.undefinedLabels)) {
      this.report(usedBy as bytecode.RecordValue, `the ${kind} '${name}' is not defined`);
    }
    input.faults.throwIfAny();
    return this.version;
  }

  private statement(): boolean {
    const { input, routine } = this;
    const start = input.at;
    const first = String.fromCharCode(input.peek());
    const header = first === "." ? this.header() : undefined;
    if (header !== undefined) return header;
    if (this.routines.length === 0) return input.expected("'.kernel' or '.global_function'");
    const directive = first === "." ? this.directive() : undefined;
    if (directive !== undefined) return directive;
    if (first === "{" || (first === "}" && routine.depth > 0)) return this.brace(first);
    if (this.justStarted && input.accept(this.justStarted.name) && input.accept(":") && input.atEnd()) return true;
    input.at = start;
    const node = input.instruction();
    if (node === undefined) return false;
    if (routine.labels.length > MOST_LABELS)
      return this.report(node, `a routine may have at most ${MOST_LABELS} labels`);
    const repeated = routine.track(node);
    const defined = node.record.hasNames ? node.named<RoutineLabel>("label") : undefined;
    this.justStarted = defined?.kind === "subroutine" ? defined : undefined;
    if (repeated) return this.report(node, `'${repeated.name}' is already defined`, repeated.definedBy?.start);
    return this.report(node, this.visitor.instruction(node, routine));
  }

  /** Undefined if the line is no such directive. */
  private header(): boolean | undefined {
    const { input } = this;
    const start = input.at;
    if (input.accept(".version")) {
      if (!input.integer()) return input.expected("a version such as 4.1");
      const major = input.value;
      if (!input.expect(".") || !(input.integer() || input.expected("a number")) || !input.expectEnd()) return false;
      if (major < 3 || major > CURRENT[0] || input.value >>> 8 !== 0)
        return input.reject(start, "is not version 3 or 4");
      // Version 3 has the same text, and some narrower fields.
      if (major === CURRENT[0]) this.version = [major, input.value];
      return true;
    }
    const isKernel = input.accept(".kernel");
    const isDeclaration = !isKernel && input.accept(".funcdecl");
    if (!isKernel && !isDeclaration && !input.accept(".global_function")) return undefined;
    const name = this.format.parts.text.parse(input) as bytecode.Named | undefined;
    if (name === undefined || !input.expectEnd()) return false;
    if (isDeclaration) return this.routine.declaredFunctions.push(name.name) > 0;
    if (this.routines.length === MOST_ROUTINES)
      return input.reject(start, `is past the limit of ${MOST_ROUTINES} routines`);
    this.closeBraces();
    const early = this.routines.length === 0 ? this.routine.declaredFunctions : [];
    this.routine = new Routine(name.name, isKernel, this.format.facts);
    for (const each of early) this.routine.declaredFunctions.push(each);
    this.routines.push(this.routine);
    this.justStarted = undefined;
    input.scope = this.routine;
    input.forgetOperands();
    this.visitor.begin?.(this.routine, this.version);
    return true;
  }

  private directive(): boolean | undefined {
    const { input, routine } = this;
    const { parts } = this.format;
    const rest = (kind: bytecode.ByteOperand, use: (node: bytecode.RecordValue) => string | undefined): boolean => {
      const node = kind.parse(input) as bytecode.RecordValue | undefined;
      return node !== undefined && input.expectEnd() && this.report(node, use(node));
    };
    if (routine.depth > 0 || !input.startsWith(".decl")) input.forgetOperands();
    if (input.accept(".decl")) {
      return rest(parts.declaration, (node) =>
        routine.declare(TABLES.find(({ part }) => parts[part] === node.record) ?? TABLES[0], node),
      );
    }
    if (input.accept(".kernel_attr")) {
      return rest(parts.attribute, (node) =>
        routine.attributes.push(node) > 0xffff ? "there are too many attributes" : undefined,
      );
    }
    if (input.accept(".label_attr")) {
      const label = this.label();
      const add = (node: bytecode.RecordValue): string | undefined =>
        label && label.attributes.push(node) > 0xff ? "the label has too many attributes" : undefined;
      return label !== undefined && rest(parts.attribute, add);
    }
    if (input.startsWith(".machine_")) return this.machineCode();
    if (!input.startsWith(".input") && !input.startsWith(".implicit")) return undefined;
    return rest(parts.input, (node) =>
      routine.inputs.push(node) && routine.isKernel ? undefined : "only a kernel has inputs",
    );
  }

  /** Reads a kind of label, and then a name. */
  private label(): RoutineLabel | undefined {
    const { input } = this;
    const start = input.at;
    const kind = input.anyName("a kind of label");
    if (kind !== undefined && !LABEL_KINDS.includes(kind)) input.reject(start, "is not a kind of label");
    const name = kind !== undefined && LABEL_KINDS.includes(kind) ? input.anyName("a label") : undefined;
    const found = kind === undefined || name === undefined ? undefined : this.routine.find(kind, name);
    if (typeof found === "string") input.reject(start, found);
    return typeof found === "object" ? (found as RoutineLabel) : undefined;
  }

  private machineCode(): boolean | undefined {
    const { input } = this;
    const { machineCodes, isKernel } = this.routine;
    const start = input.at;
    const isNew = input.accept(".machine_code");
    if (!isNew && !input.accept(".machine_bytes")) return undefined;
    if (!isKernel) return input.reject(start, "stands only in a kernel");
    if (machineCodes.length === (isNew ? 0xff : 0)) {
      return input.reject(start, isNew ? "is past the limit of 255 in a kernel" : "must follow .machine_code");
    }
    const bytes = input.byteList();
    if (bytes === undefined || !input.expectEnd()) return false;
    if (!isNew) machineCodes[machineCodes.length - 1].parts.push(bytes);
    else if (bytes.length === 1) machineCodes.push({ platform: bytes[0], parts: [] });
    else return input.reject(start, "must have one number, the platform's");
    return true;
  }

  private brace(brace: string): boolean {
    const start = this.input.at++;
    if (!this.input.expectEnd()) return false;
    if (brace === "{") {
      this.braces.push(start);
      this.routine.openBlock();
    } else {
      this.braces.pop();
      this.routine.closeBlock();
      this.input.forgetOperands();
    }
    return true;
  }

  private closeBraces(): void {
    for (const start of this.braces.splice(0))
      this.input.faults.add({ start, end: start + 1, message: "this brace is not closed" });
  }

  private report({ start, end }: bytecode.RecordValue, message: string | undefined, earlier?: number): true {
    if (message !== undefined) this.input.faults.add({ start, end, message }, earlier);
    return true;
  }
}
