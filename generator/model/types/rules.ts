// What must hold between an instruction's operands.
import type { Operand } from "./index.ts";
import type { OperandKind } from "./operands.ts";

export interface Rule {
  readonly message: string;
  readonly condition: Term;
}

export type Term<Named = Operand> =
  | { readonly type: "number"; readonly value: number }
  | { readonly type: "operand"; readonly operand: Named }
  | { readonly type: "slice"; readonly of: Term<Named>; readonly low: number; readonly width: number }
  | { readonly type: "distinct"; readonly kind: OperandKind | undefined; readonly terms: readonly Term<Named>[] }
  | {
      readonly type: "all_of" | "any_of" | "not" | "sum" | "equal" | "at_most";
      readonly terms: readonly Term<Named>[];
    };
