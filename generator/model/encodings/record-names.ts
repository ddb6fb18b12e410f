// The name by which a program knows each instruction of a processor: its record's, made unique where it is not.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import type { Instruction, Processor } from "../types/index.ts";

/** Processors with the same instructions share the result. */
export function recordNames({ instructions, parts = [] }: Processor): ReadonlyMap<Instruction, string> {
  const names = namesByList(instructions);
  if (names.size > 0) return names;
  const owners = new Map<string, Instruction>();
  // A record's own encoding comes before those of its variants, and keeps the plain name.
  const all = inOrderOfDefinition(instructions.concat(parts));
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

export const instructionsByRecord = memoizeWeakly(
  (processor: Processor): ReadonlyMap<string, Instruction> =>
    new Map(Array.from(recordNames(processor), ([instruction, name]) => [name, instruction])),
);

const namesByList = memoizeWeakly((_: readonly Instruction[]) => new Map<Instruction, string>());

/** Numbers are sorted far faster than objects, and what they leave for the second sort is nearly in order. */
function inOrderOfDefinition(all: readonly Instruction[]): Instruction[] {
  const keys = new Float64Array(all.length);
  for (let at = 0; at < all.length; at++) keys[at] = all[at].origin.order * all.length + at;
  keys.sort();
  return all.map((_, at) => all[keys[at] % all.length]).sort(byDefinition);
}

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
