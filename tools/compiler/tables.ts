// The contract between a target's generated selection code and the runtime.
import type { Sink } from "../../runtime/text/writer.ts";
import type { Graph } from "./graph/graph.ts";
import type { Node, NodeBuilder } from "./graph/node.ts";
import type { MachineFunction } from "./machine/code.ts";
import type { Patterns } from "./patterns.ts";

/** A run needs a small part of the tables, and building all would be much of a short run's time. */
export type Lazy<T> = () => T;

/** A type by name, or that of the node in a slot, or what comparing two of those gives. */
export type TypeRef = string | number | { readonly conditionOf: number };

/** Says how to build a node. `keep` names a slot to put it in, for a later term to use. */
export type Term =
  | { readonly slot: number }
  | { readonly text: string }
  | { readonly value: bigint; readonly type: TypeRef }
  | OperationTerm
  | InstructionTerm;

interface Application {
  readonly type: TypeRef;
  readonly args: readonly Term[];
  readonly keep?: number;
}
export interface OperationTerm extends Application {
  readonly op: string;
}
export interface InstructionTerm extends Application {
  readonly instruction: string;
}

export interface Rule {
  /** Its place in the table. Of two rules that match at one cost, the earlier wins. */
  readonly index: number;
  /** `file:line` */
  readonly origin: string;
  readonly cost: number;
  readonly earlyClobber?: boolean;
  readonly guards: readonly Term[];
  readonly result: Term;
}

/** Calls `found` for each rule whose shape a node has, with the nodes for its slots. */
export type Matcher = (node: Node, found: (rule: number, slots: Node[]) => void) => void;

/** An operation written in TypeScript. As a guard it returns a truth value. */
export type NodeHook = (args: readonly Node[], builder: NodeBuilder, root: Node) => Node | boolean;

export interface Operation {
  readonly commutes?: boolean;
  readonly hasEffects?: boolean;
  /** The name that LLVM IR calls it by. */
  readonly intrinsic?: string;
  /** For an intrinsic: how many operands it has, and whether all have the type of its result. */
  readonly arity?: number;
  readonly isUniformlyTyped?: boolean;
  readonly hook?: NodeHook;
}
export type Operations = Readonly<Record<string, Operation | undefined>>;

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

export interface RegisterChoice {
  /** An index into the banks. */
  readonly bank: number;
  readonly length: number;
  readonly alignment: number;
  /** Where it takes only the registers with lower numbers than this. */
  readonly below?: number;
  /** How this operand spells a flag. */
  readonly text?: string;
  /** What follows the register, as in `v0.l`. */
  readonly suffix?: string;
}

export interface NumberChoice {
  readonly min: bigint;
  readonly max: bigint;
  readonly step: bigint;
  readonly hex: boolean;
  /** The width of a literal, or 0 for a number that the instruction's own bits hold. */
  readonly literalBits: number;
}

/** What an operand can be. */
export interface OperandSpec {
  readonly registers: readonly RegisterChoice[];
  readonly numbers: readonly NumberChoice[];
  readonly inline?: { readonly bits: number; readonly texts: ReadonlyMap<bigint, string> };
}

export interface Instruction {
  /** Its record's name. */
  readonly name: string;
  readonly mnemonic: string;
  /** The text after the mnemonic. A number is an index into the outputs followed by the inputs. */
  readonly syntax: readonly (string | number)[];
  readonly outputs: readonly OperandSpec[];
  readonly inputs: readonly OperandSpec[];
  readonly cost: number;
  /** Pairs of an output and the input that shares its register. */
  readonly ties?: readonly (readonly [output: number, input: number])[];
  readonly earlyClobber?: boolean;
  /** Whether its results arrive late, so that it pays to put other work before their first use. */
  readonly isSlow?: boolean;
  /** The most different literals and registers, of banks that are not per thread, that it can read. */
  readonly sharedReads?: number;
  readonly meaning?: Meaning;
  /** A row's traits, for the hooks. */
  readonly traits?: object;
}

export interface Meaning {
  /** The type that each input is read as. */
  readonly inputs: readonly string[];
  /** For each output, its value, with the inputs in the slots. Without one, it is overwritten with anything. */
  readonly outputs: readonly (Term | undefined)[];
}

/** How a value gets from one bank to another, or to another register of its own. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly type: string;
  readonly origin: string;
  readonly instruction: string;
  /** The value is in slot 0. */
  readonly args: readonly Term[];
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

export interface SelectionHooks {
  /** Whether to do an operation on each half of its vectors. */
  splits?(node: Node, graph: Graph, patterns: Patterns): boolean;
  /** A tree of instructions for a node, which competes on cost with what the patterns give. */
  lower?(node: Node, graph: Graph, patterns: Patterns): Node | undefined;
  /** Runs once registers are allocated, and may change `code`. */
  finish?(code: MachineFunction, patterns: Patterns): void;
  /** The function's text, in place of its label and a line for each instruction. */
  print?(code: MachineFunction, lines: readonly string[], patterns: Patterns, explain: boolean): string;
  /** For a target whose input is its own code and not LLVM IR: reads a file with the processor's codec, and prints. */
  translate?(codec: unknown, patterns: Patterns, file: Uint8Array, options: TranslateOptions, sink: Sink): void;
}

export interface TranslateOptions {
  /** Names the input in diagnostics. */
  readonly path?: string;
  /** Adds to each instruction the file and line of the rule that made it. */
  readonly explain?: boolean;
  /** Passes on, marked, the instructions that no rule matches. */
  readonly keepUnmatched?: boolean;
}

/** What all of a target's processors share. */
export interface SelectionTable {
  readonly rules: readonly Lazy<Rule>[];
  /** By stage, then by the root's operation. */
  readonly matchers: Readonly<Record<string, Readonly<Record<string, Matcher | undefined>> | undefined>>;
  readonly operations: Operations;
  readonly banks: readonly Bank[];
  readonly comment: string;
  /** By address space. The first serves for those that are not listed. */
  readonly pointerBits: readonly number[];
  readonly splitsVectors: boolean;
  readonly spreadsRegisters?: boolean;
  readonly hooks?: SelectionHooks;
}

export type InstructionList = readonly (readonly [name: string, instruction: Lazy<Instruction>])[];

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
