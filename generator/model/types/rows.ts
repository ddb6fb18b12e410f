// What the model holds about instructions that are written as rows, and about the hook that bundles them.
import type { Effects } from "./effects.ts";
import type { Form, Instruction, OperandKind, Origin } from "./index.ts";

export type TraitValue = number | boolean | string | readonly TraitValue[] | Traits | { readonly operand: OperandKind };

/** The merged fields of some traits. */
export interface Traits {
  /** The names of the traits that have one. */
  readonly name: string;
  readonly fields: ReadonlyMap<string, TraitValue>;
}

/** All that rows share when they differ only in their text and their constant bits. */
export interface SharedRowForm extends Omit<Form, "pieces" | "row"> {
  /** The traits of each of `operands`. */
  readonly roles: readonly Traits[];
}

export interface RowText {
  readonly shape: SharedRowForm;
  /** The name of its operation, which may stand anywhere in its text, or nowhere. */
  readonly mnemonic: string;
  /** For another spelling, the instruction that it spells. */
  readonly spells?: Origin;
  /** The syntax, in which `$name` is an operand. */
  readonly template: string;
  readonly traits: Traits;
}

export interface BundleHook {
  readonly module: string;
  readonly exported: string;
  readonly parameters: Traits;
  /** A mask of the bits of each word that the bundle sets. */
  readonly bundleBits: number;
  /** What a packet does when it has each mark. */
  readonly marks: ReadonlyMap<string, Effects>;
}

/** What rows add to a processor besides its instructions. */
export interface RowExtras {
  /** Read, but never decoded. */
  readonly spellings?: readonly Instruction[];
  /** Found only inside bundles. */
  readonly parts?: readonly Instruction[];
  readonly bundles?: BundleHook;
}
