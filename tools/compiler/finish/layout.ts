// Puts the blocks in the order that needs the fewest jumps, and gives the branches their labels.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { remember } from "../../../runtime/memo.ts";
import { unresolved } from "../graph/symbols.ts";
import {
  type BlockFunction,
  isRegisters,
  labelAt,
  type MachineBlock,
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
    for (const edge of block.successors)
      for (let steps = 0; steps < 4 && isPassed(edge.to); steps++) edge.to = edge.to.successors[0].to;
    const next = block.successors.length === 1 && !block.table ? block.successors[0].to : undefined;
    if (
      copiesReturns &&
      block.code.length > 0 &&
      next?.code.at(-1)?.flow === "return" &&
      next.code.length <= LONGEST_COPIED
    ) {
      block.code = block.code.concat(next.code.map((each) => ({ ...each })));
      block.successors = [];
    }
  }
  const reached = new Set([blocks[0]]);
  for (const { successors } of reached) for (const { to } of successors) reached.add(to);
  return blocks.filter((block) => reached.has(block));
}

/** Joins blocks into runs, as Pettis and Hansen do, by the jumps that each join saves. */
function chain(blocks: readonly MachineBlock[]): MachineBlock[] {
  const joins = blocks.flatMap(({ successors, table }) => {
    // A branch goes either way for nothing, so it needs a jump only on its rarer way.
    const saved = Math.min(...(table ? [0] : successors.map(({ frequency }) => frequency)));
    return table ? [] : successors.map((edge) => ({ edge, saved }));
  });
  const isBack = ({ edge }: (typeof joins)[0]): number => Number(edge.to.index <= edge.from.index);
  const entries = new Map<MachineBlock, number>();
  for (const { successors } of blocks) for (const { to } of successors) entries.set(to, (entries.get(to) ?? 0) + 1);
  // A block that has other ways in may yet follow one of those.
  const isShared = ({ edge }: (typeof joins)[0]): number => Number(entries.get(edge.to) !== 1);
  joins.sort(
    (a, b) =>
      b.saved - a.saved ||
      isBack(a) - isBack(b) ||
      b.edge.frequency - a.edge.frequency ||
      isShared(a) - isShared(b) ||
      a.edge.to.index - b.edge.to.index,
  );
  const next = new Map<MachineBlock, MachineBlock>();
  const followers = new Set([blocks[0]]);
  /** From the first block of a run to its last, and back. */
  const otherEnd = new Map<MachineBlock, MachineBlock>();
  for (const {
    edge: { from, to },
  } of joins) {
    const [first, last] = [otherEnd.get(from) ?? from, otherEnd.get(to) ?? to];
    if (next.has(from) || followers.has(to) || first === to) continue;
    next.set(from, to);
    followers.add(to);
    otherEnd.set(first, last).set(last, first);
  }
  const order: MachineBlock[] = [];
  for (const first of blocks) {
    if (first !== blocks[0] && followers.has(first)) continue;
    for (let block: MachineBlock | undefined = first; block; block = next.get(block)) order.push(block);
  }
  return order;
}

class BlockPrinter {
  private readonly machine: BlockFunction;
  private readonly snippets: Snippets;
  private readonly returns: boolean;
  private readonly targets = new Set<string>();
  /** The labels by which counted loops know the blocks that they go back to. */
  private readonly loopStarts = new Map<MachineBlock | undefined, string[]>();
  private readonly jumpTables: { label: string; targets: string[] }[] = [];

  constructor(machine: BlockFunction, snippets: Snippets, returns: boolean) {
    this.machine = machine;
    this.snippets = snippets;
    this.returns = returns;
  }

  write(blocks: readonly MachineBlock[]): Pick<MachineFunction, "code" | "jumpTables"> {
    for (const [at, block] of blocks.entries()) this.leave(block, blocks.at(at + 1));
    const code: MachineInstruction[] = [];
    const mark = (label: string): unknown => this.targets.has(label) && code.push(labelAt(label));
    for (const block of blocks) {
      if (this.targets.size > 0)
        for (const label of [this.labelOf(block), ...(this.loopStarts.get(block) ?? [])]) mark(label);
      for (const each of block.code) {
        code.push(each);
        if (each.labelAfter) code.push(labelAt(each.labelAfter));
      }
    }
    mark(this.labelOf(undefined));
    return { code, jumpTables: this.jumpTables };
  }

  /** Undefined stands for the end of the function. */
  private labelOf(block: MachineBlock | undefined): string {
    return `${this.machine.facts.labelPrefix}${block?.index ?? "end"}`;
  }

  private leave({ code, successors, table }: MachineBlock, next: MachineBlock | undefined): void {
    const last = code[code.length - 1];
    if (table) {
      const targets = table.entries.map((entry) => this.labelOf(successors[entry].to));
      last.targets = [...new Set(targets)];
      for (const label of last.targets) this.targets.add(label);
      this.jumpTables.push({ label: table.label, targets });
    } else if (successors.length === 2) {
      const isSwapped =
        successors[1].to !== next &&
        (successors[0].to === next || successors[0].frequency < successors[1].frequency) &&
        this.invert(last);
      const [taken, other] = isSwapped ? successors.toReversed() : successors;
      this.aim(last, taken.to);
      this.jump(code, other.to, next);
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
    this.targets.add(label);
    branch.targets = [label];
    branch.inputs = branch.inputs.map((input) =>
      !isRegisters(input) && input.data === BRANCH_TARGET ? unresolved(label) : input,
    );
  }
}
