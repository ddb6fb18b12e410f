// Loads and stores of four lanes at once. Lanes that are not all plainly within one area run one at a time.

import { I1, I32, I64, type ScalarType } from "../../semantics/scalar-types.ts";
import { i32, loadBytes, onlyIf, storeBytes, type Wasm } from "../../semantics/wasm.ts";
import { type GuestMemory, WINDOW, WINDOW_COUNT } from "../machine/memory.ts";
import { word } from "../wasm/function-builder.ts";
import { EACH_LANE, lanesOf, type SimdValue, shuffled, singleLanes, v128, vector } from "../wasm/simd.ts";
import type { SimdBuilder } from "./simd-builder.ts";
import { halvesOf } from "./simd-halves.ts";

export class SimdMemory {
  private readonly builder: SimdBuilder;
  /** Whether stores or loads reach each memory. With both, a lane must see what the lane before it has stored. */
  private readonly uses = new Map<GuestMemory, boolean>();
  private readonly stores: { active: SimdValue; places: SimdValue; value: SimdValue }[] = [];

  constructor(builder: SimdBuilder) {
    this.builder = builder;
  }

  load(memory: GuestMemory, address: SimdValue, type: ScalarType): SimdValue {
    const { builder } = this;
    const places = this.locate(memory, address, type, false);
    const loads = EACH_LANE.map((lane) => ({
      type,
      code: [builder.inLane(places, lane).code, loadBytes(type.bits / 8, 0)],
    }));
    return builder.hold(builder.gathered(type, loads));
  }

  store(memory: GuestMemory, address: SimdValue, value: SimdValue): void {
    const { builder } = this;
    if (builder.depth > 0) singleLanes();
    const places = this.locate(memory, address, value.type, true);
    this.stores.push({ active: builder.hold(builder.active), places, value: builder.hold(value) });
  }

  /** The stores, which wait until the lanes can no longer leave. */
  commit(): Wasm {
    return EACH_LANE.map((lane) =>
      this.stores.map(({ active, places, value }) => {
        const [isActive, ...operands] = [active, places, value].map((each) => this.builder.inLane(each, lane).code);
        return onlyIf(isActive, operands, storeBytes(value.type.bits / 8, 0));
      }),
    );
  }

  /** Where each lane's bytes are in the arena. An inactive lane has 0. */
  private locate(memory: GuestMemory, address: SimdValue, { bits }: ScalarType, isStore: boolean): SimdValue {
    const { builder } = this;
    if (![8, 16, 32, 64].includes(bits) || this.uses.get(memory) === !isStore) singleLanes();
    this.uses.set(memory, isStore);
    const of = (name: string, ...values: SimdValue[]): SimdValue => builder.apply(name, I32, ...values);
    const { low, start, length, offset } =
      memory.addressBits > 32 ? this.window(memory, address, isStore) : this.firstArea(memory, address, isStore);
    const within = builder.hold(of("sub", low, start));
    // How many addresses an access may start at.
    const room = of("sub", of("umax", length, word(bits / 8 - 1)), word(bits / 8 - 1));
    builder.leaveIf(builder.apply("setule", I1, room, within));
    return builder.hold(of("and", of("add", within, offset), of("sext", builder.active)));
  }

  private firstArea({ areas: [area] }: GuestMemory, address: SimdValue, isStore: boolean): SimdBounds {
    if (area === undefined) return singleLanes();
    const start = isStore ? area.plainFrom : area.address;
    const [length, offset] = [Math.max(0, area.address + area.size - start), area.offset + start - area.address];
    return { low: this.builder.resize(address, I32), start: word(start), length: word(length), offset: word(offset) };
  }

  private window(memory: GuestMemory, address: SimdValue, isStore: boolean): SimdBounds {
    const { builder } = this;
    const [low, high] = halvesOf(builder, builder.hold(builder.resize(address, I64)));
    // If the active lanes have one high word, then this is it.
    const all = builder.hold(vector(I32, lanesOf(high), lanesOf(builder.active), v128.and)).code;
    const pairs = builder.hold(vector(I32, all, shuffled(all, all, 2, 3, 2, 3), v128.or)).code;
    const shared = [pairs, v128.extract, 0, pairs, v128.extract, 1, i32.or];
    const slot = builder.hold({
      type: I32,
      code: [shared, i32.of(WINDOW_COUNT - 1), i32.and, i32.of(WINDOW.size), i32.mul],
    });
    const field = (at: number): SimdValue =>
      builder.hold({
        type: I32,
        code: [slot.code, loadBytes(4, memory.windows + (isStore ? WINDOW.forStores : 0) + at)],
      });
    const start = field(WINDOW.start);
    const isElsewhere = builder.apply("setne", I1, high, field(WINDOW.start + 4));
    builder.leaveIf(builder.apply("or", I1, isElsewhere, builder.apply("setult", I1, low, start)));
    return { low, start, length: field(WINDOW.length), offset: field(WINDOW.offset) };
  }
}

/** The low words of the addresses and of their area's start, its length, and where it starts in the arena. */
type SimdBounds = Readonly<Record<"low" | "start" | "length" | "offset", SimdValue>>;
