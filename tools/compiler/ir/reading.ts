// What the instructions of one block share while they are read.
import type { Node } from "../../../runtime/match/node.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { findIntrinsic } from "./calls.ts";
import type { ValueReader } from "./values.ts";

export class Reading {
  readonly values: ValueReader;
  readonly operations: Operations;
  readonly effects: Node[] = [];
  private readonly start: number;
  private writes: boolean | undefined = undefined;

  constructor(values: ValueReader, operations: Operations) {
    this.values = values;
    this.operations = operations;
    this.start = values.tokens.start;
  }

  /** Adds a node that keeps its place among the others that this adds. */
  pin(op: string, type: ValueType, args: readonly Node[]): Node {
    const node = this.values.graph.unique(op, type, args);
    node.pinned = true;
    this.effects.push(node);
    this.values.keep();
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
    const end = /^\s*ret\b/gm;
    end.lastIndex = start;
    const block = text.slice(start, end.exec(text)?.index);
    const calls = Array.from(block.matchAll(/@(llvm\.[\w.]+)/g), ([, name]) => findIntrinsic(operations, name) ?? "");
    return /\bstore\s/.test(block) || calls.some((op) => operations[op]?.hasEffects);
  }
}
