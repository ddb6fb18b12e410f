// `tdgen gen --watch`: after each save, the targets that read the file are generated again.
import { resolve, sep } from "node:path";
import { ParseCache, readFromDisk } from "../../dsl/index.ts";
import { loadEncodings } from "../../generator/load.ts";
import type { Target } from "../../generator/model/types.ts";
import { clearCache } from "../../generator/project/compile-cache.ts";
import { CONFIG, type Project, type TargetConfig } from "../../generator/project/config.ts";
import { generate } from "../../generator/project/generate.ts";
import { applyChanges, describeChanges, planChanges } from "../../generator/project/output-folder.ts";
import { writeOutput } from "../files.ts";
import { type DescriptionOptions, withOptions } from "../processors.ts";
import { ClosedPipe, reportFailure, wantsColor, withProgress } from "../report.ts";
import { editReport } from "./edit-report.ts";
import { FileWatcher } from "./file-watcher.ts";

export interface Selection {
  readonly targets: readonly TargetConfig[];
  readonly project?: Project;
}

interface Watched {
  /** Every path that was looked at, found or not. */
  readonly reads: Set<string>;
  /** From the last run without errors. */
  readonly model?: Target;
}

const print = (text: string): void => writeOutput(undefined, (write) => write(text));

export function watch(select: () => Selection, options: DescriptionOptions): void {
  const cache = new ParseCache();
  const watched = new Map<string, Watched>();
  let selection = select();
  const configPath = selection.project && resolve(selection.project.folder, CONFIG);

  const watcher = new FileWatcher((changed) =>
    surviving(() => {
      const isReconfigured = configPath !== undefined && changed.has(configPath);
      if (isReconfigured) selection = select();
      const isChanged = (path: string): boolean =>
        [...changed].some((each) => path === each || path.startsWith(each + sep));
      for (const target of selection.targets) {
        if (isReconfigured || [...(watched.get(target.output)?.reads ?? [])].some(isChanged)) regenerate(target);
      }
    }),
  );

  function regenerate(target: TargetConfig): void {
    const start = performance.now();
    const config = withOptions(target, options);
    const earlier = watched.get(target.output)?.model;
    const reads = new Set<string>();
    const readFile = (path: string): string | undefined => {
      reads.add(resolve(path));
      watcher.add(resolve(path));
      return readFromDisk(path);
    };
    watched.set(target.output, { reads, model: earlier });
    surviving(() => {
      const encodings = withProgress(`reading ${config.input}`, () =>
        loadEncodings(config.input, { ...config, cache, readFile }),
      );
      if (earlier) print(`\n${editReport(earlier, encodings.target, wantsColor(process.stdout))}`);
      const model = encodings.withSelection();
      watched.set(target.output, { reads, model: encodings.target });
      const changes = planChanges(config.output, generate(config, model));
      applyChanges(changes);
      if (selection.project && changes.length > 0) clearCache(selection.project);
      print(`${config.output}: ${describeChanges(changes)} in ${Math.round(performance.now() - start)} ms\n`);
    });
  }

  if (configPath) watcher.add(configPath);
  for (const target of selection.targets) regenerate(target);
  print("watching for changes\n");
}

/** Reports a fault and carries on, unless nobody is listening any more. */
function surviving(work: () => void): void {
  try {
    work();
  } catch (failure) {
    if (failure instanceof ClosedPipe) process.exit(0);
    reportFailure(failure);
  }
}
