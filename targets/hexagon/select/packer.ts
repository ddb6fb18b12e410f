// Forms packets, longest chain first. A packet reads its registers before it writes any, so a write may join a read.

import {
  type InstructionSpec,
  type MachineInstruction,
  type Patterns,
  remember,
  type Unit,
  unitsRead,
  unitsWritten,
} from "tdgen/runtime/isel";
import { resourcesOf, traitsOf } from "./resources.js";

/** How far ahead a packet looks for instructions. It keeps the time linear. */
const WINDOW = 48;
const UNPLACED = 1 << 29;

/** An instruction, or a gather with its store. */
interface Item {
  readonly code: MachineInstruction[];
  /** What produces its inputs, what else must be in an earlier packet, and what must not be in a later one. */
  readonly producers: Item[];
  readonly earlier: Item[];
  readonly notLater: Item[];
  height: number;
  packet: number;
}

/** The last packet has `last` too, which reads nothing that the code writes. */
export function pack(
  code: readonly MachineInstruction[],
  last: MachineInstruction,
  patterns: Patterns,
): MachineInstruction[][] {
  const items = itemsOf(code, patterns);
  const resources = resourcesOf(patterns);
  const [load, current] = ["V6_vL32b_ai", "V6_vL32b_cur_ai"].map((name) => patterns.instruction(name));
  for (const { producers, earlier, notLater, height } of items.toReversed()) {
    for (const item of producers) item.height = Math.max(item.height, height + (isA(item, load) ? 0.01 : 1));
    for (const item of earlier) item.height = Math.max(item.height, height + 1);
    for (const item of notLater) item.height = Math.max(item.height, height + 0.01);
  }

  const packets: MachineInstruction[][] = [];
  let waiting: Item[] = [];
  for (let next = 0; next < items.length || waiting.length > 0; ) {
    while (waiting.length < WINDOW && next < items.length) waiting.push(items[next++]);
    waiting.sort((a, b) => b.height - a.height);
    const now = packets.length;
    const packet: MachineInstruction[] = [];
    const isDone = (item: Item): boolean => item.packet < now;
    // With .cur, all the packet sees what is loaded: none of it may want the old value.
    const canForward = (item: Item, to: Item): boolean =>
      item.packet === now && isA(item, load, current) && item.notLater.every(isDone) && !refusesCurrent(to, item);
    const isReady = (item: Item): boolean =>
      item.packet > now &&
      item.earlier.every(isDone) &&
      item.notLater.every((reader) => reader.packet <= now) &&
      item.producers.every((producer) => isDone(producer) || canForward(producer, item)) &&
      resources.fit([...packet, ...item.code]);
    for (let item = waiting.find(isReady); item; item = waiting.find(isReady)) {
      for (const producer of item.producers) if (producer.packet === now) producer.code[0].instruction = current;
      item.packet = now;
      packet.push(...item.code);
    }
    packets.push(packet);
    waiting = waiting.filter((item) => item.packet > now);
  }
  const final = packets.at(-1);
  if (final && resources.fit([...final, last])) final.push(last);
  else packets.push([last]);
  return packets;
}

const isA = ({ code }: Item, ...instructions: InstructionSpec[]): boolean => instructions.includes(code[0].instruction);
const keyOf = ({ bank, register }: Unit): number => bank * 256 + register;

/** Whether it reads what another writes as half of a pair, or is a gather or a store, none of which takes `.cur`. */
function refusesCurrent({ code }: Item, producer: Item): boolean {
  const written = keyOf(producer.code[0].outputs[0][0]);
  const isPairWith = (input: unknown): boolean =>
    Array.isArray(input) && input.length > 1 && input.some((unit) => keyOf(unit) === written);
  return code.some((each) => traitsOf(each).vectorAccess !== undefined || each.inputs.some(isPairWith));
}

function itemsOf(code: readonly MachineInstruction[], { table: { banks } }: Patterns): Item[] {
  const items: Item[] = [];
  const writers = new Map<number, Item>();
  const readers = new Map<number, Item[]>();
  let access: Item | undefined;
  const keysOf = (members: readonly MachineInstruction[], unitsOf: typeof unitsWritten): number[] => {
    const keys: number[] = [];
    for (const each of members) for (const unit of unitsOf(each)) if (!banks[unit.bank].isFlag) keys.push(keyOf(unit));
    return keys;
  };
  for (let at = 0; at < code.length; ) {
    const members = code.slice(at, at + (traitsOf(code[at]).temporary ? 2 : 1)).map((each) => ({ ...each }));
    at += members.length;
    const item: Item = {
      code: members,
      producers: [],
      earlier: [],
      notLater: [],
      height: 0,
      packet: UNPLACED,
    };
    const reads = keysOf(members, unitsRead);
    const writes = keysOf(members, unitsWritten);
    for (const key of reads) if (writers.has(key)) item.producers.push(writers.get(key) as Item);
    for (const key of writes) {
      if (writers.has(key)) item.earlier.push(writers.get(key) as Item);
      for (const reader of readers.get(key) ?? []) item.notLater.push(reader);
    }
    for (const key of reads) remember(readers, key, () => []).push(item);
    for (const key of writes) {
      writers.set(key, item);
      readers.delete(key);
    }
    if (members.some((each) => each.pinned && traitsOf(each).vectorAccess !== undefined)) {
      if (access) item.earlier.push(access);
      access = item;
    }
    items.push(item);
  }
  return items;
}
