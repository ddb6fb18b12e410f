// A guest's memory: one address space, made of the areas that have been mapped into it.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { count, hex } from "../../../runtime/diagnostics/wording.ts";
import type { AddressSpace } from "../../semantics/table.ts";
import type { Arena } from "./arena.ts";
import { guestFault } from "./faults.ts";

/** From `start` up to, but without, `end`. */
export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

export interface AreaOptions {
  /** Completes "past the end of ..." in a fault. */
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** With 64-bit addresses, loads may reach so many bytes past its end, up to a multiple of 16. They are zeros. */
  readonly overread?: number;
  readonly readOnly?: readonly AddressRange[];
  /** Instructions run only from these ranges, which must be below 4 GiB. */
  readonly code?: readonly AddressRange[];
}

export interface MappedArea extends Required<AreaOptions> {
  /** Where its bytes are in the arena. */
  readonly offset: number;
  /** From here up there is no code or read-only memory, so a store needs only the check of the bounds. */
  readonly plainFrom: number;
}

/** What all of an emulator's memories share. */
export interface MemoryOwner {
  readonly arena: Arena;
  /** Refuses if the guest would have more than it may. */
  reserve(size: number): void;
  /** Forgets translated code, which has the bounds of memories in it. */
  forgetCode(): void;
}

/** With 64-bit addresses, bits 32 up pick one of so many windows: the bounds of an area for loads, and for stores. */
export const WINDOW_COUNT = 1 << 10;
export const WINDOW = { size: 32, forStores: 16, start: 0, length: 8, offset: 12 };

const overlaps = ({ start, end }: AddressRange, address: number, size: number): boolean =>
  address < end && address + size > start;

export class GuestMemory {
  readonly name: string;
  readonly addressBits: number;
  readonly areas: MappedArea[] = [];
  /** Where its windows are in the arena. */
  readonly windows: number;
  /** The addresses of the bytes of code that have been translated, and so may not change. */
  readonly translated = new Set<number>();
  private readonly owner: MemoryOwner;

  constructor({ name, addressBits }: AddressSpace, owner: MemoryOwner) {
    this.name = name;
    this.addressBits = addressBits;
    this.owner = owner;
    this.windows = addressBits > 32 ? owner.arena.allocate(WINDOW_COUNT * WINDOW.size) : 0;
  }

  /** Adds zeros to the memory. Accesses are quick in its first area, and with 64-bit addresses in the first of each 4 GiB. */
  map(options: AreaOptions): MappedArea {
    const { name, address, size, overread = 0, readOnly = [], code = [] } = options;
    if (!(address >= 0 && size >= 0 && address + size <= 2 ** Math.min(53, this.addressBits)))
      fail(`${name} does not fit in the memory's addresses`);
    if (code.some(({ end }) => end > 2 ** 32)) fail(`${name} has code above 4 GiB, where it cannot run`);
    const other = this.areas.find((each) => overlaps({ start: address, end: address + size }, each.address, each.size));
    if (other) fail(`${name} overlaps ${other.name}`);
    this.owner.reserve(size);
    const plainFrom = Math.max(address, ...[...readOnly, ...code].map(({ end }) => end));
    const area = { name, address, size, overread, readOnly, code, plainFrom, offset: this.owner.arena.allocate(size) };
    this.areas.push(area);
    if (this.addressBits > 32) this.openWindow(area);
    else this.owner.forgetCode();
    return area;
  }

  /** Removes every area. Their bytes still count towards the cap. */
  clear(): void {
    this.areas.length = 0;
    if (this.addressBits > 32) this.owner.arena.bytes.fill(0, this.windows, this.windows + WINDOW_COUNT * WINDOW.size);
    if (this.addressBits <= 32 || this.translated.size > 0) this.owner.forgetCode();
  }

  /** An area's bytes, with no checks. They are valid until something is next mapped, made or run. */
  contents({ offset, size }: MappedArea): Uint8Array {
    return this.owner.arena.bytes.subarray(offset, offset + size);
  }

  /** As `contents`, for a host's callback. It faults where the guest's own load or store would. */
  access(address: number | bigint, size: number, isStore: boolean): Uint8Array {
    const offset = size === 0 ? 0 : this.locate(BigInt(address), size, isStore);
    return this.owner.arena.bytes.subarray(offset, offset + size);
  }

  /** Where some bytes are in the arena. */
  locate(address: bigint, size: number, isStore: boolean): number {
    const at = Number(address);
    const refuse = (reason: string): never =>
      guestFault(`the ${isStore ? "store" : "load"} of ${count(size, "byte")} at ${hex(address)} ${reason}`);
    const area = this.areas.find((each) => at >= each.address && at + size <= each.address + each.size);
    if (area === undefined) return refuse(this.whyOutside(at));
    if (isStore && at < area.plainFrom) {
      if (area.readOnly.some((range) => overlaps(range, at, size))) refuse("is to read-only memory");
      for (let byte = at; byte < Math.min(at + size, area.plainFrom); byte++)
        if (this.translated.has(byte)) refuse("changes code that has been reached, and code may not change itself");
    }
    return area.offset + at - area.address;
  }

  /** The bytes from an address to the end of the code that it is in. */
  codeAt(address: number): Uint8Array | undefined {
    for (const area of this.areas) {
      const range = area.code.find((each) => overlaps(each, address, 1));
      if (range) return this.contents(area).subarray(address - area.address, range.end - area.address);
    }
    return undefined;
  }

  private whyOutside(at: number): string {
    const beyond = ({ address, size }: MappedArea): number => (at < address ? address - at : at - address - size);
    const [nearest] = this.areas.toSorted((a, b) => beyond(a) - beyond(b));
    if (nearest === undefined || beyond(nearest) > 2 ** 24) return `is outside the guest's ${this.name}`;
    const bounds = `${count(nearest.size, "byte")} at ${hex(nearest.address)}`;
    return `is ${at < nearest.address ? "before the start" : "past the end"} of ${nearest.name} (${bounds})`;
  }

  private openWindow({ address, size, overread, offset, plainFrom }: MappedArea): void {
    const { view } = this.owner.arena;
    const window = this.windows + (Math.floor(address / 2 ** 32) % WINDOW_COUNT) * WINDOW.size;
    if (view.getUint32(window + WINDOW.length, true) !== 0) return;
    for (const [at, start, end] of [
      [window, address, address + size + overread],
      [window + WINDOW.forStores, plainFrom, address + size],
    ]) {
      view.setBigUint64(at + WINDOW.start, BigInt(start), true);
      view.setUint32(at + WINDOW.length, Math.max(0, end - start), true);
      view.setUint32(at + WINDOW.offset, offset + start - address, true);
    }
  }
}
