// Lets a `Meaning` stand in for semantics, where a description states nothing else about an instruction.
import type { Instruction } from "../../../runtime/codec/instruction.ts";
import { typeNamed } from "../../../runtime/match/value-type.ts";
import { isRegister, registerCalled, sameMeaning } from "../../../runtime/operands/meaning.ts";
import { Context, meaningOf } from "../../../runtime/operands/operand.ts";
import { Optional } from "../../../runtime/operands/options.ts";
import type { OperandUse } from "../../semantics/operands.ts";
import { integerType } from "../../semantics/scalar-types.ts";
import { refuse, type SemanticsTable } from "../../semantics/table.ts";
import type { SymbolicExecution } from "../../symbolic/execution.ts";
import { number } from "../../symbolic/expression.ts";
import { resize } from "../../symbolic/slices.ts";
import { evaluateTerm, frozen, sizeOfType, typedBits, type World } from "./meaning.ts";
import type { Patterns } from "./patterns.ts";
import type { Bank } from "./tables.ts";

const MOST_REGISTERS = 1 << 16;

/** The state of a description that has no `Machine`. A flag has a bit for each thread. */
export function machineOfBanks(banks: readonly Bank[], id: string, threads: number): SemanticsTable {
  return {
    ...{ word: "i32", processors: [id], processorSets: {}, functions: {}, lanes: [{ count: threads, mask: -1 }] },
    ...{ start: [], aliases: [], memories: [], systemCalls: [], reads: [], writes: [], enclosures: [], marks: [] },
    instructions: [],
    state: banks.map(({ prefix: file, bits, isFlag, perThread: perLane }) =>
      isFlag ? { file, count: 1, bits: threads } : { file, count: MOST_REGISTERS, bits, perLane },
    ),
  };
}

export function runMeaning(
  execution: SymbolicExecution,
  instruction: Instruction,
  patterns: Patterns,
  world: World,
  threads: number,
): void {
  const spec = patterns.findInstruction(instruction.record);
  const meaning = spec?.meaning ?? refuse("it has no semantics");
  const { operandNames, outputs, inputs } = spec as NonNullable<typeof spec>;
  if (!meaning.outputs.some(Boolean)) refuse("it has no semantics");
  refuseModifiers(instruction, patterns, operandNames);
  const { banks } = patterns.table;
  const choices = [...outputs, ...inputs].map(({ registers }) => registers.map(({ bank }) => banks[bank]));
  const uses = operandNames.map((name, at): OperandUse => {
    const [bank] = choices[at];
    const given = bank?.isFlag ? { file: bank.prefix, index: 0, count: 1 } : instruction.operands[name];
    return { name, meaning: typeof given === "string" ? registerCalled(given) : given, rules: 0 };
  });
  const isPerThread = choices.flat().some(({ perThread }) => perThread);
  const { operands } = execution;
  const sizeOf = ({ meaning }: OperandUse): number => (isRegister(meaning) ? operands.bitsOf(meaning) : 64);

  for (let thread = 0; thread < (isPerThread ? threads : 1); thread++) {
    execution.lane = isPerThread ? number(thread, 32) : undefined;
    const slots = meaning.inputs.map((name, index) => {
      const [type, use] = [typeNamed(name), uses[outputs.length + index]];
      const bits = Math.min(sizeOfType(type), sizeOf(use));
      return typedBits(type, resize(operands.read(use, integerType(bits)), sizeOfType(type), !isRegister(use.meaning)));
    });
    for (const [index, term] of meaning.outputs.entries()) {
      const use = uses[index];
      const value = term ? frozen(evaluateTerm(term, [...slots], world), world) : world.garbage(sizeOf(use));
      // A value that is narrower than its register leaves the rest of it.
      if (value.bits === 1) operands.write(use, integerType(1), value);
      else operands.writeElement(use, number(0, 32), resize(value, Math.min(value.bits, sizeOf(use))));
    }
  }
}

/** An operand that the meaning does not name must be as if it were left out. */
function refuseModifiers({ record, operands }: Instruction, { codec }: Patterns, covered: readonly string[]): void {
  const [, , form] = codec.rowOf(record);
  for (const [name, given] of Object.entries(operands)) {
    if (covered.includes(name)) continue;
    const operand = form.operands[form.textOrder[form.operandNames.indexOf(name)]];
    if (!(operand instanceof Optional) || !sameMeaning(given, meaningOf(operand, operand.default, new Context())))
      refuse(`its meaning does not cover $${name}`);
  }
}
