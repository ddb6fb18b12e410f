// One packet, or one instruction by itself, to code and the ways out of it.
import type { Packet } from "../../../runtime/codec/packet.ts";
import type { ProcessorSemantics } from "../../semantics/processor.ts";
import { I32 } from "../../semantics/scalar-types.ts";
import { type Formula, SemanticsError } from "../../semantics/table.ts";
import { flatten, getLocal, i32, setLocal, type Wasm } from "../../semantics/wasm.ts";
import { MemoryAccess, type StoreWatcher } from "../access/memory-access.ts";
import { type ControlServices, PacketControl } from "../access/packet-control.ts";
import { NeedsWrittenFlags, PacketState } from "../access/packet-state.ts";
import type { TreeWalker } from "../access/tree-walker.ts";
import type { GuestMemory } from "../machine/memory.ts";
import { type Computed, constantOf, type FunctionBuilder } from "../wasm/function-builder.ts";
import { checkCode } from "../wasm/host-checks.ts";
import { Translator } from "./translator.ts";

export interface TranslationServices extends ControlServices {
  readonly processor: ProcessorSemantics;
  readonly isBigEndian: boolean;
  memoryNamed(name: string): GuestMemory;
  /** The packet at an address, or why there is none. It is undefined where a program ends by running off its code. */
  fetch(address: number): Packet | string | undefined;
  /** The low word of one of the running thread's scalar registers. */
  currentValue(offset: number): number;
}

export interface PacketExit {
  /** Without one, it is taken if none before it is. */
  readonly condition?: Wasm;
  readonly target: Computed;
  /** Whether control is expected back at the next packet. A wrong guess costs only time. */
  readonly isCall?: boolean;
}

/** The constants that scalar registers were last given, by their offsets. They are only guesses: another path may give others. */
export type KnownConstants = ReadonlyMap<number, bigint>;

export interface TranslatedPacket {
  readonly address: number;
  readonly next: number;
  readonly instructionCount: number;
  readonly code: Uint8Array;
  readonly exits: readonly PacketExit[];
  readonly mayStop: boolean;
  /** The cells that it reads and writes, as sets of `RegisterCell.bit`. */
  readonly uses: bigint;
  readonly defines: bigint;
  /** Those that it puts in registers. */
  readonly constants: KnownConstants;
  /** Whether an exit rests on a guess, which may be better in another region. */
  readonly guesses?: boolean;
}

export class PacketTranslator {
  private readonly services: TranslationServices;
  private readonly builder: FunctionBuilder;
  private readonly memory: MemoryAccess;
  /** By address. Regions overlap, since each target of a computed jump starts one. */
  private readonly translated = new Map<number, TranslatedPacket>();

  constructor(services: TranslationServices, builder: FunctionBuilder, watcher?: StoreWatcher) {
    this.services = services;
    this.builder = builder;
    this.memory = new MemoryAccess(builder, services.isBigEndian, watcher);
  }

  translate(address: number, constants: KnownConstants): TranslatedPacket {
    const packet = this.translated.get(address) ?? this.translateAnew(address, constants);
    if (!packet.guesses && packet.instructionCount > 0) this.translated.set(address, packet);
    return packet;
  }

  /** What cannot be translated becomes a fault, since it may never be reached. */
  private translateAnew(address: number, constants: KnownConstants): TranslatedPacket {
    const packet = this.services.fetch(address);
    this.builder.site = { address };
    if (packet === undefined) return this.statements(address, [["halt"]]);
    if (typeof packet === "string") return this.faulting(address, packet);
    return this.attempt(packet, constants, (translator) => {
      const { instructions, marks } = packet;
      const { table } = this.services.processor;
      return [
        ...instructions.map((instruction) => () => {
          this.builder.site = { address, instruction };
          translator.instruction = instruction;
          return this.instructionCode(translator);
        }),
        ...marks.map((mark) => () => {
          translator.instruction = undefined;
          const { body } = table.marks.find((each) => each.marks.includes(mark)) ?? {};
          return body
            ? this.bodyCode(translator, body)
            : this.builder.fault(() => `the mark '${mark}' has no semantics`);
        }),
      ];
    });
  }

  /** Statements that belong to no instruction. `operands` are their `$names`. */
  statements(address: number, body: readonly Formula[], operands: Record<string, number> = {}): TranslatedPacket {
    return this.attempt({ address, size: 0, instructions: [], marks: [] }, new Map(), (translator) => {
      translator.instruction = {
        record: "",
        mnemonic: "",
        format: "",
        opcode: 0,
        size: 0,
        address,
        operands,
        fields: {},
      };
      return [() => this.bodyCode(translator, body)];
    });
  }

  private bodyCode(translator: TreeWalker, body: readonly Formula[]): Wasm {
    return translator.statementWith({}, this.services.processor.statements(body));
  }

  private instructionCode(translator: Translator): Wasm {
    const { processor, host } = this.services;
    const instruction = translator.instruction as Packet["instructions"][number];
    const behavior = processor.behaviorOf(instruction.record);
    if (behavior === undefined) throw new NoSemantics(`${instruction.record} has no semantics`);
    const check = host.inspect?.(instruction);
    const around = behavior.isBare
      ? []
      : processor.table.enclosures.filter(({ formats }) => formats.includes(instruction.format));
    const from = (depth: number, walker: TreeWalker): Wasm => {
      const outer = walker.enclosed;
      walker.enclosed = depth < around.length ? (inner) => from(depth + 1, inner) : undefined;
      const code = this.bodyCode(walker, (around[depth] ?? behavior).body);
      walker.enclosed = outer;
      return code;
    };
    return [check ? checkCode(this.builder, check) : [], from(0, translator)];
  }

  private attempt(
    packet: Packet,
    known: KnownConstants,
    membersOf: (translator: Translator) => (() => Wasm)[],
    hasWrittenFlags = false,
  ): TranslatedPacket {
    const { builder, services, memory } = this;
    const { processor } = services;
    const { address, size, instructions, marks } = packet;
    const next = (address + size) % 2 ** 32;
    builder.startPacket();
    const state = new PacketState(builder, processor.stateSize, hasWrittenFlags);
    const control = new PacketControl(builder, state, services);
    const memoryNamed = (name: string): GuestMemory => services.memoryNamed(name);
    const translator = new Translator(
      { processor, builder, state, control, memory, marks, memoryNamed },
      address,
      next,
    );
    let body: Wasm;
    try {
      const members = membersOf(translator).map((translate, member) => {
        state.member = member;
        return translate();
      });
      body = state.finish(members);
    } catch (failure) {
      if (failure instanceof NeedsWrittenFlags) return this.attempt(packet, known, membersOf, true);
      if (!(failure instanceof SemanticsError)) throw failure;
      const lead =
        failure instanceof NoSemantics
          ? ""
          : `in the semantics of ${builder.site.instruction?.record ?? "the machine"}, `;
      return this.faulting(address, lead + failure.message);
    }
    const flags = control.jumps.map(({ flag }) => (flag === undefined ? [] : [i32.of(0), setLocal(flag)]));
    const code = flatten([flags, body]);
    const { exits, guesses } = this.exitsOf(control, state, { next, count: instructions.length, known });
    const given = Array.from(state.constants, ([offset, { value }]) => [offset, value] as const);
    const constants = new Map(processor.table.marks.length > 0 ? given : []);
    const { uses, defines } = state;
    return {
      address,
      next,
      instructionCount: instructions.length,
      code,
      exits,
      mayStop: control.mayStop,
      uses,
      defines,
      constants,
      guesses,
    };
  }

  /** `count` is that of the packet's instructions. Its other members are marks. */
  private exitsOf(
    control: PacketControl,
    state: PacketState,
    { next, count, known }: { next: number; count: number; known: KnownConstants },
  ): Pick<TranslatedPacket, "exits" | "guesses"> {
    const { builder, services } = this;
    let guesses = false;
    const exits: PacketExit[] = [];
    for (const { member, target, source, flag } of control.jumps) {
      const condition = flag === undefined ? undefined : getLocal(flag);
      // The end of a hardware loop goes where a register says, which is most likely where it was last set to.
      const cell = member < count ? undefined : [...builder.cells.values()].find(({ local }) => local === source);
      if (cell) {
        guesses = true;
        const guess = constantOf(I32, known.get(cell.offset) ?? services.currentValue(cell.offset));
        exits.push({
          condition: [target.code, guess.code, i32.eq, condition ? [condition, i32.and] : []],
          target: guess,
        });
      }
      // A jump is taken for a call if its instruction also puts the next address in a register.
      const links = [...state.constants.values()].some((each) => each.member === member && each.value === BigInt(next));
      exits.push({ condition, target, isCall: links && target.constant !== BigInt(next) });
      if (condition === undefined) break;
    }
    if (exits.length === 0 || exits[exits.length - 1].condition !== undefined) {
      const target = constantOf(I32, next);
      // A target that is not a constant keeps the region from going on after a halt or a trap.
      exits.push({ target: control.isLast ? { type: I32, code: target.code } : target });
    }
    return { exits, guesses };
  }

  private faulting(address: number, message: string): TranslatedPacket {
    this.builder.lane = undefined;
    const code = flatten(this.builder.fault(() => message));
    return {
      address,
      next: address,
      instructionCount: 0,
      code,
      exits: [],
      mayStop: false,
      uses: 0n,
      defines: 0n,
      constants: new Map(),
    };
  }
}

class NoSemantics extends SemanticsError {}
