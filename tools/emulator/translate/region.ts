// A region's blocks to one function with real loops. It returns the address to go on from.
// Scalar registers are in locals. Those that may have changed are stored at each call and at each way out.
import { memoize } from "../../../runtime/memo.ts";
import {
  flatten,
  getLocal,
  i32,
  loadBytes,
  onlyIf,
  op,
  setLocal,
  storeBytes,
  unsignedLeb,
  type Wasm,
} from "../../semantics/wasm.ts";
import { CONTROL } from "../machine/arena.ts";
import { controlWord, DEEPEST_CALLS, knownFunction } from "../wasm/dispatcher.ts";
import { type FunctionBuilder, IMPORT, LOCAL } from "../wasm/function-builder.ts";
import type { RegionBlock } from "./flow-graph.ts";
import type { PacketExit, TranslatedPacket } from "./packet.ts";

/** The address of the word that holds the index of the function for a guest address, or 0. */
export type CallSlots = (target: number) => number;

/** What a branch can go to, innermost first. A condition is a label too. */
type BranchTargets = readonly (RegionBlock | undefined)[];

const lastOf = ({ packets }: RegionBlock): TranslatedPacket => packets[packets.length - 1];
const FUEL = getLocal(LOCAL.fuel);
const OUT_OF_FUEL = [FUEL, i32.of(0), i32.ltS];
const SAVE_FUEL = [i32.of(0), FUEL, storeBytes(4, CONTROL.fuel)];
const DEEPER = [getLocal(LOCAL.depth), i32.of(1), i32.add];
/** The function cannot be entered again at a nested loop, so it is left there only if that runs on for long. */
const OVERDRAWN = [FUEL, controlWord(CONTROL.leastFuel), i32.ltS];

/** Without `callSlots`, a call returns to the emulator as a jump does. */
export function regionCode(blocks: readonly RegionBlock[], builder: FunctionBuilder, callSlots?: CallSlots): Wasm {
  const { changed, live } = followCells(blocks);
  const cells = [...builder.cells.values()];
  const thread = getLocal(LOCAL.thread);
  const forCells = (code: (size: number, offset: number, local: number) => Wasm): ((set: bigint) => Wasm) => {
    const codes = cells.map(({ file, offset, local }) => flatten(code(file.bits > 32 ? 8 : 4, offset, local)));
    return memoize((set: bigint) => codes.filter((_, index) => set & cells[index].bit));
  };
  const loads = forCells((size, offset, local) => [thread, loadBytes(size, offset), setLocal(local)]);
  const stores = forCells((size, offset, local) => [thread, getLocal(local), storeBytes(size, offset)]);
  const load = ({ order }: RegionBlock): Wasm => loads(live[order]);
  const save = ({ order }: RegionBlock): Wasm => [stores(changed[order]), SAVE_FUEL];

  // This is Ramsey's "Beyond Relooper": a block with several ways in follows the end of a label in its dominator.
  function tree(block: RegionBlock, outer: BranchTargets): Wasm {
    const joins = block.dominated.filter(({ forwardPredecessors }) => forwardPredecessors.length > 1);
    let labels = [...joins, ...(block.isLoopHeader ? [block] : []), ...outer];
    const count = block.packets.reduce((sum, { instructionCount }) => sum + instructionCount, 0);
    const code: Wasm[] = [joins.map(() => [op.block, op.empty]), block.packets.map((packet) => packet.code)];
    code.push(FUEL, i32.of(count), i32.sub, setLocal(LOCAL.fuel));
    for (const [index, exit] of lastOf(block).exits.entries()) {
      const taken = leave(block, exit, block.successors[index], exit.condition ? [undefined, ...labels] : labels);
      code.push(exit.condition ? onlyIf(exit.condition, taken) : taken);
    }
    for (const join of joins) {
      labels = labels.slice(1);
      code.push(op.end, tree(join, labels));
    }
    return block.isLoopHeader ? [op.loop, op.empty, code, op.end, op.unreachable] : code;
  }

  function leave(from: RegionBlock, exit: PacketExit, to: RegionBlock | undefined, labels: BranchTargets): Wasm {
    const out = (): Wasm => [save(from), exit.target.code, op.return];
    if (to === undefined) return out();
    const code: Wasm[] = [lastOf(from).mayStop ? onlyIf(controlWord(CONTROL.stop), out()) : []];
    if (exit.isCall) code.push(save(from), call(exit, lastOf(from).next), load(to));
    else if (from === blocks[0]) code.push(load(to));
    // Leaving also lets the engine switch to its optimised code.
    else if (to.order <= from.order) code.push(onlyIf(to.isNested ? OVERDRAWN : OUT_OF_FUEL, out()));
    const isInline = to.order > from.order && to.forwardPredecessors.length === 1;
    return [code, isInline ? tree(to, labels) : [op.br, unsignedLeb(labels.indexOf(to))]];
  }

  function call({ target }: PacketExit, back: number): Wasm {
    const pc = getLocal(LOCAL.pc);
    const slot = target.constant === undefined ? undefined : callSlots?.(Number(target.constant));
    const direct = callSlots
      ? [
          pc,
          DEEPER,
          slot === undefined ? knownFunction() : controlWord(slot),
          op.callIndirect,
          0,
          0,
          setLocal(LOCAL.pc),
        ]
      : [];
    const finish = [pc, DEEPER, i32.of(back), op.call, IMPORT.runUntil, setLocal(LOCAL.pc)];
    const isUnusual = [
      pc,
      i32.of(back),
      i32.ne,
      controlWord(CONTROL.stop),
      i32.or,
      controlWord(CONTROL.fuel),
      i32.of(0),
      i32.ltS,
      i32.or,
    ];
    return [
      [target.code, setLocal(LOCAL.pc), direct],
      onlyIf(isUnusual, finish, onlyIf(controlWord(CONTROL.stop), pc, op.return)),
      [controlWord(CONTROL.fuel), setLocal(LOCAL.fuel)],
    ];
  }

  const isTooDeep = [getLocal(LOCAL.depth), i32.of(DEEPEST_CALLS), i32.gtU];
  return [
    [controlWord(CONTROL.fuel), setLocal(LOCAL.fuel), controlWord(CONTROL.thread), setLocal(LOCAL.thread)],
    callSlots ? onlyIf([OUT_OF_FUEL, isTooDeep, i32.or], getLocal(LOCAL.pc), op.return) : [],
    [tree(blocks[0], []), op.unreachable],
  ];
}

/** For each block, the cells that may differ from memory at its end, and those whose locals must be right at its start. */
function followCells(blocks: readonly RegionBlock[]): { changed: bigint[]; live: bigint[] } {
  const defined = blocks.map(({ packets }) => packets.reduce((set, { defines }) => set | defines, 0n));
  const used = blocks.map(({ packets }) =>
    packets.reduceRight((set, { uses, defines }) => (set & ~defines) | uses, 0n),
  );
  const edges = blocks.flatMap((block) =>
    block.successors.flatMap((to, index) =>
      to && block.order > 0 && !lastOf(block).exits[index].isCall ? [[block.order, to.order]] : [],
    ),
  );
  const spread = (sets: bigint[], pairs: readonly number[][], blocked: (at: number) => bigint): bigint[] => {
    for (let isSettled = false; !isSettled; ) {
      isSettled = true;
      for (const [from, to] of pairs) {
        const joined = sets[to] | (sets[from] & ~blocked(to));
        isSettled &&= joined === sets[to];
        sets[to] = joined;
      }
    }
    return sets;
  };
  const changed = spread([...defined], edges, () => 0n);
  // A cell that is changed on only some of the ways to a block is stored after all of them.
  const needed = used.map((set, at) => set | (changed[at] & ~defined[at]));
  const live = spread(needed, edges.map(([from, to]) => [to, from]).reverse(), (at) => defined[at]);
  return { changed, live };
}
