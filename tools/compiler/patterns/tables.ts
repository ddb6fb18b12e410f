// A target's generated selection tables, as far as matching and covering need them.
import type { Node } from "../../../runtime/match/node.ts";
import type { DagTerm, InstructionSpec, Lazy, Matcher, Operations, RewriteRule } from "../../../runtime/match/types.ts";
import type { Graph } from "../graph/graph.ts";
import type { Patterns } from "./patterns.ts";

export interface Bank {
  readonly name: string;
  readonly prefix: string;
  readonly bits: number;
  /** How a run is written after the prefix, with `$first` and `$last`. */
  readonly runSyntax: string;
  readonly perThread: boolean;
  /** A single register that is never copied or kept: its value is computed again when it has been overwritten. */
  readonly isFlag: boolean;
}

export interface BankSize {
  readonly bank: number;
  readonly bits: number;
}

/** How a value gets from one bank to another, or to another register of its own. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly type: string;
  readonly origin: string;
  readonly instruction: string;
  /** The value is in slot 0. */
  readonly args: readonly DagTerm[];
  readonly output: number;
  readonly ifUniform: boolean;
}

export interface Passing {
  readonly bank: number;
  readonly registers: readonly number[];
  /** All must hold: `inreg`, `float` or `integer`, or the name of a type, of which one is enough. */
  readonly when: readonly string[];
  readonly aligned: boolean;
  readonly fillsGaps?: boolean;
  readonly lanePerRegister: boolean;
}

export interface Convention {
  readonly name: string;
  readonly arguments: readonly Passing[];
  readonly results: readonly Passing[];
  /** The registers that a function may overwrite, in the order they are taken. */
  readonly scratch: readonly Passing[];
  /** Among so many of the first arguments that are not `inreg`, unused ones take no register. */
  readonly dropsUnused: number;
  /** A function attribute with a bit for each of those that takes its register even so. */
  readonly keptByAttribute: string;
  readonly prologue: readonly string[];
  readonly epilogue: readonly string[];
}

/** The hooks that work on nodes. */
export interface GraphHooks {
  /** Whether to do an operation on each half of its vectors. */
  splits?(node: Node, graph: Graph, patterns: Patterns): boolean;
  /** A tree of instructions for a node, which competes on cost with what the patterns give. */
  lower?(node: Node, graph: Graph, patterns: Patterns): Node | undefined;
}

/** What all of a target's processors share. */
export interface PatternTable {
  readonly rules: readonly Lazy<RewriteRule>[];
  /** By stage, then by the root's operation. */
  readonly matchers: Readonly<Record<string, Readonly<Record<string, Matcher | undefined>> | undefined>>;
  readonly operations: Operations;
  readonly banks: readonly Bank[];
  readonly comment: string;
  /** By address space. The first serves for those that are not listed. */
  readonly pointerBits: readonly number[];
  readonly splitsVectors: boolean;
  readonly spreadsRegisters?: boolean;
  readonly hooks?: GraphHooks;
}

export type InstructionList = readonly (readonly [name: string, instruction: Lazy<InstructionSpec>])[];

/** What one processor has. */
export interface ProcessorTable {
  readonly features: readonly string[];
  /** A bit for each rule. */
  readonly rules: bigint;
  readonly instructions: Lazy<InstructionList>;
  /** Where its registers are not of their bank's usual size. */
  readonly bankSizes?: readonly BankSize[];
  readonly moves: readonly Move[];
  readonly conventions: readonly Convention[];
}
