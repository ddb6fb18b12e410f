// `tdgen gen --watch`: after each save, the targets that read the file are generated again.
import { resolve } from "node:path";
import { ParseCache } from "../../dsl/index.ts";
import { CONFIG, type Project, type TargetConfig } from "../../generator/project/config.ts";
import { type DescriptionOptions, withOptions } from "../processors.ts";
import { ClosedPipe, reportFailure } from "../report.ts";
import { FileWatcher } from "./file-watcher.ts";
import { print, WatchedTarget } from "./watched-target.ts";

export interface ChosenTargets {
  readonly targets: readonly TargetConfig[];
  readonly project?: Project;
}

export function watch(select: () => ChosenTargets, options: DescriptionOptions): void {
  const cache = new ParseCache();
  let chosen = select();
  let watched: readonly WatchedTarget[] = [];
  const configPath = chosen.project && resolve(chosen.project.folder, CONFIG);

  const watcher = new FileWatcher((changed) =>
    surviving(() => {
      if (configPath !== undefined && changed.includes(configPath)) start(select());
      else regenerate(watched.filter((target) => target.dependsOn(changed)));
    }),
  );

  function start(latest: ChosenTargets): void {
    chosen = latest;
    watched = latest.targets.map((target) => {
      const earlier = watched.find(({ config }) => config.output === target.output);
      return new WatchedTarget(withOptions(target, options), cache, watcher, earlier);
    });
    regenerate(watched);
  }

  function regenerate(targets: readonly WatchedTarget[]): void {
    for (const target of targets) surviving(() => target.regenerate(chosen.project));
  }

  if (configPath) watcher.add(configPath);
  start(chosen);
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
