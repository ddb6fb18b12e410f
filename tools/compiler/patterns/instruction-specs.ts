// One processor's instructions, made from the table as they are asked for.
import type { InstructionSpec, OperandSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { PatternTable } from "./tables.ts";
import { variantFor } from "./variants.ts";

/** Every spec has every property, in one order, which keeps the code that reads them quick. */
export function instructionSpec(name: string, parts: Partial<InstructionSpec> = {}): InstructionSpec {
  const { operandNames = [], outputs = [], inputs = [], cost = 0, ties, earlyClobber, isSlow, accessesMemory } = parts;
  const { sharedReads, meaning, traits, tags, suffix } = parts;
  return {
    name,
    operandNames,
    outputs,
    inputs,
    cost,
    ties,
    earlyClobber,
    isSlow,
    accessesMemory,
    sharedReads,
    meaning,
    traits,
    tags,
    suffix,
  };
}

export class InstructionSpecs {
  private readonly table: PatternTable;
  private readonly features: ReadonlySet<string>;
  private readonly instructions = new Map<string, InstructionSpec | undefined>();
  private readonly operands = new Map<string, OperandSpec>();

  constructor(table: PatternTable, features: ReadonlySet<string>) {
    this.table = table;
    this.features = features;
  }

  find(name: string): InstructionSpec | undefined {
    return this.instructions.get(name) ?? remember(this.instructions, name, () => this.make(name));
  }

  private make(name: string): InstructionSpec | undefined {
    const { instructions } = this.table;
    const entry = Object.hasOwn(instructions, name) ? variantFor(this.features, instructions[name]()) : undefined;
    if (entry === undefined) return undefined;
    const operandNames = [...Object.keys(entry.outputs), ...Object.keys(entry.inputs)];
    const [outputs, inputs] = [entry.outputs, entry.inputs].map((all) =>
      Object.values(all).map((each) => this.operand(each)),
    );
    return instructionSpec(name, { ...entry, operandNames, outputs, inputs });
  }

  private operand(name: string): OperandSpec {
    return remember(this.operands, name, () => {
      const spec = variantFor(this.features, this.table.operands[name]()) as OperandSpec;
      const { registers, numbers, inline, negated, magnitude } = spec;
      return { registers, numbers, inline, negated, magnitude };
    });
  }
}
