// What the instructions of one block share while they are read.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import { laneOf, type ValueType } from "../../../runtime/match/value-type.ts";
import { findIntrinsic } from "./calls.ts";
import type { IrModule } from "./module.ts";
import type { ValueReader } from "./values.ts";

/** Comments and strings, and then what matters: the end of the block, a store, or a call. */
const LANDMARKS = /;[^\n\r]*|\/\*[\s\S]*?\*\/|"[^"]*"|(?<![\w.$%@!-])(ret|store)(?![\w.$:-])|@(llvm\.[\w.]+)/g;

export class FunctionScope {
  readonly module: IrModule;
  readonly values: ValueReader;
  readonly operations: Operations;
  readonly effects: Node[] = [];
  private readonly start: number;
  private readonly flushesDenormals: boolean;
  private writes: boolean | undefined = undefined;

  constructor(module: IrModule, values: ValueReader, flushesDenormals: boolean) {
    this.module = module;
    this.flushesDenormals = flushesDenormals;
    this.values = values;
    this.operations = module.patterns.table.operations;
    this.start = values.tokens.start;
  }

  /** Adds a node that keeps its place among the others that this adds. */
  pin(op: string, type: ValueType, args: readonly Node[]): Node {
    const node = this.values.graph.unique(op, type, args);
    node.pinned = true;
    this.effects.push(node);
    return node;
  }

  /** Arithmetic on floats. Constants are folded as IEEE 754 says, which is wrong where denormals count as zero. */
  arithmetic(op: string, type: ValueType, args: readonly Node[], span: Span): Node {
    const node = this.values.graph.make(op, type, args);
    if (this.flushesDenormals && node.op === "imm" && [node, ...args].some(hasDenormal))
      fail("arithmetic on denormal constants is not supported in a function that may flush them", span);
    return node;
  }

  /** Whether the block has an effect that a load could see. */
  get writesMemory(): boolean {
    this.writes ??= this.findsWrite();
    return this.writes;
  }

  private findsWrite(): boolean {
    const { operations, start } = this;
    const { text } = this.values.tokens.span.source;
    LANDMARKS.lastIndex = start;
    for (let found = LANDMARKS.exec(text); found && found[1] !== "ret"; found = LANDMARKS.exec(text)) {
      const [, store, called] = found;
      if (store || (called && operations[findIntrinsic(operations, called) ?? ""]?.hasEffects)) return true;
    }
    return false;
  }
}

function hasDenormal({ type, value }: Node): boolean {
  if (!type.isFloat || type.laneBits !== 32) return false;
  const magnitudes = Array.from({ length: type.lanes }, (_, lane) => laneOf(value, type, lane) & 0x7fffffffn);
  return magnitudes.some((bits) => bits > 0n && bits < 0x800000n);
}
