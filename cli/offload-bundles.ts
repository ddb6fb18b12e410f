// Clang's offload bundles: the code objects that a HIP program holds, one for each processor, and often compressed.

import { printable } from "../runtime/diagnostics/wording.ts";
import { type ElfFile, fail, isElf, readElf } from "../tools/index.ts";

export interface BundleEntry {
  /** Which of the file's bundles holds it, counted from 1. A library has one for each of its source files. */
  readonly bundle: number;
  /** Such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`. */
  readonly id: string;
  readonly bytes: Buffer;
}

const PLAIN = "__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED = "CCOB";
const SECTION = ".hip_fatbin";
/** By version, the bytes of the two sizes in a compressed bundle's header: its own, and that of its contents. */
const SIZE_FIELDS: Readonly<Record<number, readonly [number, number]>> = { 1: [0, 4], 2: [4, 4], 3: [8, 8] };
const [ZLIB, ZSTD] = [0, 1];
const LARGEST_BUNDLE = 2 ** 31;

/** The entries of a bundle, or of the bundles in a host's ELF file. Undefined if the file is neither. */
export async function readBundles(file: ElfFile | Uint8Array, path: string): Promise<BundleEntry[] | undefined> {
  const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const sections = file instanceof Uint8Array ? undefined : file.sections;
  // An object that is compiled for separate linking has a section for each entry.
  const apart = sections?.filter(({ name }) => name.startsWith(PLAIN)) ?? [];
  if (apart.length > 0)
    return apart.map(({ name, bytes }) => ({ bundle: 1, id: name.slice(PLAIN.length), bytes: asBuffer(bytes) }));
  const held = file instanceof Uint8Array ? file : sections?.find(({ name }) => name === SECTION)?.bytes;
  if (held === undefined) return undefined;
  const bytes = asBuffer(held);
  if (!sections && !startsWith(bytes, PLAIN) && !startsWith(bytes, COMPRESSED)) return undefined;
  const entries: BundleEntry[] = [];
  for (let at = 0, bundle = 1; at < bytes.length; bundle++) {
    const corrupt = (reason: string): never =>
      fail(`${path}: truncated or corrupt offload bundle at byte ${at}: ${reason}`);
    const rest = bytes.subarray(at);
    const packed = startsWith(rest, COMPRESSED) ? await decompress(rest, corrupt) : undefined;
    const end = readEntries(packed?.contents ?? rest, corrupt, (id, code) => entries.push({ bundle, id, bytes: code }));
    at += packed?.size ?? end;
    while (bytes[at] === 0) at++;
  }
  return entries;
}

type Corrupt = (reason: string) => never;

function startsWith(bytes: Buffer, magic: string): boolean {
  return bytes.toString("latin1", 0, magic.length) === magic;
}

/** Reads a bundle's fields in turn. */
function fieldsOf(bytes: Buffer, start: number, corrupt: Corrupt) {
  let at = start;
  const take = (size: number): Buffer => {
    if (at + size > bytes.length) corrupt("it is cut short");
    at += size;
    return bytes.subarray(at - size, at);
  };
  const number = (size: number): number => take(size).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return { take, number, end: (): number => at };
}

/** Returns where the bundle ends. */
function readEntries(bytes: Buffer, corrupt: Corrupt, add: (id: string, code: Buffer) => void): number {
  if (!startsWith(bytes, PLAIN)) corrupt("it has no header");
  const fields = fieldsOf(bytes, PLAIN.length, corrupt);
  let end = 0;
  for (let count = fields.number(8); count > 0; count--) {
    const [offset, size] = [fields.number(8), fields.number(8)];
    add(fields.take(fields.number(8)).toString(), fieldsOf(bytes, offset, corrupt).take(size));
    end = Math.max(end, offset + size);
  }
  return Math.max(end, fields.end());
}

async function decompress(bytes: Buffer, corrupt: Corrupt): Promise<{ contents: Buffer; size: number }> {
  const fields = fieldsOf(bytes, COMPRESSED.length, corrupt);
  const [version, method] = [fields.number(2), fields.number(2)];
  const sizes = SIZE_FIELDS[version] ?? corrupt(`its version is ${version}, and tdgen reads 1 to 3`);
  if (method !== ZLIB && method !== ZSTD) corrupt(`its method is ${method}, and not zlib or zstd`);
  const [total, contentsSize] = sizes.map(fields.number);
  if (contentsSize > LARGEST_BUNDLE) corrupt("it would take more than 2 GiB");
  const hash = fields.take(8);
  const start = fields.end();
  // Version 1 leaves it to the stream to say where it ends.
  const stream = version === 1 ? bytes.subarray(start) : fields.take(Math.max(0, total - start));
  const { contents, used } = await (method === ZLIB ? inflate : unzstd)(stream, contentsSize).catch(() =>
    corrupt("it cannot be decompressed"),
  );
  const digest = process.getBuiltinModule("node:crypto").createHash("md5").update(contents).digest();
  if (!hash.equals(digest.subarray(0, 8))) corrupt("its contents do not match its hash");
  return { contents, size: start + (version === 1 ? used : stream.length) };
}

async function inflate(stream: Buffer, size: number): Promise<{ contents: Buffer; used: number }> {
  const options = { info: true, maxOutputLength: Math.max(1, size) };
  const result: unknown = process.getBuiltinModule("node:zlib").inflateSync(stream, options);
  // With `info`, the result is not the buffer that Node's types say.
  const { buffer, engine } = result as { buffer: Buffer; engine: { bytesWritten: number } };
  return { contents: buffer, used: engine.bytesWritten };
}

async function unzstd(stream: Buffer, size: number): Promise<{ contents: Buffer; used: number }> {
  const { decompress } = await import("fzstd");
  const used = frameSize(stream);
  const contents = Buffer.alloc(size);
  decompress(stream.subarray(0, used), contents);
  return { contents, used };
}

/** A zstd frame is a header, blocks that each give their size, and perhaps a checksum (RFC 8878). */
function frameSize(stream: Buffer): number {
  const flags = stream[4];
  const isOneSegment = (flags & 0x20) !== 0;
  let at = 5 + (isOneSegment ? 0 : 1) + [0, 1, 2, 4][flags & 3] + [isOneSegment ? 1 : 0, 2, 4, 8][flags >> 6];
  for (let isLast = false; !isLast; ) {
    const header = stream.readUIntLE(at, 3);
    const isRepeatedByte = (header & 6) === 2;
    at += 3 + (isRepeatedByte ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  return at + (flags & 4);
}

/** The processor and its options, as in `gfx90a:xnack-`. They follow the kind and the four parts of a triple. */
function targetOfEntry({ id }: BundleEntry): string {
  const [, , , , ...rest] = id.split("-");
  // Older bundles leave out the triple's last part.
  return (rest[0] === "" || rest[0] === "unknown" ? rest.slice(1) : rest).join("-");
}

/** An entry's code object, and what messages call it. */
export function objectOfEntry(entry: BundleEntry, path: string): { name: string; elf: ElfFile } {
  const name = `${path}(${entry.bundle}, ${targetOfEntry(entry)})`;
  if (!isElf(entry.bytes)) fail(`'${name}' is not an ELF file: it may be bitcode that is yet to be linked`);
  return { name, elf: readElf(entry.bytes, name) };
}

export function listOf(entries: readonly BundleEntry[]): string {
  const rows = entries.map((entry) => [`${entry.bundle}`, targetOfEntry(entry), `${entry.bytes.length}`, entry.id]);
  const all = [["bundle", "--mcpu", "bytes", "entry"], ...rows.map((row) => row.map(printable))];
  const widths = [0, 1, 2].map((column) => all.reduce((most, row) => Math.max(most, row[column].length), 0));
  return all.map((row) => `${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}\n`).join("");
}

/** Those for the processor, less any that have the opposite of one of its options. */
export function entriesFor(entries: readonly BundleEntry[], mcpu: string, path: string): BundleEntry[] {
  const [processor, ...options] = mcpu.split(":");
  const contradicts = (given: string): boolean =>
    options.some((asked) => asked !== given && asked.slice(0, -1) === given.slice(0, -1));
  const suited = entries.filter((entry) => {
    const [name, ...given] = targetOfEntry(entry).split(":");
    return name === processor && !given.some(contradicts);
  });
  const targets = [...new Set(entries.map(targetOfEntry))].map(printable).join(", ");
  if (suited.length === 0) fail(`'${path}' has no code for ${mcpu}${targets && `, only for ${targets}`}`);
  return suited;
}
