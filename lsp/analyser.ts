// The server's side of the worker: it queues files for analysis, and keeps the latest index of each root.
import { Worker } from "node:worker_threads";
import { packageFile } from "../generator/package/package-files.ts";
import { type FileState, isUntouched } from "../generator/project/input-files.ts";
import type { FileDiagnostic, FileRange, Index, Renaming, Reply, Request } from "./messages.ts";

export interface AnalyserEvents {
  /** The unsaved text of every open file. */
  buffers(): ReadonlyMap<string, string>;
  problems(root: string, problems: readonly FileDiagnostic[]): void;
  failure(message: string): void;
}

export interface Analysis {
  readonly root: string;
  readonly index: Index;
}

/** Keystrokes closer together than this share one analysis. */
const PAUSE_MS = 120;
/** How long an answer waits for the worker before it makes do with what is known. */
const PATIENCE_MS = 700;
/** How often to look for files that were changed, deleted or made outside the editor. */
const POLL_MS = 500;

export class Analyser {
  private readonly events: AnalyserEvents;
  private readonly indexes = new Map<string, Index>();
  /** By root, the files that its last analysis looked for on disk. */
  private readonly inputs = new Map<string, readonly FileState[]>();
  private readonly queue = new Set<string>();
  private readonly descriptions = new Map<number, (markdown: string) => void>();
  private readonly renamings = new Map<number, (renaming: Renaming) => void>();
  private readonly waiters = new Set<() => void>();
  private worker: Worker | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isBusy = false;
  private lastId = 0;

  constructor(events: AnalyserEvents) {
    this.events = events;
    setInterval(() => this.poll(), POLL_MS).unref();
  }

  /** Drops a file that no longer exists, and analyses again what included it. */
  forget(path: string): void {
    this.indexes.delete(path);
    this.inputs.delete(path);
    this.queue.delete(path);
    if (this.latest(path)) this.schedule(path);
  }

  private poll(): void {
    for (const [root, inputs] of this.inputs) {
      if (inputs.every(isUntouched)) continue;
      this.inputs.delete(root);
      this.queue.add(root);
      this.startNext();
    }
  }

  /** Analyses the file's root soon, and any other root that includes it. */
  schedule(path: string): void {
    const roots = [...this.indexes].filter(([, index]) => index.files.has(path)).map(([root]) => root);
    for (const each of roots.length === 0 ? [path] : roots) this.queue.add(each);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.startNext(), roots.length === 0 ? 0 : PAUSE_MS);
  }

  /** The latest analysis that holds the file. Only a file's first one is waited for. */
  async analysisOf(path: string): Promise<Analysis | undefined> {
    while (this.latest(path) === undefined && (this.isBusy || this.queue.size > 0)) {
      await new Promise<void>((resolve) => this.waiters.add(resolve));
    }
    return this.latest(path);
  }

  latest(path: string): Analysis | undefined {
    const found = [...this.indexes].findLast(([, index]) => index.files.has(path));
    return found && { root: found[0], index: found[1] };
  }

  /** Markdown about the records declared at a place, or nothing if the worker is too busy to say. */
  describe(root: string, place: FileRange, name: string): Promise<string> {
    const id = ++this.lastId;
    this.send({ type: "describe", id, root, place, name });
    return new Promise<string>((resolve) => {
      this.descriptions.set(id, resolve);
      setTimeout(resolve, PATIENCE_MS, "").unref();
    }).finally(() => this.descriptions.delete(id));
  }

  /** `offset` is in the file's text as it is now. */
  rename(path: string, offset: number, newName: string): Promise<Renaming> {
    const id = ++this.lastId;
    this.send({ type: "rename", id, path, offset, newName, buffers: this.events.buffers() });
    return new Promise<Renaming>((resolve) => this.renamings.set(id, resolve)).finally(() => this.renamings.delete(id));
  }

  /** The latest index of each root so far, and of these roots too. */
  async indexesWith(roots: readonly string[]): Promise<Index[]> {
    for (const root of roots) if (this.latest(root) === undefined) this.schedule(root);
    await Promise.all(roots.map((root) => this.analysisOf(root)));
    return [...this.indexes.values()];
  }

  private startNext(): void {
    const [path] = this.queue;
    if (this.isBusy || path === undefined) return;
    this.queue.delete(path);
    this.isBusy = true;
    this.send({ type: "analyse", path, buffers: this.events.buffers() });
  }

  private send(request: Request): void {
    this.worker ??= new Worker(packageFile("dist/lsp/worker.js"), { resourceLimits: { maxOldGenerationSizeMb: 4096 } })
      .on("message", (reply: Reply) => this.receive(reply))
      .on("error", (failure) => {
        this.worker = undefined;
        for (const answer of this.renamings.values()) answer({ refusal: String(failure) });
        this.receive({ type: "analysed", failure: String(failure) });
      });
    this.worker.postMessage(request);
  }

  private receive(reply: Reply): void {
    if (reply.type === "description") this.descriptions.get(reply.id)?.(reply.markdown);
    if (reply.type === "renamed") this.renamings.get(reply.id)?.(reply.renaming);
    if (reply.type === "problems") this.events.problems(reply.root, reply.problems);
    if (reply.type === "index") {
      this.indexes.delete(reply.root);
      this.indexes.set(reply.root, reply.index);
      this.inputs.set(reply.root, reply.inputs);
    }
    if (reply.type === "analysed") {
      if (reply.failure) this.events.failure(reply.failure);
      this.isBusy = false;
      this.startNext();
    }
    for (const wake of this.waiters) wake();
    this.waiters.clear();
  }
}
