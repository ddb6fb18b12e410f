// Runs a guest's threads: decode, translate a region to WebAssembly, keep it, and call it.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Codec } from "../../codec/codec.ts";
import { ProcessorSemantics } from "../../semantics/processor.ts";
import type { SemanticsTable } from "../../semantics/table.ts";
import type { EmulatorHost } from "../access/packet-control.ts";
import { Arena, CONTROL } from "../machine/arena.ts";
import { GuestFault, UnplacedFault } from "../machine/faults.ts";
import { GuestCode } from "../machine/guest-code.ts";
import { GuestMemory } from "../machine/memory.ts";
import { GuestThread } from "../machine/thread.ts";
import { blocksOf, blocksOfOne, discover, MOST_IN_REGION } from "../translate/flow-graph.ts";
import { PacketTranslator, type TranslatedPacket, type TranslationServices } from "../translate/packet.ts";
import { regionCode } from "../translate/region.ts";
import { Dispatcher, type RegionFunction } from "../wasm/dispatcher.ts";
import { type CodeSite, FunctionBuilder, type HostCallback } from "../wasm/function-builder.ts";
import { Tracer } from "./trace.ts";

export interface EmulatorOptions {
  /** Which of the semantics' processors it is, if not the one of the codec's name. */
  readonly processor?: string;
  /** The most bytes that may be mapped. */
  readonly memoryCap?: number;
  /** The most instructions that all threads together may run. One more is a fault. */
  readonly maxSteps?: number;
  /** Gets a line for each instruction, with what it changed. */
  readonly trace?: (line: string) => void;
  /** Called every few million instructions, with the address that has been reached. */
  readonly progress?: (instructions: number, address: number) => void;
}

interface RegionTranslation {
  readonly builder: FunctionBuilder;
  readonly packets: PacketTranslator;
  /** The addresses at which regions can be entered, and all that are in one. */
  readonly entries: Map<number, RegionFunction>;
  readonly covered: Set<number>;
}

export const DEFAULT_MEMORY_CAP = 2 ** 29;
const FUEL_AT_ONCE = 1 << 21;
const MOST_OVERDRAFT = 16 * FUEL_AT_ONCE;
/** The most that can run after the fuel is gone: a region, whose last packet may take it past its limit. */
const MOST_OVERRUN = 2 * MOST_IN_REGION;

export class Emulator {
  readonly processor: ProcessorSemantics;
  readonly codec: Codec;
  readonly code: GuestCode;
  /** Set it before the first run. */
  host: EmulatorHost = {};
  readonly memoryCap: number;
  private readonly options: EmulatorOptions;
  private readonly arena = new Arena();
  private readonly memories = new Map<string, GuestMemory>();
  private readonly dispatcher: Dispatcher;
  private readonly callbacks: { callback: HostCallback; argumentCount: number; site: CodeSite }[] = [];
  private readonly steps = new Map<number, RegionFunction>();
  private readonly tracer: Tracer | undefined;
  /** All regions share it. */
  private translation: RegionTranslation | undefined;
  private reason: string | undefined;
  /** The count of instructions when the fuel comes to zero. */
  private fuelEnd = 0;
  private mapped = 0;

  constructor(codec: Codec, semantics: SemanticsTable, options: EmulatorOptions = {}) {
    const { arena } = this;
    this.codec = codec;
    this.options = options;
    this.memoryCap = options.memoryCap ?? DEFAULT_MEMORY_CAP;
    this.processor = new ProcessorSemantics(semantics, options.processor ?? codec.instructionSet.name);
    this.dispatcher = new Dispatcher(arena, {
      callBack: (id, lane) => this.callBack(id, lane),
      refuel: (pc) => this.refuel(pc),
      translate: (pc) => this.translate(pc),
    });
    const owner = { arena, reserve: (size: number) => this.reserve(size), forgetCode: () => this.forgetCode() };
    for (const space of this.processor.table.memories) this.memories.set(space.name, new GuestMemory(space, owner));
    this.code = new GuestCode(codec, this.memory());
    this.tracer = options.trace && new Tracer(this.processor, this.code, options.trace);
  }

  /** How many have run, in all threads. After a fault, the last few may be missing. */
  get instructions(): number {
    return this.fuelEnd - this.arena.word(CONTROL.fuel);
  }

  /** One of the description's memories, by default the first. */
  memory(name = this.processor.table.memories[0].name): GuestMemory {
    return this.memories.get(name) ?? fail(`the description has no memory called '${name}'`);
  }

  newThread(pc = 0): GuestThread {
    return Object.assign(new GuestThread(this.arena, this.processor), { pc });
  }

  /** Does to a thread what the description says of a program's start. */
  start(thread: GuestThread, stack: number): void {
    const { start } = this.processor.table;
    this.enter(thread);
    this.execute(
      this.single((packets) => packets.statements(thread.pc, start, { stack })),
      thread.pc,
    );
  }

  /** Runs until the thread halts or pauses, or the host stops it. Returns "halt", or the string of the pause or stop. */
  run(thread: GuestThread): string {
    for (this.enter(thread); this.reason === undefined; ) {
      if (this.tracer || this.stepsLeft <= MOST_OVERRUN) this.step(thread);
      else {
        this.arena.setWord(CONTROL.stop, 0);
        thread.pc = this.execute(this.dispatcher.runUntil, thread.pc);
      }
    }
    return this.reason;
  }

  /** Runs one instruction or packet. Returns what `run` would if the thread stops there. */
  step(thread: GuestThread): string | undefined {
    const { pc } = thread;
    if (this.stepsLeft <= 0 && pc !== this.code.end)
      throw this.fault(`stopped after ${this.instructions} instructions, which is the limit`, pc);
    this.enter(thread);
    if (this.arena.word(CONTROL.fuel) < 0) this.refuel(pc);
    const step = remember(this.steps, pc, () => this.single((packets) => packets.translate(pc, new Map())));
    const run = (): void => {
      thread.pc = this.execute(step, pc);
    };
    if (this.tracer && pc !== this.code.end) this.tracer.show(thread, run);
    else run();
    return this.reason;
  }

  /** From a host's callback: makes `run` return this after the current instruction. */
  stop(reason: string): void {
    this.reason = reason;
    this.arena.setWord(CONTROL.stop, 1);
  }

  /** An error that names an instruction, for a fault that is found between runs. */
  fault(message: string, address: number, lane?: number): GuestFault {
    return new GuestFault(message, address, lane, this.code.describe(address));
  }

  private get stepsLeft(): number {
    return (this.options.maxSteps ?? Number.POSITIVE_INFINITY) - this.instructions;
  }

  private enter(thread: GuestThread): void {
    this.reason = undefined;
    this.arena.setWord(CONTROL.thread, thread.offset);
  }

  private execute(code: Dispatcher["runUntil"], pc: number): number {
    try {
      return code(pc, 0, 0) >>> 0;
    } catch (failure) {
      const trap = this.arena.word(CONTROL.trap);
      this.arena.setWord(CONTROL.trap, 0);
      if (trap > 0) this.callBack(trap - 1, -1);
      throw failure;
    }
  }

  /** Near the limit, it stops the translated code, and single steps do the rest. */
  private refuel(pc: number): void {
    const { instructions, arena } = this;
    const fuel = Math.min(FUEL_AT_ONCE, this.stepsLeft - MOST_OVERRUN);
    if (fuel <= 0) arena.setWord(CONTROL.stop, 1);
    if (this.fuelEnd > 0 && this.reason === undefined) this.host.tick?.();
    const given = fuel > 0 ? fuel : FUEL_AT_ONCE;
    this.fuelEnd = instructions + given;
    arena.setWord(CONTROL.fuel, given);
    arena.setWord(CONTROL.leastFuel, -Math.max(0, Math.min(MOST_OVERDRAFT, this.stepsLeft - MOST_OVERRUN - given)));
    this.options.progress?.(instructions, pc);
  }

  private callBack(id: number, given: number): void {
    const { callback, argumentCount, site } = this.callbacks[id];
    const lane = given < 0 ? undefined : given;
    const values: bigint[] = [];
    for (let at = 0; at < argumentCount; at++)
      values.push(this.arena.view.getBigUint64(CONTROL.arguments + 8 * at, true));
    try {
      const result = callback(values, lane);
      this.arena.view.setBigUint64(CONTROL.arguments, result ?? 0n, true);
    } catch (failure) {
      throw failure instanceof UnplacedFault ? this.fault(failure.message, site.address, lane) : failure;
    }
  }

  private newTranslation(): RegionTranslation {
    const { processor, host, arena, tracer } = this;
    const services: TranslationServices = {
      processor,
      host,
      isBigEndian: this.codec.instructionSet.conventions.bigEndian,
      memoryNamed: (name) => this.memory(name),
      fetch: (address) => this.code.fetch(address),
      stop: (reason) => this.stop(reason),
      currentValue: (offset) => arena.word(arena.word(CONTROL.thread) + offset),
      systemCallName: (number) => processor.table.systemCalls.find((each) => BigInt(each.number) === number)?.name,
    };
    const builder = new FunctionBuilder(
      (callback, argumentCount, site) => this.callbacks.push({ callback, argumentCount, site }) - 1,
    );
    return {
      builder,
      packets: new PacketTranslator(services, builder, tracer?.noteStore),
      entries: new Map(),
      covered: new Set(),
    };
  }

  private translate(entry: number): RegionFunction {
    this.translation ??= this.newTranslation();
    const { builder, packets, entries, covered } = this.translation;
    const known = entries.get(entry);
    if (known) return known;
    // Otherwise each case of a switch would start another copy of its whole function.
    const others = covered.has(entry) ? entries : covered;
    const found = discover(
      entry,
      // What runs on into another function has most likely made a call that never returns.
      (address, fallsThrough) => others.has(address) || (fallsThrough && this.code.functions.has(address)),
      (address, known) => packets.translate(address, known),
    );
    for (const address of found.keys()) covered.add(address);
    const blocks = blocksOf(entry, found);
    const code = regionCode(blocks, builder, (target) => this.dispatcher.callSlot(target));
    const region = this.dispatcher.compile(builder.locals, code);
    for (const { target } of blocks[0].packets[0].exits) remember(entries, Number(target.constant), () => region);
    return region;
  }

  /** A region of one packet. */
  private single(translate: (packets: PacketTranslator) => TranslatedPacket): RegionFunction {
    const { builder, packets } = this.newTranslation();
    return this.dispatcher.compile(builder.locals, regionCode(blocksOfOne(translate(packets)), builder));
  }

  private reserve(size: number): void {
    if (this.mapped + size > this.memoryCap)
      fail(`the guest needs more than ${this.memoryCap / 2 ** 20} MiB of memory, which is its cap`);
    this.mapped += size;
  }

  private forgetCode(): void {
    this.dispatcher.forget();
    this.steps.clear();
    this.translation = undefined;
    for (const { translated } of this.memories.values()) translated.clear();
  }
}
