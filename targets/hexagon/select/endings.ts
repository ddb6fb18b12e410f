// Packs a run that ends in a jump, a call or a return. That goes in the last packet, with the comparison that it tests.
import type { Unit } from "tdgen/runtime/isel";
import { takes } from "./combine.js";
import type { Task } from "./dependences.js";
import { changed, isReady, pack, raise } from "./packer.js";
import type { Issued, PacketResources } from "./resources.js";
import { registerOf, type StraightRun, writes } from "./runs.js";

/** `distance` is the farthest that the last instruction's label may be, and is negative if that comes before it. */
export function packWithEnding(
  tasks: Task[],
  run: StraightRun,
  distance: number,
  resources: PacketResources,
): Issued[][] {
  const { patterns } = resources;
  const last = tasks.pop() as Task;
  const [jump] = last.code;
  const isConditional = patterns.counterpart("new condition", jump.machine.instruction) !== undefined;
  const test = isConditional ? last.source : undefined;
  // The assembler makes one word of a simple comparison and its jump, so one that nothing else waits for is held back.
  const isHeld = test?.followers === 1 && newValueJump(test.code[0], jump, 0, resources) !== undefined;
  if (isHeld) tasks.splice(tasks.lastIndexOf(test), 1);
  raise(isHeld ? test : last, 0);
  const packets = pack(tasks, resources);
  const now = packets.length - 1;
  const packet = packets.at(-1) ?? [];
  const turned = (member: Issued, kind: string): Issued =>
    changed(member, patterns.counterpart(kind, member.machine.instruction), resources);
  const hinted = (member: Issued): Issued => (distance < 0 ? turned(member, "likely") : member);
  const joins = (...code: Issued[]): boolean => now >= 0 && resources.fit(packet, code) && packet.push(...code) > 0;
  const prompt = isConditional ? hinted(turned(jump, "new condition")) : jump;

  if (!isHeld) {
    const isJoined = test?.packet === now ? joins(prompt) : isReady(last, now) && joins(hinted(jump));
    if (!isJoined) packets.push([hinted(jump)]);
    return packets;
  }
  const [comparison] = test.code;
  if (isReady(test, now) && joins(comparison, prompt)) return packets;
  const fused = fuse(comparison, jump, packet, run, distance, resources);
  if (!(fused && joins(hinted(fused)))) packets.push([comparison, prompt]);
  return packets;
}

function newValueJump({ machine }: Issued, jump: Issued, operand: number, { patterns }: PacketResources) {
  return patterns.counterpart(`new ${operand} before ${jump.machine.instruction.name}`, machine.instruction);
}

/** A jump that compares what `packet` makes, and writes no predicate. */
function fuse(
  comparison: Issued,
  jump: Issued,
  packet: readonly Issued[],
  { liveOut }: StraightRun,
  distance: number,
  resources: PacketResources,
): Issued | undefined {
  const { instruction, outputs, inputs } = comparison.machine;
  const [[{ bank, register }]] = outputs;
  const isNew = (unit: Unit | undefined): boolean =>
    unit !== undefined &&
    packet.some(
      ({ machine, assembled }) => writes(machine, unit) || writes({ ...machine, outputs: [assembled.writes] }, unit),
    );
  const [first, second] = inputs.map((input) => isNew(registerOf(input)));
  if ((liveOut[bank] >> register) & 1 || first === second) return undefined;
  const isSwapped = second && resources.patterns.counterpart("commuted", instruction) !== undefined;
  const fused = newValueJump(comparison, jump, second && !isSwapped ? 1 : 0, resources);
  const operands = isSwapped ? inputs.toReversed() : inputs;
  if (fused === undefined || !takes(fused, operands)) return undefined;
  const machine = { ...jump.machine, instruction: fused, inputs: [...operands, jump.machine.inputs[1]] };
  return resources.issued(machine, distance);
}
