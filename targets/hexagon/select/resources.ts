// Whether instructions can share a packet. The assembler's own rules decide.
import {
  type InstructionSpec,
  isRegisters,
  type MachineInstruction,
  memoizeWeakly,
  type Patterns,
  remember,
} from "tdgen/runtime/isel";
import type { Catalog, CatalogEntry } from "../packets/catalog.js";
import { checkGrouping } from "../packets/grouping-rules.js";
import type { Packets } from "../packets/hook.js";
import type { Operation } from "../packets/operation.js";
import { PacketBuffer } from "../packets/packet.js";
import { ALL_SLOTS, place, restrictSlots } from "../packets/slots.js";
import type { HexagonTraits } from "../packets/traits.js";

export const traitsOf = ({ instruction }: MachineInstruction): HexagonTraits => instruction.traits as HexagonTraits;

/** A constant that needs an extender is text that starts with the second # of its ##. */
const isExtended = ({ inputs }: MachineInstruction): boolean =>
  inputs.some((input) => !isRegisters(input) && input.op === "text" && String(input.data).startsWith("#"));

class PacketResources {
  private readonly patterns: Patterns;
  private readonly catalog: Catalog;
  private readonly packet: PacketBuffer;
  private readonly operations = new Map<InstructionSpec, Operation>();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
    this.catalog = (patterns.codec.bundler as Packets).catalog;
    this.packet = new PacketBuffer(this.catalog.nop);
  }

  /** It does not count on a duplex to save a word. */
  fit(code: readonly MachineInstruction[]): boolean {
    const { packet } = this;
    packet.clear();
    for (const each of code) packet.add(this.operationOf(each.instruction)).isExtended = isExtended(each);
    if (packet.wordCount > this.catalog.parameters.mostWords || checkGrouping(packet) !== undefined) return false;
    restrictSlots(packet);
    return place(packet, [], 0, 0, ALL_SLOTS);
  }

  private operationOf(spec: InstructionSpec): Operation {
    return remember(this.operations, spec, () => {
      const [, , form] = this.patterns.codec.rowOf(spec.name);
      return (this.catalog.entries.find((entry) => entry.form === form) as CatalogEntry).operation;
    });
  }
}

export const resourcesOf = memoizeWeakly((patterns: Patterns) => new PacketResources(patterns));
