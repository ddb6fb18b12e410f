// What generated matchers and their tables are made of.
import type { Node, NodeBuilder } from "./node.ts";

/** A run needs a small part of the tables, and building all would be much of a short run's time. */
export type Lazy<T> = () => T;

/** A type by name, or that of the node in a slot, or what comparing two of those gives. */
export type TypeRef = string | number | { readonly conditionOf: number };

/** Says how to build a node. `keep` names a slot to put it in, for a later term to use. */
export type DagTerm =
  | { readonly slot: number }
  | { readonly text: string }
  | { readonly value: bigint; readonly type: TypeRef }
  | OperationTerm
  | InstructionTerm;

interface Application {
  readonly type: TypeRef;
  readonly args: readonly DagTerm[];
  readonly keep?: number;
}
export interface OperationTerm extends Application {
  readonly op: string;
}
export interface InstructionTerm extends Application {
  readonly instruction: string;
}

export interface RewriteRule {
  /** Its place in the table. Of two rules that match at one cost, the earlier wins. */
  readonly index: number;
  /** `file:line`, or `file#name` where the lines are not known. */
  readonly origin: string;
  readonly cost: number;
  readonly earlyClobber?: boolean;
  readonly guards: readonly DagTerm[];
  readonly result: DagTerm;
}

/** Calls `found` with the name of each rule whose shape a node has, with the nodes for its slots. */
export type Matcher = (node: Node, found: (rule: string, slots: Node[]) => void) => void;

/** An operation written in TypeScript. As a guard it returns a truth value. */
export type NodeHook = (args: readonly Node[], builder: NodeBuilder, root: Node) => Node | boolean;

export interface OperationSpec {
  readonly commutes?: boolean;
  readonly hasEffects?: boolean;
  readonly isLanewise?: boolean;
  /** The name that LLVM IR calls it by. */
  readonly intrinsic?: string;
  /** For an intrinsic: how many operands it has, and whether all have the type of its result. */
  readonly arity?: number;
  readonly isUniformlyTyped?: boolean;
  readonly hook?: NodeHook;
  /** For a `FixedRegister`. */
  readonly register?: BankRegister;
}
export interface BankRegister {
  readonly bank: number;
  readonly index: number;
}
export type Operations = Readonly<Record<string, OperationSpec | undefined>>;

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

export interface NumberRange {
  readonly min: bigint;
  readonly max: bigint;
  readonly step: bigint;
  /** The width of a literal, which holds the number divided by `step`. 0 if the instruction's own bits hold it. */
  readonly literalBits: number;
}

/** What an operand can be. */
export interface OperandSpec {
  readonly registers: readonly RegisterChoice[];
  readonly numbers: readonly NumberRange[];
  readonly inline?: InlineChoice;
  /** The tags of its meaning that negate a float and that take its magnitude, if it has them. */
  readonly negated?: string;
  readonly magnitude?: string;
}

/** The constants that an operand holds with no literal. */
export interface InlineChoice {
  readonly bits: number;
  readonly integers: readonly (readonly [min: bigint, max: bigint])[];
  readonly floats: readonly (readonly [bits: bigint, float: number])[];
}

export interface InstructionSpec {
  /** Its record's name. */
  readonly name: string;
  /** The names of the outputs, and then of the inputs. A flag that has no text goes by its bank's. */
  readonly operandNames: readonly string[];
  readonly outputs: readonly OperandSpec[];
  readonly inputs: readonly OperandSpec[];
  readonly cost: number;
  /** Pairs of an output and the input that shares its register. */
  readonly ties?: readonly (readonly [output: number, input: number])[];
  readonly earlyClobber?: boolean;
  /** Whether its results arrive late, so that it pays to put other work before their first use. */
  readonly isSlow?: boolean;
  readonly accessesMemory?: boolean;
  /** The most different literals and registers, of banks that are not per thread, that it can read. */
  readonly sharedReads?: number;
  readonly meaning?: Meaning;
  /** A row's traits, for the hooks. */
  readonly traits?: object;
  /** With modifiers: the tags on each input's meaning, and the text that follows the operands. */
  readonly tags?: readonly (readonly string[])[];
  readonly suffix?: string;
}

export interface Meaning {
  /** The type that each input is read as. */
  readonly inputs: readonly string[];
  /** For each output, its value, with the inputs in the slots. Without one, it is overwritten with anything. */
  readonly outputs: readonly (DagTerm | undefined)[];
}
