// Dags to formulas.

import { Bits, Dag, Def, showValue, type Value } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Formula, SemanticFunction } from "../../../tools/semantics/table.ts";
import { registerOf } from "../operands/registers.ts";
import { operationName } from "../records/operation-name.ts";
import { failAt, intIn } from "../records/record-fields.ts";

/** What formulas need of the rest of the description. */
export interface FormulaContext {
  /** The name of the processors on which a predicate holds. */
  processorSet(predicate: Def): string;
  /** What an instruction's `Meaning` states. Without an instruction, it is that of the one being read. */
  meaning(instruction: Def | undefined): readonly Formula[] | undefined;
}

const ANY_VALUE = ["node", "imm"];

export class FormulaReader {
  /** Those that have been named so far. */
  readonly functions = new Map<string, SemanticFunction>();
  private readonly unnamed = new Map<Def, string>();
  private readonly context: FormulaContext;
  private readonly owners = new Map<string, Def>();

  constructor(context: FormulaContext) {
    this.context = context;
  }

  one(def: Def, field: string): Formula {
    return this.read(def.dag(field), undefined, (message) => failAt(def, field, message));
  }

  list(def: Def, field: string, values = def.list(field)): Formula[] {
    return this.all(values, [], (message) => failAt(def, field, message));
  }

  /** A list among a dag's arguments stands for its items. */
  private all(values: readonly Value[], names: Dag["names"], complain: (message: string) => never): Formula[] {
    const formulas: Formula[] = [];
    values.forEach((value, index) => {
      if (Array.isArray(value)) for (const each of this.all(value, [], complain)) formulas.push(each);
      else formulas.push(this.read(value, names[index], complain));
    });
    return formulas;
  }

  private read(value: Value, name: string | undefined, complain: (message: string) => never): Formula {
    if (name !== undefined) {
      if (value === undefined || (value instanceof Def && ANY_VALUE.includes(value.name))) return `$${name}`;
      if (value instanceof Def && value.isA("ValueType")) return [value.string("TypeName"), `$${name}`];
      return complain(`only a type can stand before :$${name}; to name a value, write (var $${name}, ...)`);
    }
    if (typeof value === "number" || typeof value === "bigint") return value;
    if (typeof value === "string") return ["text", value];
    if (value instanceof Dag) return this.dag(value, complain);
    if (value instanceof Def) return this.register(value) ?? this.applied(value, [], complain);
    return complain(
      `${showValue(value)} cannot stand in semantics${value instanceof Bits ? ": write it as an int" : ""}`,
    );
  }

  private register(def: Def): Formula | undefined {
    if (def.isA("FlagBank")) return ["register", def.string("Prefix"), 0, 1];
    if (def.isA("State") || def.isA("StateRegister"))
      return ["register", def.string("File"), 0, intIn(def, "Count", 1, 2 ** 16)];
    if (def.isA("RegisterAlias")) return ["register", def.string("File"), def.int("Index"), 1];
    if (!def.isA("Register")) return undefined;
    const { file, index, count } = registerOf(def);
    return ["register", file, index, count];
  }

  private dag({ operator, name, args, names }: Dag, complain: (message: string) => never): Formula {
    if (!(operator instanceof Def) || name !== undefined)
      return complain("a dag starts with a record, which has no name");
    const [first] = args;
    if (operator.libraryName === "on") {
      if (!(first instanceof Def && first.isA("Predicate")) || args.length > 1) return complain("write (on Predicate)");
      return ["on", ["text", this.context.processorSet(first)]];
    }
    if (operator.libraryName === "meaning") {
      if (args.length > (first instanceof Def ? 1 : 0)) complain("write (meaning), or (meaning INSTRUCTION)");
      return [
        "do",
        ...(this.context.meaning(first as Def | undefined) ??
          complain("'meaning' needs an instruction with one Meaning")),
      ];
    }
    return this.applied(operator, this.all(args, names, complain), complain);
  }

  private applied(operator: Def, args: readonly Formula[], complain: (message: string) => never): Formula {
    const name = operationName(operator);
    if (operator.isA("ValueType")) return [operator.string("TypeName"), ...args];
    if (operator.isA("Function") || operator.isA("PatFrags")) return ["call", this.declare(operator), ...args];
    if (operator.isA("Memory") || operator.isA("State")) {
      const [only] = args;
      if (args.length !== 1) complain(`'${name}' takes 1 operand, not ${args.length}`);
      if (operator.isA("Memory")) return ["memory", operator.string("Name"), only];
      if (typeof only !== "number") return ["element", this.register(operator) as Formula, only];
      if (only < 0 || only >= operator.int("Count")) complain(`'${name}' has no register ${only}`);
      return ["register", operator.string("File"), only, 1];
    }
    if (["text", "register", "memory", "call"].includes(name))
      complain(`'${name}' is not an operator that semantics can use`);
    return [name, ...args];
  }

  private declare(def: Def): string {
    // TableGen numbers a record that has no name, and that number would change with every edit.
    let name = def.anonymous ? remember(this.unnamed, def, () => `unnamed${this.unnamed.size + 1}`) : def.name;
    // A description's own function may hide one that the prelude's functions call.
    while ((this.owners.get(name) ?? def) !== def) name += "_";
    if (this.owners.has(name)) return name;
    const [head, field] = def.isA("Function") ? ["Parameters", "Body"] : ["Operands", "Fragments"];
    this.owners.set(name, def);
    try {
      const [, ...parameters] = this.one(def, head) as readonly Formula[];
      // A fragment's shapes all have one value.
      const body = this.list(def, field, field === "Body" ? undefined : def.list(field).slice(0, 1));
      this.functions.set(name, { parameters, body });
    } finally {
      if (!this.functions.has(name)) this.owners.delete(name);
    }
    return name;
  }
}
