// Turns the cover's plans into instructions, in the order of the function's own nodes.

import type { Node } from "../../../runtime/match/node.ts";
import { NodeMap } from "../graph/node-map.ts";
import { choiceOf, type MachineInstruction, type MachineOperand, type Unit } from "../machine/code.ts";
import { findMove, moveInstruction, moveLength, newUnits } from "../machine/moves.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Bank, Move } from "../patterns/tables.ts";
import type { Cover } from "./cover.ts";
import { IMMEDIATE } from "./inputs.ts";
import { beats, type InstructionStep, type PlanStep, type Plans } from "./plans.ts";

/**
 * A constant or a copy is made again after this many instructions, so that it does not hold a register for long. If
 * registers run out, the later limits are tried in turn, and those hold for all that the patterns compute on the way.
 */
export const KEPT_FOR = [64, 16, 4];

const FOR_EVER = 1 << 29;

export interface Demand {
  readonly node: Node;
  readonly bank: number;
}

/** A node's value in a bank, or the outputs of its instruction, and how long the code may grow while that serves. */
interface Emitted {
  readonly bank: number;
  readonly outputs: readonly (readonly Unit[])[];
  readonly until: number;
  readonly earlier: Emitted | undefined;
}
/** In place of a bank, for an instruction's outputs. */
const EXECUTED = -1;

/** For each node, a bit for each bank that it is needed in. */
export function findDemands(cover: Cover, roots: readonly Demand[]): NodeMap<number> {
  const neededIn = new NodeMap<number>(cover.graph);
  const pending: Demand[] = [];
  const need = (node: Node, bank: number): void => {
    const known = neededIn.get(node) ?? 0;
    if (bank === IMMEDIATE || (known >> bank) & 1) return;
    neededIn.set(node, known | (1 << bank));
    pending.push({ node, bank });
  };
  for (const { node, bank } of roots) need(node, bank);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, bank } = next;
    const step = cover.plansOf(node)[bank]?.step as PlanStep;
    if (step.kind === "instruction") for (let at = 0; at < step.banks.length; at++) need(step.args[at], step.banks[at]);
    else if (step.kind === "replace") need(step.by, bank);
    else if (step.kind === "move") need(node, step.move.from);
    else if (step.kind === "sequence" || step.kind === "parts") {
      const parts = step.kind === "parts" ? step.parts : node.args;
      for (let at = 0; at < parts.length; at++) need(parts[at], bank);
    }
  }
  return neededIn;
}

export class Emitter {
  readonly code: MachineInstruction[] = [];
  private readonly patterns: Patterns;
  private readonly cover: Cover;
  private readonly banks: readonly Bank[];
  /** By bank, the unit that a flag holds now. */
  private readonly flags: (Unit | undefined)[] = [];
  private readonly keptFor: number;
  private readonly neededIn: NodeMap<number>;
  private readonly emitted: NodeMap<Emitted>;
  private pinned = false;

  constructor(patterns: Patterns, cover: Cover, neededIn: NodeMap<number>, keptFor: number) {
    this.neededIn = neededIn;
    this.emitted = new NodeMap(cover.graph);
    this.keptFor = keptFor;
    this.patterns = patterns;
    this.cover = cover;
    this.banks = patterns.table.banks;
  }

  /** Computes a node into the banks that keep values, except where a move at its first use will do. */
  place(node: Node): void {
    if (!this.cover.labelOf(node).isOwn) return;
    const plans = this.cover.plansOf(node);
    this.pinned = node.pinned;
    for (let left = this.neededIn.get(node) ?? 0; left !== 0; ) {
      const bank = cheapestBank(plans, left);
      left ^= 1 << bank;
      const waits = this.banks.at(bank)?.isFlag || plans[bank]?.step.kind === "move";
      if (!waits) this.value(node, bank);
    }
    this.pinned = false;
  }

  value(node: Node, bank: number): readonly Unit[] {
    const earlier = this.emittedIn(node, bank);
    if (earlier && earlier.until > this.code.length && this.isIntact(earlier.outputs[0])) return earlier.outputs[0];
    const plan = this.cover.plansOf(node)[bank]?.step as PlanStep;
    const units = this.copyOfOther(node, bank, plan) ?? this.follow(node, bank, plan);
    this.note(node, bank, [units], plan.kind === "move" || !this.cover.labelOf(node).isOwn);
    return units;
  }

  /** Moves each register of a value to another bank. */
  move(move: Move, source: readonly Unit[], isWhole: boolean): Unit[] {
    const length = moveLength(this.patterns, move);
    const moved: Unit[] = [];
    for (const piece of isWhole ? [source] : source.map((unit) => [unit])) {
      const destination = newUnits(move.to, length);
      this.append(moveInstruction(this.patterns, move, piece, destination));
      moved.push(...destination);
    }
    return moved;
  }

  /** Replaces what the node had for that bank. */
  private note(node: Node, bank: number, outputs: Emitted["outputs"], isBrief: boolean): void {
    const until = isBrief ? this.code.length + this.keptFor : FOR_EVER;
    const known = this.emittedIn(node, bank);
    if (known) Object.assign(known, { outputs, until });
    else this.emitted.set(node, { bank, outputs, until, earlier: this.emitted.get(node) });
  }

  private emittedIn(node: Node, bank: number): Emitted | undefined {
    let found = this.emitted.get(node);
    while (found && found.bank !== bank) found = found.earlier;
    return found;
  }

  /** One move from a bank that has the node already is never worse than computing it twice. */
  private copyOfOther(node: Node, bank: number, { kind }: PlanStep): Unit[] | undefined {
    if ((kind !== "replace" && kind !== "instruction") || !this.cover.labelOf(node).isOwn || node.divergent)
      return undefined;
    let other = this.emitted.get(node);
    while (other && !(other.outputs[0].length === 1 && other.until === FOR_EVER)) other = other.earlier;
    if (other === undefined || other.bank === bank || node.type.bits <= 1) return undefined;
    const move = findMove(this.patterns, other.bank, bank, node.type);
    return move && this.move(move, other.outputs[0], true);
  }

  private follow(node: Node, bank: number, plan: PlanStep): readonly Unit[] {
    switch (plan.kind) {
      case "instruction":
        return this.execute(plan, bank);
      case "argument":
        return (node.data as { units: readonly Unit[] }).units;
      case "undef":
        return newUnits(bank, Math.ceil(node.type.bits / this.banks[bank].bits));
      case "sequence":
        return this.valuesOf(node.args, bank);
      case "replace":
        return this.value(plan.by, bank);
      case "move":
        return this.move(plan.move, this.value(node, plan.move.from), plan.move.type === node.type.name);
      case "parts": {
        const { bits } = this.banks[bank];
        const length = Math.ceil(node.type.bits / bits);
        const units = this.valuesOf(plan.parts, bank);
        if (node.op === "after") return units.slice(-length);
        const first = node.op === "extract" ? Number(node.args[1].value) / bits : 0;
        return units.slice(first, first + length);
      }
    }
  }

  private valuesOf(nodes: readonly Node[], bank: number): readonly Unit[] {
    const units: Unit[] = [];
    for (const node of nodes) for (const unit of this.value(node, bank)) units.push(unit);
    return units;
  }

  private execute({ instruction, args, rule, shared, output, banks }: InstructionStep, bank: number): readonly Unit[] {
    const earlier = shared && this.emittedIn(shared, EXECUTED);
    const reused = earlier && earlier.until > this.code.length ? earlier.outputs[output] : undefined;
    if (reused?.[0].bank === bank && this.isIntact(reused)) return reused;
    const inputs: MachineOperand[] = args.slice();
    let isConstant = true;
    // Flags come last, as computing anything else may overwrite them.
    for (let round = 0; round < 2; round++) {
      for (let index = 0; index < banks.length; index++) {
        const from = banks[index];
        if (from === IMMEDIATE || this.banks[from].isFlag !== (round === 1)) continue;
        // Asked again, a constant might be made again, in a second register that the instruction may not read.
        const twin = args.indexOf(args[index]);
        inputs[index] = twin < index && banks[twin] === from ? inputs[twin] : this.value(args[index], from);
        isConstant = false;
      }
    }
    const outputs: Unit[][] = [];
    for (let index = 0; index < instruction.outputs.length; index++) {
      const spec = instruction.outputs[index];
      const choice = index === output ? choiceOf(spec, bank) : spec.registers[0];
      outputs.push(newUnits(choice.bank, choice.length));
    }
    const origin = rule?.origin ?? "the target's hook";
    this.append({ instruction, outputs, inputs, origin, pinned: this.pinned, earlyClobber: rule?.earlyClobber });
    const isSparing = this.keptFor < KEPT_FOR[0] && !this.pinned;
    if (shared) this.note(shared, EXECUTED, outputs, isConstant || isSparing);
    return outputs.at(output) ?? [];
  }

  private append(machine: MachineInstruction): void {
    this.code.push(machine);
    for (let index = 0; index < machine.outputs.length; index++) {
      const unit = machine.outputs[index][0];
      if (this.banks[unit.bank].isFlag) this.flags[unit.bank] = unit;
    }
  }

  private isIntact(units: readonly Unit[]): boolean {
    return units.length === 0 || !this.banks[units[0].bank].isFlag || this.flags[units[0].bank] === units[0];
  }
}

/** `among` has a bit for each bank. */
function cheapestBank(plans: Plans, among: number): number {
  let cheapest = 31 - Math.clz32(among & -among);
  for (let bank = cheapest + 1; among >> bank !== 0; bank++)
    if ((among >> bank) & 1 && beats(plans[bank]?.total ?? 0, plans[cheapest])) cheapest = bank;
  return cheapest;
}
