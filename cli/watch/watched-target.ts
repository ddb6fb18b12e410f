// One target under `gen --watch`: what it reads, and what it last was.
import type { ParseCache } from "../../dsl/index.ts";
import { editReport } from "../../generator/diff/index.ts";
import type { Target } from "../../generator/model/types/index.ts";
import type { Project, TargetConfig } from "../../generator/project/config.ts";
import { generate } from "../../generator/project/generate.ts";
import { InputFiles, isUntouched } from "../../generator/project/input-files.ts";
import { loadEncodings } from "../../generator/project/load.ts";
import { GeneratedFolder } from "../../generator/project/on-disk.ts";
import { describeChanges, planChanges } from "../../generator/project/output-folder.ts";
import { applyChanges } from "../generated-files.ts";
import { wantsColor, withProgress } from "../report.ts";
import { STDOUT, writeAll } from "../streams.ts";

export class WatchedTarget {
  readonly config: TargetConfig;
  /** From the last run without errors. */
  private model: Target | undefined;
  private sources = new InputFiles();

  /** `earlier` is the same target under an earlier configuration. */
  constructor(config: TargetConfig, earlier?: WatchedTarget) {
    this.config = config;
    this.model = earlier?.model;
  }

  get isEdited(): boolean {
    return !this.sources.all.every(isUntouched);
  }

  /** Throws the description's faults. */
  regenerate(project: Project | undefined, cache: ParseCache): void {
    const start = performance.now();
    const { config } = this;
    this.sources = new InputFiles();
    const options = { ...config, cache, readFile: this.sources.readFile };
    const { target, withSelection } = withProgress(`reading ${config.input}`, () =>
      loadEncodings(config.input, options),
    );
    if (this.model) writeAll(STDOUT, `\n${editReport(this.model, target, { color: wantsColor(process.stdout) })}`);
    const files = generate(config, withSelection());
    this.model = target;
    const changes = planChanges(config.output, files);
    applyChanges(changes);
    if (project) GeneratedFolder.open(project, config)?.noteGenerated(this.sources);
    writeAll(STDOUT, `${config.output}: ${describeChanges(changes)} in ${Math.round(performance.now() - start)} ms\n`);
  }
}
