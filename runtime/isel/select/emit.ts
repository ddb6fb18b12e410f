// Turns the cover's plans into instructions, in the order of the function's own nodes.
import type { Node } from "../graph/node.ts";
import { type MachineInstruction, type MachineOperand, type Unit, unitsRead, unitsWritten } from "../machine/code.ts";
import { findMove, moveInstruction, moveLength, newUnits } from "../machine/moves.ts";
import type { Patterns } from "../patterns.ts";
import type { Move } from "../tables.ts";
import type { Cover } from "./cover.ts";
import { IMMEDIATE } from "./inputs.ts";
import type { Step } from "./plans.ts";

/** A constant or a copy is made again after this many instructions, so that it does not hold a register for long. */
const KEPT_FOR = 64;

export type Demand = readonly [node: Node, bank: number];

interface Emitted {
  readonly units: readonly Unit[];
  readonly until: number;
}

/** The banks that each node is needed in. */
export function markDemands(cover: Cover, roots: readonly Demand[]): Map<Node, number[]> {
  const demands = new Map<Node, number[]>();
  const pending = [...roots];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, bank] = next;
    const banks = demands.get(node) ?? [];
    if (bank === IMMEDIATE || banks.includes(bank)) continue;
    demands.set(node, [...banks, bank]);
    const plan = cover.plansOf(node)[bank]?.step as Step;
    if (plan.kind === "replace") pending.push([plan.by, bank]);
    else if (plan.kind === "move") pending.push([node, plan.move.from]);
    else if (plan.kind === "instruction") pending.push(...plan.of.args.map((arg, at): Demand => [arg, plan.banks[at]]));
    else if (plan.kind === "sequence") pending.push(...node.args.map((arg): Demand => [arg, bank]));
    else if (plan.kind === "parts") pending.push(...plan.parts.map((arg): Demand => [arg, bank]));
  }
  return demands;
}

export class Emitter {
  readonly code: MachineInstruction[] = [];
  private readonly patterns: Patterns;
  private readonly cover: Cover;
  private readonly values = new Map<Node, (Emitted | undefined)[]>();
  private readonly executed = new Map<Node, { machine: MachineInstruction; until: number }>();
  /** By bank, the unit that a flag holds now. */
  private readonly flags: (Unit | undefined)[] = [];
  private pinned = false;

  constructor(patterns: Patterns, cover: Cover) {
    this.patterns = patterns;
    this.cover = cover;
  }

  /** Computes a node into the banks that keep values, except where a move at its first use will do. */
  place(node: Node, banks: readonly number[]): void {
    const plans = this.cover.plansOf(node);
    this.pinned = node.pinned;
    for (const bank of banks.toSorted((a, b) => (plans[a]?.total ?? 0) - (plans[b]?.total ?? 0))) {
      const waits = this.patterns.table.banks[bank]?.isFlag || plans[bank]?.step.kind === "move";
      if (!waits) this.value(node, bank);
    }
    this.pinned = false;
  }

  value(node: Node, bank: number): readonly Unit[] {
    const known = this.values.get(node) ?? [];
    const earlier = known[bank];
    if (earlier && earlier.until > this.code.length && this.isIntact(earlier.units)) return earlier.units;
    const plan = this.cover.plansOf(node)[bank]?.step as Step;
    const units = this.copyOfOther(node, bank, plan, known) ?? this.follow(node, bank, plan);
    const isBrief = plan.kind === "move" || !node.isOwn;
    const all = this.values.get(node) ?? [];
    all[bank] = { units, until: isBrief ? this.code.length + KEPT_FOR : Infinity };
    this.values.set(node, all);
    return units;
  }

  /** Moves each register of a value to another bank. */
  move(move: Move, source: readonly Unit[], isWhole: boolean): Unit[] {
    const length = moveLength(this.patterns, move);
    const pieces = isWhole ? [source] : source.map((unit) => [unit]);
    return pieces.flatMap((piece) => {
      const destination = newUnits(move.to, length);
      this.append(moveInstruction(this.patterns, move, piece, destination));
      return destination;
    });
  }

  /** One move from a bank that has the node already is never worse than computing it twice. */
  private copyOfOther(node: Node, bank: number, plan: Step, known: (Emitted | undefined)[]): Unit[] | undefined {
    if (plan.kind !== "replace" || !node.isOwn || node.divergent) return undefined;
    const from = known.findIndex((each) => each?.units.length === 1 && each.until === Infinity);
    const isKept = from >= 0 && from !== bank && node.type.bits > 1;
    const move = isKept ? findMove(this.patterns, from, bank, node.type) : undefined;
    return move && this.move(move, known[from]?.units ?? [], true);
  }

  private follow(node: Node, bank: number, plan: Step): readonly Unit[] {
    const registers = (): number => Math.ceil(node.type.bits / this.patterns.table.banks[bank].bits);
    switch (plan.kind) {
      case "argument":
        return (node.data as { units: readonly Unit[] }).units;
      case "undef":
        return newUnits(bank, registers());
      case "sequence":
        return node.args.flatMap((effect) => this.value(effect, bank));
      case "replace":
        return this.value(plan.by, bank);
      case "move":
        return this.move(plan.move, this.value(node, plan.move.from), plan.move.type === node.type.name);
      case "instruction":
        return this.execute(plan.of, plan.banks, plan.output, bank);
      case "parts": {
        const { bits } = this.patterns.table.banks[bank];
        const units = plan.parts.flatMap((part) => this.value(part, bank));
        if (node.op === "after") return units.slice(-registers());
        const first = node.op === "extract" ? Number(node.args[1].value) / bits : 0;
        return units.slice(first, first + registers());
      }
    }
  }

  private execute(node: Node, banks: readonly number[], output: number, bank: number): readonly Unit[] {
    const earlier = this.executed.get(node);
    const reused = earlier && earlier.until > this.code.length ? earlier.machine.outputs[output] : undefined;
    if (reused?.[0].bank === bank && this.isIntact(reused)) return reused;
    const { args, rule } = node;
    const instruction = node.instruction as NonNullable<Node["instruction"]>;
    const inputs: MachineOperand[] = [...args];
    // Flags come last, as computing anything else may overwrite them.
    for (const flags of [false, true]) {
      banks.forEach((from, index) => {
        if (from !== IMMEDIATE && this.patterns.table.banks[from].isFlag === flags) {
          inputs[index] = this.value(args[index], from);
        }
      });
    }
    const outputs = instruction.outputs.map(({ registers }, index) => {
      const choice = registers.find((each) => index === output && each.bank === bank) ?? registers[0];
      return newUnits(choice.bank, choice.length);
    });
    const machine = {
      instruction,
      outputs,
      inputs,
      origin: rule?.origin ?? "the target's hook",
      pinned: this.pinned,
      earlyClobber: rule?.earlyClobber,
    };
    this.append(machine);
    const isConstant = banks.every((from) => from === IMMEDIATE);
    this.executed.set(node, { machine, until: isConstant ? this.code.length + KEPT_FOR : Infinity });
    return outputs[output] ?? [];
  }

  private append(machine: MachineInstruction): void {
    this.code.push(machine);
    for (const [unit] of machine.outputs) if (this.patterns.table.banks[unit.bank].isFlag) this.flags[unit.bank] = unit;
  }

  private isIntact([unit]: readonly Unit[]): boolean {
    return unit === undefined || !this.patterns.table.banks[unit.bank].isFlag || this.flags[unit.bank] === unit;
  }
}

export function withoutDeadCode(code: readonly MachineInstruction[], results: readonly Unit[]): MachineInstruction[] {
  const needed = new Set(results);
  const kept = code.toReversed().filter((machine) => {
    if (!machine.pinned && !unitsWritten(machine).some((unit) => needed.has(unit))) return false;
    for (const unit of unitsRead(machine)) needed.add(unit);
    return true;
  });
  return kept.reverse();
}
