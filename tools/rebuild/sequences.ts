// Finds the instructions that add a distance to a copy of the program counter.
import type { Effects } from "../../runtime/codec/effects.ts";
import type { Instruction } from "../../runtime/codec/instruction.ts";
import type { DistancePart } from "../elf/address-rules.ts";
import type { ElfSection } from "../elf/reader.ts";
import { isOneOf } from "./code-scan.ts";
import type { RebuiltObject } from "./object.ts";

export interface FoundPart {
  readonly rule: DistancePart;
  readonly instruction: Instruction;
}

/** How far after its start a sequence may end, in bytes. Waits and unrelated work may stand between its parts. */
const REACH = 256;

/** The parts that follow `start`, if they are those of one of the description's sequences. */
export function partsAfter({ codec }: RebuiltObject, section: ElfSection, start: Instruction): FoundPart[] | undefined {
  const address = start.address + start.size;
  const at = address - section.address;
  const held = codec.effects(start).writes;
  for (const { starts, parts } of codec.instructionSet.objects.addresses?.sequences ?? []) {
    if (!isOneOf(start, starts) || parts.length === 0) continue;
    const found: FoundPart[] = [];
    for (const instruction of codec.instructions({ address, bytes: section.bytes.subarray(at, at + REACH) })) {
      if (instruction.record === undefined) break;
      const { reads, writes, branches, calls, fallsThrough } = codec.effects(instruction);
      const rule = parts[found.length];
      const readsIt = overlap(reads, held);
      if (readsIt && isOneOf(instruction, rule.instructions)) found.push({ rule, instruction });
      else if (branches || calls || !fallsThrough || (!readsIt && overlap(writes, held))) break;
      if (found.length === parts.length) return found;
    }
  }
  return undefined;
}

function overlap(some: Effects["reads"], others: Effects["reads"]): boolean {
  return some.some((a) =>
    others.some((b) => a.file === b.file && a.index < b.index + b.count && b.index < a.index + a.count),
  );
}
