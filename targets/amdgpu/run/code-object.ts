// Loads a code object, linked or not, and finds a kernel's descriptor and metadata in it.
import { type ElfFile, type ElfSection, type ElfSymbol, fail, readElf, roundUp } from "tdgen/runtime";
import { type Emulator, type Packable, unpackMessage } from "tdgen/runtime/emulator";

export interface KernelParameter {
  readonly kind: string;
  readonly offset: number;
  readonly size: number;
  readonly alignment: number;
}

export interface LoadedKernel {
  readonly entry: number;
  /** By the names of the `.amdhsa_` settings. Those that the processor lacks are missing. */
  readonly settings: Readonly<Record<string, number>>;
  readonly parameters: readonly KernelParameter[];
  readonly argumentBytes: number;
  readonly mostItems: number;
  readonly requiredGroup: readonly number[] | undefined;
}

/** Low addresses stay unmapped, so that a null pointer faults. */
const BASE = 0x1000_0000;
const [RELOCATABLE, ALLOCATED, WRITABLE, NOTE_SECTION, METADATA_NOTE] = [1, 2, 1, 7, 32];
const ENTRY_OFFSET_AT = 16;

/** By a relocation's type: its size, whether it counts from its own place, and how far its value is shifted down. */
const RELOCATIONS: Readonly<Record<number, readonly [size: number, isRelative: boolean, shift: bigint]>> = {
  1: [4, false, 0n],
  2: [4, false, 32n],
  3: [8, false, 0n],
  4: [4, true, 0n],
  5: [8, true, 0n],
  6: [4, false, 0n],
  10: [4, true, 0n],
  11: [4, true, 32n],
  13: [8, false, 0n],
};

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function store(bytes: Uint8Array, offset: number, size: number, value: number | bigint): void {
  for (let at = 0; at < size; at++) bytes[offset + at] = Number((BigInt(value) >> BigInt(8 * at)) & 0xffn);
}

export function loadKernel(emulator: Emulator, bytes: Uint8Array, path: string, name: string): LoadedKernel {
  const elf = readElf(bytes, path);
  const record = emulator.codec.instructionSet.dialect?.records?.[0] ?? fail("this processor has no kernels");
  const kernels = kernelMetadata(elf, path);
  const names = kernels.map((each) => text(field(each, ".name")));
  const metadata = kernels[names.indexOf(name)];
  if (metadata === undefined)
    fail(
      `'${path}' has no kernel '${name}': ${names.length > 0 ? `it has ${names.join(", ")}` : "its metadata lists none"}`,
    );
  const symbolName = text(field(metadata, ".symbol"));
  const { image, addressOf } = loadSections(emulator, elf, path);
  const symbol = elf.symbols.find((each) => each.name === symbolName && each.section !== undefined);
  const address = symbol ? addressOf(symbol) : 0;
  if (address < BASE || address - BASE + record.size > image.length)
    fail(`'${path}' has no descriptor '${symbolName}'`);
  const descriptor = image.subarray(address - BASE);
  const settings: Record<string, number> = {};
  for (const { name, place, width } of record.fields) {
    if (place === undefined) continue;
    const word = descriptor.subarray(place[0], place[0] + place[1]).reduceRight((high, byte) => high * 256 + byte, 0);
    settings[name] = Math.floor(word / 2 ** place[2]) % 2 ** width;
  }
  const count = (map: Packable, key: string, otherwise?: number): number => {
    const value = field(map, key) ?? otherwise;
    return (typeof value === "bigint" || typeof value === "number") && value >= 0 && value < 2 ** 24
      ? Number(value)
      : fail(`the metadata of '${name}' has no valid ${key}`);
  };
  const parameters = items(field(metadata, ".args")).map((each) => ({
    kind: text(field(each, ".value_kind")),
    offset: count(each, ".offset"),
    size: count(each, ".size"),
    alignment: count(each, ".pointee_align", 16) || 1,
  }));
  const required = items(field(metadata, ".reqd_workgroup_size")).map(Number);
  return {
    entry: address + Number(viewOf(descriptor).getBigInt64(ENTRY_OFFSET_AT, true)),
    settings,
    parameters,
    argumentBytes: parameters.reduce(
      (end, { offset, size }) => Math.max(end, offset + size),
      count(metadata, ".kernarg_segment_size"),
    ),
    mostItems: count(metadata, ".max_flat_workgroup_size"),
    requiredGroup: required.length > 0 ? required : undefined,
  };
}

const text = (value: Packable | undefined): string =>
  value instanceof Uint8Array ? new TextDecoder().decode(value) : "";
const items = (value: Packable | undefined): readonly Packable[] => (Array.isArray(value) ? value : []);
const field = (map: Packable | undefined, key: string): Packable | undefined =>
  map instanceof Map ? [...map].find(([each]) => text(each) === key)?.[1] : undefined;

function kernelMetadata({ sections }: ElfFile, path: string): Packable[] {
  const kernels: Packable[] = [];
  for (const { bytes } of sections.filter(({ type }) => type === NOTE_SECTION)) {
    for (let at = 0; at + 12 <= bytes.length; ) {
      const [nameSize, size, type] = [0, 4, 8].map((offset) => viewOf(bytes).getUint32(at + offset, true));
      const start = at + 12 + roundUp(nameSize, 4);
      at = start + roundUp(size, 4);
      if (type !== METADATA_NOTE) continue;
      const note =
        unpackMessage(bytes.subarray(start, start + size)) ?? fail(`the metadata of '${path}' cannot be read`);
      kernels.push(...items(field(note, "amdhsa.kernels")));
    }
  }
  return kernels;
}

/** The sections of an object that is not linked go one after another. */
function loadSections(
  emulator: Emulator,
  elf: ElfFile,
  path: string,
): { image: Uint8Array; addressOf(symbol: ElfSymbol): number } {
  const sections = elf.sections.filter(({ flags }) => flags & ALLOCATED);
  const shifts = new Map<number | undefined, number>();
  let size = 0;
  for (const section of sections) {
    const start = elf.type === RELOCATABLE ? roundUp(size, 4096) : section.address;
    shifts.set(section.index, BASE + start - section.address);
    size = Math.max(size, start + section.size);
  }
  const rangeOf = ({ index, address, size }: ElfSection): { start: number; end: number } => {
    const start = address + (shifts.get(index) ?? 0);
    return { start, end: start + size };
  };
  const addressOf = ({ section, address, name, specialSection }: ElfSymbol): number =>
    specialSection === 0
      ? fail(`'${path}' needs '${name}', which it does not define`)
      : address + (shifts.get(section) ?? 0);
  const memory = emulator.memory();
  const readOnly = sections.filter(({ flags }) => !(flags & WRITABLE)).map(rangeOf);
  const code = sections.filter(({ isCode }) => isCode);
  const area = memory.map({
    name: "the code object",
    address: BASE,
    size: roundUp(size, 64),
    readOnly,
    code: code.map(rangeOf),
  });
  const image = memory.contents(area);
  for (const section of sections) image.set(section.bytes, rangeOf(section).start - BASE);
  for (const { section, address, type, symbol, addend = 0n, isApplied } of elf.relocations) {
    const shift = shifts.get(section);
    if (isApplied || shift === undefined) continue;
    const [bytes, isRelative, down] =
      RELOCATIONS[type] ?? fail(`'${path}' has a relocation of type ${type}: link it first`);
    const value = BigInt((symbol ? addressOf(symbol) : BASE) - (isRelative ? address + shift : 0)) + addend;
    store(image, address + shift - BASE, bytes, value >> down);
  }
  emulator.code.symbols = code
    .flatMap(({ symbols }) => symbols)
    .map((each) => ({ name: each.name, address: addressOf(each) }));
  return { image, addressOf };
}
