// Reads one instruction of LLVM IR into nodes.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { conditionType, I1, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { lowerHalf } from "../simplify/split.ts";
import { readCall } from "./calls.ts";
import { INSTRUCTION_FLAGS } from "./harmless.ts";
import { readAddress, readLoad, readStore, resize } from "./memory.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrValue } from "./values.ts";

type IrInstructionReader = (reading: FunctionScope, flags: readonly string[], span: Span) => IrValue;

/** The operation, and whether its operands are swapped. */
const COMPARISONS = new Map<string, readonly [string, boolean]>([
  ["eq", ["seteq", false]],
  ["ne", ["setne", false]],
  ["ult", ["setult", false]],
  ["ule", ["setule", false]],
  ["ugt", ["setult", true]],
  ["uge", ["setule", true]],
  ["slt", ["setlt", false]],
  ["sle", ["setle", false]],
  ["sgt", ["setlt", true]],
  ["sge", ["setle", true]],
]);

function pair({ values }: FunctionScope, isFloat: boolean, span: Span): [Node, Node] {
  const first = values.typed();
  if (first.type.isFloat !== isFloat) fail(`this needs ${isFloat ? "floating-point" : "integer"} operands`, span);
  values.tokens.expect(",");
  return [first, values.read(first.type)];
}

const binary =
  (op: string): IrInstructionReader =>
  (reading, flags, span) => {
    const args = pair(reading, op[0] === "f", span);
    if (op[0] === "f") return reading.arithmetic(op, args[0].type, args, span);
    const kept = (op === "add" || op === "or") && (flags.includes("nuw") || flags.includes("disjoint"));
    return reading.values.graph.make(op, args[0].type, args, kept ? "nuw" : undefined);
  };

const cast =
  (op: string, allows: (from: ValueType, to: ValueType) => boolean): IrInstructionReader =>
  ({ values }, _, span) => {
    const node = values.typed();
    values.tokens.expect("to");
    const { value: type } = values.types.readValue();
    if (!allows(node.type, type)) fail(`this cannot make ${type.name} from ${node.type.name}`, span);
    return op === "resize" ? resize(values.graph, node, type, "zext") : values.graph.make(op, type, [node]);
  };

const integers = (from: ValueType, to: ValueType): boolean => from.lanes === to.lanes && !from.isFloat && !to.isFloat;
const widens = (from: ValueType, to: ValueType): boolean => integers(from, to) && from.bits < to.bits;

const READERS = new Map<string, IrInstructionReader>(
  Object.entries({
    ...Object.fromEntries(
      ["add", "sub", "mul", "and", "or", "xor", "shl", "fadd", "fsub", "fmul"].map((op) => [op, binary(op)]),
    ),
    lshr: binary("srl"),
    ashr: binary("sra"),
    zext: cast("zext", widens),
    sext: cast("sext", widens),
    trunc: cast("vtrunc", (from, to) => widens(to, from)),
    bitcast: cast("bitcast", (from, to) => from.bits === to.bits),
    ptrtoint: cast("resize", integers),
    inttoptr: cast("resize", integers),
    load: readLoad,
    store: readStore,
    getelementptr: readAddress,
    call: readCall,
    fneg({ values }) {
      const node = values.typed();
      return values.graph.make("fneg", node.type, [node]);
    },
    // Every node has one value, once `undef` is given one.
    freeze({ values }) {
      const node = values.typed();
      return node.op === "undef" ? values.graph.constant(node.type, 0n) : node;
    },
    icmp(reading, _, span) {
      const { tokens, graph } = reading.values;
      const [op, swaps] = COMPARISONS.get(tokens.text) ?? tokens.expected("a condition, such as 'eq' or 'ult'");
      tokens.next();
      const args = pair(reading, false, span);
      return graph.make(op, conditionType(args[0].type), swaps ? args.reverse() : args);
    },
    select({ values }, _, span) {
      const condition = values.typed();
      values.tokens.expect(",");
      const chosen = values.typed();
      if (condition.type !== I1 && condition.type !== conditionType(chosen.type))
        fail("the condition has the wrong type", span);
      return values.graph.make("select", chosen.type, [condition, chosen, values.another(chosen.type)]);
    },
    extractelement({ values }) {
      const { graph, tokens } = values;
      const vector = values.typed();
      tokens.expect(",");
      const index = values.typed();
      const type = withLanes(vector.type, 1);
      if (index.op !== "imm") return graph.make("extractelement", type, [vector, index]);
      if (index.value >= vector.type.lanes) return graph.undef(type);
      return graph.extract(type, vector, Number(index.value) * type.bits);
    },
    insertelement({ values }) {
      const { graph, tokens } = values;
      const vector = values.typed();
      const { type } = vector;
      const element = values.another(withLanes(type, 1));
      tokens.expect(",");
      const index = values.typed();
      if (index.op !== "imm") return graph.make("insertelement", type, [vector, element, index]);
      if (index.value >= type.lanes) return graph.undef(type);
      const lane = Number(index.value);
      // Only the half that has the lane is taken apart, and so on down.
      const rebuilt = (first: number, count: number): Node => {
        const part = withLanes(type, count);
        if (lane < first || lane >= first + count) return graph.extract(part, vector, first * type.laneBits);
        const low = lowerHalf(count);
        return count === 1
          ? element
          : graph.make("concat", part, [rebuilt(first, low), rebuilt(first + low, count - low)]);
      };
      return rebuilt(0, type.lanes);
    },
    shufflevector({ values }, _, span) {
      const { graph, tokens } = values;
      const first = values.typed();
      const second = values.another(first.type);
      tokens.expect(",");
      const mask = values.lanes(values.types.readValue().value).map((lane) => Number(lane ?? -1));
      if (mask.some((lane) => lane >= 2 * first.type.lanes))
        fail("the mask names a lane that neither vector has", span);
      const type = withLanes(first.type, mask.length);
      const lowest = mask.every((lane) => lane <= 0) ? graph.extract(withLanes(type, 1), first, 0) : undefined;
      if (lowest && lowest.op !== "extract") return graph.make("splat", type, [lowest]);
      return graph.make("shufflevector", type, [first, second], mask);
    },
    extractvalue({ values }, _, span) {
      const fields = values.structure(values.types.read());
      values.tokens.expect(",");
      return fields[values.tokens.count()] ?? fail("the structure has no such field", span);
    },
    insertvalue({ values }, _, span) {
      const fields = values.structure(values.types.read());
      values.tokens.expect(",");
      const field = values.typed();
      values.tokens.expect(",");
      const index = values.tokens.count();
      return fields[index]?.type === field.type
        ? fields.with(index, field)
        : fail("the structure has no such field", span);
    },
  } satisfies Record<string, IrInstructionReader>),
);

export function readInstruction(reading: FunctionScope): IrValue {
  const { tokens } = reading.values;
  if (tokens.at("tail") || tokens.at("musttail") || tokens.at("notail")) tokens.next();
  const { text, span } = tokens;
  const reader = READERS.get(text);
  if (reader === undefined) {
    if (!/^[a-z_]+$/.test(text)) tokens.expected("an instruction");
    const reason = /^(br|switch|phi|indirectbr|invoke)$/.test(text) ? ": a function must be a single block" : "";
    return tokens.fail(`'${text}' is not supported${reason}`);
  }
  tokens.next();
  const flags: string[] = [];
  const allowed = INSTRUCTION_FLAGS.get(text);
  while (allowed?.has(tokens.text)) flags.push(tokens.next());
  return reader(reading, flags, span);
}
