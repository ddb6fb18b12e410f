// The package's `tdgen/runtime/emulator`.
export { type Packable, unpackMessage } from "../elf/message-pack.ts";
export type { Formula, SemanticsTable } from "../semantics/table.ts";
export type { EmulatorHost } from "./access/packet-control.ts";
export { loadFlatBinary } from "./loaders/flat-binary.ts";
export { type LinuxOptions, LinuxProcess } from "./loaders/linux.ts";
export { loadSegments } from "./loaders/segments.ts";
export { GuestFault, guestFault } from "./machine/faults.ts";
export type { AreaOptions, GuestMemory, MappedArea } from "./machine/memory.ts";
export type { GuestThread } from "./machine/thread.ts";
export { DEFAULT_MEMORY_CAP, Emulator, type EmulatorOptions } from "./run/emulator.ts";
export type { HostCheck } from "./wasm/host-checks.ts";
