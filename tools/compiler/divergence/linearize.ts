// Makes selected code follow the wave's route. A block that has a thread's code never changes the mask: blocks between
// them do. Threads' registers then follow the edges that threads take, and shared registers those that the wave takes.
import { mapList, NOTHING } from "../../../runtime/match/lists.ts";
import { remember } from "../../../runtime/memo.ts";
import {
  type BlockFunction,
  link,
  MachineBlock,
  type MachineEdge,
  type MachineInstruction,
  type MachineOperand,
  RETURN,
  splitMachineEdge,
  Unit,
} from "../machine/code.ts";
import type { BasicBlock } from "../ssa/blocks.ts";
import { type Mask, MaskCode } from "./mask-code.ts";
import type { WaveRoute } from "./route.ts";

/** For each block, the threads that wait at it. One that has none is left out. */
type WaitingMasks = ReadonlyMap<BasicBlock, Mask>;

/** A way for the wave to get to a block. */
interface Arrival {
  readonly edge: MachineEdge;
  readonly masks: WaitingMasks;
}

/** The share of a wave's visits in which it finds no thread, and skips. */
const SKIPPED = 0.1;

export function linearize(machine: BlockFunction, route: WaveRoute): void {
  machine.blocks = new Linearizer(machine, route).run();
  for (const [index, block] of machine.blocks.entries()) block.index = index;
}

class Linearizer {
  private readonly route: WaveRoute;
  private readonly code: MaskCode;
  private readonly blocks: MachineBlock[] = [];
  /** The machine blocks that each block of the function has become. */
  private readonly parts = new Map<BasicBlock, MachineBlock[]>();
  private readonly arrivals = new Map<BasicBlock, Arrival[]>();
  /** Before each block that gathers: one that enables its threads. */
  private readonly gates = new Map<BasicBlock, MachineBlock>();
  /** The threads that will all get to the end of a region are noted at its start, so they need not be when they wait. */
  private readonly regionEnds = new Map<BasicBlock, BasicBlock>();
  private readonly regionMasks = new Map<BasicBlock, Mask>();
  /** For a loop's header: the blocks whose masks are its last parameters. */
  private readonly loopMasks = new Map<BasicBlock, readonly BasicBlock[]>();
  /** A block at which threads only end, so that it does not matter which are enabled. */
  private readonly end: BasicBlock | undefined;

  constructor({ facts, blocks }: BlockFunction, route: WaveRoute) {
    this.route = route;
    this.code = new MaskCode(facts.patterns);
    for (const block of blocks) remember(this.parts, block.source as BasicBlock, () => []).push(block);
    const last = blocks[blocks.length - 1];
    const onlyEnds = last.code.length === 2 && last.code[1].instruction === RETURN && !last.source?.returned?.length;
    this.end = facts.convention.isEntryPoint && onlyEnds ? last.source : undefined;
    for (const block of route.gathering) {
      this.gates.set(block, new MachineBlock(block.loop, block.frequency));
      const start = block === this.end ? undefined : route.regionStartOf(block);
      if (start) this.regionEnds.set(start, block);
    }
  }

  run(): MachineBlock[] {
    for (const [block, parts] of this.parts) {
      const masks = this.gates.has(block) ? this.gather(block, parts[0]) : this.meet(block, parts[0]);
      this.blocks.push(...parts);
      const last = parts[parts.length - 1];
      if (this.route.forks.has(block)) this.fork(block, last, masks);
      else this.leave(block, last, masks);
    }
    return this.blocks;
  }

  /** Gives `into` a parameter for each mask that is not the same on all ways in. */
  private meet(block: BasicBlock, into: MachineBlock): Map<BasicBlock, Mask> {
    const arrivals = this.arrivals.get(block) ?? [];
    const masks = new Map<BasicBlock, Mask>();
    const isHeader = block.loop?.header === block;
    const changing = isHeader ? this.route.waitingDuring(block).filter((each) => this.changesIn(block, each)) : [];
    const varying: BasicBlock[] = [];
    for (const target of new Set([...changing, ...arrivals.flatMap((each) => [...each.masks.keys()])])) {
      const [first, ...others] = arrivals.map((each) => each.masks.get(target));
      if (first && !changing.includes(target) && others.every((mask) => mask === first)) masks.set(target, first);
      else {
        const [parameter] = this.code.nobody().outputs;
        into.parameters = [...into.parameters, ...parameter];
        masks.set(target, parameter);
        varying.push(target);
      }
    }
    for (const arrival of arrivals) this.pass(arrival, varying);
    if (isHeader) this.loopMasks.set(block, varying);
    return masks;
  }

  private changesIn({ loop }: BasicBlock, target: BasicBlock): boolean {
    return this.needsMask(target) && target.predecessors.some(({ from }) => loop?.has(from));
  }

  private needsMask(target: BasicBlock): boolean {
    return target !== this.end && this.route.regionStartOf(target) === undefined;
  }

  private pass({ edge, masks }: Arrival, targets: readonly BasicBlock[]): void {
    for (const target of targets)
      edge.args = [...edge.args, ...(masks.get(target) ?? addBeforeBranch(edge.from, this.code.nobody()))];
  }

  private gather(block: BasicBlock, first: MachineBlock): WaitingMasks {
    const { route, code } = this;
    const gate = this.gates.get(block) as MachineBlock;
    const masks = this.meet(block, gate);
    const mask = this.regionMasks.get(block) ?? masks.get(block);
    masks.delete(block);
    if (mask) gate.code.push(code.enable("copy", [mask]));
    this.blocks.push(gate);
    const next = route.regionStartOf(block) ? undefined : route.waitingDuring(block).at(0);
    if (next) {
      gate.code.push(code.branchIfNone());
      this.goTo(gate, next, masks, SKIPPED * gate.frequency);
    }
    const unused = mapList(first.parameters, ({ bank }) => new Unit(bank));
    link(gate, first, unused, gate.frequency * (next ? 1 - SKIPPED : 1)).carries = "wave";
    return masks;
  }

  private fork(block: BasicBlock, last: MachineBlock, before: WaitingMasks): void {
    const { code } = this;
    const [taken, other] = block.successors.map(({ to }) => to);
    const condition = last.code[last.code.length - 1].inputs[0];
    for (const edge of last.successors) edge.carries = "threads";
    const after = this.waveBlockAfter(last);
    const masks = new Map(before);
    const next = this.route.nextAfter(block, [taken]);
    const end = this.regionEnds.get(block);
    this.park(after, masks, other, () => code.compute("andNot", [code.active, condition]));
    if (next === taken && taken.predecessors.length === 1) {
      // Its gate has no other way in, so it finds its threads enabled.
      const narrow = end ? code.compute("narrow", [condition]) : code.enable("and", [code.active, condition]);
      after.code.push(narrow);
      if (end) this.regionMasks.set(end, narrow.outputs[0]);
    } else {
      this.park(after, masks, taken, () => code.compute("and", [code.active, condition]));
      this.noteRegion(block, after);
    }
    this.goTo(after, next, masks, after.frequency);
  }

  private leave(block: BasicBlock, last: MachineBlock, masks: WaitingMasks): void {
    this.noteRegion(block, last);
    for (const [at, { to }] of block.successors.entries()) {
      let edge = last.successors[at];
      if (!this.gates.has(to)) {
        const varying = this.loopMasks.get(to);
        if (varying) this.pass({ edge, masks }, varying);
        else remember(this.arrivals, to, () => []).push({ edge, masks });
        continue;
      }
      if (last.successors.length > 1) edge = this.blockOn(edge).successors[0];
      edge.carries = "threads";
      const after = this.waveBlockAfter(edge.from);
      const parked = new Map(masks);
      this.park(after, parked, to);
      this.goTo(after, this.route.nextAfter(block, [to]), parked, after.frequency);
    }
  }

  private noteRegion(start: BasicBlock, block: MachineBlock): void {
    const end = this.regionEnds.get(start);
    if (end) this.regionMasks.set(end, addBeforeBranch(block, this.code.compute("copy", [this.code.active])));
  }

  /** Makes the active threads, or those that `some` computes, wait at a block. */
  private park(
    block: MachineBlock,
    masks: Map<BasicBlock, Mask>,
    target: BasicBlock,
    some?: () => MachineInstruction,
  ): void {
    if (!this.needsMask(target)) return;
    const { code } = this;
    const known = masks.get(target);
    const added: MachineOperand = some ? addBeforeBranch(block, some()) : code.active;
    if (known) masks.set(target, addBeforeBranch(block, code.compute("or", [known, added])));
    else masks.set(target, some ? (added as Mask) : addBeforeBranch(block, code.compute("copy", [added])));
  }

  private goTo(from: MachineBlock, block: BasicBlock, masks: WaitingMasks, frequency: number): void {
    const edge = link(from, this.gates.get(block) as MachineBlock, NOTHING, frequency);
    edge.carries = "wave";
    remember(this.arrivals, block, () => []).push({ edge, masks });
  }

  private waveBlockAfter(block: MachineBlock): MachineBlock {
    const after = new MachineBlock(block.loop, block.frequency);
    link(block, after, NOTHING, block.frequency).carries = "wave";
    this.blocks.push(after);
    return after;
  }

  private blockOn(edge: MachineEdge): MachineBlock {
    const between = splitMachineEdge(edge);
    this.blocks.push(between);
    return between;
  }
}

/** Returns the instruction's result. */
function addBeforeBranch({ code }: MachineBlock, machine: MachineInstruction): Mask {
  const flow = code.at(-1)?.flow;
  code.splice(flow === "branch" || flow === "jump" ? -1 : code.length, 0, machine);
  return machine.outputs[0];
}
