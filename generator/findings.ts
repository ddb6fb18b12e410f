import { type Diagnostic, DiagnosticError, hasErrors } from "../runtime/diagnostics/index.ts";

/** Collects faults so that one run reports them all, and each once however many processors share it. */
export class Findings {
  private readonly found = new Map<string, Diagnostic>();

  get all(): Diagnostic[] {
    return [...this.found.values()];
  }

  get hasErrors(): boolean {
    return hasErrors(this.all);
  }

  add(diagnostic: Diagnostic): void {
    const { message, span, code } = diagnostic;
    if (code === "follows-error" && this.found.size > 0) return;
    const key = `${span?.source.path}:${span?.start}:${message}`;
    if (!this.found.has(key)) this.found.set(key, diagnostic);
  }

  /** Runs a step. If it finds a fault in the description, keeps that and returns undefined. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (failure) {
      this.keep(failure);
      return undefined;
    }
  }

  /** Reads each item, and leaves out those that have faults. */
  attemptEach<Item, T>(items: Iterable<Item>, read: (item: Item, index: number) => T): T[] {
    const results: T[] = [];
    let index = 0;
    for (const item of items) {
      try {
        results.push(read(item, index++));
      } catch (failure) {
        this.keep(failure);
      }
    }
    return results;
  }

  private keep(failure: unknown): void {
    if (!(failure instanceof DiagnosticError)) throw failure;
    for (const diagnostic of failure.diagnostics) this.add(diagnostic);
  }

  throwIfErrors(): void {
    if (this.hasErrors) throw new DiagnosticError(this.all);
  }
}
