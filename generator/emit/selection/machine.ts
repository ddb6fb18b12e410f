// The instructions, operands, moves and conventions of all processors, each written once with where it applies.
import type { InstructionSpec, OperandSpec } from "../../../runtime/match/types.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Conditions } from "../../model/patterns/conditions.ts";
import { fingerprint, textOfData } from "../../model/patterns/names.ts";
import type { Processors } from "../../model/records/features.ts";
import type { ProcessorSelection, Selection } from "../../model/types/patterns.ts";
import type { Data } from "../code.ts";
import { item, lazyEntry } from "./entries.ts";

/** The distinct values that something has, each with the processors that have it. */
class Variants {
  private readonly byText = new Map<string, { readonly value: object; processors: Processors }>();

  add(value: object, processors: Processors): void {
    remember(this.byText, textOfData(value), () => ({ value, processors })).processors |= processors;
  }

  /** Whether no processor has two of them. */
  get areExclusive(): boolean {
    const sets = Array.from(this.byText.values(), ({ processors }) => processors);
    return sets.reduce((sum, set) => sum + set, 0n) === sets.reduce((union, set) => union | set, 0n);
  }

  /** A `Conditional` for each. */
  list(conditions: Conditions): Record<string, unknown>[] {
    return Array.from(this.byText.values(), ({ value, processors }) => ({ only: conditions.of(processors), ...value }));
  }

  /** One `Varying` for all. */
  merged(conditions: Conditions): object {
    const all = this.list(conditions);
    if (all.length === 1) return all[0];
    const isCommon = memoize((key: string): boolean => {
      const first = all[0][key];
      return all.every((each) => each[key] === first || textOfData(each[key]) === textOfData(first));
    });
    const part = (value: object, common: boolean): object =>
      Object.fromEntries(Object.entries(value).filter(([key]) => isCommon(key) === common));
    return { ...part(all[0], true), variants: all.map((each) => part(each, false)) };
  }
}

export function machineView(selection: Selection, conditions: Conditions): Record<string, Data> {
  /** Processors share most of what they have, so each object is visited once. */
  const where = <T>(listOf: (processor: ProcessorSelection) => Iterable<T>): Map<T, Processors> => {
    const found = new Map<T, Processors>();
    for (const [at, processor] of selection.processors.entries()) {
      const bit = 1n << BigInt(at);
      for (const each of listOf(processor)) found.set(each, (found.get(each) ?? 0n) | bit);
    }
    return found;
  };
  const listed = (values: Iterable<readonly [object, Processors]>): string[] => {
    const variants = new Variants();
    for (const [value, processors] of values) variants.add(value, processors);
    return variants.list(conditions).map(item);
  };
  const entries = (table: ReadonlyMap<string, Variants>): string[] =>
    [...table.keys()].sort().map((name) => lazyEntry(name, table.get(name)?.merged(conditions)));

  const specs = where(({ instructions }) => instructions.values());
  const { nameOf, operands } = operandsOf(specs, selection);
  const instructions = new Map<string, Variants>();
  for (const [{ name, operandNames, outputs, inputs, ...rest }, processors] of specs) {
    const named = (all: readonly OperandSpec[], first: number): object =>
      Object.fromEntries(all.map((spec, at) => [operandNames[first + at], nameOf(spec)]));
    const entry = { outputs: named(outputs, 0), inputs: named(inputs, outputs.length), ...rest };
    remember(instructions, name, () => new Variants()).add(entry, processors);
  }
  const moves = where((processor) => processor.moves);
  return {
    operands: entries(operands),
    instructions: entries(instructions),
    moves: listed(Array.from(selection.moves.keys(), (move) => [move, moves.get(move) ?? 0n] as const)),
    conventions: listed(where((processor) => processor.conventions)),
    frames: listed(where((processor) => processor.frames)),
    laneControls: listed(where((processor) => processor.laneControls)),
    divergence: listed(where((processor) => processor.divergence)),
    timing: listed(where((processor) => processor.timing)),
    harmless: listed(where((processor) => processor.harmless)),
    bankSizes: listed(where((processor) => processor.bankSizes)),
  };
}

/** An operand goes by its record's name. Where that is not enough, a fingerprint of what it holds follows. */
function operandsOf(
  instructions: ReadonlyMap<InstructionSpec, Processors>,
  { operandRecords }: Selection,
): { nameOf: (spec: OperandSpec) => string; operands: Map<string, Variants> } {
  const used = new Map<OperandSpec, Processors>();
  for (const [{ outputs, inputs }, processors] of instructions)
    for (const spec of [...outputs, ...inputs]) used.set(spec, (used.get(spec) ?? 0n) | processors);
  const grouped = (keyOf: (spec: OperandSpec) => string): Map<string, Variants> => {
    const groups = new Map<string, Variants>();
    for (const [spec, processors] of used) remember(groups, keyOf(spec), () => new Variants()).add(spec, processors);
    return groups;
  };
  const recordOf = (spec: OperandSpec): string => operandRecords.get(spec)?.name ?? "";
  const byRecord = grouped(recordOf);
  const nameOf = memoize((spec: OperandSpec) => {
    const isEnough = !operandRecords.get(spec)?.isAnonymous && byRecord.get(recordOf(spec))?.areExclusive;
    return isEnough ? recordOf(spec) : `${recordOf(spec)}_${fingerprint(spec)}`;
  });
  return { nameOf, operands: grouped(nameOf) };
}
