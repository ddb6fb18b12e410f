// A file that only saves time. It starts with a checksum, so a damaged or half-written one reads as absent.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32, gunzipSync } from "node:zlib";

const HEADER_SIZE = 8;

export interface CacheFile {
  readonly path: string;
  /** What the content was made from. A file that was written under another key reads as absent. */
  readonly key: string;
}

function headerOf(key: string, content: Uint8Array): string {
  return crc32(content, crc32(key)).toString(16).padStart(HEADER_SIZE, "0");
}

/** @internal Its `Buffer` would make the package's types need Node's. */
export function readCacheFile({ path, key }: CacheFile): Buffer | undefined {
  try {
    const bytes = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    const content = bytes.subarray(HEADER_SIZE);
    return bytes.toString("latin1", 0, HEADER_SIZE) === headerOf(key, content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** A read-only project works without its cache, so a failure is ignored. */
export function writeCacheFile({ path, key }: CacheFile, content: Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Never write through a link that stands in the file's place.
    rmSync(path, { force: true, recursive: true });
    writeFileSync(path, Buffer.concat([Buffer.from(headerOf(key, content)), content]), { flag: "wx" });
  } catch {}
}
