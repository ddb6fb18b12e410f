// The rules about which instructions may share a packet. Each check returns the rule that is broken, if one is.
import { canShare } from "./bits.js";
import { IS } from "./operation.js";
import type { PacketBuffer, PacketMember } from "./packet.js";

export function checkGrouping(packet: PacketBuffer): string | undefined {
  const { kinds } = packet;
  if (packet.count === 1 && packet.loopEnds === 0) return undefined;
  return (
    (kinds & IS.exclusive ? checkCompany(packet) : undefined) ??
    (kinds & IS.branch ? checkBranches(packet) : undefined) ??
    (kinds & IS.vector ? checkVectors(packet) : undefined)
  );
}

function checkCompany(packet: PacketBuffer): string | undefined {
  const all = packet.instructions.slice(0, packet.count);
  for (const instruction of all) {
    const { alone, onlyWithArithmetic } = instruction.operation.traits;
    if (alone) return packet.blame(instruction, "this instruction must be alone in its packet");
    if (onlyWithArithmetic && all.some((other) => other !== instruction && !other.operation.traits.arithmetic))
      return packet.blame(
        instruction,
        "this instruction shares a packet only with ALU32 and integer XTYPE instructions",
      );
  }
  return undefined;
}

function checkBranches(packet: PacketBuffer): string | undefined {
  let first: PacketMember | undefined;
  let second: PacketMember | undefined;
  for (let index = 0; index < packet.count; index++) {
    const instruction = packet.instructions[index];
    if (!(instruction.operation.kinds & IS.branch)) continue;
    if (packet.loopEnds !== 0) return packet.blame(instruction, "a packet that ends a hardware loop cannot branch");
    if (second !== undefined) return packet.blame(instruction, "a packet has at most two branches");
    if (first === undefined) first = instruction;
    else second = instruction;
  }
  if (first === undefined || second === undefined) return undefined;
  const only = [first, second].find(({ operation }) => !operation.traits.mayFollow);
  if (only) return packet.blame(only, "this branch must be the only one in its packet");
  return first.operation.traits.mayLead
    ? undefined
    : packet.blame(first, "the first of two branches must be conditional");
}

/** By instruction. It is filled again for each packet. */
const pipes: (readonly number[])[] = [];

function checkVectors(packet: PacketBuffer): string | undefined {
  const { instructions } = packet;
  for (let index = 1; index < packet.count && packet.kinds & (IS.load | IS.store); index++) {
    const { vectorAccess } = instructions[index].operation.traits;
    for (let earlier = 0; vectorAccess !== undefined && earlier < index; earlier++) {
      if (instructions[earlier].operation.traits.vectorAccess === vectorAccess)
        return packet.blame(instructions[index], `a packet has only one ${vectorAccess}`);
    }
  }
  for (let index = 0; index < packet.count; index++) pipes[index] = instructions[index].operation.pipes;
  if (canShare(pipes, 0, packet.count)) return undefined;
  const culprit = instructions.find((_, index) => !canShare(pipes, 0, index + 1));
  return packet.blame(
    culprit,
    "no HVX pipe is left for this instruction: there is one to permute, one to shift and two to multiply",
  );
}
