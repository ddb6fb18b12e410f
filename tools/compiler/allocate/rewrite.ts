// Puts the chosen registers in the code, with the moves that copies, parameters and split lifetimes need.
import { append, emptyList, NOTHING } from "../../../runtime/match/lists.ts";
import {
  COPY,
  fixedUnits,
  isRegisters,
  type MachineBlock,
  type MachineEdge,
  type MachineInstruction,
  splitMachineEdge,
  type Unit,
  unitsWritten,
} from "../machine/code.ts";
import { IN_MEMORY, type Lifetime, type Lifetimes, NEEDS_REGISTER } from "./lifetimes.ts";
import { isReal, type MoveSequencer, type ValueMove, type ValuePlace } from "./parallel-moves.ts";
import type { RegisterPool } from "./register-pool.ts";
import type { Spills } from "./spills.ts";
import { timeOf } from "./timeline.ts";

export class CodeRewriter {
  /** If it is set, it gets what each instruction was before, and copies stay in the code, for the checker. */
  originals: Map<MachineInstruction, MachineInstruction> | undefined = undefined;
  private readonly lifetimes: Lifetimes;
  private readonly spills: Spills;
  private readonly sequencer: MoveSequencer;
  private readonly pools: readonly RegisterPool[];
  private readonly dropped = new Set<MachineInstruction>();

  constructor(lifetimes: Lifetimes, spills: Spills, sequencer: MoveSequencer, pools: readonly RegisterPool[]) {
    this.lifetimes = lifetimes;
    this.spills = spills;
    this.sequencer = sequencer;
    this.pools = pools;
  }

  /** Returns the blocks, with those that edges needed for their moves. */
  rewrite(): MachineBlock[] {
    const { blocks } = this.lifetimes.timeline;
    this.dropRemade();
    for (let at = 0; at < blocks.length; at++) this.rewriteBlock(blocks[at]);
    const all = emptyList<MachineBlock>();
    for (let at = 0; at < blocks.length; at++) {
      all.push(blocks[at]);
      this.resolveEdges(blocks[at], all);
    }
    for (let at = 0; at < all.length; at++) all[at].index = at;
    return all;
  }

  /** A value that is made again wherever it is needed is not made where it stood. */
  private dropRemade(): void {
    const { all } = this.lifetimes;
    for (let index = all.length - 1; index >= 0; index--) {
      const { recipe, ranges } = all[index];
      if (recipe === undefined || ranges[0].register !== IN_MEMORY) continue;
      this.dropped.add(recipe[recipe.length - 1]);
      const before = recipe.length > 1 ? (this.lifetimes.of(recipe[0].outputs[0][0]) as Lifetime) : undefined;
      const at = before?.firstUseFrom(all[index].writtenAt & ~1) ?? -1;
      if (before?.needs[at] === NEEDS_REGISTER) for (const list of [before.uses, before.needs]) list.splice(at, 1);
      if (before?.uses.length === 1) for (const range of before.ranges) range.register = IN_MEMORY;
    }
  }

  private rewriteBlock(block: MachineBlock): void {
    const { sequencer, spills } = this;
    const code = emptyList<MachineInstruction>();
    if (spills.storedAtOnce.size > 0) this.store(block.parameters, block.start + 1, code);
    for (let index = 0; index < block.code.length; index++) {
      const machine = block.code[index];
      const time = timeOf(block, index);
      const moves = spills.moves.size > 0 ? spills.moves.get(time) : undefined;
      if (moves) sequencer.sequence(moves, time - 1, time, code);
      if (machine.instruction === COPY) {
        const copies = this.movesFor(machine.outputs[0], time + 1, machine.inputs[0] as readonly Unit[], time);
        sequencer.sequence(copies, time, time + 1, code);
        if (this.originals) code.push(machine);
      } else if (this.dropped.size === 0 || !this.dropped.has(machine)) code.push(this.withRegisters(machine, time));
      if (spills.storedAtOnce.size > 0) this.store(unitsWritten(machine), time + 1, code);
    }
    block.code = code;
  }

  private withRegisters(machine: MachineInstruction, time: number): MachineInstruction {
    const outputs = machine.outputs.slice();
    const inputs = machine.inputs.slice();
    for (let at = 0; at < outputs.length; at++) outputs[at] = this.registersOf(outputs[at], time + 1);
    for (let at = 0; at < inputs.length; at++) {
      const input = inputs[at];
      if (isRegisters(input)) inputs[at] = this.registersOf(input, time);
    }
    const allocated = { ...machine, outputs, inputs };
    this.originals?.set(allocated, machine);
    return allocated;
  }

  private registersOf(units: readonly Unit[], time: number): readonly Unit[] {
    const lifetime = this.lifetimes.of(units[0]);
    return lifetime ? fixedUnits(units[0].bank, lifetime.registerAt(time), units.length) : units;
  }

  private store(written: readonly Unit[], time: number, code: MachineInstruction[]): void {
    for (let at = 0; at < written.length; at++) {
      const unit = written[at];
      const lifetime = this.lifetimes.of(unit);
      if (lifetime === undefined || !this.spills.storedAtOnce.has(lifetime)) continue;
      const move = {
        bank: unit.bank,
        from: this.spills.storageAt(lifetime, time),
        to: this.spills.slotOf(lifetime) as ValuePlace,
      };
      this.sequencer.sequence([move], time, time, code);
    }
  }

  private movesFor(to: readonly Unit[], written: number, from: readonly Unit[], read: number): readonly ValueMove[] {
    const { lifetimes, spills } = this;
    let moves: readonly ValueMove[] = NOTHING;
    for (let at = 0; at < to.length; at++) {
      const source = lifetimes.of(from[at]);
      const target = lifetimes.of(to[at]);
      if (source === undefined && from[at].register < 0) continue;
      const place = target ? (spills.storageAt(target, written) as ValuePlace) : to[at].register;
      if (place < 0 && source && spills.storedAtOnce.has(source) && spills.slotOf(source) === place) continue;
      moves = append(moves, {
        bank: to[at].bank,
        from: source ? spills.storageAt(source, read) : from[at].register,
        to: place,
      });
    }
    return moves;
  }

  /** Any blocks that it makes go in `added`. */
  private resolveEdges(block: MachineBlock, added: MachineBlock[]): void {
    let mayHoist = true;
    for (let at = 0; at < block.successors.length; at++) {
      const edge = block.successors[at];
      const { to } = edge;
      const joining = this.spills.moves.get(edge);
      if (edge.args.length === 0 && joining === undefined) continue;
      const moves = this.movesFor(to.parameters, to.start, edge.args, block.end - 1).concat(joining ?? NOTHING);
      if (!moves.some(isReal)) continue;
      const code = emptyList<MachineInstruction>();
      const hoists: boolean = mayHoist && this.canHoist(edge, moves);
      this.sequencer.sequence(moves, block.end - 1, to.start, code);
      if (code.length === 0) continue;
      const isLeftByBranch = !isAlone(edge, block.successors) || block.table !== undefined;
      if (!isLeftByBranch) block.code.push(...code);
      else if (isAlone(edge, to.predecessors)) to.code.unshift(...code);
      else if (hoists) {
        block.code.splice(-1, 0, ...code);
        mayHoist = false;
      } else added.push(blockOn(edge, code));
    }
  }

  /** Moves can be done before a branch, which saves a jump, if they write only registers that nothing has there. */
  private canHoist({ from: block, frequency, carries }: MachineEdge, moves: readonly ValueMove[]): boolean {
    const real = moves.filter(isReal);
    if (carries !== "threads" && real.length * (block.frequency - frequency) > frequency * 1.01) return false;
    return real.every(
      ({ bank, from, to }) =>
        to >= 0 && !(typeof from === "number" && from < 0) && this.pools[bank].isFree(to, block.end - 2, block.end),
    );
  }
}

function blockOn(edge: MachineEdge, code: MachineInstruction[]): MachineBlock {
  const between = splitMachineEdge(edge);
  between.code = code;
  return between;
}

/** Whether it is the only one of these that its registers follow. */
function isAlone(edge: MachineEdge, among: readonly MachineEdge[]): boolean {
  return among.every((other) => other === edge || other.carries !== edge.carries);
}
