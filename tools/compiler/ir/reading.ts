// What the instructions of one function share while they are read.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import { laneOf, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { floatOfSize } from "../../semantics/scalar-types.ts";
import type { FrameRules } from "../patterns/tables.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { refuseAttribute } from "./attributes.ts";
import { findIntrinsic } from "./calls.ts";
import type { IrModule } from "./module.ts";
import type { FunctionSignature } from "./signature.ts";
import type { ValueReader } from "./values.ts";

/** Comments and strings, and then what matters: the end of the block, a write, or a call. */
const LANDMARKS =
  /;[^\n\r]*|\/\*[\s\S]*?\*\/|"[^"]*"|(?<![\w.$%@!-])(ret|store|atomicrmw|cmpxchg|fence)(?![\w.$:-])|([@%][-\w.$]+)\s*\(/g;

export class FunctionScope {
  readonly module: IrModule;
  readonly values: ValueReader;
  readonly signature: FunctionSignature;
  readonly ssa: SsaFunction;
  readonly operations: Operations;
  /** Whether the block that is being read has ended in a tail call. */
  hasLeft = false;
  /** The products that a sum may take without rounding them. */
  readonly fusible = new Set<Node>();
  private readonly start: number;
  private writes: boolean | undefined = undefined;

  constructor(values: ValueReader, signature: FunctionSignature, ssa: SsaFunction) {
    this.module = values.module;
    this.values = values;
    this.signature = signature;
    this.ssa = ssa;
    this.operations = ssa.facts.patterns.table.operations;
    this.start = values.tokens.start;
  }

  /** At the instruction that is being read. */
  refuse(message: string): never {
    const { start } = this.values.graph;
    return fail(message, lineFrom({ ...this.values.tokens.span, start }));
  }

  /** Arithmetic on floats. Constants are folded as IEEE 754 says, which is wrong where denormals count as zero. */
  arithmetic(op: string, type: ValueType, args: readonly Node[], span: Span): Node {
    const node = this.values.graph.make(op, type, args);
    if (this.signature.flushesDenormals && node.op === "imm" && [node, ...args].some(hasDenormal))
      fail("arithmetic on denormal constants is not supported in a function that may flush them", span);
    return node;
  }

  needsFrame(span: Span): FrameRules {
    const { patterns, frame, convention } = this.ssa.facts;
    if (this.signature.stackGuard) refuseAttribute(this.signature.stackGuard);
    if (convention.lacksStack) fail(`a function of '${convention.name}' has no stack`, span);
    return frame.rules ?? fail(`${patterns.name} has no stack, as its description has no Frame`, span);
  }

  stackPointer(span: Span): Node {
    return this.values.graph.effect(
      "get_register",
      this.ssa.facts.frame.pointer,
      NO_NODES,
      this.needsFrame(span).stackPointer,
    );
  }

  moveStackPointer(to: Node, span: Span): void {
    const { stackPointer, framePointer, threads } = this.needsFrame(span);
    if (threads) fail("a frame that grows is not supported where each thread has a stack", span);
    if (framePointer === undefined) fail("a frame that grows needs a FramePointer in the description", span);
    this.ssa.facts.frame.isDynamic = true;
    this.ssa.perform("set_register", UNTYPED, [to], stackPointer);
  }

  /** Whether a load must keep its place: it could see a write, or it might not be reached. */
  get ordersLoads(): boolean {
    this.writes ??= this.ssa.blocks.length > 1 || this.findsWrite();
    return this.writes;
  }

  private findsWrite(): boolean {
    const { operations, start } = this;
    const { text } = this.values.tokens.span.source;
    LANDMARKS.lastIndex = start;
    for (let found = LANDMARKS.exec(text); found && found[1] !== "ret"; found = LANDMARKS.exec(text)) {
      const [matched, write, called] = found;
      const isCall = called !== undefined || (matched[0] === '"' && text[LANDMARKS.lastIndex] === "(");
      const op = isCall ? findIntrinsic(operations, called?.slice(1) ?? "") : undefined;
      if (write || (isCall && (op === undefined || operations[op]?.hasEffects))) return true;
    }
    return false;
  }
}

/** From its start to the end of the line. */
export function lineFrom({ source, start }: Pick<Span, "source" | "start">): Span {
  const END = /[\n\r]|$/g;
  END.lastIndex = start;
  return { source, start, end: END.exec(source.text)?.index ?? start };
}

function hasDenormal({ type, value }: Node): boolean {
  const format = type.isFloat ? floatOfSize(type.laneBits) : undefined;
  if (format === undefined) return false;
  const magnitudes = Array.from({ length: type.lanes }, (_, lane) => laneOf(value, type, lane) & (format.mask >> 1n));
  return magnitudes.some((bits) => bits > 0n && bits >> BigInt(format.fractionBits) === 0n);
}
