// What is kept about one generated folder, so that a command starts without the generator or esbuild.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { packageFile } from "../package/package-files.ts";
import { readCacheFile, writeCacheFile } from "./cache-file.ts";
import { CONFIG, type Project, type TargetConfig } from "./config.ts";
import { type FileState, isUntouched, readState, stampOf } from "./input-files.ts";

export interface CacheEntry {
  readonly inputs: readonly FileState[];
  readonly text: string;
}

export function isPackage({ folder }: Project): boolean {
  return folder === resolve(packageFile("."));
}

const shortHash = (text: string): string => crc32(text).toString(16).padStart(8, "0");

export class TargetCache {
  private readonly isShipped: boolean;
  private readonly base: string;
  private readonly folder: string;
  /** Starts each file's name. Nobody can foresee it, so cached code that came with a downloaded project is never run. */
  private readonly seal: string;
  private readonly target: string;

  constructor(project: Project, { output }: TargetConfig) {
    this.isShipped = isPackage(project);
    this.base = project.folder;
    this.folder = join(this.base, this.isShipped ? "dist/compiled" : "node_modules/.cache/tdgen");
    this.seal = this.isShipped ? "shipped" : shortHash(stampOf(join(this.base, CONFIG)));
    this.target = shortHash(relative(this.base, output).replaceAll("\\", "/"));
  }

  pathOf(name: string): string {
    return join(this.folder, `${this.seal}-${this.target}-${name}`);
  }

  /** Undefined if the entry is absent or damaged, or if the content of one of its inputs has changed. */
  read(name: string, key = ""): CacheEntry | undefined {
    const cached = readCacheFile({ path: this.pathOf(name), key });
    const bytes = cached ?? this.readPacked(name, key);
    if (bytes === undefined) return undefined;
    const lineEnd = bytes.indexOf("\n");
    const saved = JSON.parse(bytes.toString("utf8", 0, lineEnd)) as FileState[];
    const before = saved.map((state) => ({ ...state, path: resolve(this.base, state.path) }));
    const inputs = before.map((state) => (isUntouched(state) ? state : readState(state.path).state));
    if (inputs.some(({ checksum }, at) => checksum !== before[at].checksum)) return undefined;
    const entry = { inputs, text: bytes.toString("utf8", lineEnd + 1) };
    // A checkout or an installation changes only the stamps. The new ones save reading the files next time.
    if (!cached || inputs.some((state, at) => state !== before[at])) this.write(name, entry, key);
    return entry;
  }

  write(name: string, { inputs, text }: CacheEntry, key = ""): void {
    const saved = inputs.map((state) => ({ ...state, path: relative(this.base, state.path).replaceAll("\\", "/") }));
    writeCacheFile({ path: this.pathOf(name), key }, Buffer.from(`${JSON.stringify(saved)}\n${text}`));
  }

  /** Removes what was kept under an earlier configuration. */
  prune(): void {
    for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      if (/^[\da-f]{8}-[\da-f]{8}-/.test(name) && !name.startsWith(this.seal))
        rmSync(join(this.folder, name), { force: true });
    }
  }

  /** The package comes with its entries compressed. They never change, so commands that start together all find them. */
  private readPacked(name: string, key: string): Buffer | undefined {
    const path = join(this.base, "dist/packed", `${basename(this.pathOf(name))}.gz`);
    return this.isShipped ? readCacheFile({ path, key }) : undefined;
  }
}
