// Decides where an instruction takes each input from, within its limits on literals and shared registers.
import type { Node } from "../graph/node.ts";
import { heldNumber } from "../machine/numbers.ts";
import type { Bank, Instruction, OperandSpec } from "../tables.ts";
import type { Cover } from "./cover.ts";

/** In place of a bank: the instruction holds the input itself. */
export const IMMEDIATE = -1;
const LITERAL_COST = 1 / 128;

interface Source {
  readonly bank: number;
  readonly cost: number;
  readonly literal: bigint | undefined;
  /** Equal for two inputs that count as one shared read. */
  readonly shared: Node | bigint | undefined;
}

export interface Choice {
  readonly banks: readonly number[];
  /** Of its literal. */
  readonly cost: number;
}

const BUILT_IN: readonly Source[] = [{ bank: IMMEDIATE, cost: 0, literal: undefined, shared: undefined }];

export function chooseInputs(
  instruction: Instruction,
  args: readonly Node[],
  cover: Cover,
  banks: readonly Bank[],
): Choice | undefined {
  const options: (readonly Source[])[] = [];
  for (let index = 0; index < args.length; index++) {
    options.push(sourcesOf(args[index], instruction.inputs[index], cover, banks));
    if (options[index].length === 0) return undefined;
  }
  const best = { least: Infinity, banks: [], cost: 0 };
  search(options, [], 0, instruction.sharedReads ?? args.length, undefined, best);
  return best.least < Infinity ? best : undefined;
}

function search(
  options: readonly (readonly Source[])[],
  chosen: Source[],
  cost: number,
  reads: number,
  literal: bigint | undefined,
  best: { least: number; banks: number[]; cost: number },
): void {
  if (cost >= best.least || reads < 0) return;
  if (chosen.length === options.length) {
    best.least = cost;
    best.cost = literal === undefined ? 0 : LITERAL_COST;
    for (let index = 0; index < chosen.length; index++) best.banks[index] = chosen[index].bank;
    return;
  }
  for (const source of options[chosen.length]) {
    if (literal !== undefined && source.literal !== undefined && source.literal !== literal) continue;
    let isNew = source.shared !== undefined;
    for (const { shared } of chosen) isNew &&= shared !== source.shared;
    chosen.push(source);
    search(options, chosen, cost + source.cost, isNew ? reads - 1 : reads, literal ?? source.literal, best);
    chosen.pop();
  }
}

function sourcesOf(arg: Node, spec: OperandSpec, cover: Cover, banks: readonly Bank[]): readonly Source[] {
  if (arg.op === "text") return BUILT_IN;
  const held = arg.op === "imm" || arg.op === "undef" ? heldNumber(spec, arg.type, arg.value) : undefined;
  if (held && !held.isLiteral) return BUILT_IN;
  const sources: Source[] = [];
  if (held) sources.push({ bank: IMMEDIATE, cost: LITERAL_COST, literal: held.number, shared: held.number });
  for (const { bank, length } of spec.registers) {
    const { bits, perThread } = banks[bank];
    const fits = arg.type.bits === 0 || arg.type.laneBits === 1 || Math.ceil(arg.type.bits / bits) === length;
    const cost = fits ? cover.costIn(arg, bank) : Infinity;
    if (cost < Infinity) sources.push({ bank, cost, literal: undefined, shared: perThread ? undefined : arg });
  }
  return sources;
}
