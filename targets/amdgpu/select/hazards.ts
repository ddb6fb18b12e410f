// Adds the waits and the idle cycles that the hardware needs between the instructions that selection uses.
import {
  type Bank,
  type InstructionSpec,
  isRegisters,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  type Patterns,
  type SelectionHooks,
  treeBuilder,
} from "tdgen/runtime/isel";
import { moveShiftAmounts } from "./shift-amounts.js";

type HazardKind = "scalar" | "vector" | "memory";

/** An instruction, or an idle cycle. Its registers are named only for the watchers that ask. */
class IssuedInstruction {
  readonly kind: HazardKind;
  readonly instruction: InstructionSpec | undefined;
  private readonly machine: MachineInstruction | undefined;
  private readonly banks: readonly Bank[];
  private read: readonly string[] | undefined = undefined;
  private written: readonly string[] | undefined = undefined;

  constructor(machine: MachineInstruction | undefined, banks: readonly Bank[]) {
    this.instruction = machine?.instruction;
    this.kind = this.instruction?.isSlow ? "memory" : this.instruction?.name[0] === "V" ? "vector" : "scalar";
    this.machine = machine;
    this.banks = banks;
  }

  get reads(): readonly string[] {
    this.read ??= this.names(this.machine?.inputs);
    return this.read;
  }

  get writes(): readonly string[] {
    this.written ??= this.names(this.machine?.outputs);
    return this.written;
  }

  /** The scalar registers that it reads as a mask. */
  get masks(): readonly string[] {
    return this.names(this.machine?.inputs.filter((_, index) => this.instruction?.meaning?.inputs[index] === "i1"));
  }

  private names(operands: readonly MachineOperand[] = []): string[] {
    const all: string[] = [];
    for (const operand of operands) {
      if (!isRegisters(operand)) continue;
      const { prefix, isFlag } = this.banks[operand[0].bank];
      for (const { register } of operand) all.push(isFlag ? prefix : prefix + register);
    }
    return all;
  }
}

/** An instruction to put before a step, and why. */
type Remedy = readonly [instruction: string, operand: string, reason: string];
/** Sees each step in turn, and then `IDLE` for the end of the function. */
type Watcher = (step: IssuedInstruction, history: readonly IssuedInstruction[]) => Remedy | undefined;

const IDLE = new IssuedInstruction(undefined, []);
const isScalar = (register: string): boolean => !/^v\d/.test(register) && register !== "SCC";
const overlap = (a: readonly string[], b: readonly string[]): boolean => a.some((register) => b.includes(register));

/** Scalar loads return in any order, so the only useful wait is for all of them. */
function awaitLoads(patterns: Patterns): Watcher {
  const wait: Remedy = patterns.has("gfx12")
    ? ["S_WAIT_KMCNT", "0x0", "waits for a load"]
    : ["S_WAITCNT", "lgkmcnt(0)", "waits for a load"];
  // On GFX10.1, the vector unit must not overwrite the address of a load that is under way.
  const guardsSources = patterns.has("gfx10") && !patterns.has("gfx10-3");
  let pending: IssuedInstruction[] = [];
  return (step) => {
    const isBlocked = pending.some(
      ({ reads, writes }) =>
        step.instruction === undefined ||
        overlap(writes, step.reads) ||
        overlap(writes, step.writes) ||
        (guardsSources && step.kind === "vector" && overlap(reads, step.writes)),
    );
    if (isBlocked) pending = [];
    if (step.kind === "memory") pending.push(step);
    return isBlocked ? wait : undefined;
  };
}

/** Loads in a row are repeated together after a page fault, so none may overwrite what one of them reads. */
const breakClauses: Watcher = (step, history) => {
  if (step.kind !== "memory") return undefined;
  const clause = [...history.slice(history.findLastIndex(({ kind }) => kind !== "memory") + 1), step];
  const clashes = clause.length > 1 && clause.some((a) => clause.some((b) => overlap(a.writes, b.reads)));
  return clashes ? ["S_NOP", "0", "ends a clause of loads"] : undefined;
};

/** `gap` says how many instructions must stand between a write of a register and a read. */
function keepApart(gap: (writer: IssuedInstruction, reader: IssuedInstruction, register: string) => number): Watcher {
  const LONGEST = 4;
  return (step, history) => {
    let missing = 0;
    for (let between = 0; between < Math.min(LONGEST, history.length); between++) {
      const writer = history[history.length - 1 - between];
      for (const register of writer.writes) {
        if (step.reads.includes(register)) missing = Math.max(missing, gap(writer, step, register) - between);
      }
    }
    return missing > 0 ? ["S_NOP", String(missing - 1), "lets a write finish"] : undefined;
  };
}

const gfx6Gaps = keepApart((writer, { kind, instruction }) => {
  const isBuffer = instruction?.name.startsWith("S_BUFFER");
  return kind === "memory" && (writer.kind === "vector" || (writer.kind === "scalar" && isBuffer)) ? 4 : 0;
});

const gfx942Gaps = keepApart((writer, { kind, instruction }, register) => {
  if (writer.kind !== "vector" || kind !== "vector") return 0;
  return isScalar(register) ? 2 : instruction?.name.startsWith("V_READFIRSTLANE") ? 1 : 0;
});

/**
 * Once the vector unit has read a pair of scalar registers, a write to the pair must be awaited before a read.
 * Each unit has its own counter, so a write by one does not stand in for an earlier write by the other.
 */
function awaitScalarWrites(exposed: (step: IssuedInstruction) => readonly string[], startsExposed: boolean): Watcher {
  const pairOf = (register: string): string => register.replace(/\d+/, (number) => String(Number(number) >> 1));
  const seen = new Set<string>();
  const pending = { sa_sdst: new Set<string>(), va_sdst: new Set<string>(), va_vcc: new Set<string>() };
  const counters = Object.entries(pending);
  return (step) => {
    let operand = "";
    for (const [counter, registers] of counters) {
      if (registers.size === 0) continue;
      // The scalar unit waits for the vector unit by itself.
      const mustWait = counter === "sa_sdst" || step.kind === "vector";
      if (step.instruction && !(mustWait && step.reads.some((register) => registers.has(register)))) continue;
      operand += ` depctr_${counter}(0)`;
      registers.clear();
    }
    if (step.kind === "vector") for (const register of exposed(step)) seen.add(pairOf(register));
    for (const register of step.kind === "memory" ? [] : step.writes) {
      if (!isScalar(register) || !(startsExposed || seen.has(pairOf(register)))) continue;
      pending[step.kind === "scalar" ? "sa_sdst" : register === "vcc" ? "va_vcc" : "va_sdst"].add(register);
    }
    return operand === "" ? undefined : ["S_WAITCNT_DEPCTR", operand.slice(1), "waits for a scalar register"];
  };
}

function watchersFor({ convention, code }: MachineFunction, patterns: Patterns): Watcher[] {
  const has = (feature: string): boolean => patterns.has(feature);
  const watchers: Watcher[] = [];
  if (code.some(({ instruction }) => instruction.isSlow)) {
    watchers.push(awaitLoads(patterns));
    if (has("xnack-mask") || (has("gfx10") && !has("gfx10-3"))) watchers.push(breakClauses);
    if (!has("gfx7")) watchers.push(gfx6Gaps);
  }
  if (has("gfx942")) watchers.push(gfx942Gaps);
  if (has("gfx12")) watchers.push(awaitScalarWrites(({ reads }) => reads, convention.name === "ccc"));
  else if (has("gfx11") && has("wavefrontsize64")) watchers.push(awaitScalarWrites(({ masks }) => masks, false));
  return watchers;
}

export const hooks: SelectionHooks = {
  finish(machine, patterns) {
    if (patterns.has("gfx90a") && !patterns.has("gfx942")) moveShiftAmounts(machine, patterns);
    const watchers = watchersFor(machine, patterns);
    if (watchers.length === 0) return;
    const history: IssuedInstruction[] = [];
    const code: MachineInstruction[] = [];
    for (const next of [...machine.code, undefined]) {
      const step = next ? new IssuedInstruction(next, patterns.table.banks) : IDLE;
      for (const watcher of watchers) {
        const remedy = watcher(step, history);
        if (remedy === undefined) continue;
        const [name, operand, origin] = remedy;
        code.push({
          instruction: patterns.instruction(name),
          outputs: [],
          inputs: [treeBuilder.text(operand)],
          origin,
        });
        for (let cycle = name === "S_NOP" ? Number(operand) : 0; cycle >= 0; cycle--) history.push(IDLE);
      }
      history.push(step);
      if (next) code.push(next);
    }
    machine.code = code;
  },
};
