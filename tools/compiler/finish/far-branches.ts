// A branch that cannot reach its target gets there by hops: islands of jumps stand at even steps through the code.
// This needs no register, so it can be done last.
import { remember } from "../../../runtime/memo.ts";
import { unresolved } from "../graph/symbols.ts";
import { isRegisters, LABEL, labelAt, type MachineFunction, type MachineInstruction } from "../machine/code.ts";
import { textOf } from "../output/values.ts";
import { BRANCH_TARGET } from "../ssa/blocks.ts";
import type { Snippets } from "./snippets.ts";

export function addIslands(machine: MachineFunction, snippets: Snippets): void {
  const { code, labelPrefix, patterns } = machine;
  const step = patterns.table.branchReach >> 1;
  if (step === 0 || code.length <= 2 * step) return;
  const places = new Map(code.flatMap((each, at) => (each.instruction === LABEL ? [[textOf(each, 0), at]] : [])));
  const jumpTo = (label: string): MachineInstruction[] =>
    snippets.transfer("br").map((each) => aimed({ ...each, flow: "jump" }, String(BRANCH_TARGET), label));
  /** Each stands before the code at a multiple of `step`, and has a jump for each label that it leads on to. */
  const islands = new Map<number, Map<string, string>>();
  const hopFrom = (from: number, label: string): string => {
    const distance = (places.get(label) as number) - from;
    if (Math.abs(distance) <= 2 * step) return label;
    const place = (Math.round(from / step) + Math.sign(distance)) * step;
    const island = remember(islands, place, () => new Map<string, string>());
    if (!island.has(label)) island.set(label, hopFrom(place, label));
    return `${label}_hop${place / step}`;
  };
  const near = code.map((each, at) =>
    each.targets?.length === 1 ? aimed(each, each.targets[0], hopFrom(at, each.targets[0])) : each,
  );
  machine.code = near.flatMap((each, at) => {
    // A label that marks an instruction must stay right after it.
    const place = near[at - 1]?.labelAfter ? -1 : near[at - 2]?.labelAfter && islands.has(at - 1) ? at - 1 : at;
    const island = islands.get(place);
    if (island === undefined) return each;
    const past = `${labelPrefix}island${place / step}`;
    const hops = [...island].flatMap(([label, next]) => [labelAt(`${label}_hop${place / step}`), ...jumpTo(next)]);
    return [...jumpTo(past), ...hops, labelAt(past), each];
  });
}

function aimed(branch: MachineInstruction, old: string, label: string): MachineInstruction {
  const inputs = branch.inputs.map((each) => (!isRegisters(each) && `${each.data}` === old ? unresolved(label) : each));
  return { ...branch, inputs, targets: [label] };
}
