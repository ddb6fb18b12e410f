// Shuffles a condition, extends a few of its lanes, or gathers them into an integer. conditions.td names these hooks,
// and gives each the node and the length of a vector in bytes.
import {
  conditionType,
  fromLanes,
  I32,
  integerType,
  isScalarInteger,
  type Node,
  type NodeBuilder,
  type NodeHook,
  type ValueType,
  withLanes,
} from "tdgen/runtime/isel";

const isConditionType = ({ laneBits, lanes }: ValueType): boolean => laneBits === 1 && lanes > 1;
const vectorOf = (laneBits: number, lanes: number): ValueType => withLanes(integerType(laneBits), lanes);

export const isCondition: NodeHook = ([{ type }]) => isConditionType(type);

export const gathersCondition: NodeHook = ([{ type, args }]) =>
  isConditionType(args[0].type) && isScalarInteger(type) && type.bits > 1 && type.bits <= 32;

export const shuffledCondition: NodeHook = ([{ type, args, data }, length], builder) => {
  const bytes = Number(length.value);
  const lanes = Math.max(2 ** Math.ceil(Math.log2(type.lanes)), bytes / 4);
  const vector = vectorOf(Math.max(8, (8 * bytes) / lanes), lanes);
  const moved = spread(args, vector, (lane) => (data as readonly number[])[lane] ?? -1, builder);
  const condition = builder.make("setne", conditionType(vector), [moved, builder.constant(vector, 0n)]);
  return lowPart(type, condition, builder);
};

export const extendedCondition: NodeHook = ([{ op, type, args }, length], builder) => {
  const [condition, first] = args[0].args;
  const vector = withLanes(type, (8 * Number(length.value)) / type.laneBits);
  const moved = spread([condition], vector, (lane) => (lane < type.lanes ? Number(first.value) + lane : -1), builder);
  const whole = op === "sext" ? moved : builder.make("and", vector, [moved, builder.constant(vector, vector.ones)]);
  return lowPart(type, whole, builder);
};

/** Each lane becomes its bit of a word, and the words are combined in pairs until one is left. */
export const gatheredCondition: NodeHook = ([{ op, type, args }, length], builder) => {
  const first = op === "extract" ? Number(args[1].value) : 0;
  const words = vectorOf(32, Number(length.value) / 4);
  const weighted = (from: number): Node => {
    const isWanted = (lane: number): boolean => from + lane < type.bits;
    const moved = spread([args[0]], words, (lane) => (isWanted(lane) ? first + from + lane : -1), builder);
    const weights = fromLanes(words, (lane) => (isWanted(lane) ? 1n << BigInt(from + lane) : 0n));
    return builder.make("and", words, [moved, builder.constant(words, weights)]);
  };
  let bits = type.bits > words.lanes ? builder.make("or", words, [weighted(0), weighted(words.lanes)]) : weighted(0);
  for (let step = 1; step < Math.min(type.bits, words.lanes); step *= 2) {
    const rotation = Array.from({ length: words.lanes }, (_, lane) => (lane + step) % words.lanes);
    const rotated = builder.make("shufflevector", words, [bits, builder.make("undef", words, [])], rotation);
    bits = builder.make("or", words, [bits, rotated]);
  }
  return lowPart(type, bits, builder);
};

function lowPart(type: ValueType, whole: Node, builder: NodeBuilder): Node {
  return builder.make("extract", type, [whole, builder.constant(I32, 0n)]);
}

/** A vector whose lanes are all ones where the lane `source` of the conditions holds. A source of -1 is any lane. */
function spread(
  conditions: readonly Node[],
  type: ValueType,
  source: (lane: number) => number,
  builder: NodeBuilder,
): Node {
  const { lanes } = conditions[0].type;
  const from = Math.max(...conditions.map(comparedBytes)) || 1;
  const to = type.laneBits / 8;
  const bytes = vectorOf(8, lanes * from);
  const sources = [conditions[0], conditions.at(1)].map((condition) =>
    condition === undefined || condition.op === "undef"
      ? builder.make("undef", bytes, [])
      : builder.make("bitcast", bytes, [builder.make("sext", vectorOf(8 * from, lanes), [condition])]),
  );
  const mask = Array.from({ length: type.bits / 8 }, (_, at) => {
    const lane = source(Math.floor(at / to));
    return lane < 0 ? -1 : lane * from + ((at % to) % from);
  });
  return builder.make("bitcast", type, [builder.make("shufflevector", vectorOf(8, mask.length), sources, mask)]);
}

/** The size of the lanes that were compared, for which the condition's register is laid out. 0 for a constant. */
function comparedBytes(condition: Node): number {
  let node = condition;
  while (node.type.laneBits === 1 && node.args.length > 0) node = node.args[0];
  return node.type.laneBits >> 3;
}
