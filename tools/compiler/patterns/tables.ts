// A target's generated selection tables, as far as matching and covering need them.

import type { Node } from "../../../runtime/match/node.ts";
import type {
  BankRegister,
  DagTerm,
  InstructionSpec,
  Lazy,
  Matcher,
  OperandSpec,
  Operations,
  RewriteRule,
} from "../../../runtime/match/types.ts";
import type { Codec } from "../../codec/codec.ts";
import type { DivergenceRule } from "../graph/divergence.ts";
import type { Graph } from "../graph/graph.ts";
import type { Patterns } from "./patterns.ts";
import type { TimingRule } from "./timing-rules.ts";
import type { Conditional, Varying } from "./variants.ts";

export interface Bank {
  readonly name: string;
  readonly prefix: string;
  readonly bits: number;
  readonly perThread: boolean;
  /** A single register that is never copied or kept: its value is computed again when it has been overwritten. */
  readonly isFlag: boolean;
  /** Whether an `i1` in it is 0 or 1. */
  readonly holdsBooleans: boolean;
  /** The types that it keeps from block to block. */
  readonly types: readonly string[];
  readonly holdsOnlyTypes?: boolean;
}

/** How a register of a bank is put on the stack. It goes by way of another bank, if `through` is not its own. */
export interface SpillRule {
  readonly bank: number;
  readonly type: string;
  readonly through: number;
  readonly movedAs: string;
}

export interface FrameRules {
  readonly stackPointer: BankRegister;
  readonly alignment: number;
  readonly spills: readonly SpillRule[];
  readonly returnAddress: readonly BankRegister[];
  readonly temporary?: BankRegister;
  readonly framePointer?: BankRegister;
  readonly addressSpace: number;
  /** The bytes that `enter_frame` saves the return address in, if there is a pattern for it. */
  readonly linkSize?: number;
  readonly threads?: ThreadFrameRules;
}

/** What a `ThreadFrame` adds. targets/prelude/threads.td explains each field. */
export interface ThreadFrameRules {
  /** The bank of threads' own registers. */
  readonly bank: number;
  readonly lanes: number;
  readonly scale: number;
  readonly reach: number;
  readonly reserved: readonly BankRegister[];
  readonly laneRegisters: readonly number[];
  readonly writeLane: string;
  readonly readLane: string;
  readonly groupRegisters: number;
  readonly groupSizeAttribute: string;
  readonly largestGroup: number;
  readonly groupSizeStep: number;
  readonly callRegisters: number;
  readonly registerStep: number;
}

/** The text of the register that enables threads, and the names of the instructions that work on masks. */
export interface LaneControl {
  readonly active: string;
  readonly copy: string;
  readonly not: string;
  readonly and: string;
  readonly andNot: string;
  readonly or: string;
  readonly narrow: string;
  readonly branchIfNone: string;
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
  /** All must hold: `inreg`, `float`, `integer`, `wide`, `named` or `variadic`, or the name of a type, of which one is enough. */
  readonly when: readonly string[];
  readonly aligned: boolean;
  readonly alignedFrom?: number;
  readonly pieceBits?: number;
  readonly fillsGaps?: boolean;
  readonly lanePerRegister: boolean;
}

/** Registers that carry no argument, where all the conditions hold. Inputs are a bit each. */
export interface Reservation {
  readonly bank: number;
  readonly registers: readonly number[];
  readonly unlessAttributes: readonly string[];
  readonly unlessInputs: number;
  readonly ifInputs: number;
  readonly ifSystem: string;
  readonly note: string;
}

/** What a description adds to the things in LLVM IR that are known to be harmless. */
export interface Harmless {
  readonly attributes: readonly string[];
  readonly features: readonly string[];
  readonly metadata: readonly string[];
  readonly moduleFlags: readonly string[];
}

/** What a function finds in registers besides its arguments. The prelude's class explains the fields. */
export interface EntryValue {
  readonly op: string;
  readonly type: string;
  readonly bank: number;
  readonly register?: number;
  readonly shift?: number;
  readonly bits: number;
  readonly alignment: number;
  readonly always: boolean;
  readonly padsTo: number;
  readonly setting: string;
  readonly unlessAttribute?: string;
  /** Set for one that only a function with a stack is given: the lines that set that up. */
  readonly stackSetup?: readonly string[];
}

/** `pointer` and `rest` are the operations that give the address of the parameters, and of what follows them. */
export interface ArgumentMemory {
  readonly pointer: string;
  readonly space: number;
  readonly alignment: number;
  readonly rest: string;
  readonly restAlignment: number;
}

export interface Convention {
  readonly name: string;
  readonly arguments: readonly Passing[];
  readonly results: readonly Passing[];
  /** The registers that a function may overwrite, in the order they are taken. */
  readonly scratch: readonly Passing[];
  /** Those that it may use if it puts their values back. */
  readonly preserved: readonly Passing[];
  readonly otherNames: readonly string[];
  /** What an argument on the stack is rounded up to, in bytes, or 0 if none goes there. */
  readonly stackSlot: number;
  /** A value that would take more registers is passed by its address. 0 is no limit. */
  readonly mostRegisters: number;
  /** In bytes, or 0 if no function is variadic. */
  readonly vaListSize: number;
  /** The part that a module's triple must have for a function to be variadic. */
  readonly variadicSystem?: string;
  /** If it is set, a `byval` copy takes at least so many bytes, and not whole slots. */
  readonly leastCopy?: number;
  readonly stackStart?: number;
  /** Among so many of the first arguments that are not `inreg`, unused ones take no register. */
  readonly dropsUnused: number;
  /** A function attribute with a bit for each of those that takes its register even so. */
  readonly keptByAttribute: string;
  readonly prologue: readonly string[];
  readonly epilogue: readonly string[];
  /** For a function that returns nothing. */
  readonly voidEpilogue: readonly string[];
  readonly reserved: readonly Reservation[];
  /** The types of lane that are passed in another form. */
  readonly converts: readonly string[];
  readonly extendsArguments: boolean;
  /** Whether the hardware starts it, so that no code runs before it. */
  readonly isEntryPoint?: boolean;
  readonly lacksStack?: boolean;
  readonly notOnSystems: readonly string[];
  /** Of the function's code, in bytes. */
  readonly alignment: number;
  readonly entryValues: readonly EntryValue[];
  readonly argumentMemory?: ArgumentMemory;
}

/** The hooks that work on nodes. */
export interface GraphHooks {
  /** Whether to do an operation on each half of its vectors. */
  splits?(node: Node, graph: Graph, patterns: Patterns): boolean;
  /** Does the whole job of `splits`, for a target that also adds lanes: what takes the place of a node, if anything does. */
  reshape?(node: Node, graph: Graph, patterns: Patterns): Node | undefined;
  /** Whether `lower` takes a node as it is, so that it is not to be done in words. */
  keeps?(node: Node, patterns: Patterns): boolean;
  /** A tree of instructions for a node, which competes on cost with what the patterns give. */
  lower?(node: Node, graph: Graph, patterns: Patterns): Node | undefined;
}

/** A processor has a rule only if it has all its instructions too. */
export interface RuleEntry extends Partial<Pick<RewriteRule, "cost" | "earlyClobber" | "guards">> {
  readonly file: string;
  readonly result: DagTerm;
}

export interface InstructionSpecEntry extends Omit<InstructionSpec, "name" | "operandNames" | "outputs" | "inputs"> {
  /** From each operand's name to that of its entry in the table. */
  readonly outputs: Readonly<Record<string, string>>;
  readonly inputs: Readonly<Record<string, string>>;
}

/** What all of a target's processors share. */
export interface PatternTable {
  /** By name, best first. */
  readonly rules: Readonly<Record<string, Lazy<Conditional<RuleEntry>>>>;
  /** By stage, then by the root's operation. */
  readonly matchers: Readonly<Record<string, Readonly<Record<string, Matcher | undefined>> | undefined>>;
  readonly operations: Operations;
  readonly operands: Readonly<Record<string, Lazy<Varying<OperandSpec>>>>;
  readonly instructions: Readonly<Record<string, Lazy<Varying<InstructionSpecEntry>>>>;
  readonly moves: readonly Conditional<Move>[];
  readonly conventions: readonly Conditional<Convention>[];
  readonly frames: readonly Conditional<FrameRules>[];
  /** Pairs of branches, of which exactly one is taken. */
  readonly oppositeBranches: readonly (readonly [string, string])[];
  /** By kind, from one instruction's name to another's. */
  readonly counterparts?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly harmless: readonly Conditional<Partial<Harmless>>[];
  readonly laneControls: readonly Conditional<LaneControl>[];
  readonly divergence: readonly Conditional<DivergenceRule>[];
  readonly timing: readonly Conditional<TimingRule>[];
  readonly architecture: string;
  readonly dataLayout: string;
  readonly banks: readonly Bank[];
  /** Where registers are not of their bank's usual size. */
  readonly bankSizes: readonly Conditional<BankSize>[];
  readonly comment: string;
  /** The size that integers are brought to, or 0 if the description's rules must take every type. */
  readonly wordBits: number;
  readonly scopes: readonly string[];
  /** The address space that a group of threads shares, whose variables the compiler places. */
  readonly groupSpace?: number;
  readonly hasLibrary: boolean;
  readonly separateSpaces: readonly number[];
  readonly splitsVectors: boolean;
  readonly branchReach: number;
  readonly spreadsRegisters?: boolean;
  readonly hooks?: GraphHooks;
}

export interface ProcessorTable {
  readonly name: string;
  /** Its name, unless several variants have that. */
  readonly id: string;
  readonly features: readonly string[];
  /** A processor that runs a byte code has none. */
  readonly codec?: Codec;
}

/** How generated code points at a rule or a move. It has no line numbers, so that a comment changes nothing in it. */
export function citation(file: string, name: string): string {
  return `${file}#${name}`;
}

/** A message with `file:line` in place of each citation that `lines` has. */
export function withLines(message: string, lines: ReadonlyMap<string, string>): string {
  let text = message;
  for (const [cited, line] of [...lines].sort(([a], [b]) => b.length - a.length)) text = text.split(cited).join(line);
  return text;
}
