// Parameters that arrive in memory, one after another, as a GPU's kernels have theirs.

import type { Node } from "../../../runtime/match/node.ts";
import { integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import { argsAt, type MemoryPlace, offsetBy } from "../graph/accesses.ts";
import { loadedAt } from "../graph/byte-order.ts";
import type { ArgumentMemory } from "../patterns/tables.ts";
import type { SsaFunction } from "./function.ts";

/** A part of a value in memory. */
export interface ValueLeaf {
  readonly type: ValueType;
  readonly offset: number;
}

export interface ParameterShape {
  /** In bytes. */
  readonly size: number;
  readonly alignment: number;
  /** Undefined if the function takes its address, and not its value. */
  readonly leaves: readonly ValueLeaf[] | undefined;
  /** Of a pointer: where it points, and the alignment of what is there. */
  readonly addressSpace: number | undefined;
  readonly pointeeAlignment: number;
}

export interface StoredParameter extends ParameterShape {
  readonly offset: number;
}

/** In bytes. */
const WIDEST_LOAD = 64;

export class StoredParameters {
  readonly all: readonly StoredParameter[];
  /** Where the last one ends, and where what follows them starts. */
  readonly size: number;
  readonly restOffset: number;
  /** Whether the function has asked for what follows them. */
  usesRest = false;
  private readonly memory: ArgumentMemory;

  constructor(memory: ArgumentMemory, shapes: readonly ParameterShape[]) {
    let end = 0;
    this.all = shapes.map((shape) => {
      const offset = roundUp(end, shape.alignment);
      end = offset + shape.size;
      return { ...shape, offset };
    });
    this.memory = memory;
    this.size = end;
    this.restOffset = roundUp(end, memory.restAlignment);
  }

  /** The leaves of each parameter. They are parts of a few wide loads, of which those that nothing uses are dropped. */
  load(ssa: SsaFunction): Node[][] {
    const { graph } = ssa;
    const leafAt = (type: ValueType, offset: number): Node => {
      const place = this.place(ssa);
      const [start, size] = this.runAround(offset);
      return offset + type.bits / 8 > start + size
        ? graph.make("load", type, argsAt(graph, place, offset))
        : loadedAt(
            graph,
            type,
            graph.make("load", integerType(8 * size), argsAt(graph, place, start)),
            offset - start,
            ssa.facts.patterns.layout.isBigEndian,
          );
    };
    return this.all.map(
      ({ leaves, offset }) =>
        leaves?.map((leaf) => leafAt(leaf.type, offset + leaf.offset)) ?? [
          offsetBy(graph, this.place(ssa).address, offset),
        ],
    );
  }

  /** The value of an operation, if it is the address of what follows the parameters. */
  read(ssa: SsaFunction, op: string): Node | undefined {
    if (op !== this.memory.rest) return undefined;
    this.usesRest = true;
    return offsetBy(ssa.graph, this.place(ssa).address, this.restOffset);
  }

  private place(ssa: SsaFunction): MemoryPlace {
    const { pointer, space, alignment } = this.memory;
    return { address: ssa.facts.entryValues.read(ssa, pointer) as Node, space, alignment };
  }

  /** The start and the size of the load that has a byte. A load may pass the end only as far as the alignment makes safe. */
  private runAround(offset: number): [number, number] {
    for (let start = 0, size = WIDEST_LOAD; ; start += size) {
      const left = this.size - start;
      while (size > 4 && (size >= 2 * left || size > roundUp(left, this.memory.alignment))) size /= 2;
      if (offset < start + size) return [start, size];
    }
  }
}
