import { didYouMean } from "../diagnostics/index.ts";
import { alternatives, printable } from "../diagnostics/wording.ts";
import type { Scanner } from "./scanner.ts";

export const LONGEST_QUOTE = 80;
export const END_OF_LINE = "the end of the line";

export interface Fault {
  readonly start: number;
  readonly end: number;
  readonly message: string;
}

type Extent = Omit<Fault, "message">;

// Most readings succeed, so these are shared until there is a complaint.
const NOTHING_WANTED = new Set<string>();
const NO_NAMES: readonly string[] = [];
const NOWHERE: Extent = { start: -1, end: -1 };

const MOST_LISTED = 8;
/** Nearly every name this short is one letter away from some other. */
const SHORTEST_MISSPELLING = 4;

/** Collects why each reading of a line failed, and keeps the reasons of those that got furthest. */
export class Complaints {
  /** At this position, an enclosing operand speaks for its parts. */
  quietAt = -1;
  private furthest = -1;
  private wanted = NOTHING_WANTED;
  private names = NO_NAMES;
  private rejection: (Fault & { readonly choices?: ReadonlySet<string> }) | undefined;
  private lastTaken = NOWHERE;
  private miss: (Extent & { readonly complaints: Complaints }) | undefined;

  expected(at: number, what: string, names: readonly string[] = []): void {
    if (at < this.furthest) return;
    if (at > this.furthest) {
      this.furthest = at;
      this.wanted = new Set();
      this.names = [];
    }
    if (at !== this.quietAt) this.wanted.add(what);
    this.names = this.names.concat(names);
  }

  /** A `choice` ends the message, along with those of other readings. Such a reason gives way to one that has none. */
  rejected(start: number, end: number, message: string, choice?: string): void {
    const { rejection } = this;
    if (end < (rejection?.end ?? 0)) return;
    const rival = rejection?.end === end ? rejection : undefined;
    if (choice === undefined) this.rejection = { start, end, message };
    else if (rival === undefined || rival.choices !== undefined) {
      const earlier = rival?.message === message ? rival.choices : undefined;
      this.rejection = { start, end, message, choices: new Set(earlier).add(choice) };
    }
  }

  /** Notes that some reading could use this text as an operand, so that what others had against it does not count. */
  taken(start: number, end: number): void {
    if (end > this.lastTaken.end) this.lastTaken = { start, end };
  }

  /** Where a reading that suits the whole line but for this operand says what is wrong with it. */
  nearMiss(start: number, end: number): Complaints {
    if (this.miss === undefined || start > this.miss.start) this.miss = { start, end, complaints: new Complaints() };
    return start === this.miss.start ? this.miss.complaints : new Complaints();
  }

  /** Forgets the readings that failed on the way to one that did not. */
  clear(): void {
    this.furthest = -1;
    this.rejection = undefined;
    this.miss = undefined;
  }

  gotPast(at: number): boolean {
    return this.furthest > at || this.rejection !== undefined;
  }

  verdict(input: Scanner): Fault {
    const { furthest, miss, lastTaken } = this;
    const isOverruled = this.rejection && furthest >= lastTaken.end && isWithin(this.rejection, lastTaken);
    const rejection = isOverruled ? undefined : this.rejection;
    const rest = input.slice(furthest, furthest + LONGEST_QUOTE);
    const [found] = /^(?:[\w.$]+(?:\[[\d:]+\]|(?<=\d):\d+)?|.|)/u.exec(rest) ?? [""];
    const isRejected = rejection !== undefined && rejection.end >= furthest;
    if (miss !== undefined) {
      // A reading that took every operand is nearer still, and so is one that knows this text as an optional operand.
      const tookAll = isRejected ? isWithin(miss, rejection) && !isWithin(rejection, miss) : found === "";
      const failedAt = isRejected ? rejection.end : furthest;
      const isOptional =
        failedAt <= miss.end &&
        (failedAt > miss.start || this.wanted.has(END_OF_LINE)) &&
        !miss.complaints.gotPast(miss.start);
      if (!tookAll && !isOptional && miss.complaints.gotPast(-1)) return miss.complaints.verdict(input);
    }
    if (isRejected) {
      const { start, end, message, choices } = rejection;
      return { start, end, message: choices ? `${message} ${alternatives([...choices])}` : message };
    }
    const wanted = flattened(this.wanted);
    const words = wanted.filter((each) => /^'\w+'$/.test(each)).map((each) => each.slice(1, -1));
    const hint = found.length < SHORTEST_MISSPELLING ? "" : didYouMean(found, [...this.names, ...words]);
    const instead = found === "" ? END_OF_LINE : `'${printable(found)}'`;
    return {
      start: furthest,
      end: furthest + found.length,
      message: `expected ${alternatives(wanted)}, found ${instead}${hint}`,
    };
  }
}

function isWithin(inner: Extent, outer: Extent): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

/** Several descriptions that are lists themselves read best as one short list. */
function flattened(wanted: ReadonlySet<string>): string[] {
  if (wanted.size < 2) return [...wanted];
  const parts = (text: string): string[] =>
    text.startsWith("one of '")
      ? text.slice("one of ".length).split(", ")
      : text.split(/(?<=^[\w ]+) or (?=an? [\w ]+$)/);
  const all = new Set([...wanted].flatMap(parts));
  const isCut = all.delete("...") || all.size > MOST_LISTED;
  const items = [...all].sort((a, b) => Number(a.startsWith("'")) - Number(b.startsWith("'")));
  return isCut ? [...items.slice(0, MOST_LISTED - 1), "the like"] : [...all];
}
