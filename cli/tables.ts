// Encoder tables, and what is made from them. Each is kept until a file that it rests on changes.

import { resolve } from "node:path";
import { crc32 } from "node:zlib";
import { type EncoderTable, encoderTable, formatTable } from "../generator/diff/index.ts";
import { packageFile } from "../generator/package/package-files.ts";
import { readState } from "../generator/project/input-files.ts";
import { GeneratedFolder } from "../generator/project/on-disk.ts";
import { type CacheEntry, TargetCache } from "../generator/project/target-cache.ts";
import { protect } from "./files.ts";
import { configOfFile, findGenerated, loadModel, type ProcessorOptions, withOptions } from "./processors.ts";

/** Entries share this many files, so that a cache does not grow without end. */
const SLOTS = 64;
const PROGRAM = packageFile("dist/cli/program.js");

/** Where a processor's results are kept, and all that they depend on besides the files' content. */
async function cacheFor(cpu: string, options: ProcessorOptions): Promise<{ cache: TargetCache; key: string }> {
  const found = options.td === undefined ? (await findGenerated(cpu, options, "nothing")).target : undefined;
  const config = withOptions(found?.config ?? configOfFile(options.td ?? ""), options);
  // A description that is in no project uses the package's cache.
  const folder = resolve(packageFile("."));
  const cache =
    found instanceof GeneratedFolder
      ? new TargetCache(found.project, found.config)
      : new TargetCache({ folder, targets: [] }, { input: "", output: folder });
  const paths = [config.input, config.baseDir ?? ".", ...(config.includeDirs ?? [])].map((path) => resolve(path));
  return { cache, key: JSON.stringify([cpu.toLowerCase(), paths, config.defines, config.mattr]) };
}

/** The text that `make` gives for these processors. `purpose` holds everything else that it depends on. */
export async function kept(
  cpus: readonly string[],
  purpose: string,
  options: ProcessorOptions,
  make: () => Promise<CacheEntry>,
): Promise<CacheEntry> {
  const homes = await Promise.all(cpus.map((cpu) => cacheFor(cpu, options)));
  const [{ cache }] = homes;
  const key = JSON.stringify([purpose, homes.map((home) => home.key)]);
  const name = `${cpus.length === 1 ? "table" : "report"}-${crc32(key) % SLOTS}`;
  let entry = cache.read(name, key);
  if (entry === undefined) {
    entry = await make();
    cache.write(name, entry, key);
  }
  protect(entry.inputs.map(({ path }) => path));
  return entry;
}

/** A processor's table as a file has it, from its .td files as they are now. */
export function loadTableText(cpu: string, options: ProcessorOptions): Promise<CacheEntry> {
  return kept([cpu], "table", options, async () => {
    const { processor, inputs } = await loadModel(cpu, options);
    return { text: formatTable(encoderTable(processor)), inputs: [...inputs, readState(PROGRAM).state] };
  });
}

export async function loadTable(cpu: string, options: ProcessorOptions): Promise<EncoderTable> {
  return JSON.parse((await loadTableText(cpu, options)).text);
}
