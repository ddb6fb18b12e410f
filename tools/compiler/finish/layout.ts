// Puts the blocks in the order that needs the fewest jumps, and gives the branches their labels.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { blankList, emptyList, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { remember } from "../../../runtime/memo.ts";
import { unresolved } from "../graph/symbols.ts";
import {
  type BlockFunction,
  isRegisters,
  labelAt,
  type MachineBlock,
  type MachineEdge,
  type MachineFunction,
  type MachineInstruction,
  RETURN,
} from "../machine/code.ts";
import { BRANCH_TARGET } from "../ssa/blocks.ts";
import { LoopStart } from "../ssa/loop-counters.ts";
import type { Snippets } from "./snippets.ts";

/** A jump to a return of up to so many instructions is replaced by a copy of them. */
const LONGEST_COPIED = 3;

export function layOut(machine: BlockFunction, snippets: Snippets): Pick<MachineFunction, "code" | "jumpTables"> {
  const returns = machine.facts.patterns.stage("select").has("ret");
  const blocks = machine.blocks.length > 1 ? shorten(machine.blocks, returns) : machine.blocks;
  // Each block that is moved beyond a branch's reach would need its own jumps, there and back.
  const { branchReach } = machine.facts.patterns.table;
  const isLong = branchReach > 0 && blocks.reduce((sum, { code }) => sum + code.length, 0) > branchReach;
  return new BlockPrinter(machine, snippets, returns).write(isLong || blocks.length === 1 ? blocks : chain(blocks));
}

/** Leads edges past empty blocks. Returns the blocks that are still reached. */
function shorten(blocks: readonly MachineBlock[], copiesReturns: boolean): MachineBlock[] {
  const isPassed = (block: MachineBlock): boolean => block.code.length === 0 && block.successors.length === 1;
  for (let index = blocks.length - 1; index >= 0; index--) {
    const block = blocks[index];
    // Later blocks have been done, so a few steps reach the end, unless the loop is empty.
    for (let at = 0; at < block.successors.length; at++) {
      const edge = block.successors[at];
      for (let steps = 0; steps < 4 && isPassed(edge.to); steps++) edge.to = edge.to.successors[0].to;
    }
    const next = block.successors.length === 1 && !block.table ? block.successors[0].to : undefined;
    if (
      copiesReturns &&
      block.code.length > 0 &&
      next?.code.at(-1)?.flow === "return" &&
      next.code.length <= LONGEST_COPIED
    ) {
      block.code = block.code.concat(mapList(next.code, (each) => ({ ...each })));
      block.successors = NOTHING;
    }
  }
  const entries = countEntries(blocks);
  return blocks.filter(({ index }) => index === blocks[0].index || entries[index] > 0);
}

/** By index: how many edges lead to each block, from those that can be reached. */
function countEntries(blocks: readonly MachineBlock[]): Int32Array {
  const entries = new Int32Array(blocks[blocks.length - 1].index + 1);
  const pending = [blocks[0]];
  for (let block = pending.pop(); block; block = pending.pop()) {
    for (let at = 0; at < block.successors.length; at++) {
      const { to } = block.successors[at];
      if (entries[to.index]++ === 0 && to !== blocks[0]) pending.push(to);
    }
  }
  return entries;
}

/** An edge whose blocks could follow each other. */
interface BlockJoin {
  readonly edge: MachineEdge;
  readonly saved: number;
  readonly isBack: boolean;
  /** A block that has other ways in may yet follow one of those. */
  readonly isShared: boolean;
}

function compareJoins(a: BlockJoin, b: BlockJoin): number {
  return (
    b.saved - a.saved ||
    Number(a.isBack) - Number(b.isBack) ||
    b.edge.frequency - a.edge.frequency ||
    Number(a.isShared) - Number(b.isShared) ||
    a.edge.to.index - b.edge.to.index
  );
}

/** Best first, by the jumps that each saves. */
function joinsOf(blocks: readonly MachineBlock[]): BlockJoin[] {
  const entries = countEntries(blocks);
  const joins = emptyList<BlockJoin>();
  for (let index = 0; index < blocks.length; index++) {
    const { successors, table } = blocks[index];
    // A branch goes either way for nothing, so it needs a jump only on its rarer way.
    let saved = Number.POSITIVE_INFINITY;
    for (let at = 0; at < successors.length; at++) saved = Math.min(saved, successors[at].frequency);
    for (let at = 0; at < successors.length && !table; at++) {
      const edge = successors[at];
      joins.push({ edge, saved, isBack: edge.to.index <= edge.from.index, isShared: entries[edge.to.index] !== 1 });
    }
  }
  return joins.sort(compareJoins);
}

/** Joins blocks into runs, as Pettis and Hansen do. */
function chain(blocks: readonly MachineBlock[]): MachineBlock[] {
  const joins = joinsOf(blocks);
  const count = blocks[blocks.length - 1].index + 1;
  const next = blankList<MachineBlock>(count);
  const follows = new Uint8Array(count);
  follows[blocks[0].index] = 1;
  /** From the first block of a run to its last, and back. */
  const otherEnd = blankList<MachineBlock>(count);
  for (let at = 0; at < joins.length; at++) {
    const { from, to } = joins[at].edge;
    const first = otherEnd[from.index] ?? from;
    const last = otherEnd[to.index] ?? to;
    if (next[from.index] || follows[to.index] || first === to) continue;
    next[from.index] = to;
    follows[to.index] = 1;
    otherEnd[first.index] = last;
    otherEnd[last.index] = first;
  }
  const order = emptyList<MachineBlock>();
  for (let at = 0; at < blocks.length; at++) {
    if (at > 0 && follows[blocks[at].index]) continue;
    for (let block: MachineBlock | undefined = blocks[at]; block; block = next[block.index]) order.push(block);
  }
  return order;
}

class BlockPrinter {
  private readonly machine: BlockFunction;
  private readonly snippets: Snippets;
  private readonly returns: boolean;
  /** Those that branches go to. */
  private readonly labels = new Map<MachineBlock | undefined, string>();
  /** The labels by which counted loops know the blocks that they go back to. */
  private readonly loopStarts = new Map<MachineBlock | undefined, string[]>();
  private readonly jumpTables: { label: string; targets: string[] }[] = [];

  constructor(machine: BlockFunction, snippets: Snippets, returns: boolean) {
    this.machine = machine;
    this.snippets = snippets;
    this.returns = returns;
  }

  write(blocks: readonly MachineBlock[]): Pick<MachineFunction, "code" | "jumpTables"> {
    for (let at = 0; at < blocks.length; at++) this.leave(blocks[at], blocks.at(at + 1));
    const code = emptyList<MachineInstruction>();
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      this.mark(block, code);
      for (let at = 0; at < block.code.length; at++) {
        const { labelAfter } = block.code[at];
        code.push(block.code[at]);
        if (labelAfter) code.push(labelAt(labelAfter));
      }
    }
    this.mark(undefined, code);
    return { code, jumpTables: this.jumpTables };
  }

  private mark(block: MachineBlock | undefined, code: MachineInstruction[]): void {
    const label = this.labels.get(block);
    if (label !== undefined) code.push(labelAt(label));
    if (this.loopStarts.size > 0) for (const start of this.loopStarts.get(block) ?? []) code.push(labelAt(start));
  }

  /** Undefined stands for the end of the function. */
  private labelOf(block: MachineBlock | undefined): string {
    return remember(this.labels, block, () => `${this.machine.facts.labelPrefix}${block?.index ?? "end"}`);
  }

  private leave({ code, successors, table }: MachineBlock, next: MachineBlock | undefined): void {
    const last = code.at(-1) as MachineInstruction;
    if (table) {
      const targets = table.entries.map((entry) => this.labelOf(successors[entry].to));
      last.targets = [...new Set(targets)];
      this.jumpTables.push({ label: table.label, targets });
    } else if (successors.length === 2) {
      const isSwapped =
        successors[1].to !== next &&
        (successors[0].to === next || successors[0].frequency < successors[1].frequency) &&
        this.invert(last);
      this.aim(last, successors[isSwapped ? 1 : 0].to);
      this.jump(code, successors[isSwapped ? 0 : 1].to, next);
    } else if (successors.length === 1) this.jump(code, successors[0].to, next);
    else if (last?.instruction === RETURN) {
      code.pop();
      if (this.returns) {
        code.push(...this.snippets.transfer("ret"));
        Object.assign(code[code.length - 1], { flow: last.flow, implicit: last.implicit, origin: last.origin });
      } else this.jump(code, undefined, next);
    }
  }

  private invert(branch: MachineInstruction): boolean {
    const { patterns } = this.machine.facts;
    const { name } = branch.instruction;
    const pair = patterns.table.oppositeBranches.find((each) => each.includes(name));
    const opposite = pair && patterns.findInstruction(pair[0] === name ? pair[1] : pair[0]);
    if (opposite) branch.instruction = opposite;
    return opposite !== undefined;
  }

  private jump(code: MachineInstruction[], to: MachineBlock | undefined, next: MachineBlock | undefined): void {
    if (to === next) return;
    const { patterns } = this.machine.facts;
    if (!patterns.stage("select").has("br"))
      fail(`this function needs a jump, and ${patterns.name} has no pattern for 'br'`);
    code.push(...this.snippets.transfer("br"));
    code[code.length - 1].flow = "jump";
    this.aim(code[code.length - 1], to);
  }

  private aim(branch: MachineInstruction, to: MachineBlock | undefined): void {
    const start = branch.inputs.find((input): input is Node => !isRegisters(input) && input.data instanceof LoopStart);
    const label = start ? String(start.data) : this.labelOf(to);
    if (start) remember(this.loopStarts, to, () => []).push(label);
    branch.targets = [label];
    branch.inputs = mapList(branch.inputs, (input) =>
      !isRegisters(input) && input.data === BRANCH_TARGET ? unresolved(label) : input,
    );
  }
}
