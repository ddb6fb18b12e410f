// Forms the packets of a run, longest chain first.
import type { InstructionSpec } from "tdgen/runtime/isel";
import type { Task } from "./dependences.js";
import type { Issued, PacketResources } from "./resources.js";

/** How far ahead a packet looks for instructions. It keeps the time linear. */
const WINDOW = 48;
/** The height of a packet. A dependence within one counts as 1. */
const PACKET = 64;

export function pack(tasks: readonly Task[], resources: PacketResources): Issued[][] {
  for (let at = tasks.length - 1; at >= 0; at--) raise(tasks[at], tasks[at].height);
  const packets: Issued[][] = [];
  let waiting: Task[] = [];
  for (let next = 0; next < tasks.length || waiting.length > 0; ) {
    while (waiting.length < WINDOW && next < tasks.length) insert(waiting, tasks[next++]);
    const now = packets.length;
    const packet: Issued[] = [];
    // Whatever a task waits for is higher, so one pass finds all that can join.
    waiting = waiting.filter((task) => !(isReady(task, now) && join(packet, task, now, resources)));
    packets.push(packet);
  }
  return packets;
}

/** Makes what a task waits for higher than it is. */
export function raise({ earlier, notLater, loads, stored }: Task, height: number): void {
  for (const task of earlier) task.height = Math.max(task.height, height + PACKET);
  for (const task of notLater) task.height = Math.max(task.height, height + 1);
  for (const task of loads) task.height = Math.max(task.height, height + 1);
  if (stored) stored.height = Math.max(stored.height, height + 1);
}

function insert(waiting: Task[], task: Task): void {
  let at = waiting.length;
  for (; at > 0 && waiting[at - 1].height < task.height; at--) waiting[at] = waiting[at - 1];
  waiting[at] = task;
}

export function isReady({ earlier, notLater, loads, stored }: Task, now: number): boolean {
  for (const task of earlier) if (task.packet >= now) return false;
  for (const task of notLater) if (task.packet > now) return false;
  // With .cur, all the packet sees what is loaded: none of it may want the old value.
  for (const load of loads)
    if (load.packet > now || (load.packet === now && load.notLater.some(({ packet }) => packet === now))) return false;
  return stored === undefined || stored.packet <= now;
}

/** The same operands in another instruction. */
export function changed(member: Issued, instruction: InstructionSpec | undefined, resources: PacketResources): Issued {
  if (instruction === undefined) return member;
  return {
    machine: { ...member.machine, instruction },
    assembled: resources.assembled(instruction),
    isExtended: member.isExtended,
  };
}

function join(packet: Issued[], task: Task, now: number, resources: PacketResources): boolean {
  const turned = (member: Issued, kind: string): Issued =>
    changed(member, resources.patterns.counterpart(kind, member.machine.instruction), resources);
  const code = task.stored?.packet === now ? [turned(task.code[0], "new value")] : task.code;
  if (packet.length > 0 && !resources.fit(packet, code)) return false;
  for (const load of task.loads) {
    const at = load.packet === now ? packet.indexOf(load.code[0]) : -1;
    if (at >= 0) packet[at] = turned(packet[at], "current");
  }
  task.packet = now;
  for (const member of code) packet.push(member);
  return true;
}
