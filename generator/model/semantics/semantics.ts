// Records to the table of semantics. It is one table for all processors, so its size is that of what is stated.

import { Dag, type Def, type Records } from "../../../dsl/index.ts";
import { didYouMean, unlessFaulty } from "../../../runtime/diagnostics/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Formula, InstructionBehavior, SemanticFunction } from "../../../tools/semantics/table.ts";
import type { Findings } from "../../findings.ts";
import { recordNames } from "../encodings/record-names.ts";
import type { Processors } from "../records/features.ts";
import { onlyOne } from "../records/identity.ts";
import { failAt, flag } from "../records/record-fields.ts";
import type { Form, Instruction, Processor, Target } from "../types/index.ts";
import type { TargetSemantics } from "../types/semantics.ts";
import { type NamedOperands, namesIn, SemanticsChecker } from "./faults.ts";
import { FormulaReader } from "./formulas.ts";
import { readMachine } from "./machine.ts";
import { ProcessorSets } from "./processor-sets.ts";

/** What one record says that some instructions do. */
interface StatedBehavior {
  readonly def: Def;
  readonly field: string;
  readonly body: readonly Formula[];
  readonly named: NamedOperands;
  readonly processors: Processors;
  readonly isBare: boolean;
  /** The instructions that it is for, and where. */
  readonly records: Map<string, Processors>;
  readonly checkedForms: Set<Form>;
}

/** Undefined for a description without semantics. */
export function readSemantics(records: Records, target: Target, findings: Findings): TargetSemantics | undefined {
  const machine = onlyOne(records, "Machine");
  if (machine === undefined) {
    const [stated] = ["Semantics", "Performs", "State"].flatMap((name) => records.derivedFrom(name));
    return (
      stated && failAt(stated, undefined, "a description with semantics needs a machine, as in def : Machine<i32>;")
    );
  }
  if (target.processors.some(({ byteCode }) => byteCode))
    failAt(machine, undefined, "a byte code cannot have semantics");
  const sets = new ProcessorSets(records, target.processors);
  const meanings = new Map<Def, Def[]>();
  for (const def of records.derivedFrom("Meaning")) remember(meanings, def.def("Of"), () => []).push(def);
  let subject: Def | undefined;
  const reader: FormulaReader = new FormulaReader({
    processorSet: (predicate) => sets.nameOf(sets.where(predicate)),
    meaning(instruction = subject) {
      const [only, other] = (instruction && meanings.get(instruction)) ?? [];
      return only && !other ? reader.list(only, "Pattern", only.list("Pattern").filter(isKnown)) : undefined;
    },
  });
  const owners = new Map<object, Def>();
  const parts = readMachine(machine, records, reader, sets, owners, findings);
  const functions: Record<string, SemanticFunction> = Object.create(null);
  const checker = new SemanticsChecker(parts, functions);
  let declared = 0;
  const declareFunctions = (): void => {
    if (reader.functions.size > declared) for (const [name, each] of reader.functions) functions[name] = each;
    declared = reader.functions.size;
  };

  const all: StatedBehavior[] = [];
  /** By the id of an instruction's record, with those that count first. */
  const stated = new Map<number, StatedBehavior[]>();
  function state(def: Def, field: string, instructions: readonly Def[]): void {
    subject = instructions.length === 1 ? instructions[0] : undefined;
    const body = reader.list(def, field);
    declareFunctions();
    const [named, isBare] = [checker.check(def, field, body), def.isA("Semantics") && flag(def, "IsBare")];
    const behavior = {
      def,
      field,
      body,
      named,
      processors: sets.of(def),
      isBare,
      records: new Map(),
      checkedForms: new Set<Form>(),
    };
    for (const { id, name } of instructions) {
      const others = remember(stated, id, () => []);
      const first = others.find(({ processors }) => processors & behavior.processors)?.def;
      if (first && !def.isA("Meaning"))
        failAt(def, undefined, `'${name}' has semantics twice`, { message: "the first are", span: first.span });
      others.push(behavior);
    }
    all.push(behavior);
  }
  findings.attemptEach(records.derivedFrom("Performs"), (def) =>
    def.isA("Instruction")
      ? state(def, "Performed", [def])
      : failAt(def, undefined, `'${def.name}' is no Instruction, and cannot have Performs`),
  );
  findings.attemptEach(records.derivedFrom("Semantics"), (def) => state(def, "Body", def.defs("Instructions")));
  for (const def of [...meanings.values()].flat()) {
    const pattern = def.list("Pattern");
    // A meaning may use what only patterns have, such as an intrinsic. Its instruction then has no semantics.
    if (pattern.length > 0 && pattern.every(isKnown)) unlessFaulty(() => state(def, "Pattern", [def.def("Of")]));
  }

  const { having, forms } = bind(target.processors, stated, findings);
  declareFunctions();
  checker.checkMachine(machine, parts, owners, forms, findings);
  const instructions = all
    .sort((a, b) => a.def.id - b.def.id)
    .flatMap((behavior) => behaviorsOf(behavior, having, sets));
  const processors = target.processors.map(({ id }) => id);
  const table = {
    ...parts,
    processors,
    processorSets: Object.fromEntries(sets.members),
    functions: { ...functions },
    instructions,
  };
  function missing(id: string): string[] {
    const bit = 1n << BigInt(processors.indexOf(id));
    const names = [...recordNames(target.processors[processors.indexOf(id)])];
    return names.flatMap(([{ origin }, name]) =>
      stated.get(origin.order)?.some((each) => each.processors & bit) ? [] : [name],
    );
  }
  const spaces = records
    .derivedFrom("Memory")
    .flatMap((def) => def.ints("AddressSpaces").map((space) => [space, def.string("Name")] as const));
  return { table, missing, addressSpaces: new Map(spaces) };
}

/** Whether one of a meaning's sets gives its value. */
function isKnown(set: unknown): boolean {
  const { args, names } = set as Dag;
  const value = args?.[1];
  if (value instanceof Dag) return (value.operator as Def).libraryName !== "reading";
  return value !== undefined || names?.[1] !== undefined;
}

/** Gives each behavior its records. Returns which processors have each record, and every form. */
function bind(
  processors: readonly Processor[],
  stated: ReadonlyMap<number, readonly StatedBehavior[]>,
  findings: Findings,
): { having: Map<string, Processors>; forms: Set<Form> } {
  const alike = new Map<readonly Instruction[], { processor: Processor; set: Processors }>();
  for (const [index, processor] of processors.entries())
    remember(alike, processor.instructions, () => ({ processor, set: 0n })).set |= 1n << BigInt(index);
  const [having, forms, faulty] = [new Map<string, Processors>(), new Set<Form>(), new Set<StatedBehavior>()];
  const namesOf = memoize(namesIn);
  for (const { processor, set } of alike.values()) {
    for (const [{ origin, form }, record] of recordNames(processor)) {
      having.set(record, (having.get(record) ?? 0n) | set);
      forms.add(form);
      let left = set;
      for (const behavior of stated.get(origin.order) ?? []) {
        const where = left & behavior.processors;
        if (where === 0n) continue;
        left &= ~where;
        const { def, field, named, records, checkedForms } = behavior;
        records.set(record, (records.get(record) ?? 0n) | where);
        if (checkedForms.has(form) || faulty.has(behavior)) continue;
        checkedForms.add(form);
        const unknown = [...named.needed].find((name) => !namesOf(form).includes(name));
        if (unknown === undefined || def.isA("Meaning")) continue;
        faulty.add(behavior);
        findings.attempt(() =>
          failAt(def, field, `'${record}' has no operand $${unknown}${didYouMean(unknown, namesOf(form))}`),
        );
      }
    }
  }
  return { having, forms };
}

function behaviorsOf(
  { body, records, isBare, processors }: StatedBehavior,
  having: ReadonlyMap<string, Processors>,
  sets: ProcessorSets,
): InstructionBehavior[] {
  const groups = new Map<string | undefined, string[]>();
  for (const [record, where] of records) {
    const all = having.get(record) ?? 0n;
    const on = where === all ? undefined : sets.nameOf(where === (all & processors) ? processors : where);
    remember(groups, on, () => []).push(record);
  }
  return Array.from(groups, ([on, names]) => ({ records: names, on, isBare: isBare || undefined, body }));
}
