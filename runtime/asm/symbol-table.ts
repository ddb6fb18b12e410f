import type { Symbols } from "../codec/input.ts";
import type { Term } from "../text/expression.ts";

interface Definition extends Term {
  readonly name: string;
  /** Where in the source it was made. */
  readonly at: number;
  readonly isLabel: boolean;
  readonly isRegisterName: boolean;
  readonly late: boolean;
}

const PENDING = { value: 0n, labels: 0, pending: true, late: true };

/** Labels and variables. A variable may be set again, so a second pass replays the definitions in order. */
export class SymbolTable implements Symbols {
  /** Whether a name that is not defined yet may stand for a value that will be known later. */
  allowsPending = false;
  private readonly registerNames: ReadonlySet<string>;
  private readonly ignoreCase: boolean;
  private readonly here: () => number;
  private readonly current = new Map<string, Definition>();
  private readonly history: Definition[] = [];
  private replayed = 0;

  constructor(registerNames: readonly string[], ignoreCase: boolean, here: () => number) {
    this.registerNames = new Set(registerNames.map((name) => (ignoreCase ? name.toLowerCase() : name)));
    this.ignoreCase = ignoreCase;
    this.here = here;
  }

  lookUp(name: string, isTarget: boolean): (Term & { late: boolean }) | undefined {
    if (name === ".") return { value: BigInt(this.here()), labels: 1, pending: false, late: false };
    const definition = this.current.get(name);
    if (definition !== undefined) return isTarget || !definition.isRegisterName ? definition : undefined;
    return this.allowsPending && (isTarget || !this.isRegisterName(name)) ? PENDING : undefined;
  }

  /** Returns where the name was defined before, if that rules this definition out. */
  define(name: string, at: number, { value, labels }: Term, isLabel: boolean): number | undefined {
    const earlier = this.current.get(name);
    if (earlier && (earlier.isLabel || isLabel)) return earlier.at;
    const isRegisterName = this.isRegisterName(name);
    const definition = { name, at, value, labels, pending: false, isLabel, isRegisterName, late: false };
    this.current.set(name, definition);
    this.history.push(definition);
    return undefined;
  }

  /** Starts the second pass: each name has its first value, marked as defined later. */
  rewind(): void {
    for (const definition of this.history.toReversed())
      this.current.set(definition.name, { ...definition, late: true });
  }

  /** Brings the second pass up to a position in the source. */
  replayTo(at: number): void {
    for (; this.replayed < this.history.length && this.history[this.replayed].at < at; this.replayed++) {
      this.current.set(this.history[this.replayed].name, this.history[this.replayed]);
    }
  }

  private isRegisterName(name: string): boolean {
    const spelling = this.ignoreCase ? name.toLowerCase() : name;
    return this.registerNames.has(spelling) || this.registerNames.has(spelling.replace(/\d{1,9}$/, "#"));
  }
}
