// Selects the intrinsics that have no pattern. Each is the instruction of its name.
import {
  type Graph,
  I32,
  type InstructionSpec,
  type Node,
  type OperandSpec,
  type Patterns,
  type ValueType,
} from "tdgen/runtime/isel";
import type { HexagonTraits } from "../packets/traits.js";
import { vectorLength } from "../shuffle/machine.js";

const NAMED = /^llvm\.hexagon\.(.*?)(\.128B)?$/;

/** Undefined if the processor lacks the instruction, or that takes other operands. */
export function lowerIntrinsic({ op, type, args }: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const { intrinsic } = patterns.table.operations[op] ?? {};
  const [, name, isLong] = (intrinsic && !patterns.stage("select").has(op) && NAMED.exec(intrinsic)) || [];
  const instruction = name ? patterns.findInstruction(name.replaceAll(".", "_")) : undefined;
  if (instruction === undefined || vectorLength(patterns) !== (isLong ? 128 : 64)) return undefined;
  const { inputs, outputs } = instruction;
  const fits = ({ registers }: OperandSpec, { bits }: ValueType): boolean =>
    registers.length === 0 ||
    registers.some(({ bank, length }) => bits === 1 || bits === length * patterns.table.banks[bank].bits);
  if (args.length !== inputs.length || !args.every((arg, at) => fits(inputs[at], arg.type))) return undefined;
  if (outputs.length === 1 ? !fits(outputs[0], type) : type.bits !== 0) return undefined;
  const operands = args.map((arg, at) => operandFor(instruction, at, arg, graph, patterns));
  return operands.every((each) => each !== undefined) ? graph.instruction(instruction, type, operands) : undefined;
}

/** An access's offset is given in bytes, and is written in vectors. */
function operandFor(
  { inputs, traits }: InstructionSpec,
  at: number,
  arg: Node,
  graph: Graph,
  patterns: Patterns,
): Node | undefined {
  if (!(traits as HexagonTraits).vectorAccess || inputs[at].registers.length > 0) return arg;
  const length = BigInt(vectorLength(patterns));
  return arg.op === "imm" && arg.signed % length === 0n ? graph.constant(I32, arg.signed / length) : undefined;
}

/** The results of one call come from one instruction. */
export function lowerOutput({ type, args: [call, index] }: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const match = patterns.match("select", call, graph);
  graph.rule = match?.rule;
  const instruction = match ? patterns.build(match.rule.result, match, graph) : lowerIntrinsic(call, graph, patterns);
  return instruction && graph.make("output", type, [instruction, index]);
}
