// Code for loads and stores. It checks the bounds of one area itself, and asks the host about any other address.
import { I32, I64, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { refuse } from "../../semantics/table.ts";
import { either, i32, i64, loadBytes, onlyIf, op, storeBytes, type Wasm } from "../../semantics/wasm.ts";
import { type GuestMemory, WINDOW, WINDOW_COUNT } from "../machine/memory.ts";
import { type Computed, constantOf, type FunctionBuilder } from "../wasm/function-builder.ts";

export type StoreWatcher = (memory: GuestMemory, address: bigint, size: number) => void;

export class MemoryAccess {
  private readonly builder: FunctionBuilder;
  private readonly isBigEndian: boolean;
  private readonly watcher: StoreWatcher | undefined;

  constructor(builder: FunctionBuilder, isBigEndian: boolean, watcher?: StoreWatcher) {
    this.builder = builder;
    this.isBigEndian = isBigEndian;
    this.watcher = watcher;
  }

  /** Whether WebAssembly's own load or store will do: no bytes are swapped, and no trace watches. */
  isPlain(isStore: boolean): boolean {
    return !this.isBigEndian && !(isStore && this.watcher);
  }

  load(memory: GuestMemory, address: Computed, type: ScalarType): Computed {
    const { code, offset } = this.locate(memory, address, sizeOf(type), false);
    const before: Wasm[] = [];
    const value = this.ordered({ type, code: [code, loadBytes(sizeOf(type), offset)] }, before);
    return { type, code: [before, value.code] };
  }

  store(memory: GuestMemory, address: Computed, given: Computed): Wasm {
    const before: Wasm[] = [];
    const value = this.ordered(this.builder.hold(given, before), before);
    const { code, offset } = this.locate(memory, address, sizeOf(value.type), true);
    return [before, code, value.code, storeBytes(sizeOf(value.type), offset)];
  }

  private ordered(value: Computed, before: Wasm[]): Computed {
    if (!this.isBigEndian) return value;
    const { builder } = this;
    const whole = builder.hold(value, before);
    const byte = (at: number): Computed => builder.apply("extract", integerType(8), whole, constantOf(I32, at));
    let swapped = byte(0);
    for (let at = 8; at < value.type.bits; at += 8)
      swapped = builder.apply("concat", integerType(at + 8), byte(at), swapped);
    return { ...swapped, type: value.type };
  }

  /** Code that checks an address. What it leaves on the stack, plus `offset`, is the place in the arena. */
  locate(memory: GuestMemory, given: Computed, size: number, isStore: boolean): { code: Wasm; offset: number } {
    const { builder } = this;
    const before: Wasm[] = [];
    const address = builder.hold(given, before);
    const watcher = isStore ? this.watcher : undefined;
    const locate = ([at]: readonly bigint[]): bigint => {
      const offset = memory.locate(at, size, isStore);
      watcher?.(memory, at, size);
      return BigInt(offset);
    };
    const ask = (): Wasm => builder.callHost([address], locate, I32);
    const [area] = memory.areas;
    if (watcher) return { code: [before, ask()], offset: 0 };
    if (memory.addressBits > 32) {
      const wide = builder.resize(address, I64).code;
      const slot = [
        wide,
        i64.of(32),
        i64.shrU,
        op.wrap,
        i32.of(WINDOW_COUNT - 1),
        i32.and,
        i32.of(WINDOW.size),
        i32.mul,
      ];
      const window = builder.hold({ type: I32, code: slot }, before).code;
      const field = (bytes: number, at: number): Wasm => [
        window,
        loadBytes(bytes, memory.windows + (isStore ? WINDOW.forStores : 0) + at),
      ];
      const within = builder.hold({ type: I64, code: [wide, field(8, WINDOW.start), i64.sub] }, before).code;
      const length = [field(4, WINDOW.length), op.extend];
      const fits = [within, length, i64.ltU, within, i64.of(size), i64.add, length, i64.leU, i32.and];
      return {
        code: [before, either(i32.kind, fits, [within, op.wrap, field(4, WINDOW.offset), i32.add], ask())],
        offset: 0,
      };
    }
    const start = area && (isStore ? area.plainFrom : area.address);
    const last = area ? area.address + area.size - start - size : -1;
    if (last < 0) return { code: [before, ask()], offset: 0 };
    const offset = area.offset + start - area.address;
    const within = builder.hold({ type: I32, code: [address.code, i32.of(start), i32.sub] }, before).code;
    const misses = [within, i32.of(last), i32.gtU];
    const isRestReadOnly =
      start === area.address || area.readOnly.some((each) => each.start <= area.address && each.end >= start);
    // Where a miss can only be a fault, nothing comes back from it. A trap is quickest, but names no lane.
    if (memory.areas.length === 1 && isRestReadOnly) {
      const fault = builder.lane
        ? [ask(), op.unreachable]
        : builder.trap({ type: I32, code: within }, ([at]) => locate([BigInt.asUintN(32, at + BigInt(start))]));
      return { code: [before, onlyIf(misses, fault), within], offset };
    }
    return { code: [before, either(i32.kind, misses, ask(), [within, i32.of(offset), i32.add])], offset: 0 };
  }
}

function sizeOf({ name, bits }: ScalarType): number {
  return [8, 16, 32, 64].includes(bits) ? bits / 8 : refuse(`${name} cannot be loaded or stored`);
}
