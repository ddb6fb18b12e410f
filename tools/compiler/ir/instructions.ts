// Reads one instruction of LLVM IR into nodes.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { append, NOTHING } from "../../../runtime/match/lists.ts";
import { interned } from "../../../runtime/match/names.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { conditionType, I1, I32, type ValueType } from "../../../runtime/match/value-type.ts";
import { resize } from "../graph/accesses.ts";
import { reinterpret } from "../graph/byte-order.ts";
import { readExtractValue, readInsertValue } from "./aggregates.ts";
import { readCompareExchange, readFence, readReadModifyWrite } from "./atomics.ts";
import { readCall } from "./calls.ts";
import { readFloatComparison, readIntegerComparison, readPair } from "./comparisons.ts";
import { readArithmetic } from "./floats.ts";
import { INSTRUCTION_FLAGS } from "./harmless.ts";
import { readAddress, readAlloca, readLoad, readStore } from "./memory.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrValue, ValueReader } from "./values.ts";
import { VECTOR_READERS } from "./vectors.ts";

export type IrInstructionReader = (reading: FunctionScope, flags: readonly string[], span: Span) => IrValue;

const binary =
  (op: string): IrInstructionReader =>
  (reading, flags, span) => {
    const args = readPair(reading.values, op[0] === "f", span);
    if (op[0] === "f") return readArithmetic(reading, op, args, flags, span);
    const { graph } = reading.values;
    const { type, value } = args[1];
    if (
      op === "sdiv" &&
      flags.includes("exact") &&
      type.lanes === 1 &&
      value > 0n &&
      value < type.signBit &&
      (value & (value - 1n)) === 0n
    )
      return graph.make("sra", type, [args[0], graph.make("cttz", type, [args[1]])]);
    const kept = (op === "add" || op === "or") && (flags.includes("nuw") || flags.includes("disjoint"));
    return graph.make(op, type, args, kept ? "nuw" : undefined);
  };

const integers = (from: ValueType, to: ValueType): boolean => from.lanes === to.lanes && !from.isFloat && !to.isFloat;
const widens = (from: ValueType, to: ValueType): boolean => integers(from, to) && from.bits < to.bits;
const converts =
  (isFromFloat: boolean, isToFloat: boolean) =>
  (from: ValueType, to: ValueType): boolean =>
    from.lanes === to.lanes && from.isFloat === isFromFloat && to.isFloat === isToFloat && from !== to;

/** The operation, and the types that it may go between. */
const CASTS = new Map<string, readonly [op: string, allows: (from: ValueType, to: ValueType) => boolean]>([
  ["zext", ["zext", widens]],
  ["sext", ["sext", widens]],
  ["trunc", ["vtrunc", (from, to) => widens(to, from)]],
  ["bitcast", ["bitcast", (from, to) => from.bits === to.bits]],
  ["ptrtoint", ["resize", integers]],
  ["ptrtoaddr", ["resize", integers]],
  ["inttoptr", ["resize", integers]],
  ["addrspacecast", ["addrspacecast", integers]],
  ["fpext", ["fpconvert", converts(true, true)]],
  ["fptrunc", ["fpconvert", converts(true, true)]],
  ["fptosi", ["fp_to_sint", converts(true, false)]],
  ["fptoui", ["fp_to_uint", converts(true, false)]],
  ["sitofp", ["sint_to_fp", converts(false, true)]],
  ["uitofp", ["uint_to_fp", converts(false, true)]],
]);

function readCast(name: string, values: ValueReader, span: Span, reading?: FunctionScope): Node {
  const { graph, types } = values;
  const [op, allows] = CASTS.get(name) ?? fail(`'${name}' is not supported`, span);
  const from = types.readValue();
  const node = values.read(from.value);
  values.tokens.expect("to");
  const to = types.readValue();
  const type = to.value;
  if (!allows(node.type, type)) fail(`this cannot make ${type.name} from ${node.type.name}`, span);
  if (op === "resize") return resize(graph, node, type, "zext");
  if (op === "bitcast") return reinterpret(graph, type, node, types.layout.isBigEndian);
  if (op === "fpconvert" && reading) return reading.arithmetic(op, type, [node], span);
  if (op !== "addrspacecast") return graph.make(op, type, [node]);
  const spaces = [from, to].map((each) => graph.constant(I32, BigInt((each.element ?? each).addressSpace ?? 0)));
  return graph.make(op, type, [node, ...spaces]);
}

const READERS = new Map<string, IrInstructionReader>(
  Object.entries({
    ...Object.fromEntries(
      "add sub mul udiv sdiv urem srem and or xor shl fadd fsub fmul fdiv frem"
        .split(" ")
        .map((op) => [op, binary(op)]),
    ),
    ...Object.fromEntries(
      Array.from(CASTS.keys(), (name): [string, IrInstructionReader] => [
        name,
        (reading, _, span) => readCast(name, reading.values, span, reading),
      ]),
    ),
    ...VECTOR_READERS,
    lshr: binary("srl"),
    ashr: binary("sra"),
    icmp: readIntegerComparison,
    fcmp: readFloatComparison,
    alloca: readAlloca,
    load: readLoad,
    store: readStore,
    atomicrmw: readReadModifyWrite,
    cmpxchg: readCompareExchange,
    fence: readFence,
    getelementptr: ({ values }, _, span) => readAddress(values, span),
    extractvalue: readExtractValue,
    insertvalue: readInsertValue,
    call: readCall,
    fneg({ values }) {
      const node = values.typed();
      return values.graph.make("fneg", node.type, [node]);
    },
    // Every node has one value, once `undef` is given one.
    freeze({ values }) {
      const type = values.types.read();
      const leaves = values
        .leaves(type)
        .map((node) => (node.op === "undef" ? values.graph.constant(node.type, 0n) : node));
      return type.value.bits > 0 ? leaves[0] : leaves;
    },
    select({ values }, _, span) {
      const { tokens, types, graph } = values;
      const condition = values.typed();
      tokens.expect(",");
      const type = types.read();
      if (condition.type !== I1 && condition.type !== conditionType(type.value))
        fail("the condition has the wrong type", span);
      if (type.value.bits > 0)
        return graph.make("select", type.value, [condition, values.read(type.value), values.another(type.value)]);
      const chosen = values.leaves(type);
      tokens.expect(",");
      types.read();
      return values.leaves(type).map((other, at) => graph.make("select", other.type, [condition, chosen[at], other]));
    },
  } satisfies Record<string, IrInstructionReader>),
);

export function readInstruction(reading: FunctionScope): IrValue {
  const { tokens } = reading.values;
  const marker = tokens.at("tail") || tokens.at("musttail") || tokens.at("notail") ? tokens.next() : undefined;
  const { text, span } = tokens;
  const reader = READERS.get(text);
  if (reader === undefined)
    return /^[a-z_]+$/.test(text) ? tokens.fail(`'${text}' is not supported`) : tokens.expected("an instruction");
  const flags = readFlags(reading.values);
  return reader(reading, marker ? append(flags, marker) : flags, span);
}

/** Reads an instruction's name, and returns the flags that follow it. */
export function readFlags({ tokens }: ValueReader): readonly string[] {
  const allowed = INSTRUCTION_FLAGS.get(tokens.next());
  let flags: readonly string[] = NOTHING;
  while (allowed?.has(tokens.text)) flags = append(flags, tokens.next());
  return flags;
}

export function readConstantExpression(values: ValueReader, type: ValueType): Node {
  const { tokens, graph } = values;
  const { text, span } = tokens;
  readFlags(values);
  if (tokens.accept("inrange")) tokens.skip();
  tokens.expect("(");
  const node = values.nested(() => {
    if (text === "getelementptr") return readAddress(values, span);
    return CASTS.has(text)
      ? readCast(text, values, span)
      : graph.make(interned(text), type, [values.typed(), values.another(type)]);
  });
  tokens.expect(")");
  return node.type === type ? node : fail(`expected a value of type ${type.name}`, span);
}
