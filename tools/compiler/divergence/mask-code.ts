// The instructions that work on masks of threads, as a description's `LaneControl` names them.
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { I1 } from "../../../runtime/match/value-type.ts";
import { treeBuilder } from "../graph/builders.ts";
import { type MachineInstruction, type MachineOperand, machineInstruction, type Unit } from "../machine/code.ts";
import { newUnits } from "../machine/moves.ts";
import { withNamedResult } from "../machine/named-results.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { LaneControl } from "../patterns/tables.ts";
import { BRANCH_TARGET } from "../ssa/blocks.ts";

export type Mask = readonly Unit[];
type MaskOperation = Exclude<keyof LaneControl, "active">;

export const MASK_ORIGIN = "the mask of threads";

export class MaskCode {
  /** As an operand: the mask of the threads that run. */
  readonly active: Node;
  private readonly patterns: Patterns;
  private readonly control: LaneControl;

  constructor(patterns: Patterns) {
    this.patterns = patterns;
    this.control = patterns.processor.laneControl as LaneControl;
    this.active = treeBuilder.text(this.control.active);
  }

  /** Its first output is a new mask, or `into`. */
  compute(operation: MaskOperation, inputs: MachineOperand[], into?: Mask): MachineInstruction {
    const spec = this.patterns.instruction(this.control[operation]);
    const outputs = mapList(
      spec.outputs,
      ({ registers }, at): Mask => (at === 0 && into) || newUnits(registers[0].bank, registers[0].length),
    );
    return machineInstruction(spec, outputs, inputs, MASK_ORIGIN, true);
  }

  /** Makes the result the mask of the threads that run. */
  enable(operation: MaskOperation, inputs: MachineOperand[]): MachineInstruction {
    const { instruction, outputs } = this.compute(operation, inputs);
    const spec = withNamedResult(instruction, this.control.active);
    return machineInstruction(spec, outputs.slice(1), [this.active, ...inputs], MASK_ORIGIN, true);
  }

  /** Stands for a divergent branch until registers are allocated. Its result is a spare mask, for the edges' moves. */
  fork(condition: Mask): MachineInstruction {
    return { ...this.compute("copy", [condition]), earlyClobber: true };
  }

  nobody(): MachineInstruction {
    return this.compute("copy", [treeBuilder.constant(I1, 0n)]);
  }

  branchIfNone(): MachineInstruction {
    return { ...this.compute("branchIfNone", [treeBuilder.text(BRANCH_TARGET)]), flow: "branch" };
  }
}
