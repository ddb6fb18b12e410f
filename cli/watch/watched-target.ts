// One target under `gen --watch`: what it reads, and what it last was.
import { resolve, sep } from "node:path";
import { type ParseCache, readFromDisk } from "../../dsl/index.ts";
import { editReport } from "../../generator/diff/index.ts";
import type { LoadOptions } from "../../generator/load.ts";
import type { Target } from "../../generator/model/types/index.ts";
import { clearCache } from "../../generator/project/compile-cache.ts";
import type { Project, TargetConfig } from "../../generator/project/config.ts";
import { applyChanges, describeChanges, planChanges } from "../../generator/project/output-folder.ts";
import { Regenerator } from "../../generator/project/regenerator.ts";
import { DiagnosticError } from "../../runtime/diagnostics/index.ts";
import { writeOutput } from "../files.ts";
import { wantsColor, withProgress } from "../report.ts";
import type { FileWatcher } from "./file-watcher.ts";

/** V8 has optimised an evaluation by its fourth run. */
const REHEARSALS = 2;

export const print = (text: string): void => writeOutput(undefined, (write) => write(text));

export class WatchedTarget {
  readonly config: TargetConfig & LoadOptions;
  /** From the last run without errors. */
  private model: Target | undefined;
  private regenerator: Regenerator;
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
    this.regenerator = new Regenerator(this.config);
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
    const { encodings, generate } = withProgress(`reading ${input}`, () => this.regenerator.read());
    if (this.model) print(`\n${editReport(this.model, encodings, { color: wantsColor(process.stdout) })}`);
    const files = generate();
    this.model = encodings;
    const changes = planChanges(output, files);
    applyChanges(changes);
    if (project && changes.length > 0) clearCache(project);
    print(`${output}: ${describeChanges(changes)} in ${Math.round(performance.now() - start)} ms\n`);
  }

  /** Bounds what is kept between edits, and gets ready for another like the last. It is for when nobody is waiting. */
  tidy(changed: readonly string[]): void {
    if (this.regenerator.isSpent) {
      this.regenerator = new Regenerator(this.config);
      quietly(() => this.regenerator.read().generate());
    }
    this.regenerator.anticipate((path) => changed.includes(resolve(path)));
  }

  /** Goes through the steps to a report, so that the first edit does not wait for V8 to compile them. */
  rehearse(): void {
    const { model } = this;
    for (let round = 0; model && round < REHEARSALS; round++)
      quietly(() => editReport(model, this.regenerator.read().encodings));
  }
}

/** A save has reported any fault in the description, or is about to. */
function quietly(work: () => void): void {
  try {
    work();
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
  }
}
