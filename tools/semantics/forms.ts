// The type rules of the statements and queries that semantics have besides operators.
import type { ScalarOperator, TypeLetter } from "./operator.ts";
import { floatOfSize, integerType, type ScalarType } from "./scalar-types.ts";
import { refuse } from "./table.ts";
import type { TypeHint, TypeSlot } from "./unification.ts";

export interface FormRule {
  readonly operands: readonly TypeLetter[];
  /** A statement has none. */
  readonly result?: TypeLetter;
  /** Whether it has a string besides its operands. */
  readonly text?: "needed" | "optional";
  /** Set if it takes more operands, of any type. */
  readonly most?: number;
  /** Whether its first operand is something that can be named, and not any value. */
  readonly takesPlace?: boolean;
}

export const MOST_HOST_ARGUMENTS = 8;
const ofPlace = (result: TypeLetter | undefined, text?: FormRule["text"]): FormRule => ({
  operands: ["a"],
  result,
  text,
  takesPlace: true,
});
const anyNumber: FormRule = { operands: [], result: "a" };

export const FORMS: ReadonlyMap<string, FormRule> = new Map(
  Object.entries({
    set: { operands: ["T", "T"], takesPlace: true },
    jump: { operands: ["a"] },
    halt: { operands: [] },
    pause: { operands: [], text: "needed" },
    trap: { operands: [], text: "needed" },
    instruction: { operands: [] },
    forward: ofPlace(undefined),
    discard: ofPlace(undefined),
    notify: { operands: [], text: "needed", most: MOST_HOST_ARGUMENTS },
    ask: { operands: [], result: "a", text: "needed", most: MOST_HOST_ARGUMENTS },
    system_call: { operands: ["T"], result: "T", most: MOST_HOST_ARGUMENTS },
    element: { operands: ["a", "a"], result: "a", takesPlace: true },
    in_lane: { operands: ["T", "a"], result: "T" },
    new: { operands: ["T"], result: "T" },
    written: ofPlace("c"),
    part: ofPlace("a", "needed"),
    has: ofPlace("c", "optional"),
    is: ofPlace("c", "needed"),
    register_index: ofPlace("a"),
    register_bits: ofPlace("a"),
    size_of: { operands: ["a"], result: "a" },
    is_float: { operands: ["a"], result: "c" },
    encoded: { operands: [], result: "a", text: "needed" },
    on: { operands: [], result: "c", text: "needed" },
    has_mark: { operands: [], result: "c", text: "needed" },
    is_variant: { operands: [], result: "c", text: "needed" },
    this_pc: anyNumber,
    next_pc: anyNumber,
    this_lane: anyNumber,
    lane_count: anyNumber,
  } satisfies Record<string, FormRule>),
);

type SizeRule = NonNullable<ScalarOperator["size"]>;

export function sizeHint(size: SizeRule, result: TypeSlot, [first, second]: readonly TypeSlot[]): TypeHint {
  const give = (slot: TypeSlot, bits: number): boolean =>
    bits > 0 && bits <= 64 && (slot.suggest(integerType(bits)) || slot.suggest(floatOfSize(bits)));
  return () => {
    const [whole, a, b] = [result, first, second].map((slot) => slot?.known?.bits ?? Number.NaN);
    if (size === "same") return give(result, a) || give(first, whole);
    if (size !== "sum") return false;
    if (give(result, a + b) || give(first, whole - b) || give(second, whole - a)) return true;
    return whole % 2 === 0 && [first, second].filter((half) => give(half, whole / 2)).length > 0;
  };
}

export function checkSizes(op: string, size: SizeRule, to: ScalarType, from: readonly ScalarType[]): void {
  const [{ bits }, second] = from;
  const fits = {
    wider: to.bits >= bits,
    narrower: to.bits <= bits,
    same: to.bits === bits,
    sum: to.bits === bits + second?.bits,
  };
  const operands = size === "sum" ? `${from[0].name} and ${second.name}` : from[0].name;
  if (!fits[size]) refuse(`'${op}' cannot make ${to.name} from ${operands}`);
}
