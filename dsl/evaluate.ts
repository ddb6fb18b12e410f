// The whole pipeline: load and parse the files, then compile and run their statements in order.

import { resolve, sep } from "node:path";
import type { Diagnostic, Source } from "../runtime/diagnostics/index.ts";
import { Evaluator, GiveUp, type Listener } from "./compile/context.ts";
import { finishInstances } from "./compile/defs.ts";
import { LexicalScope } from "./compile/scope.ts";
import { runStatements } from "./compile/statements.ts";
import { resetBudget } from "./engine/budget.ts";
import { type Library, Provenance } from "./engine/library.ts";
import type { Records } from "./engine/records.ts";
import { compileOperator } from "./operators/index.ts";
import { Loader, type LoaderOptions } from "./syntax/loader.ts";

export interface EvaluateOptions extends LoaderOptions {
  /**
   * Evaluate a field only when it is read. An error in it is then thrown by the getter.
   * A function turns this on from the class after which it first holds.
   */
  readonly lazy?: boolean | ((records: Records) => boolean);
  /** Keep what `Records.slicesIn` returns. */
  readonly keepSlices?: boolean;
  readonly listener?: Listener;
  /** @internal Files whose names the others may use for things of their own. */
  readonly library?: Library;
}

export interface Evaluation {
  readonly records: Records;
  readonly diagnostics: readonly Diagnostic[];
  /** The root, then each included file. */
  readonly files: readonly string[];
}

/** Evaluates a file, given as a path or as text. Faults in the input come back as diagnostics. */
export function evaluate(root: string | Source, options: EvaluateOptions = {}): Evaluation {
  resetBudget();
  const context = new Evaluator(options.lazy ?? false, options.listener, compileOperator);
  if (options.keepSlices) context.records.slices = new Map();
  const loader = new Loader(options, (diagnostic) => context.report(diagnostic));
  try {
    const unit = loader.loadRoot(root);
    if (unit && !loader.incomplete) {
      context.records.rootPath = unit.source.path;
      context.records.provenance = provenanceOf([...loader.files], options.library);
      runStatements(unit.statements(), unit, new LexicalScope(context, undefined));
      finishInstances(context);
    }
  } catch (thrown) {
    if (!(thrown instanceof GiveUp)) throw thrown;
  }
  const diagnostics = context.diagnostics.map((diagnostic) => {
    const { span, notes, severity } = diagnostic;
    if (!span || severity !== "error") return diagnostic;
    return { ...diagnostic, notes: [...notes, ...loader.includeNotes(span.source)] };
  });
  return { records: context.records, diagnostics, files: [...loader.files] };
}

function provenanceOf(files: readonly string[], library: Library | undefined): Provenance {
  if (!library || !files.some((path) => resolve(path) === library.root)) return new Provenance();
  return new Provenance(
    library,
    files.filter((path) => resolve(path).startsWith(library.folder + sep)),
  );
}

/** The root and every file that it includes, without evaluating them. */
export function listFiles(root: string, options: LoaderOptions = {}): string[] {
  const loader = new Loader(options, () => {});
  loader.loadRoot(root);
  return [...loader.files];
}
