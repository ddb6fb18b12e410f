// The cheapest plan for one vector: a router alone, or a router with a few moves before or after it.
import { align, enclosingWindows } from "./align.js";
import { benes } from "./benes.js";
import { CHEAP, CONDITION, costOf, instructionCount, OPERATION } from "./cost.js";
import { delta } from "./delta.js";
import { applyMove, fixed, inputsFor, keepsAll } from "./fixed.js";
import { lookup, lookupLength } from "./lookup.js";
import { mux, overlay } from "./mux.js";
import { applyPass, perfect } from "./perfect.js";
import {
  ANY,
  type Bytes,
  holders,
  locate,
  mapBytes,
  placeOf,
  type ShufflePlanner,
  satisfies,
  type Vector,
} from "./plan.js";
import { type Machine, orders, type Router } from "./router.js";

const ROUTERS: readonly Router[] = [fixed, align, perfect, delta, benes, lookup];
/** A condition, and the vmux. */
const MUX_FLOOR = CONDITION + OPERATION + 2;

export class Search {
  readonly machine: Machine;
  readonly planner: ShufflePlanner;
  /** How many instructions more than look-ups a plan may take, for the sake of fewer packets. */
  readonly slack: number;

  constructor(machine: Machine, planner: ShufflePlanner, slack: number) {
    this.slack = slack;
    this.machine = machine;
    this.planner = planner;
  }

  /** A vector with the wanted bytes that adds at most `budget` to its sources' cost, with `depth` levels of moves. */
  solve(wanted: Bytes, available: readonly Vector[], budget: number, depth: number): Vector | undefined {
    const ready = available.find((vector) => satisfies(vector, wanted));
    if (ready || budget < OPERATION) return ready;
    const sources = holders(available, wanted);
    const attempt = new Attempt(this, wanted, sources, budget);
    attempt.route();
    if (depth > 0) {
      attempt.gatherFirst(depth - 1);
      attempt.moveLast(depth - 1);
    }
    attempt.muxLast(Math.max(depth - 1, 0));
    return attempt.best;
  }
}

class Attempt {
  best: Vector | undefined;
  private readonly search: Search;
  private readonly wanted: Bytes;
  private readonly sources: readonly Vector[];
  private readonly baseCost: number;
  /** What a better plan than `best` may add. */
  private budget: number;

  constructor(search: Search, wanted: Bytes, sources: readonly Vector[], budget: number) {
    this.search = search;
    this.wanted = wanted;
    this.sources = sources;
    this.budget = budget;
    this.baseCost = costOf(sources);
  }

  route(): void {
    const { machine, planner } = this.search;
    const { wanted, sources } = this;
    let first = 0;
    while (wanted[first] === ANY) first++;
    const found: Vector[] = [];
    let offered = 0;
    for (const router of ROUTERS) {
      const { budget } = this;
      if (router.floor <= budget) router.route({ machine, planner, wanted, first, sources, budget }, found);
      while (offered < found.length) this.offer(found[offered++]);
    }
  }

  /** Brings the wanted bytes into one vector, or rearranges the only one, and goes on from there. */
  gatherFirst(depth: number): void {
    const { search, wanted, sources } = this;
    const { machine, planner } = search;
    if (this.budget < 2 * OPERATION || sources.length > 2) return;
    const moved = orders(sources).flatMap(([low, high]) => {
      const places = locate(wanted, low, high) as Bytes;
      const useful = machine.moves.filter(
        (move) => move.inputs >= sources.length && keepsAll(move, places, low === high),
      );
      return [
        ...useful.flatMap((move) => applyMove(planner, move, low, high)),
        ...(low === high ? [] : this.exchanges(low, high)),
      ];
    });
    if (sources.length === 2) {
      moved.push(...enclosingWindows(planner, wanted, sources));
      const merged = this.budget > MUX_FLOOR ? overlay(planner, wanted, sources[0], sources[1]) : undefined;
      if (merged) moved.push(merged);
    }
    for (const vector of moved) {
      if (!holdsAll(vector, wanted)) continue;
      this.offer(search.solve(wanted, [vector], this.budget - this.added([vector]), depth));
    }
  }

  /** Ends with a fixed move, and solves for its inputs. */
  moveLast(depth: number): void {
    const { search, wanted } = this;
    for (const move of search.machine.moves) {
      if (this.budget < 2 * OPERATION) return;
      if (move.bytes.length > wanted.length) continue;
      const needs = inputsFor(move.bytes, wanted, wanted.length);
      const inputs = needs && this.solveBoth(needs, this.budget - OPERATION, depth, CHEAP);
      if (inputs) this.offer(applyMove(search.planner, move, inputs[0], inputs[1])[0]);
    }
  }

  /** Splits the sources in two, puts each group's bytes in place, and selects between the results. */
  muxLast(depth: number): void {
    const { wanted, sources } = this;
    if (sources.length < 2 || this.budget < MUX_FLOOR) return;
    const group = sources.slice(0, sources.length >> 1);
    const [one, other = one] = group.map(({ places }) => places);
    const isInGroup = (byte: number): boolean => byte !== ANY && (one[byte] !== ANY || other[byte] !== ANY);
    const needs = [true, false].map((side) => mapBytes(wanted, (byte) => (isInGroup(byte) === side ? byte : ANY)));
    const parts = this.solveBoth(needs, this.budget - MUX_FLOOR, depth);
    if (parts) this.offer(mux(this.search.planner, wanted, parts[0], parts[1]));
  }

  /** The pairs in which one bit of the position has been exchanged with the choice of source. */
  private exchanges(low: Vector, high: Vector): Vector[] {
    const { wanted, search } = this;
    const { length } = wanted;
    let [ones, zeros] = [length - 1, length - 1];
    for (let at = 0; at < length; at++) {
      if (wanted[at] === ANY) continue;
      const place = placeOf(wanted[at], low, high) % length;
      ones &= place;
      zeros &= ~place;
    }
    const pairs: Vector[] = [];
    for (let bit = 1; bit < length; bit *= 2) {
      if (((ones | zeros) & bit) === 0) continue;
      for (const control of new Set([bit, length - bit])) {
        pairs.push(...applyPass(search.planner, { ascending: false, control }, low, high));
      }
    }
    return pairs;
  }

  private solveBoth(
    [first, second]: readonly Bytes[],
    budget: number,
    depth: number,
    most = budget,
  ): Vector[] | undefined {
    const low = this.search.solve(first, this.sources, Math.min(most, budget), depth);
    if (low === undefined) return undefined;
    // The second shares the base address of the tables, and the packet that sets it.
    const spent = this.added([low]);
    const high = this.search.solve(
      second,
      this.sources,
      Math.min(most, budget - (spent > OPERATION ? spent - 2 : spent)),
      depth,
    );
    return high && [low, high];
  }

  private added(vectors: readonly Vector[]): number {
    return costOf([...this.sources, ...vectors]) - this.baseCost;
  }

  private offer(vector: Vector | undefined): void {
    if (vector === undefined || !satisfies(vector, this.wanted)) return;
    const cost = this.added([vector]);
    if (cost > this.budget) return;
    const { search, sources } = this;
    const count = instructionCount([...sources, vector]) - (this.baseCost === 0 ? 0 : instructionCount(sources));
    if (count > lookupLength(search.machine, sources.length) + search.slack) return;
    this.best = vector;
    this.budget = cost - 1;
  }
}

function holdsAll({ places }: Vector, wanted: Bytes): boolean {
  for (let at = 0; at < wanted.length; at++) if (wanted[at] !== ANY && places[wanted[at]] === ANY) return false;
  return true;
}
