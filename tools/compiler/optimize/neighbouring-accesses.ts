// Joins the loads, and the stores, of neighbouring bytes in a block. A load moves up to the first of its run, and a
// store down to the last.

import { emptyList, mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, Node } from "../../../runtime/match/node.ts";
import { I32, integerType, UNTYPED } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { accessArgs, offsetBy, VOLATILE } from "../graph/accesses.ts";
import { loadedAt, storedAs } from "../graph/byte-order.ts";
import { Support } from "../patterns/support.ts";
import type { SsaFunction } from "../ssa/function.ts";

/** In bytes. No target moves more at once. */
const WIDEST = 64;
/** Bounds the time taken, and how far an access moves. */
const MOST_OPEN = 64;

interface OffsetAccess {
  readonly node: Node;
  /** Undefined if the address is a constant. */
  readonly base: Node | undefined;
  /** In bytes from the base. */
  readonly start: number;
  readonly end: number;
  readonly alignment: number;
}

/** The accesses of one address space that later ones may still join. They are all loads, or all stores to one base. */
type OpenAccesses = OffsetAccess[];

/** `nodes` are the live ones. Returns what is to take the place of each access that it joins. */
export function joinAccesses(ssa: SsaFunction, nodes: readonly Node[]): Map<Node, Node> {
  const joiner = new AccessJoiner(ssa);
  for (let at = 0; at < nodes.length; at++) if (nodes[at].pinned || nodes[at].op === "load") joiner.add(nodes[at]);
  joiner.closeAll();
  return joiner.substitutes;
}

function accessOf(node: Node): OffsetAccess | undefined {
  const { args, data } = node;
  const { type } = node.op === "load" ? node : args[0];
  const address = args[args.length - 3];
  const isSum = address.op === "add" && address.args[1].op === "imm";
  const base = isSum ? address.args[0] : address.op === "imm" ? undefined : address;
  const start = isSum ? Number(address.args[1].signed) : base ? 0 : Number(address.value);
  if (data === VOLATILE || type.laneBits % 8 !== 0 || Math.abs(start) >= 2 ** 30) return undefined;
  return { node, base, start, end: start + type.bits / 8, alignment: Number(args[args.length - 1].value) };
}

const overlaps = (a: OffsetAccess, b: OffsetAccess): boolean => a.start < b.end && b.start < a.end;

class AccessJoiner {
  readonly substitutes = new Map<Node, Node>();
  private readonly ssa: SsaFunction;
  private readonly spaces: readonly number[];
  private readonly open: OpenAccesses[];
  private last: Node | undefined = undefined;

  constructor(ssa: SsaFunction) {
    this.ssa = ssa;
    this.spaces = ssa.facts.patterns.table.separateSpaces;
    this.open = mapList(this.spaces, emptyList<OffsetAccess>);
  }

  add(node: Node): void {
    const { op, args } = node;
    if (op === "sequence") return;
    const at = op === "load" || op === "store" ? this.spaces.indexOf(Number(args[args.length - 2].value)) : -1;
    if (at < 0 || node.home !== this.last?.home) this.closeAll();
    this.last = node;
    if (at < 0) return;
    const open = this.open[at];
    const access = accessOf(node);
    const mayPass = (other: OffsetAccess): boolean =>
      other.node.op === op &&
      (op === "load" || (other.base === access?.base && !overlaps(other, access as OffsetAccess)));
    if (access === undefined || open.length === MOST_OPEN || !open.every(mayPass)) this.close(open);
    if (access) open.push(access);
  }

  closeAll(): void {
    for (let at = 0; at < this.open.length; at++) if (this.open[at].length > 0) this.close(this.open[at]);
  }

  private close(open: OpenAccesses): void {
    if (open.length > 1) {
      const byBase = new Map<Node | undefined, OffsetAccess[]>();
      for (const access of open) remember(byBase, access.base, () => []).push(access);
      for (const accesses of byBase.values()) {
        accesses.sort((a, b) => a.start - b.start);
        for (let first = 0; first < accesses.length - 1; ) first += this.joinFrom(accesses, first);
      }
    }
    open.length = 0;
  }

  /** Joins the longest run that one instruction can do, and returns its length. */
  private joinFrom(accesses: readonly OffsetAccess[], first: number): number {
    const { start } = accesses[first];
    let { end, alignment } = accesses[first];
    const ends = [end];
    for (let at = first + 1; at < accesses.length && accesses[at].start <= end; at++) {
      const next = accesses[at];
      end = Math.max(end, next.end);
      if (end - start > WIDEST) break;
      ends.push(end);
      const distance = next.start - start;
      alignment = Math.max(alignment, Math.min(next.alignment, distance === 0 ? WIDEST : distance & -distance));
    }
    let count = ends.length;
    while (count > 1 && !this.isOneInstruction(accesses[first].node, ends[count - 1] - start, alignment)) count--;
    if (count > 1) this.join(accesses.slice(first, first + count), ends[count - 1] - start, alignment);
    return count;
  }

  private isOneInstruction({ op, args, divergent }: Node, bytes: number, alignment: number): boolean {
    const { patterns } = this.ssa.facts;
    const type = integerType(8 * bytes);
    const place = [args[args.length - 3], args[args.length - 2], new Node("imm", I32, NO_NODES, BigInt(alignment))];
    const probe =
      op === "load" ? new Node(op, type, place) : new Node(op, UNTYPED, [new Node("argument", type), ...place]);
    probe.divergent = divergent;
    const support = Support.of(patterns);
    return support.takes(probe) || (op === "load" && support.extendsLoad(probe));
  }

  private join(run: readonly OffsetAccess[], bytes: number, alignment: number): void {
    const { graph, facts } = this.ssa;
    const { isBigEndian } = facts.patterns.layout;
    const [{ node, base, start }] = run;
    const [address, space] = node.args.slice(-3);
    const type = integerType(8 * bytes);
    graph.home = node.home;
    graph.start = node.start;
    const place = accessArgs(graph, base ? offsetBy(graph, base, start) : address, Number(space.value), alignment);
    if (node.op === "load") {
      const isPinned = run.some((each) => each.node.pinned);
      const whole = isPinned ? graph.effect("load", type, place) : graph.make("load", type, place);
      for (const each of run)
        this.substitutes.set(each.node, loadedAt(graph, each.node.type, whole, each.start - start, isBigEndian));
      return;
    }
    const value = storedAs(
      graph,
      type,
      mapList(run, (each) => each.node.args[0]),
      isBigEndian,
    );
    const last = run.reduce((latest, each) => (each.node.id > latest.id ? each.node : latest), node);
    for (const each of run) this.substitutes.set(each.node, graph.unique("sequence", UNTYPED, NO_NODES));
    this.substitutes.set(last, graph.effect("store", UNTYPED, [value, ...place]));
  }
}
