import { didYouMean } from "../diagnostics/index.ts";
import { printable } from "../diagnostics/wording.ts";
import type { Scanner } from "./scanner.ts";

export const LONGEST_QUOTE = 80;

export interface Fault {
  readonly start: number;
  readonly end: number;
  readonly message: string;
}

/** Collects why each reading of a line failed, and keeps the reasons of those that got furthest. */
export class Complaints {
  /** At this position, an enclosing operand speaks for its parts. */
  quietAt = -1;
  private furthest = -1;
  private wanted = new Set<string>();
  private names: string[] = [];
  private rejection: Fault | undefined;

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

  rejected(start: number, end: number, message: string): void {
    if (end >= (this.rejection?.end ?? 0)) this.rejection = { start, end, message };
  }

  /** Forgets the readings that failed on the way to one that did not. */
  clear(): void {
    this.furthest = -1;
    this.rejection = undefined;
  }

  gotPast(at: number): boolean {
    return this.furthest > at || this.rejection !== undefined;
  }

  verdict(input: Scanner): Fault {
    if (this.rejection && this.rejection.end >= this.furthest) return this.rejection;
    const rest = input.slice(this.furthest, this.furthest + LONGEST_QUOTE);
    const [found] = /^(?:[\w.$]+(?:\[[\d:]+\])?|.|)/u.exec(rest) ?? [""];
    const wanted = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(this.wanted);
    const instead = found === "" ? "the end of the line" : `'${printable(found)}'`;
    return {
      start: this.furthest,
      end: this.furthest + found.length,
      message: `expected ${wanted}, found ${instead}${didYouMean(found, this.names)}`,
    };
  }
}
