// One target under `gen --watch`: what it reads, and what it last was.
import { resolve, sep } from "node:path";
import { type ParseCache, readFromDisk } from "../../dsl/index.ts";
import { editReport } from "../../generator/diff/index.ts";
import type { Target } from "../../generator/model/types/index.ts";
import { clearCache } from "../../generator/project/compile-cache.ts";
import type { Project, TargetConfig } from "../../generator/project/config.ts";
import { generate } from "../../generator/project/generate.ts";
import { type LoadOptions, loadEncodings } from "../../generator/project/load.ts";
import { applyChanges, describeChanges, planChanges } from "../../generator/project/output-folder.ts";
import { writeOutput } from "../files.ts";
import { wantsColor, withProgress } from "../report.ts";
import type { FileWatcher } from "./file-watcher.ts";

export const print = (text: string): void => writeOutput(undefined, (write) => write(text));

export class WatchedTarget {
  readonly config: TargetConfig & LoadOptions;
  /** From the last run without errors. */
  private model: Target | undefined;
  /** Every path that was looked at, found or not. */
  private readonly reads = new Set<string>();

  /** `earlier` is the same target under an earlier configuration. */
  constructor(config: TargetConfig, cache: ParseCache, watcher: FileWatcher, earlier?: WatchedTarget) {
    const readFile = (path: string): string | undefined => {
      this.reads.add(resolve(path));
      watcher.add(resolve(path));
      return readFromDisk(path);
    };
    this.config = { ...config, cache, readFile };
    this.model = earlier?.model;
  }

  /** Whether it reads one of these files, or from one of these folders. */
  dependsOn(changed: readonly string[]): boolean {
    return [...this.reads].some((path) => changed.some((each) => path === each || path.startsWith(each + sep)));
  }

  /** Throws the description's faults. */
  regenerate(project: Project | undefined): void {
    const start = performance.now();
    const { input, output } = this.config;
    this.reads.clear();
    const { target, withSelection } = withProgress(`reading ${input}`, () => loadEncodings(input, this.config));
    if (this.model) print(`\n${editReport(this.model, target, { color: wantsColor(process.stdout) })}`);
    const files = generate(this.config, withSelection());
    this.model = target;
    const changes = planChanges(output, files);
    applyChanges(changes);
    if (project && changes.length > 0) clearCache(project);
    print(`${output}: ${describeChanges(changes)} in ${Math.round(performance.now() - start)} ms\n`);
  }
}
