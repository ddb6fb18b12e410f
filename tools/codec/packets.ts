// Instructions and packets as values, where a bundle hook provides them.
import type { Bundler, PacketCodec } from "../../runtime/codec/bundles.ts";
import type { Effects } from "../../runtime/codec/effects.ts";
import type { Instruction, Undecoded } from "../../runtime/codec/instruction.ts";
import type { Packet } from "../../runtime/codec/packet.ts";
import { fail } from "../../runtime/diagnostics/index.ts";
import { type Register, sameMeaning } from "../../runtime/operands/meaning.ts";

export function packetCodecOf(bundler: Bundler | undefined): PacketCodec {
  if (bundler === undefined) return fail("this processor's instructions do not come in packets");
  return bundler.packets ?? fail("this processor's bundle hook does not give packets as values");
}

/** Each packet of some code in turn, and the bytes between them that are none. */
export function* packetsIn(
  bundler: Bundler | undefined,
  bytes: Uint8Array,
  address: number,
): Generator<Packet | Undecoded> {
  const codec = packetCodecOf(bundler);
  for (let at = 0; bundler && at < bytes.length; ) {
    const packet = codec.decodePacket(bytes, at, address + at);
    const { size } = bundler;
    yield packet ?? { record: undefined, address: address + at, size, bytes: bytes.subarray(at, at + size) };
    at += size;
  }
}

export function* instructionsIn(packets: Iterable<Packet | Undecoded>): Generator<Instruction | Undecoded> {
  for (const packet of packets) {
    if (!("instructions" in packet)) yield packet;
    else for (let index = 0; index < packet.instructions.length; index++) yield packet.instructions[index];
  }
}

/** What several instructions do together. The target is that of the first that has one. */
export function joinEffects(parts: readonly Effects[]): Effects {
  const some = (flag: keyof Effects): boolean => parts.some((part) => part[flag]);
  const registers = (access: "reads" | "writes"): Register[] =>
    parts
      .flatMap((part) => part[access])
      .filter((register, index, all) => all.findIndex((other) => sameMeaning(other, register)) === index);
  const transfers = parts.filter(({ branches, calls, returns, ends }) => branches || calls || returns || ends);
  return {
    reads: registers("reads"),
    writes: registers("writes"),
    loads: some("loads"),
    stores: some("stores"),
    branches: some("branches"),
    calls: some("calls"),
    returns: some("returns"),
    ends: some("ends"),
    isConditional: transfers.length > 0 && transfers.every(({ isConditional }) => isConditional),
    fallsThrough: parts.every(({ fallsThrough }) => fallsThrough),
    target: parts.find(({ target }) => target !== undefined)?.target,
  };
}
