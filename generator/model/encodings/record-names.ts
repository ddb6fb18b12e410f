// The name by which a program knows each instruction of a processor: its record's, made unique where it is not.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import type { Instruction, Processor, Target } from "../types/index.ts";

/** In order of definition. */
export type RecordNames = ReadonlyMap<Instruction, string>;

/** Processors with the same instructions share the result. */
export function recordNames({ instructions, parts = [] }: Processor): RecordNames {
  const names = namesByList(instructions);
  if (names.size > 0) return names;
  const owners = new Map<string, Instruction>();
  // A record's own encoding comes before those of its variants, and keeps the plain name.
  const all = instructions.concat(parts).sort(byDefinition);
  for (let at = all.length - 1; at >= 0; at--) owners.set(ownName(all[at]), all[at]);
  if (owners.size === all.length) {
    for (const instruction of all) names.set(instruction, ownName(instruction));
    return names;
  }
  for (const instruction of all) {
    const own = ownName(instruction);
    const owner = owners.get(own) as Instruction;
    let name = own;
    for (const detail of owner === instruction ? [] : differences(instruction, owner)) {
      name += `_${detail}`;
      if (!owners.has(name)) break;
    }
    while (owner !== instruction && owners.has(name)) name += "_alt";
    owners.set(name, instruction);
    names.set(instruction, name);
  }
  return names;
}

/** LLVM's processors draw on one list of instructions. If no name in it needs changing, it serves them all. */
export function commonRecordNames({ openFeatures }: Target): RecordNames | undefined {
  if (openFeatures === undefined) return undefined;
  const { instructions, repeats } = openFeatures;
  if (new Set(instructions.map(ownName)).size < instructions.length) return undefined;
  const all = instructions.concat(repeats).sort(byDefinition);
  return new Map(all.map((each) => [each, ownName(each)]));
}

export const instructionsByRecord = memoizeWeakly(
  (processor: Processor): ReadonlyMap<string, Instruction> =>
    new Map(Array.from(recordNames(processor), ([instruction, name]) => [name, instruction])),
);

const namesByList = memoizeWeakly((_: readonly Instruction[]) => new Map<Instruction, string>());

function byDefinition(a: Instruction, b: Instruction): number {
  return a.origin.order - b.origin.order || b.form.priority - a.form.priority;
}

/** TableGen numbers a record that has no name, and a number would change with every edit. */
function ownName({ origin, originalMnemonic, form }: Instruction): string {
  if (!origin.isAnonymous) return origin.record;
  const words = form.pieces.flatMap((piece) => (piece.type === "text" && piece.text.match(/\w+/g)) || []);
  return (originalMnemonic || words.join("_") || form.layout.format).replace(/\W/g, "_").toUpperCase();
}

/** What it has that the owner of its name lacks. */
function differences({ form }: Instruction, owner: Instruction): string[] {
  const traitsOf = ({ layout, operands }: Instruction["form"]): string[] => [
    layout.format,
    ...operands.map(({ name }) => name),
    ...operands.map(({ kind }) => kind.name),
  ];
  const shared = new Set(traitsOf(owner.form));
  return [...new Set(traitsOf(form))].filter((trait) => !shared.has(trait));
}
