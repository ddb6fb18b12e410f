import { existsSync, type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";

/** An editor's save is several events, a few milliseconds apart. */
const SETTLE_MS = 15;

/** Watches files through their folders, so that it still sees one that is saved by renaming, or that is not there yet. */
export class FileWatcher {
  private readonly onChange: (paths: readonly string[]) => void;
  private readonly folders = new Map<string, FSWatcher>();
  private changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  /** `onChange` gets absolute paths, of the watched files and of their neighbours. */
  constructor(onChange: (paths: readonly string[]) => void) {
    this.onChange = onChange;
  }

  /** For a file in a folder that does not exist, the nearest folder that does is watched. */
  add(path: string): void {
    let folder = dirname(path);
    while (!existsSync(folder)) folder = dirname(folder);
    if (this.folders.has(folder)) return;
    const watcher = watch(folder, (_, name) => this.note(join(folder, name ?? "")));
    watcher.on("error", () => this.note(folder));
    this.folders.set(folder, watcher);
  }

  private note(path: string): void {
    // A folder that was replaced, as a checkout does, must be watched anew.
    this.folders.get(path)?.close();
    this.folders.delete(path);
    this.changed.add(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const { changed } = this;
      this.changed = new Set();
      this.onChange([...changed]);
    }, SETTLE_MS);
  }
}
