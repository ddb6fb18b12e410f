// Lets an access add to its own address register, where an addition to that register follows it.
import { heldNumber, I32, type MachineInstruction, type Node, type Patterns, treeBuilder } from "tdgen/runtime/isel";
import { vectorLength } from "../shuffle/machine.js";
import { traitsOf } from "./resources.js";
import { isSame, numberOf, reads, registerOf, type StraightRun, writes } from "./runs.js";

/** Bounds the time taken. */
const FARTHEST = 64;

export function mergeIncrements({ code }: StraightRun, patterns: Patterns): void {
  for (let at = code.length - 1; at > 0; at--) {
    const { instruction, outputs, inputs } = code[at];
    const base = patterns.counterpart("step", instruction) && registerOf(inputs[0]);
    if (base && isSame(base, outputs[0][0]) && merge(code, at, patterns)) code.splice(at, 1);
  }
}

/** The accesses that come after the one that takes the step have their offsets lowered by it. */
function merge(code: MachineInstruction[], addition: number, patterns: Patterns): boolean {
  const [[base]] = code[addition].outputs;
  const step = numberOf(code[addition].inputs[1]);
  const changed = new Map<number, MachineInstruction>();
  for (let at = addition - 1; step !== undefined && at >= Math.max(0, addition - FARTHEST); at--) {
    const access = code[at];
    if (writes(access, base)) return false;
    if (!reads(access, base)) continue;
    const { instruction, outputs, inputs } = access;
    const stepping = patterns.counterpart("stepping", instruction);
    const offset = numberOf(inputs[1]);
    if (stepping === undefined || offset === undefined || reads({ ...access, inputs: inputs.slice(1) }, base))
      return false;
    const units = step / (traitsOf(access).vector ? vectorLength(patterns) : 1);
    if (!Number.isInteger(units)) return false;
    const isLast = offset === 0;
    const number: Node = treeBuilder.constant(I32, BigInt(isLast ? units : offset - units));
    const form = isLast ? stepping : instruction;
    if (heldNumber(form.inputs[1], I32, number.value)?.literalBits !== 0) return false;
    const written = isLast ? [...outputs, [base]] : outputs;
    changed.set(at, { ...access, instruction: form, outputs: written, inputs: inputs.with(1, number) });
    if (!isLast) continue;
    for (const [index, each] of changed) code[index] = each;
    return true;
  }
  return false;
}
