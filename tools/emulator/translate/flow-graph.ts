// A region: the code that can be reached from an address without following calls or computed jumps, as basic blocks.
import { I32 } from "../../semantics/scalar-types.ts";
import { getLocal, i32 } from "../../semantics/wasm.ts";
import { constantOf, LOCAL } from "../wasm/function-builder.ts";
import type { KnownConstants, PacketExit, TranslatedPacket } from "./packet.ts";

export interface RegionBlock {
  readonly packets: TranslatedPacket[];
  /** Where each exit of its last packet leads, if that is within the region. A call leads to where it returns. */
  successors: (RegionBlock | undefined)[];
  /** Its predecessors, but for those that reach it by the back edge of a loop. */
  readonly forwardPredecessors: RegionBlock[];
  isLoopHeader: boolean;
  /** Whether it is in a loop that another block starts. */
  isNested: boolean;
  /** Its place in reverse postorder. */
  order: number;
  dominator: RegionBlock | undefined;
  readonly dominated: RegionBlock[];
}

/** No more instructions than this run between two checks of the fuel. */
export const MOST_IN_REGION = 1500;
/** The bytes of its packets' code. Vector instructions take many, and the engine needs seconds to optimise a megabyte. */
const MOST_CODE = 1 << 16;

function successorOf({ next }: TranslatedPacket, { target, isCall }: PacketExit): number | undefined {
  return isCall ? next : target.constant === undefined ? undefined : Number(target.constant);
}

/** The region ends where `isOutside` holds. */
export function discover(
  entry: number,
  isOutside: (address: number, fallsThrough: boolean) => boolean,
  translate: (address: number, known: KnownConstants) => TranslatedPacket,
): Map<number, TranslatedPacket> {
  const packets = new Map<number, TranslatedPacket>();
  const waiting: [number, KnownConstants][] = [[entry, new Map()]];
  let [size, codeSize] = [0, 0];
  for (const [address, known] of waiting) {
    if (packets.has(address) || size >= MOST_IN_REGION || codeSize >= MOST_CODE) continue;
    const packet = translate(address, known);
    packets.set(address, packet);
    size += packet.instructionCount;
    codeSize += packet.code.length;
    const after = packet.constants.size > 0 ? new Map([...known, ...packet.constants]) : known;
    for (const exit of packet.exits) {
      const successor = successorOf(packet, exit);
      if (successor !== undefined && !isOutside(successor, successor === packet.next)) waiting.push([successor, after]);
    }
  }
  return packets;
}

function newBlock(packet: TranslatedPacket): RegionBlock {
  return {
    packets: [packet],
    successors: [],
    forwardPredecessors: [],
    isLoopHeader: false,
    isNested: false,
    order: -1,
    dominator: undefined,
    dominated: [],
  };
}

/** The first block runs nothing. It goes to the entry or to an outermost loop, whichever the function is called for. */
export function blocksOf(entry: number, packets: ReadonlyMap<number, TranslatedPacket>): RegionBlock[] {
  const blocks = reversePostorder(entry, packets);
  findLoops(blocks);
  const loops = blocks.filter(({ isLoopHeader, isNested, order }) => isLoopHeader && !isNested && order > 0);
  return entered([...loops, blocks[0]], blocks);
}

/** A region that leaves after one packet, even if that jumps to itself. */
export const blocksOfOne = (packet: TranslatedPacket): RegionBlock[] => {
  const block = newBlock(packet);
  return entered([block], [block]);
};

function entered(entries: RegionBlock[], rest: readonly RegionBlock[]): RegionBlock[] {
  const exits = entries.map(({ packets: [{ address }] }, index) => ({
    condition: index < entries.length - 1 ? [getLocal(LOCAL.pc), i32.of(address), i32.eq] : undefined,
    target: constantOf(I32, address),
  }));
  const start = newBlock({ ...rest[0].packets[0], instructionCount: 0, code: new Uint8Array(), mayStop: false, exits });
  start.successors = entries;
  const blocks = [start, ...rest];
  findLoops(blocks);
  return blocks;
}

function reversePostorder(entry: number, packets: ReadonlyMap<number, TranslatedPacket>): RegionBlock[] {
  const arrivals = new Map<number | undefined, number>([[entry, 1]]);
  for (const packet of packets.values()) {
    for (const exit of packet.exits) {
      const address = successorOf(packet, exit);
      arrivals.set(address, (arrivals.get(address) ?? 0) + 1);
    }
  }
  const started = new Map<number, RegionBlock>();
  const postorder: RegionBlock[] = [];
  function visit(address: number | undefined): RegionBlock | undefined {
    let last = packets.get(address ?? -1);
    if (last === undefined || started.has(last.address)) return started.get(address ?? -1);
    const block = newBlock(last);
    started.set(last.address, block);
    while (last.exits.length === 1 && !last.exits[0].isCall && !last.mayStop) {
      const next: TranslatedPacket | undefined = packets.get(successorOf(last, last.exits[0]) ?? -1);
      if (next === undefined || arrivals.get(next.address) !== 1) break;
      block.packets.push(next);
      last = next;
    }
    const end = last;
    block.successors = end.exits.map((exit) => visit(successorOf(end, exit)));
    postorder.push(block);
    return block;
  }
  visit(entry);
  return postorder.reverse();
}

/** Finds dominators too. A jump into the middle of a loop leaves the region, so every loop has one way in. */
function findLoops(blocks: readonly RegionBlock[]): void {
  for (const [order, block] of blocks.entries())
    Object.assign(block, { order, forwardPredecessors: [], dominated: [] });
  // With only the forward edges, one pass finds the dominators.
  for (const block of blocks) {
    block.dominator =
      block.forwardPredecessors.length > 0 ? block.forwardPredecessors.reduce(commonDominator) : undefined;
    block.dominator?.dominated.push(block);
    block.successors = block.successors.map((successor) => {
      if (successor === undefined) return undefined;
      if (successor.order > block.order) successor.forwardPredecessors.push(block);
      else if (commonDominator(successor, block) === successor) markLoop(successor, block);
      else return undefined;
      return successor;
    });
  }
}

function markLoop(header: RegionBlock, end: RegionBlock): void {
  header.isLoopHeader = true;
  const body = new Set([end]);
  for (const block of body) {
    if (block === header) continue;
    block.isNested = true;
    for (const predecessor of block.forwardPredecessors) body.add(predecessor);
  }
}

function commonDominator(first: RegionBlock, second: RegionBlock): RegionBlock {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.order > b.order) a = a.dominator as RegionBlock;
    else b = b.dominator as RegionBlock;
  }
  return a;
}
