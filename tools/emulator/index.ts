// The package's `tdgen/runtime/emulator`.
export { type Packable, unpackMessage } from "../elf/message-pack.ts";
export type { Formula, SemanticsTable } from "../semantics/table.ts";
export { DEFAULT_MEMORY_CAP, Emulator, type EmulatorOptions } from "./emulator.ts";
export { GuestFault, guestFault } from "./faults.ts";
export { loadFlatBinary } from "./flat-binary.ts";
export type { HostCheck } from "./host-checks.ts";
export { type LinuxOptions, LinuxProcess } from "./linux.ts";
export type { AreaOptions, GuestMemory, MappedArea } from "./memory.ts";
export type { EmulatorHost } from "./packet-control.ts";
export { loadSegments } from "./segments.ts";
export type { GuestThread } from "./thread.ts";
