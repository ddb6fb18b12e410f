// Reads the dags in which a rewrite names instructions, and works out the kinds of its variables.
import { Bits, Dag, Def, type Value } from "../../../dsl/index.ts";
import { count } from "../../../runtime/diagnostics/wording.ts";
import { Formulas } from "../../../tools/assembler/formula.ts";
import { formulaIn } from "../objects/formulas.ts";
import { isChoice } from "../operands/choices.ts";
import type { OperandReader } from "../operands/operands.ts";
import { numberOf, readOperandList } from "../operands/syntax.ts";
import { failAt, fieldValue } from "../records/record-fields.ts";
import type { Instruction, Operand } from "../types/index.ts";
import type { Application, RewriteArgument } from "../types/rewrites.ts";
import { canHold, sortOf } from "./codings.ts";

/** Reads one rewrite, for one choice among its instructions' encodings. */
export class ApplicationReader {
  readonly variables = new Map<string, Operand>();
  /** Those whose kind the description states. */
  readonly stated = new Set<string>();
  private readonly def: Def;
  private readonly operands: OperandReader;

  constructor(def: Def, operands: OperandReader) {
    this.def = def;
    this.operands = operands;
  }

  /** Gives a variable its kind. */
  declare(field: string, name: string, kindDef: Def): void {
    const slot = this.operands.slot({ name, value: kindDef, list: field });
    if (slot === undefined || "constant" in slot)
      failAt(this.def, field, `$${name} can have no value on ${this.operands.features.processor}`);
    if (this.stated.has(name) && this.variables.get(name)?.kind !== slot.kind)
      failAt(this.def, field, `$${name} is given two kinds`);
    this.stated.add(name);
    this.variables.set(name, { ...slot, name, implied: 0, isOutput: false });
  }

  /** Takes the kinds that a dag states, and then those of the operands that it passes variables to. */
  declareIn(field: string, dag: Dag, instruction: Instruction): void {
    const targets = this.targetsOf(field, dag, instruction);
    for (const [index, name] of dag.names.entries()) {
      const [value, target] = [dag.args[index], targets[index]];
      if (name === undefined || target === undefined) continue;
      if (value instanceof Def) this.declare(field, name, value);
      else if (!this.variables.has(name)) this.variables.set(name, { ...target, name, isOutput: false });
    }
  }

  read(field: string, dag: Dag, instruction: Instruction): Application {
    const targets = this.targetsOf(field, dag, instruction);
    const given = dag.args.flatMap((value, index) => {
      const target = targets[index];
      return target ? [[target.name, this.argument(field, value, dag.names[index], target)] as const] : [];
    });
    return { instruction, arguments: new Map(given) };
  }

  formula(field: string, text?: string): string | undefined {
    return formulaIn(this.def, field, new Formulas(), [...this.variables.keys()], text);
  }

  /** The operand that each argument is for. One that the processor lacks is undefined. */
  private targetsOf(field: string, { operator, args }: Dag, { form }: Instruction): (Operand | undefined)[] {
    const record = operator as Def;
    if (form.operands.some(({ kind }) => isChoice(kind)))
      failAt(this.def, field, `'${record.name}' has operands that depend on other fields: give it AsmAliases instead`);
    const listed = ["OutOperandList", "InOperandList"].flatMap((list) => readOperandList(record, list));
    const names = form.row
      ? form.operands.map(({ name }) => name)
      : listed.filter(({ value }) => value instanceof Def).map(({ name }) => name);
    const targets = names.map((name) => form.operands.find((operand) => operand.name === name));
    if (args.length > names.length || targets.slice(args.length).some((each) => each && !each.optional)) {
      const wanted = names.length === 0 ? "" : ` (${names.map((name) => `$${name}`).join(", ")})`;
      failAt(this.def, field, `'${record.name}' takes ${count(names.length, "argument")}${wanted}, not ${args.length}`);
    }
    return targets;
  }

  private argument(field: string, value: Value, name: string | undefined, target: Operand): RewriteArgument {
    const { def } = this;
    const sort = sortOf(target.kind);
    if (name !== undefined) {
      const own = sortOf((this.variables.get(name) as Operand).kind);
      return own === sort ? name : failAt(def, field, `$${name} is ${own}, and is passed as ${sort}`);
    }
    if (typeof value === "string") return { formula: this.formula(field, value) ?? "0" };
    if (value instanceof Dag) return this.call(field, value);
    if (value instanceof Def && value.name === "End" && sort === "a label") return { isEnd: true };
    const isName = value instanceof Def && value.isA("Name");
    const number = isName ? fieldValue(value, "HWEncoding") : value instanceof Bits ? numberOf(value) : value;
    if (typeof number !== "number")
      return failAt(
        def,
        field,
        `the argument for $${target.name} must be an operand, a register, a number or a formula`,
      );
    if (canHold(target, number) && !(isName && sort === "a number")) return number;
    return failAt(def, field, `$${target.name} cannot be ${isName ? value.name : number}`);
  }

  private call(field: string, { operator, names: [x, second] }: Dag): RewriteArgument {
    if (!(operator instanceof Def && operator.isA("OperandFunction")) || x === undefined || second !== undefined)
      return failAt(this.def, field, "a computed argument is an OperandFunction and an operand, as in (Hi $address)");
    if (!this.variables.has(x)) failAt(this.def, field, `$${x} has no kind: list it among the operands, as Kind:$${x}`);
    const formula = formulaIn(operator, "Formula", new Formulas(), ["x"]);
    return formula ? { formula, x } : failAt(this.def, field, `'${operator.name}' has no formula`);
  }
}
