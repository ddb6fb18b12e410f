// An instruction whose result goes to a register that is never allocated, such as a lane mask. That register is given
// as text, like a first input, so that no other pass has to know of it.
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { instructionSpec } from "../patterns/instruction-specs.ts";

const made = new WeakMap<InstructionSpec, Map<string, InstructionSpec>>();
const names = new WeakMap<InstructionSpec, string>();

export function withNamedResult(spec: InstructionSpec, name: string): InstructionSpec {
  return remember(
    remember(made, spec, () => new Map()),
    name,
    () => {
      const [result, ...outputs] = spec.outputs;
      const operandNames = spec.operandNames.slice(1);
      operandNames.splice(outputs.length, 0, spec.operandNames[0]);
      const inputs = [result, ...spec.inputs];
      const named = instructionSpec(spec.name, { ...spec, operandNames, outputs, inputs, meaning: undefined });
      names.set(named, name);
      return named;
    },
  );
}

export function namedResultOf(spec: InstructionSpec): string | undefined {
  return names.get(spec);
}
