// `tdgen gen --watch`: after each save, the targets that read the file are generated again.
import { resolve } from "node:path";
import { ParseCache } from "../../dsl/index.ts";
import { CONFIG, type Project, type TargetConfig } from "../../generator/project/config.ts";
import { stampOf } from "../../generator/project/input-files.ts";
import { type DescriptionOptions, withOptions } from "../processors.ts";
import { reportFailure } from "../report.ts";
import { ClosedPipe, STDOUT, writeAll } from "../streams.ts";
import { WatchedTarget } from "./watched-target.ts";

/** Files are polled by path, since events miss an edit behind a link, and a folder that is replaced. */
const POLL_MS = 40;
/** An editor's save is several steps, a few milliseconds apart. */
const SETTLE_MS = 15;

export interface ChosenTargets {
  readonly targets: readonly TargetConfig[];
  readonly project?: Project;
}

export function watch(select: () => ChosenTargets, options: DescriptionOptions): void {
  const cache = new ParseCache();
  let chosen = select();
  let watched: readonly WatchedTarget[] = [];
  const configPath = chosen.project && resolve(chosen.project.folder, CONFIG);
  const currentStamp = (): string | undefined => configPath && stampOf(configPath);
  let configStamp = currentStamp();

  function start(latest: ChosenTargets): void {
    chosen = latest;
    watched = latest.targets.map((target) => {
      const earlier = watched.find(({ config }) => config.output === target.output);
      return new WatchedTarget(withOptions(target, options), earlier);
    });
    regenerate(watched);
  }

  function regenerate(targets: readonly WatchedTarget[]): void {
    for (const target of targets) surviving(() => target.regenerate(chosen.project, cache));
  }

  function poll(): void {
    const isEdited = currentStamp() !== configStamp || watched.some((target) => target.isEdited);
    setTimeout(isEdited ? update : poll, isEdited ? SETTLE_MS : POLL_MS);
  }

  function update(): void {
    const stamp = currentStamp();
    if (stamp === configStamp) regenerate(watched.filter((target) => target.isEdited));
    else surviving(() => start(select()));
    configStamp = stamp;
    poll();
  }

  start(chosen);
  writeAll(STDOUT, "watching for changes\n");
  poll();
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
