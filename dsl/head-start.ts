// An evaluation that is begun before it is asked for, and stops short of the file that is being edited.
import { Context, GiveUp } from "./compile/context.ts";
import { Scope } from "./compile/scope.ts";
import { runStatements } from "./compile/statements.ts";
import { resetBudget, stepsSpent } from "./engine/budget.ts";
import type { EvaluateOptions } from "./evaluate.ts";
import type { Statement } from "./syntax/ast.ts";
import { Loader, type Unit } from "./syntax/loader.ts";

interface Progress {
  readonly root: Unit;
  readonly scope: Scope;
  readonly steps: number;
  /** The root's first statement that has not run: its place among them, and in the text. */
  readonly index: number;
  readonly offset: number;
}

/** Pass it, with a `ParseCache`, to evaluations that have the same root and options. */
export class HeadStart {
  private progress: Progress | undefined;

  /** Runs the root's statements up to the first `include` that leads to an edited file. */
  prepare(path: string, options: EvaluateOptions, isEdited: (path: string) => boolean): void {
    this.progress = undefined;
    resetBudget();
    const context = new Context(options.lazy ?? false, undefined);
    const leadsToEdit = ({ source, includes }: Unit): boolean =>
      isEdited(source.path) || [...includes.values()].some(leadsToEdit);
    try {
      const root = new Loader(options, (diagnostic) => context.report(diagnostic)).loadRoot(path);
      const offset = [...(root?.includes ?? [])].find(([, unit]) => leadsToEdit(unit))?.[0];
      if (root === undefined || offset === undefined) return;
      const statements = [...root.statements()];
      const index = statements.findIndex((each) => each.kind === "include" && each.start === offset);
      if (index < 0 || context.diagnostics.length > 0) return;
      const scope = new Scope(context, undefined);
      runStatements(statements.slice(0, index), root, scope);
      if (context.diagnostics.length === 0) this.progress = { root, scope, steps: stepsSpent(), index, offset };
    } catch (thrown) {
      if (!(thrown instanceof GiveUp)) throw thrown;
    }
  }

  /** @internal Gives what is left to run, once, and only if all that has run is still as it was. */
  resume(root: Unit): { scope: Scope; statements: readonly Statement[] } | undefined {
    const { progress } = this;
    this.progress = undefined;
    if (progress === undefined || !isUnchanged(progress.root, root, progress.offset)) return undefined;
    resetBudget(progress.steps);
    return { scope: progress.scope, statements: [...root.statements()].slice(progress.index) };
  }
}

/** With the files that it includes before `end`. The cache gives one `Source` for as long as a file's text stays. */
function isUnchanged(old: Unit, unit: Unit | undefined, end = old.source.text.length): boolean {
  if (old.source !== unit?.source || old.decisions !== unit.decisions) return false;
  return [...old.includes].every(([offset, each]) => offset >= end || isUnchanged(each, unit.includes.get(offset)));
}
