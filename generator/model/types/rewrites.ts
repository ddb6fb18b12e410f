// Aliases, pseudo-instructions, compression and relaxation on one processor. Operands pass between instructions as
// numbers: an immediate's own, a label's distance, and for any other the value of its field with its implied bits.
import type { OptionWord, RewriteArgument } from "../../../runtime/codec/rewrites.ts";
import type { Instruction, Operand, Origin, Syntax } from "./index.ts";

export type { OptionWord, RewriteArgument };

/** An instruction, and what each of its operands is. An optional one may be missing. */
export interface Application {
  readonly instruction: Instruction;
  readonly arguments: ReadonlyMap<string, RewriteArgument>;
}

export interface Rewrite {
  readonly origin: Origin;
  readonly result: readonly Application[];
  /** A formula of the variables. */
  readonly condition?: string;
}

/** Its operands are the variables, and its pieces include the mnemonic. */
export interface Alias extends Rewrite, Syntax {
  /** The highest that fits an instruction is printed in its place. With 0, it is only read. */
  readonly printPriority: number;
  /** Whether it repeats another text with a label that reaches further. */
  readonly isFarText?: boolean;
}

export interface Replacement extends Rewrite {
  /** Its arguments are numbers and variables. */
  readonly source: Application;
  /** Variables that must also fit a kind of their own. */
  readonly limits: readonly Operand[];
  /** Whether a compression's short instruction is never printed as its long one. */
  readonly isOneWay?: boolean;
}

export interface ProcessorRewrites {
  /** In the order in which they are tried. */
  readonly aliases: readonly Alias[];
  readonly compressions: readonly Replacement[];
  readonly relaxations: readonly Replacement[];
  readonly options: readonly OptionWord[];
}
