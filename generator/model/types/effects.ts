// What one instruction reads, writes and does to memory and control flow, on one processor.
import type { EffectFlag } from "../../../runtime/codec/effects.ts";
import type { Register } from "../../../runtime/operands/meaning.ts";
import type { Term } from "./rules.ts";

export type { EffectFlag };

export interface Accesses {
  /** The names of operands that can hold registers. */
  readonly operands: readonly string[];
  /** The registers that no operand names. */
  readonly registers: readonly Register[];
}

export interface Effects {
  readonly reads: Accesses;
  readonly writes: Accesses;
  readonly flags: readonly EffectFlag[];
  /** More effects, which depend on the operands' values. */
  readonly cases: readonly EffectCase[];
}

export interface EffectCase {
  readonly condition: Term<ConditionOperand>;
  readonly effects: Effects;
}

export interface ConditionOperand {
  readonly name: string;
  readonly implied: number;
}
