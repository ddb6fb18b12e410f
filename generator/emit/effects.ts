// Declares an instruction's effects. Instructions with the same effects share a declaration, which is named for them.
import { memoize } from "../../runtime/memo.ts";
import type { Accesses, ConditionOperand, Effects } from "../model/types/effects.ts";
import type { Term } from "../model/types/rules.ts";
import { Code, type Data, literal } from "./code.ts";
import { type Declarations, LONGEST_NAME, type Reference } from "./declarations.ts";
import { template } from "./render.ts";
import { conditionCode, type ValuesOf } from "./rules.ts";
import constantTemplate from "./templates/constant.hbs";

const renderConstant = template<Data>(constantTemplate);

export function effectsEmitter(declarations: Declarations, valuesOf: ValuesOf): (effects: Effects) => Reference {
  const field = ({ name }: ConditionOperand): string => `(fields[${literal(name)}] ?? 0)`;
  const data = ({ reads, writes, flags, cases }: Effects): Record<string, Data> => ({
    reads: ifAny([...reads.operands, ...reads.registers]),
    writes: ifAny([...writes.operands, ...writes.registers]),
    flags: ifAny(flags),
    cases: ifAny(
      cases.map(({ condition, effects }) => ({
        holds: new Code(`(fields) => ${conditionCode(condition, field, valuesOf)}`),
        ...data(effects),
      })),
    ),
  });
  return memoize((effects: Effects) =>
    declarations.declare(nameFor(effects), renderConstant, () => ({
      type: "rt.EffectsDefinition",
      value: data(effects),
    })),
  );
}

function ifAny(items: readonly Data[]): Data {
  return items.length > 0 ? items : undefined;
}

/** As in `Sdst_scc_from_src0_src1` and `Loads_vdst_from_addr_exec_if_gds`. */
function nameFor({ reads, writes, flags, cases }: Effects): string {
  const listed = ({ operands, registers }: Accesses): string[] => [
    ...operands,
    ...new Set(registers.map(({ file }) => file)),
  ];
  const after = (word: string, words: readonly string[]): string[] => (words.length > 0 ? [word, ...words] : []);
  const start = [...flags.map((flag) => (flag === "isConditional" ? "maybe" : flag)), ...listed(writes)];
  const deciding = cases.flatMap(({ condition }) => operandsIn(condition).slice(0, 1));
  const name = [...start, ...after(start.length > 0 ? "from" : "reads", listed(reads)), ...after("if", deciding)].join(
    "_",
  );
  return name.length > LONGEST_NAME ? "Effects" : name || "NoEffects";
}

function operandsIn(term: Term<ConditionOperand>): string[] {
  if (term.type === "number") return [];
  if (term.type === "operand") return [term.operand.name];
  return term.type === "slice" ? operandsIn(term.of) : term.terms.flatMap(operandsIn);
}
