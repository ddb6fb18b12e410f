// Turns the cover's plans into instructions. A value that was computed in a dominating block is used again.

import { appendAll, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { dominates } from "../graph/graph.ts";
import { isConstant } from "../graph/symbols.ts";
import { choiceOf, type MachineOperand, machineInstruction, type Unit } from "../machine/code.ts";
import { findMove, moveInstruction, moveLength, newUnits, unitCount } from "../machine/moves.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Bank, Move } from "../patterns/tables.ts";
import type { BlockWriter } from "./block-writer.ts";
import type { Cover } from "./cover.ts";
import { IMMEDIATE } from "./inputs.ts";
import {
  type BuiltinStep,
  beats,
  type Emitted,
  type InstructionStep,
  type NodeLabel,
  type PlanStep,
  type Plans,
} from "./plans.ts";

/**
 * A constant or a copy is made again after this many instructions, so that it does not hold a register for long. The
 * later numbers are for a function that runs out of registers and cannot spill them.
 */
export const KEPT_FOR = [64, 16, 4];
const FOR_EVER = 1 << 29;
const DIVISIONS = new Set(["sdiv", "udiv", "srem", "urem"]);

/** In place of a bank, for an instruction's outputs. */
const EXECUTED = -1;

export abstract class Emitter {
  protected readonly patterns: Patterns;
  protected readonly cover: Cover;
  protected readonly banks: readonly Bank[];
  protected readonly writer: BlockWriter;
  private readonly keptFor: number;
  /** Whether the node that is being computed keeps its place, and whether it may be done where it was not. */
  private pinned = false;
  private mayTrap = false;
  private depth = 0;

  constructor(cover: Cover, writer: BlockWriter, keptFor: number) {
    this.keptFor = keptFor;
    this.patterns = cover.patterns;
    this.cover = cover;
    this.banks = cover.banks;
    this.writer = writer;
  }

  protected abstract builtin(node: Node, step: BuiltinStep, bank: number): readonly Unit[];

  /** Computes a node into the banks that keep values, except where a move at its first use will do. */
  place(node: Node, neededIn: number): void {
    const plans = this.cover.plansOf(node);
    for (let left = neededIn; left !== 0; ) {
      const bank = cheapestBank(plans, left);
      left ^= 1 << bank;
      const waits = this.banks.at(bank)?.isFlag || plans[bank]?.step.kind === "move";
      if (!waits) this.value(node, bank);
    }
  }

  value(node: Node, bank: number): readonly Unit[] {
    const label = this.cover.labelOf(node);
    const earlier = emittedIn(label, bank);
    if (earlier && this.serves(earlier, 0)) return earlier.outputs[0];
    const plan = this.cover.plansOf(node)[bank]?.step as PlanStep;
    const { pinned, mayTrap, depth } = this;
    const { isOwn } = label;
    if (isOwn || (node.args.length === 0 && node.op !== "instruction") || isConstant(node)) {
      this.pinned = node.pinned && plan.kind !== "move";
      this.mayTrap = DIVISIONS.has(node.op);
      this.depth = 0;
    }
    const units = (label.emitted && this.copyOfOther(node, bank, plan)) ?? this.follow(node, bank, plan);
    this.pinned = pinned;
    this.mayTrap = mayTrap;
    this.depth = depth;
    this.note(label, bank, [units], plan.kind === "move" || !isOwn);
    return units;
  }

  /** Moves each register of a value to another bank. */
  move(move: Move, source: readonly Unit[], isWhole: boolean): Unit[] {
    const length = moveLength(this.patterns, move);
    const moved: Unit[] = [];
    for (const piece of isWhole ? [source] : source.map((unit) => [unit])) {
      const destination = newUnits(move.to, length);
      this.writer.append(moveInstruction(this.patterns, move, piece, destination), true);
      moved.push(...destination);
    }
    return moved;
  }

  /** Replaces what the node had for that bank. */
  private note(label: NodeLabel, bank: number, outputs: Emitted["outputs"], isBrief: boolean): void {
    const { writer } = this;
    const home = writer.homeOf(outputs[0]);
    const until = isBrief && home === writer.home ? writer.count + this.keptFor : FOR_EVER;
    const known = emittedIn(label, bank);
    if (known === undefined) label.emitted = { bank, outputs, until, home, earlier: label.emitted };
    else {
      known.outputs = outputs;
      known.until = until;
      known.home = home;
    }
  }

  private serves({ until, home, outputs }: Emitted, output: number): boolean {
    const { writer } = this;
    return until > writer.count && dominates(home, writer.home) && writer.isIntact(outputs[output]);
  }

  /** One move from a bank that has the node already is never worse than computing it twice. */
  private copyOfOther(node: Node, bank: number, { kind }: PlanStep): Unit[] | undefined {
    if ((kind !== "replace" && kind !== "instruction") || !this.cover.labelOf(node).isOwn || node.divergent)
      return undefined;
    let other = this.cover.labelOf(node).emitted;
    while (other && !(other.outputs[0].length === 1 && other.until === FOR_EVER && this.serves(other, 0)))
      other = other.earlier;
    if (other === undefined || other.bank === bank || node.type.bits <= 1) return undefined;
    const move = findMove(this.patterns, other.bank, bank, node.type);
    return move && this.move(move, other.outputs[0], true);
  }

  private follow(node: Node, bank: number, plan: PlanStep): readonly Unit[] {
    switch (plan.kind) {
      case "instruction":
        return this.execute(plan, bank);
      case "builtin":
        return this.builtin(node, plan, bank);
      case "undef":
        return newUnits(bank, unitCount(this.patterns, bank, node.type));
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
        return units.length === length ? units : units.slice(first, first + length);
      }
    }
  }

  private valuesOf(nodes: readonly Node[], bank: number): readonly Unit[] {
    if (nodes.length === 1) return this.value(nodes[0], bank);
    let units: readonly Unit[] = NOTHING;
    for (let at = 0; at < nodes.length; at++) units = appendAll(units, this.value(nodes[at], bank));
    return units;
  }

  private execute({ instruction, args, rule, shared, output, banks }: InstructionStep, bank: number): readonly Unit[] {
    const earlier = shared && emittedIn(this.cover.labelOf(shared), EXECUTED);
    if (earlier?.outputs.at(output)?.[0].bank === bank && this.serves(earlier, output)) return earlier.outputs[output];
    const inputs: MachineOperand[] = args.slice();
    let readsNothing = true;
    this.depth++;
    // Flags come last, as computing anything else may overwrite them.
    for (let round = 0; round < 2; round++) {
      for (let index = 0; index < banks.length; index++) {
        const from = banks[index];
        if (from === IMMEDIATE || this.banks[from].isFlag !== (round === 1)) continue;
        // Asked again, a constant might be made again, in a second register that the instruction may not read.
        const twin = args.indexOf(args[index]);
        inputs[index] = twin < index && banks[twin] === from ? inputs[twin] : this.value(args[index], from);
        readsNothing = false;
      }
    }
    this.depth--;
    const outputs = newOutputs(instruction, output, bank);
    // A constant that an effect needs, such as half of an address, is no part of that effect.
    const pinned =
      this.pinned && !(readsNothing && this.depth > 0 && outputs.length > 0 && !instruction.accessesMemory);
    const machine = machineInstruction(instruction, outputs, inputs, rule?.origin ?? "the target's hook", pinned);
    machine.earlyClobber = rule?.earlyClobber === true;
    this.writer.append(machine, !pinned && !this.mayTrap);
    if (shared && outputs.length > 0)
      this.note(this.cover.labelOf(shared), EXECUTED, outputs, (readsNothing || this.keptFor < KEPT_FOR[0]) && !pinned);
    return outputs.at(output) ?? NOTHING;
  }
}

/** One of them is in a given bank. */
function newOutputs({ outputs }: InstructionSpec, output: number, bank: number): Unit[][] {
  return mapList(outputs, (spec, index) => {
    const choice = index === output ? choiceOf(spec, bank) : spec.registers[0];
    return newUnits(choice.bank, choice.length);
  });
}

function emittedIn(label: NodeLabel, bank: number): Emitted | undefined {
  let found = label.emitted;
  while (found && found.bank !== bank) found = found.earlier;
  return found;
}

/** `among` has a bit for each bank. */
function cheapestBank(plans: Plans, among: number): number {
  let cheapest = 31 - Math.clz32(among & -among);
  for (let bank = cheapest + 1; among >> bank !== 0; bank++)
    if ((among >> bank) & 1 && beats(plans[bank]?.total ?? 0, plans[cheapest])) cheapest = bank;
  return cheapest;
}
