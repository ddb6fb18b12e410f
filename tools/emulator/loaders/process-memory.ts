// The memory that a Linux process asks for. The heap grows up from the program, and mappings go down from the stack.
import { roundUp } from "../../../runtime/round-up.ts";
import { countBefore } from "../../../runtime/sorted.ts";
import type { AddressRange, GuestMemory } from "../machine/memory.ts";
import { GUEST_PAGE } from "./segments.ts";

export const toPage = (address: number): number => roundUp(address, GUEST_PAGE);

/** What is given back is cleared, so all that is free holds zeros. */
export class ProcessMemory {
  private readonly memory: GuestMemory;
  private readonly bounds: AddressRange;
  private heapEnd: number;
  private lowestMapping: number;
  /** The gaps between mappings, from the lowest. No two touch. */
  private readonly gaps: AddressRange[] = [];

  constructor(memory: GuestMemory, bounds: AddressRange) {
    this.memory = memory;
    this.bounds = bounds;
    this.heapEnd = bounds.start;
    this.lowestMapping = bounds.end;
  }

  /** Returns where the heap ends, which stays as it was if it cannot move there. */
  moveHeapEnd(end: number): number {
    if (end < this.bounds.start || end > this.lowestMapping) return this.heapEnd;
    if (end < this.heapEnd) this.clear(end, this.heapEnd);
    this.heapEnd = end;
    return end;
  }

  /** `size` is whole pages. Undefined if there is no room. */
  map(size: number): number | undefined {
    const at = this.gaps.findLastIndex(({ start, end }) => end - start >= size);
    if (at >= 0) {
      const { start, end } = this.gaps[at];
      this.gaps.splice(at, 1, ...(end - size > start ? [{ start, end: end - size }] : []));
      return end - size;
    }
    if (this.lowestMapping - size < this.heapEnd) return undefined;
    this.lowestMapping -= size;
    return this.lowestMapping;
  }

  /** As on Linux, the range may take in pages that are not mapped. */
  unmap(address: number, size: number): void {
    const { gaps } = this;
    let [start, end] = [Math.max(address, this.lowestMapping), Math.min(address + size, this.bounds.end)];
    if (start >= end) return;
    this.clear(start, end);
    const first = countBefore(gaps, (gap) => gap.end < start);
    const joined = gaps.splice(first, countBefore(gaps, (gap) => gap.start <= end) - first);
    [start, end] = [Math.min(start, joined[0]?.start ?? start), Math.max(end, joined.at(-1)?.end ?? end)];
    if (start === this.lowestMapping) this.lowestMapping = end;
    else gaps.splice(first, 0, { start, end });
  }

  private clear(start: number, end: number): void {
    this.memory.access(start, end - start, true).fill(0);
  }
}
