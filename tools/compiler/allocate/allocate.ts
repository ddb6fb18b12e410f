// Register allocation: measure lifetimes, coalesce, assign with eviction and splitting, and rewrite the code.
import { mapList } from "../../../runtime/match/lists.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { BlockFunction } from "../machine/code.ts";
import type { Convention } from "../patterns/tables.ts";
import { Assigner, OutOfRegisters } from "./assign.ts";
import { checkAllocation } from "./check.ts";
import { coalesce, makeRoomForCopies } from "./coalesce.ts";
import { IN_MEMORY, Lifetimes } from "./lifetimes.ts";
import { MoveSequencer } from "./parallel-moves.ts";
import { allocatable, RegisterPool, UNUSABLE } from "./register-pool.ts";
import { CodeRewriter } from "./rewrite.ts";
import { Spills } from "./spills.ts";
import { Timeline } from "./timeline.ts";

/** Returns the preserved registers that the function has to save. */
export function allocate(machine: BlockFunction, verifies: boolean): BankRegister[] {
  const { facts, blocks } = machine;
  const { banks, spreadsRegisters = false } = facts.patterns.table;
  makeRoomForCopies(blocks, banks);
  const kept = facts.frame.beginAllocation();
  let pools = poolsFor(machine, kept);
  const lifetimes = new Lifetimes(
    new Timeline(blocks),
    banks,
    mapList(pools, ({ status }) => status.length - 1),
  );
  coalesce(lifetimes, banks);

  let assigner = new Assigner(lifetimes, pools, spreadsRegisters);
  let unplaced = assigner.assignWhole();
  // Spreading can leave no room for a run, where first fit would.
  if (
    spreadsRegisters &&
    unplaced.some(({ ranges }) => !ranges.some(({ from, to }) => lifetimes.timeline.hasCall(from, to)))
  ) {
    for (const { ranges } of lifetimes.all) for (const range of ranges) range.register = IN_MEMORY;
    pools = poolsFor(machine, kept);
    assigner = new Assigner(lifetimes, pools, false);
    unplaced = assigner.assignWhole();
  }
  const exhausted = assigner.settle(unplaced);
  if (exhausted !== undefined) throw new OutOfRegisters(banks[exhausted].name);

  const sequencer = new MoveSequencer(facts, pools);
  const spills = new Spills(lifetimes, facts.frame, (bank) => sequencer.newSlot(bank));
  const rewriter = new CodeRewriter(lifetimes, spills, sequencer, pools);
  if (verifies) rewriter.originals = new Map();
  machine.blocks = rewriter.rewrite();
  if (rewriter.originals)
    checkAllocation(machine.blocks, banks, { originals: rewriter.originals, remade: sequencer.remade });
  return pools.flatMap(({ saved }, bank) => saved.map((index) => ({ bank, index })));
}

function poolsFor(
  { facts: { patterns, convention, frame }, blocks }: BlockFunction,
  kept: readonly BankRegister[],
): RegisterPool[] {
  const called = new Set<Convention>();
  for (let index = 0; frame.makesCalls && index < blocks.length; index++) {
    const { code } = blocks[index];
    for (let at = 0; at < code.length; at++) {
      const { flow, implicit } = code[at];
      if (flow === "call" && implicit) called.add(implicit.convention);
    }
  }
  const pools = mapList(
    patterns.table.banks,
    (_, bank) =>
      new RegisterPool(
        allocatable(convention, bank),
        Array.from(called, (each) => allocatable(each, bank)),
      ),
  );
  for (const { bank, index } of kept) pools[bank].status[index] = UNUSABLE;
  if (frame.rules?.threads) pools[frame.rules.threads.bank].status.fill(UNUSABLE, frame.registerLimit);
  return pools;
}
