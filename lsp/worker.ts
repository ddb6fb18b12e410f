// Analyses descriptions on a thread of its own, since a large one takes seconds.

import { dirname, resolve } from "node:path";
import { parentPort } from "node:worker_threads";
import { ParseCache, type Records, readFromDisk } from "../dsl/index.ts";
import { checkDescription } from "../generator/check/check.ts";
import { Findings } from "../generator/findings.ts";
import type { Target } from "../generator/model/types/index.ts";
import { findConfig } from "../generator/project/config.ts";
import { InputFiles } from "../generator/project/input-files.ts";
import { describe } from "../generator/project/load.ts";
import { type Diagnostic, hasErrors } from "../runtime/diagnostics/index.ts";
import { indexRoot, isDescription, placeOf } from "./indexer.ts";
import type { FileDiagnostic, Reply, Request } from "./messages.ts";
import { describeRecords } from "./record-hover.ts";
import { rename } from "./rename.ts";
import { findRoot } from "./roots.ts";

/** One of LLVM's large targets holds some hundreds of megabytes. */
const MOST_ROOTS_KEPT = 3;
const MOST_PROBLEMS = 500;

const cache = new ParseCache();
const analyses = new Map<string, { records: Records; target?: Target }>();
const reply = (message: Reply): void => parentPort?.postMessage(message);

function analyse(path: string, buffers: ReadonlyMap<string, string>): void {
  const inputs = new InputFiles();
  const options = { cache, readFile: (file: string) => buffers.get(resolve(file)) ?? inputs.readFile(file) };
  const config = findRoot(path, options);
  const root = config.input;
  const configPath = findConfig(dirname(root));
  if (configPath) inputs.add(configPath);
  analyses.delete(root);
  for (const oldest of [...analyses.keys()].slice(0, 1 - MOST_ROOTS_KEPT)) analyses.delete(oldest);

  const { evaluation, index } = indexRoot(config, options);
  const { records, diagnostics } = evaluation;
  const publish = (found: readonly Diagnostic[]): void => {
    // A note that is about no place is a summary, for a terminal.
    const shown = found.filter(({ severity, span }) => span || severity !== "note");
    reply({ type: "problems", root, problems: shown.slice(0, MOST_PROBLEMS).map((each) => problemOf(each, root)) });
  };
  analyses.set(root, { records });
  reply({ type: "index", root, index, inputs: inputs.all });

  if (!isDescription(records) || hasErrors(diagnostics)) publish(diagnostics);
  if (!isDescription(records)) return;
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
  if (request.type === "rename") {
    const readFile = (file: string): string | undefined => request.buffers.get(resolve(file)) ?? readFromDisk(file);
    reply({ type: "renamed", id: request.id, renaming: rename(request, { cache, readFile }) });
    return;
  }
  try {
    analyse(request.path, request.buffers);
    reply({ type: "analysed" });
  } catch (failure) {
    reply({ type: "analysed", failure: String(failure) });
  }
});
