// Reads the dags in which an `InstAlias` or a `CompressPat` names an instruction. It refuses whatever it cannot be
// sure to pass on as LLVM would.
import { Bits, type Dag, Def, type Value } from "../../../dsl/index.ts";
import { numberOf } from "../operands/syntax.ts";
import { canHold, codingOf, sortOf } from "../rewrites/codings.ts";
import { heldBits } from "../types/bits.ts";
import type { Instruction, Operand } from "../types/index.ts";
import type { Application, RewriteArgument } from "../types/rewrites.ts";
import { methodsOf, type OperandKinds, operandName } from "./operands.ts";
import type { LlvmRegister } from "./registers.ts";
import type { LlvmOperandEntry } from "./signature.ts";
import type { LlvmSyntax } from "./syntax.ts";

export type LlvmInstruction = Instruction & { readonly form: LlvmSyntax };

/** Thrown with the reason why a rewrite is left out. It is no `Error`, because a stack trace would only cost time. */
export class Unsupported {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export function leaveOut(reason: string): never {
  throw new Unsupported(reason);
}

/** An instruction's operand, its record and the bits of its field. */
interface EncodedOperand {
  readonly operand: Operand;
  readonly def: Def;
  readonly held: number;
}

/** Reads the dags of one rewrite, which share their variables. */
export class LlvmApplicationReader {
  /** Each as the rewrite states it, on the field that it is first passed to. */
  readonly variables = new Map<string, EncodedOperand>();
  /** The variables that can be only one register. */
  readonly constants = new Map<string, Def>();
  private readonly kinds: OperandKinds;

  constructor(kinds: OperandKinds) {
    this.kinds = kinds;
  }

  /** `others` are the operands of the rewrite's other instruction, which a variable's kind may be too. */
  read({ operator, args, names }: Dag, instruction: LlvmInstruction, others: readonly Def[] = []): Application {
    const record = operator as Def;
    const { ties } = instruction.form;
    const given = new Map<string, RewriteArgument>();
    for (const [index, entry] of entriesFor(record, instruction.form, args.length).entries()) {
      const [value, name] = [args[index], names[index]];
      const target = encodedOperand(instruction, entry, ties.get(entry.name));
      const register = this.registerOf(value, name);
      if (target === undefined) {
        const only = this.kinds.onlyRegister(entry.def);
        if (only === undefined || only !== register) leaveOut(`no field of ${record.name} holds $${entry.name}`);
        continue;
      }
      if (instruction.form.raw.has(entry.def)) leaveOut(`${operandName(entry.def)} is raw`);
      let argument: RewriteArgument;
      if (register)
        argument = this.numberFor(register, target) ?? leaveOut(`$${entry.name} cannot be ${register.name}`);
      else if (name === undefined || typeof value === "number") argument = this.constant(value, target);
      else argument = this.variable(name, value, target, others);
      if ((given.get(target.operand.name) ?? argument) !== argument) leaveOut("it gives tied operands two values");
      given.set(target.operand.name, argument);
    }
    const missing = instruction.form.operands.find(({ name, optional }) => !optional && !given.has(name));
    return missing ? leaveOut(`nothing fills the field ${missing.name}`) : { instruction, arguments: given };
  }

  private registerOf(value: Value, name: string | undefined): LlvmRegister | undefined {
    const def = value instanceof Def ? value : this.constants.get(name ?? "");
    const register = def && this.kinds.onlyRegister(def);
    if (register && name !== undefined) this.constants.set(name, def);
    return register;
  }

  /** What rewrites pass on for a register, if the operand takes it. */
  private numberFor(register: LlvmRegister, { operand, def, held }: EncodedOperand): number | undefined {
    const takes = this.kinds.namesRegisters(def, operand.kind) && this.kinds.registersOf(def)?.includes(register);
    return takes ? (register.encoding & held) | operand.implied : undefined;
  }

  private constant(value: Value, { operand, def }: EncodedOperand): number {
    const { omitted } = this.kinds.wording(def);
    if (value instanceof Def && value.name === "zero_reg" && omitted !== undefined) return omitted;
    const number = value instanceof Bits ? numberOf(value) : value;
    const isNumber = !this.kinds.registersOf(def) && !["hook", "label"].includes(operand.kind.type);
    if (typeof number !== "number" || !isNumber) leaveOut(`only C++ can encode its argument for $${operand.name}`);
    return canHold(operand, number) ? number : leaveOut(`$${operand.name} cannot be ${number}`);
  }

  private variable(name: string, value: Value, target: EncodedOperand, others: readonly Def[]): string {
    const known = this.variables.get(name);
    const def = value instanceof Def ? value : (known?.def ?? target.def);
    const variable = known ?? this.declare(name, def, target, others);
    const isStatedAgain = def === variable.def && this.kinds.registersOf(def) !== undefined;
    if (known && def !== target.def && !isStatedAgain) leaveOut(`$${name} is given two kinds`);
    this.variables.set(name, variable);
    if (!this.passes(variable, target)) leaveOut(`only C++ can pass ${operandName(def)} as ${operandName(target.def)}`);
    return name;
  }

  private declare(name: string, def: Def, target: EncodedOperand, others: readonly Def[]): EncodedOperand {
    const { held } = target;
    if (def === target.def || !this.kinds.registersOf(def)) {
      // The field of the other instruction then limits the number.
      if (def !== target.def && !areAlike(def, target.def) && !others.includes(def))
        leaveOut(`only C++ knows which values ${operandName(def)} takes`);
      return { ...target, def: others.includes(def) ? def : target.def, operand: { ...target.operand, name } };
    }
    const kind = this.kinds.kind(def, held);
    if (typeof kind === "string") leaveOut(`${operandName(def)} is raw`);
    return { def, held, operand: { name, kind, isOutput: false, implied: this.kinds.implied(def, kind, held) } };
  }

  private passes(from: EncodedOperand, to: EncodedOperand): boolean {
    const [a, b] = [from.operand, to.operand];
    if (a.kind === b.kind) return true;
    const registers = this.kinds.registersOf(from.def);
    if (registers === undefined) return codingOf(a).ranges !== undefined && sortOf(a.kind) === sortOf(b.kind);
    return registers.every((each) => (this.numberFor(each, from) ?? -1) === this.numberFor(each, to));
  }
}

/** Whether C++ decodes the two in one way, and passes on what it reads for them in one way. */
function areAlike(a: Def, b: Def): boolean {
  if (methodsOf(a, ["DecoderMethod"]) === "" || methodsOf(a) !== methodsOf(b)) return false;
  const [first, second] = [a, b].map((def) => {
    const parser = def.isA("Operand") ? def.def("ParserMatchClass") : undefined;
    return parser?.has("RenderMethod") ? parser.get("RenderMethod") : undefined;
  });
  return first !== undefined && first === second;
}

/** A dag may leave out the later of two tied operands. */
function entriesFor(record: Def, { entries, ties }: LlvmSyntax, count: number): readonly LlvmOperandEntry[] {
  if (entries.some(({ whole }) => whole)) leaveOut(`${record.name} has an operand with parts`);
  if (entries.length === count) return entries;
  const untied = entries.filter(({ name }, at) => !entries.slice(0, at).some((each) => each.name === ties.get(name)));
  return untied.length === count ? untied : leaveOut(`its arguments are not one for each operand of ${record.name}`);
}

function encodedOperand(
  { form }: Instruction,
  { name, def }: LlvmOperandEntry,
  tie: string | undefined,
): EncodedOperand | undefined {
  const { fields } = form.layout;
  const field = fields.find((each) => each.name === name) ?? fields.find((each) => each.name === tie);
  const operand = field && form.operands.find((each) => each.name === field.name);
  return operand && { operand, def, held: heldBits(field.slices) };
}
