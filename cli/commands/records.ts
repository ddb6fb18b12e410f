import { resolve } from "node:path";
import { evaluate, printJson, printRecords } from "../../dsl/index.ts";
import { withPrelude } from "../../generator/package/package-files.ts";
import { savedTrees } from "../../generator/project/saved-trees.ts";
import { DiagnosticError, hasErrors } from "../../runtime/diagnostics/index.ts";
import { tuneEngine } from "../engine.ts";
import { protect, readSource, refuseToOverwrite, writeOutput } from "../files.ts";
import { report, UsageError } from "../report.ts";

interface RecordsArguments {
  readonly includeDir?: string[];
  readonly define?: string[];
  readonly output?: string;
  readonly depfile?: string;
  readonly dumpJson?: boolean;
  readonly nullBackend?: boolean;
}

export function run(file: string | undefined, options: RecordsArguments): void {
  const { output, depfile } = options;
  if (depfile !== undefined && (output === undefined || output === "-")) throw new UsageError("-d needs -o FILE");
  if (depfile !== undefined && resolve(depfile) === resolve(output ?? ""))
    throw new UsageError("-d and -o name the same file");
  tuneEngine();
  const source = readSource(file);
  const { records, diagnostics, files } = evaluate(
    source,
    withPrelude({
      includeDirs: options.includeDir,
      defines: options.define,
      llvmSearchOrder: true,
      store: savedTrees(),
    }),
  );
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  report(diagnostics);
  protect(files);
  refuseToOverwrite(depfile);
  writeOutput(output, (write) => {
    if (!options.nullBackend) (options.dumpJson ? printJson : printRecords)(records, write);
  });
  if (depfile === undefined) return;
  const names = [`${output}:`, ...files.slice(1).sort()].map((path) =>
    path.replace(/[ #]/g, "\\$&").replaceAll("$", "$$$$"),
  );
  writeOutput(depfile, (write) => write(`${names.join(" ")}\n`));
}
