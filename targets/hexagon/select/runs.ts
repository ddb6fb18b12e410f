// Cuts a function into runs: code that is entered only at its start, and left only at its end.
import {
  isRegisters,
  LABEL,
  type MachineInstruction,
  type MachineOperand,
  type Node,
  type Unit,
  unitsRead,
  unitsWritten,
} from "tdgen/runtime/isel";

export interface StraightRun {
  readonly labels: MachineInstruction[];
  code: MachineInstruction[];
  /** By bank, a bit for each register that may be read after it. */
  readonly liveOut: Int32Array;
}

export const labelText = ({ inputs }: MachineInstruction): string => String((inputs[0] as Node).data);
export const isSame = (a: Unit, b: Unit): boolean => a.bank === b.bank && a.register === b.register;

/** The register of an operand that is one register. */
export function registerOf(operand: MachineOperand | undefined): Unit | undefined {
  return operand && isRegisters(operand) && operand.length === 1 ? operand[0] : undefined;
}

export function numberOf(operand: MachineOperand | undefined): number | undefined {
  return operand && !isRegisters(operand) && operand.op === "imm" ? Number(operand.signed) : undefined;
}

function names(operands: readonly MachineOperand[], unit: Unit): boolean {
  for (const operand of operands)
    if (isRegisters(operand)) for (const each of operand) if (isSame(each, unit)) return true;
  return false;
}

export const reads = ({ inputs, implicit }: MachineInstruction, unit: Unit): boolean =>
  names(inputs, unit) || (implicit !== undefined && names([implicit.reads], unit));
export const writes = ({ outputs }: MachineInstruction, unit: Unit): boolean => names(outputs, unit);

/** Whether what a register holds after an instruction of a run may be read. */
export function isLiveAfter({ code, liveOut }: StraightRun, index: number, unit: Unit): boolean {
  for (let at = index + 1; at < code.length; at++) {
    if (reads(code[at], unit)) return true;
    if (writes(code[at], unit)) return false;
  }
  return ((liveOut[unit.bank] >>> unit.register) & 1) === 1;
}

export function runsOf(code: readonly MachineInstruction[], bankCount: number): StraightRun[] {
  const runs: StraightRun[] = [];
  for (const each of code) {
    const isLabel = each.instruction === LABEL;
    const last = runs.at(-1)?.code.at(-1);
    if (runs.length === 0 || (last && (isLabel || last.flow)))
      runs.push({ labels: [], code: [], liveOut: new Int32Array(bankCount) });
    runs[runs.length - 1][isLabel ? "labels" : "code"].push(each);
  }
  if (runs.length > 1) findLiveRegisters(runs, bankCount);
  return runs;
}

function findLiveRegisters(runs: readonly StraightRun[], bankCount: number): void {
  const indexes = new Map<string, number>();
  const [liveIn, written] = [0, 1].map(() => new Int32Array(runs.length * bankCount));
  for (const [index, { labels, code }] of runs.entries()) {
    const at = index * bankCount;
    for (const label of labels) indexes.set(labelText(label), index);
    for (const each of code) {
      for (const { bank, register } of unitsRead(each)) liveIn[at + bank] |= (1 << register) & ~written[at + bank];
      for (const { bank, register } of unitsWritten(each)) written[at + bank] |= 1 << register;
    }
  }
  const successors = runs.map(({ code }, index) => {
    const { flow, targets = [] } = code.at(-1) ?? {};
    const next = flow === "jump" || flow === "return" || index === runs.length - 1 ? [] : [index + 1];
    return next.concat(targets.map((label) => indexes.get(label) as number));
  });
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (let index = runs.length - 1; index >= 0; index--) {
      const { liveOut } = runs[index];
      for (let bank = 0, at = index * bankCount; bank < bankCount; bank++, at++) {
        for (const next of successors[index]) liveOut[bank] |= liveIn[next * bankCount + bank];
        const added = liveOut[bank] & ~written[at] & ~liveIn[at];
        liveIn[at] |= added;
        isChanged ||= added !== 0;
      }
    }
  }
}
