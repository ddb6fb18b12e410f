// Puts an ELF file's segments into a guest's memory.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { FileView } from "../../elf/file-view.ts";
import type { ElfFile } from "../../elf/reader.ts";
import { programHeaders, SEGMENT, SEGMENT_FLAG } from "../../elf/section-headers.ts";
import type { AddressRange, MappedArea } from "../machine/memory.ts";
import type { Emulator } from "../run/emulator.ts";

export const GUEST_PAGE = 4096;

export interface SegmentOptions {
  readonly path: string;
  /** Added to every address. */
  readonly base?: number;
  /** The size of the whole area, if zeros are to follow the segments. */
  readonly size?: number;
}

/** Maps them as one area, and names the emulator's code by the file's symbols. `end` is where the last one ends. */
export function loadSegments(
  emulator: Emulator,
  bytes: Uint8Array,
  elf: ElfFile,
  options: SegmentOptions,
): { area: MappedArea; end: number } {
  const { path, base = 0 } = options;
  const file = new FileView(bytes, path);
  const segments = programHeaders(file)
    .filter(({ kind, memorySize }) => kind === SEGMENT.load && memorySize > 0)
    .map((segment) => ({ ...segment, start: base + segment.address, end: base + segment.address + segment.memorySize }))
    .sort((a, b) => a.start - b.start);
  if (segments.length === 0) fail(`'${path}' has nothing to load: link it first`);
  const address = segments[0].start - (segments[0].start % GUEST_PAGE);
  const readOnly: AddressRange[] = [];
  for (const [index, { start, end, size, memorySize, access, offset }] of segments.entries()) {
    if (size > memorySize || end > (segments[index + 1]?.start ?? end))
      file.corrupt(offset, "a segment overlaps another, or is larger than its memory");
    if (access & SEGMENT_FLAG.w) continue;
    // The gaps around a read-only segment are read-only too.
    const joins = index === 0 || !(segments[index - 1].access & SEGMENT_FLAG.w);
    readOnly.push({
      start: joins ? (readOnly.pop()?.start ?? address) : start,
      end: segments[index + 1]?.start ?? end,
    });
  }
  const { end } = segments[segments.length - 1];
  const memory = emulator.memory();
  const size = Math.max(end - address, Math.min(options.size ?? 0, 2 ** memory.addressBits - address));
  const code = segments.filter(({ access }) => access & SEGMENT_FLAG.x);
  const area = memory.map({ name: "the program", address, size, readOnly, code });
  for (const segment of segments) memory.contents(area).set(file.content(segment), segment.start - address);
  const symbols = elf.sections.flatMap(({ isCode, symbols }) => (isCode ? symbols : []));
  for (const { isLabel, address } of symbols) if (!isLabel) emulator.code.functions.add(base + address);
  emulator.code.symbols = symbols
    .filter(({ name }) => !/^[$.]/.test(name))
    .map(({ name, address }) => ({ name, address: base + address }));
  return { area, end };
}
