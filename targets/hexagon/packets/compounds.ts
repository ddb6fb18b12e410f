// Makes one word of a jump and an instruction that it can share one with, wherever the two stand in a packet.
// A compound's text is theirs with a semicolon between, so each of the two is read again as its part of that text.
import { type Input, type Operand, remember, TextTree } from "tdgen/runtime";
import type { Catalog, CatalogEntry } from "./catalog.js";
import { InstructionTree } from "./instruction-tree.js";
import { IS } from "./operation.js";
import { type PacketBuffer, PacketMember } from "./packet.js";

interface CompoundPart {
  readonly template: string;
  readonly operands: readonly Operand[];
  readonly entry: CatalogEntry;
}

/** A first part, and the jumps that may follow it. */
interface CompoundHead extends CompoundPart {
  readonly tails: CompoundPart[];
  tree?: InstructionTree<CompoundPart>;
}

export class Compounds {
  private readonly heads: TextTree<CompoundHead>;
  private readonly endsInstruction: (input: Input) => boolean;
  private readonly head: PacketMember;
  private readonly tail: PacketMember;

  constructor(catalog: Catalog, endsInstruction: (input: Input) => boolean) {
    const heads = new Map<string, CompoundHead>();
    const kinds = new Map<Operand, number>();
    for (const entry of catalog.words.filter(({ form }) => form.traits.isCompound)) {
      const { operands } = entry;
      const [template, jump] = entry.template.split(/ ?; /);
      // Two may have one text, and differ in the numbers that they take.
      const key = `${template} ${operands.map((each) => remember(kinds, each, () => kinds.size)).join()}`;
      remember(heads, key, () => ({ template, operands, entry, tails: [] })).tails.push({
        template: jump,
        operands,
        entry,
      });
    }
    this.heads = new TextTree([...heads.values()], endsInstruction);
    this.endsInstruction = endsInstruction;
    this.head = new PacketMember(catalog.nop);
    this.tail = new PacketMember(catalog.nop);
  }

  /** Calls `take` for each jump that has become a compound, with the slots that its text has filled. */
  join(
    input: Input,
    packet: PacketBuffer,
    most: number,
    take: (jump: PacketMember, entry: CatalogEntry, given: number) => void,
  ): void {
    const { at, complaints } = input;
    input.complaints = undefined;
    let left = most;
    for (let index = 0; index < packet.count; index++)
      if (packet.instructions[index].operation.kinds & IS.compound) left--;
    for (let index = 0; index < packet.count && left > 0; index++) {
      const jump = packet.instructions[index];
      if ((jump.operation.kinds & (IS.branch | IS.compound)) !== IS.branch || !jump.operation.constant?.isRelative)
        continue;
      for (let other = 0; other < packet.count; other++) {
        if (!this.tryPair(input, packet.instructions[other], jump, take)) continue;
        packet.kinds |= jump.operation.kinds;
        left--;
        packet.remove(other);
        if (other < index) index--;
        break;
      }
    }
    input.at = at;
    input.complaints = complaints;
  }

  private tryPair(
    input: Input,
    first: PacketMember,
    jump: PacketMember,
    take: Parameters<Compounds["join"]>[3],
  ): boolean {
    if (first.isExtended || first.operation.kinds !== 0) return false;
    input.at = first.start;
    const head = this.heads.parse(input, this.head.values);
    if (head === undefined || input.at !== first.end) return false;
    head.tree ??= new InstructionTree(head.tails, this.endsInstruction);
    input.at = jump.start;
    const tail = head.tree.parse(input, this.tail.values);
    if (tail === undefined) return false;
    const { given } = head.tree;
    for (let slot = 0; slot < tail.operands.length; slot++)
      jump.values[slot] = ((given >> slot) & 1 ? this.tail : this.head).values[slot];
    take(jump, tail.entry, given);
    return true;
  }
}
