// The text of a packet to its instructions: `{ a; b }:endloop0` on any number of lines, or one instruction alone.
import type { Input } from "tdgen/runtime";
import type { Catalog, CatalogEntry } from "./catalog.js";
import { Compounds } from "./compounds.js";
import { InstructionTree } from "./instruction-tree.js";
import { IS, type Operation } from "./operation.js";
import {
  LOOP_ENDS,
  MOST_INSTRUCTIONS,
  ORDERED,
  type PacketBuffer,
  type PacketMember,
  TOO_MANY_INSTRUCTIONS,
} from "./packet.js";

const [OPEN, CLOSE, SEMICOLON, COLON, NEWLINE, SPACE] = [..."{};:\n "].map((mark) => mark.charCodeAt(0));

const STRAY_EXTENDER = "an extender must come just before a ## constant with the same upper bits";

export class PacketReader {
  private readonly catalog: Catalog;
  private readonly words: InstructionTree<CatalogEntry>;
  private readonly halves: InstructionTree<CatalogEntry>;
  private simpleWords: InstructionTree<CatalogEntry> | undefined = undefined;
  private compounds: Compounds | undefined = undefined;
  private tree: InstructionTree<CatalogEntry>;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.words = new InstructionTree(catalog.words.concat(catalog.spellings), endsInstruction);
    this.halves = new InstructionTree(catalog.halves.concat(catalog.halfSpellings), endsInstruction);
    this.tree = this.words;
  }

  /** Reads what could be a compound as two instructions. */
  readApart(input: Input, packet: PacketBuffer): boolean {
    const { words, spellings } = this.catalog;
    const isSimple = ({ form }: CatalogEntry): boolean => !form.traits.isCompound;
    this.simpleWords ??= new InstructionTree([...words, ...spellings].filter(isSimple), endsInstruction);
    this.tree = this.simpleWords;
    const isRead = this.read(input, packet);
    this.tree = this.words;
    return isRead;
  }

  read(input: Input, packet: PacketBuffer): boolean {
    packet.clear();
    if (input.peek() !== OPEN)
      return this.readInstruction(input, packet) && (input.peek() !== CLOSE || input.expectEnd());
    const open = input.at++;
    while (skipSeparators(input) && input.peek() !== CLOSE) {
      input.complaints?.clear();
      if (input.peek() === OPEN) break;
      if (packet.count === MOST_INSTRUCTIONS) return refuse(input, open, open + 1, TOO_MANY_INSTRUCTIONS);
      if (!this.readInstruction(input, packet)) return false;
    }
    if (input.at >= input.end || input.peek() === OPEN) return refuse(input, open, open + 1, "this packet has no '}'");
    input.at++;
    input.complaints?.clear();
    while (input.peek() === COLON) if (!this.readSuffix(input, packet)) return false;
    return true;
  }

  /** Makes compounds of the instructions of a packet that has been read. */
  join(input: Input, packet: PacketBuffer, most: number): void {
    if (most === 0 || packet.count < 2 || !(packet.kinds & IS.branch)) return;
    this.compounds ??= new Compounds(this.catalog, endsInstruction);
    this.compounds.join(input, packet, most, takeCompound);
  }

  /** Reads an instruction's text again, as half of a duplex. It must come to the same extender and size. */
  readHalf(input: Input, whole: PacketMember, half: PacketMember): boolean {
    if (whole.usesSymbols && !whole.isExtended) return false;
    const { at, complaints } = input;
    input.at = whole.start;
    input.complaints = undefined;
    const entry = this.halves.parse(input, half.values);
    const isWhole = input.at === whole.end;
    input.at = at;
    input.complaints = complaints;
    if (entry === undefined || !isWhole) return false;
    takeConstant(half, entry.operation, this.halves.given);
    return half.isExtended === whole.isExtended;
  }

  /** Moves past the packet that starts here. */
  skip(input: Input): void {
    if (input.peek() !== OPEN) return;
    for (input.at++; skipSeparators(input); input.at++) {
      if (input.peek() === CLOSE) return;
      if (input.peek() === OPEN) break;
    }
    // With no brace to close it, it ends on the line before.
    do input.at--;
    while (input.at > 0 && input.bytes[input.at] !== NEWLINE && input.bytes[input.at] !== OPEN);
  }

  private readInstruction(input: Input, packet: PacketBuffer, mayBeExtender = true): boolean {
    const start = input.at;
    input.usedContext = false;
    const operation = this.tree.parse(input, packet.instructions[packet.count].values)?.operation;
    if (operation === undefined) return false;
    if (operation === this.catalog.extender)
      return mayBeExtender ? this.readExtended(input, packet, start) : refuse(input, start, input.at, STRAY_EXTENDER);
    const instruction = packet.add(operation);
    takeConstant(instruction, operation, this.tree.given);
    instruction.start = start;
    instruction.end = input.at;
    instruction.usesSymbols = input.usedContext;
    return true;
  }

  /** A listing shows extenders. They may stay in the text, where the constant that follows says the same. */
  private readExtended(input: Input, packet: PacketBuffer, start: number): boolean {
    const { at: end } = input;
    const { extenderScale } = this.catalog;
    const next = packet.instructions[packet.count];
    const upper = Math.imul(next.values[0], extenderScale);
    const isFollowed = skipSeparators(input) && input.peek() !== CLOSE;
    if (isFollowed && !this.readInstruction(input, packet, false)) return false;
    if (isFollowed && next.isExtended && (next.extension & -extenderScale) === upper) return true;
    return refuse(input, start, end, STRAY_EXTENDER);
  }

  private readSuffix(input: Input, packet: PacketBuffer): boolean {
    const start = input.at++;
    for (let loops = 1; loops < LOOP_ENDS.length; loops++) {
      if (!input.expect(LOOP_ENDS[loops])) continue;
      packet.loopEnds |= loops;
      return true;
    }
    packet.isOrdered = input.expect(ORDERED);
    if (!packet.isOrdered || this.catalog.parameters.hasOrderedMemory) return packet.isOrdered;
    return refuse(input, start, input.at, `this processor has no :${ORDERED}`);
  }
}

/** Makes this the only thing said about the packet. */
export function refuse(input: Input, start: number, end: number, message: string): false {
  input.complaints?.clear();
  let last = end;
  while (last > start + 1 && input.bytes[last - 1] <= SPACE) last--;
  input.complaints?.rejected(start, last, message);
  return false;
}

function takeCompound(jump: PacketMember, { operation }: CatalogEntry, given: number): void {
  takeConstant(jump, operation, given);
}

function takeConstant(instruction: PacketMember, operation: Operation, given: number): void {
  // A constant that the text leaves out still holds what it read for an earlier instruction.
  const constant = (given >> operation.constantSlot) & 1 ? operation.constant : undefined;
  instruction.operation = operation;
  instruction.isExtended = constant?.isExtended ?? false;
  instruction.extension = constant?.value ?? 0;
  instruction.reference = constant?.reference;
}

function endsInstruction(input: Input): boolean {
  const next = input.peek();
  return (
    next === NEWLINE ||
    next === SEMICOLON ||
    next === CLOSE ||
    input.atEnd() ||
    input.expected("the end of the instruction")
  );
}

/** Skips semicolons, comments and line ends. Returns false at the end of the text. */
function skipSeparators(input: Input): boolean {
  while (input.at < input.end) {
    if (input.peek() === SEMICOLON) input.at++;
    else if (input.atEnd()) input.nextLine();
    else return true;
  }
  return false;
}
