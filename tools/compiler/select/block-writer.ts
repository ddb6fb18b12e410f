// Takes instructions as they are emitted. One whose inputs do not change in a loop is put before that loop.
import { blankList } from "../../../runtime/match/lists.ts";
import type { NodeHome } from "../../../runtime/match/node.ts";
import { isRegisters, MachineBlock, type MachineInstruction, type Unit } from "../machine/code.ts";
import type { Bank } from "../patterns/tables.ts";
import type { BasicBlock, NaturalLoop } from "../ssa/blocks.ts";
import { entryOf } from "../ssa/loops.ts";

/** More would only be spilled, and would make the time grow faster than the loop. */
const MOST_HOISTED = 40;

interface Preheader {
  readonly block: MachineBlock;
  hoisted: number;
  /** The loop's blocks, as where a value serves. */
  readonly home: NodeHome;
}

export class BlockWriter {
  readonly blocks: MachineBlock[] = [];
  /** The block of the function that is being emitted, and the last of those that have been made for it. */
  home: BasicBlock;
  block: MachineBlock;
  /** Of instructions so far. */
  count = 0;
  private readonly banks: readonly Bank[];
  /** By bank, the unit that a flag holds now. */
  private readonly flags: (Unit | undefined)[];
  private readonly lastBlocks: MachineBlock[] = [];
  private readonly preheaders = new Map<NaturalLoop, Preheader>();
  private readonly hoistedFrom = new Map<Unit, NaturalLoop>();

  constructor(banks: readonly Bank[], entry: BasicBlock, first: MachineBlock) {
    this.banks = banks;
    this.flags = blankList(banks.length);
    this.home = entry;
    this.block = first;
  }

  enter(home: BasicBlock, block: MachineBlock): void {
    this.home = home;
    this.block = block;
    block.source = home;
    this.lastBlocks[home.index] = block;
    block.index = this.blocks.push(block) - 1;
    this.forgetFlags();
  }

  /** Goes on in a new block, for the same one of the function. */
  split(): MachineBlock {
    this.enter(this.home, new MachineBlock(this.home.loop, this.home.frequency));
    return this.block;
  }

  forgetFlags(): void {
    for (let bank = 0; bank < this.flags.length; bank++) this.flags[bank] = undefined;
  }

  isIntact(units: readonly Unit[]): boolean {
    return units.length === 0 || !this.banks[units[0].bank].isFlag || this.flags[units[0].bank] === units[0];
  }

  /** Where a value that has just been emitted serves. One that was moved out of a loop serves in all of it. */
  homeOf(units: readonly Unit[]): NodeHome {
    const loop = units.length === 1 && this.home.loop ? this.hoistedFrom.get(units[0]) : undefined;
    return loop?.has(this.home) ? (this.preheaders.get(loop) as Preheader).home : this.home;
  }

  append(machine: MachineInstruction, mayMove: boolean): void {
    const left = mayMove && this.home.loop ? this.loopToLeave(machine) : undefined;
    const preheader = left && this.preheaderOf(left);
    const block = preheader?.block ?? this.block;
    block.code.push(machine);
    if (preheader) preheader.hoisted++;
    else this.count++;
    for (let index = 0; index < machine.outputs.length; index++) {
      const units = machine.outputs[index];
      for (let at = 0; at < units.length; at++) units[at].loop = block.loop;
      if (left) this.hoistedFrom.set(units[0], left);
      if (units.length > 0 && this.banks[units[0].bank].isFlag) this.flags[units[0].bank] = units[0];
    }
  }

  /** The outermost that it can be moved out of, if it then runs less often. */
  private loopToLeave({ inputs, outputs }: MachineInstruction): NaturalLoop | undefined {
    const { home, banks } = this;
    if (outputs.length === 0) return undefined;
    for (let at = 0; at < outputs.length; at++) if (banks[outputs[at][0].bank].isFlag) return undefined;
    let depth = 0;
    for (let index = 0; index < inputs.length; index++) {
      const units = inputs[index];
      if (!isRegisters(units)) continue;
      for (let at = 0; at < units.length; at++) {
        let { loop } = units[at];
        if (banks[units[at].bank].isFlag) return undefined;
        while (loop && !loop.has(home)) loop = loop.parent;
        depth = Math.max(depth, loop?.depth ?? 0);
      }
    }
    let best: NaturalLoop | undefined;
    for (let { loop } = home; loop && loop.depth > depth; loop = loop.parent) {
      const { block, hoisted } = this.preheaderOf(loop);
      if (hoisted < MOST_HOISTED && block.frequency < home.frequency) best = loop;
    }
    return best;
  }

  private preheaderOf(loop: NaturalLoop): Preheader {
    let preheader = this.preheaders.get(loop);
    if (preheader === undefined) {
      preheader = { block: this.lastBlocks[entryOf(loop).from.index], hoisted: 0, home: loop.header };
      this.preheaders.set(loop, preheader);
    }
    return preheader;
  }
}
