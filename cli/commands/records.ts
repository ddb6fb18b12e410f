import { setFlagsFromString } from "node:v8";
import { evaluate, printJson, printRecords } from "../../dsl/index.ts";
import { DiagnosticError, hasErrors } from "../../runtime/diagnostics/index.ts";
import { readSource, refuseToOverwrite, writeOutput } from "../files.ts";
import { report, UsageError } from "../report.ts";

interface Options {
  readonly includeDir?: string[];
  readonly define?: string[];
  readonly output?: string;
  readonly depfile?: string;
  readonly dumpJson?: boolean;
  readonly nullBackend?: boolean;
}

/** Evaluation is over in seconds and keeps most of what it allocates: optimise sooner, and collect less often. */
const ENGINE_FLAGS = [
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",

  "--semi-space-growth-factor=16",
  "--heap-growing-percent=700",
];

export function run(file: string | undefined, options: Options): void {
  const { output, depfile } = options;
  if (depfile !== undefined && (output === undefined || output === "-")) throw new UsageError("-d needs -o FILE");
  setFlagsFromString(ENGINE_FLAGS.join(" "));
  const source = readSource(file);
  const { records, diagnostics, files } = evaluate(source, {
    includeDirs: options.includeDir,
    defines: options.define,
  });
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  report(diagnostics);
  for (const input of files) for (const path of [output, depfile]) refuseToOverwrite(input, path);
  writeOutput(output, (write) => {
    if (!options.nullBackend) (options.dumpJson ? printJson : printRecords)(records, write);
  });
  if (depfile === undefined) return;
  const names = [`${output}:`, ...files.slice(1).sort()].map((path) =>
    path.replace(/[ #]/g, "\\$&").replaceAll("$", "$$$$"),
  );
  writeOutput(depfile, (write) => write(`${names.join(" ")}\n`));
}
