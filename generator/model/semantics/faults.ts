// Finds the faults in semantics, by typing them as the emulator will.
import type { Def } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { elaborate, type TypedTree, type Vocabulary } from "../../../tools/semantics/elaborate.ts";
import { I1, I32, integerType, type ScalarType, scalarTypeNamed } from "../../../tools/semantics/scalar-types.ts";
import { type Formula, SemanticsError } from "../../../tools/semantics/table.ts";
import type { Findings } from "../../findings.ts";
import { failAt } from "../records/record-fields.ts";
import type { Form } from "../types/index.ts";
import type { MachineParts } from "./machine.ts";

/** The operands that a body reads or writes, and those of them that no query guards. */
export interface NamedOperands {
  readonly used: Set<string>;
  readonly needed: Set<string>;
}

const CHOICES = ["cond", "select", "and", "or"];
const QUERIES = ["has", "is", "on", "encoded", "is_variant", "has_mark"];
const hasQuery = ({ op, args }: TypedTree): boolean => QUERIES.includes(op) || args.some(hasQuery);

export class SemanticsChecker {
  private readonly vocabulary: Vocabulary;
  private readonly files: ReadonlySet<string>;

  constructor(machine: MachineParts, functions: Vocabulary["functions"]) {
    this.vocabulary = { ...machine, functions };
    this.files = new Set([...machine.state, ...machine.aliases].map(({ file }) => file));
  }

  check(def: Def, field: string, body: readonly Formula[], result?: ScalarType, subject?: ScalarType): NamedOperands {
    const named = { used: new Set<string>(), needed: new Set<string>() };
    const visit = ({ op, text, args, register }: TypedTree, isGuarded = false): void => {
      if (op === "operand") named.used.add(text);
      if (op === "operand" && !isGuarded) named.needed.add(text);
      if (register && !this.files.has(register.file))
        failAt(def, field, `no State declares the registers '${register.file}'`);
      const guards = CHOICES.includes(op) && hasQuery(args[0]);
      for (const [index, arg] of args.entries()) visit(arg, isGuarded || op === "has" || (guards && index > 0));
    };
    try {
      visit(elaborate(this.vocabulary, body, result, subject && { operand: subject, value: subject }));
    } catch (failure) {
      if (!(failure instanceof SemanticsError)) throw failure;
      failAt(def, field, failure.message);
    }
    return named;
  }

  /** `forms` are those of all instructions. */
  checkMachine(
    machine: Def,
    parts: MachineParts,
    owners: ReadonlyMap<object, Def>,
    forms: ReadonlySet<Form>,
    findings: Findings,
  ): void {
    const operands = new Set([...forms].flatMap(namesIn));
    const formats = new Set(Array.from(forms, ({ layout }) => layout.format));
    const known = (
      def: Def,
      field: string,
      names: Iterable<string>,
      among: ReadonlySet<string>,
      what: string,
    ): void => {
      for (const name of names)
        if (!among.has(name)) failAt(def, field, `there is no ${what} '${name}'${didYouMean(name, among)}`);
    };
    const each = <T extends object>(list: readonly T[], check: (part: T, def: Def) => void): void =>
      void findings.attemptEach(list, (part) => check(part, owners.get(part) as Def));
    const closed = (def: Def, field: string, { used }: NamedOperands, ...allowed: string[]): void =>
      known(def, field, used, new Set(allowed), "value called");
    const word = scalarTypeNamed(parts.word) ?? I32;
    findings.attempt(() => closed(machine, "Start", this.check(machine, "Start", parts.start), "stack"));
    each(parts.lanes, ({ mask, count }, def) =>
      closed(def, "Mask", this.check(def, "Mask", [mask], integerType(count))),
    );
    each(parts.marks, ({ body }, def) => closed(def, "Body", this.check(def, "Body", body)));
    each(parts.aliases, ({ file, read, write }, def) => {
      const type = integerType(parts.state.find((state) => state.file === file)?.bits ?? word.bits);
      closed(def, "Read", this.check(def, "Read", [read], type));
      closed(def, "Write", this.check(def, "Write", write, undefined, type), "value");
    });
    each(parts.enclosures, ({ formats: listed, body }, def) => {
      known(def, "Formats", listed, formats, "format");
      known(def, "Body", this.check(def, "Body", body).used, operands, "operand");
    });
    each([...parts.reads, ...parts.writes], (rule, def) => {
      const isRead = parts.reads.includes(rule);
      const names = new Set([...operands, "operand", ...(isRead ? [] : ["value"])]);
      known(def, "Formats", rule.formats, formats, "format");
      known(
        def,
        "Operands",
        rule.operands.map((name) => name.split(".")[0]),
        operands,
        "operand",
      );
      for (const type of rule.types.length > 0 ? rule.types.flatMap((name) => scalarTypeNamed(name) ?? []) : [word]) {
        known(def, "Condition", this.check(def, "Condition", [rule.when], I1, type).used, names, "operand");
        known(def, "Body", this.check(def, "Body", rule.body, isRead ? type : undefined, type).used, names, "operand");
      }
    });
  }
}

/** What a `$name` may be: an operand, or a field that has none. */
export function namesIn({ operands, layout }: Form): string[] {
  return [...operands, ...layout.fields].map(({ name }) => name);
}
