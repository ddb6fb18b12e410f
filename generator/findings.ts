import { type Diagnostic, DiagnosticError, hasErrors } from "../runtime/diagnostics/index.ts";

/** Collects faults so that one run reports them all, and each once however many processors share it. */
export class Findings {
  private readonly found = new Map<string, Diagnostic>();

  get all(): Diagnostic[] {
    return [...this.found.values()];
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
      if (!(failure instanceof DiagnosticError)) throw failure;
      for (const diagnostic of failure.diagnostics) this.add(diagnostic);
      return undefined;
    }
  }

  throwIfErrors(): void {
    if (hasErrors(this.all)) throw new DiagnosticError(this.all);
  }
}
