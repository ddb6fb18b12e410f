// Compiles regions' functions, and runs them one after another.
import { remember } from "../../../runtime/memo.ts";
import {
  flatten,
  getLocal,
  i32,
  loadBytes,
  onlyIf,
  op,
  setLocal,
  storeBytes,
  unsignedLeb,
  type Wasm,
} from "../../semantics/wasm.ts";
import { type Arena, CONTROL, ENTRY_COUNT, engine } from "../machine/arena.ts";
import { IMPORT, LOCAL } from "./function-builder.ts";

/** The guest's calls are the engine's up to this depth. Past it, all return, and the run goes on from the top. */
export const DEEPEST_CALLS = 150;

/** Takes the address that it starts at and the depth of calls, and returns the address to go on from. */
export type RegionFunction = (pc: number, depth: number) => number;

export interface DispatcherClient {
  /** Answers a call from translated code. */
  callBack(id: number, lane: number): void;
  /** Gives more fuel, or stops the run. */
  refuel(pc: number): void;
  translate(pc: number): RegionFunction;
}

export const controlWord = (address: number): Wasm => [i32.of(0), loadBytes(4, address)];

/** The dispatcher's own calls to the host. They pass the guest's address in place of a lane. */
const REQUEST = { refuel: -1, find: -2 };
/** The types of a region, of the host and of `runUntil`. */
const TYPES = [
  3,
  [0x60, 2, i32.kind, i32.kind, 1, i32.kind],
  [0x60, 2, i32.kind, i32.kind, 0],
  [0x60, 3, i32.kind, i32.kind, i32.kind, 1, i32.kind],
];
const entryOf = (pc: number): number => CONTROL.entries + 8 * ((pc >>> 1) & (ENTRY_COUNT - 1));

/** The index of the function for the address in `LOCAL.pc`, or 0 if `runUntil` must find it. */
export function knownFunction(): Wasm {
  const pc = getLocal(LOCAL.pc);
  const entry = [pc, i32.of(2), i32.shl, i32.of(8 * (ENTRY_COUNT - 1)), i32.and];
  return [
    entry,
    loadBytes(4, CONTROL.entries + 4),
    i32.of(0),
    entry,
    loadBytes(4, CONTROL.entries),
    pc,
    i32.eq,
    op.select,
  ];
}

function sized(code: Wasm): Wasm {
  const bytes = flatten(code);
  return [unsignedLeb(bytes.length), bytes];
}

/** A module of one function. Each name in it is one letter. */
function moduleOf(type: number, locals: readonly number[], body: Wasm, usesDispatcher: boolean): Uint8Array {
  const name = (letter: string): Wasm => [1, letter.charCodeAt(0)];
  const imports = [
    [name("m"), 2, 0, 1],
    [name("t"), 1, 0x70, 0, 0],
    [name("h"), 0, 1],
    ...(usesDispatcher ? [[name("r"), 0, 2]] : []),
  ];
  const code = [unsignedLeb(locals.length), locals.map((kind) => [1, kind]), body, op.end];
  return flatten([
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, sized(TYPES)],
    [2, sized([imports.length, imports.map((each) => [name("e"), each])])],
    [3, sized([1, type])],
    [7, sized([1, name("f"), 0, usesDispatcher ? 2 : 1])],
    [10, sized([1, sized(code)])],
  ]);
}

/** `runUntil(pc, depth, back)` runs regions until the run stops or, below the top, control comes to `back`. */
function runUntilCode(): Wasm {
  const [pc, depth, back] = [LOCAL.pc, LOCAL.depth, 2].map(getLocal);
  const ask = (request: number): Wasm => [i32.of(request), pc, op.call, IMPORT.host];
  const [stopped, finish] = [controlWord(CONTROL.stop), [pc, op.return]];
  return [
    onlyIf([depth, i32.of(DEEPEST_CALLS), i32.gtU], i32.of(0), i32.of(1), storeBytes(4, CONTROL.stop)),
    [op.loop, op.empty],
    onlyIf([controlWord(CONTROL.fuel), i32.of(0), i32.ltS], ask(REQUEST.refuel)),
    onlyIf([pc, back, i32.eq, depth, i32.of(0), i32.ne, i32.and, stopped, i32.or], finish),
    onlyIf([knownFunction(), i32.eqz], ask(REQUEST.find)),
    [pc, depth, knownFunction(), op.callIndirect, 0, 0, setLocal(LOCAL.pc)],
    [op.br, 0, op.end, op.unreachable],
  ];
}

export class Dispatcher {
  readonly runUntil: (pc: number, depth: number, back: number) => number;
  private readonly arena: Arena;
  private readonly table = new engine.Table({ initial: 0, element: "anyfunc" });
  private readonly imports: Record<string, unknown>;
  /** By guest address. */
  private readonly indexes = new Map<number, number>();
  private readonly callSlots = new Map<number, number>();

  constructor(arena: Arena, client: DispatcherClient) {
    this.arena = arena;
    const host = (id: number, lane: number): void => {
      if (id === REQUEST.refuel) client.refuel(lane >>> 0);
      else if (id === REQUEST.find) this.find(lane >>> 0, client);
      else client.callBack(id, lane);
    };
    this.imports = { m: arena.memory, t: this.table, h: host };
    this.runUntil = this.instantiate(moduleOf(2, [], runUntilCode(), false));
    this.imports.r = this.runUntil;
    // A call to what is not translated yet comes straight back, and so is left to `runUntil`.
    this.table.grow(1, this.compile([], getLocal(LOCAL.pc)));
  }

  compile(locals: readonly number[], body: Wasm): RegionFunction {
    return this.instantiate(moduleOf(0, locals, body, true));
  }

  callSlot(target: number): number {
    const slot = remember(this.callSlots, target, () => this.arena.allocate(4));
    this.arena.setWord(slot, this.indexes.get(target) ?? 0);
    return slot;
  }

  forget(): void {
    if (this.indexes.size === 0) return;
    this.indexes.clear();
    this.arena.bytes.fill(0, CONTROL.entries, CONTROL.entries + 8 * ENTRY_COUNT);
  }

  private find(pc: number, client: DispatcherClient): void {
    const index = remember(this.indexes, pc, () => this.table.grow(1, client.translate(pc)));
    if (this.callSlots.has(pc)) this.callSlot(pc);
    this.arena.setWord(entryOf(pc), pc);
    this.arena.setWord(entryOf(pc) + 4, index);
  }

  private instantiate(bytes: Uint8Array): (...all: number[]) => number {
    return new engine.Instance(new engine.Module(bytes), { e: this.imports }).exports.f;
  }
}
