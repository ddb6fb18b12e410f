// A line for each instruction, with the registers and memory that it changed.
import { hex, hexBytes } from "../../../runtime/diagnostics/wording.ts";
import type { FileLayout, ProcessorSemantics } from "../../semantics/processor.ts";
import type { StoreWatcher } from "../access/memory-access.ts";
import type { GuestCode } from "../machine/guest-code.ts";
import type { GuestMemory } from "../machine/memory.ts";
import type { GuestThread } from "../machine/thread.ts";

const CHANGES_COLUMN = 56;

/** As in `r1 = 0xa`, or `v1 = [0x0, 0x4]` with a value for each lane. */
export function showRegister(
  processor: ProcessorSemantics,
  thread: GuestThread,
  layout: FileLayout,
  index: number,
): string {
  const { file, count, perLane } = layout;
  const lanes = Array.from({ length: perLane ? (processor.lanes?.count ?? 1) : 1 }, (_, lane) =>
    thread.get(file, index, lane),
  );
  const text = lanes.map(hex).join(", ");
  return `${file}${count > 1 ? index : ""} = ${perLane ? `[${text}]` : text}`;
}

export class Tracer {
  private readonly processor: ProcessorSemantics;
  private readonly code: GuestCode;
  private readonly write: (line: string) => void;
  private stores: { memory: GuestMemory; address: bigint; size: number }[] = [];

  constructor(processor: ProcessorSemantics, code: GuestCode, write: (line: string) => void) {
    this.processor = processor;
    this.code = code;
    this.write = write;
  }

  /** Stores that follow one another are shown as one. */
  readonly noteStore: StoreWatcher = (memory, address, size) => {
    const last = this.stores.at(-1);
    const isNext = last?.memory === memory && last.address + BigInt(last.size) === address;
    if (isNext && !memory.areas.some((area) => BigInt(area.address) === address)) last.size += size;
    else this.stores.push({ memory, address, size });
  };

  show(thread: GuestThread, step: () => void): void {
    const files = [...this.processor.files.values()];
    const before = files.map(({ file, count }) => thread.bytes(file, 0, count).slice());
    const text = this.code.describe(thread.pc);
    this.stores = [];
    step();
    const changes = files.flatMap((layout, at) => {
      const after = thread.bytes(layout.file, 0, layout.count);
      const changed = new Set<number>();
      for (let byte = 0; byte < after.length; byte++)
        if (after[byte] !== before[at][byte]) changed.add(Math.floor(byte / layout.stride));
      return Array.from(changed, (index) => showRegister(this.processor, thread, layout, index));
    });
    for (const { memory, address, size } of this.stores)
      changes.push(`${memory.name}[${hex(address)}] = ${hexBytes(memory.access(address, size, false))}`);
    this.write(changes.length === 0 ? text : `${text.padEnd(CHANGES_COLUMN - 1)} ${changes.join(", ")}`);
  }
}
