// Reading a large description takes far longer than selecting for a function, so the lines of its rules are kept.
import { type CacheFile, readCacheFile, writeCacheFile } from "../project/cache-file.ts";

export function savedLines(file: CacheFile): ReadonlyMap<string, string> | undefined {
  const bytes = readCacheFile(file);
  return bytes && new Map(JSON.parse(bytes.toString()));
}

export function saveLines(file: CacheFile, lines: ReadonlyMap<string, string>): void {
  writeCacheFile(file, Buffer.from(JSON.stringify([...lines])));
}
