// Analyses descriptions on a thread of its own, since a large one takes seconds.

import { dirname, resolve } from "node:path";
import { parentPort } from "node:worker_threads";
import { evaluate, ParseCache, type Records } from "../dsl/index.ts";
import { checkDescription } from "../generator/check/check.ts";
import { Findings } from "../generator/findings.ts";
import type { Target } from "../generator/model/types/index.ts";
import { withPrelude } from "../generator/package/package-files.ts";
import { findConfig } from "../generator/project/config.ts";
import { InputFiles } from "../generator/project/input-files.ts";
import { describe } from "../generator/project/load.ts";
import { type Diagnostic, hasErrors } from "../runtime/diagnostics/index.ts";
import { Indexer, placeOf } from "./indexer.ts";
import type { FileDiagnostic, Reply, Request } from "./messages.ts";
import { describeRecords } from "./record-hover.ts";
import { findRoot } from "./roots.ts";

/** One of LLVM's large targets holds some hundreds of megabytes. */
const MOST_ROOTS_KEPT = 3;
const MOST_PROBLEMS = 500;

const cache = new ParseCache();
const analyses = new Map<string, { records: Records; target?: Target }>();
const reply = (message: Reply): void => parentPort?.postMessage(message);

function analyse(path: string, buffers: ReadonlyMap<string, string>): void {
  const inputs = new InputFiles();
  const readFile = (file: string): string | undefined => buffers.get(resolve(file)) ?? inputs.readFile(file);
  const config = findRoot(path, { cache, readFile });
  const root = config.input;
  const configPath = findConfig(dirname(root));
  if (configPath) inputs.add(configPath);
  analyses.delete(root);
  for (const oldest of [...analyses.keys()].slice(0, 1 - MOST_ROOTS_KEPT)) analyses.delete(oldest);

  const listener = new Indexer();
  const evaluation = evaluate(root, withPrelude({ ...config, cache, readFile, listener, keepSlices: true }));
  const { records, diagnostics, files } = evaluation;
  const texts = new Map(files.map((file) => [resolve(file), readFile(file) ?? ""]));
  const publish = (found: readonly Diagnostic[]): void => {
    reply({ type: "problems", root, problems: found.slice(0, MOST_PROBLEMS).map((each) => problemOf(each, root)) });
  };
  analyses.set(root, { records });
  reply({ type: "index", root, index: listener.finish(texts), inputs: inputs.all });

  // Plain TableGen that describes no processor has nothing to check.
  const isDescription = records.derivedFrom("Processor").length > 0;
  if (!isDescription || hasErrors(diagnostics)) publish(diagnostics);
  if (!isDescription) return;
  const findings = new Findings();
  const description = describe(evaluation, findings);
  analyses.set(root, { records, target: description?.target });
  if (description) publish(checkDescription(description, findings));
  else if (!hasErrors(diagnostics)) publish(findings.all);
}

function problemOf({ severity, message, code, span, notes }: Diagnostic, root: string): FileDiagnostic {
  return {
    ...(span ? placeOf(span) : { path: root, start: 0, end: 0 }),
    severity,
    message,
    code,
    notes: notes.map((note) => ({ message: note.message, place: note.span && placeOf(note.span) })),
  };
}

parentPort?.on("message", (request: Request) => {
  if (request.type === "describe") {
    const analysis = analyses.get(request.root);
    const markdown = analysis ? describeRecords(analysis.records, analysis.target, request.place, request.name) : "";
    reply({ type: "description", id: request.id, markdown });
    return;
  }
  try {
    analyse(request.path, request.buffers);
    reply({ type: "analysed" });
  } catch (failure) {
    reply({ type: "analysed", failure: String(failure) });
  }
});
