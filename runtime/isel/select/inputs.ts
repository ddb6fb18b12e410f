// Decides where an instruction takes each input from, within its limits on literals and shared registers.
import type { Node } from "../graph/node.ts";
import { holdNumber } from "../machine/numbers.ts";
import type { Bank, Instruction, OperandSpec } from "../tables.ts";
import type { Cover } from "./cover.ts";

/** In place of a bank: the instruction holds the input itself. */
export const IMMEDIATE = -1;
const LITERAL_COST = 1 / 128;

interface Source {
  readonly bank: number;
  readonly cost: number;
  readonly literal?: bigint;
  /** Equal for two inputs that count as one shared read. */
  readonly shared?: Node | bigint;
}

export function chooseInputs(
  instruction: Instruction,
  args: readonly Node[],
  cover: Cover,
  banks: readonly Bank[],
): { banks: number[]; cost: number } | undefined {
  const options = args.map((arg, index) => sourcesOf(arg, instruction.inputs[index], cover, banks));
  const chosen: Source[] = [];
  let best: Source[] | undefined;
  let least = Infinity;
  const search = (index: number, cost: number): void => {
    if (cost >= least) return;
    if (index < options.length) {
      for (const source of options[index]) {
        chosen[index] = source;
        search(index + 1, cost + source.cost);
      }
    } else if (count(chosen, "literal") <= 1 && count(chosen, "shared") <= (instruction.sharedReads ?? Infinity)) {
      [best, least] = [[...chosen], cost];
    }
  };
  search(0, 0);
  return best && { banks: best.map(({ bank }) => bank), cost: count(best, "literal") * LITERAL_COST };
}

function count(sources: readonly Source[], key: "literal" | "shared"): number {
  let different = 0;
  sources.forEach((source, index) => {
    if (source[key] !== undefined && sources.findIndex((other) => other[key] === source[key]) === index) different++;
  });
  return different;
}

function sourcesOf(arg: Node, spec: OperandSpec, cover: Cover, banks: readonly Bank[]): Source[] {
  if (arg.op === "text") return [{ bank: IMMEDIATE, cost: 0 }];
  const sources: Source[] = [];
  const held = arg.op === "imm" || arg.op === "undef" ? holdNumber(spec, arg.type, arg.value) : undefined;
  if (held && !held.isLiteral) return [{ bank: IMMEDIATE, cost: 0 }];
  if (held) sources.push({ bank: IMMEDIATE, cost: LITERAL_COST, literal: held.number, shared: held.number });
  for (const { bank, length } of spec.registers) {
    const { bits, perThread } = banks[bank];
    const fits = arg.type.bits === 0 || arg.type.laneBits === 1 || Math.ceil(arg.type.bits / bits) === length;
    const price = fits ? cover.priceIn(arg, bank) : undefined;
    if (price) sources.push({ bank, cost: cover.totalOf(price), shared: perThread ? undefined : arg });
  }
  return sources;
}
