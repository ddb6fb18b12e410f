// Finds bytes that start an instance of each of two instructions of a byte code.
import { BitWriter } from "../../runtime/bytecode/bits.ts";
import { NO_NAMES } from "../../tools/bytecode/names.ts";
import { type ByteField, type ByteKind, type ByteRecord, plainOperand } from "../model/types/bytecode.ts";
import { type Cube, valuesOf } from "../model/types/values.ts";
import { PairSearch, TOO_MANY_STEPS } from "./pair-search.ts";

/** More counts than these are not tried for a list. */
const MOST_COUNTS = 256;

/** Bits with one of these values. */
interface StreamBits {
  readonly type: "bits";
  readonly width: number;
  readonly cubes: readonly Cube[];
}

/** What is still to come of an instruction: fields of one record, whose names refer to each other, or plain bits. */
type StreamItem = StreamBits | { readonly type: "fields"; readonly fields: readonly StreamPart[] } | Repeat;
type StreamPart = ByteField | StreamBits | { readonly type: "items"; readonly items: readonly StreamItem[] };
interface Repeat {
  readonly type: "repeat";
  readonly kind: ByteKind;
  readonly count: number;
}

interface Side {
  readonly at: number;
  readonly items: readonly StreamItem[];
}

interface OverlapState {
  readonly sides: readonly [Side, Side];
  readonly mask: bigint;
  readonly match: bigint;
}

const ANY: readonly Cube[] = [{ mask: 0, match: 0 }];
const exactly = (value: number, width: number): StreamBits => ({
  type: "bits",
  width,
  cubes: [{ mask: -1, match: value }],
});

/** As many bytes as the longer has. The shorter may be the start of the longer, as a decoder stops at either. */
export function findStreamOverlap(
  a: ByteRecord,
  b: ByteRecord,
  bigEndian: boolean,
): Uint8Array | undefined | typeof TOO_MANY_STEPS {
  const search = new PairSearch();
  const inOrder = (value: number, width: number): bigint => {
    const out = new BitWriter(NO_NAMES, bigEndian);
    out.write(value, width);
    out.write(0, 32);
    return BigInt(new DataView(out.bytes.buffer).getUint32(0, true));
  };

  /** The side that is behind moves on, so that all that matters of the past is the bits between the two. */
  function* next({ sides, mask, match }: OverlapState): Generator<OverlapState> {
    const [first, second] = sides;
    const isFirst = second.items.length === 0 || (first.items.length > 0 && first.at <= second.at);
    const { at, items } = isFirst ? first : second;
    const moved = (side: Side): OverlapState["sides"] => (isFirst ? [side, second] : [first, side]);
    const [item, ...rest] = items;
    if (item.type !== "bits") {
      for (const each of expansions(item)) yield { sides: moved({ at, items: [...each, ...rest] }), mask, match };
      return;
    }
    for (const cube of item.cubes) {
      const [known, value] = [cube.mask, cube.match & cube.mask].map((bits) => inOrder(bits, item.width) << BigInt(at));
      if (((match ^ value) & mask & known) !== 0n) continue;
      yield { sides: moved({ at: at + item.width, items: rest }), mask: mask | known, match: match | value };
    }
  }

  function keyOf({ sides: [first, second], mask, match }: OverlapState): string {
    const behind = BigInt(Math.min(first.at, second.at));
    const items = [first, second].map((side) => side.items.map((item) => idOf(item)).join());
    return `${first.at - second.at} ${mask >> behind} ${match >> behind} ${items.join(" ")}`;
  }

  function idOf(item: StreamItem | StreamPart): string {
    if (item.type === "fields") return `(${item.fields.map(idOf).join()})`;
    if (item.type === "items") return `[${item.items.map(idOf).join()}]`;
    if (item.type === "bits")
      return `${item.width}:${item.cubes.map(({ mask, match }) => `${mask}=${match}`).join("/")}`;
    return item.type === "repeat" ? `${search.idOf(item.kind)}*${item.count}` : `${search.idOf(item)}`;
  }

  const sideOf = ({ fields }: ByteRecord): Side => ({ at: 0, items: [{ type: "fields", fields }] });
  const start: OverlapState = { sides: [sideOf(a), sideOf(b)], mask: 0n, match: 0n };
  const found = search.run(start, next, keyOf, ({ sides }) => sides.every(({ items }) => items.length === 0));
  if (found === undefined || found === TOO_MANY_STEPS) return found;
  const length = Math.max(...found.sides.map(({ at }) => at)) / 8;
  return Uint8Array.from({ length }, (_, index) => Number((found.match >> BigInt(8 * index)) & 0xffn));
}

/** The ways in which an item can go on. */
function* expansions(item: Exclude<StreamItem, StreamBits>): Generator<readonly StreamItem[]> {
  if (item.type === "repeat") {
    if (item.count === 0) yield [];
    else for (const each of waysOf(item.kind)) yield [...each, { ...item, count: item.count - 1 }];
    return;
  }
  const [field, ...rest] = item.fields;
  const then = (fields: readonly StreamPart[]): StreamItem => ({ type: "fields", fields });
  if (field === undefined) yield [];
  else if (field.type === "bits") yield [field, then(rest)];
  else if (field.type === "items") yield [...field.items, then(rest)];
  else if (field.type === "fixed") yield [exactly(field.value, field.width), then(rest)];
  else if (field.type === "first") {
    const at = rest.findIndex((each) => each.type === "operand" && each.name === field.name);
    const later = rest[at];
    if (later?.type !== "operand") return;
    for (const way of waysOf(later.kind)) {
      for (const [bits, ...items] of withBitsFirst(way)) yield [bits, then(rest.with(at, { type: "items", items }))];
    }
  } else if (field.kind.type === "field" && rest.some((each) => dependsOn(each, field.name))) {
    const { width } = field.kind;
    const cubes = cubesOf(field.kind);
    const without = rest.filter((each) => !dependsOn(each, field.name));
    if (cubes.some(({ mask, match }) => (mask & match) === 0)) yield [exactly(0, width), then(without)];
    yield [{ type: "bits", width, cubes: cubes.flatMap((cube) => withoutZero(cube, width)) }, then(rest)];
  } else for (const way of waysOf(field.kind)) yield [...way, then(rest)];
}

function* withBitsFirst(items: readonly StreamItem[]): Generator<readonly StreamItem[]> {
  const [item, ...rest] = items;
  if (item.type === "bits") yield items;
  else for (const each of expansions(item)) yield* withBitsFirst([...each, ...rest]);
}

function* waysOf(kind: ByteKind): Generator<readonly StreamItem[]> {
  switch (kind.type) {
    case "record":
      return yield [{ type: "fields", fields: kind.fields }];
    case "choice":
      for (const { fields } of kind.alternatives) yield [{ type: "fields", fields }];
      return;
    case "list":
      for (let count = kind.min; count <= Math.min(kind.max, kind.min + MOST_COUNTS); count++) {
        yield [exactly(count, kind.width), { type: "repeat", kind: kind.item, count }];
      }
      return;
    case "constant": {
      const word: StreamBits = { type: "bits", width: Math.min(kind.numberType.width, 32), cubes: ANY };
      return yield kind.numberType.width > 32 ? [word, word] : [word];
    }
    default:
      yield [{ type: "bits", width: kind.width, cubes: kind.type === "field" ? cubesOf(kind) : ANY }];
  }
}

function dependsOn(part: StreamPart, flag: string): boolean {
  return part.type === "operand" && part.flag === flag;
}

function cubesOf(kind: Extract<ByteKind, { type: "field" }>): readonly Cube[] {
  return valuesOf(plainOperand("", kind));
}

function withoutZero(cube: Cube, width: number): Cube[] {
  if ((cube.mask & cube.match) !== 0) return [cube];
  const bits = Array.from({ length: width }, (_, bit) => 1 << bit).filter((bit) => (cube.mask & bit) === 0);
  return bits.map((bit) => ({ mask: cube.mask | bit, match: bit }));
}
