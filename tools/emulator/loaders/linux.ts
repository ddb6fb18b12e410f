// A static Linux executable. It gets standard input and output and its own memory, and nothing else.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { FileView } from "../../elf/file-view.ts";
import { readElf } from "../../elf/reader.ts";
import { programHeaders, SEGMENT } from "../../elf/section-headers.ts";
import { guestFault } from "../machine/faults.ts";
import type { GuestMemory } from "../machine/memory.ts";
import type { GuestThread } from "../machine/thread.ts";
import type { Emulator } from "../run/emulator.ts";
import { ProcessMemory, toPage } from "./process-memory.ts";
import { GUEST_PAGE, loadSegments } from "./segments.ts";

export interface LinuxOptions {
  /** The program's name, and its first argument. */
  readonly path?: string;
  readonly args?: readonly string[];
  /** Fills some of the buffer from standard input, and returns how much. By default the input is empty. */
  readonly read?: (buffer: Uint8Array) => number;
  /** The descriptor is 1 or 2. The bytes are valid during the call. */
  readonly write?: (descriptor: number, bytes: Uint8Array) => void;
}

const EXECUTABLE = 2;
const STACK_SIZE = 2 ** 23;
const ERROR = {
  badDescriptor: -9n,
  noMemory: -12n,
  notTerminal: -25n,
  notSeekable: -29n,
  noDevice: -19n,
  invalid: -22n,
};
const AUXILIARY = { headers: 3, headerSize: 4, headerCount: 5, pageSize: 6, entry: 9, random: 25 };
const MAPPING = { fixed: 0x10n, anonymous: 0x20n };

export class LinuxProcess {
  readonly thread: GuestThread;
  /** Set once it has exited. */
  exitCode: number | undefined;
  private readonly emulator: Emulator;
  private readonly options: LinuxOptions;
  private readonly memory: GuestMemory;
  private readonly wordSize: number;
  private readonly allocator: ProcessMemory;

  constructor(emulator: Emulator, bytes: Uint8Array, options: LinuxOptions = {}) {
    const { path = "<input>" } = options;
    const elf = readElf(bytes, path);
    const file = new FileView(bytes, path);
    if (elf.type !== EXECUTABLE || programHeaders(file).some(({ kind }) => kind === SEGMENT.interpreter))
      fail(`'${path}' is not a static executable: link it with -static`);
    this.emulator = emulator;
    this.options = options;
    this.memory = emulator.memory();
    this.wordSize = elf.addressSize;
    const { area, end } = loadSegments(emulator, bytes, elf, { path, size: emulator.memoryCap });
    const top = area.address + area.size;
    const free = { start: toPage(end), end: toPage(top - STACK_SIZE) };
    this.allocator = new ProcessMemory(this.memory, free);
    if (free.end < free.start)
      fail(`'${path}' leaves no room for a stack in ${emulator.memoryCap / 2 ** 20} MiB of memory`);
    emulator.host = { ...emulator.host, systemCall: (name, values) => this.systemCall(name, values) };
    this.thread = emulator.newThread(elf.entry);
    emulator.start(this.thread, this.fillStack(top, file, [path, ...(options.args ?? [])]));
  }

  /** Runs it to its end, and returns its exit code. */
  run(): number {
    const reason = this.emulator.run(this.thread);
    if (this.exitCode === undefined)
      throw this.emulator.fault(`the program came to a '${reason}' before it exited`, this.thread.pc);
    return this.exitCode;
  }

  /** The count of arguments, the arguments, an empty environment and the auxiliary vector. Returns where they start. */
  private fillStack(top: number, file: FileView, args: readonly string[]): number {
    const { wordSize, memory } = this;
    const texts = args.map((text) => new TextEncoder().encode(`${text}\0`));
    if (texts.reduce((sum, { length }) => sum + length + wordSize, 0) > STACK_SIZE / 4)
      fail("the arguments are longer than 2 MiB");
    // The "random" bytes are zeros, so that every run is the same.
    let at = top - 16;
    const pointers = texts.map((text) => {
      at -= text.length;
      memory.access(at, text.length, true).set(text);
      return at;
    });
    const headers = programHeaders(file);
    // The ELF header's `e_phoff` and `e_phentsize`.
    const [table, headerSize] = [file.number(24 + wordSize), file.number(30 + 3 * wordSize, 2)];
    const holder = headers.find(
      ({ kind, offset, size }) => kind === SEGMENT.load && table >= offset && table < offset + size,
    );
    const words = [
      ...[args.length, ...pointers, 0, 0],
      ...(holder ? [AUXILIARY.headers, holder.address + table - holder.offset] : []),
      ...[AUXILIARY.headerSize, headerSize, AUXILIARY.headerCount, headers.length],
      ...[AUXILIARY.pageSize, GUEST_PAGE, AUXILIARY.entry, this.thread.pc, AUXILIARY.random, top - 16, 0, 0],
    ];
    const start = Math.floor((at - words.length * wordSize) / 16) * 16;
    for (const [index, word] of words.entries()) {
      const bytes = memory.access(start + index * wordSize, wordSize, true);
      for (let byte = 0; byte < wordSize; byte++) bytes[byte] = Math.floor(word / 256 ** byte) % 256;
      if (!file.littleEndian) bytes.reverse();
    }
    return start;
  }

  private wordAt(address: bigint): bigint {
    const bytes = [...this.memory.access(address, this.wordSize, false)];
    if (!this.emulator.codec.instructionSet.conventions.bigEndian) bytes.reverse();
    return bytes.reduce((high, byte) => (high << 8n) | BigInt(byte), 0n);
  }

  private write(descriptor: bigint, address: bigint, size: bigint): bigint {
    if (descriptor !== 1n && descriptor !== 2n) return ERROR.badDescriptor;
    const bytes = this.memory.access(address, Number(size), false);
    this.options.write?.(Number(descriptor), bytes);
    return size;
  }

  private systemCall(name: string, [a = 0n, b = 0n, c = 0n, d = 0n]: readonly bigint[]): bigint {
    switch (name) {
      case "exit":
      case "exit_group":
        this.exitCode = Number(a & 0xffn);
        this.emulator.stop("exit");
        return a;
      case "read":
        if (a !== 0n) return ERROR.badDescriptor;
        return BigInt(this.options.read?.(this.memory.access(b, Number(c), true)) ?? 0);
      case "write":
        return this.write(a, b, c);
      case "writev": {
        const word = BigInt(this.wordSize);
        let total = 0n;
        for (let at = b; at < b + 2n * word * c && total >= 0n; at += 2n * word)
          total += this.write(a, this.wordAt(at), this.wordAt(at + word));
        return total;
      }
      case "brk":
        return BigInt(this.allocator.moveHeapEnd(Number(a)));
      case "mmap":
        // An address that is not fixed is only a hint.
        if (d & MAPPING.fixed || !(d & MAPPING.anonymous)) return ERROR.noDevice;
        return b === 0n ? ERROR.invalid : BigInt(this.allocator.map(toPage(Number(b))) ?? ERROR.noMemory);
      case "munmap":
        if (b === 0n || a % BigInt(GUEST_PAGE) !== 0n) return ERROR.invalid;
        this.allocator.unmap(Number(a), toPage(Number(b)));
        return 0n;
      case "close":
        return a <= 2n ? 0n : ERROR.badDescriptor;
      case "ioctl":
        return a <= 2n ? ERROR.notTerminal : ERROR.badDescriptor;
      case "lseek":
        return a <= 2n ? ERROR.notSeekable : ERROR.badDescriptor;
      case "getpid":
      case "set_tid_address":
        return 1n;
      default:
        return guestFault(`the system call '${name}' is not supported`);
    }
  }
}
