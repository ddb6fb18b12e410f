// The passes that take one function from SSA form to laid-out instructions with their registers.

import { fail } from "../../runtime/diagnostics/index.ts";
import type { FunctionEntry } from "./abi/entry.ts";
import { allocate } from "./allocate/allocate.ts";
import { OutOfRegisters } from "./allocate/assign.ts";
import { findDivergence } from "./divergence/analysis.ts";
import { linearize } from "./divergence/linearize.ts";
import type { WaveRoute } from "./divergence/route.ts";
import { keepWaveEdges } from "./divergence/settle.ts";
import { addIslands } from "./finish/far-branches.ts";
import { buildFrame } from "./finish/frame.ts";
import { layOut } from "./finish/layout.ts";
import { Snippets } from "./finish/snippets.ts";
import type { SelectionHooks } from "./hooks.ts";
import { labelAnchors } from "./machine/anchors.ts";
import { type BlockFunction, fixedUnits, type MachineFunction, RETURN } from "./machine/code.ts";
import { removeDeadCode } from "./machine/dead-code.ts";
import { schedule } from "./machine/schedule.ts";
import { KEPT_FOR } from "./select/emit.ts";
import { selectInstructions } from "./select/select.ts";
import { runStages } from "./simplify/stages.ts";
import { FrameOutgrown } from "./ssa/frame.ts";
import { estimateFrequencies } from "./ssa/frequencies.ts";
import type { SsaFunction } from "./ssa/function.ts";
import { useLoopCounters } from "./ssa/loop-counters.ts";
import { addPreheaders } from "./ssa/loops.ts";
import { orderForPressure } from "./ssa/pressure.ts";
import { keepTiming } from "./timing/timing.ts";

export const PASSES = ["read", "simplify", "legalize", "select", "schedule", "allocate", "frame"] as const;
export type PassName = (typeof PASSES)[number];

export interface PipelineOptions {
  readonly hooks: SelectionHooks | undefined;
  readonly verify: boolean;
  after(pass: PassName, form: SsaFunction | BlockFunction): void;
}

export function compileFunction(ssa: SsaFunction, entry: FunctionEntry, options: PipelineOptions): MachineFunction {
  const { after } = options;
  after("read", ssa);
  addPreheaders(ssa);
  const route = findDivergence(ssa);
  runStages(ssa, () => after("simplify", ssa));
  after("legalize", ssa);
  estimateFrequencies(ssa.blocks);
  useLoopCounters(ssa);
  const live = ssa.graph.liveNodes(ssa.roots());
  const hasThreads = ssa.facts.patterns.table.banks.some(({ perThread }) => perThread);
  const nodes = hasThreads && live.some(({ pinned }) => pinned) ? orderForPressure(ssa, live) : live;
  const notes = entry.dropUnused(nodes);
  const { pieces } = entry;
  for (let attempt = 0; ; ) {
    entry.pieces = [...pieces, ...ssa.facts.entryValues.place(ssa.facts)];
    try {
      const selected = selectInstructions(ssa, nodes, entry.pieces, KEPT_FOR[attempt]);
      ssa.graph.start = ssa.facts.span.start;
      return finishFunction(selected, route, entry, notes, options);
    } catch (failure) {
      if (failure instanceof FrameOutgrown) continue;
      if (!(failure instanceof OutOfRegisters)) throw failure;
      const message = `this function needs more ${failure.message} registers than it may use, and they cannot be spilled`;
      if (++attempt === KEPT_FOR.length) fail(message, ssa.facts.span);
    }
  }
}

function finishFunction(
  selected: BlockFunction,
  route: WaveRoute | undefined,
  entry: FunctionEntry,
  notes: readonly string[],
  options: PipelineOptions,
): MachineFunction {
  const { hooks, verify, after } = options;
  const { facts } = selected;
  const { patterns, convention, symbol } = facts;
  removeDeadCode(selected);
  labelAnchors(selected);
  after("select", selected);
  schedule(selected);
  if (route) linearize(selected, route);
  after("schedule", selected);
  const preserved = allocate(selected, verify);
  if (route) keepWaveEdges(selected);
  after("allocate", selected);

  const snippets = new Snippets(facts);
  const frameSize = buildFrame(selected, preserved, snippets);
  after("frame", selected);
  const returned = selected.blocks.findLast(({ code }) => code.at(-1)?.instruction === RETURN)?.code.at(-1);
  const results = returned?.implicit?.reads ?? [];
  const machine: MachineFunction = {
    ...facts,
    ...layOut(selected, snippets),
    name: symbol.name,
    arguments: entry.pieces.flatMap(({ bank, registers }) => registers.flatMap((each) => fixedUnits(bank, each, 1))),
    results,
    epilogue: results.length > 0 ? convention.epilogue : convention.voidEpilogue,
    notes,
    frameSize,
  };
  hooks?.finish?.(machine, patterns);
  addIslands(machine, snippets);
  keepTiming(machine);
  facts.entryValues.release();
  return machine;
}
