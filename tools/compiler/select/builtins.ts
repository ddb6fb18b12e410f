// The operations that the emitter knows itself: where each has its result, and where it needs its operands.
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import { UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import type { CallSite } from "../abi/calls.ts";
import type { Graph } from "../graph/graph.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Bank } from "../patterns/tables.ts";
import { branchTarget } from "../ssa/blocks.ts";
import { IMMEDIATE } from "./inputs.ts";

export interface BuiltinOperation {
  /** The count of the banks, for one that has no result. */
  readonly bank: number;
  readonly args: readonly Node[];
  readonly banks: readonly number[];
  readonly cost: number;
}

/** That of an instruction whose `Meaning` does not say. */
const USUAL_COST = 16;
const NO_BANKS: readonly number[] = [];

/** The bank that keeps a value from block to block. */
export function bankFor(banks: readonly Bank[], type: ValueType, isDivergent: boolean): number {
  let best = 0;
  let bestRank = -1;
  for (let bank = 0; bank < banks.length; bank++) {
    const { isFlag, types, perThread } = banks[bank];
    const rank = isFlag ? -1 : (types.includes(type.name) ? 2 : 0) + (perThread === isDivergent ? 1 : 0);
    if (rank <= bestRank) continue;
    best = bank;
    bestRank = rank;
  }
  return best;
}

export function fixedRegisterOf({ table }: Patterns, { op, data }: Node): BankRegister | undefined {
  return op === "register"
    ? { bank: (data as number[])[0], index: (data as number[])[1] }
    : table.operations[op]?.register;
}

const leaf = (bank: number): BuiltinOperation => ({ bank, args: NO_NODES, banks: NO_BANKS, cost: 0 });

export function builtinOf(patterns: Patterns, graph: Graph, node: Node): BuiltinOperation | undefined {
  const { op, type, args, data } = node;
  const { banks } = patterns.table;
  const none = banks.length;
  switch (op) {
    case "argument":
    case "get_register":
      return leaf((data as BankRegister).bank);
    case "parameter":
    case "incoming":
      return leaf(bankFor(banks, type, node.divergent));
    case "per_thread": {
      const bank = bankFor(banks, type, true);
      return { bank, args, banks: [bank], cost: 0 };
    }
    case "fork":
      return { bank: none, args, banks: [bankFor(banks, args[0].type, true)], cost: 0 };
    case "set_register":
      return { bank: none, args, banks: [(data as BankRegister).bank], cost: 0 };
    case "call_sequence":
    case "tail_sequence": {
      const transfer = graph.unique(op === "call_sequence" ? "call" : "tailcall", UNTYPED, [args[0]]);
      return { bank: none, args: args.with(0, transfer), banks: argumentBanks(banks, node), cost: 0 };
    }
    case "branch_select": {
      const bank = bankFor(banks, type, node.divergent);
      const branch = graph.unique("brcond", UNTYPED, [args[0], branchTarget(graph)]);
      return { bank, args: [branch, args[1], args[2]], banks: [none, bank, bank], cost: USUAL_COST };
    }
    case "pseudo_instruction":
      return { bank: none, args, banks: operandBanks(banks, args), cost: USUAL_COST };
    default: {
      const fixed = args.length === 0 && op !== "imm" ? fixedRegisterOf(patterns, node) : undefined;
      return fixed && leaf(fixed.bank);
    }
  }
}

/** The callee has none. A divergent value that is passed in a shared register is taken from the first thread. */
function argumentBanks(banks: readonly Bank[], { args, data }: Node): number[] {
  const wanted = [banks.length];
  for (let at = 1; at < args.length; at++) {
    const { bank } = (data as CallSite).arguments[at - 1];
    wanted.push(args[at].divergent && !banks[bank].perThread ? bankFor(banks, args[at].type, true) : bank);
  }
  return wanted;
}

function operandBanks(banks: readonly Bank[], args: readonly Node[]): number[] {
  return args.map((arg) => (arg.op === "text" ? IMMEDIATE : bankFor(banks, arg.type, false)));
}
