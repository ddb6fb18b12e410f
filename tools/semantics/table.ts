// What generated code says about a target's state and instructions. It is data, as close to the .td text as can be.

/**
 * A dag: a number, a `$name`, or an operator and its arguments. A type is an operator too. Records become
 * `["register", file, index, count]`, `["memory", name, address]` and `["call", name, ...]`, and a string `["text", text]`.
 */
export type Formula = number | bigint | string | AppliedFormula;

export interface AppliedFormula extends ReadonlyArray<Formula> {
  readonly 0: string;
}

/** `on` names one of the table's `processorSets`. */
export interface Restricted {
  readonly on?: string;
}

export interface StateFile extends Restricted {
  readonly file: string;
  readonly count: number;
  readonly bits: number;
  readonly perLane?: boolean;
}

export interface RegisterAlias extends Restricted {
  readonly file: string;
  readonly index: number;
  readonly read: Formula;
  readonly write: readonly Formula[];
}

export interface AddressSpace extends Restricted {
  readonly name: string;
  readonly addressBits: number;
}

export interface LaneSet extends Restricted {
  readonly count: number;
  readonly mask: Formula;
}

/** What happens when an operand is read or written. An empty list stands for all. */
export interface OperandRule extends Restricted {
  readonly operands: readonly string[];
  readonly formats: readonly string[];
  readonly types: readonly string[];
  readonly when: Formula;
  readonly body: readonly Formula[];
}

export interface Enclosure extends Restricted {
  readonly formats: readonly string[];
  readonly body: readonly Formula[];
}

export interface InstructionBehavior extends Restricted {
  readonly records: readonly string[];
  readonly body: readonly Formula[];
  /** Whether enclosures leave it alone. */
  readonly isBare?: boolean;
}

export interface MarkBehavior extends Restricted {
  readonly marks: readonly string[];
  readonly body: readonly Formula[];
}

export interface SemanticFunction {
  /** Each is a `$name`, which may have a type around it. */
  readonly parameters: readonly Formula[];
  readonly body: readonly Formula[];
}

export interface SystemCallNumber extends Restricted {
  readonly name: string;
  readonly number: number;
}

export interface SemanticsTable {
  /** The type of a value that nothing else gives one. */
  readonly word: string;
  /** Statements that start a program, which may read `$stack`. */
  readonly start: readonly Formula[];
  readonly processors: readonly string[];
  readonly processorSets: { readonly [name: string]: readonly string[] };
  readonly state: readonly StateFile[];
  readonly aliases: readonly RegisterAlias[];
  /** Code is in the first. */
  readonly memories: readonly AddressSpace[];
  readonly lanes: readonly LaneSet[];
  readonly systemCalls: readonly SystemCallNumber[];
  readonly functions: { readonly [name: string]: SemanticFunction };
  /** The first is nearest to the register. */
  readonly reads: readonly OperandRule[];
  readonly writes: readonly OperandRule[];
  /** The first is outermost. */
  readonly enclosures: readonly Enclosure[];
  readonly marks: readonly MarkBehavior[];
  readonly instructions: readonly InstructionBehavior[];
}

/** A fault in what a description states. Whoever catches it knows the record or the instruction. */
export class SemanticsError extends Error {}

export function refuse(message: string): never {
  throw new SemanticsError(message);
}
