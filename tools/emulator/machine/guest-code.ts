// The guest's instructions: how they are fetched, and how they are shown in faults and traces.
import type { Instruction } from "../../../runtime/codec/instruction.ts";
import type { Packet } from "../../../runtime/codec/packet.ts";
import { unlessFaulty } from "../../../runtime/diagnostics/index.ts";
import { hex, hexBytes, printable } from "../../../runtime/diagnostics/wording.ts";
import type { Codec } from "../../codec/codec.ts";
import type { GuestMemory } from "./memory.ts";

export interface GuestSymbol {
  readonly name: string;
  readonly address: number;
}

export class GuestCode {
  /** They name places in faults and traces. */
  symbols: readonly GuestSymbol[] = [];
  /** The addresses at which functions are known to start. */
  readonly functions = new Set<number>();
  /** Coming to this address ends the program, as the end of a flat binary does. */
  end: number | undefined;
  private readonly codec: Codec;
  private readonly memory: GuestMemory;

  constructor(codec: Codec, memory: GuestMemory) {
    this.codec = codec;
    this.memory = memory;
  }

  /** An instruction by itself is a packet of one. A string says why there is none. */
  packetAt(address: number): Packet | string {
    const { codec } = this;
    const bytes = this.memory.codeAt(address);
    if (bytes === undefined) return `there is no code at ${hex(address)}`;
    const found = codec.bundler?.packets ? codec.decodePacket(bytes, 0, address) : codec.decode(bytes, 0, address);
    if (found === undefined)
      return `the bytes ${hexBytes(bytes.subarray(0, codec.instructionSet.conventions.wordSize))} start no instruction`;
    return "instructions" in found ? found : { address, size: found.size, instructions: [found], marks: [] };
  }

  /** As `packetAt`, for translation. From now on, its bytes may not change. */
  fetch(address: number): Packet | string | undefined {
    if (address === this.end) return undefined;
    const packet = this.packetAt(address);
    if (typeof packet !== "string") for (let at = 0; at < packet.size; at++) this.memory.translated.add(address + at);
    return packet;
  }

  /** As in `0x10094 <main+0x8>: add r0, r0, r1`. */
  describe(address: number): string {
    let symbol: GuestSymbol | undefined;
    const packet = this.packetAt(address);
    for (const each of this.memory.codeAt(address) ? this.symbols : [])
      if (each.address <= address && each.address >= (symbol?.address ?? 0)) symbol = each;
    const offset = symbol && address > symbol.address ? `+${hex(address - symbol.address)}` : "";
    const place = hex(address) + (symbol ? ` <${printable(symbol.name)}${offset}>` : "");
    return typeof packet === "string" ? place : `${place}: ${this.textOf(packet)}`;
  }

  private textOf(packet: Packet): string {
    const text = unlessFaulty(() => this.codec.print(this.codec.bundler?.packets ? packet : packet.instructions[0]));
    // The hardware may run what the assembler refuses.
    return text?.trim().replace(/\s+/g, " ") ?? packet.instructions.map(({ record }: Instruction) => record).join("; ");
  }
}
